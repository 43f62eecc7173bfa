"""Streaming a corpus, sampling it, and refusing one that nothing can be learned from."""

import heapq
import runpy
import zlib
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from pathlib import Path

import spacy

from ..errors import PolarityError
from ..formats.tables import TEXT_COLUMNS, open_table
from ..progress import progress
from ..scoring.pieces import split_pieces
from ..scoring.streams import in_batches

# A table's path, or the texts themselves.
Source = str | Path | Iterable[str | None]
# About ten million English words. More text adds little, and this bounds the memory.
MAX_CHARACTERS = 60_000_000
# Enough to find every term that is frequent enough to learn about, and examples of it.
READ_CHARACTERS = 15_000_000
MIN_TEXTS, MIN_WORDS = 100, 1000
# What Python takes to hold a text, in characters.
_OVERHEAD = 40
_CHECKED_CHARACTERS = 100_000


def read_texts(
    corpus: Source | None, text_column: str | None = None, **options: str | None
) -> Iterator[str]:
    """The texts that aren't blank. The options are `open_table`'s."""
    if corpus is None:
        raise PolarityError("No corpus was given. Pass one, as in --paths.corpus FILE.")
    if isinstance(corpus, str | Path):
        with open_table(corpus, text_column, **options) as table:  # type: ignore[arg-type]
            rows = table.texts(table.column(text_column, "text", TEXT_COLUMNS))
            yield from (text for _, _, text in rows if text)
    else:
        for batch, _ in in_batches(corpus):
            yield from filter(str.strip, batch)


def sample_texts(
    texts: Iterable[str], lang: str, max_characters: int = MAX_CHARACTERS
) -> list[str]:
    """The distinct texts, or as many as fit, chosen and ordered by their hashes.

    So neither the order of a corpus nor its copies of a text change what is learned from it.
    """
    heap: list[tuple[int, str]] = []
    held: set[str] = set()
    size, lowest = 0, -1
    for text in progress(texts, desc="Reading", unit=" texts"):
        key = zlib.crc32(text.encode(errors="replace"))
        if key > lowest and text not in held:
            heapq.heappush(heap, (key, text))
            held.add(text)
            size += len(text) + _OVERHEAD
            while size > max_characters:
                lowest, dropped = heapq.heappop(heap)
                held.remove(dropped)
                size -= len(dropped) + _OVERHEAD
    sample = [text for _, text in sorted(heap)]
    _check(sample, lang)
    return sample


def first_characters(texts: Sequence[str], limit: int) -> list[str]:
    """The texts up to the one that reaches the limit."""
    size = 0
    for count, text in enumerate(texts, 1):
        size += len(text)
        if size >= limit:
            return list(texts[:count])
    return list(texts)


@cache
def stop_words() -> dict[str, set[str]]:
    """spaCy's function words for each language. Importing the languages would take seconds."""
    files = sorted(Path(spacy.__file__).parent.glob("lang/*/stop_words.py"))
    return {file.parent.name: set(runpy.run_path(str(file))["STOP_WORDS"]) for file in files}


def _check(texts: Sequence[str], lang: str) -> None:
    if not texts:
        raise PolarityError("The corpus is empty. Give a file with a text in each row.")
    start = " ".join(first_characters(texts, _CHECKED_CHARACTERS))[:_CHECKED_CHARACTERS]
    words = Counter(filter(str.isalpha, split_pieces(start.lower())))
    if len(texts) < MIN_TEXTS or words.total() < MIN_WORDS:
        found = f"{len(texts):,} distinct texts" if len(texts) < MIN_TEXTS else "too few words"
        raise PolarityError(
            f"The corpus is too small to learn from: it has {found}. Give at least {MIN_TEXTS} "
            f"texts, one in each row, and {MIN_WORDS:,} words. Thousands of texts work best."
        )
    shares = {
        code: sum(words[word] for word in words.keys() & listed) / words.total()
        for code, listed in stop_words().items()
    }
    likeliest = max(shares, key=shares.__getitem__)
    if lang in shares and shares[likeliest] > max(1.5 * shares[lang], 0.12):
        raise PolarityError(
            f"The corpus is in another language than {lang!r}: {shares[likeliest]:.0%} of its "
            f"words are function words of {likeliest!r}, and {shares[lang]:.0%} of {lang!r}. Give "
            "the corpus's own language."
        )
