"""A wordnet's relations as sparse matrices, from which its graphs are put together."""

from collections.abc import Mapping, Sequence
from pathlib import Path

import numpy as np
from scipy import sparse

from ..errors import PolarityError, check_range
from ..formats.wordnets import Wordnet, read_wordnet
from .gloss_rules import read_gloss_rules
from .glosses import gloss_links
from .graph import Graph, Node, arc_matrix, undirected

RELATIONS = (
    *("synonym", "gloss", "antonym", "hypernym", "instance_hypernym", "similar", "also"),
    *("derivation", "pertainym", "participle", "attribute", "entails", "causes", "exemplifies"),
    *("holo_member", "holo_part", "holo_substance", "domain_topic", "domain_region"),
)
DEFAULT_RELATIONS = {
    "synonym": 3.0,
    "gloss": 0.6,
    "antonym": -2.0,
    "hypernym": 0.5,
    "similar": 2.0,
    "also": 4.0,
    "derivation": 2.0,
    "pertainym": 4.0,
    "causes": 2.0,
}


class WordnetParts:
    """Each matrix is already multiplied by its relations' weights, and holds a link once.

    words: The word nodes.
    senses: Words by synsets, without `synonym_weight`.
    glosses: Synsets by words.
    synset_links: The relations between whole synsets.
    word_links, word_links_by_synset: The relations between single senses, as links between their
        words and as links between their synsets.
    """

    def __init__(
        self,
        path: str | Path | None,
        relations: Mapping[str, float] | None,
        by_pos: bool,
        sense_decay: float,
        weigh_glosses: bool,
        rules: str | Path | None,
        lemmas: Sequence[str | Path],
    ) -> None:
        """See `synset_graph` for the settings."""
        check_range("sense_decay", sense_decay, 0)
        self.wordnet = wordnet = read_wordnet(path, lemmas)
        self._rules = read_gloss_rules(rules)
        relations = DEFAULT_RELATIONS if relations is None else relations
        _check_relations(relations, wordnet)
        self.synonym_weight = relations.get("synonym", 0)
        tags = [synset.pos if by_pos else None for synset in wordnet.synsets]
        places: dict[tuple[str, str | None], int] = {}
        rows = [
            (places.setdefault((lemma.lower(), tags[synset]), len(places)), synset, rank, uses)
            for lemma, synset, rank, uses in wordnet.senses
        ]
        word_of, synset_of, ranks, uses = np.array(rows, np.int32).reshape(-1, 4).T
        self.words = [Node(name, pos) for name, pos in places]
        n_words, n_synsets = len(places), len(tags)
        self.senses = arc_matrix(
            word_of, synset_of, (1.0 + ranks) ** -sense_decay, (n_words, n_synsets)
        )
        self.glosses = sparse.csr_array((n_synsets, n_words), dtype=np.float32)
        if relations.get("gloss"):
            # Definitions carry no tags, so a word means its commonest part of speech.
            order = np.bincount(word_of, uses + 1).argsort(kind="stable").tolist()
            commonest = {self.words[place].name: place for place in order}
            links = gloss_links(wordnet, commonest, n_words, self._rules, weigh_glosses)
            self.glosses = relations["gloss"] * links
        self.synset_links = _links(wordnet.synset_links, relations, np.arange(n_synsets), n_synsets)
        self.word_links = _links(wordnet.sense_links, relations, word_of, n_words)
        self.word_links_by_synset = _links(wordnet.sense_links, relations, synset_of, n_synsets)

    def graph(self, arcs: sparse.sparray, other_nodes: Sequence[Node] = ()) -> Graph:
        """arcs: Each link in one direction, with the words first."""
        muted = set(self._rules.stop)
        if self._rules.capitals_mark_names:
            lemmas = {sense.lemma for sense in self.wordnet.senses}
            muted.update({lemma.lower() for lemma in lemmas} - lemmas)
        weights = undirected(sparse.csr_array(arcs))
        return Graph([*self.words, *other_nodes], weights, self.wordnet.irregular, muted)


def _check_relations(relations: Mapping[str, float], wordnet: Wordnet) -> None:
    known = {*RELATIONS, *wordnet.synset_links, *wordnet.sense_links}
    for name, weight in relations.items():
        if name not in known:
            raise PolarityError(f"There is no relation {name!r}. Choose from {sorted(known)}.")
        check_range(f"The weight of the relation {name!r}", weight)
    if not any(relations.values()):
        raise PolarityError("Every relation is switched off. Give at least one a weight.")


def _links(
    links: Mapping[str, np.ndarray], relations: Mapping[str, float], node_of: np.ndarray, size: int
) -> sparse.csr_array:
    total = sparse.csr_array((size, size), dtype=np.float32)
    for name, pairs in links.items():
        if relations.get(name):
            # A wordnet lists some relations from both ends.
            low, high = np.sort(pairs).astype(np.int64).T
            low, high = np.divmod(np.unique(low * len(node_of) + high), len(node_of))
            total += arc_matrix(node_of[low], node_of[high], relations[name], total.shape)
    return total
