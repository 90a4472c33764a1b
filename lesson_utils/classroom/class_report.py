"""A class's results, for the terminal and for a spreadsheet."""

import csv
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import chain
from pathlib import Path

from .hand_ins import Learners
from .progress import FAILED, OTHERS, count_passed, printable, tasks_by_heading, text_table
from .records import Result, Task

MISTAKES_SHOWN = 10
# A spreadsheet keeps these as they are, though they start with a digit: 20417, 01_sigmoid and 7.ipynb.
SAFE_DIGITS = r"[1-9]\d{0,10}$|\d.*(?:_|\.ipynb)"


def headings_of(learners: Learners) -> dict[str, list[Task]]:
    return tasks_by_heading(chain(*learners.values()))


def totals_of(headings: dict[str, list[Task]]) -> dict[str, list[Task]]:
    """The course as a whole, and apart from it any other exercises."""
    course = [task for task in chain(*headings.values()) if task.chapter is not None]
    return {"Whole course": course} | ({OTHERS: headings[OTHERS]} if OTHERS in headings else {})


def report(learners: Learners) -> str:
    blocks, untried, headings = [], [], headings_of(learners)
    for heading, tasks in headings.items():
        table = [
            [found[task].status if task in found else "-" for task in tasks] for found in learners.values()
        ]
        if {status for row in table for status in row} <= {"-", "blank"}:
            untried.append(heading)
            continue
        rows = [[name, *row] for name, row in zip(learners, table, strict=True)]
        totals = [f"{column.count('passed')} of {len(learners)}" for column in zip(*table, strict=True)]
        blocks.append(text_table([[heading, *(task.name for task in tasks)], *rows, ["passed by", *totals]]))
    if untried:
        blocks.append(f"Nobody has tried an exercise in: {', '.join(untried)}")

    for heading, tasks in totals_of(headings).items():
        rows = [[name, f"{count_passed(tasks, found)} of {len(tasks)}"] for name, found in learners.items()]
        blocks.append(text_table([[heading, "passed"], *rows]))

    failed = [r for found in learners.values() for r in found.values() if r.status in FAILED]
    mistakes = Counter((r.mistake or FAILED[r.status], r.task) for r in failed).most_common(MISTAKES_SHOWN)
    if rows := [[mistake, task.name, str(count)] for (mistake, task), count in mistakes]:
        blocks.append(text_table([["Commonest mistakes", "exercise", "learners"], *rows]))
    return "\n\n".join(blocks)


def result_rows(learners: Learners) -> Iterator[list[object]]:
    """One row for each learner and exercise."""
    tasks = list(chain(*headings_of(learners).values()))
    yield ["learner", "file", "chapter", "exercise", "status", "mistake"]
    for learner, found in learners.items():
        for task in tasks:
            result = found.get(task, Result(task, "missing", None, Path()))
            chapter = "other" if task.chapter is None else task.chapter
            yield [learner, result.file.name, chapter, task.name, result.status, result.mistake]


def gradebook_rows(learners: Learners) -> Iterator[list[object]]:
    """One row for each learner: the number passed in all, in each chapter, and of each other exercise."""
    headings = headings_of(learners)
    columns = totals_of(headings) | headings
    columns |= {f"Other: {task.name}": [task] for task in headings.get(OTHERS, [])}
    yield ["learner", *(f"{heading} (of {len(tasks)})" for heading, tasks in columns.items())]
    for learner, found in learners.items():
        yield [learner, *(count_passed(tasks, found) for tasks in columns.values())]


def as_text(cell: str) -> str:
    """An apostrophe stops a spreadsheet from reading =A1 as a formula, or 007 as a number."""
    # Where the comma is the decimal mark, a spreadsheet starts a new cell at each semicolon.
    return re.sub(rf"^(?=[\W\d])(?!{SAFE_DIGITS})|(?<=;)(?=\W)", "'", printable(cell))


def write_csv(rows: Iterable[list[object]], file: Path) -> None:
    with file.open("w", encoding="utf-8-sig", newline="") as stream:  # Excel needs the BOM.
        csv.writer(stream).writerows([as_text(c) if isinstance(c, str) else c for c in row] for row in rows)
