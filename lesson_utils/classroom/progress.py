"""What the checks in saved notebooks recorded. No notebook's code is ever run."""

import json
import re
from collections.abc import Iterable
from dataclasses import dataclass
from html import escape
from pathlib import Path
from typing import Any, NamedTuple, get_args

from ..checker.feedback import RECORD_TYPE, Status
from ..display.html import html_table, without_mathjax
from ..exercises import EXERCISES
from .chapters import chapter_files

STATUSES = get_args(Status)
FAILED = {"wrong": "(not a known mistake)", "error": "(the code raised an error)"}
MAX_MEGABYTES = 100
OTHERS = "Other exercises"
CHECK_CALL = re.compile(r"""^[^#\n]*\bcheck\(\s*["'](\w+)["']""", re.MULTILINE)


class Task(NamedTuple):
    chapter: int | None  # None for an exercise that is not the course's, such as a teacher's own
    name: str


@dataclass(frozen=True)
class Result:
    task: Task
    status: str
    mistake: str | None
    file: Path


def read_results(file: Path) -> tuple[list[Result], list[str]]:
    """A notebook's results, and a sentence on each kind of record that was not counted.

    Raises ValueError, with the reason, if the file can't be read as a notebook.
    """
    try:
        too_large = file.stat().st_size > MAX_MEGABYTES * 10**6
        cells = [] if too_large else json.loads(file.read_bytes())["cells"]
        records = [record for cell in cells for record in records_in(cell)]
    except OSError as error:
        raise ValueError(f"{file} was not read: {error.strerror}.") from None
    except (ValueError, LookupError, TypeError, AttributeError, RecursionError):
        raise ValueError(f"{file} was not read: it is damaged, or is not a notebook.") from None
    if too_large:
        raise ValueError(f"{file} was not read: it is larger than {MAX_MEGABYTES} MB.")

    results, faults = [], []
    for record in records:
        match record:
            case {"version": 1, "exercise": str(name), "status": status, "mistake": str() | None} if (
                status in STATUSES
            ):
                chapter = EXERCISES[name].chapter if name in EXERCISES and not record.get("own") else None
                results.append(Result(Task(chapter, name), status, record["mistake"], file))
            case {"version": int(version)} if version > 1:
                faults.append(f"a record in format {version}, which needs a later version of the course")
            case _:
                faults.append("a damaged record")
    return results, [f"{file}: not counted: {fault}." for fault in dict.fromkeys(faults)]


def records_in(cell: dict[str, Any]) -> list[Any]:
    """A cell that ended in an error never showed its check, and is a try all the same."""
    outputs = cell.get("outputs", [])
    records = [output["data"][RECORD_TYPE] for output in outputs if RECORD_TYPE in output.get("data", {})]
    if records or not any(output.get("output_type") == "error" for output in outputs):
        return records
    names = [name for name in CHECK_CALL.findall("".join(cell["source"])) if name in EXERCISES]
    return [{"version": 1, "exercise": name, "status": "error", "mistake": None} for name in names]


def best_results(results: Iterable[Result]) -> dict[Task, Result]:
    """One result for each exercise: the best, and of equals the last."""
    return {result.task: result for result in sorted(results, key=lambda r: STATUSES.index(r.status))}


def tasks_by_heading(handed_in: Iterable[Task]) -> dict[str, list[Task]]:
    """The course's exercises under their chapters' names, then any others that were handed in."""
    titles = {int(file.name[:2]): file.stem for file in chapter_files()}
    headings: dict[str, list[Task]] = {}
    for name, exercise in EXERCISES.items():
        title = titles.get(exercise.chapter, f"{exercise.chapter:02}")
        headings.setdefault(title, []).append(Task(exercise.chapter, name))
    others = sorted({task for task in handed_in if task.chapter is None})
    return headings | ({OTHERS: others} if others else {})


def count_passed(tasks: list[Task], best: dict[Task, Result]) -> int:
    return sum(task in best and best[task].status == "passed" for task in tasks)


def printable(text: str) -> str:
    """A line break or an escape code in a name must not rewrite the table."""
    return text if text.isprintable() else "".join(c if c.isprintable() else ascii(c)[1:-1] for c in text)


def text_table(rows: list[list[str]]) -> str:
    rows = [list(map(printable, row)) for row in rows]
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    return "\n".join("  ".join(map(str.ljust, row, widths)).rstrip() for row in rows)


@dataclass(frozen=True, repr=False)
class Progress:
    rows: list[list[str]]
    notes: list[str]
    header = ("Chapter", "Passed", "Tried, not yet passed")

    def __repr__(self) -> str:
        return "\n".join([text_table([list(self.header), *self.rows]), *self.notes])

    def _repr_html_(self) -> str:
        notes = "".join(f"<p>{escape(note)}</p>" for note in self.notes)
        return without_mathjax(html_table(self.header, self.rows) + notes)


def my_progress() -> Progress:
    """How many exercises have passed in each chapter, as the notebooks in this folder were last saved."""
    results, notes = [], []
    for file in sorted(Path().glob("[!.]*.ipynb")):
        try:
            found, problems = read_results(file)
        except ValueError as error:
            found, problems = [], [str(error)]
        results += found
        notes += problems
    best, rows = best_results(results), []
    for heading, tasks in tasks_by_heading(best).items():
        passed = count_passed(tasks, best)
        unfinished = [task.name for task in tasks if task in best and best[task].status in FAILED]
        rows.append(
            [heading, f"{passed} of {len(tasks)}" + " ✓" * (passed == len(tasks)), ", ".join(unfinished)]
        )
    return Progress(rows, notes)
