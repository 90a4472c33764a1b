"""Where a row of panels can be cut, so that a phone can show them one under another."""

import io
from collections.abc import Iterable
from itertools import pairwise

import numpy as np
from PIL import Image

NARROWEST_PANEL = 0.12  # as a share of the picture. A narrower mark is a label for the panel on its right.
Span = tuple[float, float]  # from and to, as shares of the picture's width


def panes(pngs: Iterable[bytes], uncut: Iterable[Span] = ()) -> list[Span]:
    """Parts that add up to the whole. A cut runs only where every picture is blank from top to bottom."""
    greys = np.vstack([np.asarray(Image.open(io.BytesIO(png)).convert("L")) for png in pngs])
    inked = np.count_nonzero(greys < 240, axis=0) > 0
    width = len(inked)
    for start, end in uncut:
        inked[round(start * width) : round(end * width)] = True
    marks = np.flatnonzero(np.diff(inked, prepend=False, append=False)).reshape(-1, 2) / width
    panels = [index for index, (start, end) in enumerate(marks) if end - start > NARROWEST_PANEL]
    cuts = [round(float(marks[index, 1] + marks[index + 1, 0]) / 2, 4) for index in panels[:-1]]
    return list(pairwise([0.0, *cuts, 1.0]))


def size(png: bytes) -> tuple[int, int]:
    return Image.open(io.BytesIO(png)).size
