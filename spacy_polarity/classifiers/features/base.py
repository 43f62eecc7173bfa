"""What every group of features has in common."""

from collections.abc import Callable, Sequence
from typing import Any, TypeAlias

import numpy as np
from scipy import sparse

from ..messages import Messages, Reader

# A classifier standardises the dense blocks, and leaves the sparse ones as they are.
Block: TypeAlias = np.ndarray | sparse.csr_array
State = dict[str, Any]


class Features:
    """A group of features. Its states hold only strings, numbers, lists, dicts and arrays.

    names: One for each column.
    lang: The language of the view that it reads, if that is not the pipeline's.
    """

    names: Sequence[str] = ()
    lang: str | None = None

    def read(self, reader: Reader) -> State:
        """What the group needs from files. It is stored, so this runs only before training."""
        return {}

    def learn(self, messages: Messages) -> State:
        """What the group needs from the training texts, such as a vocabulary."""
        return {}

    def load(self, state: State, reader: Reader) -> None:
        """Take up what `read` and `learn` gave."""

    def __call__(self, messages: Messages) -> Block:
        raise NotImplementedError


class Measures(Features):
    """A group that needs no state: a function from a batch to a row of numbers for each text."""

    def __init__(self, names: Sequence[str], measure: Callable[[Messages], Any]) -> None:
        self.names = names
        self._measure = measure

    def __call__(self, messages: Messages) -> np.ndarray:
        return np.array(self._measure(messages), float).reshape(len(messages), len(self.names))
