"""What the text of chapters 1 to 7 says holds for what their cells compute."""

import re

import matplotlib.pyplot as plt
import numpy as np
import pytest
import statsmodels.api as sm
from pytest import approx
from scipy import special

from lesson_utils import explorers, figures, gradient_ascent, hypothesis, log_likelihood, logit, margin_loss
from tests.course import cells, run_code, run_solved

every_chapter = pytest.mark.parametrize("chapter", range(1, 8))
SUMMIT = [-17.97825137, 4.84653746]


def right(theta, c):
    return np.sum((hypothesis(theta, c.X) >= 0.5) == c.y)


def readout(name, **settings):
    explorer = getattr(explorers, name)()
    for control, value in settings.items():
        explorer.controls[control].value = value
    text = explorer.readout
    explorer.close()
    return text


def run_block(chapter, words):
    """Run the Python block in the text cell that holds these words. Gives its variables, output and text."""
    (text,) = [cell.source for cell in cells(chapter, "markdown") if words in cell.source]
    names = vars(run_solved(chapter)).copy()
    return names, run_code(re.search(r"```python\n(.*?)```", text, re.DOTALL)[1], names).strip(), text


@every_chapter
def test_an_experiments_answer_is_never_on_the_slide_with_its_question(chapter):
    listed = cells(chapter)
    for n, cell in enumerate(listed):
        if re.match(r"#+ Experiment", cell.source):
            answer = next(c for c in listed[n:] if c.get("outputs"))
            assert answer.metadata.slideshow.slide_type in ("fragment", "slide")


@pytest.mark.parametrize(("chapter", "words"), [(3, "summit of the wrong model"), (7, "share at 77%")])
def test_a_folded_digression_prints_what_it_says(chapter, words):
    _, printed, text = run_block(chapter, words)
    assert f"This prints `{printed}`" in text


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


def test_1_without_an_intercept_all_twelve_get_the_same_verdict():
    X = run_solved(1).X
    for slope in (0.1, 1, 8):
        assert (hypothesis([0, slope], X) > 0.5).all() and (hypothesis([0, -slope], X) < 0.5).all()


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
    places = [(-11, 3), (-18, 4.8), (-7, 2), (-14, 4), (-28, 8)]
    low, high, bold, steep, steeper = (log_likelihood(theta, c.X, c.y) for theta in places)
    assert -2 < low < high
    assert bold < steep > steeper


def test_3_the_gradient_at_zero():
    assert run_solved(3).felt_slopes(np.zeros(2)) == approx([0, 8.26], abs=1e-6)


def test_3_a_bigger_rate_is_faster_until_it_never_settles():
    c = run_solved(3)
    slow, fast, wild = (gradient_ascent(c.X, c.y, rate, 2000).log_likelihoods for rate in (0.04, 0.2, 0.3))
    assert (np.diff(slow) > 0).all()
    assert (np.diff(fast[:1000]) < 0).any() and (np.diff(fast[1000:]) > 0).all()
    assert fast[-1] > slow[-1] > wild[1000:].mean()
    assert np.ptp(wild[-100:]) > 0.1


def test_3_a_flat_curve_is_not_yet_the_summit():
    c = run_solved(3)
    assert c.summit.log_likelihood - c.slow.log_likelihoods[2000] < 0.1
    assert (c.slow.thetas[2000] / c.summit.theta < 2 / 3).all()


def test_3_standardising_changes_the_climb_and_not_the_predictions():
    c = run_solved(3)
    assert re.findall(r"(?:0\.04|0\.2|0\.6): +(\d+)", c.printed) == ["17881", "3308", "218"]
    assert hypothesis(c.quick.theta, c.X_standard) == approx(hypothesis(SUMMIT, c.X), abs=1e-6)


def test_3_accuracy_falls_late_in_the_climb():
    assert re.findall(r"(\d+) of 12 right", run_solved(3).printed) == ["11", "11", "10", "10"]


def test_3_the_best_model_with_no_intercept():
    assert run_block(3, "summit of the wrong model")[0]["bare"] == approx([0.21397259], abs=1e-8)


def test_3_the_learners_slider_redraws_the_climb_which_settles_up_to_a_little_over_3(monkeypatch):
    widget = run_block(3, "import interact")[0]["slider"].widget
    swings = []

    def measure():
        swings.append(np.ptp(plt.gca().lines[0].get_ydata()[-20:]))
        plt.close()

    monkeypatch.setattr(plt, "show", measure)
    for rate in (3.0, 3.6):
        widget.children[0].value = rate
    assert swings[0] < 0.001 and swings[1] > 0.02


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


