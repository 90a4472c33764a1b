"""A folder of hand-ins into a table of who passed what."""

# Unlike pathlib, os.path answers for a folder that we may not enter, and follows no link unasked.
# ruff: noqa: PTH100, PTH110, PTH112, PTH114

import csv
import os
import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from pathlib import Path

from ..exercises import EXERCISES
from .chapters import chapter_files
from .progress import Result, best_results, exercises_by_chapter, read_results, text_table

Learners = dict[str, dict[str, Result]]  # learner -> exercise -> result
MISTAKES_SHOWN = 10


def find_notebooks(path: Path, problems: list[str]) -> Iterator[Path]:
    """Hidden files and folders are passed over: .ipynb_checkpoints holds stale copies."""
    if not os.path.isdir(path):
        yield path
        return

    def unreadable(error: OSError) -> None:
        problems.append(f"{error.filename} was not read: {error.strerror}.")

    for folder, subfolders, names in os.walk(path, onerror=unreadable):
        subfolders[:] = sorted(name for name in subfolders if not name.startswith("."))
        links = [Path(folder, name) for name in subfolders if os.path.islink(Path(folder, name))]
        problems += [f"{link} was not read: it is a link. Give it as a PATH of its own." for link in links]
        for file in [Path(folder, name) for name in sorted(names) if not name.startswith(".")]:
            if ".ipynb" in file.name.lower():  # Some browsers save a notebook as NAME.ipynb.json.
                yield file
            elif file.suffix.lower() == ".zip":
                problems.append(f"{file} was not read: unpack it first.")


def name_learners(notebooks: dict[Path, list[Result]], top: Path | None) -> dict[Path, str]:
    """Whose notebook is each? docs/classroom.md gives the rules, with examples."""
    chapter_name = re.compile("|".join(file.stem for file in chapter_files()) + r"|\.ipynb.*", re.IGNORECASE)
    folders = defaultdict(list)
    for file in notebooks:
        folders[file.parent].append(file)

    names = {}
    for folder, files in folders.items():
        path = [part for part in (folder.relative_to(top) if top else folder).parts if part != "my_lessons"]
        chapters = [n for file in files for n in {EXERCISES[r.exercise].chapter for r in notebooks[file]}]
        one_learner = bool(path) and len(chapters) == len(set(chapters))
        for file in files:
            added = "" if one_learner else chapter_name.sub("", file.name).strip(" _-.")
            # "01_sigmoid (2)" and "02_likelihood (2)" are downloads, and may be from two people.
            added = file.stem if re.fullmatch(r"\(\d+\)|Copy\d+", added) else added
            names[file] = "/".join(filter(None, [*path, added])) or f"{folder.name}/"
    return names


def read_class(paths: list[Path]) -> tuple[Learners, list[str]]:
    """Each learner's results, and a sentence on everything that was not read or not counted."""
    paths = [Path(os.path.abspath(path)) for path in paths]
    problems: list[str] = []
    notebooks = {}
    for file in dict.fromkeys(file for path in paths for file in find_notebooks(path, problems)):
        try:
            notebooks[file], uncounted = read_results(file)
        except ValueError as error:
            problems.append(str(error))
        else:
            problems += uncounted

    folders = [path if os.path.isdir(path) else path.parent for path in paths if os.path.exists(path)]
    on_one_drive = len({folder.anchor for folder in folders}) == 1
    results: dict[str, list[Result]] = defaultdict(list)
    top = Path(os.path.commonpath(folders)) if on_one_drive else None
    for file, learner in name_learners(notebooks, top).items():
        results[learner] += notebooks[file]
    learners = {name: best_results(results[name]) for name in sorted(results, key=str.casefold)}
    problems += [f"{name}: no saved result of any check." for name, found in learners.items() if not found]
    return learners, [printable(problem) for problem in problems]


def printable(text: str) -> str:
    """A line break or an escape code in a name must not rewrite the table."""
    return text if text.isprintable() else "".join(c if c.isprintable() else ascii(c)[1:-1] for c in text)


def report(learners: Learners) -> str:
    blocks, untried = [], []
    for chapter, exercises in exercises_by_chapter().items():
        table = [[found[e].status if e in found else "-" for e in exercises] for found in learners.values()]
        if {status for row in table for status in row} <= {"-", "blank"}:
            untried.append(chapter)
            continue
        rows = [[printable(name), *row] for name, row in zip(learners, table, strict=True)]
        totals = [f"{column.count('passed')} of {len(learners)}" for column in zip(*table, strict=True)]
        blocks.append(text_table([[chapter, *exercises], *rows, ["passed by", *totals]]))
    if untried:
        blocks.append(f"Nobody has tried an exercise in: {', '.join(untried)}")

    passed = {name: sum(r.status == "passed" for r in found.values()) for name, found in learners.items()}
    rows = [[printable(name), f"{count} of {len(EXERCISES)}"] for name, count in passed.items()]
    blocks.append(text_table([["Whole course", "passed"], *rows]))

    failed = [r for found in learners.values() for r in found.values() if r.status in ("wrong", "error")]
    unnamed = {"wrong": "(not a known mistake)", "error": "(the code raised an error)"}
    mistakes = Counter((printable(r.mistake or unnamed[r.status]), r.exercise) for r in failed)
    if rows := [[*mistake, str(count)] for mistake, count in mistakes.most_common(MISTAKES_SHOWN)]:
        blocks.append(text_table([["Commonest mistakes", "exercise", "learners"], *rows]))
    return "\n\n".join(blocks)


def as_text(cell: str) -> str:
    """An apostrophe stops a spreadsheet from reading =A1 as a formula, or 007 as a number."""
    # Where the comma is the decimal mark, a spreadsheet starts a new cell at each semicolon.
    return re.sub(r"^(?=[\W\d])|(?<=;)(?=\W)", "'", printable(cell))


def write_csv(learners: Learners, file: Path) -> None:
    with file.open("w", encoding="utf-8-sig", newline="") as stream:  # Excel needs the BOM.
        writer = csv.writer(stream)
        writer.writerow(["learner", "file", "chapter", "exercise", "status", "mistake"])
        for learner, found in learners.items():
            for name, exercise in EXERCISES.items():
                result = found.get(name, Result(name, "missing", None, Path()))
                row = [as_text(learner), as_text(result.file.name), exercise.chapter, name, result.status]
                writer.writerow([*row, as_text(result.mistake or "")])
