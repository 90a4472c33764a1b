"""The explorers' controls. Each takes discrete values, has a name, and works from the keyboard."""

from collections.abc import Callable, Iterable
from typing import Any

import ipywidgets as widgets


def short(value: float) -> str:
    """A number with no needless digits, and a true minus sign."""
    return f"{value:,.10g}".replace("-", "−")


def between(first: float, last: float, step: float) -> list[float]:
    """Evenly spaced values with both ends included, free of rounding dust such as 0.30000000000000004."""
    return [round(first + count * step, 10) + 0 for count in range(round((last - first) / step) + 1)]


def slider(name: str, values: Iterable[float], start: float, show: Callable[[float], str] = short) -> Any:
    options = [(show(value), value) for value in values]
    return widgets.SelectionSlider(description=name, options=options, value=start)


def checkbox(name: str, start: bool = False) -> Any:
    return widgets.Checkbox(start, description=name, indent=False)


def play_button() -> Any:
    """A button that walks the slider after it to its end. live.js works it, so no timer outlives it."""
    button = '<button aria-label="play or pause" aria-pressed="false"></button>'
    return widgets.HTML(button).add_class("lesson-play")
