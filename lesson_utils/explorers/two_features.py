"""With two features the boundary is a line, and the slopes are an arrow across it."""

import numpy as np

from ..datasets import read_columns
from ..display.controls import between, slider
from ..display.live import Explorer, Scene
from ..display.plots import CLASS_0, CLASS_1, GUIDE, MODEL, RIVAL, draw_classes, label, new_figure, note
from ..model import add_intercept, log_likelihood, logit, sigmoid
from .pieces import new_line, new_shape, number

FAR = 30  # well outside the picture, which clips the lines
DISTANCES = np.linspace(-3, 3, 121)
HEAD = np.array([[0, 0], [-0.4, 0.17], [-0.4, -0.17]])  # of an arrow that points right
ALT = (
    "Left: 569 biopsies by radius and texture, the malignant ones mostly to the right. A straight boundary "
    "lies between dotted lines at 10% and 90%, and an arrow runs from (0, 0) to the two slopes. Right: the "
    "S-shaped probability met on a walk across the boundary."
)


def two_features() -> Explorer:
    """Set an intercept and two slopes, and place the line between the biopsies."""
    return Explorer(
        draw,
        intercept=slider("intercept θ₀", between(-4, 4, 0.5), -1),
        radius=slider("radius θ₁", between(-3, 5, 0.5), 1),
        texture=slider("texture θ₂", between(-2, 4, 0.5), 1),
    )


def draw() -> Scene:
    biopsies = read_columns("biopsies")
    features, y = np.column_stack([biopsies["mean_radius"], biopsies["mean_texture"]]), biopsies["malignant"]
    X = add_intercept((features - features.mean(axis=0)) / features.std(axis=0))
    figure, (left, right) = new_figure(2, height=3.9, width_ratios=[1.3, 1])
    draw_classes(left, X[:, 1], X[:, 2], y, markersize=3.5, alpha=0.55, markeredgewidth=0)
    note(left, -4.3, -2.4, "benign", CLASS_0)
    note(left, 6.3, 4.5, "malignant", CLASS_1, ha="right")
    left.set(xlim=(-4.5, 6.5), ylim=(-2.8, 5), aspect="equal")  # or the right angle would not look it
    label(left, "The shaded side is called malignant", "radius x₁, standardised", "texture x₂, standardised")
    right.set(xlim=DISTANCES[[0, -1]], ylim=(-0.05, 1.05), yticks=[0, 0.1, 0.5, 0.9, 1])
    right.hlines([0.1, 0.9], *DISTANCES[[0, -1]], color=GUIDE, linestyle=":", linewidth=1.2)
    label(right, "A walk in the arrow's direction", "distance past the boundary", "P(malignant)")

    side, boundary = new_shape(left, CLASS_1, alpha=0.1), new_line(left)
    edges = [new_line(left, GUIDE, linestyle=":", linewidth=1.4) for _ in range(2)]
    shaft, head = new_line(left, RIVAL, linewidth=2.6, zorder=3), new_shape(left, RIVAL, zorder=3)
    walk, with_slopes = new_line(right, MODEL), [boundary, *edges, shaft, head]

    def move(intercept: float, radius: float, texture: float) -> str:
        theta, arrow = np.array([intercept, radius, texture]), np.array([radius, texture])
        length = float(np.hypot(radius, texture))
        correct = np.sum((X @ theta >= 0) == y)
        fit = f"ℓ = {number(log_likelihood(theta, X, y), 1)}, and {correct} of {len(y)} are called right."
        for artist in with_slopes:
            artist.set_visible(length > 0)
        side.set_visible(length > 0 or intercept >= 0)
        if length == 0:
            side.set_xy([(-FAR, -FAR), (FAR, -FAR), (FAR, FAR), (-FAR, FAR)])
            walk.set_data(DISTANCES, sigmoid(intercept + 0 * DISTANCES))
            return f"With both slopes 0 there is no boundary, and every biopsy gets the same h.\n{fit}"

        across, along = arrow / length, np.array([-texture, radius]) / length
        for line, score in zip([*edges, boundary], logit([0.1, 0.9, 0.5]), strict=True):
            ends = (score - intercept) / length * across + np.outer([-FAR, FAR], along)
            line.set_data(*ends.T)
        side.set_xy([*ends, *(ends[::-1] + FAR * across)])
        shaft.set_data(*np.outer(across, [0, length - 0.3]))
        head.set_xy(arrow + HEAD @ [across, along])
        walk.set_data(DISTANCES, sigmoid(length * DISTANCES))
        return f"The arrow ({number(radius, 1)}, {number(texture, 1)}) has length {length:.2f}.\n{fit}"

    return Scene(figure, [side, *with_slopes, walk], move, ALT)
