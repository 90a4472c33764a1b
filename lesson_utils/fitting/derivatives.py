"""ℓ and its derivatives, for the sigmoid and for softmax.

With two classes θ has one row, and with more it has a row for each class. The scores have as many rows as θ,
and a column for each example.
"""

import numpy as np

from ..inputs import Array, Codes
from ..model import log_probabilities, residuals, sigmoid_derivative, softmax
from .scaling import blocks


def scores_of(theta: Array, X: Array, y: Codes) -> Array:
    scores = theta @ X.T
    if len(scores) > 1:  # softmax sees only differences, so measure from each example's own class
        scores -= scores[y, np.arange(len(y))]
    return scores


def likelihood_at(scores: Array, y: Codes) -> float:
    """ℓ: the sum of the logs of the true labels' probabilities."""
    if len(scores) == 1:
        return float(log_probabilities(scores[0], y.astype(float)).sum())
    # Each log is −log(1 + Σ exp(rival's score)), arranged so that nothing overflows or is rounded away.
    top = scores.max(axis=0)
    rivals = np.exp(scores - top)
    rivals[y, np.arange(len(y))] = np.expm1(-top)
    return -float((top + np.log1p(rivals.sum(axis=0))).sum())


def gradient_at(scores: Array, X: Array, y: Codes) -> Array:
    """∇ℓ = Σ (y − h) x."""
    if len(scores) == 1:
        return residuals(scores, y.astype(float)) @ X
    h, own = softmax(scores.T).T, (y, np.arange(len(y)))
    h[own] = 0
    h[own] = -h.sum(axis=0)  # h − 1, with no digits lost to a subtraction
    return -(h @ X)


def curvature_at(scores: Array, X: Array) -> Array:
    """−H, summed a block of rows at a time."""
    if len(scores) == 1:
        # Σ h(1 − h) xxᵀ. Half of the weight on each side makes the product symmetric, and half the work.
        parts = (X[rows].T * np.sqrt(sigmoid_derivative(scores[0, rows])) for rows in blocks(len(X)))
        return np.asarray(sum(part @ part.T for part in parts))
    # Between classes a and b it is −Σ hₐ hᵦ xxᵀ.
    classes, width = len(scores), X.shape[1]
    total = np.zeros((classes * width, classes * width))
    for rows in blocks(len(X)):
        weighted = (softmax(scores[:, rows].T).T[:, None] * X[rows].T).reshape(len(total), -1)
        total -= weighted @ weighted.T
    # Within class a it is Σ hₐ(1 − hₐ) xxᵀ, and 1 − hₐ is the sum of the other classes' h.
    pairs, a = total.reshape(classes, width, classes, width), np.arange(classes)
    pairs[a, :, a] = 0
    pairs[a, :, a] = -pairs.sum(axis=2)
    return total
