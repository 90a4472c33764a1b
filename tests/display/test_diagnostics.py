import numpy as np
import pytest
from sklearn import metrics
from sklearn.calibration import calibration_curve

from lesson_utils.display.diagnostics import draw_calibration, draw_roc
from lesson_utils.display.plots import new_figure

with_and_without_ties = pytest.mark.parametrize(("rows", "decimals"), [(8, 9), (97, 1), (569, 9), (4001, 2)])


def predictions(rows, decimals):
    random = np.random.default_rng(rows)
    h = random.beta(0.5, 1, rows).round(decimals)
    return np.r_[0, 1, random.random(rows - 2) < h[2:]], h


def test_roc_area_is_the_share_of_pairs_ranked_rightly():
    _, ax = new_figure()
    assert draw_roc(ax, "ROC", [0, 0, 1, 1], [0.1, 0.4, 0.35, 0.8]) == 0.75
    assert "AUC 0.750" in [text.get_text() for text in ax.texts]


@with_and_without_ties
def test_the_roc_curve_is_scikit_learns(rows, decimals):
    (truth, h), (_, ax) = predictions(rows, decimals), new_figure()
    assert draw_roc(ax, "ROC", truth, h) == pytest.approx(metrics.roc_auc_score(truth, h))
    expected = metrics.roc_curve(truth, h, drop_intermediate=False)[:2]
    assert ax.lines[-1].get_xydata() == pytest.approx(np.column_stack(expected))


def test_calibration_plots_each_groups_share_against_its_probability():
    _, ax = new_figure()
    truth = [0, 0, 0, 1] + [0, 0, 1, 1] * 2
    gap = draw_calibration(ax, "Calibration", truth, [0.25] * 4 + [0.5] * 4 + [0.9] * 4)
    assert ax.lines[-1].get_xydata().ravel() == pytest.approx([0.25, 0.25, 0.5, 0.5, 0.9, 0.5])
    assert gap == pytest.approx(0.4)


@with_and_without_ties
def test_the_calibration_curve_is_scikit_learns(rows, decimals):
    (truth, h), (_, ax) = predictions(rows, decimals), new_figure()
    draw_calibration(ax, "Calibration", truth, h)
    shares, claimed = calibration_curve(truth, h, n_bins=3 if rows < 100 else 10, strategy="quantile")
    assert ax.lines[-1].get_xydata() == pytest.approx(np.column_stack([claimed, shares]))
