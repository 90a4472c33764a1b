"""What the text of chapters 1 to 7 says holds for what their cells compute."""

import re

import numpy as np
from pytest import approx

from lesson_utils import (
    figures,
    hypothesis,
    log_likelihood,
    logit,
    margin_loss,
)
from tests.course import run_solved

SUMMIT = [-17.97825137, 4.84653746]


def right(theta, c):
    return np.sum((hypothesis(theta, c.X) >= 0.5) == c.y)


def test_1_the_tumors_typed_in_are_the_data_sets():
    assert np.array_equal(run_solved(1).X, run_solved(2).X)
    assert np.array_equal(run_solved(1).y, run_solved(2).y)


def test_1_a_line_leaves_the_range_of_probabilities():
    line = run_solved(1).line
    assert line == approx([-0.352292, 0.254669], abs=1e-6)
    assert [line @ [1, 0.14], line @ [1, 5.88]] == approx([-0.32, 1.15], abs=0.005)


def test_1_a_huge_tumor_drags_the_line_and_not_the_sigmoid():
    c = run_solved(1)
    assert [(0.5 - a) / b for a, b in (c.line, c.line_more)] == approx([3.35, 4.11], abs=0.005)
    assert [-a / b for a, b in (c.theta, c.theta_more)] == approx([3.7095, 3.7095], abs=1e-4)


def test_1_without_an_intercept_every_tumor_is_called_malignant():
    c = run_solved(1)
    assert c.printed.count("called malignant: 12 of 12") == 3


def test_1_a_unit_of_size_multiplies_the_odds_and_adds_no_fixed_probability():
    h = run_solved(1).h
    assert np.diff(h)[[0, -1]] == approx([0.17, 0.05], abs=0.005)
    assert np.diff(logit(h)) == approx(0.7)


def test_2_the_product_underflows_at_1075_rows():
    assert "1074 rows: 4.94e-324\n 1075 rows: 0\n" in run_solved(2).printed


def test_2_the_best_likelihood_has_not_the_best_accuracy():
    c = run_solved(2)
    assert c.best == approx(SUMMIT, abs=1e-7)
    assert log_likelihood(c.best, c.X, c.y) == approx(-1.68723788, abs=1e-8)
    assert (right(c.bold, c), right(c.best, c)) == (11, 10)


def test_2_the_places_to_try_are_as_described():
    c = run_solved(2)
    low, high, steep, steeper = (
        log_likelihood(t, c.X, c.y) for t in [(-11, 3), (-18, 4.8), (-14, 4), (-28, 8)]
    )
    assert -2 < low < high
    assert steeper < steep


def test_3_the_gradient_at_zero():
    assert run_solved(3).felt_slopes(np.zeros(2)) == approx([0, 8.26], abs=1e-6)


def test_3_a_bigger_rate_is_faster_until_it_never_settles():
    slow, fast, wild = (trace.log_likelihoods for trace in run_solved(3).climbs.values())
    assert (np.diff(slow) > 0).all()
    assert (np.diff(fast[:1000]) < 0).any() and (np.diff(fast[1000:]) > 0).all()
    assert fast[-1] > slow[-1] > wild[1000:].mean()
    assert np.ptp(wild[-100:]) > 1


def test_3_a_flat_curve_is_not_yet_the_summit():
    c = run_solved(3)
    assert c.summit.log_likelihood - c.slow.log_likelihoods[2000] < 0.1
    assert (c.slow.thetas[2000] / c.summit.theta < 2 / 3).all()


def test_3_standardising_changes_the_climb_and_not_the_predictions():
    c = run_solved(3)
    assert re.findall(r"(?:0\.04|0\.2|0\.6): +(\d+)", c.printed) == ["17881", "3308", "218"]
    assert hypothesis(c.quick.theta, c.X_standard) == approx(hypothesis(SUMMIT, c.X), abs=1e-6)


def test_3_accuracy_falls_late_in_the_climb():
    assert run_solved(3).table["right, of 12"].tolist() == [11, 11, 11, 10, 10]


def test_3_the_best_model_with_no_intercept_calls_every_tumor_malignant():
    c = run_solved(3)
    assert c.bare == approx([0.21397259], abs=1e-8)
    assert "called malignant: 12 of 12" in c.printed


