"""An explorer's own figure and controls, driven the usual ways, for the explorers' benchmark.

Each peer reuses all that ours does: one figure that is laid out once, the cached results, and a `move`
that changes only the moving artists. Each is sharp on a 2× screen.
"""

import io
from typing import Any

import ipywidgets as widgets
import numpy as np
from ipympl.backend_nbagg import Canvas, FigureManager
from IPython.display import Image, display
from matplotlib.image import imsave

from lesson_utils import explorers
from lesson_utils.display.live import Explorer, Scene
from lesson_utils.display.plots import CSS_PIXELS_PER_INCH


def under_way(name: str) -> Explorer:
    """The explorer, half way through any steps that it has. At step 0, there is little to draw."""
    explorer = getattr(explorers, name)()
    if explorer.play:
        steps = explorer.controls[explorer.play]
        steps.index = len(steps.options) // 2
    return explorer


def echo(explorer: Explorer) -> Any:
    """The floor: the kernel sends a control's value back as text, and draws nothing."""
    controls, text = _copy_controls(explorer), widgets.HTML("0").add_class("echo")
    for control in controls.values():
        control.observe(lambda change: setattr(text, "value", str(change.new)), "value")
    return widgets.VBox([*controls.values(), text])


def with_interact(explorer: Explorer) -> Any:
    """`interact` at its best: what stands still is drawn once, and only what moves is drawn over it."""
    scene = _laid_out_scene(explorer)
    canvas: Any = scene.figure.canvas
    moving = sorted(scene.moving, key=lambda artist: artist.get_zorder())
    for artist in moving:
        artist.set_animated(True)
    backdrops = {}

    def show(**values: Any) -> None:
        print(scene.move(**values))
        view = tuple(view.get_visible() for view in scene.views)
        if view not in backdrops:
            canvas.draw()
            backdrops[view] = canvas.copy_from_bbox(scene.figure.bbox)
        canvas.restore_region(backdrops[view])
        for artist in moving:
            if artist.axes.get_visible():
                scene.figure.draw_artist(artist)
        png = io.BytesIO()
        imsave(png, np.asarray(canvas.buffer_rgba()), format="png", pil_kwargs={"compress_level": 1})
        display(Image(png.getvalue(), retina=True))

    return widgets.interactive(show, **_copy_controls(explorer))


def with_ipympl(explorer: Explorer) -> Any:
    """One canvas, whose artists are changed in place."""
    scene, controls, text = _laid_out_scene(explorer), _copy_controls(explorer), widgets.HTML()
    scene.figure.set_dpi(CSS_PIXELS_PER_INCH)  # ipympl multiplies it by the screen's scale
    del scene.figure._original_dpi
    canvas = Canvas(scene.figure)
    FigureManager(canvas, 0)
    canvas.header_visible = canvas.footer_visible = canvas.toolbar_visible = False

    def redraw(_change: Any = None) -> None:
        text.value = scene.move(**{name: control.value for name, control in controls.items()})
        canvas.draw_idle()

    for control in controls.values():
        control.observe(redraw, "value")
    redraw()
    return widgets.VBox([*controls.values(), canvas, text])


def _laid_out_scene(explorer: Explorer) -> Scene:
    scene = explorer.draw()
    scene.figure.set_layout_engine("none")
    for ax, laid_out in zip(scene.figure.axes, explorer.scene.figure.axes, strict=True):
        ax.set_position(laid_out.get_position())
    return scene


def _copy_controls(explorer: Explorer) -> dict[str, Any]:
    copied = ("description", "options", "value")
    return {
        name: type(control)(**{key: getattr(control, key) for key in copied if control.has_trait(key)})
        for name, control in explorer.controls.items()
    }
