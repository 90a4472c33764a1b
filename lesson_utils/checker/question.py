"""A question with one number for its answer, and the template that draws it with new numbers each time."""

import re
from collections.abc import Callable
from dataclasses import dataclass, replace
from html import escape
from itertools import pairwise
from random import Random

from ..display.html import without_mathjax
from .exercise import Exercise

MOST_DRAWS = 1000


@dataclass(frozen=True, repr=False, kw_only=True)
class Question(Exercise):
    """An exercise that carries its own text, and counts towards nobody's progress."""

    text: str
    decimals: int = 3  # 0 is for a count
    name: str = "question"
    recorded: bool = False

    @property
    def leeway(self) -> float:
        """One in the last place, which leaves room for rounding along the way. A count must be exact."""
        return 10.0**-self.decimals if self.decimals else 0

    def rounded(self, value: float) -> str:
        return f"{value:z.{self.decimals}f}"

    def written_solution(self) -> str:
        return f"my_answer = {self.rounded(self.solution)}"

    def tells_apart(self, *values: float) -> bool:
        """Could no rounded answer be taken for two of these values?"""
        return all(high - low > 3 * self.leeway for low, high in pairwise(sorted(values)))

    def is_fair(self) -> bool:
        """Each mistake has its own value, no guess from the text passes, and rounding is no toss-up."""
        guesses = [0, 1, *map(float, re.findall(r"[0-9]+\.?[0-9]*", self.text.replace(",", "")))]
        slips = [mistake.answer for mistake in self.mistakes]
        return (
            self.tells_apart(self.solution, *slips)
            and all(self.tells_apart(slip, 0) for slip in slips if slip)  # rounded to 0, it proves nothing
            and all(self.tells_apart(abs(self.solution), guess) for guess in guesses)
            and not f"{self.solution:.{self.decimals + 1}f}".endswith("5")
        )

    def __repr__(self) -> str:
        return f"Practice question, from chapter {self.chapter}. {self.text}"

    def _repr_html_(self) -> str:
        heading = f"<strong>Practice question, from chapter {self.chapter}.</strong>"
        return without_mathjax(f"<p>{heading} {escape(self.text)}</p>")


@dataclass(frozen=True)
class Template:
    chapter: int
    make: Callable[[Random], Question]

    @property
    def name(self) -> str:
        return self.make.__name__

    def draw(self, random: Random) -> Question:
        drafts = (self.make(random) for _ in range(MOST_DRAWS))
        if (draft := next(filter(Question.is_fair, drafts), None)) is None:
            raise ValueError(f"The template {self.name} never keeps its answer and its mistakes apart.")
        rounding = f" Give {draft.decimals} decimal places." if draft.decimals else ""
        return replace(
            draft,
            name=self.name,
            chapter=self.chapter,
            text=typeset(draft.text) + rounding,
            explanation=typeset(draft.explanation),
            tolerance=draft.leeway,
        )


def typeset(text: str) -> str:
    """Numbers as a book prints them, so that a template can put any float into its text."""
    text = re.sub(r"-?[0-9]+(\.[0-9]+(e-[0-9]+)?|e-[0-9]+)", lambda found: _short(float(found[0])), text)
    text = re.sub(r"\+ -(?=[0-9])", "− ", text)
    text = re.sub(r"(?<=[×−/] )-[0-9]+(\.[0-9]+)?", r"(\g<0>)", text)
    return re.sub(r"-(?=[0-9])", "−", text)


def _short(number: float) -> str:
    return f"{number:z.4f}".rstrip("0").rstrip(".")
