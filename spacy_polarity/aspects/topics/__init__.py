"""Topics: the things that texts have opinions about, and the score of each in each text."""

from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import closing
from pathlib import Path
from typing import Any

import numpy as np

from ...formats.topics import read_topics
from ...scoring.streams import in_batches
from .discovery import discover_topics
from .mentions import Terms, Topics
from .opinions import Opinions, with_plain_quotes
from .readings import Component, TextStore, by_language, read_texts

_FOUND_TOPICS = 25
_SAMPLE_BYTES = 3_000_000


def find_topics(
    component: Component, texts: Iterable[Any], topics: Terms | str | Path | None = None
) -> list[dict[str, Any]]:
    """What the texts say about each topic. See `Polarity.find_topics`."""
    given = None if topics is None else as_topics(topics)
    with closing(TextStore(texts)) as store:
        chosen = given or choose_topics(component, store)
        mentions = list(map(chosen.mentions, read_texts(component, store)))
        return with_plain_quotes(Opinions(chosen, store, mentions).table())


def score_topics(
    component: Component,
    texts: Iterable[Any],
    topics: Topics | Terms | str | Path,
    languages: Iterator[str] | None = None,
) -> dict[str, np.ndarray]:
    """Each topic's score in each text. See `Polarity.score_topics`."""
    topics = as_topics(topics)
    batches = [np.empty((len(topics.names), 0))]
    for batch, _ in in_batches(texts):
        batches.append(np.full((len(topics.names), len(batch)), np.nan))
        for reading in read_texts(component, batch, languages):
            if found := topics.scores(reading):
                batches[-1][found.topics, reading.rows[found.texts]] = found.scores
    return dict(zip(topics.names, np.hstack(batches)))


def as_topics(topics: Topics | Terms | str | Path) -> Topics:
    if isinstance(topics, Topics):
        return topics
    return Topics.given(read_topics(topics) if isinstance(topics, str | Path) else topics)


def choose_topics(component: Component, store: TextStore) -> Topics:
    """Find the main topics in a sample. Languages share a topic only if they spell it alike."""
    sample = store.sample(_SAMPLE_BYTES)
    evidence: Counter[str] = Counter()
    names: dict[str, str] = {}
    found: dict[str, dict[str, list[str]]] = {}
    for lang, places in by_language(sample, component.languages(sample)).items():
        if model := component.model_for(lang):
            for topic in discover_topics(model, [sample[place] for place in places]):
                name = names.setdefault(topic.name.lower(), topic.name)
                evidence[name] += topic.evidence  # type: ignore[assignment]
                found.setdefault(lang, {}).setdefault(name, []).extend(topic.terms)
    terms = {
        name: list(dict.fromkeys(term for each in found.values() for term in each.get(name, ())))
        for name, _ in evidence.most_common(_FOUND_TOPICS)
    }
    return Topics(terms, found)
