"""Three scores into three probabilities."""

import numpy as np

from .. import model
from ..display.controls import between, slider
from ..display.live import Explorer, Scene
from ..display.plots import GUIDE, MODEL, RIVAL, label, new_figure, note
from .pieces import box, new_shape, number

SPECIES = ["Bream", "Perch", "Pike"]
ALT = (
    "Three bar charts for Bream, Perch and Pike: their scores, the softmax probabilities, which add up to 1, "
    "and a separate sigmoid of each score, which need not."
)


def softmax() -> Explorer:
    """Set three scores, and see how softmax shares out the probability."""
    scores = between(-4, 4, 0.5)
    return Explorer(
        draw,
        bream=slider("Bream", scores, 2),
        perch=slider("Perch", scores, 1),
        pike=slider("Pike", scores, 0),
    )


def draw() -> Scene:
    figure, panels = new_figure(3)
    for ax in panels:
        ax.set(xlim=(-0.6, 2.6), ylim=(0, 1.12))
        ax.set_xticks(range(3), SPECIES)
    panels[0].set_ylim(-4.2, 5)
    panels[0].axhline(0, color=GUIDE, linewidth=0.8)
    label(panels[0], "Three scores", "species", "score z")
    label(panels[1], "Softmax sums to 1", "species", "probability")
    label(panels[2], "Sigmoids need not", "species", "σ(z)")
    colors = (GUIDE, MODEL, RIVAL)
    bars = [[new_shape(ax, color) for _ in SPECIES] for ax, color in zip(panels, colors, strict=True)]
    tops = [[note(ax, 0, 0, "", ha="center", va="bottom") for _ in SPECIES] for ax in panels]

    def move(bream: float, perch: float, pike: float) -> str:
        scores = np.array([bream, perch, pike])
        shared, separate = model.softmax(scores), model.sigmoid(scores)
        for panel, (heights, digits) in enumerate([(scores, 1), (shared, 3), (separate, 3)]):
            for place, height in enumerate(heights.tolist()):
                bars[panel][place].set_xy(box(place - 0.35, place + 0.35, 0, height))
                tops[panel][place].set_position((place, max(height, 0)))
                tops[panel][place].set_text(number(height, digits))
        return (
            f"Softmax: {' + '.join(f'{p:.3f}' for p in shared)} = {shared.sum():.3f}. "
            f"Separate sigmoids: {' + '.join(f'{p:.3f}' for p in separate)} = {separate.sum():.3f}."
        )

    return Scene(figure, [artist for row in bars + tops for artist in row], move, ALT)
