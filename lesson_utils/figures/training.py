"""Landscapes, climbs and losses."""

from collections.abc import Mapping

import numpy as np

from ..ascent import Trace
from ..display.plots import BEST, GUIDE, MODEL, RIVAL, Picture, label, new_figure, note
from ..inputs import Array
from ..model import gradient, log_likelihood, losses
from .panels import LABELS, TUMOR_X, draw_landscape


def landscape(summit: Array) -> Picture:
    figure, ax = new_figure(width=7, height=3.8)
    draw_landscape(ax, "One summit, on a long thin ridge", summit=summit)
    height = log_likelihood(summit, TUMOR_X, LABELS)
    where = f"θ = ({summit[0]:.2f}, {summit[1]:.2f}), ℓ = {height:.3f}".replace("-", "−")
    arrow = {"arrowstyle": "-", "color": BEST, "shrinkB": 8}
    ax.annotate(
        where, tuple(summit), (-29.5, 2.3), color=BEST, fontsize=11, arrowprops=arrow, backgroundcolor="white"
    )
    return Picture(
        figure, f"A contour map of the log-likelihood. A star on its diagonal ridge marks {where}."
    )


def gradient_arrows() -> Picture:
    figure, ax = new_figure(height=4)
    draw_landscape(ax, "The gradient points straight uphill", intercepts=(-12, 2), slopes=(-1, 4.5))
    ax.set_aspect("equal")  # or the right angles would not look it
    places = np.array([(a, b) for a in np.arange(-11, 2, 1.5) for b in np.arange(-0.5, 4.1, 1.1)])
    slopes = np.array([gradient(place, TUMOR_X, LABELS) for place in places])
    arrows = 0.45 * slopes / np.linalg.norm(slopes, axis=1, keepdims=True)
    ax.quiver(*places.T, *arrows.T, color=MODEL, angles="xy", scale_units="xy", scale=1, width=0.003)
    alt = (
        "A contour map of the log-likelihood, with arrows of equal length. From both sides they point at "
        "the ridge."
    )
    return Picture(figure, alt)


def climbs(traces: Mapping[str, Trace], title: str, floor: float) -> Picture:
    """ℓ by update, one panel for each climb, cut off below `floor`."""
    figure, axes = new_figure(len(traces), height=3.3, sharey=True)
    figure.suptitle(title, fontsize=13)
    alt = f"The log-likelihood by update. {title}."
    for ax, (name, trace) in zip(axes, traces.items(), strict=True):
        heights = trace.log_likelihoods
        ax.plot(heights, color=MODEL, linewidth=1)
        ax.set(ylim=(floor, 0))
        label(ax, name, "updates")
        alt += f" {name}: {_describe_end(heights[len(heights) // 2 :])}."
    label(axes[0], y="log-likelihood ℓ")
    return Picture(figure, alt)


def _describe_end(heights: Array) -> str:
    # A climb that bounces is chaotic, so its exact heights differ from one machine to the next.
    if np.ptp(heights) > abs(heights.max()):
        return "it keeps swinging widely"
    manner = "rises smoothly to" if (np.diff(heights) >= 0).all() else "jitters, and reaches"
    return f"it {manner} {heights.max():.1f}"


def head_start(small: Trace, full: Trace, best: float) -> Picture:
    """Mean ℓ against the examples seen, over one epoch in small batches and one as a full batch."""
    figure, ax = new_figure(height=3.3)
    rows, updates = len(small.X), len(small.thetas) - 1
    steps = np.unique(np.geomspace(1, updates, 30).round().astype(int))
    heights = Trace(small.thetas[steps], small.X, small.y).log_likelihoods / rows
    before, after = full.log_likelihoods / rows
    seen = steps * rows / updates
    ax.axhline(best, color=BEST, linestyle="--", linewidth=1.2)
    ax.semilogx(seen, heights, color=MODEL, linewidth=2)
    ax.plot([seen[0], rows, rows], [before, before, after], color=RIVAL, linewidth=2)
    note(ax, seen[0], best + 0.018, "best possible", BEST)
    note(ax, 1.15 * seen[2], heights[2] - 0.012, f"batches of {seen[0]:.0f}")
    note(ax, rows / 1.15, before + 0.02, "full batch", RIVAL, ha="right")
    ax.set_ylim(before - 0.02, best + 0.04)
    ax.xaxis.set_major_formatter("{x:,.0f}")
    title = "Small batches are nearly there before the full batch moves"
    label(ax, title, "examples seen (log scale)", "ℓ for each example")
    alt = (
        f"The mean log-likelihood by examples seen. {title}: the full batch stays at {before:.2f} until it "
        f"has seen all {rows:,}, and then jumps to {after:.2f}. The best possible is {best:.2f}."
    )
    return Picture(figure, alt)


def loss_shapes() -> Picture:
    figure, ax = new_figure(height=3.8)
    m = np.linspace(-3, 3.5, 651)
    shapes = (
        ("0–1", (m < 0) * 1.0, GUIDE, "-", (-2.7, 0.78)),
        ("hinge", np.maximum(0, 1 - m), BEST, "-.", (-2.2, 3.45)),
        ("squared", (1 - m) ** 2, RIVAL, "--", (2.75, 2.6)),
        ("logistic", losses(m), MODEL, "-", (-2.75, 1.95)),
    )
    for name, values, color, dashes, place in shapes:
        ax.plot(m, values, color=color, linestyle=dashes, linewidth=2)
        note(ax, *place, name, color)
    ax.set(xlim=(-3, 3.5), ylim=(-0.1, 4))
    label(
        ax, "Four prices for the same margin", "margin m (wrong on the left of 0, right on the right)", "loss"
    )
    alt = (
        "Four losses against the margin. The 0–1 loss drops from 1 to 0 at a margin of 0. The hinge "
        "falls in a line to 0 at 1. The logistic loss falls smoothly towards 0. The squared loss "
        "reaches 0 at 1, then rises again."
    )
    return Picture(figure, alt)
