"""Run a learner's function, and note all that it did."""

import copy
import dis
import inspect
import io
import traceback
import warnings
from collections.abc import Callable
from contextlib import redirect_stdout
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np

from .exercise import Arguments

_IDLE_INSTRUCTIONS = {"RESUME", "NOP", "LOAD_CONST", "RETURN_VALUE", "RETURN_CONST"}
_LIBRARIES = (str(Path(__file__).parents[1]), str(Path(np.__file__).parents[1]))


@dataclass(frozen=True)
class Run:
    arguments: Arguments
    result: Any
    error: BaseException | None
    printed: str
    overflowed: bool
    changed_inputs: bool


def run(function: Callable[..., Any], arguments: Arguments) -> Run:
    copies, result, error = copy.deepcopy(arguments), None, None
    with redirect_stdout(io.StringIO()) as printed, warnings.catch_warnings(record=True) as warned:
        warnings.simplefilter("always")
        try:
            result = function(*copies)
        except (Exception, SystemExit) as raised:
            error = raised
    overflowed = any(warning.category is RuntimeWarning for warning in warned)
    changed = not all(map(np.array_equal, copies, arguments))
    return Run(arguments, result, error, printed.getvalue(), overflowed, changed)


def is_blank(answer: Any) -> bool:
    """Is this still the `...` that the chapter came with, or a function with nothing else in it?"""
    if inspect.isfunction(answer):
        steps = list(dis.get_instructions(answer))
        return all(
            step.opname in _IDLE_INSTRUCTIONS and (step.opname == "RESUME" or step.argval in (None, ...))
            for step in steps
        )
    if isinstance(answer, list | tuple):
        return all(map(is_blank, answer))
    return answer is None or answer is ... or (isinstance(answer, str) and answer.strip(". ") == "")


def locate(error: BaseException) -> str:
    """The error, under the last line of the learner's own that ran."""
    frames = traceback.extract_tb(error.__traceback__)
    own = [frame for frame in frames if not frame.filename.startswith(_LIBRARIES)]
    place = f"line {own[-1].lineno}, in {own[-1].name}: {own[-1].line}\n" if own else ""
    return f"{place}{type(error).__name__}: {error}"
