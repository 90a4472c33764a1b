"""A matplotlib renderer that writes a few short SVG elements for one artist.

matplotlib's own SVG renderer writes whole documents, whose ids would clash on a page of explorers.
"""

from functools import lru_cache
from html import escape
from itertools import cycle, pairwise
from typing import Any

import numpy as np
from matplotlib.artist import Artist
from matplotlib.backend_bases import RendererBase
from matplotlib.backends.backend_agg import RendererAgg
from matplotlib.colors import to_hex
from matplotlib.path import Path
from matplotlib.transforms import Affine2D

from .plots import DPI

COMMANDS: dict[Any, str] = {Path.MOVETO: "M", Path.LINETO: "L", Path.CURVE3: "Q", Path.CURVE4: "C"}
ANCHORS = {"left": ("start", 0), "center": ("middle", 0.5), "right": ("end", 1)}
CAPS = {"butt": "", "round": ' stroke-linecap="round"', "projecting": ' stroke-linecap="square"'}
MOST_ROUND_CORNERS = 300  # a browser is slow to round more, which would be too crowded to see
CIRCLE: Any = Path.unit_circle().vertices


class Pen(RendererBase):
    """It draws in the figure's pixels, with y running upwards."""

    def __init__(self) -> None:
        super().__init__()
        self.elements: list[str] = []
        self.measure = lru_cache(maxsize=1024)(RendererAgg(1, 1, DPI).get_text_width_height_descent)

    def svg(self, artist: Artist) -> str:
        self.elements = []
        try:
            artist.draw(self)
        except NotImplementedError:
            raise TypeError(
                f"This {type(artist).__name__} cannot move. Lines, markers, shapes and text can; "
                "images, hatching and curved clipping cannot."
            ) from None
        return "".join(self.elements)

    def draw_path(self, gc: Any, path: Any, transform: Any, rgbFace: Any = None) -> None:
        clip = gc.get_clip_rectangle()
        if rgbFace is None and clip is not None and path.codes is None:
            # This drops a line's points that lie outside the axes, or too nearly in line to be seen.
            reach = clip.padded(self.points_to_pixels(gc.get_linewidth())).extents
            path = path.cleaned(transform, remove_nans=True, clip=reach, simplify=True)
        else:
            path = path.cleaned(transform, remove_nans=True, curves=True)
        corners = ' stroke-linejoin="bevel"' * (len(path.vertices) > MOST_ROUND_CORNERS)
        self.elements.append(f'<path {self._look(gc, rgbFace)}{corners} d="{_outline(path)}"/>')

    def draw_markers(
        self, gc: Any, marker_path: Any, marker_trans: Any, path: Any, trans: Any, rgbFace: Any = None
    ) -> None:
        shape, points = (
            _shape(marker_path, marker_trans.get_matrix().tobytes()),
            trans.transform(path.vertices),
        )
        points = points[np.isfinite(points).all(axis=1)].tolist()
        copies = "".join(f'<path d="M{x:.1f} {y:.1f}{shape}"/>' for x, y in points)
        self.elements.append(f"<g {self._look(gc, rgbFace)}>{copies}</g>")

    def draw_path_collection(self, gc: Any, master: Any, paths: Any, *rest: Any, **options: Any) -> None:  # type: ignore[override]
        """A scatter plot of many colours or sizes is drawn as markers, which are a tenth of the bytes."""
        sizes, offsets, placing, faces, edges, widths = rest[:6]
        if len(paths) != 1 or not len(sizes):
            super().draw_path_collection(gc, master, paths, *rest, **options)
            return
        looks = [cycle(each if len(each) else [None]) for each in (sizes, faces, edges, widths)]
        for (x, y), size, face, edge, width in zip(placing.transform(offsets), *looks, strict=False):
            if np.isfinite(x + y):
                gc.set_foreground("none" if edge is None else tuple(edge))
                gc.set_linewidth(width)
                shape = _shape(paths[0], (master.get_matrix() @ size).tobytes())
                self.elements.append(f'<path {self._look(gc, face)} d="M{x:.1f} {y:.1f}{shape}"/>')

    def draw_text(
        self,
        gc: Any,
        x: float,
        y: float,
        s: str,
        prop: Any,
        angle: float,
        ismath: Any = False,
        mtext: Any = None,
    ) -> None:
        if ismath:
            super().draw_text(gc, x, y, s, prop, angle, ismath, mtext)  # as outlines
            return
        # The browser's font may be wider than matplotlib's, so the text is held by its aligned end.
        anchor, share = ANCHORS[mtext.get_horizontalalignment() if mtext and not angle else "left"]
        x += share and share * self.get_text_width_height_descent(s, prop, False)[0]
        turn = f" rotate({-angle:g})" if angle else ""
        faces = {"weight": prop.get_weight(), "style": prop.get_style()}
        font = "".join(f' font-{key}="{value}"' for key, value in faces.items() if value != "normal")
        self.elements.append(
            f'<text transform="matrix(1 0 0 -1 {x:.1f} {y:.1f}){turn}" text-anchor="{anchor}" '
            f'font-size="{self.points_to_pixels(prop.get_size()):.1f}"{font} '
            f"{_paint('fill', *gc.get_rgb())}>{escape(s)}</text>"
        )

    def draw_image(self, *_: Any, **__: Any) -> None:
        raise NotImplementedError

    def get_text_width_height_descent(self, s: str, prop: Any, ismath: Any) -> Any:
        """Letter by letter, since a number is new in every frame but its digits are not."""
        font = prop.copy()  # a key must not change
        sizes = [self.measure(part, font, ismath) for part in ([s] if ismath or not s else s)]
        descent = max(size[2] for size in sizes)
        return sum(size[0] for size in sizes), max(size[1] - size[2] for size in sizes) + descent, descent

    def points_to_pixels(self, points: Any) -> Any:
        return points * DPI / 72

    def flipy(self) -> bool:
        return False

    def _look(self, gc: Any, face: Any) -> str:
        if gc.get_hatch() or gc.get_clip_path()[0]:
            raise NotImplementedError
        fill = 'fill="none"' if face is None else _paint("fill", *face)
        if not gc.get_linewidth() or not gc.get_rgb()[3]:
            return fill
        width = self.points_to_pixels(gc.get_linewidth())
        look = f'{fill} {_paint("stroke", *gc.get_rgb())} stroke-width="{width:.1f}"'
        if (dashes := gc.get_dashes()[1]) is not None:
            look += f' stroke-dasharray="{_numbers(self.points_to_pixels(np.array(dashes)))}"'
        return look + CAPS[gc.get_capstyle()]


