"""A chapter's cells as the body of its page."""

import ast
import base64
import re
from dataclasses import dataclass
from functools import cached_property
from html import escape
from itertools import pairwise
from pathlib import Path
from typing import Any

import nbformat
from bs4 import Tag
from jinja2 import Environment, FileSystemLoader, StrictUndefined
from nbformat import NotebookNode
from nbformat.v4 import new_code_cell

from book import pictures
from book.assets import Assets
from book.packages import BOOK
from book.prose import coloured, mark_up, parse, prose
from book.tasks import Task, cells_that_use_answers, find_practice, find_tasks, last_call
from lesson_utils import explorers

TEMPLATES = Environment(
    loader=FileSystemLoader(BOOK / "templates"),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
)
PARTS: Any = TEMPLATES.get_template("parts.html").make_module({"coloured": coloured})
EXERCISE_BEGINS = re.compile(r"^(?=\*\*Exercise)", re.MULTILINE)
HOW_TO_RUN = re.compile(r"<p>[^<]*\bcell\b[^<]*</p>\s*\Z")  # The practice form has buttons for that.
PNG = "data:image/png;base64,"


@dataclass
class Chapter:
    file: Path

    @cached_property
    def notebook(self) -> NotebookNode:
        return nbformat.read(self.file, as_version=4)

    @cached_property
    def tasks(self) -> list[Task]:
        return find_tasks(self.notebook)

    @cached_property
    def explorers(self) -> list[str]:
        return [name for cell in self.notebook.cells if (name := explorer_in(cell))]

    @cached_property
    def heading(self) -> dict[str, str]:
        """The parts of a title such as "1. The sigmoid: why not a straight line?"."""
        title = parse(prose(self.notebook.cells[0].source)).select("h1")[0].text
        name, _, question = re.sub(r"^\d+\. ", "", title).partition(": ")
        number = str(int(self.file.name[:2]))
        return {
            "title": title,
            "number": number,
            "name": name,
            "question": question[:1].upper() + question[1:],
        }

    @property
    def address(self) -> str:
        return f"{self.file.stem}.html"


def explorer_in(cell: NotebookNode) -> str | None:
    """One that is given a learner's own data has no recording."""
    match cell.cell_type == "code" and last_call(cell.source):
        case ast.Call(ast.Attribute(ast.Name("explorers"), name), [], []) if name in explorers.__all__:
            return name
    return None


def article(chapter: Chapter, assets: Assets, recordings: dict[str, Any], contents: str) -> Tag:
    tasks, blocks = {task.cell: task for task in chapter.tasks}, []
    question, dependent = "", cells_that_use_answers(chapter.notebook, chapter.tasks)
    cells = enumerate(pairwise([*chapter.notebook.cells, new_code_cell()]))
    for index, (cell, following) in cells:
        if cell.cell_type == "markdown":
            text, *rest = EXERCISE_BEGINS.split(cell.source, 1) if index + 1 in tasks else [cell.source]
            blocks.append(prose(text))
            question = "".join(rest)
        elif cell.cell_type == "code" and cell.source.strip():
            outputs = "".join(map(_output, cell.outputs))
            call = last_call(cell.source)
            if task := tasks.get(index):
                blocks.append(_exercise(task, question, cell.source, outputs))
            elif name := explorer_in(cell):
                blocks.append(explorer(name, recordings[name]))
            elif practice := find_practice(cell.source, following.source):
                blocks = [HOW_TO_RUN.sub("", "".join(blocks)), PARTS.practice(practice)]
                next(cells)  # Its form stands for the following cell too.
            elif call and ast.unparse(call) == "my_progress()":
                blocks.append(contents)  # The stored table would say that nothing has passed.
            else:
                blocks += [PARTS.cell(cell.source), outputs, PARTS.stored() if index in dependent else ""]
            question = ""
    body = parse(f"<article>{''.join(blocks)}</article>").select("article")[0]
    _file_pictures(body, assets)
    mark_up(body)
    return body


def explorer(name: str, recording: dict[str, Any]) -> str:
    size = recording["wide"]["width"], recording["wide"]["height"]
    still = PARTS.picture(
        f"{recording['url']}/still.png", recording["alt"], *size, recording["wide"]["panes"]
    )
    return PARTS.explorer(name, recording, still)


def _exercise(task: Task, question: str, source: str, outputs: str) -> str:
    """The question's lettered list, if it has one, becomes the buttons."""
    asked, choices = parse(prose(question)), dict.fromkeys(task.replies, "")
    for letter in asked.select("li > strong:first-child"):
        if letter.text.rstrip(".") in choices:
            choices[letter.text.rstrip(".")] = "".join(map(str, letter.next_siblings))
            letter.find_parents("ul")[0]["class"] = "still"
    advice = task.tail.partition("\n")[0].strip(" #")
    return PARTS.exercise(task, str(asked), choices, advice, source, outputs)


def _output(output: NotebookNode) -> str:
    data = output.get("data", {})
    if "text/markdown" in data:
        html = prose(data["text/markdown"])
    elif "text/html" in data:
        html = data["text/html"]
    elif "image/png" in data:
        about = output.metadata.get("image/png", {})
        width = f' width="{about["width"]}"' if "width" in about else ""
        html = f'<img alt="{escape(about.get("alt", ""))}"{width} src="{PNG}{data["image/png"]}">'
    elif output.output_type == "error":
        html = f"<pre>{escape(f'{output.ename}: {output.evalue}')}</pre>"
    else:
        text = output.get("text") or data.get("text/plain", "")
        html = text.strip() and f"<pre>{escape(text.rstrip())}</pre>"
    return html and f'<div class="output">{html}</div>'


def _file_pictures(body: Tag, assets: Assets) -> None:
    """Move each picture out of the page, so that it is fetched only when it is about to be seen."""
    for image in body.select(f"img[src^='{PNG}']"):
        if not image.get("alt"):
            raise ValueError("a picture has no alt text")
        png = base64.b64decode(str(image["src"]).removeprefix(PNG))
        width, height = pictures.size(png)
        shown = float(str(image.get("width") or width))
        address = assets.add("pictures/picture.png", png)
        still = PARTS.picture(
            address, image["alt"], shown, shown * height / width, pictures.panes_of_png(png)
        )
        image.replace_with(parse(still))
