"""Decide whether an answer is right and, if it is not, say only what is known about why."""

import inspect
from collections.abc import Callable
from typing import Any

import numpy as np

from . import clues
from .errors import explain
from .exercise import Exercise
from .feedback import Feedback
from .running import Run, is_blank, run
from .values import agree, as_numbers, describe, is_rounding_of, read, show


def judge(exercise: Exercise, answer: Any) -> Feedback:
    if is_blank(answer):
        return Feedback(exercise, "blank", "Replace the `...` with your answer, and run the cell again.")
    if callable(exercise.solution):
        return _judge_function(exercise, answer)
    if isinstance(exercise.solution, str):
        return _judge_choice(exercise, answer)
    return _judge_value(exercise, answer)


def _tolerance(exercise: Exercise) -> float:
    """The default shrinks with a tiny value, such as a likelihood, which it would otherwise swallow."""
    exact = as_numbers(exercise.solution)
    if exact is None or exercise.tolerance != Exercise.tolerance:
        return exercise.tolerance
    return exercise.tolerance * (min(1, np.abs(exact).max()) or 1)


def _run_solution(exercise: Exercise) -> list[Run]:
    runs = [run(exercise.solution, arguments) for arguments in exercise.trials()]
    for each in runs:
        if each.result is None:
            fault = f"raises {each.error!r}" if each.error else "returns nothing"
            raise ValueError(f"Exercise {exercise.name!r}: its own solution {fault} on {each.arguments}.")
    return runs


def vet(exercise: Exercise) -> None:
    """Refuse an exercise that could not judge rightly."""
    runs = _run_solution(exercise)
    wanted = [each.result for each in runs] or [exercise.solution]
    for mistake in exercise.mistakes:
        results = (run(mistake.answer, each.arguments).result for each in runs) if runs else [mistake.answer]
        if all(agree(*pair, _tolerance(exercise)) for pair in zip(results, wanted, strict=True)):
            fault = f"the mistake {mistake.name!r} would pass. Change it, the tolerance or the inputs."
            raise ValueError(f"Exercise {exercise.name!r}: {fault}")


def _name_mistake(exercise: Exercise, matches: Callable[[Any], bool]) -> Feedback | None:
    """Two mistakes that both fit prove neither."""
    found = {each.name: each for each in exercise.mistakes if matches(each.answer)}
    if len(found) != 1:
        return None
    (mistake,) = found.values()
    return Feedback(exercise, "wrong", mistake.reply, mistake.name)


def _judge_choice(exercise: Exercise, answer: Any) -> Feedback:
    def plain(choice: Any) -> str:
        return str(choice).strip(" \n()[].'\"").casefold()

    if plain(answer) == plain(exercise.solution):
        return Feedback(exercise, "passed", exercise.explanation)
    if named := _name_mistake(exercise, lambda other: plain(answer) == plain(other)):
        return named
    form = " Answer with one of the letters offered, in quotes." if len(exercise.solution) == 1 else ""
    return Feedback(exercise, "wrong", f"That is not the answer.{form}", evidence=f"yours: {show(answer)}")


def _judge_value(exercise: Exercise, answer: Any) -> Feedback:
    exact, tolerance = np.asarray(exercise.solution, dtype=float).squeeze(), _tolerance(exercise)
    numbers = as_numbers(read(answer, several=exact.ndim > 0))
    evidence = f"yours: {show(answer if numbers is None else numbers)}"
    if numbers is None or numbers.squeeze().shape != exact.shape:
        comment, mistake = _on_form(numbers, exact.shape)
        if isinstance(answer, str | tuple) and "," in str(answer) and exact.ndim == 0:
            comment += " A comma separates numbers. Decimals take a point, and thousands no mark."
        named = _name_mistake(exercise, lambda other: agree(numbers, other, 0))
        return named or Feedback(exercise, "wrong", comment, mistake, evidence)
    numbers = numbers.squeeze()
    miscounted = np.all(exact == exact.round()) and np.abs(numbers - exact).max() > tolerance + 1e-9
    if agree(numbers, exact, tolerance) and not miscounted:
        return Feedback(exercise, "passed", exercise.explanation)

    def matches(other: Any) -> bool:
        value = np.asarray(other, dtype=float).squeeze()
        # Another slip may land near a mistake's value. It will not have the same digits.
        return agree(numbers, value, tolerance) and is_rounding_of(numbers, value)

    if named := _name_mistake(exercise, matches):
        return named
    is_a_share = np.all((exact > 0) & (exact <= 1))
    if is_a_share and agree(numbers / 100, exact, tolerance) and is_rounding_of(numbers, 100 * exact):
        comment = "That is 100 times the value, as a percentage would be. Give it as a fraction of 1."
        return Feedback(exercise, "wrong", comment, "percentage", evidence)
    if is_rounding_of(numbers, exact):
        comment = "Nearly: the value rounds to that, but more digits are needed."
    elif exact.ndim == 1 and agree(numbers[::-1], exact, tolerance):
        comment = "Those are the right numbers, in reverse order."
    elif np.allclose(numbers, exact, rtol=0.02, atol=0):
        comment = "That is within 2%, but not close enough. If you rounded on the way, keep more digits."
    else:
        comment = "That is not the value." + (" Hint 1 says where to start." if exercise.hints else "")
    return Feedback(exercise, "wrong", comment, evidence=evidence)


def _on_form(numbers: Any, shape: tuple[int, ...]) -> tuple[str, str]:
    if numbers is None:
        return f"The result should be {describe(shape)}, and yours is not made of numbers.", "not numbers"
    shapes = f"it should be {describe(shape)}, and yours is {describe(numbers.shape)}"
    return f"The result has the wrong shape: {shapes}.", "wrong shape"


