"""Is there a direction in which θ can grow for ever, helping some examples and hurting none?"""

import numpy as np

from .inputs import Array, Codes

TIE = 1e-9
WHY = (
    "The features separate the classes: some boundary has no example on its wrong side. Steeper is then "
    "always better, so no best coefficients exist. Add a penalty, such as fit(features, labels, C=1)."
)


class SeparationError(ValueError):
    """The likelihood has no maximum, because the classes are separated."""

    def __init__(self, message: str = WHY) -> None:
        super().__init__(message)


def separates(direction: Array, X: Array, y: Codes) -> bool:
    scores = np.vstack([np.zeros(len(X)), direction @ X.T])
    margins = scores[y, np.arange(len(X))] - scores
    return bool(margins.min() > -TIE * margins.max())


def can_be_separated(X: Array, y: Codes) -> bool:
    from scipy.optimize import linprog

    classes = np.eye(y.max() + 1)
    rows, rivals = np.nonzero(1 - classes[y])
    margins = ((classes[y[rows]] - classes[rivals])[:, 1:, None] * X[rows, None]).reshape(len(rows), -1)
    best = linprog(-margins.sum(axis=0), A_ub=-margins, b_ub=np.zeros(len(rows)), bounds=(-1, 1))
    return bool(best.success and -best.fun > 1e-6)
