"""Lines that are parallel in the log-odds, until an interaction lets each have its own slope."""

from functools import cache

import numpy as np

from ..datasets import read_columns
from ..display.controls import checkbox, slider
from ..display.live import Explorer, Scene
from ..display.plots import GUIDE, MODEL, label, new_figure, note
from ..fitting import fit
from ..inputs import Array
from ..model import sigmoid
from .pieces import new_line, number

DISTANCES = np.linspace(0, 3, 31)  # in hundreds of metres
ALT = (
    "Switching wells against the distance to a safe one, for no schooling and for the chosen years. Left: "
    "two falling lines in the log-odds, parallel unless the interaction is on. Right: the same as "
    "two curves of probability."
)


def interaction() -> Explorer:
    """Compare a household with no schooling with another, both at an arsenic level of 1."""
    return Explorer(draw, years=slider("years of school", range(17), 0), interact=checkbox("interaction"))


@cache
def coefficients(interact: bool) -> Array:
    """The intercept, then the slopes of log arsenic, distance, education and their product."""
    wells = read_columns("wells")
    distance, education = wells["distance"] / 100, wells["education"]
    columns = [np.log(wells["arsenic"]), distance, education] + [distance * education] * interact
    return np.append(fit(np.column_stack(columns), wells["switched"]).theta, [0] * (not interact))


def draw() -> Scene:
    thetas = {interact: coefficients(interact) for interact in (False, True)}
    figure, axes = new_figure(2)
    for ax, name, limits in zip(
        axes, ("log-odds of switching", "P(switch)"), ((-4.6, 1.4), (0, 0.8)), strict=True
    ):
        ax.set(xlim=(0, 300), ylim=limits)
        label(ax, None, "distance to a safe well (m)", name)
    label(axes[0], "As log-odds")
    label(axes[1], "As probabilities")
    note(axes[0], 6, -4.15, "no schooling (dashed)", GUIDE)
    name = note(axes[0], 6, -3.6, "", MODEL)
    lines = [[new_line(ax, MODEL), new_line(ax, GUIDE, linestyle="--")] for ax in axes]

    def move(years: int, interact: bool) -> str:
        intercept, _, per_distance, per_year, per_both = thetas[interact]
        schooling = np.array([[years], [0]])
        slopes = per_distance + per_both * schooling
        scores = intercept + per_year * schooling + slopes * DISTANCES
        for panel, heights in zip(lines, (scores, sigmoid(scores)), strict=True):
            for line, height in zip(panel, heights, strict=True):
                line.set_data(100 * DISTANCES, height)
        name.set_text(f"years of school: {years} (solid)")
        near, far = -np.diff(sigmoid(scores[:, [0, -1]]), axis=0)[0]
        return (
            f"The slope for 100 m is {number(slopes[0, 0])}, against {number(slopes[1, 0])} with no "
            f"schooling.\nThe gap in probability is {number(near)} at 0 m, and {number(far)} at 300 m."
        )

    return Scene(figure, [*lines[0], *lines[1], name], move, ALT)
