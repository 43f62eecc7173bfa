"""Learners. scikit-learn fits them, and plain arrays predict."""

from collections.abc import Sequence
from itertools import combinations

import numpy as np
from scipy import sparse

from ..errors import PolarityError, check_range, import_extra
from ..registry import polarity_learners
from .features.base import Block, State

Blocks = Sequence[Block]
# The kernel matrix of this many examples takes 3.2 GB.
MAX_SVM_EXAMPLES = 20_000
# Comparing this many texts at once with every stored one keeps the memory small.
_ROWS_AT_ONCE = 500


def stack(blocks: Blocks) -> sparse.csr_array:
    return sparse.hstack(list(map(sparse.csr_array, blocks)), format="csr")


class Learner:
    def fit(self, blocks: Blocks, gold: np.ndarray) -> State:
        """gold: Each example's class, from 0. RETURNS: Arrays and numbers for `scores`."""
        raise NotImplementedError

    def scores(self, state: State, blocks: Blocks) -> np.ndarray:
        """A column for each class. The highest wins, and calibration finds the scale."""
        raise NotImplementedError

    def effects(self, state: State, row: sparse.csr_array) -> np.ndarray:
        """How much each stored value of one row adds to the scores, found by leaving it out."""
        without = sparse.csr_array(np.ones((row.nnz, 1))) @ row
        without.data[without.indices == row.indices.repeat(row.nnz)] = 0
        return self.scores(state, [row]) - self.scores(state, [without])


class Linear(Learner):
    """Its state has `weights`, with a row for each feature, and a `bias`."""

    def scores(self, state: State, blocks: Blocks) -> np.ndarray:
        scores, start = state["bias"], 0
        for block in blocks:
            scores = scores + block @ state["weights"][start : start + block.shape[1]]
            start += block.shape[1]
        return scores

    def effects(self, state: State, row: sparse.csr_array) -> np.ndarray:
        return row.data[:, None] * state["weights"][row.indices]


@polarity_learners("spacy_polarity.Logistic.v1")
class Logistic(Linear):
    """Logistic regression.

    c: The inverse of the penalty on large weights.
    dense_scale: Multiplies the standardised features, so lower values penalise them more.
    contrast: From 0 to 1, how far to spare the sparse features that Naive Bayes finds telling.
    balanced: Whether every class counts the same, however few examples it has.
    """

    def __init__(
        self,
        c: float = 0.5,
        dense_scale: float = 0.05,
        contrast: float = 0.5,
        balanced: bool = True,
    ) -> None:
        check_range("c", c, 0, exclusive=True)
        check_range("dense_scale", dense_scale, 0, exclusive=True)
        check_range("contrast", contrast, 0, 1)
        self.c, self.dense_scale, self.contrast, self.balanced = c, dense_scale, contrast, balanced

    def fit(self, blocks: Blocks, gold: np.ndarray) -> State:
        # Scaling the features sets the penalty, whose own argument scikit-learn 1.10 renames.
        scales = self.c**0.5 * np.concatenate([self._scales(block, gold) for block in blocks])
        features = stack(blocks)
        features.data *= scales[features.indices]
        model = import_extra("sklearn.linear_model", "classify").LogisticRegression(
            class_weight="balanced" if self.balanced else None, solver="newton-cg"
        )
        model.fit(features, gold)
        weights, bias = model.coef_.T * scales[:, None], model.intercept_
        if len(bias) == 1:
            weights, bias = weights * [-0.5, 0.5], bias * [-0.5, 0.5]
        return {"weights": np.ascontiguousarray(weights), "bias": bias}

    def _scales(self, block: Block, gold: np.ndarray) -> np.ndarray:
        if isinstance(block, np.ndarray) or not block.shape[1]:
            return np.full(block.shape[1], self.dense_scale)
        counts = (block > 0).T @ np.eye(gold.max() + 1)[gold]
        counts += 2 * np.bincount(gold) / np.bincount(gold).mean()
        spreads = np.ptp(np.log(counts / counts.sum(axis=0)), axis=1)
        return 1 - self.contrast + self.contrast * spreads / (spreads.mean() or 1)


class Selecting(Learner):
    """keep: The share of the features to use, those with the highest chi-squared."""

    def __init__(self, keep: float = 0.2) -> None:
        check_range("keep", keep, 0.001, 1)
        self.keep = keep

    def select(self, blocks: Blocks, gold: np.ndarray) -> tuple[sparse.csr_array, np.ndarray]:
        if not all(map(sparse.issparse, blocks)):
            raise PolarityError(
                f"{type(self).__name__} takes only words and n-grams. Remove the other features, "
                "or use the Logistic or SVM learner."
            )
        features = stack(blocks)
        ranks, _ = import_extra("sklearn.feature_selection", "classify").chi2(features, gold)
        best = np.argsort(-np.nan_to_num(ranks), kind="stable")
        kept = np.sort(best[: max(1, round(self.keep * len(best)))])
        return features[:, kept], kept


@polarity_learners("spacy_polarity.NaiveBayes.v1")
class NaiveBayes(Selecting, Linear):
    def fit(self, blocks: Blocks, gold: np.ndarray) -> State:
        features, kept = self.select(blocks, gold)
        model = import_extra("sklearn.naive_bayes", "classify").MultinomialNB().fit(features, gold)
        weights = np.zeros((sum(block.shape[1] for block in blocks), gold.max() + 1))
        weights[kept] = model.feature_log_prob_.T
        return {"weights": weights, "bias": model.class_log_prior_}


