"""Where a row of panels can be cut, so that a phone can show them one under another."""

import io
from collections.abc import Iterable
from itertools import pairwise

import numpy as np
from PIL import Image

NARROWEST_PANEL = 0.12  # as a share of the picture. A narrower mark is one of a panel's labels.
Span = tuple[float, float]  # from and to, as shares of the picture's width


def panes(pngs: Iterable[bytes], uncut: Iterable[Span] = ()) -> list[Span]:
    """Parts that add up to the whole. Two panels part at the widest wholly blank gap between them."""
    greys = np.vstack([np.asarray(Image.open(io.BytesIO(png)).convert("L")) for png in pngs])
    inked = np.count_nonzero(greys < 240, axis=0) > 0
    width = len(inked)
    for start, end in uncut:
        inked[round(start * width) : round(end * width)] = True
    marks = np.flatnonzero(np.diff(inked, prepend=False, append=False)).reshape(-1, 2) / width
    panels = [index for index, (start, end) in enumerate(marks) if end - start > NARROWEST_PANEL]
    gaps = list(zip(marks[:-1, 1].tolist(), marks[1:, 0].tolist(), strict=True))
    widest = (max(gaps[left:right], key=lambda gap: gap[1] - gap[0]) for left, right in pairwise(panels))
    cuts = [round((start + end) / 2, 4) for start, end in widest]
    return list(pairwise([0.0, *cuts, 1.0]))


def size(png: bytes) -> tuple[int, int]:
    return Image.open(io.BytesIO(png)).size
