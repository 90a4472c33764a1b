"""The one mechanism from controls to picture.

matplotlib draws what stands still, once, into an image. Each move of a control then sends one small
message: what moves, as SVG to lay over that image, and a line of text.
"""

import base64
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from html import escape
from pathlib import Path
from threading import RLock
from typing import Any

import ipywidgets as widgets
from IPython.core.getipython import get_ipython
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from .controls import NAME_THE_CONTROLS, play_button
from .layer import Layer
from .plots import Picture, to_png
from .saving import LIVE_VIEW, STILL_CLASS

STYLE = Path(__file__).with_suffix(".css").read_text(encoding="utf-8")
RUN_THE_CELL = "This is a still picture. Run the cell in JupyterLab to get the sliders."


@dataclass(frozen=True)
class Scene:
    """A figure, and the way that it answers the controls."""

    figure: Figure
    moving: Sequence[Artist]  # all that `move` changes
    move: Callable[..., str]  # takes each control's value by name, and returns the readout
    alt: str
    views: Sequence[Axes] = ()  # panels that share one place, of which `move` leaves one visible

    def __post_init__(self) -> None:
        for artist in self.moving:  # on top in a still picture too, as they are in the live one
            artist.set_zorder(artist.get_zorder() + 10)


class Explorer(widgets.VBox):
    """Controls, a picture and a readout. `draw` makes the scene, and `play` names a slider to animate."""

    def __init__(self, draw: Callable[[], Scene], play: str | None = None, **controls: Any) -> None:
        self.draw, self.controls, self.readout = draw, controls, ""
        self._lock = RLock()  # the controls' messages may arrive on another thread than the cell's
        self.scene = draw()
        self._backdrops = [widgets.HTML(html) for html in _draw_backdrops(self.scene)]
        self._layer = Layer(self.scene.figure, self.scene.moving)
        self.frame = widgets.HTML().add_class("lesson-frame")
        self._redraw()

        row = []
        for name, control in controls.items():
            control.observe(self._redraw, "value")
            row += [play_button(control), control] if name == play else [control]
        stage = widgets.Box([*self._backdrops, self.frame]).add_class("lesson-stage")
        super().__init__([widgets.Box(row).add_class("lesson-controls"), stage])
        self.add_class("lesson-explorer")
        _close_when_its_cell_runs_again(self)

    def _redraw(self, _change: Any = None) -> None:
        with self._lock:
            try:
                self.readout = self.scene.move(**{name: item.value for name, item in self.controls.items()})
                self.frame.value = f"{self._layer.svg()}<p>{escape(self.readout)}</p>"
            except Exception as error:
                # Raised alone, it would reach only a log that learners never see.
                self.readout = f"This picture could not be drawn. {type(error).__name__}: {error}"
                self.frame.value = f"{Layer(self.scene.figure, []).svg()}<p>{escape(self.readout)}</p>"
                raise
            for view, backdrop in zip(self.scene.views, self._backdrops, strict=False):
                backdrop.layout.display = None if view.get_visible() else "none"

    def _repr_mimebundle_(self, **options: Any) -> tuple[dict[str, Any], dict[str, Any]]:
        """The widget, and a still picture for readers who have no kernel."""
        with self._lock:
            data, metadata = Picture(self.scene.figure, self.scene.alt)._repr_mimebundle_()
            caption = f"<p>{escape(self.readout)}</p><p><em>{RUN_THE_CELL}</em></p>"
            return data | {
                "text/html": f'<div class="{STILL_CLASS}">{data["text/html"]}{caption}</div>',
                "text/plain": repr(self),
                LIVE_VIEW: super()._repr_mimebundle_(**options)[LIVE_VIEW],
            }, metadata

    def __repr__(self) -> str:
        return f"{self.scene.alt}\n{self.readout}" if self.comm else "This explorer is closed."

    def close(self) -> None:
        """Free every widget inside, and the figure, which IPython's history would otherwise keep alive."""
        if self.comm is None:
            return
        super().close()
        with self._lock:
            for part in _parts(self):
                part.close()
                part.unobserve_all()
            self.children, self.controls, self._backdrops = (), {}, []
            del self.scene, self._layer, self.frame


def _draw_backdrops(scene: Scene) -> list[str]:
    """An image of all that stands still, for each of the scene's views."""
    for artist in scene.moving:
        artist.set(animated=True, in_layout=False)  # matplotlib then leaves it out
    images: list[str] = []
    for shown in range(max(len(scene.views), 1)):
        for index, view in enumerate(scene.views):
            view.set_visible(index == shown)
        png = base64.b64encode(to_png(scene.figure)).decode("ascii")
        scene.figure.set_layout_engine("none")  # from here on the axes hold still
        width, height = scene.figure.bbox.size
        script = "" if images else f' onload="{escape(NAME_THE_CONTROLS)}"'
        images.append(
            f'<img alt="{escape(scene.alt)}" width="{width:g}" height="{height:g}" draggable="false"'
            f'{script} src="data:image/png;base64,{png}">'
        )
    for artist in scene.moving:
        artist.set_animated(False)
    images[0] += f"<style>{STYLE}</style>"
    return images


def _parts(widget: Any) -> list[Any]:
    """Every widget inside this one. ipywidgets keeps each alive until it is closed by name."""
    inside = [widget.layout, *getattr(widget, "children", ())]
    if hasattr(widget, "style"):
        inside.append(widget.style)
    return inside + [part for child in getattr(widget, "children", ()) for part in _parts(child)]


def _close_when_its_cell_runs_again(explorer: Explorer) -> None:
    shell: Any = get_ipython()
    cell = getattr(shell, "parent_header", {}).get("metadata", {}).get("cellId")

    def before_a_cell_runs(info: Any) -> None:
        if info.cell_id == cell:
            shell.events.unregister("pre_run_cell", before_a_cell_runs)
            explorer.close()

    if cell:
        shell.events.register("pre_run_cell", before_a_cell_runs)
