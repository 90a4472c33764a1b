"""Slide one tumor until the classes separate, and the summit runs away."""

import math
from functools import cache

import numpy as np

from ..display.controls import between, short, slider
from ..display.live import Explorer, Scene
from ..display.plots import BEST, CLASS_STYLES, label, new_figure, note
from ..figures.panels import LABELS, SIZE_GRID, SIZES, draw_tumors
from ..fitting import fit
from ..inputs import Array
from ..model import log_probabilities, residuals, sigmoid
from .pieces import DECADES, new_dots, new_line, new_rings, number, pair

MOVED = int(np.argmax(SIZES * (LABELS == 0)))  # the largest benign tumor
SMALLEST_MALIGNANT = SIZES[LABELS == 1].min()
POSITIONS, CS = between(3, 4.4, 0.02), [*DECADES[1:], math.inf]
SLOPES = np.geomspace(0.1, 2000, 100)
ALT = (
    "Left: the best curve over the tumors, of which one benign tumor, ringed, can be moved. Right: the best "
    "ℓ, less any penalty, at each slope, with a star at the highest point."
)


def separation() -> Explorer:
    """Move the largest benign tumor past the smallest malignant one, with a penalty and without."""
    return Explorer(
        draw,
        size=slider("ringed tumor's size", POSITIONS, SIZES[MOVED]),
        C=slider("C", CS, math.inf, show=lambda C: "no penalty" if math.isinf(C) else short(C)),
    )


def sizes_with(size: float) -> Array:
    return np.where(np.arange(len(SIZES)) == MOVED, size, SIZES)


@cache
def profiles() -> dict[float, Array]:
    """For each position of the moved tumor, the best ℓ that any intercept gives at each of SLOPES."""
    sizes, slopes = np.array([sizes_with(size) for size in POSITIONS])[:, None], SLOPES[:, None]
    # The best boundary is the one at which the residuals sum to 0. Halving finds it at any slope.
    boundary = np.full((len(POSITIONS), len(SLOPES), 1), 3.5)
    for halving in range(20):
        pull = residuals(slopes * (sizes - boundary), LABELS).sum(axis=-1, keepdims=True)
        boundary -= np.sign(pull) / 2**halving
    heights = log_probabilities(slopes * (sizes - boundary), LABELS).sum(axis=-1)
    return dict(zip(POSITIONS, heights, strict=True))


def draw() -> Scene:
    figure, (left, right) = new_figure(2)
    draw_tumors(left, "The best curve", np.delete(SIZES, MOVED), np.delete(LABELS, MOVED))
    right.set(xscale="log", xlim=SLOPES[[0, -1]], ylim=(-9, 1.2), yticks=[-8, -6, -4, -2, 0])
    right.set_xticks(DECADES[1:6], map(short, DECADES[1:6]))
    right.minorticks_off()
    label(right, "How well can each slope do?", "slope θ₁ (log scale)", "best ℓ, less the penalty")
    line, ring = new_line(left), new_rings(left)
    tumor = new_dots(left, markersize=9, markeredgewidth=0.6, **CLASS_STYLES[0])
    hill, star = new_line(right), new_dots(right, BEST, marker="*", markersize=15)
    runaway = note(right, 1800, 0.6, "no summit →", BEST, ha="right")
    heights = profiles()

    def move(size: float, C: float) -> str:
        tumor.set_data([size], [0])
        ring.set_data([size], [0])
        hill.set_data(SLOPES, heights[size] - SLOPES**2 / (2 * C))
        separated = size < SMALLEST_MALIGNANT
        no_summit = bool(separated and math.isinf(C))
        star.set_visible(not no_summit)
        runaway.set_visible(no_summit)
        line.set_linestyle("--" if no_summit else "-")
        if no_summit:
            middle = (size + SMALLEST_MALIGNANT) / 2
            line.set_data([SIZE_GRID[0], middle, middle, SIZE_GRID[-1]], [0, 0, 1, 1])
            return (
                "The classes are separated, so no best θ exists: ℓ rises for ever as the curve nears a step."
            )

        model = fit(sizes_with(size), LABELS, C)
        intercept, slope = model.theta
        # Extra points around the boundary keep the steepest curves smooth.
        x = np.union1d(SIZE_GRID, (np.linspace(-8, 8, 33) - intercept) / slope)
        line.set_data(x, sigmoid(intercept + slope * x))
        star.set_data([slope], [model.log_likelihood - slope**2 / (2 * C)])
        state = "are separated, and only the penalty makes a summit" if separated else "overlap"
        return (
            f"The classes {state}.\nThe best θ is {pair(model.theta)}, "
            f"with ℓ = {number(model.log_likelihood, 3)}."
        )

    return Scene(figure, [line, tumor, ring, hill, star, runaway], move, ALT)
