"""Views for lesson 04: the counts, and the evidence that they give."""

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from lecture_lib.bag_of_words import BagOfWords
from lecture_lib.naive_bayes import BernoulliNB, MultinomialNB
from lecture_lib.views.kit import Pen, View, choice, slider
from lecture_lib.views.kit.style import FAINT, FOCUS, GREY, INK, NEGATIVE, POSITIVE
from lecture_lib.views.plane import draw_classes
from lecture_lib.views.word_evidence import draw_word_evidence, word_evidence

MOST_COPIES = 7


def count_by_hand(texts: list[str], labels: list[str], word: str) -> View:
    bag = BagOfWords()
    X = bag.fit_transform(texts).toarray()
    model = BernoulliNB(smoothing=0).fit(X, labels)
    is_spam = np.array(labels) == "spam"

    def still(figure: Figure) -> Axes:
        ax = figure.subplots()
        ax.set(xlim=(-0.5, X.shape[1] + 0.6), ylim=(len(X) - 0.5, -0.5))
        ax.set_xticks(range(X.shape[1]), bag.vocabulary)
        ax.set_yticks(range(len(X)), texts)
        ax.tick_params(length=0, labeltop=True, labelbottom=False)
        ax.spines[:].set_visible(False)
        ax.hlines(range(len(X)), -0.5, X.shape[1] - 0.5, FAINT, linewidth=1)
        rows, columns = np.nonzero(X)
        draw_classes(ax, np.column_stack([columns, rows]), is_spam[rows], markersize=12)
        for name, chosen, colour in [("spam", is_spam, POSITIVE), ("ham", ~is_spam, NEGATIVE)]:
            first, last = np.flatnonzero(chosen)[[0, -1]]
            ax.axhspan(first - 0.5, last + 0.5, color=colour, alpha=0.07, linewidth=0)
            ax.text(X.shape[1] - 0.3, (first + last) / 2, name, color=colour, va="center")
        return ax

    def moving(pen: Pen, word: str) -> str:
        i = bag.vocabulary.index(word)
        pen.boxes(i - 0.4, -0.5, 0.8, len(X), FOCUS, alpha=0.3)
        return "\n".join(
            f"“{word}” is in {model.feature_counts[k, i]:.0f} of the {model.label_counts[k]} "
            f"{label} messages, so P({word} | {label}) = {model.likelihood[k, i]:.2f}."
            for k, label in reversed(list(enumerate(model.labels)))
        )

    return View(
        alt="A grid of messages and words, with a mark where a word occurs in a message.",
        still=still,
        moving=moving,
        controls={"word": choice("word", bag.vocabulary, word)},
        height=320,
    )


def spam_evidence(texts: list[str], labels: list[str], text: str) -> View:
    bag = BagOfWords()
    X = bag.fit_transform(texts).toarray()

    def fitted(prior: float, smoothing: float) -> tuple[BagOfWords, BernoulliNB]:
        return bag, BernoulliNB(smoothing, prior={"spam": prior, "ham": 1 - prior}).fit(X, labels)

    controls = {
        "prior": slider("prior P(spam)", labels.count("spam") / len(labels), 0.01, 0.99, 0.01),
        "smoothing": slider("smoothing α", 1, 0, 10, 0.1),
    }
    view = word_evidence(fitted, text, controls, height=250)
    view.controls["text"].layout.flex = "1 1 100%"  # so that the sliders share a row
    return view


def duplicated_word(texts: list[str], labels: list[str], text: str, word: str) -> View:
    """Wherever `word` occurs, in training or in `text`, its copies occur too."""

    def with_copies(message: str, copies: int) -> str:
        echo = " ".join([word, *(f"{word}{n}" for n in range(2, copies + 1))])
        return " ".join(echo if each == word else each for each in message.split())

    cases, chances = {}, {}
    for copies in range(1, MOST_COPIES + 1):
        bag, message = BagOfWords(), with_copies(text, copies)
        model = BernoulliNB().fit(bag.fit_transform(with_copies(t, copies) for t in texts), labels)
        cases[copies] = bag, model, message
        chances[copies] = model.predict_proba(bag.transform([message]))[0, 1]

    def still(figure: Figure) -> np.ndarray:
        axes = figure.subplots(1, 2, width_ratios=[3, 1])
        axes[0].set_axis_off()
        axes[1].set(xlabel=f"copies of “{word}”", ylabel="P(spam | message)")
        axes[1].set(xlim=(0.4, MOST_COPIES + 0.6), xticks=list(chances))
        axes[1].set(ylim=(0, 1.06), yticks=[0, 0.5, 1])
        axes[1].axhline(0.5, color=GREY, linewidth=1, linestyle="--")
        return axes

    def moving(bars: Pen, curve: Pen, copies: int) -> str:
        so_far = range(1, copies + 1)
        curve.line(so_far, [chances[n] for n in so_far], marker="o", markersize=6)
        curve.dots(copies, chances[copies], FOCUS, markersize=14, markeredgecolor=INK)
        return draw_word_evidence(bars, *cases[copies])

    return View(
        alt="Bars of evidence with one bar for each copy of a word, and the probability of spam "
        "rising with the number of copies.",
        still=still,
        moving=moving,
        controls={"copies": slider(f"copies of “{word}”", 1, 1, MOST_COPIES, 1)},
        height=310,
    )


def counts_or_occurrence(texts: list[str], labels: list[str], text: str) -> View:
    bag = BagOfWords(counts=True)
    X = bag.fit_transform(texts)
    models = {
        "word counts": MultinomialNB().fit(X, labels),
        "word occurrence": BernoulliNB().fit(X, labels),
    }
    controls = {"kind": choice("features", models)}
    return word_evidence(lambda kind: (bag, models[kind]), text, controls, height=250)
