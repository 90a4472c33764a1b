"""What the checks in saved notebooks recorded. No notebook's code is ever run."""

import json
from collections.abc import Iterable
from dataclasses import dataclass
from html import escape
from pathlib import Path
from typing import Any, get_args

from ..checker.feedback import RECORD_TYPE, Status
from ..display.html import html_table, without_mathjax
from ..exercises import EXERCISES
from .chapters import chapter_files

STATUSES = get_args(Status)
MAX_MEGABYTES = 100


@dataclass(frozen=True)
class Result:
    exercise: str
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
        bundles = [output.get("data", {}) for cell in cells for output in cell.get("outputs", [])]
        records = [bundle[RECORD_TYPE] for bundle in bundles if RECORD_TYPE in bundle]
    except OSError as error:
        raise ValueError(f"{file} was not read: {error.strerror}.") from None
    except (ValueError, LookupError, TypeError, AttributeError, RecursionError):
        raise ValueError(f"{file} was not read: it is damaged, or is not a notebook.") from None
    if too_large:
        raise ValueError(f"{file} was not read: it is larger than {MAX_MEGABYTES} MB.")

    results, problems = [], []
    for record in records:
        if fault := fault_in(record):
            problems.append(f"{file}: not counted: {fault}.")
        else:
            results.append(Result(record["exercise"], record["status"], record["mistake"], file))
    return results, list(dict.fromkeys(problems))


def fault_in(record: Any) -> str | None:
    match record:
        case {"version": 1, "exercise": str(name), "status": str(status), "mistake": str() | None} if (
            status in STATUSES
        ):
            return None if name in EXERCISES else f"this version of the course has no exercise {name!r}"
        case {"version": int(version)} if version > 1:
            return f"a record in format {version}, which needs a later version of the course"
    return "a damaged record"


def best_results(results: Iterable[Result]) -> dict[str, Result]:
    """One result for each exercise: the best, and of equals the last."""
    return {result.exercise: result for result in sorted(results, key=lambda r: STATUSES.index(r.status))}


def exercises_by_chapter() -> dict[str, list[str]]:
    """The exercises' names, under their chapter's, such as `01_sigmoid`."""
    titles = {int(file.name[:2]): file.stem for file in chapter_files()}
    chapters: dict[str, list[str]] = {}
    for name, exercise in EXERCISES.items():
        chapters.setdefault(titles.get(exercise.chapter, f"{exercise.chapter:02}"), []).append(name)
    return chapters


def text_table(rows: list[list[str]]) -> str:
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
    status = {name: result.status for name, result in best_results(results).items()}
    rows = []
    for chapter, names in exercises_by_chapter().items():
        passed = sum(status.get(name) == "passed" for name in names)
        unfinished = [name for name in names if status.get(name) in ("wrong", "error")]
        rows.append(
            [chapter, f"{passed} of {len(names)}" + " ✓" * (passed == len(names)), ", ".join(unfinished)]
        )
    return Progress(rows, notes)
