import math

import mpmath
import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from numpy.testing import assert_allclose

from lesson_utils import (
    add_intercept,
    gradient,
    hessian,
    hypothesis,
    load_tumors,
    log_likelihood,
    logit,
    margin_loss,
    sigmoid,
    sigmoid_derivative,
    softmax,
)

seeded = settings(derandomize=True, deadline=None, database=None, max_examples=60)
seeds = st.integers(0, 10**6)
TUMORS = load_tumors()
X, Y = add_intercept(TUMORS.tumor_size), TUMORS.malignant
SUMMIT = [-17.97825137, 4.84653746]


def random_problem(seed):
    random = np.random.default_rng(seed)
    rows, columns = random.integers(1, 30), random.integers(1, 5)
    design = add_intercept(random.normal(size=(rows, columns)))
    return random.normal(size=columns + 1), design, random.integers(2, size=rows)


def slopes(function, theta, h=1e-5):
    return np.array([(function(theta + e) - function(theta - e)) / (2 * h) for e in h * np.eye(len(theta))])


@seeded
@given(st.floats(-700, 700))
def test_formulas_keep_every_digit_at_extreme_scores(z):
    with mpmath.workdps(400):
        h = 1 / (1 + mpmath.exp(-mpmath.mpf(z)))
        pairs = [
            (sigmoid(z), h),
            (sigmoid_derivative(z), h * (1 - h)),
            (softmax([0, z])[1], h),
            (hypothesis([z], [[1]])[0], h),
            (log_likelihood([z], [[1]], [1]), mpmath.log(h)),
            (log_likelihood([z], [[1]], [0]), mpmath.log(1 - h)),
            (margin_loss([z], [[1]], [-1]), -mpmath.log(1 - h)),
            (gradient([z], [[1]], [1])[0], 1 - h),
            (gradient([z], [[1]], [0])[0], -h),
            (hessian([z], [[1]])[0, 0], -h * (1 - h)),
        ]
    assert_allclose([ours for ours, _ in pairs], [float(exact) for _, exact in pairs], rtol=1e-14)


def test_the_largest_finite_scores_neither_warn_nor_clip():
    z = 1.7e308
    assert sigmoid([-z, z]).tolist() == [0, 1]
    assert sigmoid_derivative([-z, z]).tolist() == [0, 0]
    assert softmax([-z, z, z]).tolist() == [0, 0.5, 0.5]
    assert log_likelihood([z], [[1]], [0]) == -z
    assert gradient([z], [[1]], [0]) == -1


def test_a_score_of_40_costs_almost_nothing_when_right_and_40_when_wrong():
    assert_allclose(log_likelihood([40], [[1]], [1]), -4.248e-18, rtol=1e-4)
    assert log_likelihood([40], [[1]], [0]) == -40


@seeded
@given(st.floats(-700, 10))
def test_logit_undoes_the_sigmoid(z):
    assert logit(sigmoid(z)) == pytest.approx(z, abs=1e-10)


def test_certainty_has_infinite_log_odds():
    assert logit([0, 0.5, 1]).tolist() == [-math.inf, 0, math.inf]


def test_softmax_works_along_the_last_axis():
    assert_allclose(softmax(np.log([[1, 1, 2], [1, 3, 6]])), [[0.25, 0.25, 0.5], [0.1, 0.3, 0.6]])


@seeded
@given(seeds)
def test_gradient_and_hessian_agree_with_finite_differences(seed):
    theta, X, y = random_problem(seed)
    assert_allclose(gradient(theta, X, y), slopes(lambda t: log_likelihood(t, X, y), theta), atol=1e-7)
    assert_allclose(hessian(theta, X), slopes(lambda t: gradient(t, X, y), theta), atol=1e-7)


@seeded
@given(seeds)
def test_margin_loss_equals_negative_log_likelihood(seed):
    theta, X, y = random_problem(seed)
    h = 1 / (1 + np.exp(-X @ theta))
    assert margin_loss(theta, X, 2 * y - 1) == pytest.approx(-np.log(np.where(y, h, 1 - h)).sum())
    assert margin_loss(theta, X, 2 * y - 1) == pytest.approx(-log_likelihood(theta, X, y))


def test_the_tumors_at_zero_and_at_the_summit():
    assert log_likelihood([0, 0], X, Y) == pytest.approx(-8.317766)
    assert gradient([0, 0], X, Y) == pytest.approx([0, 8.26])
    assert margin_loss(SUMMIT, X, 2 * Y - 1) == pytest.approx(1.68723788)
    assert_allclose(np.linalg.eigvalsh(-hessian(SUMMIT, X)), [0.0024, 8.666], rtol=3e-3)


@pytest.mark.parametrize("y", [Y.tolist(), Y.to_numpy()[:, None], Y.to_frame(), Y == 1])
def test_labels_mean_the_same_in_any_container(y):
    assert gradient([[0], [0]], pd.DataFrame(X), y) == pytest.approx([0, 8.26])


def test_add_intercept_puts_the_ones_first():
    assert add_intercept([5, 6]).tolist() == [[1, 5], [1, 6]]
    assert add_intercept(pd.DataFrame({"a": [5.5], "b": [False]})).tolist() == [[1, 5.5, 0]]


@pytest.mark.parametrize(
    ("function", "arguments", "cause"),
    [
        (margin_loss, (SUMMIT, X, Y), "label of 0 would make the margin 0"),
        (log_likelihood, (SUMMIT, X, 2 * Y - 1), "must be 0 or 1, but one is -1"),
        (log_likelihood, (SUMMIT, X, ["yes"] * 12), "numbers only"),
        (gradient, (SUMMIT, X, Y[:5]), "12 rows but y has 5"),
        (gradient, (SUMMIT, X, np.ones((12, 2))), "flat list"),
        (hypothesis, (SUMMIT, X[:, 1:]), "column of ones missing"),
        (hypothesis, (SUMMIT, [1, 3.0]), r"pass \[x\]"),
        (hessian, ([0, math.nan], X), "theta holds a missing value"),
        (logit, ([0.5, 1.2],), "holds 1.2"),
        (sigmoid, (np.array([1j]),), "complex"),
        (add_intercept, (np.zeros((2, 2, 2)),), "list or a table"),
    ],
)
def test_bad_input_is_refused_with_its_cause(function, arguments, cause):
    with pytest.raises(ValueError, match=cause):
        function(*arguments)
