import pytest
from typer.testing import CliRunner

from spacy_polarity.cli import app


@pytest.fixture
def run(tmp_path, monkeypatch, small):
    """Run a command in an empty folder, with the small lexicon unless it names another."""
    monkeypatch.chdir(tmp_path)
    words = small.get_pipe("polarity").lexicon.items()
    (tmp_path / "small.tsv").write_text("".join(f"{it}\t{w}\n" for it, w in words), "utf8")

    def invoke(*arguments, exit_code=0, **settings):
        lexicon = [] if {"--model", "--lang"} & set(arguments) else ["--lexicon", "small.tsv"]
        result = CliRunner().invoke(app, [*arguments, *lexicon], catch_exceptions=False, **settings)
        assert result.exit_code == exit_code, result.output
        return result

    return invoke
