"""An explorer's own figure and controls, driven the usual ways, for the explorers' benchmark.

Each figure is sharp on a 2× screen, and reuses the explorer's cached results and its finished layout.
"""

from functools import lru_cache
from typing import Any

import ipywidgets as widgets
import matplotlib.pyplot as plt
from ipympl.backend_nbagg import Canvas, FigureManager
from matplotlib_inline.backend_inline import set_matplotlib_formats

from lesson_utils.display.live import Explorer, Scene
from lesson_utils.display.plots import CSS_PIXELS_PER_INCH


def echo(explorer: Explorer) -> Any:
    """The floor: the kernel sends a control's value back as text, and draws nothing."""
    controls, text = _copy_controls(explorer), widgets.HTML("0", _dom_classes=["echo"])
    for control in controls.values():
        control.observe(lambda change: setattr(text, "value", str(change.new)), "value")
    return widgets.VBox([*controls.values(), text])


def with_interact(explorer: Explorer, crop: str | None = "tight") -> Any:
    """A new pyplot figure for every value, which Jupyter crops as it does by default."""
    plt.switch_backend("module://matplotlib_inline.backend_inline")

    def show(**values: Any) -> None:
        _set_format(crop)
        scene = _laid_out_scene(explorer)
        print(scene.move(**values))
        plt.figure(scene.figure)
        scene.figure.set_dpi(CSS_PIXELS_PER_INCH)  # "retina" doubles it
        plt.show()

    return widgets.interactive(show, **_copy_controls(explorer))


def with_tuned_interact(explorer: Explorer) -> Any:
    """The same with no cropping, which saves a pass over the figure."""
    return with_interact(explorer, crop=None)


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


@lru_cache(maxsize=1)  # so it does nothing until `crop` changes
def _set_format(crop: str | None) -> None:
    set_matplotlib_formats("retina", bbox_inches=crop)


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
