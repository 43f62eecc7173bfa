"""`spacy polarity why`"""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer
from spacy.cli._util import parse_config_overrides

from ..errors import check_range
from ..report.escaping import printable
from . import app

if TYPE_CHECKING:
    from ..graphs.paths import SeedPath


@app.command(context_settings={"allow_extra_args": True, "ignore_unknown_options": True})
def why(
    ctx: typer.Context,
    word: Annotated[str, typer.Argument(help="A word or phrase of the graph.")],
    config: Annotated[Path, typer.Argument(help="A config, or a pipeline assembled from one.")],
    paths: Annotated[int, typer.Option(help="How many paths to show for the word's sign.")] = 3,
) -> None:
    """Show a word's strongest paths to the seeds. Takes overrides such as --paths.wordnet DIR."""
    from ..graphs.paths import strongest_paths
    from ..training.induce import induce, seed_entries, seed_vector
    from ..training.induction_config import load_induction

    check_range("--paths", paths, 1, integer=True)
    parts = load_induction(config, parse_config_overrides(ctx.args))
    graph, word = parts["graph"], " ".join(word.lower().split())
    lemma = word if word in graph.words else graph.forms.get(word, word)
    found = strongest_paths(graph, seed_vector(graph, seed_entries(parts["seeds"])), lemma)
    lexicon = induce(**parts)
    if not (weight := lexicon.get(lemma, 0.0)):
        cause = "it is a stop word or a name" if lemma in graph.muted else "no polarity reaches it"
        typer.echo(f"{printable(word)} has a weight of 0: {cause}.")
        return
    typer.echo(
        f"{printable(word)} is {'positive' if weight > 0 else 'negative'}: weight {weight:+.3f}, "
        f"confidence {lexicon.entry(lemma).confidence:.2f}"
    )
    for title, side, limit in (("For", 1, paths), ("Against", -1, 1)):
        for path in [path for path in found if side * weight * path.strength > 0][:limit]:
            typer.echo(f"\n{title} ({path.strength:+.2g})\n{_format_path(path)}")


def _format_path(path: "SeedPath") -> str:
    marks = [" ", *("+" if link > 0 else "-" for link in path.links)]
    names = (node.name if node.is_word else f"[{node.name}]" for node in path.nodes)
    return "\n".join(f"  {mark} {printable(name)}" for mark, name in zip(marks, names)) + " (seed)"
