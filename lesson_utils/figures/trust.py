"""Forecasts, overfitting, and the judging of probabilities."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING

import numpy as np

from ..display.plots import (
    BEST,
    CLASS_0,
    CLASS_1,
    GUIDE,
    MODEL,
    RIVAL,
    Picture,
    draw_classes,
    draw_confusion,
    label,
    new_figure,
    note,
)
from ..inputs import Array
from .fish import describe_errors

if TYPE_CHECKING:
    from pandas import DataFrame


def launch_forecast(launches: DataFrame, forecast: Callable[[float], Array]) -> Picture:
    figure, ax = new_figure(height=3.9)
    temperatures = np.linspace(28, 84, 113)
    h, low, high = np.transpose([forecast(temperature) for temperature in temperatures])
    ax.fill_between(temperatures, low, high, color=GUIDE, alpha=0.2, linewidth=0)
    ax.plot(temperatures, h, color=MODEL, linewidth=2)
    seen, damaged = launches["temperature_f"].to_numpy(), launches["damaged"].to_numpy()
    repeats = launches.groupby(["temperature_f", "damaged"]).cumcount().to_numpy()
    draw_classes(ax, seen, damaged + (2 * damaged - 1) * 0.05 * repeats, damaged, markersize=7)
    ax.axvline(31, color=RIVAL, linestyle="--")
    note(ax, 31.6, 0.2, "31 °F: the forecast\nfor Challenger", RIVAL)
    note(ax, 42, 0.75, "rough 95% band", GUIDE, ha="center")
    note(ax, 77, 1, "damage", CLASS_1)
    note(ax, 64.5, -0.05, "no damage", CLASS_0, ha="right")
    ax.set(xlim=(28, 84), ylim=(-0.17, 1.12), yticks=[0, 0.5, 1])
    label(ax, "31 °F lies far outside the data", "temperature at launch (°F)", "P(O-ring damage)")
    alt = (
        f"{len(seen)} launches between {seen.min()} and {seen.max()} °F, with damage mostly in the colder "
        "ones. The fitted probability nears 1 at 31 °F, far to the left of every launch. A rough 95% band "
        "surrounds the curve."
    )
    return Picture(figure, alt)


def crescents(points: Array, labels: Array) -> Picture:
    figure, ax = new_figure(width=6, height=3.1)
    draw_classes(ax, points[:, 0], points[:, 1], labels, markersize=6)
    label(ax, "No straight line suits these two classes", "feature x₁", "feature x₂")
    return Picture(
        figure,
        "Blue circles form an arch, and orange triangles a bowl that hooks into it. They overlap a little.",
    )


def validation_curve(candidates: Sequence[float], training: Array, held_out: Array) -> Picture:
    figure, ax = new_figure(height=3.8)
    best = int(held_out.argmin())
    ax.semilogx(candidates, training, "s--", color=MODEL, linewidth=2)
    ax.semilogx(candidates, held_out, "o-", color=RIVAL, linewidth=2)
    ax.plot(candidates[best], held_out[best], "*", color=BEST, markersize=20, markeredgecolor="white")
    note(ax, candidates[-2], training[-2] + 0.09, "training")
    note(ax, candidates[-2], held_out[-2] + 0.12, "held-out folds", RIVAL, ha="right")
    ax.xaxis.set_major_formatter("{x:,g}")
    ax.set(ylim=(0, None))
    label(
        ax,
        "Only held-out rows show where to stop",
        "C (underfitting on the left, overfitting on the right)",
        "log loss",
    )
    alt = (
        "Log loss against C. On the training rows it keeps falling as C grows. On held-out rows it is "
        f"lowest at C = {candidates[best]:g}, and then climbs."
    )
    return Picture(figure, alt)


def ranking_curves(truth: Array, probabilities: Array) -> Picture:
    from sklearn.metrics import precision_recall_curve

    from ..display.diagnostics import draw_roc

    figure, (left, right) = new_figure(2)
    area = draw_roc(left, "ROC: the top left is best", truth, probabilities)
    precision, recall, _ = precision_recall_curve(truth, probabilities)
    right.plot(recall, precision, color=MODEL, linewidth=2)
    right.axhline(truth.mean(), color=GUIDE, linestyle="--", linewidth=1)
    note(right, 0.02, truth.mean() + 0.05, "guessing", GUIDE)
    right.set(xlim=(-0.03, 1.03), ylim=(-0.03, 1.03), xticks=[0, 0.5, 1], yticks=[0, 0.5, 1])
    label(right, "Precision-recall: the top right is best", "recall", "precision")
    alt = (
        f"Left: the ROC curve bows towards the top left, with an area of {area:.3f}. Right: precision "
        f"starts at 1, and falls towards {truth.mean():.2f} as recall nears 1."
    )
    return Picture(figure, alt)


def penguins(birds: DataFrame) -> Picture:
    figure, axes = new_figure(3, sharex=True, sharey=True)
    for ax, (species, group) in zip(axes, birds.groupby("species"), strict=True):
        male = (group["sex"] == "male").to_numpy()
        draw_classes(
            ax, group["bill_depth_mm"].to_numpy(), group["body_mass_g"].to_numpy(), male, markersize=4
        )
        label(ax, str(species), "bill depth (mm)")
    figure.suptitle("Within a species, males are heavier and have deeper bills", fontsize=13)
    label(axes[0], y="body mass (g)")
    note(axes[0], 13.2, 3000, "female", CLASS_0)
    note(axes[0], 19, 5100, "male", CLASS_1)
    alt = (
        "Body mass against bill depth for Adelie, Chinstrap and Gentoo penguins. In each species the males "
        "lie above and to the right of the females. Gentoos are much heavier than the others."
    )
    return Picture(figure, alt)


def held_out(counts: Array, names: Sequence[str], truth: Array, probabilities: Array) -> Picture:
    from ..display.diagnostics import draw_calibration

    figure, (left, right) = new_figure(2, height=3.3)
    draw_confusion(left, "Errors go both ways", counts, names)
    gap = draw_calibration(right, "The probabilities can be believed", truth, probabilities)
    alt = (
        f"Left: a confusion matrix. {describe_errors(counts, names)} Right: a calibration curve that "
        f"stays within {gap:.2f} of the diagonal."
    )
    return Picture(figure, alt)
