"""`practice`, and the templates of its questions: one file for each chapter."""

from collections.abc import Iterable
from importlib import import_module
from pkgutil import iter_modules
from random import Random

from ..checker.question import Question, Template

CHAPTERS = sorted(int(file.name[-2:]) for file in iter_modules(__path__) if file.name.startswith("chapter_"))


def templates(chapter: int) -> list[Template]:
    if chapter not in CHAPTERS:
        raise ValueError(f"There are questions on chapters 1 to {CHAPTERS[-1]}, and none on {chapter!r}.")
    module = import_module(f"{__name__}.chapter_{int(chapter):02}")
    return [Template(int(chapter), make) for make in module.TEMPLATES]


def practice(chapter: int | Iterable[int] | None = None, *, seed: int | None = None) -> Question:
    """A new question on a chapter, on one of a list of chapters, or on any. Answer it with `check`."""
    if isinstance(chapter, str):
        raise ValueError(f"Give the chapter's number with no quotes, as in practice(3), and not {chapter!r}.")
    chapters = CHAPTERS if chapter is None else list(chapter) if isinstance(chapter, Iterable) else [chapter]
    if not chapters:
        raise ValueError("The list of chapters is empty. Try practice([1, 2, 3]), or practice() for any.")
    random = Random(None if seed is None else str(seed))  # as text, NumPy's integers will do too
    return random.choice([template for each in chapters for template in templates(each)]).draw(random)
