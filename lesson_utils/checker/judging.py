"""Decide whether an answer is right and, if it is not, which mistake it makes."""

import inspect
from collections.abc import Callable
from typing import Any

import numpy as np

from ..inputs import Array
from .exercise import Exercise
from .feedback import Feedback
from .running import Run, is_blank, locate, run

LONGEST_EVIDENCE = 400
# The first of these words that an error's message holds chooses the advice.
ADVICE_ON_ERRORS = {
    "converted to Python scalars": (
        "The `math` module takes one number at a time. `np.exp` and `np.log` take arrays."
    ),
    "truth value of an array": (
        "`if`, `and` and `or` take one value at a time. For arrays, write `(a == 1) & (b == 1)`, with the "
        "brackets, or use `np.where` or a loop."
    ),
    "could not be broadcast": (
        "Two arrays have shapes that don't fit. Put brackets round any `X @ theta`, and give a sum along an "
        "axis `keepdims=True` if you divide by it."
    ),
    "mismatch in its core dimension": (
        "In `A @ b`, each row of A must be as long as b. Is the order right, as in `X @ theta`? Does theta "
        "have one entry for each column of X, `X.shape[1]` in all?"
    ),
    "as a data type": "A shape goes in its own brackets: `np.zeros((3, 3))`.",
    "'numpy.ndarray' object has no": "The inputs are NumPy arrays, and not lists or pandas columns.",
    "'list'": (
        "A plain list can't do arithmetic. Wrap it in `np.array(...)`, also where an earlier function of "
        "yours returns it."
    ),
    "bitwise_xor": "In Python a power is `**`, not `^`.",
    "ellipsis": "There is still a `...` to replace.",
    "name 'e' is": "Python has no `e`. For e to the power a, write `np.exp(a)`.",
    "is not defined": "Check the spelling, put `np.` before NumPy's functions, and run the cells above.",
}


def judge(exercise: Exercise, answer: Any) -> Feedback:
    if is_blank(answer):
        return Feedback(exercise, "blank", "Replace the `...` with your answer, and run the cell again.")
    if callable(exercise.solution):
        return _judge_function(exercise, answer)
    if isinstance(exercise.solution, str):
        return _judge_choice(exercise, answer)
    return _judge_value(exercise, answer)


def _judge_choice(exercise: Exercise, answer: Any) -> Feedback:
    letter = str(answer).strip(" ().").lower()
    if letter == exercise.solution.lower():
        return Feedback(exercise, "passed", exercise.explanation)
    for mistake in exercise.mistakes:
        if letter == mistake.answer.lower():
            return Feedback(exercise, "wrong", mistake.reply, mistake.name)
    return Feedback(exercise, "wrong", "Answer with one of the choices, in quotes.")


def _judge_value(exercise: Exercise, answer: Any) -> Feedback:
    if _agree(answer, exercise.solution, exercise.tolerance):
        return Feedback(exercise, "passed", exercise.explanation)
    for mistake in exercise.mistakes:
        if _agree(answer, mistake.answer, exercise.tolerance):
            return Feedback(exercise, "wrong", mistake.reply, mistake.name)
    evidence = f"yours: {_show(answer)}"
    return _judge_form(exercise, answer, exercise.solution, evidence) or Feedback(
        exercise,
        "wrong",
        "That is not the value." + " Hint 1 says where to start." * bool(exercise.hints),
        evidence=evidence,
    )


def _judge_function(exercise: Exercise, function: Any) -> Feedback:
    if not callable(function):
        name = exercise.solution.__name__
        return Feedback(
            exercise, "wrong", f"`check` needs the function itself: `{name}`, with no brackets after it."
        )
    trials = exercise.trials()
    runs = [run(function, arguments) for arguments in trials]
    if slip := _judge_conduct(exercise, runs):
        return slip

    def behaves_like(other: Callable[..., Any]) -> bool:
        return all(
            _agree(each.result, run(other, each.arguments).result, exercise.tolerance) for each in runs
        )

    if behaves_like(exercise.solution):
        return Feedback(
            exercise, "passed", f"It agrees on all {len(runs)} trial inputs.{_remark(exercise, function)}"
        )
    for mistake in exercise.mistakes:
        if behaves_like(mistake.answer):
            return Feedback(exercise, "wrong", mistake.reply, mistake.name)

    pairs = ((each, exercise.solution(*each.arguments)) for each in runs)
    failed, expected = next(pair for pair in pairs if not _agree(pair[0].result, pair[1], exercise.tolerance))
    evidence = (
        f"{_show_inputs(exercise, failed)}\nexpected: {_show(expected)}\nyours:    {_show(failed.result)}"
    )
    comment = "Here is a small input on which it goes wrong. Try following it by hand."
    return _judge_form(exercise, failed.result, expected, evidence) or Feedback(
        exercise, "wrong", comment, evidence=evidence
    )


