"""The figures of part three: shuffles, causes, residuals, corners and networks."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.colors import LinearSegmentedColormap

from ..display.plots import (
    BEST,
    CLASS_0,
    CLASS_1,
    GUIDE,
    MODEL,
    RIVAL,
    Picture,
    draw_classes,
    label,
    new_figure,
    note,
)
from ..inputs import Array
from ..model import add_intercept

Point = tuple[float, float]


def shuffled_gaps(gaps: Array, observed: float) -> Picture:
    figure, ax = new_figure(height=3.2)
    counts, _, _ = ax.hist(gaps, np.linspace(-3, 3, 31).tolist(), color=GUIDE, alpha=0.6, edgecolor="white")
    for side, name in ((1, "the real labels"), (-1, "as far the other way")):
        ax.axvline(side * observed, color=RIVAL, linestyle="-" if side > 0 else "--")
        note(
            ax,
            side * (observed - 0.05),
            0.9 * np.max(counts),
            name,
            RIVAL,
            ha="right" if side > 0 else "left",
        )
    label(ax, "Luck seldom makes so wide a gap", "mean size of the malignant, less the benign", "shuffles")
    alt = (
        f"A histogram of the gaps from {len(gaps):,} shuffles, heaped around 0. The real gap, "
        f"{observed:.2f}, lies at the very edge."
    )
    return Picture(figure, alt)


def _node(ax: Axes, at: Point, text: str, color: str = MODEL, shape: str = "round,pad=0.35") -> Any:
    outline = {"boxstyle": shape, "facecolor": "white", "edgecolor": color, "linewidth": 1.5}
    return note(ax, *at, text, color, ha="center", fontsize=12, bbox=outline)


def _arrow(ax: Axes, start: Any, end: Any) -> None:
    style = {
        "arrowstyle": "-|>",
        "color": GUIDE,
        "patchA": start.get_bbox_patch(),
        "patchB": end.get_bbox_patch(),
    }
    ax.annotate("", end.get_position(), start.get_position(), arrowprops=style | {"mutation_scale": 18})


def three_roles() -> Picture:
    figure, axes = new_figure(3, height=2.4)
    roles = {
        "Confounder: adjust": (("coffee", "smoking", "cancer"), [(1, 0), (1, 2)]),
        "Mediator: it depends": (("a drug", "blood pressure", "stroke"), [(0, 1), (1, 2)]),
        "Collider: leave it out": (("looks", "hired", "talent"), [(0, 1), (2, 1)]),
    }
    for ax, (title, (names, arrows)) in zip(axes, roles.items(), strict=True):
        places, colors = [(0.2, 0.15), (0.5, 0.8), (0.8, 0.15)], (MODEL, RIVAL, MODEL)
        nodes = [_node(ax, *each) for each in zip(places, names, colors, strict=True)]
        for start, end in arrows:
            _arrow(ax, nodes[start], nodes[end])
        ax.set_axis_off()
        label(ax, title)
    alt = (
        "Three diagrams of causes. A confounder, smoking, points to both coffee and cancer. A mediator, "
        "blood pressure, lies on the way from a drug to stroke. Looks and talent both point to a collider, "
        "being hired."
    )
    return Picture(figure, alt)


def binned_residuals(arsenic: Array, probabilities: Mapping[str, Array], switched: Array) -> Picture:
    figure, axes = new_figure(len(probabilities), height=3.2, sharey=True)
    bins, strays = np.array_split(np.argsort(arsenic, kind="stable"), 20), []
    levels = np.array([arsenic[rows].mean() for rows in bins])
    for ax, (name, h) in zip(axes, probabilities.items(), strict=True):
        means = np.array([(switched - h)[rows].mean() for rows in bins])
        reach = np.array([2 * np.sqrt((h * (1 - h))[rows].sum()) / len(rows) for rows in bins])
        ax.fill_between(levels, -reach, reach, color=GUIDE, alpha=0.18, linewidth=0)
        ax.axhline(0, color=GUIDE, linewidth=1)
        ax.plot(levels, means, "o", color=MODEL)
        label(ax, name, "arsenic (100 µg a litre)")
        strays.append(
            f"{name}: {(np.abs(means) > reach).sum()} outside the band, the lowest at {means.min():.2f}."
        )
    label(axes[0], y="mean residual y − h")
    note(axes[0], 2, -0.11, "band: ± 2 standard errors", GUIDE)
    return Picture(figure, f"Mean residuals in {len(bins)} bins of arsenic. {' '.join(strays)}")


def corner() -> Picture:
    figure, axes = new_figure(2, height=3.7, width=8, sharey=True)
    summit, bend = np.array([1.9, 0.75]), np.array([[1, 0.3], [0.3, 0.7]])

    def depth(theta: Array) -> Array:
        return ((theta - summit) @ bend * (theta - summit)).sum(axis=-1)

    grid = np.stack(np.meshgrid(np.linspace(-1.3, 3.3, 200), np.linspace(-1.3, 2.3, 200)), axis=-1)
    angles = np.linspace(0, 2 * np.pi, 721)
    circle = np.column_stack([np.cos(angles), np.sin(angles)])
    for ax, title, power in zip(
        axes, ("L2: both slopes shrink", "L1: one slope is exactly 0"), (2, 1), strict=True
    ):
        fence = circle / np.linalg.norm(circle, power, axis=1, keepdims=True)
        best = fence[depth(fence).argmin()]
        levels = depth(best) * np.array([0.1, 0.45, 1])
        ax.contour(grid[..., 0], grid[..., 1], depth(grid), levels, colors="#9A8F6A", linewidths=1.2)
        ax.fill(*fence.T, facecolor=(RIVAL, 0.15), edgecolor=RIVAL, linewidth=2)
        ax.axhline(0, color=GUIDE, linewidth=0.8)
        ax.axvline(0, color=GUIDE, linewidth=0.8)
        ax.plot(*summit, "*", color=BEST, markersize=15)
        ax.plot(*best, "o", color=MODEL, markersize=9)
        ax.set(aspect="equal", yticks=[-1, 0, 1, 2])
        label(ax, title, "slope θ₁")
    label(axes[0], y="slope θ₂")
    alt = (
        "Oval contours of ℓ spread from a starred summit until they touch a fence around the origin. They "
        "touch L2's circle where neither slope is 0, and L1's diamond at a corner, where θ₂ is 0."
    )
    return Picture(figure, alt)


def _draw_layers(ax: Axes, title: str, layers: Sequence[Sequence[str]]) -> None:
    before: list[Any] = []
    for x, names in zip(np.linspace(0.12, 0.88, len(layers)), layers, strict=True):
        heights = 0.5 + min(0.25, 1 / len(names)) * ((len(names) - 1) / 2 - np.arange(len(names)))
        nodes = [
            _node(ax, (x, y), name, shape="circle,pad=0.3") for y, name in zip(heights, names, strict=True)
        ]
        for start in before:
            for end in nodes:
                if end.get_text().strip() != "1":  # the constant listens to nothing
                    _arrow(ax, start, end)
        before = nodes
    ax.set_axis_off()
    label(ax, title)


def neuron() -> Picture:
    figure, ax = new_figure(width=5, height=2.6)
    _draw_layers(ax, "Logistic regression is one neuron", [[" 1 ", "x₁", "x₂"], [" h "]])
    for y, name in zip((0.74, 0.56, 0.26), ("θ₀", "θ₁", "θ₂"), strict=True):
        note(ax, 0.4, y, name, fontsize=13)
    alt = "Arrows from three inputs, 1, x₁ and x₂, carry the weights θ₀, θ₁ and θ₂ to a single output, h."
    return Picture(figure, alt)


def network() -> Picture:
    figure, ax = new_figure(width=6, height=3.1)
    _draw_layers(
        ax, "A row of neurons feeds one more", [[" 1 ", "x₁", "x₂"], [" 1 ", "a₁", "a₂", "a₃", "a₄"], [" h "]]
    )
    note(ax, 0.28, 0.04, "W", fontsize=14)
    note(ax, 0.72, 0.14, "θ", fontsize=14)
    alt = (
        "The inputs 1, x₁ and x₂ each point, by the weights W, to four hidden units, a₁ to a₄. Those "
        "and a constant 1 point, by the weights θ, to the output h."
    )
    return Picture(figure, alt)


def _draw_tiles(pixels: Array, names: Sequence[Any], title: str, **shading: Any) -> Any:
    figure, axes = new_figure(len(pixels), height=1.6)
    for ax, tile, name in zip(axes, pixels, names, strict=True):
        ax.imshow(tile.reshape(8, 8), **shading)
        ax.set_axis_off()
        label(ax, str(name))
    figure.suptitle(title, fontsize=13)
    return figure


def digits(pixels: Array, labels: Sequence[int]) -> Picture:
    figure = _draw_tiles(pixels, labels, "Each digit is 8 × 8 numbers", cmap="gray_r")
    return Picture(figure, f"Blocky handwritten digits in shades of grey: {', '.join(map(str, labels))}.")


def digit_weights(slopes: Array) -> Picture:
    colors, reach = (
        LinearSegmentedColormap.from_list("votes", [CLASS_0, "white", CLASS_1]),
        np.abs(slopes).max(),
    )
    title = "Ink on orange counts for the digit, and ink on blue against it"
    figure = _draw_tiles(slopes, range(len(slopes)), title, cmap=colors, vmin=-reach, vmax=reach)
    alt = (
        "Each digit's 64 slopes as a picture. The one for 0 is an orange ring around a blue centre, and the "
        "one for 1 is an orange upright stroke."
    )
    return Picture(figure, alt)


def boundaries(points: Array, labels: Array, models: Mapping[str, Callable[[Array], Array]]) -> Picture:
    """Each model takes a design matrix, and returns probabilities."""
    figure, axes = new_figure(len(models), height=2.8, sharey=True)
    across, up = np.meshgrid(np.linspace(-1.7, 2.7, 120), np.linspace(-1.2, 1.7, 120))
    grid = add_intercept(np.column_stack([across.ravel(), up.ravel()]))
    for ax, (name, model) in zip(axes, models.items(), strict=True):
        draw_classes(ax, points[:, 0], points[:, 1], labels, markersize=3)
        ax.contour(across, up, model(grid).reshape(up.shape), [0.5], colors=MODEL, linewidths=2)
        label(ax, name, "feature x₁")
    label(axes[0], y="feature x₂")
    return Picture(figure, f"The crescents, with the boundary for each of: {'; '.join(models)}.")
