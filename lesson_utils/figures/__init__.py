"""The chapters' still figures. A chapter computes the numbers, and these arrange the axes."""

from .fish import confusion, fish_scatter, fish_shapes, ladder, old_and_new
from .training import climbs, gradient_arrows, head_start, landscape, loss_shapes
from .trust import crescents, held_out, launch_forecast, penguins, ranking_curves, validation_curve
from .tumors import curves, dragged_line, straight_line, three_scales, truth_hard_soft, your_curve

__all__ = [
    "climbs",
    "confusion",
    "crescents",
    "curves",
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
    "old_and_new",
    "penguins",
    "ranking_curves",
    "straight_line",
    "three_scales",
    "truth_hard_soft",
    "validation_curve",
    "your_curve",
]
