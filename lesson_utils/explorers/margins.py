"""Each tumor as a point on the loss curve."""

import numpy as np

from ..display.live import Explorer, Scene
from ..display.plots import CLASS_STYLES, GUIDE, MODEL, label, new_figure, note
from ..figures.panels import LABELS, TUMOR_X, draw_tumors
from ..model import losses
from .pieces import called_right, new_dots, new_line, number, set_curve, theta_sliders

REACH = 6  # a margin further from 0 is drawn at this one
ALT = (
    "Left: the curve over the twelve tumors. Right: each tumor as a point on the loss curve, which falls "
    "steeply through the negative margins, then flattens towards 0 and never reaches it."
)


def margins() -> Explorer:
    """Move θ, and watch each tumor's margin and loss."""
    return Explorer(draw, **theta_sliders(-5, 1.4))


def draw() -> Scene:
    figure, (left, right) = new_figure(2)
    draw_tumors(left, "The curve over the tumors")
    grid = np.linspace(-REACH, REACH, 121)
    right.plot(grid, losses(grid), color=MODEL, linewidth=1.6)
    right.axvline(0, color=GUIDE, linestyle="--", linewidth=1.2)
    right.set(xlim=(-REACH - 0.5, REACH + 0.5), ylim=(-0.4, REACH + 0.5))
    right.set_xticks([-6, -3, 0, 3, 6], ["≤ −6", "−3", "0", "3", "≥ 6"])
    note(right, -0.3, REACH, "called wrong", GUIDE, ha="right")
    note(right, 0.3, REACH, "called right", GUIDE)
    label(right, "Each tumor's price", "margin m = s·θᵀx", "loss")
    line, classes = new_line(left), [new_dots(right, **look) for look in CLASS_STYLES]

    def move(intercept: float, slope: float) -> str:
        theta = (intercept, slope)
        each_margin = (2 * LABELS - 1) * (TUMOR_X @ theta)
        each_loss, correct = losses(each_margin), called_right(theta)
        set_curve(line, theta)
        for value, dots in enumerate(classes):
            drawn = np.clip(each_margin[value == LABELS], -REACH, REACH)
            dots.set_data(drawn, losses(drawn))
        total, share = each_loss.sum(), each_loss[correct].sum()
        return (
            f"The total loss is {number(total, 3)}. The {correct.sum()} tumors called right "
            f"add {number(share, 3)}, which is {share / total:.0%} of it."
        )

    return Scene(figure, [line, *classes], move, ALT)
