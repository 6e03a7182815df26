"""Views for lesson 03: a text as a vector, as a point, and as a row of a sparse table."""

import functools
from collections.abc import Mapping, Sequence

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from lecture_lib.bag_of_words import BagOfWords
from lecture_lib.views.kit import Pen, View, choice, shorten, slider, text_box
from lecture_lib.views.kit.style import FAINT, FOCUS, GREY, INK, NEGATIVE, POSITIVE

HIGHEST_COUNT = 6
LONGEST_TEXT = 100_000  # characters


def _count_axes(ax: Axes, across: str, up: str, highest: int) -> Axes:
    limits, ticks = (-0.5, highest + 0.5), range(highest + 1)
    ax.set(xlim=limits, ylim=limits, xticks=ticks, yticks=ticks, xlabel=across, ylabel=up)
    ax.grid()
    return ax


def text_to_vector(text: str, kinds: Mapping[str, BagOfWords]) -> View:
    def still(figure: Figure, kind: str) -> list[Axes]:
        names = kinds[kind].vocabulary
        left, right = figure.subplots(1, 2, width_ratios=[5, 4])
        left.set(title="The vector", xlim=(-1, HIGHEST_COUNT), ylim=(len(names) - 0.5, -0.5))
        left.set_yticks(range(len(names)), names)
        left.set_xticks([])
        left.spines["bottom"].set_visible(False)
        right.set_title("Its first two numbers, as a point")
        return [left, _count_axes(right, names[0], names[1], HIGHEST_COUNT)]

    def moving(rows: Pen, space: Pen, text: str, kind: str) -> str:
        if len(text) > LONGEST_TEXT:
            raise ValueError(f"That is too long. Type at most {LONGEST_TEXT:,} characters.")
        bag = kinds[kind]
        vector = bag.transform([text]).toarray()[0]
        shown = np.minimum(vector, HIGHEST_COUNT)
        rows.boxes(0, np.arange(len(vector)) - 0.35, shown, 0.7, FOCUS)
        for row, value in enumerate(vector):
            rows.text(-0.5, row, str(value), INK if value else GREY, size=17, bold=bool(value))
        x, y = shown[:2]
        space.line([x, x, -0.5], [-0.5, y, y], GREY, linewidth=1.5, linestyle=":")
        space.dots(x, y, FOCUS, markersize=16, markeredgecolor=INK)
        beyond = ", off the picture" if vector[:2].max() > HIGHEST_COUNT else ""
        align, offset = ("left", (12, 12)) if x < 3 else ("right", (-12, 12))
        place = f"({vector[0]}, {vector[1]}){beyond}"
        space.text(x, y, place, align=align, offset=offset, halo=True)
        ignored = [term for term in dict.fromkeys(bag.terms(text)) if term not in bag.vocabulary]
        return (
            f"x = ({', '.join(map(str, vector))})\n"
            f"Not in the vocabulary: {shorten(', '.join(ignored), 75) or 'nothing'}"
        )

    return View(
        alt="A text's vector, with a row for each feature, and its point in a plane of two.",
        still=still,
        moving=moving,
        controls={"text": text_box("text", text), "kind": choice("features", kinds)},
        height=320,
    )


def feature_space(texts: Sequence[str], labels: Sequence[str], words: Sequence[str]) -> View:
    """Two labels. The axes start as the first two of the words."""
    X = BagOfWords(words, counts=True).transform(texts).toarray()
    names = list(dict.fromkeys(labels))
    is_first = np.array(labels) == names[0]
    looks = [(is_first, POSITIVE, "o"), (~is_first, NEGATIVE, "s")]

    def still(figure: Figure, across: str, up: str) -> Axes:
        ax = _count_axes(figure.subplots(), f"count of “{across}”", f"count of “{up}”", X.max())
        for name, (_, colour, marker) in zip(names, looks, strict=True):
            ax.plot([], [], marker, color=colour, markersize=13, label=name)
        figure.legend(loc="outside right center")
        return ax

    def moving(pen: Pen, across: str, up: str) -> str:
        points = X[:, [words.index(across), words.index(up)]]
        together = (points[:, None] == points).all(axis=2)
        place = np.tril(together).sum(axis=1) - (together.sum(axis=1) + 1) / 2
        x, y = points[:, 0] + 0.11 * place, points[:, 1]
        for chosen, colour, marker in looks:
            pen.dots(x[chosen], y[chosen], colour, marker, markersize=15)
        confused = (together & (is_first[:, None] != is_first)).any(axis=1).sum()
        return (
            f"{confused} of the {len(X)} texts share their point with a text of the other label.\n"
            "Texts on the same point are drawn side by side."
        )

    return View(
        alt="Labelled texts as points in a plane, with the count of one word on each axis.",
        still=still,
        moving=moving,
        controls={"across": choice("across", words), "up": choice("up", words, words[1])},
        height=300,
    )


def growing_table(texts: Sequence[str]) -> View:
    sizes = {"words": 1, "bigrams": 2}

    @functools.cache
    def ones(kind: str) -> tuple[np.ndarray, np.ndarray]:
        """The row and column of each 1, with the columns in order of first appearance."""
        rows, columns = BagOfWords(ngram=sizes[kind]).fit_transform(texts).nonzero()
        return rows, np.argsort(list(dict.fromkeys(columns)))[columns]

    def still(figure: Figure) -> Axes:
        ax = figure.subplots()
        widest = max(ones(kind)[1].max() for kind in sizes)
        ax.set(xlim=(-3, 1.01 * widest), ylim=(1.02 * len(texts), -3))
        ax.set(xlabel="a column for each feature, in order of first appearance", ylabel="sentence")
        return ax

    def moving(pen: Pen, n: int, kind: str) -> str:
        rows, columns = ones(kind)
        rows, columns = rows[rows < n], columns[rows < n]
        m = columns.max() + 1
        pen.boxes(-0.5, -0.5, m, n, FAINT, alpha=0.6)
        pen.segments(columns, rows - 0.2, columns, rows + 0.2, INK, linewidth=2, snap=False)
        return (
            f"{n} sentences hold m = {m:,} different {kind}.\nEach dot is a 1, "
            f"and an average row has {len(rows) / n:.1f} dots. "
            f"The other {1 - len(rows) / (n * m):.1%} of the grey table is 0."
        )

    return View(
        alt="A table with a row for each sentence and a column for each feature, almost all zeros.",
        still=still,
        moving=moving,
        controls={
            "n": slider("sentences", min(200, len(texts)), 5, len(texts), 1),
            "kind": choice("features", sizes),
        },
        height=320,
    )
