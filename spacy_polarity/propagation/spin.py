"""The spin model (Takamura, Inui and Okumura 2005)."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial
from typing import Literal

import numpy as np

from ..errors import PolarityError, check_range
from ..graphs.graph import Graph, inverse, scaled
from ..progress import progress
from .base import Propagation, check_stop_rule, configurable, warn_unless_converged

BETAS = tuple(step / 10 for step in range(1, 21))
# No eigenvalue of the couplings is above 1, so below beta = 1 the spins can't align by themselves.
_SAFE_BETA = 0.9


@configurable("spacy_polarity.SpinModel.v1")
def spin_model(
    graph: Graph,
    seeds: np.ndarray,
    beta: float | Literal["magnetization", "leave_one_out"] = "magnetization",
    alpha: float = 10.0,
    max_magnetization: float = 1e-5,
    tol: float = 1e-5,
    max_iter: int = 1000,
) -> Propagation:
    """Repeat m_i <- tanh(beta * sum_j w_ij m_j / sqrt(d_i d_j) + 2 * alpha * seed_i) until no m_i
    moves by more than tol.

    beta: A number, or the rule that picks one of 0.1, 0.2 ... 2.0. "magnetization", for few seeds,
        takes the last before |mean(m)| passes max_magnetization. Where even 0.1 does, because the
        seeds are lopsided, it takes 0.9. "leave_one_out", for many seeds, takes the one where
        neighbours outvote the fewest seeds.
    """
    if beta not in ("magnetization", "leave_one_out"):
        if isinstance(beta, str):
            raise PolarityError(
                f"beta is {beta!r}. Set it to a number, 'magnetization' or 'leave_one_out'."
            )
        check_range("beta", beta, 0, exclusive=True)
    check_range("alpha", alpha, 0, exclusive=True)
    check_range("max_magnetization", max_magnetization, 0, 1)
    check_stop_rule(tol, max_iter)
    run_at = partial(sweep, graph, seeds, alpha=alpha, tol=tol, max_iter=max_iter)
    betas = BETAS if isinstance(beta, str) else [beta]
    tried = []
    best = None
    for run in progress(run_at(betas), desc="Choosing beta", total=len(betas)):
        tried.append(dict(run.facts))
        if beta == "magnetization":
            if abs(run.facts["magnetization"]) > max_magnetization:
                break
            best = run
        elif best is None or run.facts["seed_errors"] < best.facts["seed_errors"]:
            best = run
    best = best or next(run_at([_SAFE_BETA]))
    best = replace(best, facts={**best.facts, "tried": tried})
    return warn_unless_converged("The spin model", best)


def sweep(
    graph: Graph,
    seeds: np.ndarray,
    betas: Sequence[float] = BETAS,
    alpha: float = 10.0,
    tol: float = 1e-5,
    max_iter: int = 1000,
) -> Iterator[Propagation]:
    """The spins at each beta in turn, with facts "beta", "magnetization" and "seed_errors"."""
    roots = inverse(np.sqrt(graph.degrees))
    couplings = scaled(graph.weights, roots, roots)
    seeds = seeds.astype(np.float32)
    field = np.float32(2 * alpha) * seeds
    for beta in betas:
        # Whole steps can swing for ever between two states; below 2 / (1 + beta) they settle.
        step = min(1.0, 1.8 / (1 + beta))
        spins = np.sign(seeds)
        n_iter, residual = 0, np.inf
        while residual > tol and n_iter < max_iter:
            pull = couplings @ spins
            change = np.tanh(beta * pull + field) - spins
            spins += step * change
            n_iter, residual = n_iter + 1, float(abs(change).max(initial=0))
        facts = {
            "beta": beta,
            "magnetization": float(spins.mean(dtype=float)),
            "seed_errors": int((seeds * pull < 0).sum()),
        }
        yield Propagation(spins, residual <= tol, n_iter, residual, facts=facts)