def test_4_small_batches_are_nearly_there_after_2500_of_100000_examples():
    c = run_solved(4)
    oracle = sm.Logit(c.y_big, c.X_big)
    best = oracle.fit(disp=False).llf / 100_000
    gaps = best - np.array([oracle.loglike(theta) for theta in c.small.thetas[:26]]) / 100_000
    assert c.best_mean == approx(best)
    assert gaps[25] < 0.005 < gaps[:25].min()
    # The full batch's α is a fair one, and it wins the last decimals.
    assert best - oracle.loglike(c.full.theta) / 100_000 < 0.001
    longer = gradient_ascent(c.X_big, c.y_big, 0.00008, epochs=20).theta
    jittering = gradient_ascent(c.X_big, c.y_big, 0.01, epochs=20, batch_size=100).theta
    assert oracle.loglike(longer) > oracle.loglike(jittering)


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


def test_5_with_no_wrong_call_a_steeper_curve_is_always_cheaper():
    c = run_solved(5)
    prices = [margin_loss(k * c.theta, c.X[c.margins > 0], c.s[c.margins > 0]) for k in (1, 10, 50)]
    assert prices[0] > prices[1] > prices[2] > 0
    assert prices[0] > margin_loss(c.theta, c.X, c.s) / 2


def test_5_squared_error_is_slow_from_a_confidently_wrong_start():
    assert "logistic loss: 97\nsquared error: 8440" in run_solved(5).printed

    def counts(**settings):
        return [int(n) for n in re.findall(r"(\d+) of 12", readout("two_losses", **settings))]

    assert counts(steps=100)[0] >= 10 > counts(steps=8000)[1]
    assert counts(steps=1000)[1] == 6
    assert min(counts(intercept=0, slope=0, steps=100)) >= 10
    logistic, squared = counts(intercept=20, slope=-6, steps=10_000)
    assert logistic >= 10 > squared


def test_5_squared_error_is_not_convex_and_can_have_a_false_bottom():
    found = re.findall(r"([\d.]+) halfway, where the straight line is at ([\d.]+)", run_solved(5).printed)
    assert [float(middle) < float(line) for middle, line in found] == [True, False]

    x, y = np.array([10, 10, 10, 1, 1, 1, 1, 1]), np.array([0, 0, 1, 1, 1, 1, 1, 0])
    errors = ((y - special.expit(np.outer(np.linspace(-3, 3, 601), x))) ** 2).sum(axis=1)
    assert np.sum((errors[1:-1] < errors[:-2]) & (errors[1:-1] < errors[2:])) == 2


def test_5_the_one_wrong_call_pays_most_once_the_curve_is_steep():
    assert "which is 69% of it" in readout("margins")
    assert "which is 18% of it" in readout("margins", intercept=-25, slope=7)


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


def test_6_a_threshold_of_65_per_cent_trades_one_error_for_another():
    c = run_solved(6)
    assert [c.features["tumor_size"][(c.soft >= t) != c.y].tolist() for t in (0.5, 0.65)] == [[3.78], [3.69]]


def test_6_the_fit_to_radius_and_texture():
    two = run_solved(6).two
    assert two.theta == approx([-19.849417, 1.057102, 0.218141], abs=1e-6)
    assert two.log_likelihood == approx(-145.5617, abs=1e-4)
    assert "ℓ = −147.0" in readout("two_features", intercept=-0.5, radius=3.5, texture=1)


def test_6_the_learners_line_falls_between_the_verdicts():
    c = run_solved(6)
    assert np.array_equal(c.texture > c.my_boundary_line(c.two.theta, c.radius), c.called == 1)
    assert c.my_boundary_line(c.two.theta, np.array([16.7, 12])) == approx([10, 33], abs=0.2)


def test_7_a_larger_c_brings_back_parkki_then_roach_and_never_whitefish():
    missing = [readout("fish_confusion", C=C).partition("predicted: ")[2] for C in (1, 30, 10_000)]
    assert missing == ["Parkki, Roach, Whitefish.", "Roach, Whitefish.", "Whitefish."]


def test_7_the_confusion_matrix_hides_three_species_behind_81_per_cent():
    c = run_solved(7)
    expected = np.diag([10, 0, 0, 2, 0, 5, 0])
    expected[:, 2] = [0, 1, 9, 1, 1, 0, 3]
    assert np.array_equal(c.counts, expected)
    assert "26 of 32 right: 81.25%" in c.printed
    assert c.never == ["Parkki", "Roach", "Whitefish"]
    assert np.array_equal(c.ours.predict(c.test_scaled), c.predicted)


def test_7_breams_coefficients_when_the_scaler_sees_every_fish():
    published = [0.34202933, -0.0568451, 0.04333105, 0.60957822, 3.81719467, 0.18893405]
    assert run_block(7, "share at 77%")[0]["bream"] == approx(published, abs=1e-4)


def test_7_separate_sigmoids_do_not_sum_to_1():
    totals = run_solved(7).totals
    assert [totals.min(), totals.max()] == approx([0.86, 1.28], abs=0.005)


def test_7_one_row_of_coefficients_is_not_importance():
    c = run_solved(7)
    assert c.share[["Bream", "Perch"]].tolist() == approx([0.78, -4.79], abs=0.005)
    assert (c.coefficients.abs().idxmax(axis=1) == "Height").sum() == 2
