"""`threshold` and `calibration`, on a learner's own predictions."""

import itertools
import re

import numpy as np
import pandas as pd
import pytest
from matplotlib.text import Text
from sklearn import metrics

from lesson_utils import explorers
from tests.explorers.test_explorers import set_controls, values_of

random = np.random.default_rng(0)
H = random.random(300).round(2).clip(0.01, 0.99)  # with ties, and values on the slider's own steps
TRUTH = (random.random(300) < H).astype(int)
WORDS = np.where(TRUTH, "spam", "ham")
both = pytest.mark.parametrize("explorer", [explorers.threshold, explorers.calibration])


@pytest.mark.parametrize("level", [0.01, 0.3, 0.5, 0.99])
def test_the_threshold_counts_as_scikit_learn_does(level):
    shown, called = set_controls(explorers.threshold(TRUTH, H), threshold=level, cost=4), level <= H
    precision, recall = metrics.precision_score(TRUTH, called), metrics.recall_score(TRUTH, called)
    shown.says("Precision {}%, recall {}%", 100 * precision, 100 * recall)
    shown.says("costs {}", np.where(TRUTH, 4, 1)[(H >= 0.2) != TRUTH].sum())
    assert shown.texts(1) == list(map(str, metrics.confusion_matrix(TRUTH, called).flat))


@pytest.mark.parametrize("factor", [0.1, 1, 3])
def test_calibration_scores_as_scikit_learn_does(factor):
    bent = H**factor / (H**factor + (1 - H) ** factor)
    set_controls(explorers.calibration(TRUTH, H), factor=factor).says(
        "AUC is {} and mean log loss is {}", metrics.roc_auc_score(TRUTH, bent), metrics.log_loss(TRUTH, bent)
    )


@both
def test_nothing_speaks_of_biopsies(explorer):
    made = explorer(TRUTH, H)
    words = [made.readout, made.scene.alt, *(text.get_text() for text in made.scene.figure.findobj(Text))]
    assert not re.search("biops|malignant|benign|cancer", " ".join(words))


@pytest.mark.parametrize(
    "truth",
    [
        TRUTH.tolist(),
        TRUTH == 1,
        2.0 * TRUTH - 1,
        TRUTH.astype(str),
        pd.DataFrame({"y": TRUTH}),
        pd.Series(TRUTH == 1, dtype="boolean", index=np.arange(300) + 500),
        pd.Series(np.where(TRUTH, np.where(H > 0.5, "Yes", "yes "), "NO"), dtype="category"),
    ],
)
def test_labels_that_leave_no_doubt_are_understood(truth):
    recall = metrics.recall_score(TRUTH, H >= 0.5)
    assert f"recall {recall:.1%}" in explorers.threshold(truth, pd.Series(H)).readout


@both
@pytest.mark.parametrize(
    ("truth", "probabilities", "cause"),
    [
        (TRUTH, None, "Pass both"),
        (None, H, "Pass both"),
        (H, TRUTH, "truth, which comes first"),
        (TRUTH + 1, H, "which class is positive"),
        ([0, 1, -1], H[:3], "which class is positive"),
        (TRUTH[:10], H, "10 labels but there are 300"),
        ([], [], "both positive and negative"),
        ([1, 1], [0.2, 0.3], "both positive and negative"),
        (["yes", np.nan, "no"], H[:3], "missing"),
        (["yes", "", "no"], H[:3], "missing"),
        (pd.Series([1, None, 0], dtype="Int64"), H[:3], "missing"),
        ("malignant", H, "flat list"),
        ([0, 1], [0.2, np.nan], "missing"),
        ([0, 1], [20, 85], "percentages"),
        ([0, 1], [-1.5, 0.3], "log-odds"),
        ([0, 1], ["low", "high"], "numbers only"),
    ],
)
def test_bad_input_is_refused_with_its_cause(explorer, truth, probabilities, cause):
    with pytest.raises(ValueError, match=cause):
        explorer(truth, probabilities)


@pytest.mark.parametrize(
    ("truth", "probabilities", "advice"),
    [
        (np.r_[["ham"], WORDS], np.r_[0, H], r"truth == '\w+'"),
        (["ham", *WORDS], np.r_[0, H], r"np\.array\(truth\) == '\w+'"),
        (pd.Series(TRUTH), pd.Series(H).sort_values(), r"truth\.loc\S+\]"),
        (TRUTH, np.column_stack([1 - H, H]), r"probabilities\[:, 1\]"),
        (TRUTH, pd.DataFrame({"no": 1 - H, "yes": H}), r"probabilities\.iloc\[:, 1\]"),
    ],
)
def test_the_advice_in_a_refusal_works(truth, probabilities, advice):
    given = {"truth": truth, "probabilities": probabilities}
    with pytest.raises(ValueError, match=advice) as refusal:
        explorers.threshold(**given)
    code = re.search(advice, str(refusal.value))[0]
    given["truth" if "truth" in code else "probabilities"] = eval(code, {"np": np, **given})
    assert f"Precision {metrics.precision_score(TRUTH, H >= 0.5):.1%}" in explorers.threshold(**given).readout


def test_certainty_costs_nothing_when_right_and_everything_when_wrong():
    right = set_controls(explorers.calibration([0, 1, 1], [0, 1, 0.5]), factor=10)
    right.says("mean log loss is {}", np.log(2) / 3)
    wrong = set_controls(explorers.calibration([0, 1, 1, 0], [0, 1, 0.5, 1]), factor=0.1)
    wrong.says("mean log loss is infinite")
    wrong.says("in {} of {} rows. The mean over the rest is {}", 1, 4, np.log(2) / 3)


@both
@pytest.mark.parametrize("h", [[0, 1], [1, 0], [0.5, 0.5], [0, 0], [1, 1], [1e-300, 0.001]])
def test_the_smallest_and_surest_predictions_draw_at_both_ends_of_every_slider(explorer, h):
    made = explorer([0, 1], h)
    for name, control in made.controls.items():
        for value in (values_of(control)[0], values_of(control)[-1]):
            set_controls(made, **{name: value})
            assert not re.search(r"\b(nan|inf)\b", made.frame.value)


def test_no_line_crosses_a_label():
    def crossed(ax):
        paths = [line.get_path().transformed(line.get_transform()) for line in ax.lines]
        boxes = {text.get_text(): text.get_window_extent() for text in ax.texts}
        return [name for name in boxes for path in paths if path.intersects_bbox(boxes[name], filled=False)]

    threshold, calibration = explorers.threshold(), explorers.calibration()
    for level, cost in itertools.product([0.01, 0.1, 0.5, 0.85, 0.99], [1, 9, 49]):
        set_controls(threshold, threshold=level, cost=cost)
        assert crossed(threshold.scene.figure.axes[0]) == []
    for factor in values_of(calibration.controls["factor"]):
        set_controls(calibration, factor=factor)
        assert list(map(crossed, calibration.scene.figure.axes)) == [[], []]
