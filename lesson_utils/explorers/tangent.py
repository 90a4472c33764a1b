"""The sigmoid's tangent, and its slope as a point on σ′."""

import numpy as np

from ..display.controls import between, slider
from ..display.live import Explorer, Scene
from ..display.plots import MODEL, RIVAL, label, new_figure, note
from ..model import sigmoid, sigmoid_derivative
from .pieces import new_dots, new_line, number

ALT = (
    "Left: the S-shaped sigmoid, with its tangent at the chosen score z. Right: the tangent's slope as a "
    "point, at the end of a trail of the slopes at all lower scores."
)


def tangent() -> Explorer:
    """Slide z along the sigmoid, and watch the slope of its tangent."""
    return Explorer(draw, z=slider("score z", between(-6, 6, 0.1), -3))


def draw() -> Scene:
    figure, (left, right) = new_figure(2, margins=True)
    grid = np.linspace(-6.5, 6.5, 261)
    left.plot(grid, sigmoid(grid), color=MODEL, linewidth=2.2)
    left.set(xlim=(-6.5, 6.5), ylim=(-0.1, 1.1), xticks=[-6, -3, 0, 3, 6], yticks=[0, 0.5, 1])
    label(left, "The tangent shows how steep σ is", "score z", "σ(z)")
    right.set(xlim=(-6.5, 6.5), ylim=(-0.05, 0.55), xticks=[-6, -3, 0, 3, 6], yticks=[0, 0.1, 0.25, 0.5])
    label(right, "Its slope, traced as far as z", "score z", "slope σ′(z)")

    line, touch, name = new_line(left, RIVAL), new_dots(left), note(left, 0, 0, "tangent", RIVAL)
    stem, dot = new_line(right, RIVAL, linestyle=":", linewidth=1.5), new_dots(right, RIVAL)
    trail = new_line(right, RIVAL)

    def move(z: float) -> str:
        height, slope = float(sigmoid(z)), float(sigmoid_derivative(z))
        line.set_data([z - 2.5, z + 2.5], [height - 2.5 * slope, height + 2.5 * slope])
        touch.set_data([z], [height])
        name.set_position((z - 0.2, height + 0.06) if z >= 0 else (z + 0.2, height - 0.06))
        name.set_horizontalalignment("right" if z >= 0 else "left")
        behind = np.linspace(grid[0], z, 100)
        trail.set_data(behind, sigmoid_derivative(behind))
        stem.set_data([z, z], [0, slope])
        dot.set_data([z], [slope])
        return f"At z = {number(z, 1)}, the height is {height:.4f} and the slope is {slope:.4f}."

    return Scene(figure, [line, touch, name, trail, stem, dot], move, ALT)
