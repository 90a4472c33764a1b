"""A practice question and its check, and the quiz command."""

import sys
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

from lesson_utils import check, practice
from tests.commands import run

from .table import Row, side_by_side


def write_quiz(chapters: str, variants: int) -> None:
    with TemporaryDirectory() as scratch:
        options = ["--chapters", chapters, "--variants", str(variants)]
        run(sys.executable, "-m", "lesson_utils.classroom.cli", "quiz", Path(scratch), *options)


def rows() -> Iterator[Row]:
    first, bare = side_by_side(
        partial(run, sys.executable, "-c", "from lesson_utils import check, practice; check(practice(), 1)"),
        partial(run, sys.executable, "-c", "import numpy"),
    )
    yield Row("the first `practice()` and its `check`, in a new Python", first, "importing NumPy", bare)

    question = practice()
    asking, checking = side_by_side(
        lambda: practice()._repr_html_(), lambda: check(question, 1)._repr_html_(), rounds=500
    )
    yield Row("each later `practice()`", asking)
    yield Row("`check` of a wrong answer to it", checking)

    for chapters, variants in [("1-4", 30), ("1-4", 1000), ("1-16", 1000)]:
        (taken,) = side_by_side(partial(write_quiz, chapters, variants), rounds=1)
        yield Row(f"`quiz` on chapters {chapters}, with {variants:,} variants", taken / 1000, unit="s")
