"""The learner fills in a trellis, and each cell and backpointer is checked."""

import numpy as np

from lecture_lib.exercises.checker import Message, Question
from lecture_lib.exercises.compare import same
from lecture_lib.tagger import Tagger
from lecture_lib.views.kit import Pen, Step, View, button, choice, number, shorten, text_box
from lecture_lib.views.kit.style import FOCUS
from lecture_lib.views.trellis import BACKPOINTER, f, in_caption, typed_words
from lecture_lib.views.trellis_grid import TrellisGrid
from lecture_lib.viterbi import Trellis, viterbi

MOST_WORDS = 8
NOWHERE = "—"


def rounded_trellis(tagger: Tagger, words: list[str], tags: list[str]) -> Trellis:
    """A few of the tags, with scores rounded so that they can be added in the head."""
    full, kept = tagger.trellis(words), [tagger.tags.index(tag) for tag in tags]
    scores = full.start[kept], full.transition[np.ix_(kept, kept)], full.emission[:, kept]
    start, transition, emission = (score.round(1) for score in scores)
    return viterbi(start, transition, emission, words=words, tags=tags)


def judge_cell(trellis: Trellis, n: int, k: int, score: str, source: str) -> Message:
    beta = trellis.emission[n, k]
    mistakes = {
        "Add the emission β too.": trellis.scores[n, k] - beta,
        "Scores are negative: mind the sign.": -trellis.scores[n, k],
    }
    if n == 0:
        mistakes["Add the start score π too."] = beta
    else:
        previous, candidates = trellis.scores[n - 1], trellis.candidates(n, k)
        mistakes |= {
            "Add θ before you choose: the best old cell need not win.": (
                candidates[previous.argmax()] + beta
            ),
            "Keep the largest candidate, the one nearest to 0.": candidates.min() + beta,
            "Do not add the candidates up: keep the largest.": candidates.sum() + beta,
            "Add the transition θ too.": previous.max() + beta,
        }
    if not score.strip():
        return Message("not attempted", "Type the cell's score first.")
    question = Question(
        answer=trellis.scores[n, k], working="", mistakes=mistakes, hints=[], within=0.05
    )
    verdict = question.judge(shorten(score, 20))
    if verdict.kind != "right" and verdict.text not in mistakes:
        return Message("not yet", f"The score is not {shorten(score, 20)}.")
    if verdict.kind == "right" and n > 0:
        winners = [same(candidate, candidates.max(), 1e-9) for candidate in candidates]
        if source == NOWHERE or not winners[trellis.tags.index(source)]:
            return Message("not yet", "The score is right. Now choose the tag whose candidate won.")
    return verdict


def fill_in_trellis(tagger: Tagger, sentence: str, tags: list[str]) -> View:
    sources: list[int] = []  # the backpointer of each cell that is done
    feedback = ""

    def current(sentence: str) -> Trellis:
        return rounded_trellis(tagger, typed_words(sentence, tagger, MOST_WORDS), tags)

    def answer(reveal: bool) -> None:
        nonlocal feedback
        if view.picture.problem:
            return
        typed = view.values()
        trellis, (n, k) = current(typed["sentence"]), divmod(len(sources), len(tags))
        if n == len(trellis.words):
            return
        verdict = judge_cell(trellis, n, k, typed["score"], typed["source"])
        if reveal or verdict.kind == "right":
            chosen = not reveal and n > 0  # of two tied backpointers, the learner's stands
            sources.append(tags.index(typed["source"]) if chosen else trellis.backpointers[n, k])
            done = f"{f(n, tags[k])} = {number(trellis.scores[n, k], 1)}"
            done += f", from {tags[sources[-1]]}." if n else "."
            feedback = done if reveal else "Right: " + done
            view.set(score="", source=NOWHERE)
        else:
            feedback = repr(verdict)
            view.refresh()

    def start_again(_change: object = None) -> None:
        nonlocal feedback
        sources.clear()
        feedback = ""

    def moving(pen: Pen, sentence: str) -> list[Step]:
        trellis = current(sentence)
        grid = TrellisGrid(pen, trellis.words, tags, row_height=44, decimals=1)
        for cell, j in enumerate(sources):
            n, k = divmod(cell, len(tags))
            grid.write(n, k, trellis.scores[n, k])
            if n > 0:
                grid.links(n, j, k, BACKPOINTER, linewidth=2)
        n, k = divmod(len(sources), len(tags))
        if n == len(trellis.words):
            grid.path(trellis.path, "best")
            return [Step(f"{feedback}\nDone! The best path scores {number(trellis.score, 1)}.")]
        grid.boxes(n, k, FOCUS)
        return [_ask(trellis, n, k, feedback)]

    sentence_box, score_box = text_box("sentence", sentence), text_box("score", "")
    sentence_box.observe(start_again, "value")
    sentence_box.layout.flex, score_box.layout.flex = "1 1 100%", "0 1 180px"
    view = View(
        alt="A small table of words and tags, for you to fill in.",
        moving=moving,
        controls={
            "sentence": sentence_box,
            "score": score_box,
            "source": choice("came from", [NOWHERE, *tags]),
            "check": button("Check", lambda: answer(reveal=False)),
            "reveal": button("Show this cell", lambda: answer(reveal=True)),
        },
    )
    return view


def _ask(trellis: Trellis, n: int, k: int, feedback: str) -> Step:
    tag = trellis.tags[k]
    beta = f"β({tag}, {in_caption(trellis.words[n])}) = {number(trellis.emission[n, k], 1)}"
    if n == 0:
        start = f"π({tag}) = {number(trellis.start[k], 1)}"
        return Step(f"What is {f(n, tag)}, if {start} and {beta}?\n{feedback}".strip())
    rows = zip(trellis.tags, trellis.scores[n - 1], trellis.transition[:, k], strict=True)
    table = [
        ["from j", f(n - 1, "j"), f"θ(j, {tag})"],
        *([name, number(score, 1), number(theta, 1)] for name, score, theta in rows),
    ]
    return Step(f"What is {f(n, tag)}, if {beta}, and where does it come from?\n{feedback}", table)
