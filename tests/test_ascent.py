import math

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal

from lesson_utils import add_intercept, gradient_ascent, load_tumors, log_likelihood

TUMORS = load_tumors()
X, Y = add_intercept(TUMORS.tumor_size), TUMORS.malignant.to_numpy(dtype=float)
STANDARDISED = add_intercept((X[:, 1] - X[:, 1].mean()) / X[:, 1].std())
BEST = -1.68723788


@pytest.mark.parametrize("batch_size", [None, 1, 5, 12, 100])
def test_each_update_adds_the_rate_times_its_batch_gradient(batch_size):
    thetas, size = [np.array([0.5, -0.25])], batch_size or 12
    for first in list(range(0, 12, size)) * 3:
        batch = zip(X[first : first + size], Y[first : first + size], strict=True)
        pull = sum((y - 1 / (1 + math.exp(-x @ thetas[-1]))) * x for x, y in batch)
        thetas.append(thetas[-1] + 0.03 * pull)
    trace = gradient_ascent(X, Y, 0.03, epochs=3, batch_size=batch_size, start=thetas[0], shuffle=False)
    assert_allclose(trace.thetas, thetas)
    assert_allclose(trace.theta, thetas[-1])


def test_a_shuffled_epoch_visits_every_example_once_in_a_new_order():
    trace = gradient_ascent(np.eye(12), Y, epochs=2, batch_size=1)
    steps = np.diff(trace.thetas, axis=0)
    first, second = np.abs(steps).argmax(axis=1).reshape(2, 12).tolist()
    assert sorted(first) == sorted(second) == list(range(12))
    assert first != second
    assert_array_equal(trace.theta > 0, Y == 1)


def test_the_seed_decides_the_shuffle():
    one, again, other = (gradient_ascent(X, Y, epochs=2, batch_size=1, seed=seed) for seed in (1, 1, 2))
    assert_array_equal(one.thetas, again.thetas)
    assert not np.allclose(one.theta, other.theta)


def test_log_likelihoods_are_on_all_the_data_as_it_was():
    features, labels = X.copy(), Y.copy()
    trace = gradient_ascent(features, labels, epochs=250, batch_size=1)
    features[:], labels[:] = 0, 0
    assert_allclose(trace.log_likelihoods, [log_likelihood(theta, X, Y) for theta in trace.thetas])


def test_no_epochs_leaves_only_the_start():
    assert gradient_ascent(X, Y, epochs=0).thetas.tolist() == [[0, 0]]


@pytest.mark.parametrize(
    ("design", "rate", "steps"), [(X, 0.04, 17_881), (X, 0.2, 3_308), (STANDARDISED, 0.6, 218)]
)
def test_steps_to_within_a_thousandth_of_the_best(design, rate, steps):
    heights = gradient_ascent(design, Y, rate, epochs=steps + 10).log_likelihoods
    assert np.argmax(heights > BEST - 0.001) == steps


def test_accuracy_falls_while_the_likelihood_still_rises():
    trace = gradient_ascent(X, Y, epochs=9000)
    right = ((trace.thetas @ X.T > 0) == Y).sum(axis=1)
    assert set(right[22:8682]) == {11}
    assert set(right[8682:]) == {10}
    assert (np.diff(trace.log_likelihoods) > 0).all()


@pytest.mark.parametrize(("rate", "settles"), [(0.225, True), (0.235, False)])
def test_the_summit_is_unstable_above_a_rate_of_0_23(rate, settles):
    last = gradient_ascent(X, Y, rate, epochs=1000, start=[-17.978, 4.846]).log_likelihoods[-1]
    assert (last > BEST - 1e-6) == settles


def test_without_an_intercept_every_tumor_is_called_malignant():
    assert gradient_ascent(X[:, 1:], Y).theta == pytest.approx([0.21397259])


@pytest.mark.parametrize(
    ("settings", "cause"),
    [
        ({"learning_rate": 0}, "learning_rate must be"),
        ({"learning_rate": math.nan}, "learning_rate must be"),
        ({"learning_rate": 1e308}, "overflowed"),
        ({"epochs": 2.5}, "epochs must be a whole number"),
        ({"epochs": 10**9}, "the limit is 10,000,000"),
        ({"X": np.ones((12, 1000)), "epochs": 10**6}, "the limit is 100,000"),
        ({"batch_size": 0}, "batch_size must be"),
        ({"start": [0, 0, 0]}, "one number for each column"),
        ({"X": X[:0], "y": []}, "no rows"),
        ({"y": 2 * Y - 1}, "0 or 1"),
    ],
)
def test_bad_settings_are_refused_with_their_cause(settings, cause):
    with pytest.raises(ValueError, match=cause):
        gradient_ascent(**{"X": X, "y": Y} | settings)
