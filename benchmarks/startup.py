"""How long it takes to import the helper, and to get from `python start.py` to a server that answers."""

import os
import shutil
import sys
from collections.abc import Iterator
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from time import perf_counter

from tests.commands import SERVER_OPTIONS, run, serving

from .table import Row

ROOT = Path(__file__).parents[1]
COURSE = ["lesson_utils", "data", "notebooks", "jupyter-config"]


def import_milliseconds(module: str) -> float:
    """In a new process, without the time that Python itself takes to start."""
    code = f"from time import perf_counter as now; t = now(); import {module}; print(now() - t)"
    return 1000 * float(run(sys.executable, "-c", code))


def server_milliseconds(command: list[str | Path], folder: Path) -> float:
    with TemporaryDirectory() as scratch:
        started = perf_counter()
        with serving([*command, *SERVER_OPTIONS], Path(scratch, "home"), cwd=folder):
            return 1000 * (perf_counter() - started)


def medians(rounds: list[tuple[float, float]]) -> list[float]:
    """The first round fills the caches, and is not counted."""
    return [median(times) for times in zip(*rounds[1:], strict=True)]


def rows() -> Iterator[Row]:
    ours, theirs = medians(
        [(import_milliseconds("lesson_utils"), import_milliseconds("numpy")) for _ in range(22)]
    )
    yield Row("`import lesson_utils`", ours, "`import numpy`", theirs, within=1.5)

    # A learner's own set-up, in a copy, so that my_lessons and .venv stay as they are. It needs the network.
    with TemporaryDirectory() as scratch:
        folder = Path(scratch)
        for name in COURSE:
            shutil.copytree(ROOT / name, folder / name)
        for name in ("start.py", "pyproject.toml", "README.md", "LICENSE"):
            shutil.copy(ROOT / name, folder)
        run(sys.executable, folder / "start.py", "--version")
        jupyter = folder / ".venv" / ("Scripts" if os.name == "nt" else "bin") / "jupyter"
        commands: list[list[str | Path]] = [[sys.executable, "start.py"], [jupyter, "lab"]]
        ours, theirs = medians(
            [
                (server_milliseconds(commands[0], folder), server_milliseconds(commands[1], folder))
                for _ in range(12)
            ]
        )
    yield Row("`python start.py`, once set up, to a ready server", ours, "`jupyter lab`", theirs, within=1.2)
