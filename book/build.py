"""Build the course as a static site, with live explorers and exercises."""

import argparse
import re
import shutil
import sys
from contextlib import suppress
from dataclasses import asdict
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from book import packages
from book.assets import FOLDER, Assets, add_programs, as_script
from book.frames import add_recordings
from book.pages import PARTS, TEMPLATES, Chapter, article, explorer
from book.prose import check_links, typeset
from book.search import sections
from book.serve import server
from book.tasks import send_to_jupyter
from lesson_utils.classroom.chapters import chapter_files, learners_copy

FRONT_EXPLORER = "curve"
OUR_STYLE_SHEET = re.compile(rb'href="(book-files/book-|_static/book\.css)')  # as any release links to it


def build(files: list[Path], site: Path) -> None:
    """Raises ValueError, and leaves `site` as it was, on a fault such as a broken link."""
    _refuse_to_overwrite(site, ["index.html", "search.html", *(f"{file.stem}.html" for file in files)])
    packages.install()
    with TemporaryDirectory() as scratch:
        draft = Path(scratch, "site")
        assets = Assets(draft)
        programs = add_programs(assets, Path(scratch))
        for name, page in _pages([Chapter(file) for file in files], assets, programs).items():
            (draft / name).write_text(page, encoding="utf-8")
        shutil.rmtree(site / FOLDER, ignore_errors=True)
        shutil.copytree(draft, site, dirs_exist_ok=True)


def _refuse_to_overwrite(site: Path, pages: list[str]) -> None:
    for folder in (site, *site.parents):
        if folder.exists() and not folder.is_dir():
            raise ValueError(f"{folder} is a file. Name a folder for the book, or none to use site/.")
    for page in (site / name for name in pages):
        if page.exists() and not OUR_STYLE_SHEET.search(page.read_bytes()):
            raise ValueError(f"{page} is not the book's, and would be replaced. Name another folder.")


def _pages(chapters: list[Chapter], assets: Assets, programs: dict[str, Any]) -> dict[str, str]:
    names = {name for chapter in chapters for name in chapter.explorers}
    recordings = add_recordings(names | {FRONT_EXPLORER}, assets)
    send_to_jupyter([chapter.tasks for chapter in chapters])
    articles = {}
    for chapter in chapters:
        try:
            articles[chapter.address] = article(chapter, assets, recordings, PARTS.contents(chapters))
        except ValueError as error:
            raise ValueError(f"In {chapter.file.name}, {error}.") from None
    check_links(articles)
    maths = typeset(articles.values(), assets)
    index = [section for address, body in articles.items() for section in sections(address, body)]

    def page(template: str, shown: list[str], data: dict[str, Any], **more: Any) -> str:
        data |= {"explorers": {name: recordings[name] for name in shown}, "python": programs["python"]}
        data |= {"worker": programs["worker.js"], "editor": programs["editor.js"]}
        usual = {"chapters": chapters, "programs": programs, "maths": maths, "parts": PARTS, "chapter": None}
        return TEMPLATES.get_template(template).render(usual | more, data={"tasks": []} | data)

    first = explorer(FRONT_EXPLORER, recordings[FRONT_EXPLORER])
    pages = {
        "index.html": page("front.html", [FRONT_EXPLORER], {}, explorer=first, explorer_count=len(names)),
        "search.html": page("search.html", [], {"index": assets.add("index.js", as_script(index))}),
    }
    for chapter in chapters:
        copy = assets.add("notebooks/chapter.js", as_script(learners_copy(chapter.file)))
        data = {
            "tasks": list(map(asdict, chapter.tasks)),
            "notebook": {"name": chapter.file.name, "url": copy},
        }
        body = articles[chapter.address]
        pages[chapter.address] = page("chapter.html", chapter.explorers, data, chapter=chapter, article=body)
    return pages


def main() -> None:
    parser = argparse.ArgumentParser(prog="python start.py book", description=__doc__)
    default = packages.BOOK.parent / "site"
    parser.add_argument("site", nargs="?", type=Path, default=default, metavar="DIR", help="default: site/")
    parser.add_argument("--serve", action="store_true", help="then serve it, to this computer alone")
    parser.add_argument("--port", type=int, default=8000, help="for --serve (default: 8000)")
    given = parser.parse_args()
    site = given.site.resolve()
    try:
        # Saved work belongs to an address, so a busy port is refused, and not swapped for another.
        serving = server(site, given.port) if given.serve else None
        build(chapter_files(), site)
    except ValueError as error:
        sys.exit(str(error))
    except OSError as error:
        sys.exit(f"The book could not be written. {error}")
    if serving is None:
        print(
            f"The book is ready in {site}. Put that folder on any web server, or add --serve to try it here."
        )
        return
    print(f"The book is at http://127.0.0.1:{serving.server_port}/ until you press Ctrl-C.", flush=True)
    with serving, suppress(KeyboardInterrupt):
        serving.serve_forever()


if __name__ == "__main__":
    main()
