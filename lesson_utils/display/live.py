"""An explorer as a widget. Each move of a control sends one small message, which holds a stage's frame."""

import base64
from collections.abc import Callable
from html import escape
from pathlib import Path
from threading import RLock
from typing import Any

import ipywidgets as widgets
from IPython.core.getipython import get_ipython

from .controls import play_button
from .layer import Layer
from .plots import CSS_PIXELS_PER_INCH, Picture
from .saving import LIVE_VIEW, NO_WIDGETS, STILL_CLASS
from .stage import Scene, Stage

__all__ = ["Explorer", "Scene"]

STYLE, SCRIPT = (Path(__file__).with_suffix(kind).read_text(encoding="utf-8") for kind in (".css", ".js"))


class Explorer(widgets.VBox):
    """Controls, a picture and a readout. `draw` makes the scene, and `play` names a slider to animate."""

    _ipython_display_ = None  # ipywidgets 7 would display through this, and leave out the still picture

    def __init__(self, draw: Callable[[], Scene], play: str | None = None, **controls: Any) -> None:
        self.draw, self.play, self.controls, self.readout = draw, play, controls, ""
        self._lock = RLock()  # the controls' messages may arrive on another thread than the cell's
        self.scene = draw()
        self._stage = Stage(self.scene)
        self._backdrops = [widgets.HTML(html) for html in _images(self._stage)]
        self.frame = widgets.HTML().add_class("lesson-frame")
        self._redraw()

        row = []
        for name, control in controls.items():
            control.observe(self._redraw, "value")
            row += [play_button(), control] if name == play else [control]
        stage = widgets.Box([*self._backdrops, self.frame]).add_class("lesson-stage")
        super().__init__([widgets.Box(row).add_class("lesson-controls"), stage])
        self.add_class("lesson-explorer")
        _close_when_its_cell_runs_again(self)

    def _redraw(self, _change: Any = None) -> None:
        with self._lock:
            try:
                frame = self._stage.frame(**{name: item.value for name, item in self.controls.items()})
            except Exception as error:
                # Raised alone, it would reach only a log that learners never see.
                readout = f"This picture could not be drawn. {type(error).__name__}: {error}"
                self._show(Layer(self.scene.figure, []).svg(), readout)
                raise
            self._show(frame.svg, frame.readout)
            for view, backdrop in enumerate(self._backdrops):
                backdrop.layout.display = None if view == frame.view else "none"

    def _show(self, svg: str, readout: str) -> None:
        self.readout = readout
        sized = svg.replace("<svg", f"<svg {_size(self.scene)}", 1)
        self.frame.value = f"{sized}<p>{escape(readout)}</p>"

    def _repr_mimebundle_(self, **_: Any) -> tuple[dict[str, Any], dict[str, Any]]:
        """The widget, and a still picture for a page that cannot show it."""
        with self._lock:
            data, metadata = Picture(self.scene.figure, self.scene.alt)._repr_mimebundle_()
            caption = f"<p>{escape(self.readout)}</p><p><em>{NO_WIDGETS}</em></p>"
            return data | {
                "text/html": f'<div class="{STILL_CLASS}">{data["text/html"]}{caption}</div>',
                "text/plain": repr(self),
                LIVE_VIEW: {"version_major": 2, "version_minor": 0, "model_id": self.model_id},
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
            del self.scene, self._stage, self.frame


def _size(scene: Scene) -> str:
    width, height = scene.figure.get_size_inches() * CSS_PIXELS_PER_INCH
    return f'width="{width:g}" height="{height:g}"'


def _images(stage: Stage) -> list[str]:
    """Each backdrop as HTML. The first brings the style, and the script, as a widget runs no <script>."""
    first, *others = (
        f'<img alt="{escape(stage.scene.alt)}" {_size(stage.scene)} draggable="false" '
        f'src="data:image/png;base64,{base64.b64encode(png).decode("ascii")}"'
        for png in stage.backdrops
    )
    return [f'{first} onload="{escape(SCRIPT)}"><style>{STYLE}</style>', *(f"{image}>" for image in others)]


def _parts(widget: Any) -> list[Any]:
    """Every widget inside this one. ipywidgets keeps each alive until it is closed by name."""
    inside = [widget.layout, *getattr(widget, "children", ())]
    if hasattr(widget, "style"):
        inside.append(widget.style)
    return inside + [part for child in getattr(widget, "children", ()) for part in _parts(child)]


def _close_when_its_cell_runs_again(explorer: Explorer) -> None:
    shell: Any = get_ipython()

    def running_cell() -> str | None:
        return getattr(shell, "parent_header", {}).get("metadata", {}).get("cellId")

    def before_a_cell_runs(_info: Any) -> None:
        if running_cell() == cell:
            shell.events.unregister("pre_run_cell", before_a_cell_runs)
            explorer.close()

    if cell := running_cell():
        shell.events.register("pre_run_cell", before_a_cell_runs)
