"""`explore`: an explorer of one's own, from ordinary matplotlib."""

from collections.abc import Callable
from contextlib import redirect_stdout
from functools import partial
from io import StringIO
from numbers import Real
from typing import Any
from weakref import WeakSet

import matplotlib.pyplot as plt
import numpy as np
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure

from .controls import checkbox, short, slider
from .live import Explorer
from .plots import DPI
from .stage import ON_TOP, Scene

_taken: WeakSet[Figure] = WeakSet()


def explore(ax: Any, draw: Callable[..., str | None], /, alt: str, **controls: Any) -> Explorer:
    """Put controls on a plot. What is on `ax` stands still, and what `draw(ax, **values)` adds moves.

    `ax` is what `plt.subplots` gave: one axes or several. `draw` may return a line of text to show, and
    `alt` says what the picture shows. A control is a list of values, `(values, start)`, or True or False.
    """
    panels = np.ravel(ax).tolist()
    if not panels or not all(isinstance(panel, Axes) for panel in panels):
        raise TypeError("explore takes the axes first: the ax of `figure, ax = plt.subplots()`.")
    figure = panels[0].figure
    if figure in _taken:
        raise ValueError("These axes were given to explore before. Call plt.subplots() in the same cell.")
    _taken.add(figure)
    plt.close(figure)  # or the notebook would show it a second time
    FigureCanvasAgg(figure)
    figure.set(dpi=DPI, layout_engine=figure.get_layout_engine() or "tight")
    made: dict[str, Any] = {name: _control(name, given) for name, given in controls.items()}
    scene = _scene(figure, partial(draw, ax), alt, {name: control.value for name, control in made.items()})
    return Explorer(lambda: scene, **made)


def _control(name: str, given: Any) -> Any:
    if name in ("draw", "play"):
        raise ValueError(f"A control cannot be called {name}. Choose another name.")
    label = name.replace("_", " ")
    if isinstance(given, bool):
        return checkbox(label, given)
    if isinstance(given, tuple) and len(given) == 2 and np.ndim(given[0]) == 1:
        values, start = list(given[0]), given[1]
    elif np.iterable(given) and not isinstance(given, tuple | str) and len(values := list(given)) > 1:
        start = values[len(values) // 2]
    else:
        raise ValueError(
            f"{name}={given!r} is not a control. Give two or more values, as in [1, 2, 5] or "
            "np.linspace(0, 5, 51); those values and a start, as in ([1, 2, 5], 2); or True or False."
        )
    show: Any = short if all(isinstance(value, Real) for value in [*values, start]) else str
    shown = {show(value): value for value in values}  # as shown, np.arange's 0.30000000000000004 is 0.3
    if show(start) not in shown:
        raise ValueError(f"{name} cannot start at {start!r}, which is not one of its values.")
    return slider(label, shown.values(), shown[show(start)], show)


def _scene(figure: Figure, draw: Callable[..., Any], alt: str, start: dict[str, Any]) -> Scene:
    panels, fixed = figure.axes, set(_artists(figure))
    moving: list[Artist] = []

    def redraw(values: dict[str, Any]) -> str:
        for artist in set(_artists(figure)) - fixed:
            artist.remove()
        for panel in panels:
            panel.set_prop_cycle(None)  # or each frame would take the next colour
            panel.containers.clear()
        for artist in fixed:
            artist.stale = False
        open_figures = set(plt.get_fignums())
        with redirect_stdout(StringIO()) as printed:  # or it would reach only a log
            returned = draw(**values)
        strays = set(plt.get_fignums()) - open_figures
        for number in strays:
            plt.close(number)
        if strays or figure.axes != panels:
            raise ValueError("draw made new axes. Draw on those it is given: ax.plot, not plt.plot.")
        present = _artists(figure)
        if not fixed.issubset(present):
            raise ValueError("draw cleared what stands still. What it added before is removed for it.")
        moving[:] = [artist for artist in present if artist not in fixed]
        for artist in moving:
            artist.set_zorder(artist.get_zorder() + ON_TOP)
            artist.set_clip_on(artist.get_clip_on() and artist.get_clip_box() is not None)  # not a legend
        return f"{printed.getvalue()}{returned if isinstance(returned, str | Real) else ''}".strip()

    def move(**values: Any) -> str:
        readout = redraw(values)
        if changed := {type(artist).__name__ for artist in fixed if artist.stale}:
            raise ValueError(
                f"draw changed what stands still ({', '.join(sorted(changed))}), but only what it adds can "
                "move. Set titles, labels and limits before explore, and return changing words from draw."
            )
        return readout

    scene = Scene(figure, moving, move, alt)
    redraw(start)
    if not moving:
        raise ValueError("draw added nothing to the axes it was given. Call ax.plot or the like inside it.")
    for panel in panels:  # the first picture settles any limits that were not set
        panel.set(xlim=panel.get_xlim(), ylim=panel.get_ylim())
    return scene


def _artists(figure: Figure) -> list[Artist]:
    parts = [part for holder in (figure, *figure.axes) for part in holder.get_children()]
    return [part for part in parts if not isinstance(part, Axes)]
