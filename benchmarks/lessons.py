"""`check`, and each chapter's Run All."""

from collections.abc import Iterator
from datetime import datetime
from functools import partial

import nbformat
from nbclient import NotebookClient

from lesson_utils import check
from lesson_utils.exercises import EXERCISES
from tests.course import CHAPTERS

from .table import Row, side_by_side

PATIENCE_SECONDS = 2


def rows() -> Iterator[Row]:
    yield from checks()
    silent = []
    for path in CHAPTERS:
        notebook = nbformat.read(path, as_version=4)
        NotebookClient(notebook, extra_arguments=["--log-level=ERROR"]).execute(cwd=path.parent)
        code = [cell for cell in notebook.cells if cell.cell_type == "code"]
        yield Row(f"Run All, {path.stem}", sum(map(duration, code)), unit="s")
        silent += [duration(cell) for cell in code[1:] if not shows_progress(cell)]
    what = "the longest cell with no progress bar, imports aside"
    yield Row(what, max(silent), "the limit", PATIENCE_SECONDS, within=1, unit="s")


def checks() -> Iterator[Row]:
    def shown(name: str, answer: object) -> str:
        return check(name, answer)._repr_html_()

    def unknown(*_: object) -> float:
        return -7.5  # matches no known mistake, so it is compared with them all

    for what, answer_to in {"right": lambda e: e.solution, "unrecognised": lambda e: unknown}.items():
        jobs = [partial(shown, name, answer_to(exercise)) for name, exercise in EXERCISES.items()]
        yield Row(f"`check` and its display, slowest exercise, {what} answer", max(side_by_side(*jobs)))


def duration(cell: nbformat.NotebookNode) -> float:
    start, end = (
        datetime.fromisoformat(cell.metadata.execution[f"iopub.status.{s}"]) for s in ("busy", "idle")
    )
    return (end - start).total_seconds()


def shows_progress(cell: nbformat.NotebookNode) -> bool:
    """A finished progress bar leaves an empty output."""
    return any(output.get("data") == {"text/plain": ""} for output in cell.outputs)
