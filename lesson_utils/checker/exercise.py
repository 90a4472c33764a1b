"""What an exercise is made of."""

import ast
import inspect
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np

from ..inputs import Array, Codes
from ..model import add_intercept

Arguments = tuple[Any, ...]


@dataclass(frozen=True)
class Mistake:
    """A wrong answer that we expect. Any answer that behaves like it gets its reply."""

    name: str
    answer: Any
    reply: str


@dataclass(frozen=True)
class Exercise:
    """The solution sets the kind: a function to write, a number or list to find, or a letter to choose."""

    name: str
    chapter: int
    solution: Any
    explanation: str
    hints: tuple[str, ...]
    mistakes: tuple[Mistake, ...]
    tolerance: float = 1e-7
    # The rest is for functions only.
    arguments: Callable[[np.random.Generator, int], Arguments] | None = None  # an input with so many rows
    extreme: Arguments | None = None  # an input on which the textbook formula overflows
    builds_on: tuple[str, ...] = ()
    package_code: tuple[Callable[..., Any], ...] = ()

    def trials(self) -> list[Arguments]:
        """The inputs that a function is tried on, smallest first."""
        assert self.arguments is not None
        random = np.random.default_rng(self.chapter)
        return [self.arguments(random, rows) for rows in (3, 3, 4, 4, 5, 5, 6, 7, 8, 9)]

    def written_solution(self) -> str:
        """The solution as a learner would type it."""
        if isinstance(self.solution, str):
            return f'"{self.solution}"'
        if not callable(self.solution):
            return str(np.round(self.solution, 4).tolist())
        function = ast.parse(inspect.getsource(self.solution)).body[0]
        assert isinstance(function, ast.FunctionDef)
        function.returns = None
        for parameter in function.args.args:
            parameter.annotation = None
        return ast.unparse(function)


def short_numbers(random: np.random.Generator, *shape: int, reach: float = 2) -> Array:
    """Numbers with one decimal, which a learner can follow by hand."""
    return random.uniform(-reach, reach, shape).round(1)


def small_problem(random: np.random.Generator, rows: int) -> tuple[Array, Array, Codes]:
    """θ, X and y. X is never square, so a transposed one can't pass by luck."""
    features = 1 if rows < 5 else 2
    y = random.permutation(np.arange(rows) % 2)
    X = add_intercept(short_numbers(random, rows, features))
    return short_numbers(random, features + 1, reach=1.2), X, y
