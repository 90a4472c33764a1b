import math
import re

import numpy as np
import pandas as pd
import pytest
import scipy.special
from hypothesis import given, settings
from hypothesis import strategies as st
from sklearn import metrics

import lesson_utils
from lesson_utils import check
from lesson_utils.checker.feedback import RECORD_TYPE
from lesson_utils.exercises import EXERCISES

FUNCTIONS = [name for name, exercise in EXERCISES.items() if callable(exercise.solution)]
MISTAKES = [(name, mistake) for name, exercise in EXERCISES.items() for mistake in exercise.mistakes]


def logistic(z):
    return 1 / (1 + math.exp(-z))


def dot(a, b):
    return sum(p * q for p, q in zip(a, b, strict=True))


def sgd_in_lists(X, y, rate, epochs):
    theta = [0.0] * len(X[0])
    for row, label in list(zip(X, y, strict=True)) * epochs:
        miss = label - logistic(dot(theta, row))
        theta = [t + rate * miss * x for t, x in zip(theta, row, strict=True)]
    return theta


def hessian_by_outer_products(theta, X):
    return -sum(logistic(x @ theta) * logistic(-x @ theta) * np.outer(x, x) for x in X)


OTHER_RIGHT_ANSWERS = [
    ("sigmoid", lambda z: [logistic(each) for each in z]),
    ("sigmoid", lambda z: (1 + np.tanh(z / 2)) / 2),
    ("sigmoid", scipy.special.expit),
    ("sigmoid", lambda z: 1 / (1 + 2.718**-z)),
    ("sigmoid", np.vectorize(logistic)),
    ("sigmoid", lambda z: pd.Series(z).map(logistic)),
    ("sigmoid_derivative", lambda z: np.exp(-z) / (1 + np.exp(-z)) ** 2),
    ("log_likelihood", lambda t, X, y: -metrics.log_loss(y, scipy.special.expit(X @ t), normalize=False)),
    ("log_likelihood", lambda t, X, y: y @ X @ t - np.logaddexp(0, X @ t).sum()),
    ("gradient", lambda t, X, y: sum((b - logistic(dot(a, t))) * a for a, b in zip(X, y, strict=True))),
    (
        "sgd_step",
        lambda t, x, y, a: tuple(t[j] - a * x[j] * (logistic(dot(t, x)) - y) for j in range(len(t))),
    ),
    ("sgd", sgd_in_lists),
    ("margin_loss", lambda t, X, y: -scipy.special.log_expit(y * X.dot(t)).sum()),
    ("verdicts", lambda p, threshold: p >= threshold),
    ("softmax", lambda z: scipy.special.softmax(z, axis=1).tolist()),
    ("confusion_matrix", lambda t, p, k: metrics.confusion_matrix(t, p, labels=range(k))),
    ("confusion_matrix", lambda t, p, k: np.eye(k)[t].T @ np.eye(k)[p]),
    ("hessian", hessian_by_outer_products),
    (
        "newton_step",
        lambda t, X, y: t - np.linalg.inv(hessian_by_outer_products(t, X)) @ lesson_utils.gradient(t, X, y),
    ),
    ("penalised_gradient", lambda t, X, y, C: lesson_utils.gradient(t, X, y) - np.r_[0, t[1:]] / C),
    ("precision_recall", lambda t, p: [metrics.precision_score(t, p), metrics.recall_score(t, p)]),
    ("baseline", lambda train, test: list(test).count(pd.Series(train).mode()[0]) / len(test)),
    ("odds_ratio", lambda coef, change: math.exp(coef) ** change),
    ("odds", 0.9 / (1 - 0.9)),
    ("likelihood_of_three", 0.29),
    ("one_step", np.array([-1, 0.5]) + 0.1 * np.array([-2, 4])),
    ("odds_interval", (1.11, 2.44)),
    ("accuracy_error", 0.08),
    ("why_log", " B."),
]


@pytest.mark.parametrize("name", EXERCISES)
def test_the_solution_passes_and_a_blank_does_not(name):
    def blank(*arguments):
        """A docstring is still no attempt."""
        ...

    assert check(name, EXERCISES[name].solution).passed
    for answer in (..., None, blank):
        feedback = check(name, answer)
        assert not feedback.passed
        assert "Not tried yet" in feedback.message


@pytest.mark.parametrize("name", EXERCISES)
def test_an_exercise_has_two_hints_and_three_mistakes_each_with_its_own_reply(name):
    exercise = EXERCISES[name]
    assert len(exercise.hints) >= 2
    assert len({m.name for m in exercise.mistakes}) == len({m.reply for m in exercise.mistakes}) >= 3


@pytest.mark.parametrize(("name", "mistake"), MISTAKES, ids=[f"{n}: {m.name}" for n, m in MISTAKES])
def test_each_known_mistake_is_named(name, mistake):
    feedback = check(name, mistake.answer)
    assert (feedback.passed, feedback.mistake) == (False, mistake.name)
    assert feedback.message.endswith(mistake.reply)


@pytest.mark.parametrize(("name", "answer"), OTHER_RIGHT_ANSWERS)
def test_a_right_answer_passes_however_it_is_written(name, answer):
    assert check(name, answer).passed


def test_every_function_has_an_independent_right_answer():
    assert set(FUNCTIONS) <= {name for name, _ in OTHER_RIGHT_ANSWERS}


