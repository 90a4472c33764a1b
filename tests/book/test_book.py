"""The real book, built once and read in Chromium, and small books with one fault each."""

import re
import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from sys import executable
from urllib.parse import unquote, urldefrag

import nbformat
import pytest
from axe_playwright_python.sync_playwright import Axe
from bs4 import BeautifulSoup
from nbformat.v4 import new_code_cell, new_markdown_cell, new_output

from lesson_utils.classroom.chapters import chapter_files
from tests.browser import chromium, write_notebook
from tests.commands import run

ROOT = Path(__file__).parents[2]
CHAPTERS = [file.stem for file in chapter_files()]
PHONE, DESKTOP = {"width": 360, "height": 740}, {"width": 1280, "height": 800}


class QuietHandler(SimpleHTTPRequestHandler):
    def log_message(self, *_):
        pass


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    folder = tmp_path_factory.mktemp("site")
    run(executable, ROOT / "book" / "build.py", folder)
    return folder


@pytest.fixture(scope="module")
def address(site):
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(QuietHandler, directory=site)) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}/"
        server.shutdown()


@pytest.fixture(scope="module")
def browser():
    with chromium() as running:
        yield running


@pytest.fixture
def page(browser, address):
    """A page that may ask only the book's own host, and must find all that it asks for."""
    page, faults = browser.new_page(viewport=PHONE), []
    page.route(lambda url: not url.startswith(address), lambda r: (faults.append(r.request.url), r.abort()))
    page.on("response", lambda answer: answer.status < 400 or faults.append(answer.url))
    page.on("pageerror", faults.append)
    yield page
    page.close()
    assert faults == []


def soup(file):
    return BeautifulSoup(file.read_text(encoding="utf-8"), "html.parser")


def violations(page):
    found = Axe().run(page, "article").response["violations"]
    return [(rule["id"], node["html"][:200]) for rule in found for node in rule["nodes"]]


def test_every_link_leads_to_a_page_and_a_place_that_exist(site):
    pages = {file.name: soup(file) for file in site.glob("*.html")}
    assert {f"{name}.html" for name in CHAPTERS} < set(pages)
    for name, page in pages.items():
        for link in page.select("article a[href]:not([href^=http])"):
            target, place = urldefrag(unquote(link["href"]))
            assert (target or name) in pages, f"{name} links to {link['href']}"
            assert not place or pages[target or name].find(id=place), f"{name} links to {link['href']}"


@pytest.mark.parametrize("chapter", chapter_files(), ids=CHAPTERS)
def test_every_picture_is_there_and_every_answer_is_folded(site, chapter):
    notebook = nbformat.read(chapter, as_version=4)
    outputs = [output.get("data", {}) for cell in notebook.cells for output in cell.get("outputs", [])]
    article = soup(site / f"{chapter.stem}.html").article
    assert len(article.select(".output:has(img)")) >= sum("image/png" in data for data in outputs) > 0
    assert all(picture.get("alt") for picture in article.select("img"))
    texts = [cell.source for cell in notebook.cells] + [data.get("text/html", "") for data in outputs]
    assert len(article.select("details:not([open])")) == "".join(texts).count("<details")


@pytest.mark.parametrize("name", ["index", *CHAPTERS])
def test_a_page_is_typeset_fits_a_phone_and_has_no_axe_violation(page, address, name):
    page.goto(f"{address}{name}.html")
    page.evaluate("window.MathJax?.startup.promise.then(() => document.fonts.ready).then(() => null)")
    page.evaluate("document.querySelectorAll('article details').forEach(fold => fold.open = true)")
    page.evaluate("new Promise(done => requestAnimationFrame(() => requestAnimationFrame(done)))")

    article = BeautifulSoup(page.inner_html("article"), "html.parser")
    assert len(article.select("mjx-container")) == len(article.select(".math"))
    assert article.select("mjx-merror, mjx-mtext[style*=red]") == []
    for typeset in article.select("mjx-container, pre, code, .output"):
        typeset.extract()
    assert re.findall(r".*(?:\$.+\$|\\[a-z(\[]|\*\*).*", article.text) == []

    assert page.evaluate("document.querySelector('article').scrollWidth") <= PHONE["width"]
    assert violations(page) == []
    page.set_viewport_size(DESKTOP)
    page.emulate_media(color_scheme="dark")
    page.reload()
    page.evaluate("window.MathJax?.startup.promise.then(() => null)")
    page.evaluate("document.querySelectorAll('article details').forEach(fold => fold.open = true)")
    assert violations(page) == []


def test_axe_sees_a_picture_without_alt_text(page, address):
    page.goto(address)
    page.evaluate("document.querySelector('article').append(new Image(20, 20))")
    assert [rule for rule, _ in violations(page)] == ["image-alt"]


def test_search_finds_the_chapter_on_softmax(page, address):
    page.set_viewport_size(DESKTOP)
    page.goto(address)
    page.locator("input[name=q]").fill("softmax")
    page.keyboard.press("Enter")
    page.locator("#search-results a[href^='07_fish.html']").first.click()
    page.wait_for_url("**/07_fish.html*")
    assert "softmax" in page.inner_text("article")


def build_small(folder, *cells, status=0):
    write_notebook(folder / "01_one.ipynb", new_markdown_cell("# One\n\n## The Last Part"), *cells)
    code = "import sys, pathlib, book.build as b; f = pathlib.Path(sys.argv[1]); "
    code += "b.build([f / '01_one.ipynb'], f / 'site')"
    return run(executable, "-c", code, folder, cwd=ROOT, status=status)


def test_stored_text_stays_text_and_no_cell_is_run(tmp_path):
    text = "<b>$1</b> ``` [a](02_two.ipynb)"
    cell = new_code_cell("raise SystemExit", outputs=[new_output("stream", text=text)])
    build_small(tmp_path, cell, new_markdown_cell("[back](01_one.ipynb#The-Last-Part)"))
    article = soup(tmp_path / "site" / "01_one.html").article
    assert article.select_one(".output pre").text == text
    assert article.find("a", string="back")["href"] == "#the-last-part"


def test_a_broken_link_fails_the_build(tmp_path):
    assert "02_absent" in build_small(tmp_path, new_markdown_cell("[next](02_absent.ipynb)"), status=1)


def test_a_picture_without_alt_text_fails_the_build(tmp_path):
    cell = new_code_cell("draw()", outputs=[new_output("display_data", {"image/png": "AAAA"})])
    assert "In 01_one.ipynb, a picture has no alt text" in build_small(tmp_path, cell, status=1)
