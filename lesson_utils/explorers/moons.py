"""Two noisy crescents, made without scikit-learn, which is slow to import. Not an explorer."""

import numpy as np

from ..inputs import Array, Codes


def make_moons(rows: int, noise: float, seed: int) -> tuple[Array, Codes]:
    """The same points and labels as scikit-learn's function of this name, for an even number of rows."""
    angles, random = np.linspace(0, np.pi, rows // 2), np.random.RandomState(seed)
    arch, order = np.column_stack([np.cos(angles), np.sin(angles)]), random.permutation(rows)
    points = np.vstack([arch, np.array([1, 0.5]) - arch])[order]
    return points + random.normal(scale=noise, size=points.shape), order // len(arch)
