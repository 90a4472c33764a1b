"""The chapters' still figures. A chapter computes the numbers, and these arrange the axes."""

from .explaining import (
    binned_residuals,
    boundaries,
    corner,
    digit_weights,
    digits,
    network,
    neuron,
    shuffled_gaps,
    three_roles,
)
from .fish import confusion, fish_scatter, fish_shapes, ladder, old_and_new
from .training import climbs, gradient_arrows, head_start, landscape, loss_shapes
from .trust import crescents, held_out, launch_forecast, penguins, ranking_curves, validation_curve
from .tumors import curves, dragged_line, straight_line, three_scales, truth_hard_soft, your_curve

__all__ = [
    "binned_residuals",
    "boundaries",
    "climbs",
    "confusion",
    "corner",
    "crescents",
    "curves",
    "digit_weights",
    "digits",
    "dragged_line",
    "fish_scatter",
    "fish_shapes",
    "gradient_arrows",
    "head_start",
    "held_out",
    "ladder",
    "landscape",
    "launch_forecast",
    "loss_shapes",
    "network",
    "neuron",
    "old_and_new",
    "penguins",
    "ranking_curves",
    "shuffled_gaps",
    "straight_line",
    "three_roles",
    "three_scales",
    "truth_hard_soft",
    "validation_curve",
    "your_curve",
]