def test_3_far_apart_starts_reach_one_summit():
    assert run_solved(3).printed.count("-> [-1.76  7.97]") == 3


def test_4_most_steps_go_down_and_the_walk_goes_up():
    c = run_solved(4)
    assert c.downhill > 18
    assert c.early.log_likelihoods[-1] > c.early.log_likelihoods[0]


def test_4_the_learner_sees_their_own_curve():
    c = run_solved(4)
    assert right(c.my_theta, c) == 11
    assert "“your curve”" in figures.your_curve(c.my_theta).alt


def test_4_a_constant_rate_never_settles():
    gentle, rough = (np.ptp(trace.log_likelihoods[-120:]) for trace in run_solved(4).from_the_top.values())
    assert rough > 1 > gentle > 0.1


def test_4_sorted_rows_swing():
    in_order, shuffled = (trace.log_likelihoods[-120:] for trace in run_solved(4).orders.values())
    assert np.ptp(in_order) > 5 * np.ptp(shuffled)


def test_5_labels_of_0_and_1_prefer_a_useless_curve():
    c = run_solved(5)
    assert margin_loss(c.best, c.X, c.s) == approx(1.68723788, abs=1e-8)
    assert c.careless_loss(c.best) == approx(4.96499588, abs=1e-7)
    assert c.careless_loss(c.everything_malignant) < c.careless_loss(c.best)


def test_5_right_calls_cost_something_however_steep_the_curve():
    c = run_solved(5)
    assert c.called_right.sum() == 11
    assert c.prices[0] > c.prices[1] > c.prices[2] > 0
    assert c.prices[0] > margin_loss(c.theta, c.X, c.s) / 2


def test_5_a_steeper_curve_lowers_the_total_loss_and_then_raises_it():
    c = run_solved(5)
    start, steeper, steepest = (margin_loss(k * c.theta, c.X, c.s) for k in (1, 2, 5))
    assert steeper < steepest < start


def test_6_the_twelve_verdicts_and_probabilities():
    c = run_solved(6)
    benign = [0.60749955, 0.19268876, 0.12775886, 0.00955221, 0.08038616, 0.07345637]
    malignant = [0.88362743, 0.77901378, 0.88924409, 0.81293497, 0.57719129, 0.96664243]
    assert c.hard.tolist() == c.ours.predict(c.features).tolist() == [1, 0, 0, 0, 0, 0, 1, 1, 1, 1, 1, 1]
    assert c.both["ours"] == approx(benign + malignant, abs=1e-6)
    assert np.array_equal(c.both["ours"].round(4), c.both["library"].round(4))


def test_6_the_library_finds_the_summit_only_without_its_penalty():
    c = run_solved(6)
    assert c.library_theta == approx([-4.83669612, 1.39510916], abs=1e-3)
    assert -c.ours.intercept / c.ours.coef[0] == approx(3.4669, abs=1e-4)
    assert [*c.unpenalised.intercept_, *c.unpenalised.coef_[0]] == approx(SUMMIT, abs=0.005)


def test_7_the_confusion_matrix_hides_three_species_behind_81_per_cent():
    c = run_solved(7)
    expected = np.diag([10, 0, 0, 2, 0, 5, 0])
    expected[:, 2] = [0, 1, 9, 1, 1, 0, 3]
    assert np.array_equal(c.counts, expected)
    assert c.printed.count("81.25%") == 2
    assert c.never == ["Parkki", "Roach", "Whitefish"]
    assert np.array_equal(c.ours.predict(c.test_scaled), c.predicted)


def test_7_breams_coefficients_when_the_scaler_sees_every_fish():
    published = [0.34202933, -0.0568451, 0.04333105, 0.60957822, 3.81719467, 0.18893405]
    assert run_solved(7).shortcut.coef[0] == approx(published, abs=1e-4)


def test_7_separate_sigmoids_do_not_sum_to_1():
    totals = run_solved(7).totals
    assert [totals.min(), totals.max()] == approx([0.86, 1.28], abs=0.005)


def test_7_one_row_of_coefficients_is_not_importance():
    c = run_solved(7)
    assert c.share[["Bream", "Perch"]].tolist() == approx([0.78, -4.79], abs=0.005)
    assert (c.coefficients.abs().idxmax(axis=1) == "Height").sum() == 2
