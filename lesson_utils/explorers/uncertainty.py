"""Curves refitted to many samples from one known truth, against the band that the curvature predicts."""

from contextlib import suppress
from functools import cache

import numpy as np

from ..display.controls import slider
from ..display.live import Explorer, Scene
from ..display.plots import BEST, MODEL, label, new_figure, note
from ..fitting import SeparationError, fit
from ..inputs import Array
from ..model import add_intercept, hessian, sigmoid
from .pieces import new_line, new_shape, number

TRUTH, SAMPLES = np.array([-3.0, 1.0]), 20
SAMPLE_SIZES = [12, 20, 30, 50, 100, 200, 400, 800]
GRID = add_intercept(np.linspace(0, 6, 121))
ALT = (
    "Thin curves, each fitted to its own random sample, scatter around the true curve. Most of each lies in "
    "a shaded 95% band. The curves and the band close in on the truth as the samples grow."
)


def uncertainty() -> Explorer:
    """Choose a sample size, and see how much the fitted curve varies from sample to sample."""
    return Explorer(draw, size=slider("sample size", SAMPLE_SIZES, 20))


def sample(size: int, seed: int) -> tuple[Array, Array]:
    """Tumors and their labels. A larger sample from the same seed begins with the smaller one."""
    places, chances = np.random.default_rng(seed).random((size, 2)).T
    return 6 * places, (chances < sigmoid(TRUTH[0] + TRUTH[1] * 6 * places)).astype(float)


@cache
def refits() -> dict[int, Array]:
    """For each sample size, the best θ of every sample that has one."""
    thetas: dict[int, list[Array]] = {size: [] for size in SAMPLE_SIZES}
    for size, found in thetas.items():
        for seed in range(SAMPLES):
            with suppress(SeparationError):
                found.append(fit(*sample(size, seed)).theta)
    return {size: np.array(found) for size, found in thetas.items()}


def draw() -> Scene:
    figure, ax = new_figure()
    ax.set(xlim=(0, 6), ylim=(-0.03, 1.03), yticks=[0, 0.5, 1])
    label(ax, "Each sample gives its own curve", "tumor size x", "P(malignant)")
    note(ax, 0.1, 0.96, "the true curve", BEST, weight="bold")
    note(ax, 0.1, 0.87, "one sample's fit", MODEL)
    note(ax, 0.1, 0.78, "shaded: the 95% band", BEST)
    band = new_shape(ax, BEST, alpha=0.17)
    curves = [new_line(ax, linewidth=0.7, alpha=0.6) for _ in range(SAMPLES)]
    true_curve = new_line(ax, BEST, linewidth=3, zorder=3)
    true_curve.set_data(GRID[:, 1], sigmoid(GRID @ TRUTH))

    evenly = add_intercept((np.arange(600) + 0.5) / 100)
    covariance_of_one = np.linalg.inv(-hessian(TRUTH, evenly) / len(evenly))
    fits = refits()

    def move(size: int) -> str:
        thetas, covariance = fits[size], covariance_of_one / size
        reach = 1.96 * np.sqrt((GRID @ covariance * GRID).sum(axis=1))
        low, high = (np.column_stack([GRID[:, 1], sigmoid(GRID @ TRUTH + side * reach)]) for side in (-1, 1))
        band.set_xy(np.concatenate([low, high[::-1]]))
        for index, line in enumerate(curves):
            line.set_visible(index < len(thetas))
        for line, heights in zip(curves, sigmoid(thetas @ GRID.T), strict=False):
            line.set_data(GRID[:, 1], heights)
        slopes = thetas[:, 1]
        return (
            f"{SAMPLES - len(thetas)} of {SAMPLES} samples separated, and so have no curve. "
            f"The true slope is 1.\nFitted slopes: {number(slopes.min())} to {number(slopes.max())}, "
            f"with standard deviation {slopes.std(ddof=1):.2f}. "
            f"The curvature predicts {np.sqrt(covariance[1, 1]):.2f}."
        )

    return Scene(figure, [band, *curves, true_curve], move, ALT)
