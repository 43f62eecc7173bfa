"""The package's error and warning, and the checks that many modules share."""

import importlib
import math
from numbers import Integral, Real
from types import ModuleType


class PolarityError(ValueError):
    """Bad input. The message names the value and the remedy."""


class ConvergenceWarning(UserWarning):
    """An iterative method stopped before its scores had settled."""


def check_range(
    name: str,
    value: float,
    low: float = -math.inf,
    high: float = math.inf,
    *,
    exclusive: bool = False,
    integer: bool = False,
) -> None:
    """Refuse a setting that is not a finite number from low to high. Configs don't check this."""
    is_number = isinstance(value, Integral if integer else Real) and math.isfinite(value)
    if not is_number or not (low < value < high if exclusive else low <= value <= high):
        above, below = ("above", "below") if exclusive else ("at least", "at most")
        bounds = [f"{word} {at}" for word, at in ((above, low), (below, high)) if math.isfinite(at)]
        wanted = f"{'a whole' if integer else 'a finite'} number {' and '.join(bounds)}".strip()
        raise PolarityError(f"{name} is {value!r}. Set it to {wanted}.")


def check_format_version(what: str, version: object, newest: int) -> None:
    if not isinstance(version, int):
        raise PolarityError(f"This is not a stored {what}: it has no format version.")
    if version > newest:
        raise PolarityError(
            f"This {what} is stored in format {version}, and this release reads formats up to "
            f"{newest}. Upgrade spacy_polarity."
        )


def import_extra(module: str, extra: str) -> ModuleType:
    """Import an optional library, or say which extra installs it."""
    try:
        return importlib.import_module(module)
    except ImportError as error:
        raise PolarityError(
            f"This needs {module}. In your clone of spacy_polarity, run: pip install '.[{extra}]'"
        ) from error
