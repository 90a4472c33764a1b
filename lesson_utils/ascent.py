"""Batch, mini-batch and stochastic gradient ascent, as in chapters 3 and 4."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import chain

import numpy as np
from numpy.typing import ArrayLike

from .inputs import Array, as_design, as_problem, check_climb
from .model import log_probabilities, residuals

Batch = tuple[Array, Array]  # some rows of X, and their labels
SCORES_AT_ONCE = 32_768


def ascent_steps(theta: Array, batches: Iterable[Batch], learning_rate: float) -> Iterator[Array]:
    """θ ← θ + α Xᵀ(y − h), once for each batch."""
    for X, y in batches:
        theta = theta + learning_rate * (X.T @ residuals(X @ theta, y))
        yield theta


def in_batches(X: Array, y: Array, size: int, epochs: int, shuffle: bool, seed: int) -> Iterator[Batch]:
    """Each epoch deals out every example once, `size` at a time."""
    random = np.random.default_rng(seed)
    for _ in range(epochs):
        order = random.permutation(len(X)) if shuffle and size < len(X) else slice(None)
        X_epoch, y_epoch = X[order], y[order]
        for first in range(0, len(X), size):
            yield X_epoch[first : first + size], y_epoch[first : first + size]


@dataclass(frozen=True, eq=False, repr=False)
class Trace:
    """A climb. `thetas` holds the start, then θ after each update."""

    thetas: Array
    X: Array
    y: Array

    @property
    def theta(self) -> Array:
        return self.thetas[-1]

    @cached_property
    def log_likelihoods(self) -> Array:
        """ℓ on all the data, for each row of `thetas`."""
        rows = max(1, SCORES_AT_ONCE // len(self.X))
        blocks = (self.thetas[first : first + rows] for first in range(0, len(self.thetas), rows))
        return np.concatenate([log_probabilities(block @ self.X.T, self.y).sum(axis=1) for block in blocks])

    def __repr__(self) -> str:
        return f"Trace({len(self.thetas) - 1:,} updates, ending at theta = {self.theta.round(4)})"


def gradient_ascent(
    X: ArrayLike,
    y: ArrayLike,
    learning_rate: float = 0.04,
    epochs: int = 500,
    batch_size: int | None = None,
    start: ArrayLike | None = None,
    shuffle: bool = True,
    seed: int = 0,
) -> Trace:
    """Climb ℓ, and keep every θ. `batch_size=None` is the full batch, and `batch_size=1` is SGD."""
    theta, X, y = as_problem(np.zeros(as_design(X).shape[1]) if start is None else start, X, y)
    size = len(X) if batch_size is None else batch_size
    check_climb(X, learning_rate, epochs, size)
    steps = ascent_steps(theta, in_batches(X, y, size, epochs, shuffle, seed), learning_rate)
    with np.errstate(over="ignore", invalid="ignore"):  # reported once, below
        thetas = np.fromiter(chain([theta], steps), dtype=(float, theta.shape))
    if not np.isfinite(thetas[-1]).all():
        raise ValueError(f"theta overflowed with learning_rate={learning_rate:g}. Try a smaller one.")
    return Trace(thetas, X.copy(), y.copy())  # the trace must not change when the caller's arrays do
