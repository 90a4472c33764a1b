"""Newton's method: θ ← θ − H⁻¹∇ℓ, until the scores stop moving."""

import math

import numpy as np

from ..inputs import Array, Codes
from .derivatives import curvature_at, gradient_at, likelihood_at, scores_of
from .scaling import independence
from .separation import SeparationError, can_be_separated, has_pure_level, separates

MAX_STEPS = 200
TOLERANCE = 1e-8  # the error that may be left in a score


def climb(X: Array, y: Codes, products: Array, penalty: Array) -> tuple[Array, Array]:
    """The θ that maximises ℓ(θ) − ½ θᵀ penalty θ, and its scores. `products` is XᵀX."""
    unpenalised = not penalty.any()
    if unpenalised and has_pure_level(X, y):
        raise SeparationError

    # Start from the best model that ignores the features. There every example has the same weight in H.
    counts = np.bincount(y)
    theta = np.zeros((len(penalty) // X.shape[1], X.shape[1]))
    theta[:, 0] = np.log(counts / counts[0])[-len(theta) :]
    scores, height = scores_of(theta, X, y), float(counts @ np.log(counts / len(y)))
    weights = curvature_at(scores[:, :1], np.ones((1, 1)))
    moving, curvature = _moving_part(grid(weights, products) + penalty, X.shape[1])
    drift, last_stride = 0.0, math.inf

    for _ in range(MAX_STEPS):
        gradient = gradient_at(scores, X, y).ravel() - penalty @ theta.ravel()
        step = np.zeros(theta.shape)
        try:
            step.flat[moving] = np.linalg.solve(curvature, gradient[moving])
        except np.linalg.LinAlgError:
            break

        while True:  # a short step is safe; a long one is halved until it climbs
            trial = theta + step
            new_scores = scores_of(trial, X, y)
            changes = new_scores - scores
            stride = 10 * (np.abs(changes) / (10 + np.abs(scores))).max()  # huge scores may move further
            if not 1 <= stride < math.inf:
                break
            new_height = likelihood_at(new_scores, y) - float(trial.ravel() @ penalty @ trial.ravel()) / 2
            if new_height >= height * (1 + 1e-12):  # with a little room for rounding
                height = new_height
                break
            step /= 2
        theta, scores, drift = trial, new_scores, drift + stride

        # With ℓ above log ½, every example is on its own side of the boundary.
        if unpenalised and (height > math.log(0.51) or separates(step, changes, y)):
            raise SeparationError
        if not TOLERANCE < stride * drift < math.inf:  # about the length that the next step would have
            if math.isfinite(stride) and independence(curvature) > 1e-10:
                return theta, scores
            break  # so flat that rounding, and not the summit, has stopped the climb
        # H changes only as the scores do. The larger it is, the longer it pays to keep the old one.
        if drift > min(theta.size / 300, 2) or stride > last_stride / 2:
            moving, curvature = _moving_part(curvature_at(scores, X) + penalty, X.shape[1])
            drift = 0.0
        last_stride = stride

    if unpenalised and can_be_separated(X, y):
        raise SeparationError
    raise ValueError(
        "Newton's method did not converge: the summit is too flat to find. The classes are all but "
        "separated, or a row is a huge outlier. Pass a smaller C, or standardise the features."
    )


def grid(weights: Array, block: Array) -> Array:
    """A grid of copies of the block, each multiplied by one of the weights (the Kronecker product)."""
    return (weights[:, None, :, None] * block[:, None]).reshape(len(weights) * len(block), -1)


def _moving_part(curvature: Array, width: int) -> tuple[slice | Codes, Array]:
    """The entries of θ that a step moves, and their curvature."""
    if len(curvature) == width:
        return slice(None), curvature
    # Softmax sees only differences, so one class holds still: the one most mixed with the others.
    still = curvature.diagonal()[::width].argmax()
    (moving,) = (np.arange(len(curvature)) // width != still).nonzero()
    return moving, curvature.take(moving, axis=0).take(moving, axis=1)
