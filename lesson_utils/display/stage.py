"""From the controls' values to a picture, with no widget: the notebook and the book both use it.

matplotlib draws what stands still, once, into an image. A frame is then only what moves, as SVG to lay
over that image, and a line of text.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from .layer import Layer
from .plots import to_png

ON_TOP = 10  # added to a moving artist's zorder, so that a still picture looks like the live one


@dataclass(frozen=True)
class Scene:
    """A figure, and the way that it answers the controls."""

    figure: Figure
    moving: Sequence[Artist]  # all that `move` changes
    move: Callable[..., str]  # takes each control's value by name, and returns the readout
    alt: str
    views: Sequence[Axes] = ()  # panels that share one place, of which `move` leaves one visible

    def __post_init__(self) -> None:
        for artist in self.moving:
            artist.set(zorder=artist.get_zorder() + ON_TOP, clip_on=True)


class Frame(NamedTuple):
    svg: str
    readout: str
    view: int  # the backdrop that it lies over


class Stage:
    """A scene's `backdrops`, one PNG for each of its views, and its frame for any setting."""

    def __init__(self, scene: Scene) -> None:
        self.scene, self.layer = scene, Layer(scene.figure, scene.moving)
        self.backdrops: list[bytes] = []
        for artist in scene.moving:
            artist.set(animated=True, in_layout=False)  # matplotlib then leaves it out
        for shown in range(max(len(scene.views), 1)):
            for index, view in enumerate(scene.views):
                view.set_visible(index == shown)
            self.backdrops.append(to_png(scene.figure))
            scene.figure.set_layout_engine("none")  # from here on the axes hold still
        for artist in scene.moving:
            artist.set_animated(False)

    def frame(self, /, **values: Any) -> Frame:
        readout = self.scene.move(**values)
        view = next((index for index, view in enumerate(self.scene.views) if view.get_visible()), 0)
        return Frame(self.layer.svg(), readout, view)
