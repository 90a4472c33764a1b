"""Find the notebooks that a class handed in, and say whose each is."""

# Unlike pathlib, os.path answers for a folder that we may not enter, and follows no link unasked.
# ruff: noqa: PTH100, PTH110, PTH112, PTH114

import os
import re
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

from .chapters import chapter_files
from .records import Result, Task, best_results, read_results

Learners = dict[str, dict[Task, Result]]
RULES = {
    "folder": "A learner is a subfolder of {}. To go by the files' names, add --by file.",
    "file": "A learner is a file's name without its chapter. To go by folders, add --by folder.",
    "both": "A learner is a subfolder of {} or, outside those, a file's name without its chapter.",
}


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


def name_learners(files: list[Path], top: Path, by: str | None) -> tuple[dict[Path, str], str]:
    """Whose notebook each is, and the rule that says so."""
    chapter_name = re.compile("|".join(file.stem for file in chapter_files()) + r"|\.ipynb.*", re.IGNORECASE)
    names, used = {}, set()
    for file in files:
        rule = by or ("file" if file.parent == top else "folder")
        folder = f"{top.name}/" if file.parent == top else file.relative_to(top).parts[0]
        name = chapter_name.sub("", file.name).strip(" _-.")
        names[file] = name if rule == "file" and name else folder
        used.add(rule)
    return names, RULES[used.pop() if len(used) == 1 else "both"].format(top)


def repeats(learner: str, results: list[Result], top: Path) -> Iterator[str]:
    """A sentence on each chapter that the learner has in several files."""
    places = defaultdict(set)
    for result in results:
        chapter, name = result.task
        places[name if chapter is None else f"chapter {chapter}"].add(str(result.file.relative_to(top)))
    for what, files in places.items():
        if len(files) > 1:
            listed = ", ".join(sorted(files))
            yield f"{learner} has {what} more than once, and the best result counts: {listed}"


def read_class(paths: list[Path], by: str | None = None) -> tuple[Learners, list[str], list[str]]:
    """Each learner's results, how they were counted, and everything that was not."""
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
    if not notebooks:
        return {}, [], problems

    folders = [path if os.path.isdir(path) else path.parent for path in paths if os.path.exists(path)]
    top = Path(os.path.commonpath(folders))
    names, rule = name_learners(list(notebooks), top, by)
    results: dict[str, list[Result]] = {name: [] for name in sorted(names.values(), key=str.casefold)}
    for file, learner in names.items():
        results[learner] += notebooks[file]
    notes = [rule, *(note for name, found in results.items() for note in repeats(name, found, top))]
    problems += [f"{name}: no saved result of any check." for name, found in results.items() if not found]
    return {name: best_results(found) for name, found in results.items()}, notes, problems
