"""Turn a figure's moving artists into SVG, for the browser to draw over a picture of the rest.

It knows lines, markers, straight-edged patches and one line of level, plain text.
Each is clipped to its axes.
"""

from collections.abc import Sequence
from functools import cache
from html import escape
from typing import Any

import numpy as np
from matplotlib.artist import Artist
from matplotlib.colors import to_hex
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from matplotlib.markers import MarkerStyle
from matplotlib.patches import Patch
from matplotlib.path import Path
from matplotlib.text import Text

from .plots import DPI

PIXELS_PER_POINT = DPI / 72
DASHES = {"-": (), "--": (3.7, 1.6), ":": (1, 1.65)}  # matplotlib's, in line widths
ANCHORS = {"left": "start", "center": "middle", "right": "end"}
BASELINES = {"top": 0.76, "center": 0.28, "center_baseline": 0.38, "baseline": 0, "bottom": -0.24}  # in ems


class Layer:
    """The SVG for `artists`. One that has not changed since the last frame is not converted again."""

    def __init__(self, figure: Figure, artists: Sequence[Artist]) -> None:
        self.width, self.height = figure.bbox.size
        in_order = sorted(artists, key=Artist.get_zorder)
        self.panels = {ax: [artist for artist in in_order if artist.axes is ax] for ax in figure.axes}
        self.converted: dict[Artist, str] = {}

    def svg(self) -> str:
        # matplotlib's y runs upwards, so the whole drawing is flipped.
        parts = [f'<svg aria-hidden="true" viewBox="0 0 {self.width:g} {self.height:g}">']
        parts.append(f'<g transform="matrix(1 0 0 -1 0 {self.height:g})" stroke-linejoin="round">')
        for ax, artists in self.panels.items():
            if artists and ax.get_visible():
                x, y, width, height = (f"{edge:.1f}" for edge in ax.bbox.bounds)
                box = f'x="{x}" y="{y}" width="{width}" height="{height}" viewBox="{x} {y} {width} {height}"'
                parts += [f"<svg {box}>", *map(self._convert, artists), "</svg>"]
        return "".join([*parts, "</g></svg>"])

    def _convert(self, artist: Artist) -> str:
        if artist.stale or artist not in self.converted:
            self.converted[artist] = _element(artist) if artist.get_visible() else ""
            artist.stale = False
        return self.converted[artist]


def _element(artist: Artist) -> str:
    if isinstance(artist, Line2D):
        return _stroke(artist) + _markers(artist)
    if isinstance(artist, Patch):
        return _patch(artist)
    if isinstance(artist, Text):
        return _text(artist)
    raise TypeError(f"A {type(artist).__name__} cannot move. Use a line, a patch or text.")


def _stroke(line: Any) -> str:
    if line.get_linestyle() == "None":
        return ""
    width = line.get_linewidth() * PIXELS_PER_POINT
    dashes = " ".join(f"{length * width:.1f}" for length in DASHES[line.get_linestyle()])
    ends = f'stroke-dasharray="{dashes}"' if dashes else 'stroke-linecap="square"'
    path = line.get_path().transformed(line.get_transform())
    # This drops the points that lie outside the axes, or too nearly in line to be seen.
    path = path.cleaned(remove_nans=True, clip=line.axes.bbox.padded(width).extents, simplify=True)
    paint = _paint("stroke", line.get_color(), line.get_alpha())
    return f'<path fill="none" {paint} stroke-width="{width:.1f}" {ends} d="{_outline(path)}"/>'


def _markers(line: Any) -> str:
    if line.get_marker() == "None":
        return ""
    shape = _marker_shape(line.get_marker(), line.get_markersize())
    points = line.get_transform().transform(line.get_xydata())
    copies = "".join(f'<path d="M{x:.1f} {y:.1f}{shape}"/>' for x, y in points.tolist())
    fill = _paint("fill", line.get_markerfacecolor(), line.get_alpha())
    edge = _paint("stroke", line.get_markeredgecolor(), line.get_alpha())
    return f'<g {fill} {edge} stroke-width="{line.get_markeredgewidth() * PIXELS_PER_POINT:.1f}">{copies}</g>'


@cache
def _marker_shape(name: Any, size: float) -> str:
    """A marker's outline, in steps from its centre."""
    if name == "o":
        radius = size * PIXELS_PER_POINT / 2
        arc = f"a{radius:.2f} {radius:.2f} 0 1 0"
        return f"m{radius:.2f} 0{arc} {-2 * radius:.2f} 0{arc} {2 * radius:.2f} 0z"
    marker: Any = MarkerStyle(name)
    (corners,) = marker.get_path().to_polygons(marker.get_transform().scale(size * PIXELS_PER_POINT))
    return f"m{_numbers(np.diff(np.round(corners, 1), axis=0, prepend=0))}z"


def _patch(patch: Any) -> str:
    path = patch.get_path().transformed(patch.get_transform())
    face, edge = patch.get_facecolor(), patch.get_edgecolor()
    paint = f"{_paint('fill', face, face[3])} {_paint('stroke', edge, edge[3])}"
    width = patch.get_linewidth() * PIXELS_PER_POINT
    return f'<path {paint} stroke-width="{width:.1f}" d="{_outline(path, end="z")}"/>'


def _text(text: Any) -> str:
    x, y = text.get_transform().transform(text.get_position())
    size = text.get_fontsize() * PIXELS_PER_POINT
    y -= size * BASELINES[text.get_verticalalignment()]
    return (
        f'<text transform="matrix(1 0 0 -1 {x:.1f} {y:.1f})" font-size="{size:.1f}" '
        f'text-anchor="{ANCHORS[text.get_horizontalalignment()]}" '
        f"{_paint('fill', text.get_color(), text.get_alpha())}>{escape(text.get_text())}</text>"
    )


def _paint(part: str, color: Any, alpha: float | None) -> str:
    if color == "none" or alpha == 0:
        return f'{part}="none"'
    opacity = "" if alpha in (None, 1) else f' {part}-opacity="{alpha:g}"'
    return f'{part}="{to_hex(color)}"{opacity}'


def _outline(path: Any, end: str = "") -> str:
    drawn = (path.codes == Path.MOVETO) | (path.codes == Path.LINETO)
    pieces = np.split(path.vertices[drawn], np.flatnonzero(path.codes[drawn] == Path.MOVETO))
    return "".join(f"M{_numbers(piece)}{end}" for piece in pieces if len(piece) > 1)


def _numbers(points: Any) -> str:
    return ("%.1f " * points.size % tuple(points.ravel().tolist())).rstrip()