def _unit_rows(matrix: sparse.csr_array) -> sparse.csr_array:
    return sparse.diags_array(1 / np.sqrt(matrix.power(2).sum(axis=1) + 1e-12)) @ matrix


@polarity_learners("spacy_polarity.Rocchio.v1")
class Rocchio(Selecting):
    """The class whose mean vector has the highest cosine with the text."""

    def fit(self, blocks: Blocks, gold: np.ndarray) -> State:
        features, kept = self.select(blocks, gold)
        sums = _unit_rows(features).T @ np.eye(gold.max() + 1)[gold]
        return {"kept": kept, "centroids": sums / (np.linalg.norm(sums, axis=0) + 1e-12)}

    def scores(self, state: State, blocks: Blocks) -> np.ndarray:
        return _unit_rows(stack(blocks)[:, state["kept"]]) @ state["centroids"]


@polarity_learners("spacy_polarity.Neighbours.v1")
class Neighbours(Selecting):
    """The k training texts with the highest cosine vote, each with its cosine."""

    def __init__(self, k: int = 30, keep: float = 0.2) -> None:
        super().__init__(keep)
        check_range("k", k, 1, integer=True)
        self.k = k

    def fit(self, blocks: Blocks, gold: np.ndarray) -> State:
        features, kept = self.select(blocks, gold)
        stored = _unit_rows(features).T.tocsr()
        return {"kept": kept, "gold": gold, "texts": (stored.data, stored.indices, stored.indptr)}

    def scores(self, state: State, blocks: Blocks) -> np.ndarray:
        gold, kept = state["gold"], state["kept"]
        stored = sparse.csr_array(tuple(state["texts"]), (len(kept), len(gold)))
        features, k = _unit_rows(stack(blocks)[:, kept]), min(self.k, len(gold))
        votes = np.zeros((features.shape[0], gold.max() + 1))
        for start in range(0, len(votes), _ROWS_AT_ONCE):
            cosines = (features[start : start + _ROWS_AT_ONCE] @ stored).toarray()
            nearest = np.argpartition(-cosines, k - 1)[:, :k]
            rows = np.arange(len(cosines))[:, None]
            np.add.at(votes, (start + rows, gold[nearest]), cosines[rows, nearest])
        return votes / (votes.sum(axis=1, keepdims=True) + 1e-12)


@polarity_learners("spacy_polarity.SVM.v1")
class SVM(Learner):
    """One machine for each pair of classes, with the kernel exp(-gamma * |x - y|^2).

    A class scores its worst margin against another, so one that wins all its pairs is the highest.
    """

    def __init__(self, c: float = 4.0, gamma: float = 0.0003, balanced: bool = True) -> None:
        check_range("c", c, 0, exclusive=True)
        check_range("gamma", gamma, 0, exclusive=True)
        self.c, self.gamma, self.balanced = c, gamma, balanced

    def _kernel(self, left: np.ndarray, right: np.ndarray) -> np.ndarray:
        exponents = (2 * self.gamma * left) @ right.T
        exponents -= self.gamma * np.einsum("ij,ij->i", left, left)[:, None]
        exponents -= self.gamma * np.einsum("ij,ij->i", right, right)
        return np.exp(exponents, out=exponents)

    def fit(self, blocks: Blocks, gold: np.ndarray) -> State:
        width = sum(block.shape[1] for block in blocks)
        if len(gold) > MAX_SVM_EXAMPLES or len(gold) * width > MAX_SVM_EXAMPLES**2:
            raise PolarityError(
                f"{len(gold):,} examples of {width:,} features are too many for the SVM, which "
                f"takes {MAX_SVM_EXAMPLES:,} of each. Use the Logistic learner."
            )
        features = stack(blocks).toarray().astype(np.float32)
        # libsvm's own kernel is ten times slower than one matrix product.
        model = import_extra("sklearn.svm", "classify").SVC(
            C=self.c, kernel="precomputed", class_weight="balanced" if self.balanced else None
        )
        model.fit(self._kernel(features, features), gold)
        classes, n_classes = gold[model.support_], gold.max() + 1
        weights = np.zeros((len(classes), n_classes, n_classes))
        bias = np.diag(np.full(n_classes, np.inf))
        # scikit-learn turns the signs round when there are two classes.
        sign = -1 if n_classes == 2 else 1
        for (i, j), intercept in zip(combinations(range(n_classes), 2), model.intercept_):
            pair = (classes == i) * model.dual_coef_[j - 1] + (classes == j) * model.dual_coef_[i]
            weights[:, i, j], weights[:, j, i] = sign * pair, -sign * pair
            bias[i, j], bias[j, i] = sign * intercept, -sign * intercept
        return {"vectors": features[model.support_], "weights": weights, "bias": bias}

    def scores(self, state: State, blocks: Blocks) -> np.ndarray:
        features = stack(blocks).astype(np.float32)
        kernels = (
            self._kernel(features[start : start + _ROWS_AT_ONCE].toarray(), state["vectors"])
            for start in range(0, features.shape[0], _ROWS_AT_ONCE)
        )
        margins = np.vstack([np.tensordot(kernel, state["weights"], 1) for kernel in kernels])
        return (margins + state["bias"]).min(axis=2)
