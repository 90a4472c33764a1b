import pytest

from lesson_utils.display.diagnostics import draw_calibration, draw_roc
from lesson_utils.display.plots import new_figure


def test_roc_area_is_the_share_of_pairs_ranked_rightly():
    _, ax = new_figure()
    assert draw_roc(ax, "ROC", [0, 0, 1, 1], [0.1, 0.4, 0.35, 0.8]) == 0.75
    assert "AUC 0.750" in [text.get_text() for text in ax.texts]


def test_calibration_plots_each_groups_share_against_its_probability():
    _, ax = new_figure()
    truth = [0, 0, 0, 1] + [0, 0, 1, 1] * 2
    gap = draw_calibration(ax, "Calibration", truth, [0.25] * 4 + [0.5] * 4 + [0.9] * 4)
    assert ax.lines[-1].get_xydata().ravel() == pytest.approx([0.25, 0.25, 0.5, 0.5, 0.9, 0.5])
    assert gap == pytest.approx(0.4)