def _judge_conduct(exercise: Exercise, runs: list[Run]) -> Feedback | None:
    """The slips that any function can make, whatever it was meant to compute."""
    for each in runs:
        if each.error is not None:
            advice = next((text for sign, text in ADVICE_ON_ERRORS.items() if sign in str(each.error)), "")
            evidence = (
                f"{locate(each.error)[:LONGEST_EVIDENCE]}\n\nIt was given\n{_show_inputs(exercise, each)}"
            )
            return Feedback(exercise, "error", advice, evidence=evidence)
    if any(each.changed_inputs for each in runs):
        comment = (
            "Your function changes its inputs in place, so whoever calls it loses their values. "
            "On an array, `a += b` and `a[i] = b` overwrite a, while `a = a + b` makes a new one."
        )
        return Feedback(exercise, "wrong", comment, "inputs changed in place")
    if runs[0].result is None and runs[0].printed:
        comment = "Your function prints its result. `print` only shows a value; `return` hands it back."
        return Feedback(exercise, "wrong", comment, "print in place of return")
    if runs[0].result is None or runs[0].result is ...:
        return Feedback(
            exercise,
            "wrong",
            "Your function hands nothing back. End it with `return` and the result.",
            "no return",
        )
    return None


def _judge_form(exercise: Exercise, actual: Any, expected: Any, evidence: str) -> Feedback | None:
    numbers = _as_numbers(actual)
    if numbers is not None and numbers.shape == np.shape(expected):
        return None
    found = "is not made of numbers" if numbers is None else f"is {_describe(numbers.shape)}"
    comment = (
        f"The result has the wrong shape: it should be {_describe(np.shape(expected))}, and yours {found}."
    )
    return Feedback(exercise, "wrong", comment, "wrong shape", evidence)


def _remark(exercise: Exercise, function: Callable[..., Any]) -> str:
    if exercise.extreme is None:
        return ""
    extreme = run(function, exercise.extreme)
    if not extreme.overflowed and _agree(extreme.result, exercise.package_code[0](*exercise.extreme), 1e-7):
        return ""
    return (
        " A remark for later: on scores such as ±1000 this formula overflows or loses its digits, since "
        "e¹⁰⁰⁰ is too large for a computer to hold. The last fold below shows a way round that."
    )


def _as_numbers(value: Any) -> Array | None:
    try:
        numbers = np.asarray(value, dtype=float)
    except (TypeError, ValueError, OverflowError):
        return None
    return numbers.reshape(()) if numbers.shape == (1,) else numbers


def _agree(actual: Any, expected: Any, tolerance: float) -> bool:
    ours, theirs = _as_numbers(expected), _as_numbers(actual)
    if actual is None or ours is None or theirs is None or ours.shape != theirs.shape:
        return False
    return np.allclose(theirs, ours, rtol=1e-5, atol=tolerance, equal_nan=True)


def _describe(shape: tuple[int, ...]) -> str:
    if len(shape) > 1:
        return f"an array of shape {shape}"
    return f"a flat list of {shape[0]} numbers" if shape else "one number"


def _show(value: Any) -> str:
    numbers = _as_numbers(value)
    if numbers is None or value is None:
        return repr(value)[:LONGEST_EVIDENCE]
    text = np.array2string(numbers, separator=", ", formatter={"all": "{:.6g}".format}, threshold=60)
    return text.replace("\n", "")


def _show_inputs(exercise: Exercise, trial: Run) -> str:
    names = inspect.signature(exercise.solution).parameters
    return "\n".join(f"{name} = {_show(value)}" for name, value in zip(names, trial.arguments, strict=True))
