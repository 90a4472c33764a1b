"""The fish, and how well they are named."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING

import numpy as np
from matplotlib.axes import Axes
from numpy.typing import ArrayLike

from ..display.plots import GUIDE, MODEL, Picture, draw_confusion, label, new_figure, note
from ..inputs import Array

if TYPE_CHECKING:
    from pandas import DataFrame, Series

SPECIES_LOOKS = {
    "Bream": ("#332288", "s"),
    "Parkki": ("#56B4E9", "D"),
    "Perch": ("#117733", "v"),
    "Pike": ("#882255", "P"),
    "Roach": ("#E69F00", "X"),
    "Smelt": ("#777777", "<"),
    "Whitefish": ("#000000", "*"),
}


def _draw_species(ax: Axes, x: Series, y: Series, species: ArrayLike) -> None:
    for name, (color, marker) in SPECIES_LOOKS.items():
        chosen = np.asarray(species) == name
        ax.plot(
            x[chosen],
            y[chosen],
            marker,
            color=color,
            markersize=6,
            alpha=0.85,
            markeredgewidth=0.3,
            label=name,
        )


def _add_key(ax: Axes) -> None:
    ax.legend(
        loc="center left",
        bbox_to_anchor=(1, 0.5),
        frameon=False,
        fontsize=11,
        handletextpad=0,
        markerscale=1.4,
    )


def fish_scatter(
    train: DataFrame, y_train: Array, test: DataFrame, y_test: Array, names: Sequence[str]
) -> Picture:
    figure, axes = new_figure(2, height=3.8, sharex=True, sharey=True)
    for ax, role, table, labels in zip(
        axes, ("training", "test"), (train, test), (y_train, y_test), strict=True
    ):
        _draw_species(ax, table["Width"], table["Height"], np.array(names)[labels.astype(int)])
        label(ax, f"{len(table)} {role} fish", "Width, scaled")
    figure.suptitle("The test fish look like the training fish", fontsize=13)
    label(axes[0], y="Height, scaled")
    _add_key(axes[1])
    alt = (
        "Height against width for the training fish and for the test fish, which spread alike. Bream form "
        "a tall band, Smelt a small cluster near zero, and Perch, Roach and Whitefish overlap."
    )
    return Picture(figure, alt)


def fish_shapes(sizes: DataFrame, shapes: DataFrame, species: Series) -> Picture:
    figure, (left, right) = new_figure(2, height=3.8)
    _draw_species(left, sizes["Length2"], sizes["Height"], species)
    label(left, "By size, the species overlap", "Length2 (cm)", "Height (cm)")
    _draw_species(right, shapes["Length2"], shapes["Height"], species)
    label(right, "By shape, they form clusters", "Length2 / Length3", "Height / Length3")
    _add_key(right)
    alt = (
        "Left: in centimetres, the species lie in overlapping streaks. Right: divided by the full length, "
        "the same two measurements put most species in a cluster of their own."
    )
    return Picture(figure, alt)


def describe_errors(counts: Array, names: Sequence[str]) -> str:
    errors = [f"{n} {names[i]} called {names[j]}" for (i, j), n in np.ndenumerate(counts) if n and i != j]
    return f"{np.trace(counts)} of {counts.sum()} are right. Errors: {', '.join(errors) or 'none'}."


def confusion(counts: Array, names: Sequence[str], title: str) -> Picture:
    figure, ax = new_figure(width=3.6 + 0.4 * len(names), height=2.6 + 0.25 * len(names))
    draw_confusion(ax, title, counts, names)
    return Picture(figure, f"A confusion matrix. {describe_errors(counts, names)}")


def old_and_new(old: Array, new: Array, names: Sequence[str]) -> Picture:
    figure, axes = new_figure(2, height=4.2)
    alt = "Two confusion matrices."
    for ax, name, counts in zip(axes, ("Old recipe", "New recipe"), (old, new), strict=True):
        draw_confusion(ax, f"{name}: {np.trace(counts)} of {counts.sum()} right", counts, names)
        alt += f" {name}: {describe_errors(counts, names)}"
    return Picture(figure, alt)


def ladder(accuracies: Mapping[str, Array]) -> Picture:
    """Each model's accuracy on every fold, and its mean, worst model first."""
    figure, ax = new_figure(height=4.2)
    names = sorted(accuracies, key=lambda name: round(accuracies[name].mean(), 3))
    for row, name in enumerate(names):
        folds = accuracies[name]
        ax.plot(folds, row + np.linspace(-0.25, 0.25, len(folds)), ".", color=GUIDE, alpha=0.5, markersize=4)
        ax.plot(folds.mean(), row, "D", color=MODEL, markersize=7)
        note(ax, 1.02, row, f"{folds.mean():.1%}")
    ax.set_yticks(range(len(names)), names)
    ax.set(xlim=(0.3, 1.1), xticks=np.linspace(0.4, 1, 4))
    ax.xaxis.set_major_formatter("{x:.0%}")
    label(
        ax,
        "Most of the gain comes from scaling and C",
        "held-out accuracy (dots are folds, diamonds are means)",
    )
    means = "; ".join(f"{name}: {accuracies[name].mean():.1%}" for name in names)
    return Picture(figure, f"Each model's held-out accuracy, fold by fold. The means are, {means}.")
