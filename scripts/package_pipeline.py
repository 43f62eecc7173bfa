"""Build a wheel of a trained pipeline with `spacy package`, and a wheel of the plugin beside it."""

import shutil
import subprocess
import sys
import tempfile
from importlib.metadata import version
from pathlib import Path

import srsly
import typer
from spacy.cli.package import package

PROJECT = Path(__file__).parent.parent


def main(pipeline: Path, output: Path, name: str, release: str, wordnet: Path) -> None:
    with tempfile.TemporaryDirectory() as temporary:
        scratch = Path(temporary)
        source = shutil.copytree(pipeline, scratch / "pipeline")
        # A lexicon derives from its wordnet, whose licence must travel with it.
        if (wordnet / "LICENSE").exists():
            shutil.copy(wordnet / "LICENSE", source / "LICENSES_SOURCES")
        meta = srsly.read_json(source / "meta.json") | {
            "description": "A polarity lexicon for spacy_polarity",
            "license": "MIT",
            "sources": [{"name": wordnet.name}],
            # spaCy would add an upper bound, but every later release opens this pipeline.
            "requirements": [f"spacy_polarity>={version('spacy_polarity')}"],
        }
        srsly.write_json(source / "meta.json", meta)
        package(source, scratch, name=name, version=release, create_sdist=False)
        (made,) = scratch.glob(f"*{name}-{release}")
        # A copy keeps setuptools' build folder, and stale files in it, out of the project.
        plugin = scratch / "plugin"
        shutil.copytree(PROJECT / "spacy_polarity", plugin / "spacy_polarity")
        for file in ("setup.cfg", "pyproject.toml", "README.md", "LICENSE"):
            shutil.copy(PROJECT / file, plugin)
        options = ["--quiet", "--no-deps", "--no-build-isolation", "--wheel-dir", str(output)]
        subprocess.run([sys.executable, "-m", "pip", "wheel", *options, made, plugin], check=True)
    print(f"Install the pipeline with: pip install --find-links {output} {made.name.split('-')[0]}")


if __name__ == "__main__":
    typer.run(main)
