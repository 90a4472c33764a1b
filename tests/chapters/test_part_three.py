"""What chapters 13 to 16 claim, held against known values and other libraries."""

from functools import partial

import numpy as np
import pytest
import statsmodels.api as sm
from numpy.testing import assert_allclose
from pytest import approx
from scipy import optimize, stats
from sklearn.linear_model import LogisticRegression
from sklearn.neural_network import MLPClassifier

from lesson_utils import explorers, fit, load_challenger
from lesson_utils.exercises.chapter_15 import my_lasso_step
from lesson_utils.exercises.chapter_16 import my_backward
from tests.course import run_solved

pytestmark = pytest.mark.filterwarnings("ignore:'C' was deprecated")


def test_four_of_924_relabellings_are_as_extreme():
    chapter = run_solved(13)
    groups = chapter.x[chapter.y == 1], chapter.x[chapter.y == 0]
    exact = stats.permutation_test(groups, lambda a, b: a.mean() - b.mean()).pvalue
    assert chapter.extreme / 924 == approx(exact) == approx(4 / 924)
    assert chapter.my_p_value(chapter.gap(chapter.y), chapter.gaps) == approx(exact, abs=0.002)


def test_on_the_tumors_wald_finds_nothing_and_the_likelihood_ratio_is_certain():
    chapter = run_solved(13)
    peer = sm.Logit(chapter.y, chapter.X).fit(disp=False)
    assert (chapter.null_deviance, chapter.deviance) == approx((16.6355, 3.3745), abs=5e-5)
    assert (peer.pvalues[1], peer.llr_pvalue) == approx((0.348, 0.000271), rel=2e-3)
    assert "p = 0.00027\nz = 0.94, p = 0.35" in chapter.printed
    assert "from 0.94 to 36.1" in chapter.printed
    ends = [chapter.extra_deviance(slope) for slope in (0.9415, 36.09)]
    assert ends == approx([stats.chi2.isf(0.05, 1)] * 2, abs=1e-3)


def test_challengers_slope_by_both_tests():
    launches = load_challenger()
    model = fit(launches.temperature_f, launches.damaged)
    drop = 2 * (model.log_likelihood - fit(np.empty((23, 0)), launches.damaged).log_likelihood)
    assert run_solved(13).p_for_slope(model) == approx(0.0320, abs=5e-5)
    assert stats.chi2.sf(drop, 1) == approx(0.00480, abs=5e-6)


def test_the_wells_summary_deviances_and_aic():
    chapter = run_solved(13)
    assert_allclose(chapter.result.params, [0.0027, -0.8966, 0.4608], atol=5e-5)
    assert_allclose(chapter.result.bse, [0.0794, 0.1043, 0.0414], atol=5e-5)
    assert np.exp(chapter.result.params["distance"]) == approx(0.41, abs=0.005)
    for parameters, deviance in enumerate([4118.1, 4076.2, 3930.7, 3910.4, 3907.8], 1):
        assert f"deviance {deviance}   AIC {deviance + 2 * parameters:.1f}" in chapter.printed


def test_one_of_twenty_noise_columns_is_significant_and_fails_bonferroni():
    assert 0.05 / 20 < np.sort(run_solved(13).noise_p)[0] < 0.05 < np.sort(run_solved(13).noise_p)[1]


def test_the_feeble_feature_is_significant_and_the_strong_one_is_not():
    printed = run_solved(13).printed
    assert "true slope 0.02  p = 6e-15    interval 0.017 to 0.028" in printed
    assert "true slope 1     p = 0.2      interval -0.451 to 2.513" in printed


def test_adjusting_for_department_reverses_berkeleys_odds_ratio(capsys):
    chapter = run_solved(14)
    people = chapter.admissions.loc[chapter.admissions.index.repeat(chapter.admissions["count"])]
    adjusted = fit(
        np.column_stack([people.woman, *(people.department == d for d in "BCDEF")]), people.admitted
    )
    assert (adjusted.theta[1], adjusted.standard_errors[1]) == approx((0.0999, 0.0808), abs=5e-5)
    assert f"odds ratio {557 / 1278 / (1198 / 1493):.2f}, " in chapter.printed
    assert f"risk ratio {557 / 1835 / (1198 / 2691):.2f}" in chapter.printed
    assert "odds ratio 1.11, 95% interval from 0.94 to 1.29" in chapter.printed
    chapter.odds_ratio_for_women("admitted ~ woman", chapter.admissions.query("department == 'A'"))
    assert "odds ratio 2.86" in capsys.readouterr().out


def test_a_collider_creates_an_effect():
    chapter = run_solved(14)
    assert abs(np.corrcoef(chapter.looks, chapter.talented)[0, 1]) < 0.01
    assert chapter.model.theta[1] < -20 * chapter.model.standard_errors[1]


def test_the_logarithm_and_the_interaction_improve_the_wells():
    chapter = run_solved(14)
    fits = chapter.straight, chapter.logged, chapter.parallel, chapter.fanned
    assert [-2 * each.llf for each in fits] == approx([3930.7, 3898.4, 3878.2, 3864.6], abs=0.05)
    assert (chapter.wells.distance > 2).mean() < 0.01 and (chapter.wells.education > 12).mean() < 0.03


def test_the_exercises_average_effects_are_statsmodels_own():
    chapter = run_solved(14)
    ours = chapter.my_average_effects(chapter.straight.params.to_numpy(), chapter.straight.model.exog)
    assert_allclose(ours, chapter.effects)
    assert_allclose(ours, [-0.206, 0.106], atol=5e-4)


