"""Newton's method: θ ← θ − H⁻¹∇ℓ, until the step is too short to matter.

Class 0 scores 0, and θ has a row for each other class. With two classes, that is the sigmoid model.
"""

import numpy as np

from .inputs import Array, Codes
from .model import log_probabilities, residuals, sigmoid_derivative, softmax
from .separation import SeparationError, can_be_separated, separates

MAX_STEPS = 200
TOLERANCE = 1e-8  # the last step's length, as a share of θ's
BLOCK = 4096  # this many rows stay in the processor's cache


def climb(X: Array, y: Codes, penalty: Array) -> tuple[Array, float, Array]:
    """The θ that maximises ℓ(θ) − ½ θᵀ penalty θ, with ℓ and the curvature there."""
    counts = np.bincount(y)
    theta = np.zeros((len(counts) - 1, X.shape[1]))
    theta[:, 0] = np.log(counts[1:] / counts[0])  # the best model that ignores the features
    step, best, unpenalised = np.zeros_like(theta), -np.inf, not penalty.any()

    for _ in range(MAX_STEPS):
        trial = theta + step
        likelihood, slope, curvature = derivatives(trial, X, y)
        pull = penalty @ trial.ravel()
        height = likelihood - pull @ trial.ravel() / 2
        if not height >= best * (1 + 1e-10):  # overshot, by more than rounding explains
            step /= 2
            continue
        theta, best = trial, height
        try:
            step = np.linalg.solve(curvature + penalty, slope - pull).reshape(theta.shape)
        except np.linalg.LinAlgError:
            break
        if np.abs(step).max() <= TOLERANCE * max(1, np.abs(theta).max()):
            if unpenalised and np.linalg.eigvalsh(curvature)[0] < 1e-12 * len(X) and can_be_separated(X, y):
                raise SeparationError
            return theta + step, likelihood, curvature
        if unpenalised and (likelihood > -np.log(2) / 2 or separates(step, X, y)):
            raise SeparationError
    if unpenalised and can_be_separated(X, y):
        raise SeparationError
    raise ValueError("Newton's method did not converge: the summit is too flat to find. Try a smaller C.")


def derivatives(theta: Array, X: Array, y: Codes) -> tuple[float, Array, Array]:
    """ℓ, its gradient, and its curvature −H, summed a block of rows at a time."""
    terms = sigmoid_terms if len(theta) == 1 else softmax_terms
    total = terms(theta, X[:BLOCK], y[:BLOCK])
    for first in range(BLOCK, len(X), BLOCK):
        more = terms(theta, X[first : first + BLOCK], y[first : first + BLOCK])
        total = total[0] + more[0], total[1] + more[1], total[2] + more[2]
    return total


def sigmoid_terms(theta: Array, X: Array, codes: Codes) -> tuple[float, Array, Array]:
    scores, y = X @ theta[0], codes.astype(float)
    curvature = (X.T * sigmoid_derivative(scores)) @ X
    return log_probabilities(scores, y).sum(), X.T @ residuals(scores, y), curvature


def softmax_terms(theta: Array, X: Array, y: Codes) -> tuple[float, Array, Array]:
    scores = np.vstack([np.zeros(len(X)), theta @ X.T])
    h = softmax(scores.T).T
    rest = (1 - np.eye(len(h))) @ h  # 1 − h, with no digits lost to a subtraction
    truth = y == np.arange(len(h))[:, None]
    likelihood = (scores[truth] - scores.max(axis=0)[truth.nonzero()[1]]).sum() - np.log1p(
        rest.min(axis=0) / h.max(axis=0)
    ).sum()
    slope = np.where(truth, rest, -h)[1:] @ X
    weighted = (h[1:, None] * X.T).reshape(theta.size, -1)
    curvature = -(weighted @ weighted.T)
    d = X.shape[1]
    for k in range(len(theta)):
        own = slice(k * d, (k + 1) * d)
        curvature[own, own] = (weighted[own] * rest[k + 1]) @ X
    return likelihood, slope.ravel(), curvature
