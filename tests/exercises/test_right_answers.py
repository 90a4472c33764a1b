"""A right answer passes, however it is written."""

import math

import numpy as np
import pandas as pd
import pytest
import scipy.special
from sklearn import metrics

import lesson_utils
from lesson_utils import check
from lesson_utils.exercises import EXERCISES

FUNCTIONS = [name for name, exercise in EXERCISES.items() if callable(exercise.solution)]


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
    ("boundary_line", lambda t, x: np.polyval([-t[1] / t[2], -t[0] / t[2]], x)),
    ("squared_slope", -0.02),
    ("softmax_gradient", 2 * (np.eye(3)[1] - [0.5, 0.3, 0.2])),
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


@pytest.mark.parametrize(("name", "answer"), OTHER_RIGHT_ANSWERS)
def test_a_right_answer_passes_however_it_is_written(name, answer):
    assert check(name, answer).passed


def test_every_function_has_an_independent_right_answer():
    assert set(FUNCTIONS) <= {name for name, _ in OTHER_RIGHT_ANSWERS}
