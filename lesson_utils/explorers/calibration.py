"""Over- and under-confidence, which log loss notices and AUC does not."""

from functools import partial

import numpy as np
from numpy.typing import ArrayLike

from ..display.controls import short, slider
from ..display.diagnostics import (
    area_under,
    calibration_groups,
    draw_calibration_axes,
    group_means,
    roc_points,
)
from ..display.live import Explorer, Scene
from ..display.plots import GUIDE, label, new_figure, note
from ..model import log_probabilities, logit, sigmoid
from .pieces import new_dots, new_line
from .predictions import Predictions, as_predictions

FACTORS = [0.1, 0.13, 0.16, 0.2, 0.25, 0.33, 0.4, 0.5, 0.63, 0.8, 1, 1.25, 1.6, 2, 2.5, 3, 4, 5, 6.3, 8, 10]


def calibration(truth: ArrayLike | None = None, probabilities: ArrayLike | None = None) -> Explorer:
    """Multiply every log-odds by one factor, and see which scores notice.

    To judge your own model, pass each row's true label and its held-out probability of being positive.
    """
    return Explorer(
        partial(draw, as_predictions(truth, probabilities)),
        factor=slider("confidence", FACTORS, 1, show=lambda factor: f"× {short(factor)}"),
    )


def draw(given: Predictions) -> Scene:
    truth, scores, positive = given.truth, logit(given.h), given.names[1]
    # A positive factor keeps the rows' order, so the AUC and the groups are the same at every one.
    auc, groups = area_under(*roc_points(truth, given.h)), calibration_groups(given.h)
    shares = group_means(groups, truth)
    claims = {factor: group_means(groups, sigmoid(factor * scores)) for factor in FACTORS}
    finite = given.h != 1 - truth  # a row that is certain and wrong has an infinite loss
    others, infinite = (scores[finite], truth[finite]), np.sum(~finite)
    losses = {
        factor: -log_probabilities(factor * others[0], others[1]).sum() / max(finite.sum(), 1)
        for factor in FACTORS
    }

    figure, (left, right) = new_figure(2)
    draw_calibration_axes(left)
    title = "Does 70% come true 70% of the time?"
    label(left, title, f"mean P({positive}) in a group", f"share that are {positive}")
    right.semilogx(FACTORS, list(losses.values()), color=GUIDE)
    right.set_xticks([0.1, 0.33, 1, 3, 10], ["0.1", "0.33", "1", "3", "10"])
    highest = max(*losses.values(), 0.01)
    right.set_ylim(-0.04 * highest, 1.2 * highest)
    right.minorticks_off()
    note(right, 0.1, 1.12 * highest, "less sure", GUIDE)
    note(right, 10, 1.12 * highest, "more sure", GUIDE, ha="right")
    title = "Log loss, where it is finite" if infinite else "Log loss at each confidence"
    label(right, title, "confidence (log scale)", "mean log loss")
    line, dot = new_line(left, marker="o", linewidth=1.6), new_dots(right)

    def move(factor: float) -> str:
        line.set_data(claims[factor], shares)
        dot.set_data([factor], [losses[factor]])
        loss = f"{losses[factor]:z.3f}."
        if infinite:
            loss = (
                f"infinite.\nThe true label got a probability of exactly 0 in {infinite:,} of {len(truth):,} "
                f"{given.rows}." + f" The mean over the rest is {loss}" * bool(finite.any())
            )
        return f"With the log-odds × {short(factor)}, AUC is {auc:.4f} and mean log loss is {loss}"

    alt = (
        f"Left: a calibration curve of {len(truth):,} {given.rows}, grouped by probability. At a confidence "
        f"of 1 it stays within {np.abs(claims[1] - shares).max():.2f} of the diagonal. Right: the log loss "
        "at each confidence."
    )
    return Scene(figure, [line, dot], move, alt)
