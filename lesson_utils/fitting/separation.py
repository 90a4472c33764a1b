"""Is there a direction in which θ can grow for ever, helping some examples and hurting none?"""

import numpy as np

from ..inputs import Array, Codes
from .hills import softmax_leads

TIE = 1e-10  # an example this close to a boundary is on it
WHY = (
    "The features separate the classes, or one class or group from the rest: some boundary has no example on "
    "its wrong side. Steeper is then always better, so no best coefficients exist. "
    "Add a penalty, such as fit(features, labels, C=1)."
)


class SeparationError(ValueError):
    """The likelihood has no maximum, because the classes are separated."""

    def __init__(self, message: str = WHY) -> None:
        super().__init__(message)


def has_pure_level(X: Array, y: Codes) -> bool:
    """The commonest case: a column of one sign, such as a category, is 0 throughout some class."""
    totals = (y == np.arange(y.max() + 1)[:, None]) @ X
    suspects = (X[:, j] for j in np.flatnonzero((totals == 0).any(axis=0)))
    return any(column.min() >= 0 or column.max() <= 0 for column in suspects)


def separates(step: Array, changes: Array) -> bool:
    """Does this step, which makes these changes to the rivals' leads, help some examples and hurt none?"""
    return bool(changes.max() < TIE * np.abs(step).max() and changes.min() < -0.1)


def can_be_separated(X: Array, y: Codes) -> bool:
    """Search every direction, with a linear program: the largest sum of margins, with none below 0."""
    from scipy.optimize import linprog

    k = y.max() + 1
    classes = np.eye(k)[:, 1:]  # class 0 scores 0
    X = X / np.abs(X).max(axis=1, keepdims=True)
    total = ((k * classes[y] - 1).T @ X).ravel()
    rules, precision = np.empty((0, len(total))), {"primal_feasibility_tolerance": TIE}
    for _ in range(100):  # few examples matter, so each round adds only those that the last answer hurt most
        best = linprog(-total, -rules, np.zeros(len(rules)), bounds=(-1, 1), options=precision)
        if not best.success:
            break
        margins = -softmax_leads(best.x, X, y)
        if margins.min() >= -TIE:
            return bool(margins.max() > 1e-6)
        rivals, rows = np.unravel_index(np.argsort(margins, axis=None)[: 2 * len(total)], margins.shape)
        worst = (classes[y[rows]] - classes[rivals])[:, :, None] * X[rows, None]
        rules = np.vstack([rules, worst.reshape(len(rows), -1)])
    return False
