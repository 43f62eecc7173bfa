"""The graph of words and synsets (Jijkoun and Hofmann 2009)."""

from collections.abc import Sequence
from pathlib import Path

from scipy import sparse

from .. import registry
from .graph import Graph, Node
from .wordnet_parts import WordnetParts


@registry.polarity_graphs("spacy_polarity.SynsetGraph.v1")
def synset_graph(
    wordnet: str | Path | None,
    relations: dict[str, float] | None = None,
    by_pos: bool = False,
    sense_decay: float = 1.0,
    weigh_glosses: bool = True,
    rules: str | Path | None = "en",
    lemmas: Sequence[str | Path] = (),
) -> Graph:
    """Join each word to its synsets, and synsets to one another and to their definitions' words.

    wordnet, lemmas: See `read_wordnet`.
    relations: The weight of each relation to use. "synonym" joins a word to its synsets. A relation
        between two senses joins both their words and their synsets.
    by_pos: Give a word one node for each of its parts of speech.
    sense_decay: A word's link to its nth meaning weighs n ** -sense_decay.
    weigh_glosses: Favour the early and rare words of short definitions.
    rules: A language code or a file, for stop words, negators and inflections.
    """
    parts = WordnetParts(wordnet, relations, by_pos, sense_decay, weigh_glosses, rules, lemmas)
    arcs = sparse.block_array(
        [
            [parts.word_links, parts.synonym_weight * parts.senses],
            [parts.glosses, parts.synset_links + parts.word_links_by_synset],
        ]
    )
    synsets = [Node(f"{s.id} {s.definition}".strip(), s.pos, False) for s in parts.wordnet.synsets]
    return parts.graph(arcs, synsets)
