"""`fit` beside scikit-learn, and `gradient_ascent` beside a plain NumPy loop.

Each scikit-learn solver gets the loosest tolerance at which it is as accurate as `fit` promises to be.
Both sides get one thread. NumPy and SciPy each keep a pool of them, and when jobs take turns the idle pool
spins, which slows both sides several times over.
"""

import math
import tracemalloc
import warnings
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial
from typing import Any

import numpy as np
from sklearn.linear_model import LogisticRegression
from threadpoolctl import threadpool_limits

from lesson_utils import (
    SeparationError,
    add_intercept,
    fit,
    gradient_ascent,
    load_biopsies,
    load_fish,
    load_tumors,
)
from lesson_utils.inputs import Array

from .table import Row, side_by_side

ACCURACY = 1e-6  # of the largest coefficient
# liblinear is left out because it penalises the intercept, and so solves another problem.
SOLVERS = ["newton-cholesky", "lbfgs", "newton-cg", "sag", "saga"]


def simulate(rows: int, columns: int, classes: int = 2, correlation: float = 0) -> tuple[Array, Any]:
    random = np.random.default_rng(rows + columns)
    features = random.normal(size=(rows, columns)) * math.sqrt(1 - correlation)
    features += random.normal(size=(rows, 1)) * math.sqrt(correlation)
    scores = features @ random.normal(size=(columns, classes)) / math.sqrt(columns)
    return features, (scores + random.gumbel(size=scores.shape)).argmax(axis=1)


def accurate_peers(features: Any, labels: Any, solvers: list[str]) -> dict[str, Callable[[], object]]:
    """A job for each solver that gets within ACCURACY of the answer in 1,000 iterations."""

    def theta(solver: str, tolerance: float) -> Array:
        model = peer(solver, tolerance)
        return np.column_stack([model.intercept_, model.coef_])

    def peer(solver: str, tolerance: float) -> LogisticRegression:
        model = LogisticRegression(solver=solver, tol=tolerance, max_iter=1000, random_state=0)
        return model.fit(features, labels)

    def error(found: Array) -> float:
        return np.abs(found - answer).max() / np.abs(answer).max()

    answer, jobs = theta("newton-cholesky", 1e-12), {}
    if error(fit(features, labels, C=1).theta) > ACCURACY:
        raise AssertionError("fit and scikit-learn disagree, so their times can't be compared.")
    for solver in solvers:
        with warnings.catch_warnings(action="error"), suppress(Warning):  # it warns when it gives up
            for tolerance in 10.0 ** np.arange(-2, -13, -1):
                if error(theta(solver, tolerance)) <= ACCURACY:
                    jobs[solver] = partial(peer, solver, tolerance)
                    break
    return jobs


def race(features: Any, labels: Any, solvers: list[str], rounds: int) -> tuple[float, dict[str, float]]:
    peers = accurate_peers(features, labels, solvers)
    ours, *theirs = side_by_side(partial(fit, features, labels, C=1), *peers.values(), rounds=rounds)
    return ours, dict(zip(peers, theirs, strict=True))


def small_fits() -> Iterator[Row]:
    tumors, biopsies, fish = load_tumors(), load_biopsies(), load_fish()
    problems = {
        "the tumors": (tumors[["tumor_size"]], tumors.malignant),
        "the biopsies": (biopsies.drop(columns="malignant"), biopsies.malignant),
        "the fish": (fish.drop(columns="Species"), fish.Species),
        "20 × 2 arrays": simulate(20, 2),
        "600 × 30 arrays, independent": simulate(600, 30),
        "600 × 30 arrays, correlated": simulate(600, 30, correlation=0.9),
        "160 × 6 arrays, 7 classes": simulate(160, 6, classes=7),
    }
    for name, problem in problems.items():
        ours, theirs = race(*problem, SOLVERS, rounds=41)
        best = min(theirs, key=theirs.__getitem__)
        yield Row(f"`fit`, {name}", ours, f"scikit-learn's fastest, {best}", theirs[best], faster=2)
    for name in ("the biopsies", "the fish"):
        (ours,) = side_by_side(partial(refusal, *problems[name]))
        yield Row(f"`fit` refusing {name} as separated", ours)


def refusal(features: Any, labels: Any) -> None:
    with suppress(SeparationError):
        fit(features, labels)
        raise AssertionError("These data are separated, and fit should have said so.")


def large_fits() -> Iterator[Row]:
    for rows in (10**4, 10**5, 10**6):
        for kind, correlation in (("independent", 0), ("correlated", 0.9)):
            # sag and saga visit one row at a time, and fall far behind on more rows than this.
            solvers = SOLVERS if rows == 10**4 else SOLVERS[:3]
            ours, theirs = race(
                *simulate(rows, 20, correlation=correlation), solvers, 10**7 // rows // 40 + 3
            )
            what, best = f"`fit`, {rows:,} × 20, {kind}", min(theirs, key=theirs.__getitem__)
            yield Row(what, ours, "newton-cholesky", theirs["newton-cholesky"], faster=1.2)
            if best != "newton-cholesky":
                yield Row(what, ours, f"scikit-learn's fastest, {best}", theirs[best])

    ours, theirs = race(*simulate(20_000, 50, classes=10), SOLVERS[:3], rounds=3)
    for solver, taken in theirs.items():
        yield Row("`fit`, 20,000 × 50, 10 classes", ours, solver, taken)

    features, labels = simulate(10**6, 20)
    tracemalloc.start()
    fit(features, labels)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    what = "`fit`'s peak memory, 1,000,000 × 20"
    yield Row(what, peak / 1e6, "the input", features.nbytes / 1e6, within=3, unit="MB")

    features[:, 0] = (np.arange(len(labels)) % 100 == 1) & (labels == 1)
    (ours,) = side_by_side(partial(refusal, features, labels), rounds=1)
    yield Row("`fit` refusing 1,000,000 × 20 with one pure category", ours)


def plain_ascent(X: Array, y: Array, learning_rate: float, epochs: int, batch_size: int) -> Array:
    """The loop that a learner would write: no checks, and the textbook sigmoid."""
    random, thetas = np.random.default_rng(0), [np.zeros(X.shape[1])]
    for _ in range(epochs):
        order = random.permutation(len(X)) if batch_size < len(X) else slice(None)
        X_epoch, y_epoch = X[order], y[order]
        for first in range(0, len(X), batch_size):
            X_batch, y_batch = X_epoch[first : first + batch_size], y_epoch[first : first + batch_size]
            h = 1 / (1 + np.exp(-(X_batch @ thetas[-1])))
            thetas.append(thetas[-1] + learning_rate * (X_batch.T @ (y_batch - h)))
    return np.array(thetas)


def ascents() -> Iterator[Row]:
    for rows, columns, epochs, size in [
        (12, 1, 2000, 12),
        (12, 1, 200, 1),
        (100_000, 20, 50, 100_000),
        (100_000, 20, 2, 32),
    ]:
        features, labels = simulate(rows, columns)
        settings = add_intercept(features), labels.astype(float), 0.1 / size, epochs, size
        ours, theirs = side_by_side(partial(gradient_ascent, *settings), partial(plain_ascent, *settings))
        what = f"`gradient_ascent`, {rows:,} × {columns}, {epochs:,} epochs in batches of {size:,}"
        yield Row(what, ours, "a plain NumPy loop", theirs)


def rows() -> Iterator[Row]:
    with threadpool_limits(1):
        yield from small_fits()
        yield from large_fits()
        yield from ascents()
