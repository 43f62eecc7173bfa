"""Seeds written in the config itself."""

from collections.abc import Sequence

from .. import registry
from ..errors import PolarityError


@registry.polarity_seeds("spacy_polarity.SeedWords.v1")
def seed_words(positive: Sequence[str], negative: Sequence[str]) -> dict[str, float]:
    if isinstance(positive, str) or isinstance(negative, str):
        raise PolarityError('The seeds are one string. Give lists, as in positive = ["good"].')
    if both := sorted({*positive} & {*negative}):
        raise PolarityError(f"The seed {both[0]!r} is both positive and negative. Keep one.")
    return dict.fromkeys(positive, 1.0) | dict.fromkeys(negative, -1.0)
