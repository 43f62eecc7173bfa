"""`spacy polarity adapt`."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from ..errors import PolarityError
from ..report.escaping import printable
from . import app
from ._options import (
    Encoding,
    InputFormat,
    Lang,
    LexiconFile,
    Model,
    Overwrite,
    Sheet,
    TextColumn,
    load_pipeline,
)
from ._summary import echo_sample

if TYPE_CHECKING:
    from ..report.adaptation import Change

REPORT = "report.tsv"
_SHOWN_CHANGES = 8


@app.command()
def adapt(
    corpus: Annotated[Path, typer.Argument(help="Unlabelled texts, one in each row or line.")],
    output: Annotated[
        Path, typer.Option("--output", "-o", help="The folder for the pipeline and its report.")
    ],
    lang: Lang = None,
    model: Model = None,
    lexicon: LexiconFile = None,
    seeds: Annotated[Path | None, typer.Option(help="Terms whose signs are certain.")] = None,
    seeds_only: Annotated[bool, typer.Option(help="Start from the seeds alone.")] = False,
    rounds: Annotated[int, typer.Option(help="Of self-training. 0 only re-centres.")] = 5,
    spread: Annotated[float, typer.Option(help="How far weights may move.")] = 0.6,
    text_column: TextColumn = None,
    format: InputFormat = None,
    encoding: Encoding = None,
    sheet: Sheet = None,
    overwrite: Overwrite = False,
) -> None:
    """Adapt a lexicon to your domain, from unlabelled text."""
    from ..corpus.texts import read_sample
    from ..formats.lexicons import read_lexicon
    from ..formats.outputs import Output
    from ..formats.tables import Table
    from ..formats.tables.writing import write_table
    from ..lang import supported_languages
    from ..lexicon import Lexicon
    from ..report.adaptation import Change, find_changes
    from ..training.adapt import adapt_model
    from ..training.adapt.entries import as_scored, with_seeds

    if seeds_only and (lexicon or not seeds):
        raise PolarityError("--seeds-only needs --seeds FILE, and no --lexicon.")
    target = Output(output, "adapt", overwrite, [corpus, model, lexicon, seeds])
    saved = load_pipeline(lang, model, seeds if seeds_only else lexicon) if model else None
    lang = saved[1].lang if saved else lang
    sample = read_sample(corpus, lang, text_column, format=format, encoding=encoding, sheet=sheet)
    texts, lang = sample.texts, sample.lang
    has_no_start = not (model or lexicon or lang in supported_languages())
    if has_no_start and not seeds:
        raise PolarityError(
            f"There is no bundled lexicon for the language {lang!r}. Choose seeds with "
            "`spacy polarity seeds`, and pass them as --seeds."
        )
    seeds_only = seeds_only or has_no_start
    with target.writing() as scratch:
        nlp, polarity = saved or load_pipeline(lang, lexicon=seeds if seeds_only else lexicon)
        start = polarity.scoring_model
        start = start.with_lexicon({}) if seeds_only else start
        given = read_lexicon(seeds) if seeds else None
        polarity.scoring_model = adapt_model(start, sample, given, rounds=rounds, spread=spread)
        if not model:
            nlp.add_pipe("sentencizer", first=True)
        nlp.to_disk(scratch)

        seeded = with_seeds(start.lexicon, given)
        new = [term for term in polarity.lexicon if term not in seeded]
        before = {**Lexicon(as_scored(seeded, start.grammar, new)), **seeded}
        changes = find_changes(before, polarity.lexicon, texts, polarity.grammar)
        report = enumerate(change._asdict() for change in changes)
        write_table(Table(REPORT, list(Change._fields), report), scratch / REPORT)

    facts = polarity.lexicon.meta["adapted"]
    typer.echo(f"Read {len(texts):,} distinct texts, and {facts['opinions']:.0%} take a side.")
    if facts["changed"]:
        typer.echo(f"Re-centring scaled blame by {facts['blame_scale']:.2f} against praise.")
        _show(changes)
    else:
        typer.echo(
            "That is too few to improve the lexicon safely, so it is unchanged. For mostly neutral "
            "text, label a few hundred texts and use `spacy polarity fit`."
        )
    typer.echo(f"Saved the pipeline to {output}, and every change to {output / REPORT}")
    echo_sample(sample)


def _show(changes: list["Change"]) -> None:
    from wasabi import table

    from ..report.adaptation import KINDS

    for kind in KINDS:
        rows = [
            (printable(row.term), f"{row.before:+.2f}", f"{row.after:+.2f}", printable(row.example))
            for row in changes
            if row.change == kind
        ]
        typer.echo(f"{kind.title()}: {len(rows):,} terms")
        if rows:
            header = ("Term", "Before", "After", "Example")
            typer.echo(table(rows[:_SHOWN_CHANGES], header=header, divider=True))
