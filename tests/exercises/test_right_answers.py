"""A right answer passes, however it is written."""

import math

import numpy as np
import pandas as pd
import pytest
import scipy.special
import scipy.stats
from sklearn import metrics
from sklearn.model_selection import StratifiedKFold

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


def lasso_step_by_clipping(theta, X, y, rate, C):
    moved = theta + rate * X.T @ (y - scipy.special.expit(X @ theta))
    return moved - np.r_[0, np.clip(moved[1:], -rate / C, rate / C)]


def backward_by_nudging(W, theta, X, y):
    def height(W):
        return scipy.special.log_expit(
            (2 * y - 1) * (theta[0] + scipy.special.expit(X @ W) @ theta[1:])
        ).sum()

    nudges = 1e-5 * np.eye(W.size).reshape(-1, *W.shape)
    return np.reshape([(height(W + nudge) - height(W - nudge)) / 2e-5 for nudge in nudges], W.shape)


def pipeline_by_hand(points, labels, new_points, degree):
    exponents = [(a, b) for a in range(degree + 1) for b in range(degree + 1 - a)][1:]
    train, new = (np.prod(rows[:, None] ** exponents, axis=2) for rows in (points, new_points))
    mean, spread = train.mean(axis=0), train.std(axis=0)
    return lesson_utils.fit((train - mean) / spread, labels, C=1).predict_proba((new - mean) / spread)[:, 1]


def cross_validation_by_hand(table, labels, k, folds):
    accuracies = []
    for train, test in StratifiedKFold(folds).split(table, labels):
        matches = np.abs(np.corrcoef(labels[train], table[train].T)[0, 1:])
        chosen = table[:, np.argsort(matches)[-k:]]
        model = lesson_utils.fit(chosen[train], labels[train], C=1)
        accuracies.append(np.mean(model.predict(chosen[test]) == labels[test]))
    return np.mean(accuracies)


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
    ("squared_slope", -0.09),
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
    ("pipeline", pipeline_by_hand),
    ("cross_validate", cross_validation_by_hand),
    ("specificity_f1", (0.95, 0.53)),
    ("score_error", 0.92),
    ("precision_recall", lambda t, p: [metrics.precision_score(t, p), metrics.recall_score(t, p)]),
    ("baseline", lambda train, test: list(test).count(pd.Series(train).mode()[0]) / len(test)),
    ("odds_ratio", lambda coef, change: math.exp(coef) ** change),
    ("p_value", lambda gap, gaps: sum(each**2 >= gap**2 for each in gaps) / len(gaps)),
    ("average_effects", lambda t, X: np.outer(scipy.stats.logistic.pdf(X @ t), t).mean(axis=0)[1:]),
    ("soft_threshold", lambda v, t: v - np.clip(v, -t, t)),
    ("lasso_step", lasso_step_by_clipping),
    ("network", lambda W, t, X: [logistic(dot(t, [1, *(logistic(dot(w, x)) for w in W.T)])) for x in X]),
    ("backward", backward_by_nudging),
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
