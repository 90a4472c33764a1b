"""An explorer in which one of each kind of artist moves."""

import matplotlib.pyplot as plt
import numpy as np
from matplotlib.patches import Circle, Ellipse, Wedge

from lesson_utils import explore

MARKERS = [*"x+*1|.sDoP", r"$\alpha$"]


def draw(ax, shift):
    x = np.linspace(0.5, 4, 8) + shift
    for place, marker in enumerate(MARKERS):
        ax.plot(0.5 + 0.7 * place + shift, 9, marker=marker, markersize=16, markeredgewidth=2)
    ax.scatter(x, np.full(8, 7.5), c=x, s=30 * x, edgecolors="black")
    ax.scatter(x + 4, np.full(8, 7.5), marker="x", color="red", s=80)
    ax.add_patch(Circle((1 + shift, 5.5), 0.7, color="green", alpha=0.5))
    ax.add_patch(Ellipse((3 + shift, 5.5), 1, 2, angle=30, fill=False, linewidth=2, linestyle="-."))
    ax.add_patch(Wedge((5 + shift, 5), 1, 0, 120, width=0.5, color="purple"))
    ax.fill_between(x, 2, 3 + np.sin(x), alpha=0.4)
    ax.step(x + 4, 3 + np.cos(x), linewidth=2)
    ax.vlines(x[:3], 0.3, 1.5, colors=["red", "blue"], linewidth=3)
    ax.bar([7 + shift], [1.5], width=0.5)
    ax.annotate("", (8 + shift, 6.5), (6.5, 4.5), arrowprops={"arrowstyle": "->", "linewidth": 2})
    ax.text(5 + shift, 0.5, r"$\sigma(\theta^2)$", fontsize=16)
    ax.text(0.5, 1.03, f"above the axes: {shift}", transform=ax.transAxes, ha="center", weight="bold")


def sampler():
    _, ax = plt.subplots(figsize=(8, 4))
    ax.set(xlim=(0, 10), ylim=(0, 10))
    return explore(ax, draw, alt="Markers, shapes, lines and words.", shift=[0, 0.5, 1])
