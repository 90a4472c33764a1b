"""List the slides that are too full for large text: `python -m tools.slides [notebooks/X.ipynb ...]`.

It presents the stored outputs at 1280×720, so refresh a chapter first.
"""

import argparse
import tempfile
from pathlib import Path

from tests.browser import chromium, jupyterlab
from tests.course import CHAPTERS
from tests.deck import LARGE_TEXT, open_lab, present, presses


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m tools.slides", description=__doc__)
    parser.add_argument("chapters", nargs="*", type=Path, default=CHAPTERS)
    parser.add_argument("--pictures", type=Path, metavar="FOLDER", help="save a picture of each slide here")
    given = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder, chromium() as browser, jupyterlab(folder) as lab:
        page = open_lab(browser, lab)
        for path in given.chapters:
            present(page, lab, path)
            slides = {}
            for seen in presses(page):
                slides[seen["slide"]] = seen
                if given.pictures:
                    page.screenshot(path=given.pictures / f"{path.stem}_{seen['slide']:02}.png")
            print(f"{path.name}: {len(slides)} slides")
            for number, seen in slides.items():
                if seen["text"] < LARGE_TEXT:
                    scrolls = f", and scrolls by {seen['scrolled']:.0f} px" if seen["scrolled"] else ""
                    print(f"  {number}. {seen['title']}: shrinks to {seen['text']:g} px{scrolls}")


if __name__ == "__main__":
    main()
