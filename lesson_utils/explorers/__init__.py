"""The explorers: each takes no arguments, and returns controls with a live picture."""

from .batches import batches
from .boundary import boundary
from .calibration import calibration
from .confounding import confounding
from .curve import curve
from .fish_confusion import fish_confusion
from .hard_and_soft import hard_and_soft
from .hidden_layer import hidden_layer
from .interaction import interaction
from .lasso_path import lasso_path
from .learning_rate import learning_rate
from .likelihood import likelihood
from .lucky_split import lucky_split
from .margins import margins
from .newton import newton
from .separation import separation
from .sgd_step import sgd_step
from .softmax import softmax
from .tangent import tangent
from .three_tests import three_tests
from .threshold import threshold
from .two_features import two_features
from .two_losses import two_losses
from .uncertainty import uncertainty

__all__ = [
    "batches",
    "boundary",
    "calibration",
    "confounding",
    "curve",
    "fish_confusion",
    "hard_and_soft",
    "hidden_layer",
    "interaction",
    "lasso_path",
    "learning_rate",
    "likelihood",
    "lucky_split",
    "margins",
    "newton",
    "separation",
    "sgd_step",
    "softmax",
    "tangent",
    "three_tests",
    "threshold",
    "two_features",
    "two_losses",
    "uncertainty",
]
