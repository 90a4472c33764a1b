"""The book as something to read: its text, its pictures and its search."""

import re
from urllib.parse import unquote, urldefrag

import pytest

from book.prose import parse
from tests.book.reader import CHAPTERS, DESKTOP, PHONE, violations

ADDRESSES = [chapter.address for chapter in CHAPTERS]
OPEN_FOLDS = """async () => {
  document.querySelectorAll('details').forEach(fold => fold.open = true);
  await document.fonts.ready;
  await new Promise(done => requestAnimationFrame(() => requestAnimationFrame(done)));
}"""
WITH_SCROLLBARS = """[...document.querySelectorAll('span.math, span.math *')]
  .filter(part => /auto|scroll/.test(getComputedStyle(part).overflow)).length"""


def soup(file):
    return parse(file.read_text(encoding="utf-8"))


def test_every_link_leads_to_a_page_and_a_place_that_exist(site):
    pages = {file.name: soup(file) for file in site.glob("*.html")}
    assert set(pages) == {"index.html", "search.html", *ADDRESSES}
    for name, page in pages.items():
        for link in page.select("a[href]:not([href^=http])"):
            target, place = urldefrag(unquote(link["href"]))
            assert (target or name) in pages, f"{name} links to {link['href']}"
            assert not place or pages[target or name].find(id=place), f"{name} links to {link['href']}"


@pytest.mark.parametrize("chapter", CHAPTERS, ids=ADDRESSES)
def test_every_picture_is_there_every_answer_is_folded_and_no_markup_is_left(site, chapter):
    cells = chapter.notebook.cells
    outputs = [output.get("data", {}) for cell in cells for output in cell.get("outputs", [])]
    article = soup(site / chapter.address).article
    assert len(article.select(".picture")) >= sum("image/png" in data for data in outputs) > 0
    assert all(picture["alt"] and (site / picture["src"]).exists() for picture in article.select("img"))
    texts = [cell.source for cell in cells] + [data.get("text/html", "") for data in outputs]
    assert len(article.select("details:not([open])")) == "".join(texts).count("<details")
    assert len(article.select(".math > mjx-container")) == len(article.select(".math"))
    for finished in article.select("mjx-container, pre, code, .output"):
        finished.extract()
    assert re.findall(r".*(?:\$.+\$|\\[a-z(\[]|\*\*).*", article.text) == []


@pytest.mark.parametrize("name", ["index.html", "search.html?q=odds", *ADDRESSES])
@pytest.mark.parametrize(
    ("screen", "scheme"), [(PHONE, "light"), (DESKTOP, "dark")], ids=["phone", "desktop"]
)
def test_a_page_fits_the_screen_and_axe_finds_nothing(visit, name, screen, scheme):
    page = visit(name, screen, color_scheme=scheme)
    page.wait_for_function("!document.querySelector('.editor > pre, .explorer:not([data-setting])')")
    page.evaluate(OPEN_FOLDS)
    assert page.evaluate("document.documentElement.scrollWidth") <= screen["width"]
    assert page.evaluate(WITH_SCROLLBARS) == 0
    assert violations(page) == []


def test_axe_sees_a_picture_without_alt_text(visit):
    page = visit("index.html")
    page.evaluate("document.querySelector('article').append(new Image(20, 20))")
    assert [rule for rule, _ in violations(page)] == ["image-alt"]


def test_on_a_phone_a_picture_of_three_panels_shows_each_at_nearly_its_own_size(visit):
    picture = visit("01_sigmoid.html", PHONE).locator(".picture:has([alt^='One model on three scales'])")
    assert picture.locator(".pane").count() == 3
    assert all(image.bounding_box()["width"] > 800 for image in picture.locator("img").all())


def test_on_a_phone_a_tap_enlarges_a_picture_and_the_contents_open(visit):
    page = visit("01_sigmoid.html", PHONE)
    image = page.locator(".output .pane:only-child img").first
    image.tap()
    assert image.bounding_box()["width"] > 2 * PHONE["width"]
    page.get_by_role("button", name="Contents").tap()
    page.locator("#contents a[href^='02_']").tap()
    page.wait_for_url("**/02_likelihood.html")


def test_with_no_javascript_the_book_is_still_and_whole(visit):
    page = visit("01_sigmoid.html", java_script_enabled=False)
    assert page.locator("input:visible, article button:visible").count() == 0
    assert page.locator("[data-explorer=curve] img").is_visible()
    text = page.inner_text("article")
    for expected in ('check("sigmoid", my_sigmoid)', "Hint 1", "It multiplies the odds", "called right"):
        assert expected in text
    assert page.locator("mjx-math").first.is_visible()


def results(visit, query):
    page = visit("01_sigmoid.html")
    page.get_by_role("searchbox").fill(query)
    page.keyboard.press("Enter")
    page.locator("#search-summary:not(:empty)").wait_for()
    return page.locator("#search-results")


@pytest.mark.parametrize(
    ("query", "chapter"),
    [("Challenger", "08"), ("regularisation", "09"), ("softmax", "07"), ("margin loss", "05"), ("ROC", "10")],
)
def test_search_puts_the_right_chapter_first(visit, query, chapter):
    assert results(visit, query).locator("a").first.get_attribute("href").startswith(chapter)


def test_search_shows_no_tex_and_nothing_that_is_folded(visit):
    found = results(visit, "sigmoid").inner_text()
    assert "σ" in found
    assert not re.search(r"\\|\$|Hint 1|Solution, explained|What happened", found)
    assert "doctor_slope" in CHAPTERS[1].file.read_text(encoding="utf-8")  # in the challenge's folded answer
    assert results(visit, "doctor_slope").inner_text() == ""


def test_a_query_stays_text(visit):
    page = results(visit, "<img src=x>").page
    assert "“<img src=x>” is in none" in page.inner_text("#search-summary")
