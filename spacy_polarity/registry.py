"""The registries that configs name as `@polarity_graphs` and so on."""

import importlib
import pkgutil
from functools import cache
from typing import Any

import catalogue
import spacy


@cache
def _import_modules(subpackage: str) -> None:
    package = importlib.import_module(f"{__package__}.{subpackage}")
    for module in pkgutil.iter_modules(package.__path__, f"{package.__name__}."):
        importlib.import_module(module.name)


class _Registry(catalogue.Registry):
    """Imports the built-in functions at the first look-up.

    spaCy imports this package whenever it makes a pipeline, and people who never train a lexicon
    shouldn't wait for scipy. catalogue looks at entry points first, so that is the place to hook.
    """

    def __init__(self, name: str, subpackage: str) -> None:
        super().__init__(("thinc", name), entry_points=True)
        self._subpackage = subpackage
        setattr(spacy.registry, name, self)

    def get_entry_point(self, name: str, default: Any = None) -> Any:
        _import_modules(self._subpackage)
        return super().get_entry_point(name, default)

    def get_entry_points(self) -> dict[str, Any]:
        _import_modules(self._subpackage)
        return super().get_entry_points()


polarity_graphs = _Registry("polarity_graphs", "graphs")
polarity_seeds = _Registry("polarity_seeds", "seeds")
polarity_propagators = _Registry("polarity_propagators", "propagation")
polarity_lexicons = _Registry("polarity_lexicons", "training")
polarity_classifiers = _Registry("polarity_classifiers", "classifiers")
polarity_features = _Registry("polarity_features", "classifiers.features")
polarity_learners = _Registry("polarity_learners", "classifiers")
polarity_examples = _Registry("polarity_examples", "classifiers")
polarity_translators = _Registry("polarity_translators", "classifiers")
