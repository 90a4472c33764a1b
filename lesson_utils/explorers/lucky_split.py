"""One split's accuracy, among those of 200 splits."""

from functools import cache

import numpy as np

from ..display.controls import slider
from ..display.live import Explorer, Scene
from ..display.plots import BEST, MODEL, label, new_figure, note
from ..inputs import Array
from .pieces import box, fish_calls, new_line, new_shape

SEEDS, TEST_FISH = range(200), 32
HALF_BAR = 0.45 * 100 / TEST_FISH
ALT = (
    "A histogram of the fish model's test accuracy over 200 random splits. It is wide, with its mean near "
    "68%. The bar that holds the chosen seed's split is dark."
)


def lucky_split() -> Explorer:
    """Change nothing but the seed of the split, and watch the accuracy."""
    return Explorer(draw, seed=slider("the split's seed", SEEDS, 42))


@cache
def accuracies() -> Array:
    """Each seed's test accuracy, in per cent."""
    return np.array([100 * np.mean(np.equal(*fish_calls(seed, C=1))) for seed in SEEDS])


def draw() -> Scene:
    each = accuracies()
    levels, counts = np.unique(each, return_counts=True)
    figure, ax = new_figure()
    ax.bar(levels, counts, 2 * HALF_BAR, color="#C4C4C4")
    ax.set(xlim=(38, 100), ylim=(0, 1.3 * counts.max()))
    ax.xaxis.set_major_formatter("{x:.0f}%")
    label(ax, "The same recipe, on 200 different splits", "test accuracy", "number of splits")
    ax.axvline(each.mean(), color=BEST, linestyle="--", linewidth=1.6)
    note(ax, each.mean() + 0.4, 1.23 * counts.max(), f"mean {each.mean():.1f}%", BEST)
    bar, name = new_shape(ax, MODEL), note(ax, 0, 0, "", ha="center", va="bottom")
    stem, name_height = new_line(ax, linestyle=":", linewidth=1.2), 1.06 * counts.max()

    def move(seed: int) -> str:
        accuracy = each[seed]
        height = np.sum(each == accuracy)
        bar.set_xy(box(accuracy - HALF_BAR, accuracy + HALF_BAR, 0, height))
        stem.set_data([accuracy, accuracy], [height, name_height])
        name.set_position((accuracy, name_height))
        name.set_text(f"seed {seed}")
        return (
            f"Seed {seed} gets {round(accuracy * TEST_FISH / 100)} of {TEST_FISH} right: {accuracy:.2f}%. "
            f"{np.sum(each >= accuracy)} of the {len(each)} splits do as well or better. "
            f"The mean of all is {each.mean():.1f}%."
        )

    return Scene(figure, [bar, stem, name], move, ALT)
