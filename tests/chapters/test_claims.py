"""Each chapter runs with its exercises solved, and what its text says holds for what its cells compute."""

import re

import pytest

from tests.course import CHAPTERS, cells, run_code, run_solved

every_lesson = pytest.mark.parametrize("chapter", range(1, len(CHAPTERS)))


@every_lesson
def test_with_the_solutions_filled_in_every_check_passes(chapter):
    feedbacks = run_solved(chapter).feedbacks
    assert len(feedbacks) >= 3
    assert [feedback.message for feedback in feedbacks if not feedback.passed] == []


@every_lesson
def test_the_challenges_worked_answer_prints_what_it_says(chapter):
    (challenge,) = cells(chapter, tag="challenge")
    code = re.search(r"```python\n(.*?)```", challenge.source, re.DOTALL)[1]
    promised = re.search(r"This prints `(.*?)`", challenge.source)[1]
    assert run_code(code, vars(run_solved(chapter)).copy()).strip() == promised
