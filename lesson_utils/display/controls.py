"""The explorers' controls. Each takes discrete values, has a name, and works from the keyboard."""

from collections.abc import Callable, Iterable
from typing import Any

import ipywidgets as widgets

PLAY_MILLISECONDS = 120

# ipywidgets names neither a slider's handle nor the play button, and has a screen reader announce a
# slider's position in place of its value. This runs once in the browser, as the picture loads.
NAME_THE_CONTROLS = """
const explorer = this.closest('.lesson-explorer');
for (const slider of explorer.querySelectorAll('.widget-slider')) {
  const handle = slider.querySelector('[role=slider]'), value = slider.querySelector('.widget-readout');
  handle.setAttribute('aria-label', slider.querySelector('label').textContent);
  value.inert = true;
  const announce = () => handle.setAttribute('aria-valuetext', value.textContent);
  slider.querySelector('.noUi-target').noUiSlider.on('update', announce);
}
explorer.querySelector('.widget-play button')?.setAttribute('aria-label', 'play or pause');
explorer.querySelector('.lesson-frame .widget-html-content').setAttribute('role', 'status');
// Left to bubble up, these keys would also change the slide or the selected cell.
explorer.querySelector('.lesson-controls').onkeydown = event => {
  const ours = /^(Arrow.*|Page.*|Home|End|Enter| )$/.test(event.key);
  if (ours && !(event.shiftKey || event.ctrlKey || event.metaKey || event.altKey)) event.stopPropagation();
};
"""


def short(value: float) -> str:
    """A number with no needless digits, and a true minus sign."""
    return f"{value:,.10g}".replace("-", "−")


def between(first: float, last: float, step: float) -> list[float]:
    """Evenly spaced values with both ends included, free of rounding dust such as 0.30000000000000004."""
    return [round(first + count * step, 10) + 0 for count in range(round((last - first) / step) + 1)]


def slider(name: str, values: Iterable[float], start: float, show: Callable[[float], str] = short) -> Any:
    options = [(show(value), value) for value in values]
    return widgets.SelectionSlider(description=name, options=options, value=start)


def checkbox(name: str) -> Any:
    return widgets.Checkbox(description=name, indent=False)


def play_button(target: Any) -> Any:
    """A button that walks the slider `target` to its end, from its start if it is there already."""
    # Its value is only a clock. Linked to the slider, it would cost a second message on every move.
    play = widgets.Play(max=10**9, interval=PLAY_MILLISECONDS, show_repeat=False)
    last = len(target.options) - 1

    def tick(_: Any) -> None:
        target.index = min(target.index + 1, last)
        if target.index == last:
            play.playing = False

    def rewind(_: Any) -> None:
        if play.playing and target.index == last:
            target.index = 0

    play.observe(tick, "value")
    play.observe(rewind, "playing")
    return play
