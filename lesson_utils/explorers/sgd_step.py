"""Stochastic gradient ascent, one tumor at a time."""

from functools import cache

import numpy as np

from ..ascent import Trace, ascent_steps, in_batches
from ..display.controls import slider
from ..display.live import Explorer, Scene
from ..display.plots import GUIDE, RIVAL, label, new_figure, note
from ..figures.panels import LABELS, TUMOR_X, draw_tumors
from ..model import sigmoid
from .pieces import new_dots, new_line, new_rings, number, set_curve

RATES = [0.01, 0.03, 0.1, 0.3, 0.5, 1]
BATCHES = list(in_batches(TUMOR_X, LABELS, size=1, epochs=3, shuffle=True, seed=0))
LABELS_AT = 3.05  # a size with no tumor near it
ALT = (
    "Left: one tumor is ringed, a bar shows its residual, and the curve moves towards it from dashed to "
    "solid. Right: ℓ on all twelve tumors after each step."
)


def sgd_step() -> Explorer:
    """Step through three epochs, and see each tumor pull on the curve."""
    return Explorer(
        draw,
        step=slider("step", range(1, len(BATCHES) + 1), 1),
        rate=slider("learning rate α", RATES, 0.1),
    )


@cache
def climb(rate: float) -> Trace:
    start = np.zeros(2)
    return Trace(np.array([start, *ascent_steps(start, BATCHES, rate)]), TUMOR_X, LABELS)


def draw() -> Scene:
    figure, (left, right) = new_figure(2, width_ratios=[1.4, 1])
    draw_tumors(left, "One tumor pulls the curve by its residual")
    right.set_yscale("symlog", linthresh=1)
    right.set(xlim=(-1, 37), ylim=(-200, -1.6), xticks=[0, 12, 24, 36])
    right.set_yticks([-100, -20, -10, -5, -2], ["−100", "−20", "−10", "−5", "−2"])
    right.minorticks_off()
    label(right, "The fit after each step", "step", "ℓ on all twelve (log scale)")

    before, after = new_line(left, GUIDE, linestyle="--", linewidth=1.6), new_line(left)
    names = [note(left, 0, 0, "before", GUIDE), note(left, 0, 0, "after")]
    pull, ring = new_line(left, RIVAL, linewidth=2.6), new_rings(left, RIVAL)
    history, latest = new_line(right, GUIDE, linewidth=1.4), new_line(right, RIVAL, linewidth=2.6)
    now = new_dots(right, markersize=8)

    def move(step: int, rate: float) -> str:
        trace, ([x], [y]) = climb(rate), BATCHES[step - 1]
        thetas, heights = trace.thetas[step - 1 : step + 1], trace.log_likelihoods[: step + 1]
        size, h = x[1], sigmoid(x @ thetas[0])
        set_curve(before, thetas[0])
        set_curve(after, thetas[1])
        # The higher curve's name goes above it, and the lower one's below.
        at = sigmoid(thetas @ (1, LABELS_AT))
        for name, height, above in zip(names, at, (at[0] > at[1], at[0] <= at[1]), strict=True):
            name.set_position((LABELS_AT, height + (0.09 if above else -0.09)))
            name.set_horizontalalignment("right" if above else "left")
        pull.set_data([size, size], [h, y])
        ring.set_data([size], [y])
        history.set_data(np.arange(step + 1), heights)
        latest.set_data([step - 1, step], heights[-2:])
        now.set_data([step], heights[-1:])
        return (
            f"The {'malignant' if y else 'benign'} tumor of size {size:.2f} has residual y − h = "
            f"{number(y - h, 3)}. ℓ on all twelve: {number(heights[-2], 3)} → {number(heights[-1], 3)}, "
            f"{'better' if heights[-1] > heights[-2] else 'worse'}."
        )

    return Scene(figure, [before, after, *names, pull, ring, history, latest, now], move, ALT)
