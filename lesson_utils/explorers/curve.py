"""θ₀ and θ₁ shape the curve over the tumors."""

from ..display.controls import between, slider
from ..display.live import Explorer, Scene
from ..display.plots import GUIDE, new_figure, note
from ..figures.panels import LABELS, SIZE_GRID, SIZES, draw_tumors
from .pieces import called_right, new_line, new_rings, number, set_curve

ALT = (
    "Twelve tumors by size, benign at height 0 and malignant at height 1, under the model's S-shaped curve. "
    "A dashed line marks the boundary, and a ring marks each tumor that is called wrongly."
)


def curve() -> Explorer:
    """Set the intercept and the slope by hand, and count the right calls."""
    return Explorer(
        draw,
        intercept=slider("intercept θ₀", between(-30, 10, 0.5), -3),
        slope=slider("slope θ₁", between(-2, 8, 0.1), 1.5),
    )


def draw() -> Scene:
    figure, ax = new_figure()
    draw_tumors(ax, "Rings mark the tumors that the curve calls wrongly")
    line, rings = new_line(ax), new_rings(ax)
    boundary, name = new_line(ax, GUIDE, linestyle="--", linewidth=1.4), note(ax, 0, 0, "boundary", GUIDE)

    def move(intercept: float, slope: float) -> str:
        right = called_right((intercept, slope))
        set_curve(line, (intercept, slope))
        rings.set_data(SIZES[~right], LABELS[~right])
        calls = f"{right.sum()} of 12 tumors are called right."
        boundary.set_visible(slope != 0)
        name.set_visible(slope != 0)
        if slope == 0:
            return f"With θ₁ = 0 the curve is flat, and there is no boundary. {calls}"

        size = -intercept / slope
        inside = SIZE_GRID[0] <= size <= SIZE_GRID[-1]
        side = 1 if size < 5.5 else -1
        boundary.set_data([size, size], [-0.2, 1.2])
        name.set_position((size + 0.06 * side, 0.5 - 0.2 * side * (1 if slope > 0 else -1)))
        name.set(horizontalalignment="left" if side > 0 else "right", visible=bool(inside))
        return f"The boundary is at size {number(size)}{'' if inside else ', off the picture'}. {calls}"

    return Scene(figure, [line, rings, boundary, name], move, ALT)
