"""`fit`: check the data, put the features on one footing, climb by Newton's method, and convert back."""

import math
from dataclasses import dataclass
from numbers import Real
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from .inputs import Array, as_classes, as_features, column_names
from .model import softmax
from .newton import BLOCK, climb
from .separation import SeparationError

__all__ = ["Model", "SeparationError", "fit"]

COLLINEAR = 1e-14


@dataclass(frozen=True, eq=False, repr=False)
class Model:
    """A fitted model, in the features' own units. With two classes, the second is the positive one."""

    classes: NDArray[Any]
    intercept: Any  # a float for two classes, and one for each class if there are more
    coef: Array
    log_likelihood: float
    covariance: Array | None
    columns: tuple[Any, ...] | None

    @property
    def theta(self) -> Array:
        """The intercept, then the coefficients. With more than two classes, a row for each."""
        return np.concatenate([np.asarray(self.intercept)[..., None], self.coef], axis=-1)

    @property
    def standard_errors(self) -> Array | None:
        return None if self.covariance is None else np.sqrt(np.diag(self.covariance))

    def predict_proba(self, features: ArrayLike) -> Array:
        """Each class's probability: a row for each example, and a column for each of `classes`."""
        scores = self._in_order(features) @ self.coef.T + self.intercept
        return softmax(np.column_stack([np.zeros(len(scores)), scores]) if scores.ndim == 1 else scores)

    def predict(self, features: ArrayLike) -> NDArray[Any]:
        """The most probable class for each example."""
        return self.classes[self.predict_proba(features).argmax(axis=1)]

    def _in_order(self, features: Any) -> Array:
        names = column_names(features)
        if self.columns is not None and names is not None:
            if absent := [name for name in self.columns if name not in names]:
                raise ValueError(f"The model was fitted with the columns {absent}, which features lacks.")
            features = features[list(self.columns)]
        table = as_features(features)
        if table.shape[1] != self.coef.shape[-1]:
            raise ValueError(
                f"The model has {self.coef.shape[-1]} features, but each row here has {table.shape[1]}. "
                "For a single example x, pass [x]."
            )
        return table

    def __repr__(self) -> str:
        def short(values: Array) -> str:
            return np.array2string(
                np.asarray(values), separator=", ", formatter={"all": "{:.4g}".format}, threshold=8
            )

        if len(self.classes) > 2:
            return f"Model({len(self.classes)} classes, {self.coef.shape[1]} features, log_likelihood={self.log_likelihood:.4g})"
        return f"Model(intercept={self.intercept:.4g}, coef={short(self.coef)}, log_likelihood={self.log_likelihood:.4g})"


def fit(features: ArrayLike, labels: ArrayLike, C: float = math.inf) -> Model:
    """The model that maximises ℓ(θ) − ‖coef‖² / 2C. Pass raw features, without the column of ones."""
    if not (isinstance(C, Real) and C > 0):
        raise ValueError(f"C must be a number above 0, but it is {C!r}. Leave it out for no penalty.")
    table, columns = as_features(features), column_names(features)
    classes, y = as_classes(labels, len(table))
    X, to_raw = _whiten(table, C, columns or range(table.shape[1]))

    k = len(classes)
    spread = np.eye(1) if k == 2 else (np.eye(k) - 1 / k)[:, 1:]
    penalty = np.kron(spread.T @ spread, to_raw[1:].T @ to_raw[1:] / C)
    theta, likelihood, curvature = climb(X, y, penalty)
    theta = spread @ theta @ to_raw.T
    if k > 2:
        return Model(classes, theta[:, 0], theta[:, 1:], float(likelihood), None, columns)
    covariance = to_raw @ np.linalg.solve(curvature, to_raw.T) if math.isinf(C) else None
    return Model(classes, float(theta[0, 0]), theta[0, 1:], float(likelihood), covariance, columns)


def _whiten(table: Array, C: float, names: Any) -> tuple[Array, Array]:
    n, p = table.shape
    X = np.ones((n, p + 1), order="F")
    Z = X[:, 1:]
    np.subtract(table, table[0], out=Z)
    centre = Z.mean(axis=0)
    Z -= centre
    gram = Z.T @ Z / n + np.eye(p) / (C * n)
    scale = np.sqrt(np.diag(gram))
    if not scale.all():
        raise ValueError(
            f"The columns {[names[j] for j in np.flatnonzero(scale == 0)]} are constant. Remove them, or pass C."
        )
    variances, axes = np.linalg.eigh(gram / scale / scale[:, None])
    flat = variances < COLLINEAR * p
    if flat.any() and math.isinf(C):
        guilty = np.flatnonzero(np.abs(axes[:, flat]).max(axis=1) > 1e-6)
        raise ValueError(f"The columns {[names[j] for j in guilty]} are collinear. Remove one, or pass C.")
    turn = axes / np.sqrt(np.maximum(variances, COLLINEAR)) / scale[:, None]
    for first in range(0, n, BLOCK):
        Z[first : first + BLOCK] = Z[first : first + BLOCK] @ turn
    to_raw = np.eye(p + 1)
    to_raw[1:, 1:], to_raw[0, 1:] = turn, -(table[0] + centre) @ turn
    return X, to_raw
