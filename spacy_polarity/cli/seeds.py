"""`spacy polarity seeds`."""

from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from ..errors import PolarityError, check_range
from ..lexicon import Lexicon
from ..report.escaping import printable
from . import app
from ._options import Encoding, InputFormat, Lang, Overwrite, Sheet, TextColumn
from ._summary import echo_sample

if TYPE_CHECKING:
    from ..corpus.occurrences import Uses

_ANSWERS = {"p": 1.0, "+": 1.0, "n": -1.0, "-": -1.0, "s": 0.0}
_COLUMNS = ("term", "label", "uses", "example", "another example")
# Most proposals turn out to be neutral.
_PROPOSALS_PER_SEED = 10
_MAX_TERMS = 5000


@app.command()
def seeds(
    corpus: Annotated[Path, typer.Argument(help="Unlabelled texts, one in each row or line.")],
    output: Annotated[
        Path, typer.Option("--output", "-o", help="A new table, such as seeds.tsv or seeds.xlsx.")
    ],
    lang: Lang = None,
    prompt: Annotated[bool, typer.Option(help="Ask for the labels here and now.")] = False,
    per_side: Annotated[int, typer.Option(help="The seeds wanted of each polarity.")] = 10,
    method: Annotated[str, typer.Option(help="clusters, frequency or pmi.")] = "clusters",
    anchors: Annotated[
        tuple[str, str] | None, typer.Option(help="A positive and a negative word to start from.")
    ] = None,
    tagger: Annotated[str | None, typer.Option(help="Propose this pipeline's adjectives.")] = None,
    text_column: TextColumn = None,
    format: InputFormat = None,
    encoding: Encoding = None,
    sheet: Sheet = None,
    overwrite: Overwrite = False,
) -> None:
    """Propose seed words with examples, to label at a prompt or in the file."""
    from ..corpus.occurrences import find_uses
    from ..corpus.terms import POLAR, frequent_terms
    from ..corpus.texts import read_sample
    from ..corpus.topics import QUALITY
    from ..formats.outputs import Output
    from ..formats.tables import Table
    from ..formats.tables.writing import output_format, write_table
    from ..graphs.pmi import pmi_graph
    from ..lang import bundled_grammar, bundled_lexicon, supported_languages
    from ..seeds.selection import default_anchors, propose_seeds, take_seeds

    check_range("--per-side", per_side, 1, integer=True)
    output_format(output)
    target = Output(output, "seeds", overwrite, [corpus])
    sample = read_sample(corpus, lang, text_column, format=format, encoding=encoding, sheet=sheet)
    texts, lang = sample.texts, sample.lang
    starts = [anchor.lower() for anchor in anchors or ()]
    grammar = bundled_grammar(lang)
    # With no tagger, known polar words show what the others look like.
    known = bundled_lexicon(lang) if lang in supported_languages() else Lexicon()
    kinds = {} if tagger else frequent_terms(texts, lang, grammar, known, max_terms=_MAX_TERMS)
    polar = {term: known[term] for term in kinds if abs(known.get(term, 0)) >= POLAR}
    graph = pmi_graph(texts, lang, tagger, polar | dict(zip(starts, (1, -1))), k=None)
    words = propose_seeds(graph, method, starts or default_anchors(graph, lang))
    words.sort(key=lambda word: kinds.get(word) != QUALITY)
    uses = find_uses(texts, graph.words, grammar)

    if prompt:
        labels = take_seeds(_ask({word: uses[word] for word in words}), per_side)
        if not labels:
            raise PolarityError("No word was labelled positive or negative, so nothing was saved.")
    else:
        labels = dict.fromkeys(words[: per_side * _PROPOSALS_PER_SEED], 0.0)
    names = {1.0: "positive", 0.0: "neutral", -1.0: "negative"}
    cells = (
        (word, names[sign], uses[word].times, *uses[word].examples) for word, sign in labels.items()
    )
    table = Table(str(output), list(_COLUMNS), enumerate(dict(zip(_COLUMNS, row)) for row in cells))
    with target.writing(has_users_work=prompt) as scratch:
        write_table(table, scratch)
    typer.echo(f"Saved {len(labels)} words to {output}")
    if not prompt:
        typer.echo(f"Change about {per_side} of their labels to positive, and as many to negative.")
    typer.echo("Then give the file to `adapt` or `reinforce` as --seeds.")
    echo_sample(sample)


def _ask(proposals: Mapping[str, "Uses"]) -> Iterator[tuple[str, float]]:
    """Stops at "q", Ctrl-C or the end of the input, keeping the answers so far."""
    for word, (times, examples) in proposals.items():
        typer.echo(f"\n{printable(word)} ({times:,} uses)")
        for example in examples:
            typer.echo(f"  {printable(example)}")
        answer = ""
        while answer not in _ANSWERS:
            try:
                answer = typer.prompt("[p]ositive, [n]egative, [s]kip or [q]uit", "s")
            except typer.Abort:
                return
            answer = "s" if (answer := answer.strip().lower()).startswith("neu") else answer[:1]
            if answer == "q":
                return
        yield word, _ANSWERS[answer]
