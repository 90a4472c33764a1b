"""From a key press to the new picture, in JupyterLab and Chromium at a device scale of 2.

The clock runs from the key's event until Chromium presents the frame that holds the answer, so it
includes painting. Ours and the peers share one page and one kernel, and take turns.
"""

import os
import random
import tempfile
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import takewhile
from pathlib import Path
from statistics import median
from time import monotonic, perf_counter, sleep
from typing import Any

import nbformat
from jupyter_client.manager import start_new_kernel

from lesson_utils import explorers
from tests.browser import chromium, jupyterlab, open_notebook, run_all, stop_kernel, write_notebook

from .peers import under_way
from .table import Row

ROOT = Path(__file__).parents[1]
# Key presses for each control. The slow ways need fewer, since a screen refresh is less of their time.
PRESSES = {"ours": 20, "echo": 20, "with_interact": 6, "with_ipympl": 6}
WAYS = list(PRESSES)
TURNS, DRAGS, DRAG_SECONDS, KERNELS = 2, 3, 2, 9
USUAL_IMPORTS = "import pandas, matplotlib.pyplot, seaborn, sklearn.linear_model"

# When an answer reaches the page, `stamp` adds a dot of text to the same frame. Chromium's Element Timing
# then reports when that frame was presented. The dot lies on the control: Chromium redraws one rectangle
# round all that changed, and a dot elsewhere would stretch it.
STOPWATCH = """{
  let acted, shown, dot, x = 0, y = 0;
  const stamp = () => {
    dot?.remove();
    dot = Object.assign(document.createElement('div'), {textContent: '.'});
    dot.style = `position: fixed; top: ${y}px; left: ${x}px; width: 20px; height: 20px; contain: strict;
      z-index: 9999; pointer-events: none`;
    dot.setAttribute('elementtiming', 'answer');
    document.body.append(dot);
  };
  for (const type of ['keydown', 'mousemove']) addEventListener(type, event => {
    acted = event.timeStamp;
    ({x, y} = event.key ? event.target.getBoundingClientRect() : event);
  }, true);
  // A checkbox changes as the space bar comes up.
  addEventListener('keyup', event => event.key === ' ' && (acted = event.timeStamp), true);
  new PerformanceObserver(list => shown = list.getEntries().at(-1).renderTime).observe({type: 'element'});
  window.waited = () => shown > acted && shown - acted;
  window.answer = () => new Promise((resolve, reject) => {
    const poll = () => waited() ? resolve(waited())
      : performance.now() - acted > 30000 ? reject(Error('no answer')) : setTimeout(poll, 25);
    poll();
  });

  const text = new MutationObserver(stamp);
  const pictures = new MutationObserver(changes => {
    const image = changes.flatMap(change => [...change.addedNodes])
      .map(node => node.matches?.('img') ? node : node.querySelector?.('img')).find(Boolean);
    if (image) image.complete ? stamp() : image.addEventListener('load', stamp);
  });
  const drawImage = CanvasRenderingContext2D.prototype.drawImage;
  CanvasRenderingContext2D.prototype.drawImage = function (source, ...place) {
    drawImage.call(this, source, ...place);
    if (source instanceof HTMLImageElement) stamp();
  };
  window.startWatching = () => {
    const inside = {childList: true, subtree: true};
    document.querySelectorAll('.lesson-frame, .echo').forEach(node => text.observe(node, inside));
    document.querySelectorAll('.widget-interact .widget-output').forEach(it => pictures.observe(it, inside));
  };
}"""

ALL_SHARP = """[...document.querySelectorAll('.widget-interact img, .jupyter-matplotlib canvas')]
  .filter(picture => Math.abs((picture.naturalWidth ?? picture.width) - 1728) < 50).length >= 2
  && document.querySelector('.jupyter-matplotlib canvas')?.width === 1728"""


@dataclass(frozen=True)
class Timing:
    """One control's median milliseconds under each of WAYS, and ours over first visits alone."""

    name: str
    times: dict[str, float]
    first_visits: float


