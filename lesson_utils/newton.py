"""Newton's method, as in chapter 8. `fit` supplies `hill`, which makes the Place at any θ."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass

import numpy as np

from .inputs import Array


@dataclass(frozen=True)
class Place:
    """One point on the hill: θ, each example's score there, and the height ℓ."""

    theta: Array
    scores: Array  # `fit` stops the loop when these stop moving
    height: float
    gradient: Callable[[], Array]  # these two are worked out only when we step from here
    hessian: Callable[[], Array]

    def is_below(self, other: "Place") -> bool:
        return self.height < other.height - 1e-12 * abs(other.height)  # by more than rounding


def newton_steps(hill: Callable[[Array], Place], here: Place) -> Iterator[Place]:
    """θ ← θ + δ, where −Hδ = ∇ℓ. A step that overshoots is halved."""
    while True:
        step = np.linalg.solve(-here.hessian(), here.gradient())
        there = hill(here.theta + step)
        while there.is_below(here):
            step = step / 2
            there = hill(here.theta + step)
        here = there
        yield here