def test_the_spams_accuracies_and_the_features_that_l1_leaves():
    printed = run_solved(15).printed
    assert "as given   92.5%" in printed and "logarithms 94.2%" in printed
    assert printed.count("and 0 slopes are 0") == 3
    for line in ["0.003 10 features, 89.1%", "0.01  19 features, 92.8%", "0.03  30 features, 94.2%"]:
        assert line in printed


def test_the_hand_written_lasso_agrees_with_scikit_learn():
    chapter = run_solved(15)
    peer = LogisticRegression(C=0.01, solver="saga", tol=1e-8, max_iter=1000, random_state=0, **chapter.l1)
    theirs = np.append(peer.fit(chapter.standardised, chapter.y).intercept_, peer.coef_)
    assert_allclose(chapter.theta, theirs, atol=2e-4)
    assert ((chapter.theta == 0) == (theirs == 0)).all()
    assert_allclose(my_lasso_step(theirs, chapter.X, chapter.y, 0.0002, 0.01), theirs, atol=1e-7)


def test_the_chosen_words_change_with_the_sample_and_describe_one_mailbox():
    chapter = run_solved(15)
    assert 10 < chapter.chosen.all(axis=0).sum() < chapter.chosen.any(axis=0).sum() / 2
    assert set(chapter.mail.columns[chapter.spam_filter[-1].coef_[0].argsort()[:2]]) == {"george", "hp"}
    lost = [chapter.spam_filter.predict(mail).mean() for mail in (chapter.good_mail, chapter.strangers)]
    assert lost[1] / lost[0] == approx(2, abs=0.3)


def test_ten_features_reach_90_percent():
    explorer = explorers.lasso_path()
    explorer.controls["C"].value = 0.004
    assert "keeps 10 of the 57 features, and is right on 91.4%" in explorer.readout


def test_softmax_reads_the_digits_and_zero_wants_an_empty_middle():
    chapter = run_solved(16)
    assert chapter.printed.startswith("97% right")
    assert chapter.reader.coef_.size + chapter.reader.intercept_.size == 650
    assert (chapter.reader.coef_[0].reshape(8, 8)[3:5, 3:5] < 0).all()


def test_only_the_sigmoids_bend_the_line():
    assert "86% of the new points are right\nno sigmoid  86% right\nsigmoid     95%" in run_solved(16).printed


@pytest.mark.parametrize("units", [1, 2, 5])
def test_backpropagation_agrees_with_finite_differences(units):
    chapter, random = run_solved(16), np.random.default_rng(units)
    W, theta = random.normal(size=(3, units)), random.normal(size=units + 1)
    for_W, for_theta = chapter.gradients(W, theta)
    nudged = optimize.approx_fprime(W.ravel(), lambda w: chapter.height(w.reshape(W.shape), theta))
    assert_allclose(for_W.ravel(), nudged, atol=1e-4)
    assert_allclose(for_theta, optimize.approx_fprime(theta, partial(chapter.height, W)), atol=1e-4)
    assert_allclose(my_backward(W, theta, chapter.X, chapter.y), for_W)


@pytest.mark.filterwarnings("ignore:Stochastic Optimizer")
@pytest.mark.parametrize(("units", "least", "most"), [(1, 0.855, 0.88), (2, 0.855, 0.88), (3, 0.955, 0.97)])
def test_it_takes_three_units_and_the_explorer_trains_as_the_chapter_does(units, least, most):
    chapter, explorer = run_solved(16), explorers.hidden_layer()
    W, theta = chapter.train(units, seed=0)
    peer = MLPClassifier((units,), "logistic", max_iter=1).fit(chapter.points, chapter.y)
    peer.coefs_, peer.intercepts_ = [W[1:], theta[1:, None]], [W[0], theta[:1]]
    right = peer.score(chapter.new_points, chapter.new_y)
    explorer.controls["units"].value, explorer.controls["steps"].value = units, 4000
    assert least < right < most
    faster = chapter.forward(*chapter.train(units, seed=0, learning_rate=0.02), chapter.new_X)
    assert least < np.mean((faster > 0.5) == chapter.new_y) < most
    assert f"ℓ = −{-chapter.height(W, theta):.2f}, and {right:.1%}" in explorer.readout


def test_one_start_in_24_finds_a_higher_summit_beyond_a_valley():
    chapter = run_solved(16)
    heights = [chapter.height(*chapter.train(2, seed)) for seed in range(24)]
    assert max(heights[:23]) < -50 and heights[23] > -25
    assert chapter.height((chapter.W_1 + chapter.W_2) / 2, (chapter.theta_1 + chapter.theta_2) / 2) < -60


def test_ten_times_the_steps_do_not_rescue_the_first_start():
    chapter = run_solved(16)
    W, theta = chapter.ends[0]
    for _ in range(36_000):
        for_W, for_theta = chapter.gradients(W, theta)
        W, theta = W + 0.01 * for_W, theta + 0.01 * for_theta
    assert chapter.height(W, theta) < -49


def test_equal_units_stay_equal():
    chapter, W, theta = run_solved(16), np.full((3, 3), 0.5), np.full(4, 0.5)
    for _ in range(50):
        for_W, for_theta = chapter.gradients(W, theta)
        W, theta = W + 0.02 * for_W, theta + 0.02 * for_theta
    assert_allclose(W, np.tile(W[:, :1], 3))


def test_a_tilt_to_65_percent_reverses_the_pooled_odds_ratio():
    explorer = explorers.confounding()
    explorer.controls["share"].value = 65
    women, men = 0.35 * 2.25 / 3.25 + 0.65 * 0.375 / 1.375, 0.65 * 0.6 + 0.35 * 0.2
    assert women < men
    assert f"{women / (1 - women) / (men / (1 - men)):.2f} pooled" in explorer.readout
