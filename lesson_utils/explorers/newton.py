"""Newton's method beside gradient ascent, step by step."""

from itertools import islice

import numpy as np

from ..ascent import gradient_ascent
from ..display.controls import slider
from ..display.live import Explorer, Scene
from ..display.plots import MODEL, RIVAL, label, new_figure, note
from ..figures.panels import LABELS, TUMOR_X, draw_landscape
from ..fitting.hills import sigmoid_hill
from ..model import log_likelihood
from ..newton import newton_steps
from .pieces import new_line, pair, summit

STEPS, RATE = 10, 0.04
SMALLEST_GAP = 1e-12  # below this, a gap is mostly rounding error
ALT = (
    "Left: the paths so far of Newton's method and of gradient ascent, on a contour map of ℓ. "
    "Right: each method's gap to the best ℓ after every step, on a log scale."
)


def newton() -> Explorer:
    """Take both methods' first ten steps."""
    return Explorer(draw, step=slider("step", range(STEPS + 1), 0))


def draw() -> Scene:
    hill, start = sigmoid_hill(TUMOR_X, LABELS), np.zeros(2)
    strides = [start, *(place.theta for place in islice(newton_steps(hill, hill(start)), STEPS))]
    thetas = np.array([strides, gradient_ascent(TUMOR_X, LABELS, RATE, STEPS).thetas])
    heights = np.array([[log_likelihood(theta, TUMOR_X, LABELS) for theta in path] for path in thetas])
    gaps = np.maximum(summit().log_likelihood - heights, SMALLEST_GAP)

    figure, (left, right) = new_figure(2)
    draw_landscape(left, "Two climbs from θ = (0, 0)", (-22, 2), (-1, 6.5), summit=summit().theta)
    right.set(yscale="log", xlim=(-0.4, STEPS + 0.4), ylim=(SMALLEST_GAP / 5, 1000))
    right.set_yticks([1e-12, 1e-9, 1e-6, 1e-3, 1], ["≤ 10⁻¹²", "10⁻⁹", "10⁻⁶", "10⁻³", "1"])
    right.minorticks_off()
    label(right, "How far is left to climb?", "step", "gap to the best ℓ (log scale)")
    note(right, 0, 120, f"gradient ascent, α = {RATE}", RIVAL)
    newton_name = note(right, 0, 0, "Newton")
    paths = [new_line(left, color, 1.5, marker="o", markersize=5) for color in (MODEL, RIVAL)]
    falls = [new_line(right, color, 1.5, marker="o", markersize=5) for color in (MODEL, RIVAL)]

    def in_words(method: int, step: int) -> str:
        gap = gaps[method, step]
        short_by = f"{gap:.3g}" if gap > 1e-4 else f"{gap:.0e}" if gap > SMALLEST_GAP else f"under {gap:.0e}"
        return f"θ = {pair(thetas[method, step])}, gap {short_by}"

    def move(step: int) -> str:
        for method in (0, 1):
            paths[method].set_data(*thetas[method, : step + 1].T)
            falls[method].set_data(np.arange(step + 1), gaps[method, : step + 1])
        named = min(step, 5)
        newton_name.set_position((max(named - 2.2, 0), gaps[0, named] / 30))
        return f"Newton: {in_words(0, step)}. Gradient ascent: {in_words(1, step)}."

    return Scene(figure, [*paths, *falls, newton_name], move, ALT)