def rows() -> Iterator[Row]:
    yield from _first_explorer()
    timings: list[Timing] = []
    drags: list[Row] = []
    with tempfile.TemporaryDirectory() as folder, jupyterlab(folder) as lab, chromium() as browser:
        for name in explorers.__all__:
            page = _open(browser, lab, name)
            explorer = under_way(name)
            controls = list(explorer.controls.values())
            found = [_time_control(page, name, controls, index) for index in range(len(controls))]
            longest = max(range(len(controls)), key=lambda index: len(_options(controls[index])))
            if name == "learning_rate":  # its heaviest pictures: 2,000 steps that zigzag
                found.append(_time_control(page, "learning_rate at 2,000 steps", controls, 0, others="End"))
            drags.append(_compare_drag(page, found[longest].name, _control(page, "ours", longest)))
            yield from (row for timing in found for row in _compare(timing))
            yield drags[-1]
            timings += found
            stop_kernel(page)
            page.close()
    yield from _summary(timings, drags)


def _compare(timing: Timing) -> list[Row]:
    name, times = timing.name, timing.times
    return [
        Row(name, times["ours"], "`interact`, redrawing only what moves", times["with_interact"]),
        Row(name, times["ours"], "ipympl", times["with_ipympl"], faster=3),
        Row(name, times["ours"], "an echo slider", times["echo"], within=1.5),
    ]