def _judge_function(exercise: Exercise, function: Any) -> Feedback:
    if not callable(function):
        comment = "`check` needs the function itself: its name, with no quotes and no brackets after it."
        return Feedback(exercise, "wrong", comment)
    expected = _run_solution(exercise)
    runs = [run(function, each.arguments) for each in expected]
    right = [agree(a.result, b.result, exercise.tolerance) for a, b in zip(runs, expected, strict=True)]

    def matches(other: Callable[..., Any]) -> bool:
        alike = (agree(each.result, run(other, each.arguments).result, exercise.tolerance) for each in runs)
        return all(alike) and not all(_holds_nan(each.result) for each in runs)  # many roads lead to NaN

    if not any(each.error for each in runs):
        if slip := _judge_conduct(exercise, runs, expected):
            return slip
        if all(right):
            agreed = f"all {len(runs)} trial inputs" if len(runs) > 1 else "the trial input"
            return Feedback(exercise, "passed", f"It agrees on {agreed}.{_remark(exercise, function)}")
        if named := _name_mistake(exercise, matches):
            return named
    return _investigate(exercise, function, runs, expected, right)


def _judge_conduct(exercise: Exercise, runs: list[Run], expected: list[Run]) -> Feedback | None:
    """The slips that any function can make, whatever it was meant to compute."""
    if any(each.changed_inputs for each in runs) and not any(each.changed_inputs for each in expected):
        comment = (
            "Your function changes its inputs in place, so whoever calls it loses their values. "
            "On an array, `a += b` and `a[i] = b` overwrite a, while `a = a + b` makes a new one."
        )
        return Feedback(exercise, "wrong", comment, "inputs changed in place")
    if not all(each.result is None or each.result is ... for each in runs):
        return None
    if runs[0].printed:
        comment = "Your function returns nothing. `print` only shows a value; `return` hands it back."
        return Feedback(exercise, "wrong", comment, "print in place of return")
    comment = "Your function hands nothing back. End it with `return` and the result."
    return Feedback(exercise, "wrong", comment, "no return")


def _investigate(
    exercise: Exercise, function: Any, runs: list[Run], expected: list[Run], right: list[bool]
) -> Feedback:
    """The first trial that goes wrong, with whatever the experiments find."""

    def passes(other: Callable[..., Any]) -> bool:
        tries = ((run(other, each.arguments), each.result) for each in expected)
        return all(agree(a.result, b, exercise.tolerance) and not a.changed_inputs for a, b in tries)

    first = next((n for n, each in enumerate(runs) if each.error), right.index(False))
    failed, wanted, names = runs[first], expected[first].result, _parameters(exercise.solution, runs[first])
    inputs = "\n".join(f"{name} = {show(value)}" for name, value in zip(names, failed.arguments, strict=True))
    found = [
        clues.reads_the_notebook(function, failed.arguments),
        clues.makes_a_square(function, failed.arguments),
        clues.fits_one_size(names, runs, right),
    ]
    # A repair that goes astray may square an array's size.
    is_small = all(getattr(value, "size", 1) <= 1000 for each in runs for value in each.arguments)
    repair = clues.small_repair(function, passes) if is_small else ""
    if failed.error:
        advice, place = explain(failed.error)
        comment = " ".join(filter(None, [*found, advice, repair]))
        return Feedback(exercise, "error", comment, evidence=f"{place}\n\nIt was given\n{inputs}")

    numbers, exact, mistake = as_numbers(failed.result), as_numbers(wanted), None
    if exact is not None and (numbers is None or numbers.shape != exact.shape):
        comment, mistake = _on_form(numbers, exact.shape)
        found.insert(0, comment)
    elif _holds_nan(failed.result):
        found.append('Your result holds NaN, "not a number", which a step such as log(−1) or 0 / 0 gives.')
    elif all(map(clues.is_near, runs, expected)):
        found.append("Nearly: it is within 1% on every trial.")
        repair = repair or "Look for a rounded constant or result, or a small number added for safety."
    comment = " ".join(filter(None, [*found, repair]))
    comment = comment or "Here is a small input on which it goes wrong. Try following it by hand."
    evidence = f"{inputs}\nexpected: {show(wanted)}\nyours:    {show(failed.result)}"
    evidence += f"\nNumPy warned: {failed.warning}" if failed.warning else ""
    return Feedback(exercise, "wrong", comment, mistake, evidence)


def _parameters(solution: Callable[..., Any], trial: Run) -> list[str]:
    named = inspect.getargs(solution.__code__).args if inspect.isfunction(solution) else []
    return [named[n] if n < len(named) else f"input {n + 1}" for n in range(len(trial.arguments))]


def _holds_nan(value: Any) -> bool:
    numbers = as_numbers(value)
    return numbers is not None and bool(np.isnan(numbers).any())


def _remark(exercise: Exercise, function: Callable[..., Any]) -> str:
    if exercise.extreme is None:
        return ""
    extreme, exact = run(function, exercise.extreme), exercise.package_code[0](*exercise.extreme)
    numbers = as_numbers(extreme.result)
    is_finite = numbers is not None and np.isfinite(numbers).all()  # WebAssembly gives no warnings
    if is_finite and not agree(numbers, exact, exercise.tolerance):
        seen = f"it gives {show(numbers)}, where the exact value is {show(exact)}"
    elif extreme.warning or not is_finite:
        sign = extreme.warning or extreme.error or f"it gives {show(extreme.result)}"
        seen = f"this formula overflows or loses its digits ({sign})"
    else:
        return ""
    return f" A remark for later: on scores such as ±1000 {seen}. The last fold below shows a way round that."
