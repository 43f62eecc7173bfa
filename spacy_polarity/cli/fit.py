"""`spacy polarity fit`."""

from collections.abc import Mapping
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer
from spacy.language import Language

from ..report.escaping import printable
from . import app
from ._options import (
    Context,
    Encoding,
    InputFormat,
    LabelColumn,
    Lang,
    LexiconFile,
    Model,
    Overwrite,
    RatingScale,
    Sheet,
    TextColumn,
    load_pipeline,
)

if TYPE_CHECKING:
    from ..pipeline.polarity import Polarity
    from ..training.fit import Fitted

_SHOWN_CHANGES = 15


@app.command()
def fit(
    file: Annotated[Path, typer.Argument(help="A table of texts with labels or ratings.")],
    output: Annotated[
        Path, typer.Option("--output", "-o", help="The folder for the fitted pipeline.")
    ],
    text_column: TextColumn = None,
    label_column: LabelColumn = None,
    scale: RatingScale = None,
    lang: Lang = None,
    model: Model = None,
    lexicon: LexiconFile = None,
    min_count: Annotated[int, typer.Option(help="Words this frequent join the lexicon.")] = 5,
    spread: Annotated[float, typer.Option(help="How far weights may move.")] = 0.25,
    format: InputFormat = None,
    encoding: Encoding = None,
    sheet: Sheet = None,
    context: Context = True,
    overwrite: Overwrite = False,
) -> None:
    """Fit the scores to your own labels or stars, and measure the gain."""
    from ..formats.outputs import Output
    from ..formats.tables import read_labelled
    from ..lang.detection import select_language
    from ..training.corpora import Corpus
    from ..training.fit import Settings, fit_model
    from ._summary import echo_summary

    settings = Settings(min_count, spread, context=context)
    with Output(output, "fit", overwrite, [file, model, lexicon]).writing() as scratch:
        labelled = read_labelled(
            file,
            text_column,
            label_column,
            scale=scale,
            format=format,
            encoding=encoding,
            sheet=sheet,
        )
        nlp, polarity = _load(labelled.texts, lang, model, lexicon, context)
        selection = select_language(labelled.texts, nlp.lang)
        start = polarity.scoring_model
        fitted = fit_model(start, [Corpus.from_labelled(labelled).take(selection.kept)], settings)
        polarity.scoring_model = fitted.model
        nlp.to_disk(scratch)

    _show(start.lexicon, fitted)
    typer.echo(printable(f"Saved the pipeline to {output}"))
    unlabelled = {"with no label": labelled.skipped - labelled.facts.blank}
    used = {selection.lang: len(selection.kept)}
    echo_summary(labelled.facts, used, selection.left_out, "used", unlabelled)


def _load(
    texts: list[str], lang: str | None, model: str | None, lexicon: Path | None, context: bool
) -> tuple[Language, "Polarity"]:
    """Without --lang or --model, the texts' main language decides."""
    from ..lang import supported_languages
    from ..lang.detection import Detector

    if not lang and not model:
        lang = Detector(texts).main
        lang = "xx" if lexicon and lang not in supported_languages() else lang
    return load_pipeline(lang, model, lexicon, context=context)


def _show(before: Mapping[str, float], fitted: "Fitted") -> None:
    from wasabi import table

    from ..evaluation.sentences import format_metrics
    from ..training.fit.checking import MIN_TEXTS

    if not (fitted.before and fitted.after):
        typer.echo(
            f"Nothing was changed: checking a fit takes {MIN_TEXTS} distinct positive texts and "
            f"{MIN_TEXTS} negative ones, and a few hundred work best."
        )
        return
    typer.echo(f"On {fitted.before['texts']:,} texts that were held out of fitting:")
    typer.echo(format_metrics({"Before": fitted.before, "After": fitted.after}))
    if fitted.changed == "nothing":
        typer.echo("That is no sure gain, so nothing was changed. Label more texts.")
        return
    low, high, _ = fitted.model.calibration
    typer.echo(f"Scores between {low:g} and {high:g} are neutral.")
    after = fitted.model.lexicon
    weights = [(term, before.get(term, 0.0), after.get(term, 0.0)) for term in {**before, **after}]
    changed = [
        (printable(term), round(old, 2), round(new, 2)) for term, old, new in weights if old != new
    ]
    changed.sort(key=lambda row: -abs(row[1] - row[2]))
    typer.echo(f"Changed {len(changed):,} weights.")
    if changed:
        header = ("Term", "Before", "After")
        typer.echo(table(changed[:_SHOWN_CHANGES], header=header, divider=True))
