"""Build the course as a static site, from the outputs stored in the chapters. No cell is run."""

import argparse
import re
import sys
from collections.abc import Iterator
from html import escape
from pathlib import Path
from tempfile import TemporaryDirectory

import nbformat
from docutils.nodes import make_id
from nbformat import NotebookNode
from sphinx.cmd.build import build_main

from lesson_utils.classroom.chapters import chapter_files

BOOK = Path(__file__).parent
MARKDOWN_LINK = re.compile(r"\]\((\d\d_\w+\.ipynb)?(?:#([^)]+))?\)")
HTML_LINK = re.compile(r'(<a href="\d\d_\w+)\.ipynb')
SUMMARY = re.compile(r"<summary>.*?</summary>", re.DOTALL)
INLINE_MATHS = re.compile(r"\$([^$]+)\$")
TYPESET = r'<span class="math">\\(\1\\)</span>'


def fenced(kind: str, text: str) -> str:
    fence = "`" * max([3, *(len(run) + 1 for run in re.findall("`+", text))])
    return f"{fence}{kind}\n{text}\n{fence}"


def book_link(link: re.Match[str]) -> str:
    """JupyterLab keeps a heading's capitals and punctuation in its anchor. The book drops them."""
    page, heading = link.groups("")
    return f"]({page.replace('.ipynb', '.md')}{heading and '#'}{make_id(heading)})"


def prose(markdown: str) -> str:
    markdown = HTML_LINK.sub(r"\1.html", MARKDOWN_LINK.sub(book_link, markdown))
    # Jupyter typesets the maths in a <summary>. Sphinx takes that line as finished HTML.
    return SUMMARY.sub(lambda line: INLINE_MATHS.sub(TYPESET, line[0]), markdown)


def output_html(output: NotebookNode) -> str:
    data = output.get("data", {})
    if "text/html" in data:
        # pandas fills a table's corner with empty headers, which a screen reader would announce.
        return HTML_LINK.sub(r"\1.html", data["text/html"]).replace("<th></th>", "<td></td>")
    if "image/png" in data:
        alt = output.metadata.get("image/png", {}).get("alt")
        if not alt:
            raise ValueError(f"a picture has no alt text: {data.get('text/plain')}")
        return f'<img alt="{escape(alt)}" src="data:image/png;base64,{data["image/png"]}">'
    if output.output_type == "error":
        return f"<pre>{escape(f'{output.ename}: {output.evalue}')}</pre>"
    text = output.get("text") or data.get("text/plain")
    return f"<pre>{escape(text.rstrip())}</pre>" if text else ""


def blocks(notebook: NotebookNode) -> Iterator[str]:
    """The chapter, as MyST Markdown."""
    for cell in notebook.cells:
        if cell.cell_type == "markdown":
            yield prose(cell.source)
        elif cell.cell_type == "code" and cell.source.strip():
            yield fenced("python", cell.source)
            for output in cell.outputs:
                if "text/markdown" in output.get("data", {}):
                    yield prose(output.data["text/markdown"])
                elif html := output_html(output):
                    yield fenced("{raw} html", f'<div class="output">{html}</div>')


def build(chapters: list[Path], site: Path) -> None:
    """Raises ValueError on a picture without alt text, a broken link, or any other warning."""
    with TemporaryDirectory() as scratch:
        source = Path(scratch, "source")
        source.mkdir()
        contents = fenced("{toctree}", "\n".join([":maxdepth: 1", "", *(file.stem for file in chapters)]))
        cover = (BOOK / "cover.md").read_text(encoding="utf-8")
        (source / "index.md").write_text(f"{cover}\n{contents}", encoding="utf-8")
        for chapter in chapters:
            try:
                page = "\n\n".join(blocks(nbformat.read(chapter, as_version=4)))
            except ValueError as error:
                raise ValueError(f"In {chapter.name}, {error}") from None
            (source / f"{chapter.stem}.md").write_text(page, encoding="utf-8")
        options = [
            "--quiet",
            "--fail-on-warning",
            "--conf-dir",
            str(BOOK),
            "--doctree-dir",
            f"{scratch}/cache",
        ]
        if build_main([*options, str(source), str(site)]):
            raise ValueError("The book has the faults listed above.")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(prog="python start.py book", description=__doc__)
    parser.add_argument("site", nargs="?", type=Path, default=BOOK.parent / "site", metavar="DIR")
    site = parser.parse_args().site.resolve()
    try:
        build(chapter_files(), site)
    except ValueError as error:
        sys.exit(str(error))
    print(f"The book is ready. Open {(site / 'index.html').as_uri()}")
