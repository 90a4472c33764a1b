"""A teacher's exercise, written in a notebook cell."""

import numpy as np
import pytest

from lesson_utils import Exercise, Mistake, check
from lesson_utils.checker.feedback import RECORD_TYPE


def odds(p):
    return p / (1 - p)


@pytest.mark.parametrize(
    ("solution", "right", "wrong"), [(3, 3.0, 4), ([1, 2], (1, 2), [2, 1]), ("B", "b", "a"), (True, 1, False)]
)
def test_a_name_and_a_solution_are_enough(solution, right, wrong):
    exercise = Exercise(name="mine", solution=solution)
    assert [check(exercise, answer).status for answer in (right, wrong, ...)] == ["passed", "wrong", "blank"]
    assert "Hint" not in check(exercise, wrong)._repr_html_()


def test_a_function_is_tried_on_the_teachers_inputs():
    upside_down = Mistake("upside down", lambda p: (1 - p) / p, "Turn it over.")
    exercise = Exercise(
        name="odds", solution=odds, inputs=[0.2, np.array([0.5, 0.9])], mistakes=[upside_down]
    )
    assert check(exercise, lambda q: 1 / (1 / q - 1)).passed
    assert check(exercise, lambda q: 1 / q - 1).mistake == "upside down"
    assert "p = 0.2\nexpected: 0.25" in check(exercise, lambda q: q).message
    assert "return p / (1 - p)" in check(exercise, ...)._repr_html_()


@pytest.mark.parametrize("solution", [lambda a, b: a + b, np.add, eval("lambda a, b: a + b")])
def test_a_solution_needs_no_source(solution):
    exercise = Exercise(name="add", solution=solution, inputs=[(1, 2), (0, -3)])
    assert "Right" in check(exercise, lambda a, b: b + a)._repr_html_()


def test_the_record_tells_a_teachers_exercise_from_the_courses_of_the_same_name():
    record = check(Exercise(name="odds", solution=3), 3)._repr_mimebundle_()[RECORD_TYPE]
    assert record == {"version": 1, "exercise": "odds", "status": "passed", "mistake": None, "own": True}


def test_an_exercise_can_leave_no_record():
    assert check(Exercise(name="drill", solution=3, recorded=False), 3)._repr_mimebundle_() == {}


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ({"name": 3}, "name"),
        ({"solution": None}, "solution must"),
        ({"solution": [1, [2, 3]]}, "solution must"),
        ({"solution": odds}, "inputs="),
        ({"solution": odds, "inputs": 0.2}, "inputs must"),
        ({"inputs": [1]}, "only a function"),
        ({"hints": "Divide."}, "hints"),
        ({"tolerance": -1}, "tolerance"),
        ({"mistakes": Mistake("a", 2, "b")}, "mistakes must"),
        ({"mistakes": [Mistake("a", "b", 2)]}, "then an answer that is a number"),
    ],
)
def test_a_bad_definition_is_refused_with_its_cause(fields, cause):
    with pytest.raises(ValueError, match=cause):
        Exercise(**{"name": "mine", "solution": 1} | fields)
