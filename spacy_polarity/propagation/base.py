"""What every propagator takes and returns, and the linear solver that most of them share."""

import inspect
import warnings
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import partial, wraps
from typing import Any, TypeAlias, TypeVar

import numpy as np
from scipy import sparse
from scipy.sparse.linalg import LinearOperator, cg, gmres

from .. import registry
from ..errors import ConvergenceWarning, check_range
from ..graphs.graph import Graph


@dataclass(frozen=True)
class Propagation:
    """scores: One for each node, on any scale. A node that no seed reaches has 0.
    residual: How far the scores were from settled, as the method's `tol` measures it.
    confidence: From 0 to 1 for each node, if the method knows more than the size of its score.
    facts: Anything else worth keeping with the lexicon, as JSON.
    """

    scores: np.ndarray
    converged: bool = True
    n_iter: int = 0
    residual: float = 0.0
    confidence: np.ndarray | None = None
    facts: Mapping[str, Any] = field(default_factory=dict)


# Takes a graph and a number for each node: above 0 for a positive seed and below 0 for a negative.
# Not a Protocol, which the config validation of spaCy up to 3.8.12 can't check.
Propagator: TypeAlias = Callable[[Graph, np.ndarray], Propagation]
_Method = TypeVar("_Method", bound=Callable[..., Propagation])


def configurable(name: str) -> Callable[[_Method], _Method]:
    """Register a method, so that a config can set its arguments after the graph and the seeds."""

    def register(method: _Method) -> _Method:
        @wraps(method)
        def configure(**settings: Any) -> Propagator:
            return partial(method, **settings)

        # A config is checked against this signature, and takes its defaults from it.
        _graph, _seeds, *parameters = inspect.signature(method).parameters.values()
        configure.__signature__ = inspect.Signature(parameters)  # type: ignore[attr-defined]
        registry.polarity_propagators.register(name, func=configure)
        return method

    return register


def combined(
    scores: np.ndarray, *runs: Propagation, confidence: np.ndarray | None = None
) -> Propagation:
    """Scores made from several runs, which have converged only if every run has."""
    return Propagation(
        scores,
        all(run.converged for run in runs),
        sum(run.n_iter for run in runs),
        max(run.residual for run in runs),
        confidence,
        runs[-1].facts,
    )


def check_stop_rule(tol: float, max_iter: int) -> None:
    check_range("tol", tol, 0, 1, exclusive=True)
    check_range("max_iter", max_iter, 1, integer=True)


def warn_unless_converged(method: str, run: Propagation) -> Propagation:
    if not run.converged:
        warnings.warn(
            f"{method} was still {run.residual:.1e} from settled after {run.n_iter} steps. "
            "Raise max_iter or tol.",
            ConvergenceWarning,
            stacklevel=3,
        )
    return run


def solve(
    weights: sparse.sparray,
    factors: np.ndarray,
    source: np.ndarray,
    *,
    symmetric: bool,
    tol: float,
    max_iter: int,
) -> Propagation:
    """Solve x = factors * (weights @ x) + source, until the relative residual is below tol.

    With x = source + sqrt(factors) * z, the system in z is symmetric where the weights are. Then
    conjugate gradients needs far fewer steps than iterating the equation. GMRES takes the rest.
    """
    check_stop_rule(tol, max_iter)
    dtype = np.float32 if symmetric and tol > 1e-7 else np.float64
    weights = weights.astype(dtype, copy=False)
    roots = np.sqrt(factors, dtype=dtype)
    target = roots * (weights @ source.astype(dtype))
    size = float(abs(target).max(initial=0))
    if not size:
        return Propagation(source.astype(dtype))
    # Squares of tiny sources would underflow in single precision.
    target /= size
    system = LinearOperator(
        weights.shape, lambda z: z - roots * (weights @ (roots * z)), dtype=dtype
    )
    steps: list[None] = []
    method, options = (cg, {}) if symmetric else (gmres, {"callback_type": "legacy", "restart": 40})
    z, _ = method(
        system, target, rtol=tol, maxiter=max_iter, callback=lambda _: steps.append(None), **options
    )
    residual = float(np.linalg.norm(system @ z - target) / np.linalg.norm(target))
    converged = residual <= tol or (symmetric and len(steps) < max_iter)
    return Propagation(source + size * roots * z, converged, len(steps), residual)


def ratio(net: np.ndarray, total: np.ndarray) -> np.ndarray:
    """net / total within [-1, 1], and 0 where nothing arrived."""
    return np.divide(net, total, out=np.zeros_like(net), where=total > 0).clip(-1, 1)


def positive_part(graph: Graph) -> Graph:
    """The graph without its negative links, for methods that have no use for a sign."""
    return graph.with_weights(graph.weights.maximum(0))
