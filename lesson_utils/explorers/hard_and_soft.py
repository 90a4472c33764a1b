"""A new tumor's probability, and the verdict that a threshold makes of it."""

from ..display.controls import between, slider
from ..display.live import Explorer, Scene
from ..display.plots import GUIDE, RIVAL, new_figure, note
from ..figures.panels import LABELS, SIZE_GRID, SIZES, draw_tumors
from ..fitting import fit
from ..model import logit, sigmoid
from .pieces import new_dots, new_line, set_curve

ALT = (
    "Over the twelve tumors, the soft prediction rises as a smooth curve, and the hard one jumps from 0 to 1 "
    "where that curve crosses the threshold. A new tumor has a diamond on each."
)


def hard_and_soft() -> Explorer:
    """Choose a new tumor's size and the threshold, and read both kinds of prediction."""
    return Explorer(
        draw,
        size=slider("new tumor's size", between(0, 6.5, 0.02), 3.8),
        threshold=slider("threshold", between(0.05, 0.95, 0.05), 0.5),
    )


def draw() -> Scene:
    intercept, slope = fit(SIZES, LABELS, C=1).theta
    figure, ax = new_figure()
    draw_tumors(ax, "The probability rises smoothly, and the verdict jumps")
    set_curve(new_line(ax), (intercept, slope))
    note(ax, 5.1, 0.8, "soft: the probability")

    step, step_name = (
        new_line(ax, RIVAL, linewidth=1.8),
        note(ax, 0, 0, "hard: the verdict", RIVAL, ha="right"),
    )
    level, level_name = new_line(ax, GUIDE, linestyle="--", linewidth=1.2), note(ax, 0, 0, "threshold", GUIDE)
    stem = new_line(ax, GUIDE, linestyle=":", linewidth=1.4)
    soft, hard = new_dots(ax, marker="D"), new_dots(ax, RIVAL, marker="D")

    def move(size: float, threshold: float) -> str:
        h, boundary = float(sigmoid(intercept + slope * size)), float(logit(threshold) - intercept) / slope
        verdict = int(h >= threshold)
        step.set_data([SIZE_GRID[0], boundary, boundary, SIZE_GRID[-1]], [0, 0, 1, 1])
        step_name.set_position((boundary - 0.05, 1.11))
        level.set_data(SIZE_GRID[[0, -1]], [threshold, threshold])
        level_name.set_position((0.3, threshold + (0.07 if threshold < 0.9 else -0.07)))
        stem.set_data([size, size], [-0.2, max(h, verdict)])
        soft.set_data([size], [h])
        hard.set_data([size], [verdict])
        return (
            f"At size {size:.2f}, P(malignant) = {h:.1%}, "
            f"so the verdict is {('benign', 'malignant')[verdict]}.\n"
            f"At this threshold the verdict changes at size {boundary:.2f}, "
            f"and {((boundary <= SIZES) == LABELS).sum()} of the 12 tumors are called right."
        )

    return Scene(figure, [step, step_name, level, level_name, stem, soft, hard], move, ALT)
