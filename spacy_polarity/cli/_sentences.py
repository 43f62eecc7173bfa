"""Scoring each sentence of raw strings as its Span would be scored."""

import re
from bisect import bisect_left
from contextlib import nullcontext

from spacy.language import Language
from spacy.tokenizer import Tokenizer

from ..pipeline.polarity import Polarity
from ..scoring.aggregate import score_of

# spaCy's tokenizer takes quadratic time on a long run without spaces, such as one of emoji.
_LONG_RUN = re.compile(r"(?<!\S)\S{40,}")
_KEPT_ENDS = 8
# A memory zone keeps the vocabulary from growing, but also keeps the tokenizer from caching.
_WARMING_BATCHES = 10


class SentenceScorer:
    """Splits with the pipeline's parser or senter, or else with spaCy's sentencizer."""

    def __init__(self, nlp: Language, polarity: Polarity) -> None:
        self.nlp, self.polarity = nlp, polarity
        self._batches_seen = 0
        names = list(nlp.pipe_names)
        splitters = [n for n in names if "token.is_sent_start" in nlp.get_pipe_meta(n).assigns]
        if splitters:
            self._unused = names[names.index(splitters[-1]) + 1 :]
        else:
            self._unused = names
            nlp.add_pipe("sentencizer")

    def __call__(self, texts: list[str | None]) -> list[list[tuple[int, int, float]]]:
        """The start, end and score of each sentence of each text."""
        tamed = [text or "" for text in texts]
        if isinstance(self.nlp.tokenizer, Tokenizer):
            tamed = [_LONG_RUN.sub(_tame, text) for text in tamed]
        results = []
        self._batches_seen += 1
        with nullcontext() if self._batches_seen <= _WARMING_BATCHES else self.nlp.memory_zone():
            docs = self.nlp.pipe(tamed, disable=self._unused, batch_size=64)
            for doc, terms in zip(docs, self.polarity.explain_texts(texts)):
                starts = [term["start"] for term in terms]
                sentences = []
                for sentence in doc.sents:
                    start, end = sentence.start_char, sentence.end_char
                    inside = terms[bisect_left(starts, start) : bisect_left(starts, end)]
                    sentences.append((start, end, score_of(it["contribution"] for it in inside)))
                results.append(sentences)
        return results


def _tame(match: re.Match[str]) -> str:
    """A stand-in of the same length, made of short words, that ends as the run does."""
    run = match[0]
    size = len(run) - 2 * _KEPT_ENDS
    return (
        run[:_KEPT_ENDS]
        + ("xxxxxxxxxxxxxxx " * (size // 16 + 1))[: size - 1]
        + "x"
        + run[-_KEPT_ENDS:]
    )