def _summary(timings: list[Timing], drags: list[Row]) -> Iterator[Row]:
    def cost(row: Any) -> float:
        return row.ours / row.theirs

    for group in [*zip(*map(_compare, timings), strict=True), drags]:
        ranked = sorted(group, key=cost)
        middle, worst = ranked[len(ranked) // 2], ranked[-1]
        within = 1.15 if middle.beside == "an echo slider" else middle.within
        yield Row(
            f"**median** of {len(group)}", middle.ours, middle.beside, middle.theirs, middle.faster, within
        )
        yield Row(
            f"**worst**, {worst.what}", worst.ours, worst.beside, worst.theirs, worst.faster, worst.within
        )
    firsts, echoes = [timing.first_visits for timing in timings], [timing.times["echo"] for timing in timings]
    yield Row(
        "**median**, first visits to a value only",
        median(firsts),
        "an echo slider",
        median(echoes),
        within=1.5,
    )


def _open(browser: Any, lab: Any, name: str) -> Any:
    setup = (
        f"import sys; sys.path.append({str(ROOT)!r})\nfrom benchmarks import peers\n"
        f"ours = peers.under_way({name!r})"
    )
    write_notebook(lab.folder / f"{name}.ipynb", setup, "ours", *(f"peers.{way}(ours)" for way in WAYS[1:]))
    page = browser.new_page(viewport={"width": 1400, "height": 900}, device_scale_factor=2)
    page.add_init_script(STOPWATCH)
    open_notebook(page, lab.address(f"{name}.ipynb"))
    run_all(page)
    page.wait_for_function(ALL_SHARP)
    page.evaluate("startWatching()")
    return page


def _options(control: Any) -> Any:
    return getattr(control, "options", (False, True))


def _control(page: Any, way: str, index: int) -> Any:
    cell = page.locator(".jp-CodeCell").nth(1 + WAYS.index(way))
    return cell.locator("[role=slider], input[type=checkbox]").nth(index)


def _show(page: Any, way: str) -> None:
    cell = page.locator(".jp-CodeCell").nth(1 + WAYS.index(way))
    cell.evaluate("cell => cell.scrollIntoView({block: 'center'})")
    page.wait_for_timeout(150)


def _walk(control: Any, presses: int) -> list[tuple[str, int]]:
    """Keys that cross a control's range and turn back at its ends, each with the position that it reaches."""
    if not hasattr(control, "options"):
        return [("Space", (1 + press) % 2) for press in range(presses)]
    count, place, direction = len(control.options), control.index, 1
    stride, keys = (5, ("PageDown", "PageUp")) if count > 50 else (1, ("ArrowLeft", "ArrowRight"))
    walk = []
    for _ in range(presses):
        if place == (count - 1 if direction > 0 else 0):
            direction = -direction
        place = min(max(place + direction * stride, 0), count - 1)
        walk.append((keys[direction > 0], place))
    return walk


def _press(page: Any, key: str) -> float:
    sleep(random.uniform(0.02, 0.04))  # so that presses fall at any point of a screen refresh
    page.keyboard.press(key)
    return page.evaluate("answer()")


def _time_control(page: Any, name: str, controls: list[Any], index: int, others: str | None = None) -> Timing:
    control = controls[index]
    times: dict[str, list[float]] = {way: [] for way in WAYS}
    if others:
        for way in WAYS:
            _control(page, way, 1).press(others)
            page.wait_for_timeout(1000)
    for turn in range(TURNS):
        for way, presses in PRESSES.items():
            _show(page, way)
            _control(page, way, index).focus()
            for key, _ in _walk(control, presses)[turn * presses // TURNS : (turn + 1) * presses // TURNS]:
                times[way].append(_press(page, key))
    _put_back(page, control, index)
    places = [place for _, place in _walk(control, PRESSES["ours"])]
    new_places = set(places) - {getattr(control, "index", 0)}
    firsts = [times["ours"][places.index(place)] for place in new_places]
    medians = {way: median(taken) for way, taken in times.items()}
    return Timing(f"{name}, {control.description}", medians, median(firsts))


def _put_back(page: Any, control: Any, index: int) -> None:
    """Return a slider to its default under each way, so that the next starts from the usual picture."""
    if hasattr(control, "options"):
        for way in WAYS:
            _control(page, way, index).evaluate(
                "(handle, place) => handle.closest('.noUi-target').noUiSlider.set(place)", control.index
            )
        page.wait_for_timeout(1000)


def _compare_drag(page: Any, name: str, handle: Any) -> Row:
    drags, presses = [], []
    for _ in range(DRAGS):
        drags.append(_drag(page, handle))
        handle.focus()
        presses += [_press(page, key) for key in ("ArrowLeft", "ArrowRight", "ArrowLeft")]
    return Row(f"{name}: end of a drag", median(drags), "one key press", median(presses), within=2)


def _drag(page: Any, handle: Any) -> float:
    """Sweep a slider to and fro, and time its last move, from one end to the middle."""
    _show(page, "ours")
    track = handle.locator("xpath=ancestor::*[contains(@class, 'noUi-base')]").bounding_box()
    handle.hover()
    page.mouse.down()
    started, height = monotonic(), track["y"] + track["height"] / 2
    while (elapsed := monotonic() - started) < DRAG_SECONDS:
        page.mouse.move(track["x"] + track["width"] * abs(4 * elapsed % 2 - 1), height)
    page.mouse.move(track["x"], height)
    page.mouse.move(track["x"] + track["width"] / 2, height)
    page.wait_for_timeout(600)  # any backlog would arrive now, and count
    waited = page.evaluate("answer()")
    page.mouse.up()
    return waited


def _first_explorer() -> Iterator[Row]:
    chapter = nbformat.read(ROOT / "notebooks" / "01_sigmoid.ipynb", as_version=4)
    code = [cell.source for cell in chapter.cells if cell.cell_type == "code"]
    before = len(list(takewhile(lambda source: "explorers.tangent()" not in source, code)))
    rounds = [(_in_new_kernel(code[: before + 1]), _in_new_kernel([USUAL_IMPORTS])) for _ in range(KERNELS)]
    beside = "importing pandas, pyplot, seaborn and scikit-learn"
    for part, what, goal in ((0, "", 2), (1, ", with the kernel's own start on both sides", None)):
        ours, theirs = (median(pair[side][part] for pair in rounds) for side in (0, 1))
        yield Row(f"a new kernel to chapter 1's first explorer{what}", ours, beside, theirs, faster=goal)


def _in_new_kernel(cells: list[str]) -> tuple[float, float]:
    """The milliseconds to run `cells` and receive their output, without and with the kernel's start."""
    launched = perf_counter()
    # A learner's Python keeps its compiled modules, whatever this shell asks for.
    environment = os.environ | {"PYTHONDONTWRITEBYTECODE": ""}
    manager, client = start_new_kernel(extra_arguments=["--log-level=ERROR"], env=environment)
    try:
        ready = perf_counter()
        for cell in cells:
            reply = client.execute_interactive(cell, output_hook=lambda _: None)["content"]
            if reply["status"] != "ok":
                raise RuntimeError(f"{reply['ename']}: {reply['evalue']}")
        return 1000 * (perf_counter() - ready), 1000 * (perf_counter() - launched)
    finally:
        client.stop_channels()
        manager.shutdown_kernel(now=True)
