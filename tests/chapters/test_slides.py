"""Every chapter, presented on a projector with JupyterLab's default settings."""

import shutil

import pytest

from tests.browser import chromium, command, jupyterlab, open_notebook, stop_kernel
from tests.course import CHAPTERS, cells

NOTEBOOK = "jupyterapp.shell.currentWidget.content"
MEASURE = """async () => {
  const shown = [...document.querySelectorAll('.jp-Cell.jp-deck-mod-visible')];
  await Promise.all(shown.flatMap(cell => [...cell.querySelectorAll('img')].map(image => image.decode())));
  for (let frame = 0; frame < 4; frame++) await new Promise(requestAnimationFrame);
  const frame = document.querySelector('.jp-Deck .jp-WindowedPanel-outer').getBoundingClientRect();
  const wide = '.jp-RenderedHTMLCommon, .jp-OutputArea-output, .cm-scroller';
  return {
    cut_at_top: shown[0].getBoundingClientRect().top < Math.max(0, frame.top),
    cut_at_bottom: shown.at(-1).getBoundingClientRect().bottom > Math.min(innerHeight, frame.bottom),
    too_wide: shown.some(c => [...c.querySelectorAll(wide)].some(e => e.scrollWidth > e.clientWidth + 2)),
    answer_shown: shown.some(cell => cell.querySelector('details[open]')),
    broken_maths: shown.some(cell => cell.querySelector('mjx-merror')),
  };
}"""


@pytest.fixture(scope="module")
def stage(tmp_path_factory):
    no_settings = f"--LabApp.user_settings_dir={tmp_path_factory.mktemp('settings')}"
    with chromium() as browser, jupyterlab(tmp_path_factory.mktemp("lab"), no_settings) as lab:
        yield lab, browser.new_page(viewport={"width": 1280, "height": 720})


def select(page, cell):
    page.evaluate(f"{NOTEBOOK}.activeCellIndex = {cell}")


@pytest.mark.parametrize("chapter", range(13))
def test_the_arrow_key_visits_every_slide_and_each_fits_with_its_explorer_live(stage, chapter):
    lab, page = stage
    listed = cells(chapter)
    shutil.copy(CHAPTERS[chapter], lab.folder)
    open_notebook(page, lab.address(CHAPTERS[chapter].name))
    for n, cell in enumerate(listed):
        if cell.cell_type == "code" and "explorers" in cell.source:
            select(page, n)
            command(page, "notebook:run-cell")
    select(page, 0)
    command(page, "deck:start")

    faults = []
    page.set_default_timeout(30_000)
    for n, cell in enumerate(listed):
        page.wait_for_function(f"{NOTEBOOK}.widgets[{n}].node.matches('.jp-deck-mod-visible.jp-mod-active')")
        if "slideshow" in cell.metadata:
            faults += [(cell.source[:40], fault) for fault, found in page.evaluate(MEASURE).items() if found]
        page.keyboard.press("ArrowRight")
    stop_kernel(page)
    assert faults == []
