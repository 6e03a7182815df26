"""Strips of the plane that run alongside a linear boundary."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from lecture_lib.views.kit import Pen

FAR = 50  # well outside any picture


def draw_strip(
    pen: Pen, bias: float, weights: ArrayLike, scores: ArrayLike, color: str, **style: Any
) -> None:
    """Shade the points whose score lies between the two `scores`, which may be infinite."""
    w = np.asarray(weights, float)
    w = w if w.any() else np.array([1e-9, 0])  # with no weights, the bias decides everywhere
    length = np.linalg.norm(w)
    across, along = w / length, FAR * np.array([-w[1], w[0]]) / length
    low, high = np.outer(np.clip((np.asarray(scores) - bias) / length, -FAR, FAR), across)
    x, y = np.transpose([low - along, low + along, high + along, high - along])
    pen.polygon(x, y, color, **style)
