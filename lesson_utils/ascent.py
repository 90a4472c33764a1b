"""Batch, mini-batch and stochastic gradient ascent, in one loop."""

import math
from dataclasses import dataclass
from functools import cached_property
from numbers import Integral, Real

import numpy as np
from numpy.typing import ArrayLike

from .inputs import Array, as_design, as_labels, as_model
from .model import log_probabilities, residuals

MAX_UPDATES = 10_000_000
MAX_NUMBERS_KEPT = 100_000_000  # every θ is kept, so a wide X gets fewer updates
SCORES_AT_ONCE = 32_768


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
    """Repeat θ ← θ + α∇ℓ(θ), with the gradient summed over one batch of examples at a time.

    `batch_size=None` is the full batch, and `batch_size=1` is stochastic gradient ascent.
    """
    X = as_design(X).copy()  # the trace must not change when the caller's arrays do
    theta, X = as_model(np.zeros(X.shape[1]) if start is None else start, X)
    y = as_labels(y, len(X)).copy()
    size = len(X) if batch_size is None else batch_size
    thetas = np.empty((1 + _count_updates(len(X), len(theta), learning_rate, epochs, size), len(theta)))
    thetas[0] = theta

    random, done = np.random.default_rng(seed), 0
    with np.errstate(over="ignore", invalid="ignore"):  # reported once, below
        for _ in range(epochs):
            order = random.permutation(len(X)) if shuffle and size < len(X) else slice(None)
            X_epoch, y_epoch = X[order], y[order]
            for first in range(0, len(X), size):
                X_batch, y_batch = X_epoch[first : first + size], y_epoch[first : first + size]
                theta = theta + learning_rate * (X_batch.T @ residuals(X_batch @ theta, y_batch))
                done += 1
                thetas[done] = theta
    if not np.isfinite(theta).all():
        raise ValueError(f"theta overflowed with learning_rate={learning_rate:g}. Try a smaller one.")
    return Trace(thetas, X, y)


def _count_updates(rows: int, columns: int, learning_rate: float, epochs: int, batch_size: int) -> int:
    """How many updates these settings ask for, if they make sense."""
    if rows == 0:
        raise ValueError("X has no rows, so there is nothing to learn from.")
    if not (isinstance(learning_rate, Real) and math.isfinite(learning_rate) and learning_rate > 0):
        raise ValueError(f"learning_rate must be a number above 0, but it is {learning_rate!r}.")
    for name, value, least in (("epochs", epochs, 0), ("batch_size", batch_size, 1)):
        if not (isinstance(value, Integral) and value >= least):
            raise ValueError(f"{name} must be a whole number, {least} or more, but it is {value!r}.")
    updates = int(epochs) * math.ceil(rows / batch_size)
    limit = min(MAX_UPDATES, MAX_NUMBERS_KEPT // max(columns, 1))
    if updates > limit:
        raise ValueError(
            f"That is {updates:,} updates, and the limit is {limit:,}. "
            "Use fewer epochs or a larger batch_size."
        )
    return updates
