"""Views for lesson 09: the perceptron beside the SVM and logistic regression."""

from collections.abc import Callable
from functools import cache

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from lecture_lib.linear_classifier import LinearClassifier
from lecture_lib.log_odds import logistic
from lecture_lib.logistic_regression import LogisticRegression
from lecture_lib.perceptron import Perceptron
from lecture_lib.svm import LinearSVM, hinge_loss
from lecture_lib.views.kit import Pen, View, number, slider
from lecture_lib.views.kit.style import BEST, FOCUS, GREY, INK, RIVAL
from lecture_lib.views.perceptron import Points, square_plane
from lecture_lib.views.plane import draw_boundary, draw_classes
from lecture_lib.views.strips import draw_strip

LOOKS = {"perceptron": (INK, "-"), "SVM": (BEST, "-."), "logistic regression": (RIVAL, "--")}
SMALL_PENALTY = 0.01


def _losses(ys: np.ndarray) -> np.ndarray:
    return np.array([np.maximum(0, -ys), hinge_loss(ys), -np.log(logistic(ys))])


def three_losses() -> View:
    names = ["perceptron loss", "hinge loss (SVM)", "log loss"]

    def still(figure: Figure) -> Axes:
        ax = figure.subplots()
        along = np.linspace(-3.2, 3.2, 129)
        for name, loss, (colour, dashes) in zip(names, _losses(along), LOOKS.values(), strict=True):
            ax.plot(along, loss, dashes, color=colour, label=name)
        ax.axvline(0, color=GREY, linewidth=1)
        ax.text(-0.1, 3.8, "← wrong side", color=GREY, ha="right")
        ax.text(0.1, 3.8, "right side →", color=GREY)
        ax.set(xlim=(-3.2, 3.2), ylim=(-0.25, 4.3), xlabel="signed score, y s", ylabel="loss")
        ax.legend(loc="center right")
        return ax

    def moving(pen: Pen, ys: float) -> str:
        losses = _losses(np.array(ys))
        pen.line([ys, ys], [-1, max(losses)], GREY, linewidth=1, linestyle=":")
        pen.dots(ys, losses, FOCUS, markersize=11, markeredgecolor=INK)
        costs = ", ".join(
            f"{name} {number(loss)}" for name, loss in zip(names, losses, strict=True)
        )
        return f"At y s = {number(ys, 1)}: {costs}."

    return View(
        alt="Three losses against the signed score. The perceptron's reaches zero at 0, the hinge "
        "at 1, and the log loss never.",
        still=still,
        moving=moving,
        controls={"ys": slider("signed score, y s", 0.5, -3, 3, 0.1)},
        height=320,
    )


def three_boundaries(clouds: Callable[[float], Points]) -> View:
    gaps = np.arange(2, 11) / 5
    # The order of the examples changes neither loss, so these two are fitted once for each gap.
    settled = [
        [kind(SMALL_PENALTY).fit(*clouds(gap)) for kind in (LinearSVM, LogisticRegression)]
        for gap in gaps
    ]

    @cache
    def perceptron(gap: float, order: int) -> LinearClassifier:
        return Perceptron(seed=order).fit(*clouds(gap))

    def still(figure: Figure) -> np.ndarray:
        axes = figure.subplots(1, 3)
        for ax, name in zip(axes, LOOKS, strict=True):
            square_plane(ax, 4.3)
            ax.set(title=name)
        return axes

    def moving(*pens: Pen, gap: float, order: int) -> str:
        X, y = clouds(gap)
        models = [perceptron(gap, order), *settled[np.abs(gaps - gap).argmin()]]
        said = []
        for pen, name, model in zip(pens, LOOKS, models, strict=True):
            nearest = (y * model.scores(X)).min()
            draw_strip(pen, model.bias, model.weights, [-nearest, nearest], FOCUS, alpha=0.3)
            draw_boundary(pen, model.bias, model.weights, LOOKS[name][0], tint=False)
            draw_classes(pen, X, y, markersize=6)
            said.append(f"{name} {nearest / np.linalg.norm(model.weights):.2f}")
        return f"The distance from the line to the nearest example: {', '.join(said)}."

    return View(
        alt="The boundaries of the perceptron, the SVM and logistic regression on the same "
        "points, each in the middle of its empty street. The SVM's street is the widest.",
        still=still,
        moving=moving,
        controls={
            "order": slider("order of the examples", 1, 1, 10, 1),
            "gap": slider("gap", 1.2, gaps[0], gaps[-1], 0.2),
        },
        height=330,
    )
