"""Views for lesson 08: several features, each with its weight."""

from collections.abc import Sequence
from functools import cache
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from lecture_lib.linear_classifier import LinearClassifier
from lecture_lib.log_odds import logistic, logit
from lecture_lib.logistic_regression import LogisticRegression, log_loss
from lecture_lib.naive_bayes import BernoulliNB
from lecture_lib.views.kit import Pen, View, button, number, signed, slider
from lecture_lib.views.kit.style import FAINT, FOCUS, GREY, INK, NEGATIVE, POSITIVE, RIVAL
from lecture_lib.views.plane import draw_boundary, draw_classes, ring_mistakes
from lecture_lib.views.score_bars import draw_score_bars
from lecture_lib.views.strips import draw_strip

NAMES = ("bias", "study", "sleep")
SHADES = (0.5, 0.75, 0.95)


def probability_map(X: np.ndarray, passed: np.ndarray, student: tuple[float, float]) -> View:
    best = LogisticRegression(l2=0).fit(X, passed)
    lowest = log_loss(best.weights, best.bias, X, passed)

    def still(figure: Figure) -> np.ndarray:
        plane, bars = axes = figure.subplots(1, 2, width_ratios=[4, 5])
        plane.set(xlim=(-5, 5), ylim=(-3.2, 3.2), xlabel="x₁ = study − 5", ylabel="x₂ = sleep − 7")
        plane.set(title="P(pass)")
        bars.set(title="◆ the new student's score")
        bars.axis("off")
        return axes

    def moving(plane: Pen, bars: Pen, w0: float, w1: float, w2: float) -> str:
        for edge in logit(SHADES):  # they overlap, so the colour deepens away from the boundary
            draw_strip(plane, w0, [w1, w2], [edge, np.inf], POSITIVE, alpha=0.1)
            draw_strip(plane, w0, [w1, w2], [-np.inf, -edge], NEGATIVE, alpha=0.1)
        draw_boundary(plane, w0, [w1, w2], tint=False)
        draw_classes(plane, X, passed)  # on top, so that the shading does not tint them
        wrong = ring_mistakes(plane, X, passed, w0, [w1, w2])
        plane.dots(*student, FOCUS, "D", markersize=11, markeredgecolor=INK)
        terms = zip(NAMES, [w0, w1, w2], [1, *student], strict=True)
        s = draw_score_bars(bars, terms, sides=("fail", "pass"), span=(-4, 4), name_width=62)
        return (
            f"The log loss is {log_loss([w1, w2], w0, X, passed):.2f} (lowest possible: "
            f"{lowest:.2f}), with {wrong} ringed as wrong. ◆ has P = σ({number(s)}) = "
            f"{logistic(s):.2f}.\n"
            "P is 0.5 on the line. The blue deepens at 0.75 and 0.95, the orange at 0.25 and 0.05."
        )

    def jump() -> None:
        view.set(w0=best.bias, w1=best.weights[0], w2=best.weights[1])

    view = View(
        alt="Students by study and sleep, on bands of probability with straight edges. Beside "
        "them, bars of weight × feature add up to a new student's score.",
        still=still,
        moving=moving,
        controls={
            "w0": slider("bias w₀", 0.5, -3, 3, 0.05),
            "w1": slider("study w₁", 0.6, -3, 3, 0.05),
            "w2": slider("sleep w₂", -0.5, -3, 3, 0.05),
            "best": button("Best weights", jump),
        },
        height=300,
    )
    return view


def weights_side_by_side(
    words: Sequence[str], bayes: LinearClassifier, regression: LinearClassifier
) -> View:
    order = np.argsort(bayes.weights.round(9), kind="stable")
    places = np.arange(len(words))

    def still(figure: Figure) -> Axes:
        ax = figure.subplots()
        hatched: dict[str, Any] = {"facecolor": "none", "edgecolor": RIVAL, "hatch": "///"}
        ax.bar(places - 0.19, bayes.weights[order], 0.34, label="naive Bayes", **hatched)
        ax.bar(
            places + 0.19, regression.weights[order], 0.34, color=INK, label="logistic regression"
        )
        ax.axhline(0, color=GREY, linewidth=1)
        ax.set_xticks(places, [words[i] for i in order])
        ax.set(ylabel="← ham     weight     spam →")
        ax.legend(loc="upper left")
        return ax

    def moving(_: Pen) -> str:
        agree = np.sum(np.sign(bayes.weights) == np.sign(regression.weights))
        return (
            f"The signs agree for {agree} of the {len(words)} words. The largest weight is "
            f"{signed(bayes.weights.max())} for naive Bayes, and "
            f"{signed(regression.weights.max())} for logistic regression."
        )

    alt = "Two bars for each word: its weight in naive Bayes, and in logistic regression."
    return View(alt=alt, still=still, moving=moving, height=290)


def copied_word(
    words: Sequence[str], X: np.ndarray, labels: Sequence[str], word: str, message: np.ndarray
) -> View:
    """X has a column of 0s and 1s for each of `words`, and `message` is one more such row."""
    copied = list(words).index(word)

    @cache
    def fitted(copies: int) -> tuple[np.ndarray, dict[str, LinearClassifier]]:
        columns = np.array([copied] * copies + [i for i in range(len(words)) if i != copied])
        return columns, {
            "naive Bayes": BernoulliNB().fit(X[:, columns], labels),
            "logistic regression": LogisticRegression().fit(X[:, columns], labels),
        }

    def moving(pen: Pen, copies: int) -> str:
        columns, models = fitted(copies)
        names = [words[i] for i in columns]
        names[1:copies] = [f"{word}{n}" for n in range(2, copies + 1)]
        half = pen.width / 2
        pen.line([half, half], [8, pen.height - 8], FAINT, linewidth=1)
        said = []
        for left, (name, model) in zip([0, half + 6], models.items(), strict=True):
            pen.text(left + half / 2, 16, name, bold=True, size=16)
            features = zip(names, model.weights, message[columns], strict=True)
            terms = [(f"“{each}”", weight, value) for each, weight, value in features if value]
            area = pen.region(left, 30, half - 6, pen.height - 34)
            sides = model.labels[0], model.labels[1]
            terms.insert(0, ("bias", model.bias, 1))
            s = draw_score_bars(area, terms, sides=sides, span=(-5, 4.5), name_width=68)
            said.append(
                f"In {name}, “{word}” weighs {model.weights[:copies].sum():.2f} in all, "
                f"and P({sides[1]}) = {logistic(s):.3f}."
            )
        return "\n".join(said)

    return View(
        alt="The same message scored by naive Bayes and by logistic regression, with one bar for "
        "each copy of a word.",
        moving=moving,
        controls={"copies": slider(f"copies of “{word}”", 1, 1, 5, 1)},
        height=280,
    )
