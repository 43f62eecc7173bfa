"""The parts that a config gives to Induce, for commands that need more than its result."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

import spacy
from thinc.api import ConfigValidationError

from ..errors import PolarityError
from ..formats.files import existing_path

_INDUCE = "spacy_polarity.Induce.v1"


def load_induction(path: str | Path, overrides: Mapping[str, Any] | None = None) -> dict[str, Any]:
    """The arguments for `induce` in a config, or in the config of a saved pipeline.

    overrides: Such as {"paths.wordnet": "assets/wordnet-3.0"}.
    """
    path = existing_path(Path(path) / "config.cfg" if Path(path).is_dir() else path, "config")
    try:
        config = spacy.util.load_config(path, dict(overrides or {}), interpolate=True)
        section = _find_induce(config.get("initialize", {}))
        if section is None:
            raise PolarityError(
                f"{path} doesn't use {_INDUCE}, so it has no graph. Give a config that does, or a "
                "pipeline assembled from one."
            )
        parts = {name: value for name, value in section.items() if not name.startswith("@")}
        return spacy.registry.resolve({"parts": parts})["parts"]
    except ConfigValidationError as error:
        raise PolarityError(
            f"{path} is not a valid config: {' '.join(str(error).split())}"
        ) from error


def _find_induce(section: Any) -> Mapping[str, Any] | None:
    if not isinstance(section, Mapping):
        return None
    if section.get("@polarity_lexicons") == _INDUCE:
        return section
    return next(filter(None, map(_find_induce, section.values())), None)
