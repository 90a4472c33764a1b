"""Polynomial features bend the boundary, and the penalty calms it."""

from dataclasses import dataclass
from functools import cache
from typing import Any

import numpy as np
from matplotlib.patches import PathPatch
from matplotlib.path import Path

from ..display.controls import slider
from ..display.live import Explorer, Scene
from ..display.plots import CLASS_1, MODEL, RIVAL, draw_classes, label, new_figure, note
from ..fitting import fit
from ..inputs import Array
from ..model import log_probabilities
from .pieces import DECADES, new_dots, new_line, number

DEGREES = range(1, 10)
X_RANGE, Y_RANGE = (-2, 3), (-1.5, 2)
LOSS_RANGE = (0.01, 100)  # a loss beyond these is drawn at them
ALT = (
    "Left: 60 training points in two interlocking crescents, and the model's boundary, which is straight at "
    "degree 1 and contorted at high degrees. Right: log loss by degree. With little penalty the training "
    "loss keeps falling, while the validation loss is far higher from degree 3 on."
)


@dataclass(frozen=True)
class Result:
    region: Path  # where class 1 is called
    accuracies: tuple[float, ...]  # training, then validation
    losses: tuple[float, ...]


def boundary() -> Explorer:
    """Choose the degree and C, and compare the training and validation scores."""
    return Explorer(draw, degree=slider("degree", DEGREES, 1), C=slider("C", DECADES, DECADES[-1]))


@cache
def moons() -> list[tuple[Array, Array]]:
    from sklearn.datasets import make_moons

    return [make_moons(60, noise=0.3, random_state=0), make_moons(1000, noise=0.3, random_state=1)]


@cache
def results() -> dict[tuple[int, float], Result]:
    """Every fit, made before the first move so that no move has to wait."""
    from contourpy import contour_generator
    from sklearn.pipeline import make_pipeline
    from sklearn.preprocessing import PolynomialFeatures, StandardScaler

    # The grid overhangs the axes, which hides the region's outer edge.
    x, y = np.meshgrid(*(np.linspace(low - 0.1, high + 0.1, 160) for low, high in (X_RANGE, Y_RANGE)))
    found = {}
    for degree in DEGREES:
        expand = make_pipeline(PolynomialFeatures(degree, include_bias=False), StandardScaler())
        expand.fit(moons()[0][0])
        sets = [(expand.transform(points), labels) for points, labels in moons()]
        grid = expand.transform(np.column_stack([x.ravel(), y.ravel()]))
        for C in DECADES:
            model = fit(*sets[0], C)
            scored = [(features @ model.coef + model.intercept, labels) for features, labels in sets]
            heights = (grid @ model.coef + model.intercept).reshape(x.shape)
            outlines: Any = contour_generator(x, y, heights, fill_type="OuterCode").filled(0, np.inf)
            found[degree, C] = Result(
                Path.make_compound_path(*map(Path, *outlines)),
                tuple(np.mean((scores > 0) == labels) for scores, labels in scored),
                tuple(-log_probabilities(scores, labels).mean() for scores, labels in scored),
            )
    return found


def draw() -> Scene:
    fits = results()
    figure, (left, right) = new_figure(2, width_ratios=[1.3, 1])
    points, labels = moons()[0]
    draw_classes(left, points[:, 0], points[:, 1], labels, markersize=6)
    left.set(xlim=X_RANGE, ylim=Y_RANGE, yticks=[-1, 0, 1, 2])
    label(left, "A higher degree bends the boundary", "feature x₁", "feature x₂")
    right.set(yscale="log", xlim=(0.6, 9.4), ylim=(LOSS_RANGE[0] / 1.5, LOSS_RANGE[1] * 1.5), xticks=DEGREES)
    right.set_yticks(DECADES[:5], ["≤ 0.01", "0.1", "1", "10", "≥ 100"])
    right.minorticks_off()
    label(right, "Only validation reveals overfitting", "degree", "mean log loss (log scale)")

    region = PathPatch(fits[1, 1].region, facecolor=(CLASS_1, 0.13), edgecolor=MODEL, linewidth=1.8)
    left.add_artist(region)
    lines = [new_line(right, color, linewidth=1.6) for color in (MODEL, RIVAL)]
    dots = [new_dots(right, color) for color in (MODEL, RIVAL)]
    names = [note(right, 0, 0, "training"), note(right, 0, 0, "validation", RIVAL)]

    def move(degree: int, C: float) -> str:
        result = fits[degree, C]
        region.set_path(result.region)
        region.stale = True  # set_path forgets to say so
        by_degree = np.clip([fits[each, C].losses for each in DEGREES], *LOSS_RANGE).T
        for heights, line, dot in zip(by_degree, lines, dots, strict=True):
            line.set_data(DEGREES, heights)
            dot.set_data([degree], [heights[degree - 1]])
        names[0].set_position((0.75, by_degree[0, :3].min() / 1.7 if by_degree[0, 2] > 0.05 else 0.02))
        names[1].set_position((0.75, by_degree[1, :3].max() * 1.8))
        return " ".join(
            f"{name}: {accuracy:.1%} right, mean log loss {number(loss, 3)}."
            for name, accuracy, loss in zip(
                ("Training", "Validation"), result.accuracies, result.losses, strict=True
            )
        )

    return Scene(figure, [region, *lines, *dots, *names], move, ALT)
