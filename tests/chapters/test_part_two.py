"""What the text of chapters 8 to 11 says holds for what their cells compute."""

import re
from contextlib import nullcontext

import numpy as np
import pytest
import statsmodels.api as sm
from pytest import approx
from sklearn.metrics import log_loss, precision_score, recall_score, roc_auc_score

from lesson_utils import SeparationError, fit, logit, sigmoid
from tests.course import run_solved


def test_8_newton_is_within_a_thousandth_after_six_steps():
    gaps = np.array(re.findall(r"gap (\S+)", run_solved(8).printed), dtype=float)
    assert np.argmax(gaps < 0.001) + 1 == 6


def test_8_twelve_tumors_cannot_pin_down_the_slope():
    c = run_solved(8)
    assert np.sqrt(c.covariance.diagonal()) == approx([19.733, 5.169], abs=5e-4)
    assert "from -5.3 to 15.0" in c.printed


def test_8_the_intervals_cover_the_truth_95_times_in_100():
    assert 0.93 <= np.mean(run_solved(8).captured) <= 0.97


def test_8_challengers_odds_ratio_and_band_agree_with_statsmodels():
    c = run_solved(8)
    oracle = sm.Logit(
        c.launches["damaged"].to_numpy(), sm.add_constant(c.launches["temperature_f"].to_numpy())
    ).fit(disp=0, tol=1e-12)
    assert c.shuttle.theta == approx([15.042902, -0.232163], abs=1e-6)
    assert c.shuttle.standard_errors == approx([7.378636, 0.108237], abs=1e-6)
    assert -2 * c.shuttle.log_likelihood == approx(20.315, abs=5e-4)
    assert [c.low, c.high] == approx(np.exp(oracle.conf_int()[1]), rel=1e-5)
    for temperature in (31, 53, 70, 81):
        prediction = oracle.get_prediction([[1, temperature]])
        assert c.forecast(temperature) == approx([*prediction.predicted, *prediction.conf_int()[0]], rel=1e-3)
    assert "31 °F: 0.9996, from 0.48" in c.printed


def test_8_a_forecast_outside_the_data_rests_on_the_model():
    c = run_solved(8)
    assert c.levelled.log_likelihood == approx(c.shuttle.log_likelihood)
    assert c.odds[0] > 100 * c.odds[1]


def test_9_perfect_accuracy_means_no_best_theta():
    c = run_solved(9)
    with pytest.raises(SeparationError):
        fit(c.x_apart, c.y_apart)
    heights = np.array(re.findall(r"log-likelihood (\S+)", c.printed), dtype=float)
    stopped_at = np.array(re.findall(r"slope about (\d+)", c.printed), dtype=float)
    assert len(heights) == 4 and (np.diff(heights) > 0).all()
    assert len(stopped_at) == 3 and (np.diff(stopped_at) > 2).all()


def test_9_a_larger_c_is_a_weaker_penalty():
    rows = re.findall(r"slope (\S+) +data pull (\S+) +spring pulls (\S+)", run_solved(9).printed)
    slopes, data, spring = np.array(rows, dtype=float).T
    assert (np.diff(slopes) > 0).all()
    assert data == approx(spring)


def test_9_units_matter_only_with_a_penalty():
    free, penalised = np.transpose(list(run_solved(9).by_unit.values()))
    assert np.ptp(free) < 1e-9
    assert np.ptp(penalised) > 0.4


def test_9_degree_nine_overfits_and_cross_validation_finds_the_cure():
    c = run_solved(9)
    straight, wild, calm = (c.curved_model(*s).fit(c.points, c.labels) for s in [(1, 1e4), (9, 1e4), (9, 1)])
    assert wild.score(c.points, c.labels) == 1
    new = c.new_points, c.new_labels
    assert calm.score(*new) > straight.score(*new) >= wild.score(*new) - 0.005
    assert c.search.best_params_ == {"logisticregression__C": 1}
    assert (np.diff(c.training) < 0).all()


@pytest.mark.parametrize("degree", range(1, 10))
def test_9_the_crescents_are_separated_from_degree_three_on(degree):
    c = run_solved(9)
    features = c.PolynomialFeatures(degree, include_bias=False).fit_transform(c.points)
    with pytest.raises(SeparationError) if degree >= 3 else nullcontext():
        fit(features, c.labels)


def test_10_malignancy_on_mean_radius():
    c = run_solved(10)
    assert c.by_radius.theta == approx([-15.245871, 1.033589], abs=1e-6)
    assert c.by_radius.standard_errors == approx([1.324734, 0.093114], abs=1e-6)
    assert "radius alone:  0.9375" in c.printed


def test_10_one_half_is_not_a_law():
    half, ruled = run_solved(10).bill(0.5), run_solved(10).bill(0.1)
    assert (half["false alarms"], half["misses"]) == (22, 40)
    assert 0.5 < ruled["cost"] / half["cost"] < 0.55
    assert ruled["accuracy"] < half["accuracy"]


def test_10_ninety_nine_per_cent_can_be_worthless():
    c = run_solved(10)
    assert "accuracy 99.0%, recall 0%" in c.printed
    assert recall_score(c.y_rare, c.h_rare >= 0.5) == 172 / 212
    assert precision_score(c.y_rare, c.h_rare >= 0.5) == approx(0.12, abs=0.005)


@pytest.mark.parametrize("factor", [0.2, 3])
def test_10_auc_does_not_notice_miscalibration(factor):
    c = run_solved(10)
    bent = sigmoid(factor * logit(c.h))
    assert roc_auc_score(c.y, bent) == approx(c.wins.mean())
    assert log_loss(c.y, bent) > log_loss(c.y, c.h) + 0.1


def test_11_one_split_is_a_lottery():
    c = run_solved(11)
    assert (c.lottery[42], c.lottery.min(), c.lottery.max()) == (0.8125, 0.4375, 0.875)
    assert np.sum(c.lottery >= 0.8125) == 15
    assert [c.lottery.mean(), c.shortcut.mean()] == approx([0.684, 0.681], abs=5e-4)
    assert np.mean(c.shortcut >= 0.8125) == 0.07


def test_11_picking_features_first_finds_signal_in_noise():
    c = run_solved(11)
    assert c.leaky > 0.8
    assert c.honest == approx(0.5, abs=0.1)


def test_11_the_ladder_of_cross_validated_accuracies():
    means = {name: round(100 * scores.mean(), 1) for name, scores in run_solved(11).results.items()}
    assert means == {
        "always Perch": 35.2,
        "old recipe": 69.6,
        "standardised, C = 1": 81.4,
        "standardised, C = 100": 93.2,
        "standardised, C = 10,000": 96.0,
        "shapes, C = 1": 95.6,
        "shapes, C = 100": 97.9,
        "nested, six columns": 96.0,
        "nested, shapes": 97.5,
    }


def test_11_the_new_recipe_names_every_species():
    c = run_solved(11)
    assert set(c.species) - set(c.old) == {"Parkki", "Roach", "Whitefish"}
    assert set(c.new) == set(c.species)
    assert np.sum(c.new == c.species) == 154
    assert c.results["nested, shapes"].std() == approx(0.02, abs=0.005)