@lru_cache(maxsize=1024)
def _paint(part: str, red: float, green: float, blue: float, alpha: float = 1) -> str:
    opacity = "" if alpha == 1 else f' {part}-opacity="{alpha:.3g}"'
    return f'{part}="{to_hex((red, green, blue))}"{opacity}' if alpha else f'{part}="none"'


def _outline(path: Any) -> str:
    """Each unbroken run of points follows one command. Those after an M are joined by straight lines."""
    runs = np.flatnonzero((np.diff(path.codes, prepend=-1) != 0) | (path.codes == Path.MOVETO)).tolist()
    outline = ""
    for start, end in pairwise(runs):  # the last run is matplotlib's STOP
        code = path.codes[start]
        if code == Path.CLOSEPOLY:
            outline += "z"
        elif code == Path.LINETO and path.codes[start - 1] == Path.MOVETO:
            outline += f" {_numbers(path.vertices[start:end])}"
        elif code != Path.MOVETO or path.codes[end] not in (Path.MOVETO, Path.STOP):
            outline += COMMANDS[code] + _numbers(path.vertices[start:end])
    return outline


@lru_cache(maxsize=256)
def _shape(marker: Any, matrix: bytes) -> str:
    """A marker's outline, in steps from its centre."""
    path = marker.transformed(Affine2D(np.frombuffer(matrix).reshape(3, 3)))
    radius = np.abs(path.vertices).max(initial=0)
    if path.vertices.shape == CIRCLE.shape and np.allclose(path.vertices, radius * CIRCLE):
        arc = f"a{radius:.2f} {radius:.2f} 0 1 0"
        return f"m{radius:.2f} 0{arc} {-2 * radius:.2f} 0{arc} {2 * radius:.2f} 0z"
    shape, here = "", np.zeros(2)
    for corners in path.to_polygons(closed_only=False):
        corners = np.round(corners, 1)
        shape += f"m{_numbers(np.diff(corners, axis=0, prepend=[here]))}"
        shape += "z" if (corners[0] == corners[-1]).all() else ""
        here = corners[-1]
    return shape


def _numbers(points: Any) -> str:
    return ("%.1f " * points.size % tuple(points.ravel().tolist())).rstrip()
