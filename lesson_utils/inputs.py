"""Turn what a learner passes into arrays, or say in plain words what is wrong with it."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

Array = NDArray[np.float64]
Codes = NDArray[np.intp]  # classes as 0, 1, 2, ...
NOT_LABELS = {"None", "nan", "NaN", "<NA>", "NaT", "inf", "-inf"}  # as Python, NumPy and pandas print them


def as_numbers(values: Any, name: str) -> Array:
    if type(values) is np.ndarray and values.dtype == float:
        return values
    types = values.dtypes if hasattr(values, "columns") else [getattr(values, "dtype", None)]
    if any(getattr(each, "kind", "") in ("m", "M", "c") for each in types):
        raise ValueError(f"{name} must hold ordinary numbers, not dates, durations or complex numbers.")
    try:
        if hasattr(values, "iloc"):  # NumPy would take mixed columns through Python objects, slowly
            return values.to_numpy(dtype=float)
        return np.asarray(values, dtype=float)
    except (TypeError, ValueError, OverflowError) as error:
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


def column_names(features: Any) -> tuple[Any, ...] | None:
    """The names of a DataFrame's columns or of a Series, if there are any."""
    if hasattr(features, "columns"):
        return tuple(features.columns.tolist())
    return (features.name,) if isinstance(getattr(features, "name", None), str) else None


def as_features(features: Any) -> Array:
    """A table of finite numbers. A flat list is one feature."""
    names = column_names(features) or ()
    if len(set(names)) < len(names):
        twice = next(name for name in names if names.count(name) > 1)
        raise ValueError(f"Two columns of features are called {twice!r}. Rename or remove one.")
    try:
        table = as_finite(features, "features")
    except ValueError:
        for name in getattr(features, "columns", ()):  # find the column to blame
            as_finite(features[name], f"The column {name!r}")
        raise
    if table.ndim not in (1, 2):
        raise ValueError(f"features must be a list or a table, but its shape is {table.shape}.")
    return table[:, None] if table.ndim == 1 else table


def as_classes(labels: ArrayLike, rows: int) -> tuple[NDArray[Any], Codes]:
    """The sorted classes, and each label's position among them."""
    values = np.asarray(labels)
    if values.dtype.kind == "U" and not isinstance(labels, np.ndarray):
        values = np.asarray(labels, dtype=object)  # or a NaN among words would become the word "nan"
    if values.ndim == 0 or values.shape[1:] not in ((), (1,)):
        raise ValueError(f"labels must be a flat list, but its shape is {values.shape}.")
    if len(values) != rows:
        raise ValueError(f"features has {rows} rows but there are {len(values)} labels. Each row needs one.")
    if rows == 0:
        raise ValueError("features has no rows, so there is nothing to learn from.")
    values = values.reshape(-1)
    distinct = set(values) if values.dtype == object else np.unique(values)  # sorting every word is slow
    if any(str(label) in NOT_LABELS for label in distinct if not isinstance(label, str)):
        raise ValueError("labels holds a missing value (None or NaN) or an infinity. Remove those rows.")
    try:
        classes = np.fromiter(sorted(distinct), dtype=values.dtype)
    except TypeError:
        kinds = " and ".join(sorted({type(label).__name__ for label in distinct}))
        raise ValueError(f"labels must be of one kind that can be sorted, but it holds {kinds}.") from None
    if len(classes) == 1:
        raise ValueError(f"Every label is {classes[0]}: one class. A model needs two or more to tell apart.")
    return classes, np.searchsorted(classes, values)
