"""Small batches beside the full batch, for the same number of examples seen."""

from functools import cache

import numpy as np

from ..ascent import gradient_ascent
from ..display.controls import slider
from ..display.live import Explorer, Scene
from ..display.plots import MODEL, RIVAL, label, new_figure, note
from ..figures.panels import LABELS, TUMOR_X, draw_landscape
from ..inputs import Array
from .pieces import draw_climb_axes, new_dots, new_line, number, summit

BATCH_SIZES, FULL, EPOCHS = [1, 2, 3, 4, 6, 12], 12, 200
RATES = [0.003, 0.01, 0.02, 0.04, 0.1, 0.2, 0.3]
ALT = (
    "Left: two paths up the landscape's ridge, one for the chosen batch size and one for the full batch. "
    "Right: ℓ for both, against the number of examples seen."
)


def batches() -> Explorer:
    """Compare a batch size with the full batch, over 200 epochs."""
    return Explorer(
        draw, size=slider("batch size", BATCH_SIZES, FULL), rate=slider("learning rate α", RATES, 0.04)
    )


@cache
def climbs() -> dict[tuple[int, float], tuple[Array, Array]]:
    """Every climb's θ and ℓ, made before the first move so that no move has to wait."""
    traces = {
        (size, rate): gradient_ascent(TUMOR_X, LABELS, rate, EPOCHS, batch_size=size)
        for size in BATCH_SIZES
        for rate in RATES
    }
    return {key: (trace.thetas, trace.log_likelihoods) for key, trace in traces.items()}


def draw() -> Scene:
    figure, (left, right) = new_figure(2)
    draw_landscape(left, "The way up the ridge", (-20, 1), (-1.5, 7), summit=summit().theta)
    draw_climb_axes(right, [0, 100, 500, 1200, 2400])
    label(right, "ℓ for the same examples seen", "examples seen (stretched axes)", "log-likelihood ℓ")

    # The full batch lies on top, where the other's noise cannot hide it.
    looks = [(MODEL, 0.7, 2), (RIVAL, 1.3, 3)]
    paths = [new_line(left, color, linewidth=width, zorder=z) for color, width, z in looks]
    histories = [new_line(right, color, linewidth=width, zorder=z) for color, width, z in looks]
    dots = [new_dots(left, color, markersize=size) for color, size in ((MODEL, 11), (RIVAL, 7))]
    names = [note(right, 2400, -60, "", ha="right"), note(right, 2400, -350, "full batch", RIVAL, ha="right")]

    def move(size: int, rate: float) -> str:
        ends = []
        for batch, path, history, dot in zip((size, FULL), paths, histories, dots, strict=True):
            thetas, heights = climbs()[batch, rate]
            path.set_data(*thetas.T)
            dot.set_data(*thetas[-1:].T)
            history.set_data(batch * np.arange(len(heights)), heights)
            ends.append(f"{len(heights) - 1:,} updates and ends at ℓ = {number(heights[-1], 3)}")
        names[0].set_text(f"batches of {size}" if size < FULL else "")
        if size == FULL:
            return f"A batch of all 12 is the full batch.\nThe full batch makes {ends[1]}."
        return f"A batch size of {size} makes {ends[0]}.\nThe full batch makes {ends[1]}."

    return Scene(figure, [*paths, *histories, *dots, names[0]], move, ALT)
