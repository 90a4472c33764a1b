"""Polynomial features bend the boundary, and the penalty calms it."""

from dataclasses import dataclass
from functools import cache

import numpy as np
from matplotlib.path import Path

from ..display.controls import slider
from ..display.live import Explorer, Scene
from ..display.plots import MODEL, RIVAL, draw_classes, label, new_figure, note
from ..fitting import fit
from ..inputs import Array
from ..model import log_probabilities
from .moons import grid_over, make_moons, new_region, region_of, set_region
from .pieces import DECADES, new_dots, new_line, number

(POINTS, LABELS), (NEW_POINTS, NEW_LABELS) = make_moons(60, 0.3, seed=0), make_moons(1000, 0.3, seed=1)
DEGREES = range(1, 10)
X_RANGE, Y_RANGE = (-2, 3), (-1.5, 2)
LOSS_RANGE = (0.01, 100)  # a loss beyond these is drawn at them
ALT = (
    "Left: 60 training points in two interlocking crescents, and the model's boundary. Right: the log "
    "loss on the training points and on the validation points, at each degree up to the chosen one."
)


@dataclass(frozen=True)
class Result:
    region: Path  # where class 1 is called
    accuracies: tuple[float, ...]  # training, then validation
    losses: tuple[float, ...]


def boundary() -> Explorer:
    """Choose the degree and C, and compare the training and validation scores."""
    return Explorer(draw, degree=slider("degree", DEGREES, 1), C=slider("C", DECADES, DECADES[-1]))


def powers(points: Array) -> Array:
    """Every product x₁ᵃx₂ᵇ up to the highest degree, lowest degree first."""
    first, second = (np.vander(column, DEGREES[-1] + 1, increasing=True) for column in points.T)
    return np.column_stack([first[:, d - b] * second[:, b] for d in DEGREES for b in range(d + 1)])


@cache
def results() -> dict[tuple[int, float], Result]:
    """Every fit, made before the first move so that no move has to wait."""
    grid = grid_over(X_RANGE, Y_RANGE, 160)
    tables = [powers(points) for points in (POINTS, NEW_POINTS, grid.reshape(-1, 2))]
    scaled = [(table - tables[0].mean(axis=0)) / tables[0].std(axis=0) for table in tables]
    found = {}
    for degree in DEGREES:
        features = [table[:, : degree * (degree + 3) // 2] for table in scaled]
        for C in DECADES:
            model = fit(features[0], LABELS, C)
            training, validation, heights = (table @ model.coef + model.intercept for table in features)
            scored = [(training, LABELS), (validation, NEW_LABELS)]
            found[degree, C] = Result(
                region_of(grid, heights),
                tuple(np.mean((scores > 0) == labels) for scores, labels in scored),
                tuple(-log_probabilities(scores, labels.astype(float)).mean() for scores, labels in scored),
            )
    return found


def draw() -> Scene:
    fits = results()
    figure, (left, right) = new_figure(2, width_ratios=[1.3, 1])
    draw_classes(left, POINTS[:, 0], POINTS[:, 1], LABELS.astype(float), markersize=6)
    left.set(xlim=X_RANGE, ylim=Y_RANGE, yticks=[-1, 0, 1, 2])
    label(left, "The training points, and the boundary", "feature x₁", "feature x₂")
    right.set(yscale="log", xlim=(0.6, 9.4), ylim=(LOSS_RANGE[0] / 1.5, LOSS_RANGE[1] * 4), xticks=DEGREES)
    right.set_yticks(DECADES[:5], ["≤ 0.01", "0.1", "1", "10", "≥ 100"])
    right.minorticks_off()
    label(right, "The loss at each degree so far", "degree", "mean log loss (log scale)")

    region = new_region(left)
    lines = [new_line(right, color, linewidth=1.6) for color in (MODEL, RIVAL)]
    dots = [new_dots(right, markersize=13), new_dots(right, RIVAL, markersize=8)]  # both show when they meet
    note(right, 0.8, 250, "training")
    note(right, 3.4, 250, "validation", RIVAL)

    def move(degree: int, C: float) -> str:
        result = fits[degree, C]
        set_region(region, result.region)
        by_degree = np.clip([fits[each, C].losses for each in DEGREES[:degree]], *LOSS_RANGE).T
        for heights, line, dot in zip(by_degree, lines, dots, strict=True):
            line.set_data(DEGREES[:degree], heights)
            dot.set_data([degree], [heights[-1]])
        return " ".join(
            f"{name}: {accuracy:.1%} right, mean log loss {number(loss, 3)}."
            for name, accuracy, loss in zip(
                ("Training", "Validation"), result.accuracies, result.losses, strict=True
            )
        )

    return Scene(figure, [region, *lines, *dots], move, ALT)
