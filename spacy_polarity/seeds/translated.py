"""Seeds sent through a bilingual dictionary (Jijkoun and Hofmann 2009)."""

from collections import Counter
from collections.abc import Mapping
from pathlib import Path

from .. import registry
from ..errors import PolarityError, check_range
from ..formats.dictionaries import read_dictionary


@registry.polarity_seeds("spacy_polarity.TranslatedSeeds.v1")
def translated_seeds(
    seeds: Mapping[str, float],
    dictionary: str | Path | None,
    reverse: bool = False,
    max_translations: int = 1,
) -> dict[str, float]:
    """Give each translation 1 or -1: the sign of most of the seeds that it translates.

    reverse: Whether the seeds' language comes second in the dictionary, as in CC-CEDICT.
    max_translations: How many of a seed's translations to take, in the dictionary's order.
    """
    check_range("max_translations", max_translations, 1, integer=True)
    signs = {seed.lower(): 1 if weight > 0 else -1 for seed, weight in seeds.items() if weight}
    taken: Counter[str] = Counter()
    votes: Counter[str] = Counter()
    for pair in read_dictionary(dictionary):
        word, translation = reversed(pair) if reverse else pair
        if word in signs and taken[word] < max_translations:
            taken[word] += 1
            votes[translation] += signs[word]
    if not votes:
        raise PolarityError(
            f"{dictionary} translates none of the seeds (tried {', '.join(list(signs)[:5])}). "
            f"If it runs the other way, set reverse to {str(not reverse).lower()}."
        )
    return {word: 1.0 if vote > 0 else -1.0 for word, vote in votes.items() if vote}
