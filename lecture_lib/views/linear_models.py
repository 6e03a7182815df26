"""Views for lesson 05: a score as bars, and its boundary in the plane."""

from collections.abc import Sequence

import ipywidgets
import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from lecture_lib.bag_of_words import BagOfWords
from lecture_lib.naive_bayes import BernoulliNB, MultinomialNB
from lecture_lib.views.kit import Pen, View, added, button, number, signed, slider, text_box, toggle
from lecture_lib.views.kit.style import FOCUS, INK, NEGATIVE, POSITIVE
from lecture_lib.views.plane import TINT, draw_boundary, draw_classes, ring_mistakes
from lecture_lib.views.score_bars import draw_score_bars
from lecture_lib.views.word_evidence import EVIDENCE, describe_left_out, read_text

SIDES = ("negative", "positive")
FARTHEST_SCORE = 10


def _review_bars(pen: Pen, bias: float, weights: Sequence[float], x: Sequence[int]) -> str:
    terms = [("bias", bias, 1), *zip(["praise", "complaints"], weights, x, strict=True)]
    score = draw_score_bars(pen, terms, sides=SIDES, span=(-10, 10), name_width=90)
    working = "".join(f" {added(w, 1)} × {value}" for _, w, value in terms[1:])
    verdict = f"so the prediction is {SIDES[score > 0]}"
    if abs(score) < 1e-9:
        verdict = "a tie, which goes to negative"
    return f"s = {number(bias, 1)}{working} = {number(score, 1)}, {verdict}."


def _weight_sliders(start: Sequence[float], step: float) -> dict[str, ipywidgets.Widget]:
    return {
        "w0": slider("bias w₀", start[0], -6, 6, step),
        "w1": slider("praise w₁", start[1], -2, 2, step),
        "w2": slider("complaints w₂", start[2], -2, 2, step),
    }


def _feature_plane(ax: Axes) -> None:
    ax.set(xlim=(-0.6, 8.6), ylim=(-0.6, 6.6), xticks=range(9), yticks=range(7))
    ax.set(xlabel="praise x₁", ylabel="complaints x₂")


def one_score(bias: float, weights: Sequence[float], x: Sequence[int]) -> View:
    def moving(pen: Pen, w0: float, w1: float, w2: float) -> str:
        return _review_bars(pen, w0, [w1, w2], x)

    return View(
        alt="Three bars, for the bias, the praise and the complaints, that add up to the score.",
        moving=moving,
        controls=_weight_sliders([bias, *weights], 0.1),
        height=160,
    )


def move_the_review(bias: float, weights: Sequence[float], x: Sequence[int]) -> View:
    def still(figure: Figure) -> np.ndarray:
        axes = figure.subplots(1, 2, width_ratios=[1, 2])
        _feature_plane(axes[0])
        axes[1].set_axis_off()
        return axes

    def moving(plane: Pen, bars: Pen, x1: int, x2: int) -> str:
        draw_boundary(plane, bias, weights)
        for corner, align in [((0, 6), "left"), ((8, 0), "right")]:
            above = bias + np.dot(weights, corner) > 0
            name, colour = ("s > 0", POSITIVE) if above else ("s < 0", NEGATIVE)
            plane.text(*corner, name, colour, align=align, bold=True)
        plane.dots(x1, x2, FOCUS, markersize=16, markeredgecolor=INK)
        return _review_bars(bars, bias, weights, [x1, x2])

    return View(
        alt="One review as a point in a plane that a straight line divides, beside its score.",
        still=still,
        moving=moving,
        controls={
            "x1": slider("praise x₁", x[0], 0, 8, 1),
            "x2": slider("complaints x₂", x[1], 0, 6, 1),
        },
        height=300,
    )


def move_the_boundary(X: np.ndarray, y: np.ndarray, start: Sequence[float]) -> View:
    counted = MultinomialNB().fit(X, y)
    bayes = np.round([counted.bias, *counted.weights], 2)  # to the sliders' step
    heights = y + np.resize(np.linspace(-0.3, 0.3, 5), len(y))  # staggered, so that ties show

    def still(figure: Figure) -> np.ndarray:
        plane, ruler = axes = figure.subplots(1, 2)
        _feature_plane(plane)
        draw_classes(plane, X, y)
        edge = FARTHEST_SCORE + 0.8
        ruler.set(xlim=(-edge, edge), ylim=(-0.6, 1.6), xlabel="score s", ylabel="true label")
        ruler.set_xticks(np.linspace(-1, 1, 5) * FARTHEST_SCORE, ["≤ −10", "−5", "0", "5", "≥ 10"])
        ruler.set_yticks([0, 1], SIDES, rotation=90, va="center")
        ruler.axvspan(-edge, 0, color=NEGATIVE, alpha=TINT, linewidth=0)
        ruler.axvspan(0, edge, color=POSITIVE, alpha=TINT, linewidth=0)
        ruler.axvline(0, color=INK)
        return axes

    def moving(plane: Pen, ruler: Pen, w0: float, w1: float, w2: float) -> str:
        in_sight = draw_boundary(plane, w0, [w1, w2])
        errors = ring_mistakes(plane, X, y, w0, [w1, w2])
        scores = np.clip(w0 + X @ [w1, w2], -FARTHEST_SCORE, FARTHEST_SCORE)
        on_ruler = np.column_stack([scores, heights])
        draw_classes(ruler, on_ruler, y)
        ring_mistakes(ruler, on_ruler, y, 0, [1, 0])
        caption = f"Errors (ringed): {errors} of {len(y)} reviews."
        if np.allclose([w0, w1, w2], bayes):
            caption += " These are the weights of naive Bayes."
        return caption if in_sight else f"{caption} The whole picture gets one label."

    def jump() -> None:
        view.set(w0=bayes[0], w1=bayes[1], w2=bayes[2])

    view = View(
        alt="Reviews in a plane with a movable boundary, and each review's score on a ruler. "
        "The errors are ringed.",
        still=still,
        moving=moving,
        controls={**_weight_sliders(start, 0.01), "jump": button("Jump to naive Bayes", jump)},
        height=290,
    )
    return view


def two_forms(bag: BagOfWords, model: BernoulliNB, text: str) -> View:
    """The same two-class score, as a term for every word's factor and as weights × features."""
    (q, p), (ham, spam) = model.likelihood, model.prior

    def moving(pen: Pen, text: str, linear: bool) -> str:
        row, unknown = read_text(bag, text)
        x = row.toarray()[0]
        if linear:
            terms = [("bias", model.bias, 1), *zip(bag.vocabulary, model.weights, x, strict=True)]
            heading = "weight × feature"
            form = "Linear form: an absent word adds nothing."
        else:
            names = [w if there else f"no {w}" for w, there in zip(bag.vocabulary, x, strict=True)]
            evidence = np.log(np.where(x, p / q, (1 - p) / (1 - q)))
            terms = [("prior", np.log(spam / ham), 1)]
            terms += [(name, each, 1) for name, each in zip(names, evidence, strict=True)]
            heading = EVIDENCE
            form = "Log of the product: every word adds evidence, present or absent."
        score = draw_score_bars(
            pen, terms, sides=tuple(model.labels), span=(-4, 4), heading=heading
        )
        return f"{form} The score is {signed(score, 4)}.{describe_left_out(unknown)}"

    return View(
        alt="A bar for each word of the vocabulary. The bars change with the form of the model, "
        "and their sum does not.",
        moving=moving,
        controls={"text": text_box("text", text), "linear": toggle("linear form")},
        height=300,
    )
