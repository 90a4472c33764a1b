"""A chapter's Markdown as HTML, with its links and its mathematics."""

import json
import re
import shutil
from collections.abc import Iterable
from urllib.parse import unquote, urldefrag, urlsplit

from bs4 import BeautifulSoup, Tag
from markdown_it import MarkdownIt
from mdit_py_plugins.dollarmath import dollarmath_plugin
from pygments import highlight
from pygments.formatters import HtmlFormatter
from pygments.lexers import PythonLexer

from book.assets import Assets
from book.packages import BOOK, MODULES, node

FONTS = MODULES / "@mathjax/mathjax-newcm-font/chtml/woff2"
SUMMARY = re.compile(r"(?<=<summary>).*?(?=</summary>)")


def coloured(code: str, language: str = "python", _options: str = "") -> str:
    """For another language this is empty, which leaves the code to Markdown."""
    return highlight(code, PythonLexer(), HtmlFormatter(nowrap=True)).rstrip() if language == "python" else ""


MARKDOWN = MarkdownIt("commonmark", {"highlight": coloured}).enable(["table", "strikethrough"])
MARKDOWN.use(dollarmath_plugin, double_inline=True, allow_labels=False)


def parse(html: str) -> BeautifulSoup:
    return BeautifulSoup(html, "html.parser")


def prose(markdown: str) -> str:
    tokens = MARKDOWN.parse(markdown)
    for token in tokens:
        if token.type == "html_block":  # Jupyter typesets the mathematics in a fold's title, too.
            token.content = SUMMARY.sub(lambda title: MARKDOWN.renderInline(title[0]), token.content)
    return MARKDOWN.renderer.render(tokens, MARKDOWN.options, {})


def anchor(heading: str) -> str:
    """The same for a heading and for JupyterLab's link to it, which keeps capitals and punctuation."""
    return re.sub("[^a-z0-9]+", "-", heading.lower()).lstrip("-0123456789").rstrip("-") or "section"


def mark_up(article: Tag) -> None:
    """Give the headings anchors, point links at the book's pages, and set the predictions apart."""
    for heading in article.select("h1, h2, h3, h4"):
        name = anchor(heading.text)
        while article.find(id=name):
            name += "-again"
        heading["id"] = name
    for link in _own_links(article):
        page, place = urldefrag(unquote(str(link["href"])))
        link["href"] = re.sub(r"\.ipynb$", ".html", page) + (place and f"#{anchor(place)}")
    for word in article.select("p > strong:first-child"):
        if word.parent and word.text.startswith("Predict"):
            word.parent["class"] = "predict"
        elif word.text == "Your turn.":  # It asks for a cell to be changed, and here only exercises can be.
            word.string = "Your turn, in JupyterLab."
    for table in article.select("table"):
        table.wrap(Tag(name="div", attrs={"class": "table"}))
    for corner in article.select("th:empty"):  # pandas leaves these, and a screen reader would announce them
        corner.name = "td"


def _own_links(page: Tag) -> list[Tag]:
    return [link for link in page.select("a[href]") if not urlsplit(str(link["href"])).scheme]


def check_links(articles: dict[str, Tag]) -> None:
    """`articles` holds each page under its file's name."""
    for name, article in articles.items():
        for link in _own_links(article):
            page, place = urldefrag(str(link["href"]))
            target = articles.get(page or name)
            if target is None or (place and not target.find(id=place)):
                raise ValueError(f"In {name}, the link “{link.text}” leads nowhere: {link['href']}")


def typeset(articles: Iterable[Tag], assets: Assets) -> str:
    """Replace each formula's TeX with MathJax's HTML. Returns the address of the style sheet for it."""
    formulas = [formula for article in articles for formula in article.select(".math")]
    asked = [{"tex": formula.text, "display": formula.name == "div"} for formula in formulas]
    answer = json.loads(node(BOOK / "typeset.js", given=json.dumps(asked)))
    for formula, html in zip(formulas, answer["html"], strict=True):
        formula.clear()
        formula.append(parse(re.sub(r' data-latex(-item)?="[^"]*"', "", html)))
    (assets.folder / "fonts").mkdir(parents=True)
    for font in set(re.findall(r"fonts/([\w-]+\.woff2)", answer["css"])):
        shutil.copy(FONTS / font, assets.folder / "fonts")
    return assets.add("maths.css", answer["css"].encode())
