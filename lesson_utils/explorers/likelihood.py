"""Each tumor's own probability, and the sum of their logarithms as a place on the landscape."""

import math

from ..display.live import Explorer, Scene
from ..display.plots import CLASS_0, CLASS_1, GUIDE, new_figure
from ..figures.panels import LABELS, SIZES, TUMOR_X, draw_landscape, draw_tumors
from ..model import log_likelihood, sigmoid
from .pieces import called_right, new_dots, new_line, new_rings, number, set_curve, set_stems, theta_sliders

TO_BEAT = -2
ALT = (
    "Left: the curve over the twelve tumors, with a stem for each whose length is the probability given to "
    "its true label. Right: the same θ as a dot on the landscape of ℓ, which has a long diagonal ridge."
)


def likelihood() -> Explorer:
    """Look for the most likely curve by hand."""
    return Explorer(draw, **theta_sliders(-2, 1))


def draw() -> Scene:
    figure, (left, right) = new_figure(2)
    draw_tumors(left, "A stem's length is P(true label)")
    draw_landscape(right, "Darker is likelier; the ring is your best", intercepts=(-31.5, 1.5))
    line, dot, ring = new_line(left), new_dots(right), new_rings(right, GUIDE)
    benign, malignant = (new_line(left, color, linewidth=1.6, zorder=1) for color in (CLASS_0, CLASS_1))
    best = -math.inf

    def move(intercept: float, slope: float) -> str:
        nonlocal best
        theta = (intercept, slope)
        h, score = sigmoid(TUMOR_X @ theta), log_likelihood(theta, TUMOR_X, LABELS)
        set_curve(line, theta)
        set_stems(benign, SIZES[LABELS == 0], h[LABELS == 0], 1)
        set_stems(malignant, SIZES[LABELS == 1], 0, h[LABELS == 1])
        dot.set_data([intercept], [slope])
        if score > best:
            best = score
            ring.set_data([intercept], [slope])
        goal = (
            f"which beats {number(TO_BEAT, 0)}." if best > TO_BEAT else f"with {number(TO_BEAT, 0)} to beat."
        )
        return (
            f"ℓ = {number(score, 3)}. Your best so far is {number(best, 3)}, {goal} "
            f"{called_right(theta).sum()} of 12 tumors are called right."
        )

    return Scene(figure, [line, benign, malignant, dot, ring], move, ALT)
