"""The book in Chromium, at a device scale of 2, from a server on loopback that compresses text.

Key presses are timed as in explorers.py, until the frame that holds the answer is presented.
"""

import random
import tempfile
from collections.abc import Iterator
from pathlib import Path
from statistics import median
from time import perf_counter, sleep
from typing import Any

from book.build import build
from book.serve import server
from lesson_utils.classroom.chapters import chapter_files
from tests.book.reader import CHAPTERS, DESKTOP, PHONE, answer, running
from tests.browser import chromium

from .explorers import STOPWATCH
from .table import Row

PRESSES, TURNS = 10, 2
BARE_SLIDER = """<input type="range" max="1000" oninput="this.nextElementSibling.textContent = this.value">
<p class="echo">500</p>"""
# The least that a picture can cost: one line across a blank of an explorer's size, and nothing else.
BARE_PICTURE = """<input type="range" max="1000" oninput="this.nextElementSibling.innerHTML =
  `<svg width='864' height='336'><path d='M0 330L864 ${this.value % 9}' stroke='black'/></svg>`">
<p class="echo"></p>"""
TRANSFERRED = """['navigation', 'resource'].flatMap(type => performance.getEntriesByType(type))
  .reduce((sum, entry) => sum + entry.transferSize, 0)"""


def rows() -> Iterator[Row]:
    with tempfile.TemporaryDirectory() as folder:
        build(chapter_files(), Path(folder))
        yield from measure(Path(folder))


def measure(site: Path) -> Iterator[Row]:
    frames = sum(file.stat().st_size for file in site.glob("book-files/frames/**/*.*"))
    yield Row("the book's recorded frames", frames / 1e6, "the limit", 25, within=1, unit="MB")
    with running(server(site)) as address, chromium() as browser:
        loads = [
            _first_load(browser, address, chapter.address, screen)
            for chapter in CHAPTERS
            for screen in (DESKTOP, PHONE)
            if chapter.explorers
        ]
        yield max(loads, key=lambda row: row.ours)
        presses = sorted(_key_presses(browser, address), key=lambda row: row.ours / (row.theirs or 1))
        for rank, row in (("median", presses[len(presses) // 2]), ("worst", presses[-1])):
            what = f"key press to picture in the book, **{rank}** of {len(presses)}: {row.what}"
            yield Row(what, row.ours, row.beside, row.theirs, within=1.2)
        yield _least_picture(browser)
        yield from _checks(browser, address)


def _first_load(browser: Any, address: str, name: str, screen: dict[str, int]) -> Row:
    """All that a first visit has fetched when its first explorer is live and on the screen."""
    with browser.new_context(viewport=screen) as context:
        page = context.new_page()
        page.goto(address + name)
        box = page.locator(".explorer[data-setting]").first
        box.scroll_into_view_if_needed()
        page.wait_for_load_state("networkidle")
        megabytes = page.evaluate(TRANSFERRED) / 1e6
    what = f"transferred before the first slider works, **worst** chapter: {name}"
    return Row(what, megabytes, "the limit", 1.5, within=1, unit="MB")


def _key_presses(browser: Any, address: str) -> Iterator[Row]:
    """Ours and the bare slider, which has a window to itself, take turns."""
    page, bare = _timed_page(browser), _timed_page(browser, BARE_SLIDER)
    for name, home in {name: chapter.address for chapter in CHAPTERS for name in chapter.explorers}.items():
        page.goto(address + home)
        box = page.locator(f"[data-explorer={name}][data-setting]").first
        box.locator(".frame").evaluate("frame => { frame.classList.add('echo'); startWatching(); }")
        box.scroll_into_view_if_needed()
        for control in box.locator("label").all():
            label = control.inner_text().splitlines()[0].strip()
            yield _beside_bare(f"{name}, {label}", control, bare, TURNS)
    page.close()
    bare.close()


def _least_picture(browser: Any) -> Row:
    with _timed_page(browser, BARE_PICTURE) as page, _timed_page(browser, BARE_SLIDER) as bare:
        return _beside_bare("a bare slider that moves one line across an empty picture", page, bare, turns=10)


def _timed_page(browser: Any, html: str = "") -> Any:
    page = browser.new_page(viewport=DESKTOP, device_scale_factor=2)
    page.add_init_script(STOPWATCH)
    page.goto(f"data:text/html,{html}")
    page.evaluate("startWatching()")
    return page


def _beside_bare(what: str, control: Any, bare: Any, turns: int) -> Row:
    ours, theirs = [], []
    for _ in range(turns):
        ours += _walk(control.locator("input"))
        theirs += _walk(bare.locator("input"))
    return Row(what, median(ours), "a bare slider that echoes text", median(theirs))


def _walk(control: Any) -> list[float]:
    """Step by step along a slider, turning back at its ends."""
    control.focus()
    key, times = "ArrowRight" if control.get_attribute("type") == "range" else "Space", []
    for _ in range(PRESSES):
        if key != "Space":
            key = {"0": "ArrowRight", control.get_attribute("max"): "ArrowLeft"}.get(
                control.input_value(), key
            )
        sleep(random.uniform(0.02, 0.04))  # so that presses fall at any point of a screen refresh
        control.page.keyboard.press(key)
        times.append(control.page.evaluate("answer()"))
    return times


def _checks(browser: Any, address: str) -> Iterator[Row]:
    with browser.new_context(viewport=DESKTOP) as context:
        page = context.new_page()
        page.set_default_timeout(120_000)
        page.goto(f"{address}01_sigmoid.html")
        for what in ("the first Check on a page, which starts Python", "a later Check"):
            started = perf_counter()
            answer(page, "sigmoid", "def my_sigmoid(z):\n    return 1 / (1 + np.exp(-z))")
            yield Row(f"in the book, {what}", 1000 * (perf_counter() - started))
