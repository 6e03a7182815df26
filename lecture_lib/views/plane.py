"""Two classes of points in the plane, and a line between them. X has two columns; y is 0 or 1."""

from typing import Any

import numpy as np
from matplotlib.axes import Axes
from numpy.typing import ArrayLike

from lecture_lib.views.kit import Pen
from lecture_lib.views.kit.style import CLASS_COLOURS, CLASS_MARKERS, INK, NEGATIVE, POSITIVE, RIVAL

TINT = 0.1


def draw_classes(
    on: Axes | Pen, X: ArrayLike, y: ArrayLike, names: tuple[str, str] = ("0", "1"), **style: Any
) -> None:
    """Class 1 as blue circles and class 0 as orange squares. `names` are for `ax.legend()`."""
    X, positive = np.asarray(X), np.asarray(y) > 0
    for label, chosen in [(1, positive), (0, ~positive)]:
        look = {"color": CLASS_COLOURS[label], "marker": CLASS_MARKERS[label], **style}
        if isinstance(on, Pen):
            on.dots(*X[chosen].T, **look)
        else:
            on.plot(*X[chosen].T, linestyle="none", label=names[label], **look)


def draw_boundary(
    pen: Pen, bias: float, weights: ArrayLike, color: str = INK, *, tint: bool = True, **style: Any
) -> bool:
    """Draw the line where the score is 0, and say whether it crosses the picture.

    Each side is tinted with the class predicted there. With all weights zero there is no line,
    and the bias decides everywhere. As in the classifiers, a score of 0 means class 0.
    """
    if pen.ax is None:
        raise ValueError("A boundary needs a pen that belongs to axes.")
    (left, right), (bottom, top) = pen.ax.get_xlim(), pen.ax.get_ylim()
    corners = np.array([(left, bottom), (right, bottom), (right, top), (left, top)])
    scores = bias + corners @ np.asarray(weights, float)
    sides: dict[bool, list[np.ndarray]] = {False: [], True: []}
    ends = []
    # Walk round the frame. Where the score changes sign, the line meets it.
    for here, there in [(0, 1), (1, 2), (2, 3), (3, 0)]:
        sides[scores[here] > 0].append(corners[here])
        if (scores[here] > 0) != (scores[there] > 0):
            share = scores[here] / (scores[here] - scores[there])
            ends.append(corners[here] + share * (corners[there] - corners[here]))
            for side in sides.values():
                side.append(ends[-1])
    for positive, side in sides.items():
        if tint and side:
            x, y = np.transpose(side)
            pen.polygon(x, y, POSITIVE if positive else NEGATIVE, alpha=TINT)
    if ends:
        x, y = np.transpose(ends)
        pen.line(x, y, color, **style)
    return bool(ends)


def ring_mistakes(pen: Pen, X: ArrayLike, y: ArrayLike, bias: float, weights: ArrayLike) -> int:
    """Ring the points that are on the wrong side of the line, and return how many there are."""
    X = np.asarray(X)
    # Sliders move in tenths, and rounding error must not choose the side of a point on the line.
    scores = np.round(bias + X @ np.asarray(weights, float), 12)
    wrong = (scores > 0) != (np.asarray(y) > 0)
    ring = {"markersize": 20, "markerfacecolor": "none", "markeredgewidth": 2}
    pen.dots(X[wrong, 0], X[wrong, 1], RIVAL, "o", **ring)
    return int(wrong.sum())
