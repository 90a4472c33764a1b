"""The fish's confusion matrix, as the penalty changes."""

from functools import cache
from typing import Any

import numpy as np

from ..datasets import read_columns
from ..display.controls import short, slider
from ..display.live import Explorer, Scene
from ..display.plots import GUIDE, label, new_figure
from .fish_calls import fish_calls
from .pieces import live_confusion, new_dots, new_line

CS = [0.01, 0.03, 0.1, 0.3, 1, 3, 10, 30, 100, 300, 1_000, 3_000, 10_000]
ALT = (
    "Left: the confusion matrix for 32 test fish of seven species, with right calls on the diagonal and most "
    "mistakes in the Perch column. Right: the test accuracy at each C up to the chosen one."
)


def fish_confusion() -> Explorer:
    """Loosen or tighten the penalty, and see which species are found."""
    return Explorer(draw, C=slider("C", CS, 1))


def fish_species() -> list[str]:
    return np.unique(read_columns("fish")["Species"]).tolist()


@cache
def matrix(C: float) -> Any:
    species = fish_species()
    counts = np.zeros((len(species), len(species)), dtype=int)
    np.add.at(counts, tuple(np.searchsorted(species, fish_calls(42, C))), 1)
    return counts


def draw() -> Scene:
    figure, (left, right) = new_figure(2, height=3.9, width_ratios=[1.3, 1])
    species = fish_species()
    accuracies = {C: matrix(C).trace() / matrix(C).sum() for C in CS}
    cells, show = live_confusion(left, "Right calls lie on the diagonal", species, most=10)
    right.set(xscale="log", xlim=(CS[0] / 2, CS[-1] * 2))
    right.set_xticks(CS[::4], map(short, CS[::4]))
    right.set_yticks([0, 0.25, 0.5, 0.75, 1], ["0%", "25%", "50%", "75%", "100%"])
    right.set_ylim(0, 1.06)
    right.minorticks_off()
    label(right, "A larger C is less penalty", "C (log scale)", "test accuracy")
    trail, dot = new_line(right, GUIDE, linewidth=1.5, marker="o", markersize=3), new_dots(right)

    def move(C: float) -> str:
        counts = matrix(C)
        show(counts)
        so_far = CS[: CS.index(C) + 1]
        trail.set_data(so_far, [accuracies[each] for each in so_far])
        dot.set_data([C], [accuracies[C]])
        never = [name for name, calls in zip(species, counts.sum(axis=0), strict=True) if not calls]
        return f"{counts.trace()} of {counts.sum()} test fish are called right: {accuracies[C]:.2%}. " + (
            f"Never predicted: {', '.join(never)}." if never else "Every species is predicted."
        )

    return Scene(figure, [*cells, trail, dot], move, ALT)
