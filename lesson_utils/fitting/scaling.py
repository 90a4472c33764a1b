"""Put the features on one footing. The summit is the same, but rounding can no longer hide it."""

import math
from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ..inputs import Array

EPSILON = np.finfo(float).eps
BLOCK = 4096  # this many rows stay in the processor's cache


def blocks(rows: int) -> list[slice]:
    return [slice(first, first + BLOCK) for first in range(0, rows, BLOCK)]


def rescale(table: Array, C: float, names: Sequence[Any]) -> tuple[Array, Array, Array]:
    """A well-behaved design matrix X, then XᵀX, and the matrix that turns X's θ into the raw features' θ."""
    n, p = table.shape
    sample = table[:: 1 + n // 64]
    middle = np.sort(sample, axis=0)[len(sample) // 2]  # an outlier would drag a mean far from the rest
    X = np.empty((n, 1 + p), order="F")
    X[:, 0] = 1
    for rows in blocks(n):
        X[rows, 1:] = table[rows]
    X[:, 1:] -= middle
    reach = np.maximum(X.max(axis=0), -X.min(axis=0))[1:]
    _refuse(reach > 1e100, names, "A column may vary by 1e100 at most. Change the units of {}.")
    if math.isinf(C):
        constant = reach <= 2 * EPSILON * np.abs(middle)
        _refuse(constant, names, "A constant column only repeats the intercept. Remove {}, or pass C.")
        _refuse(reach < 1e-100, names, "A column must vary by 1e-100 at least. Change the units of {}.")

    # Each column's unit is the median of its distances from the middle, leaving out those that are 0.
    distances = np.sort(np.concatenate([np.abs(sample - middle), [reach]]), axis=0)
    zeros = (distances <= 1e-30 * reach).sum(axis=0)
    unit = distances[(zeros + len(sample)) // 2, np.arange(p)]
    unit = np.maximum(unit, 1 / math.sqrt(C) / math.sqrt(n))  # on a narrow column the penalty sets the scale
    X[:, 1:] /= unit
    to_raw = np.eye(1 + p)
    to_raw[0, 1:] = -middle
    to_raw[:, 1:] /= unit

    products, ridge = X.T @ X, to_raw[1:] / math.sqrt(C)
    if independence(products + ridge.T @ ridge) > 1e-6:
        return X, products, to_raw
    recipe = _untangle(X, ridge[:, 1:], EPSILON * np.abs(middle) / unit, names)
    return X, X.T @ X, to_raw @ recipe


def independence(products: Array) -> float:
    """From the products of some columns with each other: 1 if they are at right angles, 0 if collinear."""
    try:
        return float((np.linalg.cholesky(products).diagonal() ** 2 / products.diagonal()).min())
    except np.linalg.LinAlgError:
        return 0.0


def _untangle(X: Array, ridge: Array, rounding: Array, names: Sequence[Any]) -> Array:
    """Replace nearly collinear columns of X by mixtures that are at right angles, and return the recipe.

    The penalty is ½‖ridge · coef‖², and `rounding` is how far each column's values may be out.
    """
    R = np.zeros((X.shape[1], X.shape[1]))  # a few rows whose columns meet at the same angles as X's
    for rows in blocks(len(X)):
        evened = X[rows] / np.abs(X[rows]).max(axis=1, keepdims=True)  # so no outlier outweighs the rest
        R[:] = np.linalg.qr(np.vstack([R, evened]), mode="r")
    _, spreads, axes = np.linalg.svd(R[1:, 1:] / abs(R[0, 0]))
    spreads, axes = spreads[::-1], axes[::-1].T  # the flattest direction first
    if not ridge.any():  # no penalty
        flat = spreads <= 1e-9 * spreads[-1] + rounding @ np.abs(axes)
        _refuse(
            (np.abs(axes[:, flat]) > 1e-4).any(axis=1),
            names,
            "Some columns are collinear: {}. One can be worked out from the others, so no single set of "
            "coefficients is best. Remove one, or pass C.",
        )
    flat = spreads <= 1e-14 * spreads[-1]  # only rounding varies here, so the penalty alone must decide
    axes[flat & (np.abs(axes) < 1e-12)] = 0  # and no other column's penalty may leak in
    stacked = np.vstack([np.diag(spreads * ~flat), ridge @ axes / math.sqrt(len(X))])
    recipe = np.eye(X.shape[1])
    recipe[1:, 1:] = axes @ np.linalg.inv(np.linalg.qr(stacked, mode="r"))
    recipe[0, 1:] = -R[0, 1:] / R[0, 0] @ recipe[1:, 1:]
    for rows in blocks(len(X)):
        X[rows] = X[rows] @ recipe * np.append(True, ~flat)
    return recipe


def _refuse(guilty: NDArray[np.bool_], names: Sequence[Any], message: str) -> None:
    if guilty.any():
        listed = [f"column {names[j]!r}" for j in np.flatnonzero(guilty).tolist()]
        raise ValueError(message.format(", ".join(listed[:12]) + ", …" * (len(listed) > 12)))
