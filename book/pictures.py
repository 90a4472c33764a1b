"""Where a row of panels can be cut, so that a phone can show them one under another."""

import io
from itertools import pairwise

import numpy as np
from matplotlib.figure import Figure
from numpy.typing import NDArray
from PIL import Image

SHORTEST_AXIS = 0.1  # as a share of the picture's width. No word has an unbroken line so long.
NARROWEST_GAP = 10  # in pixels. A narrower one may lie between two letters.
Span = tuple[float, float]  # from and to, as shares of the picture's width


def panes_of_figure(figure: Figure) -> list[Span]:
    """Parts that add up to the whole, cut between each panel and the labels of the next."""
    boxes = (ax.get_tightbbox() for ax in figure.axes if ax.get_visible() and ax.get_subplotspec())
    spans = sorted(tuple(box.intervalx / figure.bbox.width) for box in boxes if box)
    apart = [(left[1], right[0]) for left, right in pairwise(spans) if sum(right) / 2 > left[1]]
    return list(pairwise([0.0, *(round(float(end + start) / 2, 4) for end, start in apart), 1.0]))


def panes_of_png(png: bytes) -> list[Span]:
    """The same for a stored picture. A cut runs only where it is blank from top to bottom."""
    greys = np.asarray(Image.open(io.BytesIO(png)).convert("L"))
    ink, width = greys < int(greys[0, 0]) - 2, greys.shape[1]
    lines = _runs(ink)
    axis_ends = lines[lines[:, 1] - lines[:, 0] > SHORTEST_AXIS * width, 1]
    # Smeared, a title that runs across the panels has no gaps between its words.
    title = np.convolve(ink[: len(ink) // 16].sum(axis=0), np.ones(2 * NARROWEST_GAP), "same")
    cuts = [0.0]
    for start, end in _runs(ink.sum(axis=0, keepdims=True) + title == 0).tolist():
        # A panel's labels are on its left, so it ends at the first gap after its axis.
        passed = axis_ends[axis_ends > cuts[-1] * width]
        if end - start >= NARROWEST_GAP and (passed <= start).any() and (passed > end).any():
            cuts.append(round((start + end) / 2 / width, 4))
    return list(pairwise([*cuts, 1.0]))


def _runs(rows: NDArray[np.bool_]) -> NDArray[np.intp]:
    """The columns at which each run of True starts and ends."""
    return np.nonzero(np.diff(rows, prepend=False, append=False))[1].reshape(-1, 2)


def size(png: bytes) -> tuple[int, int]:
    return Image.open(io.BytesIO(png)).size
