"""Finding a corpus's adjectives with a tagger."""

from collections import Counter
from collections.abc import Sequence
from pathlib import Path

import spacy
from spacy.language import Language

from ..errors import PolarityError, check_range
from ..progress import progress
from .texts import first_characters

# What chooses a part of speech. A parser would double the time.
_TAGGING = ("tok2vec", "transformer", "tagger", "morphologizer", "attribute_ruler")
# Chinese adjectives that stand as predicates, which the universal tags call verbs.
_ADJECTIVE_TAGS = ("VA",)
_MAX_TEXT_CHARACTERS = 10_000
_MIN_SHARE = 0.5


def load_tagger(pipeline: str | Path | Language, lang: str) -> Language:
    try:
        nlp = pipeline if isinstance(pipeline, Language) else spacy.load(pipeline)
    except (OSError, ImportError) as error:
        raise PolarityError(
            f"The tagger {str(pipeline)!r} can't be loaded. Install it, or check the path. {error}"
        ) from error
    if nlp.lang != lang:
        raise PolarityError(f"The tagger is for {nlp.lang!r}. Give one for {lang!r}.")
    return nlp


def tagged_words(
    texts: Sequence[str], nlp: Language, max_characters: int = 1_000_000
) -> dict[str, bool]:
    """Whether each word is mostly an adjective, from the most frequent word down.

    max_characters: How much to tag. The scorer then finds the words in all the text, a hundred
        times as fast as the tagger would.
    """
    check_range("max_characters", max_characters, 1, integer=True)
    texts = first_characters([text[:_MAX_TEXT_CHARACTERS] for text in texts], max_characters)
    unused = [name for name in nlp.pipe_names if name not in _TAGGING]
    uses: Counter[str] = Counter()
    as_adjective: Counter[str] = Counter()
    docs = nlp.pipe(texts, disable=unused, batch_size=32)
    for doc in progress(docs, desc="Tagging", total=len(texts), unit=" texts"):
        for token in doc:
            if token.is_alpha:
                uses[token.lower_] += 1
                as_adjective[token.lower_] += token.pos_ == "ADJ" or token.tag_ in _ADJECTIVE_TAGS
    if not as_adjective.total():
        raise PolarityError("The tagger finds no adjective. Give a pipeline that sets token.pos.")
    return {word: as_adjective[word] >= _MIN_SHARE * count for word, count in uses.most_common()}
