"""Turn what a learner passes into arrays, or say in plain words what is wrong with it."""

import numpy as np
from numpy.typing import ArrayLike, NDArray

Array = NDArray[np.float64]


def as_numbers(values: ArrayLike, name: str) -> Array:
    try:
        return np.asarray(values, dtype=float)
    except (TypeError, ValueError) as error:
        raise ValueError(f"{name} must hold numbers only, in rows of equal length ({error}).") from None


def as_finite(values: ArrayLike, name: str) -> Array:
    numbers = as_numbers(values, name)
    if not np.isfinite(numbers).all():
        raise ValueError(f"{name} holds a missing value (NaN) or an infinity. Remove or replace it.")
    return numbers


def as_vector(values: ArrayLike, name: str) -> Array:
    vector = as_finite(values, name)
    # Left as a column, it would broadcast against a row into a square of wrong answers.
    if vector.ndim > 2 or (vector.ndim == 2 and vector.shape[1] != 1):
        raise ValueError(f"{name} must be a flat list of numbers, but its shape is {vector.shape}.")
    return vector.reshape(-1)


def as_design(X: ArrayLike) -> Array:
    X = as_finite(X, "X")
    if X.ndim != 2:
        raise ValueError(
            f"X must be a table with one row for each example, but its shape is {X.shape}. "
            "add_intercept(features) builds one; for a single example x, pass [x]."
        )
    return X


def as_model(theta: ArrayLike, X: ArrayLike) -> tuple[Array, Array]:
    theta, X = as_vector(theta, "theta"), as_design(X)
    if len(theta) != X.shape[1]:
        advice = " Is the column of ones missing? add_intercept adds it." * (len(theta) == X.shape[1] + 1)
        raise ValueError(
            f"theta needs one number for each column of X, but it has {len(theta)} "
            f"and X has shape {X.shape}.{advice}"
        )
    return theta, X


def as_labels(y: ArrayLike, rows: int, negative: int = 0) -> Array:
    """One label for each of `rows` examples, each either `negative` or 1."""
    y = as_vector(y, "y")
    if len(y) != rows:
        raise ValueError(f"X has {rows} rows but y has {len(y)} labels. Each example needs one of each.")
    strays = y[(y != negative) & (y != 1)]
    if len(strays) and negative == 0:
        raise ValueError(f"Each label in y must be 0 or 1, but one is {strays[0]:g}.")
    if len(strays):
        raise ValueError(
            f"Here each label in y must be -1 or +1, but one is {strays[0]:g}. A label of 0 would make "
            "the margin 0, whatever the model says. 2 * y - 1 turns 0 and 1 into -1 and +1."
        )
    return y


def as_problem(theta: ArrayLike, X: ArrayLike, y: ArrayLike, negative: int = 0) -> tuple[Array, Array, Array]:
    theta, X = as_model(theta, X)
    return theta, X, as_labels(y, len(X), negative)
