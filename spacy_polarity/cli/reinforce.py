"""`spacy polarity reinforce`."""

from contextlib import ExitStack
from pathlib import Path
from typing import Annotated

import typer

from ..errors import PolarityError, check_range
from . import app
from ._options import Overwrite, TextColumn, load_pipeline
from ._summary import echo_sample


@app.command()
def reinforce(
    corpora: Annotated[tuple[Path, Path], typer.Argument(help="One domain in two languages.")],
    langs: Annotated[tuple[str, str], typer.Option(help="The language of each corpus.")],
    seeds: Annotated[tuple[Path, Path], typer.Option(help="The seeds of each language.")],
    dictionary: Annotated[Path, typer.Option(help="CC-CEDICT, word pairs or a dictd .index.")],
    output: Annotated[
        Path, typer.Option("--output", "-o", help="Gets a pipeline's folder for each language.")
    ],
    taggers: Annotated[
        tuple[str, str] | None, typer.Option(help="Pipelines whose adjectives are the terms.")
    ] = None,
    k: Annotated[int, typer.Option(help="The links that each term keeps.")] = 50,
    transfer: Annotated[float, typer.Option(help="The say that a term's translations have.")] = 0.3,
    signed: Annotated[bool, typer.Option(help='Negation and "but" give negative links.')] = True,
    centre: Annotated[bool, typer.Option(help="Make half of the terms positive.")] = True,
    text_column: TextColumn = None,
    overwrite: Overwrite = False,
) -> None:
    """Induce a lexicon for each of two languages, which teach each other through a dictionary."""
    from ..corpus.texts import read_sample
    from ..formats.dictionaries import read_dictionary
    from ..formats.lexicons import read_lexicon
    from ..formats.outputs import Output
    from ..graphs.pmi import pmi_graph
    from ..training import reinforce as training

    check_range("--k", k, 1, integer=True)
    check_range("--transfer", transfer, 0, 1)
    codes = [lang.lower() for lang in langs]
    if codes[0] == codes[1]:
        raise PolarityError(f"Both languages are {codes[0]!r}. Give two, or use `adapt`.")
    inputs = [*corpora, *seeds, dictionary, *(taggers or ())]
    targets = [Output(output / code, "reinforce", overwrite, inputs) for code in codes]
    pipelines = [load_pipeline(code, lexicon=path) for code, path in zip(codes, seeds)]
    pairs, labels = read_dictionary(dictionary), list(map(read_lexicon, seeds))
    samples = [read_sample(corpus, code, text_column) for corpus, code in zip(corpora, codes)]
    graphs = [
        pmi_graph(sample.texts, sample.lang, tagger, side, k=k, signed=signed)
        for sample, tagger, side in zip(samples, taggers or (None, None), labels)
    ]
    lexicons = training.reinforce(graphs, labels, pairs, transfer, centre=centre)
    with ExitStack() as stack:
        for (nlp, polarity), lexicon, target in zip(pipelines, lexicons, targets):
            polarity.lexicon = lexicon
            nlp.add_pipe("sentencizer", first=True)
            nlp.to_disk(stack.enter_context(target.writing()))
    for code, lexicon in zip(codes, lexicons):
        typer.echo(
            f"Saved a pipeline of {sum(map(bool, lexicon.values())):,} terms to {output / code}"
        )
    echo_sample(*samples)
