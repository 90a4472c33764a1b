"""The course's formulas, one function each, accurate at any finite score.

X is the design matrix: one row for each example, with a first column of ones. y is 0 or 1.
"""

import numpy as np
from numpy.typing import ArrayLike

from .inputs import Array, as_finite, as_model, as_numbers, as_problem


def add_intercept(features: ArrayLike) -> Array:
    """The design matrix: a column of ones, then the features."""
    features = as_finite(features, "features")
    if features.ndim not in (1, 2):
        raise ValueError(f"features must be a list or a table, but its shape is {features.shape}.")
    return np.column_stack([np.ones(len(features)), features])


def sigmoid(z: ArrayLike) -> Array:
    """σ(z) = 1 / (1 + e⁻ᶻ)."""
    z = as_numbers(z, "z")
    # For z < 0 this is the same fraction with top and bottom multiplied by eᶻ, so nothing overflows.
    return np.exp(np.minimum(z, 0)) / (1 + np.exp(-np.abs(z)))


def sigmoid_derivative(z: ArrayLike) -> Array:
    """σ′(z) = σ(z)(1 − σ(z))."""
    tail = np.exp(-np.abs(as_numbers(z, "z")))  # the slope is the same at z and −z
    return tail / (1 + tail) ** 2  # e⁻ᶻ / (1 + e⁻ᶻ)², which loses no digits to a subtraction


def logit(p: ArrayLike) -> Array:
    """log(p / (1 − p)): the log-odds, which undo the sigmoid."""
    p = as_numbers(p, "p")
    strays = p[~((p >= 0) & (p <= 1))]
    if len(strays):
        raise ValueError(f"A probability lies between 0 and 1, but p holds {strays[0]:g}.")
    with np.errstate(divide="ignore"):  # 0 and 1 rightly give −∞ and +∞
        return np.log(p / (1 - p))


def softmax(scores: ArrayLike) -> Array:
    """exp(zₖ) / Σⱼ exp(zⱼ), along the last axis."""
    scores = as_numbers(scores, "scores")
    # Lowering every score by the largest changes no ratio, and keeps exp from overflowing.
    with np.errstate(over="ignore"):
        weights = np.exp(scores - scores.max(axis=-1, keepdims=True))
    return weights / weights.sum(axis=-1, keepdims=True)


def hypothesis(theta: ArrayLike, X: ArrayLike) -> Array:
    """h(x) = σ(θᵀx) = P(y = 1 | x; θ), for each row x of X."""
    theta, X = as_model(theta, X)
    return sigmoid(X @ theta)


def losses(margins: Array) -> Array:
    """log(1 + e⁻ᵐ) for each margin m, which is minus the log of the true label's probability."""
    return np.log1p(np.exp(-np.abs(margins))) - np.minimum(margins, 0)  # arranged so that nothing overflows


def log_probabilities(scores: Array, y: Array) -> Array:
    """y log h + (1 − y) log(1 − h) for each example, where h = σ(score)."""
    return -losses((2 * y - 1) * scores)  # chapter 5 proves this form, which never takes the log of 0


def residuals(scores: Array, y: Array) -> Array:
    """y − h for each example, where h = σ(score)."""
    signs = 2 * y - 1
    return signs * sigmoid(-signs * scores)  # 1 − h or −h, with no digits lost to a subtraction


def log_likelihood(theta: ArrayLike, X: ArrayLike, y: ArrayLike) -> float:
    """ℓ(θ) = Σᵢ yᵢ log h(xᵢ) + (1 − yᵢ) log(1 − h(xᵢ))."""
    theta, X, y = as_problem(theta, X, y)
    return float(log_probabilities(X @ theta, y).sum())


def gradient(theta: ArrayLike, X: ArrayLike, y: ArrayLike) -> Array:
    """∇ℓ(θ) = Σᵢ (yᵢ − h(xᵢ)) xᵢ: each example pulls on θ by its residual."""
    theta, X, y = as_problem(theta, X, y)
    return X.T @ residuals(X @ theta, y)


def hessian(theta: ArrayLike, X: ArrayLike) -> Array:
    """H(θ) = −Σᵢ h(xᵢ)(1 − h(xᵢ)) xᵢxᵢᵀ: examples near the boundary bend ℓ the most."""
    theta, X = as_model(theta, X)
    return -(X.T * sigmoid_derivative(X @ theta)) @ X


def margin_loss(theta: ArrayLike, X: ArrayLike, y: ArrayLike) -> float:
    """Σᵢ log(1 + exp(−yᵢ θᵀxᵢ)), where each label is −1 or +1."""
    theta, X, y = as_problem(theta, X, y, negative=-1)
    return float(losses(y * (X @ theta)).sum())
