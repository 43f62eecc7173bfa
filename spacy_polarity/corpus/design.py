"""The design matrix that `fit` and `adapt` learn from: which texts use which terms, and how."""

from collections.abc import Iterable
from typing import NamedTuple

import numpy as np
from scipy import sparse

from ..progress import progress
from ..scoring.scorer import Scorer
from ..scoring.streams import in_batches
from ..scoring.text.encoding import END


class Design(NamedTuple):
    """counts: A row for each text, and a column for each term under each set of rules.
    terms, rules: Each column's term, and its rule in each slot.
    lengths: The number of words in each text.
    """

    counts: sparse.csr_array
    terms: np.ndarray
    rules: np.ndarray
    lengths: np.ndarray

    @classmethod
    def read(cls, scorer: Scorer, texts: Iterable[str]) -> "Design":
        blocks, kinds, lengths = [], [], []
        for batch, _ in in_batches(progress(texts, desc="Finding terms", unit=" texts")):
            analysis = scorer(batch, locate=False)
            distinct, columns = _distinct(np.vstack([analysis.terms, analysis.shifts.rules]))
            ones, shape = np.ones(len(columns), np.float32), (len(batch), distinct.shape[1])
            blocks.append(
                sparse.csr_array((ones, (analysis.texts.astype(np.int32), columns)), shape)
            )
            kinds.append(distinct)
            lengths.append(np.bincount((analysis.words.ids == END).cumsum())[: len(batch)])
        # Each batch has had columns of its own until now, which keeps the memory small.
        distinct, columns = _distinct(np.hstack(kinds))
        renumbered = np.split(columns, np.cumsum([kind.shape[1] for kind in kinds]))
        for i, (block, numbers) in enumerate(zip(blocks, renumbered)):
            shape = block.shape[0], distinct.shape[1]
            blocks[i] = sparse.csr_array((block.data, numbers[block.indices], block.indptr), shape)
        counts = sparse.vstack(blocks, "csr")
        distinct = distinct.astype(np.intp)
        return cls(counts, distinct[0], distinct[1:], np.concatenate(lengths))


def _distinct(table: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """`np.unique` along the columns, with the inverse. Sorting their hashes is far quicker."""
    scatter = np.random.default_rng(0).integers(2**63, size=len(table))
    _, firsts, inverse = np.unique(scatter @ table, return_index=True, return_inverse=True)
    return table.take(firsts, axis=1).astype(np.int32), inverse.astype(np.int32)
