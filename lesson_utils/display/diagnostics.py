"""Two pictures that judge predicted probabilities: do they rank well, and do they mean what they say?"""

import numpy as np
from matplotlib.axes import Axes
from numpy.typing import ArrayLike
from sklearn.calibration import calibration_curve
from sklearn.metrics import auc, roc_curve

from .plots import GUIDE, MODEL, label, note

ROWS_PER_GROUP, FEWEST_GROUPS, MOST_GROUPS = 30, 3, 10


def draw_roc(ax: Axes, title: str, truth: ArrayLike, probabilities: ArrayLike) -> float:
    """The ROC curve, for truth of 0 and 1. Returns the area under it."""
    false_alarms, found, _ = roc_curve(truth, probabilities)
    area = float(auc(false_alarms, found))
    _draw_diagonal(ax)
    along = {"rotation": 45, "rotation_mode": "anchor", "transform_rotates_text": True}
    note(ax, 0.6, 0.52, "guessing", GUIDE, ha="center", **along)
    ax.plot(false_alarms, found, color=MODEL, linewidth=2)
    note(ax, 1, 0.06, f"AUC {area:.3f}", ha="right")
    label(ax, title, "false positive rate", "recall")
    return area


def draw_calibration(ax: Axes, title: str, truth: ArrayLike, probabilities: ArrayLike) -> float:
    """Each group's share of positives against its mean probability. Returns the widest gap between them."""
    # Groups of equal size, so that no point rests on a handful of rows while another has hundreds.
    groups = int(np.clip(np.size(truth) // ROWS_PER_GROUP, FEWEST_GROUPS, MOST_GROUPS))
    observed, predicted = calibration_curve(truth, probabilities, n_bins=groups, strategy="quantile")
    _draw_diagonal(ax)
    note(ax, 0, 0.96, "dashed: calibrated", GUIDE)  # in the corner, since the curve hugs the line
    ax.plot(predicted, observed, "o-", color=MODEL, linewidth=2, markersize=6)
    label(ax, title, "predicted probability", "share that is positive")
    return float(np.abs(observed - predicted).max())


def _draw_diagonal(ax: Axes) -> None:
    ax.plot([0, 1], [0, 1], "--", color=GUIDE, linewidth=1)
    ax.set(xlim=(-0.03, 1.03), ylim=(-0.03, 1.03), xticks=[0, 0.5, 1], yticks=[0, 0.5, 1])
