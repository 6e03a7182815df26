"""Views for lesson 12: the weights as they are learned, and the evidence for a tagging."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np

from lecture_lib.structured_perceptron import StructuredPerceptron
from lecture_lib.tagger import Tagger
from lecture_lib.training_step import TrainingStep
from lecture_lib.views.kit import Pen, View, choice, number, signed
from lecture_lib.views.kit.style import BEST, FAINT, GREY, INK, NEGATIVE, POSITIVE, RIVAL
from lecture_lib.views.score_bars import Term, draw_score_bars
from lecture_lib.views.trellis import grid_for

HEADER = 50
ROW = 28


class _Frame(NamedTuple):
    """A step, and the weights around it: a row for each feature, a column for each tag."""

    step: TrainingStep
    before: np.ndarray
    after: np.ndarray


def training_player(
    model: StructuredPerceptron, sentences: Sequence[Sequence[tuple[str, str]]]
) -> View:
    """Trains `model`, whose only template is the word, so that one table holds all its weights."""
    vocabulary = list(dict.fromkeys(word for sentence in sentences for word, _ in sentence))

    def replay() -> list[_Frame]:
        frames: list[_Frame] = []
        for step in model.steps(sentences):
            after = np.vstack([model.start, model.transition, model.emissions(vocabulary)])
            frames.append(_Frame(step, frames[-1].after if frames else 0 * after, after))
        return frames

    def moving(pen: Pen, steps: list[_Frame], at: int) -> str:
        step, tags = steps[at].step, model.tags
        trellis = step.trellis
        gold, predicted = ([tags.index(tag) for tag in z] for z in (step.gold, step.predicted))
        room = HEADER + ROW * len(tags) + 4
        grid = grid_for(pen, model, step.words, footers=2, extra_height=room, decimals=0)
        grid.write_all(trellis.scores)
        grid.path(gold, "gold", BEST)
        grid.path(predicted, "guess", RIVAL, footer=1)
        _draw_weights(grid.below, steps[at], tags, vocabulary)

        passed = [frame.step for frame in steps[: at + 1]]
        wrong = sum(s.mistakes > 0 for s in passed if s.pass_number == step.pass_number)
        tally = f"Pass {step.pass_number}. Sentences wrong so far in this pass: {wrong}."
        if not step.mistakes:
            return f"{tally}\nThe guess is right, so no weight changes."
        scores = [number(trellis.score_of(path), 0) for path in (gold, predicted)]
        return (
            f"{tally}\nThe wrong guess scored {scores[1]}, and gold {scores[0]}. Now "
            f"{len(step.changes)} weights change: blue up, orange down."
        )

    return View(
        alt="The gold path, solid, and the predicted path, dashed, through one sentence's trellis. "
        "Below is a table of all the weights, with those that the update changes marked.",
        moving=moving,
        replay=replay,
        interval=2000,
        saved_step=1,  # the last step has no update to show
    )


def _draw_weights(pen: Pen, frame: _Frame, tags: list[str], vocabulary: list[str]) -> None:
    names, left = ["start", *tags, *vocabulary], 84
    width = (pen.width - left - 8) / len(names)
    x = left + width * (np.arange(len(names)) + 0.5)
    y = HEADER + ROW * (np.arange(len(tags)) + 0.5)
    pen.segments(8, 2, pen.width - 8, 2, GREY, linewidth=1)
    pen.text(left - 6, 17, "weights", align="right", bold=True)
    for title, first in [("π", 0), ("θ: after the tag", 1), ("β: with the word", 1 + len(tags))]:
        edge = x[first] - width / 2
        pen.text(edge + 8, 17, title, GREY, align="left", size=14)
        pen.segments(edge, 8, edge, y[-1] + ROW / 2, FAINT, linewidth=1.5)
    for name, middle in zip(names, x, strict=True):
        pen.text(middle, 38, name, size=14, bold=True)
    for tag, middle in zip(tags, y, strict=True):
        pen.text(left - 6, middle, tag, align="right", size=14)

    _, before, after = frame
    for colour, moved in [(POSITIVE, after > before), (NEGATIVE, after < before)]:
        i, k = np.nonzero(moved)
        corner = x[i] - width / 2 + 2, y[k] - ROW / 2 + 2
        pen.boxes(*corner, width - 4, ROW - 4, colour, alpha=0.25)
    for row, column in np.ndindex(after.shape):
        old, new = before.item(row, column), after.item(row, column)
        text = number(new, 0) if new == old else f"{number(old, 0)} → {number(new, 0)}"
        pen.text(x[row], y[column], text, INK if old or new else GREY, size=14)


def _difference(gold: Sequence[Term], rival: Sequence[Term]) -> list[Term]:
    """The terms of f(x, gold) − f(x, rival) that are not 0."""
    counts: dict[tuple[str, float], float] = {}
    for sign, terms in [(1, gold), (-1, rival)]:
        for name, weight, count in terms:
            counts[name, weight] = counts.get((name, weight), 0) + sign * count
    terms = [(name, weight, count) for (name, weight), count in counts.items() if weight and count]
    # "N with shape = Xx" goes next to "MOD with shape = Xx".
    return sorted(terms, key=lambda term: term[0].partition(" with ")[2])


def gold_against_rival(models: Mapping[str, Tagger], sentence: str, gold: str, rival: str) -> View:
    """The words and the two taggings are each written with spaces between."""

    def moving(pen: Pen, model: str) -> str:
        terms = [models[model].terms(sentence.split(), tags.split()) for tags in (gold, rival)]
        lead = draw_score_bars(
            pen,
            _difference(*terms),
            total="gold − rival",
            sides=("rival", "gold"),
            span=(-8, 8),
            name_width=250,
        )
        winner = "Gold is ahead" if lead > 0 else "The rival is ahead" if lead < 0 else "They tie"
        return (
            f"“{sentence}”: gold is {gold}, and the rival is {rival}.\n"
            f"{winner}: the difference between their scores is {signed(lead)}."
        )

    return View(
        alt="A bar for each feature on which two taggings differ. They add up to the gap between "
        "the two scores.",
        moving=moving,
        controls={"model": choice("weights from", models)},
        height=350,
    )
