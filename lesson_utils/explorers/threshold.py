"""One threshold, seen in the histograms, the confusion matrix and the ROC curve."""

import numpy as np

from ..display.controls import between, slider
from ..display.live import Explorer, Scene
from ..display.plots import BEST, CLASS_0, CLASS_1, GUIDE, label, new_figure, note
from .pieces import held_out_biopsies, live_confusion, new_dots, new_line, new_rings

COSTS = [1, 2, 4, 9, 19, 49]
ALT = (
    "Left: histograms of the held-out probabilities, benign biopsies mostly near 0 and malignant ones near "
    "1, cut by the threshold. Middle: the confusion matrix at that threshold. Right: the threshold as a dot "
    "on the ROC curve. A dashed line and a ring mark the threshold that the costs suggest."
)


def threshold() -> Explorer:
    """Move the threshold, and trade missed cancers against false alarms."""
    return Explorer(
        draw,
        threshold=slider("threshold", between(0.01, 0.99, 0.01), 0.5),
        cost=slider("cost of a miss", COSTS, 1),
    )


def draw() -> Scene:
    from sklearn.metrics import roc_curve

    h, truth = held_out_biopsies()
    figure, (left, middle, right) = new_figure(3, width_ratios=[1.35, 0.85, 1])
    for value, color in enumerate((CLASS_0, CLASS_1)):
        counts, edges = np.histogram(h[truth == value], bins=20, range=(0, 1))
        left.stairs(counts if value else -counts, edges, fill=True, color=color, alpha=0.75)
    note(left, 0.9, 70, "malignant", CLASS_1, ha="right")
    note(left, 0.9, -70, "benign", CLASS_0, ha="right")
    left.set(xlim=(-0.02, 1.02), ylim=(-215, 150), xticks=[0, 0.5, 1])
    left.set_yticks([-200, -100, 0, 100], ["200", "100", "0", "100"])
    label(left, "Alarms lie to the right", "held-out P(malignant)", "biopsies")
    cells, show = live_confusion(middle, "The four outcomes", ["benign", "malignant"], int(sum(truth == 0)))
    middle.tick_params(axis="x", labelsize=10)
    middle.set_yticks([0.5, 1.5], ["benign", "malignant"], rotation=90, va="center")
    right.plot(*roc_curve(truth, h)[:2], color=GUIDE)
    right.set(xlim=(-0.07, 1.03), ylim=(0, 1.06), xticks=[0, 0.5, 1], yticks=[0, 0.5, 1])
    label(right, "The ROC curve", "false positive rate", "recall")

    cut, rule = new_line(left), new_line(left, BEST, linestyle="--", linewidth=1.6, zorder=3)
    cut_name, rule_name = note(left, 0, 0, "threshold"), note(left, 0, 0, "cost rule", BEST)
    dot, ring = new_dots(right), new_rings(right, BEST)

    def outcomes(level: float) -> np.ndarray:
        return np.bincount(2 * truth + (h >= level), minlength=4).reshape(2, 2)

    def move(threshold: float, cost: int) -> str:
        suggested = 1 / (1 + cost)
        counts, by_rule = outcomes(threshold), outcomes(suggested)
        show(counts)
        for level, line, point, table in ((threshold, cut, dot, counts), (suggested, rule, ring, by_rule)):
            line.set_data([level, level], [-215, 150])
            point.set_data(*(table[:, 1] / table.sum(axis=1))[:, None])
        cut_name.set_position((threshold + (0.025 if threshold < 0.6 else -0.025), 130))
        cut_name.set_horizontalalignment("left" if threshold < 0.6 else "right")
        rule_name.set_position((max(suggested, 0.05) + 0.025, -190))
        (_, alarms), (misses, caught) = counts
        return (
            f"Precision {caught / (caught + alarms):.1%}, recall {caught / (caught + misses):.1%}. "
            f"Total cost: {misses} missed × {cost} + {alarms} false alarms = {cost * misses + alarms:,}.\n"
            f"The rule's threshold, 1/(1 + {cost}) = {suggested:.3f}, "
            f"costs {cost * by_rule[1, 0] + by_rule[0, 1]:,}."
        )

    return Scene(figure, [*cells, cut, rule, cut_name, rule_name, dot, ring], move, ALT)