@pytest.mark.parametrize(
    ("name", "answer", "mistake"),
    [
        ("sigmoid", lambda z: [logistic(-each) for each in z], "sign flipped"),
        ("log_likelihood", lambda t, X, y: -metrics.log_loss(y, scipy.special.expit(X @ t)), "mean for sum"),
        ("margin_loss", lambda t, X, y: np.log10(1 + np.exp(-y * (X @ t))).sum(), "log base 10"),
        ("margin_loss", lambda t, X, y: np.logaddexp(0, -1.0 * (y > 0) * (X @ t)).sum(), "labels as 0/1"),
        ("softmax", lambda z: scipy.special.softmax(z, axis=0), "wrong axis"),
        ("confusion_matrix", lambda t, p, k: np.eye(k)[p].T @ np.eye(k)[t], "matrix transposed"),
        ("gradient", lambda t, X, y: lesson_utils.gradient(t, X, y)[:, None], "wrong shape"),
    ],
)
def test_a_mistake_is_recognised_by_its_behaviour(name, answer, mistake):
    assert check(name, answer).mistake == mistake


@pytest.mark.parametrize("name", FUNCTIONS)
def test_printing_and_memorising_fail(name):
    exercise = EXERCISES[name]
    first = exercise.solution(*exercise.trials()[0])
    assert (
        check(name, lambda *arguments: print(exercise.solution(*arguments))).mistake
        == "print in place of return"
    )
    assert not check(name, lambda *arguments: first).passed


@pytest.mark.parametrize("name", FUNCTIONS)
@settings(derandomize=True, max_examples=5, deadline=None, database=None)
@given(error=st.floats(0.001, 10))
def test_an_answer_that_is_a_little_off_fails(name, error):
    assert not check(name, lambda *arguments: np.add(EXERCISES[name].solution(*arguments), error)).passed


def test_changing_the_inputs_is_named_and_spoils_no_later_check():
    def in_place(theta, x, y, learning_rate):
        theta += learning_rate * (y - logistic(x @ theta)) * x
        return theta

    assert check("sgd_step", in_place).mistake == "inputs changed in place"
    assert check("sgd_step", EXERCISES["sgd_step"].solution).passed


@pytest.mark.parametrize(
    "name", ["sigmoid", "sigmoid_derivative", "log_likelihood", "margin_loss", "softmax"]
)
def test_only_a_formula_that_overflows_gets_the_remark(name):
    assert "overflows" in check(name, EXERCISES[name].solution).message
    assert "overflows" not in check(name, getattr(lesson_utils, name)).message


def test_an_unknown_mistake_gets_a_small_input_with_both_results():
    lines = check("sigmoid", lambda z: z + 7).message.splitlines()
    z, expected, yours = (np.array(re.findall(r"-?[\d.]+", line), dtype=float) for line in lines[1:])
    assert len(z) == 3
    assert expected == pytest.approx(scipy.special.expit(z), rel=1e-5)
    assert yours == pytest.approx(z + 7)


def test_an_exception_is_shown_with_the_learners_own_line():
    def transposed(theta, X, y):
        return lesson_utils.gradient(theta, X.T, y)

    feedback = check("gradient", transposed)
    assert feedback.status == "error"
    assert "in transposed: return lesson_utils.gradient(theta, X.T, y)\nValueError" in feedback.message


@pytest.mark.parametrize(
    ("name", "answer", "advice"),
    [
        ("sigmoid", lambda z: 1 / (1 + math.exp(-z)), "one number at a time"),
        ("sigmoid", lambda z: 1 / (1 + e**-z), "np.exp(a)"),  # noqa: F821
        ("log_likelihood", lambda theta, X, y: theta @ X, "Is the order right"),
        ("sgd", lambda X, y, rate, epochs: X @ np.zeros(2) @ X, "X.shape[1]"),
        ("softmax", lambda z: np.exp(z) / np.exp(z).sum(axis=1), "keepdims"),
        ("confusion_matrix", lambda t, p, k: np.zeros(k, k), "its own brackets"),
        ("newton_step", lambda t, X, y: -hessian_by_outer_products(t, X).tolist(), "np.array"),
        ("precision_recall", lambda t, p: t == 1 and p == 1, "(a == 1) & (b == 1)"),
        ("baseline", lambda train, test: train.mode(), "NumPy arrays"),
    ],
)
def test_a_beginners_error_comes_with_advice(name, answer, advice):
    assert advice in check(name, answer).comment


def test_a_result_in_place_of_the_function_is_explained():
    assert "the function itself" in check("sigmoid", np.array([0.5])).message


def test_a_mistyped_name_lists_the_near_ones():
    with pytest.raises(ValueError, match="nearest are: sigmoid"):
        check("sigmiod", ...)


@pytest.mark.parametrize("earlier", ["", "def my_sigmoid(z): ...", "def my_sigmoid(z): return z"])
def test_an_exercise_says_which_earlier_one_is_missing(earlier):
    names = {}
    exec(f"{earlier}\ndef slope(z): return [my_sigmoid(a) * my_sigmoid(-a) for a in z]", names)
    assert "builds on `my_sigmoid`" in check("sigmoid_derivative", names["slope"]).message


def test_the_learners_text_stays_text():
    def shout(z):
        raise RuntimeError("<img src=x onerror=alert(1)> $x$")

    for feedback in (check("sigmoid", shout), check("odds", "<img src=x>")):
        assert "&lt;img" in feedback._repr_html_()
        assert "<img" not in feedback._repr_html_()


def test_a_check_leaves_a_versioned_record():
    record = check("odds", 1 / 9)._repr_mimebundle_()[RECORD_TYPE]
    assert record == {"version": 1, "exercise": "odds", "status": "wrong", "mistake": "odds upside down"}
