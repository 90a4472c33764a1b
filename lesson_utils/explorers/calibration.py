"""Over- and under-confidence, which log loss notices and AUC does not."""

from functools import cache

import numpy as np

from ..display.controls import short, slider
from ..display.live import Explorer, Scene
from ..display.plots import BEST, GUIDE, label, new_figure, note
from ..inputs import Array
from ..model import log_probabilities, logit, sigmoid
from .pieces import held_out_biopsies, new_dots, new_line

FACTORS = [0.1, 0.13, 0.16, 0.2, 0.25, 0.33, 0.4, 0.5, 0.63, 0.8, 1, 1.25, 1.6, 2, 2.5, 3, 4, 5, 6.3, 8, 10]
GROUPS = 10
ALT = (
    "Left: a calibration curve of ten groups of biopsies. They lie near the diagonal at a confidence of 1, "
    "bunch in the middle below it, and move to the edges above it. Right: the log loss, lowest near 1."
)


def calibration() -> Explorer:
    """Multiply every log-odds by one factor, and see which scores notice."""
    return Explorer(draw, factor=slider("confidence", FACTORS, 1, show=lambda factor: f"× {short(factor)}"))


@cache
def scores_by_factor() -> dict[float, tuple[Array, float, float]]:
    """For each factor, the log-odds, their AUC and their mean log loss."""
    from sklearn.metrics import roc_auc_score

    h, truth = held_out_biopsies()
    # AUC is given the log-odds, since probabilities that round to 1 would tie.
    stretched = {factor: factor * logit(h) for factor in FACTORS}
    return {
        factor: (scores, roc_auc_score(truth, scores), -log_probabilities(scores, truth).mean())
        for factor, scores in stretched.items()
    }


def draw() -> Scene:
    (h, truth), results = held_out_biopsies(), scores_by_factor()
    groups = np.array_split(np.argsort(h), GROUPS)  # of equal size, and the same at every factor
    shares = [truth[group].mean() for group in groups]

    figure, (left, right) = new_figure(2)
    left.plot([0, 1], [0, 1], color=BEST, linestyle="--", linewidth=1.4)
    note(left, 0.75, 0.66, "calibrated", BEST)
    left.set(xlim=(-0.04, 1.04), ylim=(-0.05, 1.05))
    label(
        left,
        "Does 70% come true 70% of the time?",
        "mean P(malignant) in a group",
        "share that are malignant",
    )
    right.semilogx(FACTORS, [loss for _, _, loss in results.values()], color=GUIDE)
    right.set_xticks([0.1, 0.33, 1, 3, 10], ["0.1", "0.33", "1", "3", "10"])
    right.set_ylim(bottom=0, top=1.05 * right.get_ylim()[1])
    right.minorticks_off()
    note(right, 0.11, 0.1, "too timid", GUIDE)
    note(right, 10, 0.1, "too sure", GUIDE, ha="right")
    label(right, "Log loss notices", "confidence (log scale)", "mean log loss")
    line, dot = new_line(left, marker="o", linewidth=1.6), new_dots(right)

    def move(factor: float) -> str:
        scores, auc, loss = results[factor]
        claimed = sigmoid(scores)
        line.set_data([claimed[group].mean() for group in groups], shares)
        dot.set_data([factor], [loss])
        return f"With the log-odds × {short(factor)}, AUC is {auc:.4f} and mean log loss is {loss:.3f}."

    return Scene(figure, [line, dot], move, ALT)
