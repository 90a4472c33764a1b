"""What the text of chapters 8 to 11 says holds for what their cells compute."""

import re
from contextlib import nullcontext
from itertools import islice

import numpy as np
import pytest
import statsmodels.api as sm
from pytest import approx
from scipy.optimize import brentq
from scipy.stats import chi2
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import log_loss, precision_score, recall_score, roc_auc_score, roc_curve
from sklearn.model_selection import cross_val_score
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import MinMaxScaler

from lesson_utils import SeparationError, explorers, figures, fit, log_likelihood, logit, sigmoid
from lesson_utils.fitting.hills import sigmoid_hill
from lesson_utils.newton import newton_steps
from tests.course import cells, run_code, run_solved, solved

pytestmark = pytest.mark.filterwarnings("ignore:'C' was deprecated")


def test_8_newton_is_within_a_thousandth_after_six_steps():
    c = run_solved(8)
    heights = np.array([log_likelihood(theta, c.X, c.y) for theta in islice(c.climb(np.zeros(2)), 8)])
    assert np.argmax(heights > -1.68723788 - 0.001) + 1 == 6


def test_8_a_whole_step_can_overshoot_and_a_half_gains():
    start, whole, half, _ = np.array(re.findall(r"step: log-likelihood (\S+)", run_solved(8).printed), float)
    assert whole < start - 30
    assert half > start


@pytest.mark.parametrize("start", [(0, 1), (0, 2), (10, -3)])
def test_8_the_chapters_loop_takes_the_packages_steps(start):
    c, start = run_solved(8), np.array(start, float)
    hill = sigmoid_hill(c.X, c.y)
    packages = [place.theta for place in islice(newton_steps(hill, hill(start)), 20)]
    assert np.array(list(islice(c.climb(start), 20))) == approx(np.array(packages))
    assert packages[-1] == approx([-17.97825137, 4.84653746])


def test_8_the_second_sitting_runs_without_the_first():
    code, names = cells(8, "code"), {}
    _, second = (n for n, cell in enumerate(code) if cell.metadata.get("slideshow") == {"slide_type": "skip"})
    printed = "".join(run_code(solved(cell.source), names) for cell in code[second:])
    assert printed and run_solved(8).printed.endswith(printed)


def test_8_the_tumors_hill_is_lopsided():
    c = run_solved(8)
    slope, error = c.model.theta[1], c.model.standard_errors[1]

    def real_and_parabolas_drop(at):
        intercept = brentq(lambda a: np.sum(c.y - sigmoid(a + at * c.x)), -200, 200)
        drop = c.model.log_likelihood - log_likelihood([intercept, at], c.X, c.y)
        return drop / (((at - slope) / error) ** 2 / 2)

    assert real_and_parabolas_drop(0) > 10
    assert real_and_parabolas_drop(20) < 0.2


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


def test_8_the_bands_lower_edge_at_31_degrees_is_mostly_the_parabolas_error():
    c = run_solved(8)
    warmer, damaged = c.launches["temperature_f"].to_numpy() - 31.0, c.launches["damaged"].to_numpy()

    def deviance_added(h):
        forced = sm.GLM(damaged, warmer, sm.families.Binomial(), offset=np.full(23, logit(h))).fit()
        return 2 * (c.shuttle.log_likelihood - forced.llf)

    assert brentq(lambda h: deviance_added(h) - chi2.ppf(0.95, 1), 0.4, 0.99) == approx(0.804, abs=5e-4)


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


def test_9_training_and_validation_keep_their_colours():
    c = run_solved(9)
    explorer = explorers.boundary()
    explorer.controls["degree"].value = 9
    picture = figures.validation_curve(c.candidates, c.training, c.held_out)
    colours = []
    for ax, name in (
        (explorer.scene.figure.axes[1], "validation"),
        (picture.figure.axes[0], "held-out folds"),
    ):
        lines = sorted(ax.lines[:2], key=lambda line: line.get_ydata()[-1])
        colours.append([line.get_color() for line in lines])
        named = {text.get_text(): text.get_color() for text in ax.texts}
        assert named == dict(zip(("training", name), colours[-1], strict=True))
    assert colours[0] == colours[1]


def test_9_the_boundary_explorer_opens_on_degree_one_alone():
    assert {x for line in explorers.boundary().scene.figure.axes[1].lines for x in line.get_xdata()} == {1}


def test_10_malignancy_on_mean_radius():
    c = run_solved(10)
    by_radius = fit(c.biopsies[["mean_radius"]], c.y)
    assert by_radius.theta == approx([-15.245871, 1.033589], abs=1e-6)
    assert by_radius.standard_errors == approx([1.324734, 0.093114], abs=1e-6)
    assert "radius alone:  0.9375" in c.printed


def test_10_the_four_outcomes_give_the_four_measures():
    c = run_solved(10)
    tn, fp, fn, tp = np.bincount(2 * c.y + (c.h >= 0.5))
    table = re.findall(r"(\d+) \*\*(?:true|false)", "".join(cell.source for cell in cells(10)))
    assert [tn, fp, fn, tp] == list(map(int, table)) == [335, 22, 40, 172]
    printed = re.findall(r"^(?:precision|recall|specificity|F1) +(\S+)$", c.printed, re.MULTILINE)
    expected = [tp / (tp + fp), tp / (tp + fn), tn / (tn + fp), 2 * tp / (2 * tp + fp + fn)]
    assert np.array(printed, float) == approx(expected, abs=0.005)


def test_10_the_explorer_counts_the_chapters_own_predictions():
    c = run_solved(10)
    default, own = explorers.threshold(), explorers.threshold(c.y, c.h)
    for index in range(99):
        default.controls["threshold"].index = own.controls["threshold"].index = index
        assert default.readout == own.readout


def test_10_balancing_keeps_the_ranking_and_ruins_the_probabilities():
    c = run_solved(10)
    plain, copied, weighted = c.chances.values()
    assert [c.sick.mean(), plain.mean(), copied.mean(), weighted.mean()] == approx(
        [0.03, 0.03, 0.34, 0.335], abs=0.005
    )
    assert [roc_auc_score(c.sick, p) for p in (plain, copied, weighted)] == approx([0.84] * 3, abs=0.005)
    assert log_loss(c.sick, weighted) > 3 * log_loss(c.sick, plain)
    assert recall_score(c.sick, plain >= 0.5) < 0.05
    assert np.mean((weighted >= 0.5) == (plain >= c.sick.mean())) > 0.99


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
    assert np.array(roc_curve(c.y_rare, c.h_rare)[:2]) == approx(np.array(roc_curve(c.y, c.h)[:2]))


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
    assert c.lottery.mean() == approx(0.684, abs=5e-4)


def test_11_the_recipes_written_by_hand_score_as_scikit_learns():
    c = run_solved(11)
    old = make_pipeline(MinMaxScaler(), LogisticRegression(solver="newton-cholesky", tol=1e-8))
    assert cross_val_score(old, c.features, c.species, cv=c.splits[:10]) == approx(
        c.results["old recipe"][:10]
    )
    (folded,) = (cell.source for cell in cells(11) if "The same in scikit-learn" in cell.source)
    names = vars(c) | {"splits": c.splits[:10]}
    run_code(re.search(r"```python\n(.*?)```", folded, re.DOTALL)[1], names)
    assert names["nested"] == approx(c.results["nested, shapes"][:10])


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
    assert np.sum(c.old != c.species) == 48
    assert c.results["nested, shapes"].std() == approx(0.02, abs=0.005)
