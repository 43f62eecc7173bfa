"""The gloss network of words alone (Takamura, Inui and Okumura 2005)."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np

from .. import registry
from ..errors import check_range
from .graph import Graph, with_values
from .wordnet_parts import WordnetParts


@registry.polarity_graphs("spacy_polarity.GlossNetwork.v1")
def gloss_network(
    wordnet: str | Path | None,
    relations: dict[str, float] | None = None,
    link_power: float = 1.0,
    phrases: bool = True,
    by_pos: bool = False,
    sense_decay: float = 1.0,
    weigh_glosses: bool = True,
    rules: str | Path | None = "en",
    lemmas: Sequence[str | Path] = (),
) -> Graph:
    """Join each word to the words of its definitions and to those of related synsets.

    relations: The paper's G is {"gloss": 1}. Its GT adds "synonym" and "hypernym" at 1 and
        "antonym" at -1.
    link_power: All that joins two words is added up, and its size raised to this power. The paper's
        0 makes every link 1 or -1.
    phrases: Whether terms of several words are nodes too. The paper has none.

    The other settings are those of `synset_graph`.
    """
    check_range("link_power", link_power, 0, 1)
    parts = WordnetParts(wordnet, relations, by_pos, sense_decay, weigh_glosses, rules, lemmas)
    members = parts.senses.T.tocsr()
    # Synonyms find each other from both ends, so each end gives half.
    targets = parts.glosses + parts.synset_links @ members + parts.synonym_weight / 2 * members
    graph = parts.graph(parts.senses @ targets + parts.word_links)
    if not phrases:
        graph = graph.subgraph([i for i, node in enumerate(graph.nodes) if " " not in node.name])
    values = graph.weights.data
    values = np.sign(values) * abs(values) ** link_power
    return graph.with_weights(with_values(graph.weights, values))
