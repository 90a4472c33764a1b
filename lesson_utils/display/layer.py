"""A figure's moving artists as SVG, for the browser to draw over a picture of the rest."""

from collections.abc import Sequence
from typing import Any

from matplotlib.artist import Artist
from matplotlib.figure import Figure

from .pen import Pen


class Layer:
    """The SVG for `artists`. One that has not changed since the last frame is not converted again."""

    def __init__(self, figure: Figure, artists: Sequence[Artist]) -> None:
        self.figure, self.artists, self.pen = figure, artists, Pen()
        self.converted: dict[Artist, str] = {}

    def svg(self) -> str:
        shown = [artist for artist in self.artists if artist.axes is None or artist.axes.get_visible()]
        self.converted = {artist: self._convert(artist) for artist in sorted(shown, key=Artist.get_zorder)}
        panels: dict[Any, str] = {}
        for artist, element in self.converted.items():
            ax = artist.axes if artist.get_clip_on() else None
            panels[ax] = panels.get(ax, "") + element

        unclipped, drawing = panels.pop(None, ""), ""
        for ax in panels:
            x, y, width, height = (f"{edge:.1f}" for edge in ax.bbox.bounds)
            box = f'x="{x}" y="{y}" width="{width}" height="{height}" viewBox="{x} {y} {width} {height}"'
            drawing += f"<svg {box}>{panels[ax]}</svg>"
        across, up = self.figure.bbox.size
        # matplotlib's y runs upwards, so the whole drawing is flipped.
        return (
            f'<svg aria-hidden="true" viewBox="0 0 {across:g} {up:g}">'
            f'<g transform="matrix(1 0 0 -1 0 {up:g})" stroke-linejoin="round">{drawing}{unclipped}</g></svg>'
        )

    def _convert(self, artist: Artist) -> str:
        if not artist.stale and artist in self.converted:
            return self.converted[artist]
        element = self.pen.svg(artist)
        artist.stale = False
        return element
