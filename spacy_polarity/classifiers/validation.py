"""Cross-validation, grid search, ablation and the sweep over languages."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from itertools import combinations, product
from typing import Any, NamedTuple

import numpy as np

from ..evaluation.classes import evaluate_choices
from ..progress import progress
from .abstaining import unanimous
from .classifier import Classifier, fit_scaling, scale
from .examples import Examples, Fold
from .features.base import Block, Features
from .learners import Learner
from .messages import Messages


class Result(NamedTuple):
    """choices: The class given to each held-out example. metrics: See `evaluate_choices`."""

    choices: np.ndarray
    gold: np.ndarray
    metrics: dict[str, float]


def paired_t_test(first: Result, second: Result) -> float:
    """The two-sided p-value that both get the same share of the examples right."""
    from scipy.stats import ttest_rel  # Slow to import, and every classifier loads this module.

    right = [(result.choices == result.gold).astype(float) for result in (first, second)]
    return 1.0 if np.array_equal(*right) else float(ttest_rel(*right).pvalue)


class Validation:
    """A classifier's features on each fold, on which to try other learners and fewer groups.

    Vocabularies, topics, scaling and feature selection see only a fold's training rows.
    folds: Their number, or the training and held-out rows of each.
    """

    def __init__(
        self,
        classifier: Classifier,
        examples: Examples,
        folds: int | Sequence[Fold] = 10,
        lang: str = "en",
    ) -> None:
        self._learner, self._examples = classifier.learner, examples
        self._folds = examples.folds(folds) if isinstance(folds, int) else folds
        self._blocks = {
            name: list(self._extract(classifier.features[name], messages))
            for name, messages in progress(classifier.read(examples.views, lang).items())
        }

    def _extract(self, group: Features, messages: Messages) -> Iterator[Block]:
        reader = messages.reader
        state, block = group.read(reader), None
        for train, _ in self._folds:
            learned = group.learn(Messages([messages.raw[i] for i in train], reader))
            if learned or block is None:
                group.load(state | learned, reader)
                block = group(messages)
            yield block

    def _result(self, choices: np.ndarray) -> Result:
        gold = self._examples.gold[np.concatenate([test for _, test in self._folds])]
        return Result(choices, gold, evaluate_choices(choices, gold, self._examples.classes))

    def run(self, groups: Sequence[str] | None = None, learner: Learner | None = None) -> Result:
        """Cross-validate. By default with all of the classifier's groups, and its learner."""
        learner, choices = learner or self._learner, []
        for fold, (train, test) in enumerate(self._folds):
            raw = [self._blocks[name][fold] for name in groups or self._blocks]
            blocks = [scale(block, fit_scaling(block[train])) for block in raw]
            fitted = learner.fit([block[train] for block in blocks], self._examples.gold[train])
            choices.append(learner.scores(fitted, [block[test] for block in blocks]).argmax(axis=1))
        return self._result(np.concatenate(choices))

    def grid_search(
        self, make_learner: Callable[..., Learner], grid: Mapping[str, Sequence[Any]]
    ) -> list[tuple[dict[str, Any], Result]]:
        """Try every combination of the learner's settings."""
        settings = [dict(zip(grid, values)) for values in product(*grid.values())]
        return [(each, self.run(learner=make_learner(**each))) for each in progress(settings)]

    def ablate(self, parts: Mapping[str, Sequence[str]] | None = None) -> dict[str, Result]:
        """Leave out each group in turn, or each named set of groups."""
        parts = parts or {name: [name] for name in self._blocks}
        return {
            part: self.run([name for name in self._blocks if name not in left_out])
            for part, left_out in progress(parts.items())
        }

    def _combinations(self) -> list[tuple[str, ...]]:
        sizes = range(1, len(self._blocks) + 1)
        return [names for size in sizes for names in combinations(self._blocks, size)]

    def sweep(self, learner: Learner | None = None) -> dict[tuple[str, ...], Result]:
        """Train on every combination of the groups, such as one group for each language."""
        return {names: self.run(names, learner) for names in progress(self._combinations())}

    def votes(self, learner: Learner | None = None) -> dict[tuple[str, ...], Result]:
        """For every combination, the unanimous vote of classifiers that each have one group."""
        choices = {name: self.run([name], learner).choices for name in self._blocks}
        return {
            names: self._result(unanimous([choices[name] for name in names]))
            for names in self._combinations()
        }
