"""The Viterbi table filled cell by cell, for any tagger and any sentence."""

from dataclasses import dataclass

import numpy as np
import regex

from lecture_lib.tagger import Tagger
from lecture_lib.text import split_words
from lecture_lib.views.kit import Pen, Step, View, number, shorten, text_box
from lecture_lib.views.kit.style import BEST, FOCUS, GREY
from lecture_lib.views.trellis_grid import TrellisGrid
from lecture_lib.viterbi import Trellis

BACKPOINTER = "#8FBFAE"  # a pale shade of the winner's green
LABEL_ROOM = 66
MOST_WORDS = 40
MOST_CELLS = 2000
MOST_LETTERS = 2000
MOST_LABELLED_TAGS = 9
PUNCTUATION = regex.compile(r"[\p{Term}\p{Quotation_Mark}\p{Dash}\p{Ps}\p{Pe}…¿¡]+")
RIGHT_TO_LEFT = regex.compile(r"[\p{Bidi_Class=R}\p{Bidi_Class=AL}]")
SUBSCRIPTS = str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")


@dataclass
class _KnownWords:
    tagger: Tagger

    def __contains__(self, word: object) -> bool:
        return self.tagger.knows(str(word))


def typed_words(sentence: str, tagger: Tagger, most: int = MOST_WORDS) -> list[str]:
    """The words in a text box, if there are some and not too many to draw."""
    most = min(most, MOST_CELLS // len(tagger.tags))
    words = split_words(sentence[: MOST_LETTERS + 1], known=_KnownWords(tagger))
    if len(words) > most or len(sentence) > MOST_LETTERS:
        raise ValueError(f"That is too long to draw. Try one sentence of up to {most} words.")
    if not any(map(tagger.knows, ".,;:!?")):  # then it has no tag for punctuation either
        words = [word for word in words if not PUNCTUATION.fullmatch(word)]
    if not words:
        raise ValueError("Type a sentence in the box.")
    return words


def grid_for(pen: Pen, tagger: Tagger, words: list[str], **layout: int) -> TrellisGrid:
    unknown = [not tagger.knows(word) for word in words]
    return TrellisGrid(pen, words, tagger.tags, unknown=unknown, **layout)


def unknown_note(tagger: Tagger, words: list[str]) -> str:
    known = all(map(tagger.knows, words))
    return "" if known else " A * marks a word that the model has never seen."


def in_caption(word: str) -> str:
    """Without the mark, an Arabic or Hebrew word turns round the sum that follows it."""
    return shorten(word, 20) + ("\N{LEFT-TO-RIGHT MARK}" if RIGHT_TO_LEFT.search(word) else "")


def f(n: int, tag: str, letter: str = "f") -> str:
    """The name of a cell. The lecture counts words from 1."""
    return f"{letter}{str(n + 1).translate(SUBSCRIPTS)}({tag})"


def trellis_player(tagger: Tagger, sentence: str, *, finished: bool = False) -> View:
    """Every step is drawn once and sent ahead, so that playing does not wait for the kernel."""

    def moving(pen: Pen, sentence: str) -> list[Step]:
        words = typed_words(sentence, tagger)
        trellis = tagger.trellis(words)
        grid = grid_for(pen, tagger, words)
        cells = list(np.ndindex(trellis.scores.shape))
        end = 1 + len(cells) + len(words) + 1
        note = unknown_note(tagger, words)
        steps = [Step(f"{len(cells)} empty cells. Press Step to fill one, or Play.{note}", focus=0)]
        for n, k in cells:
            _draw_cell(grid, trellis, n, k, range(len(steps), end))
            steps.append(_explain_cell(trellis, n, k)._replace(focus=grid.x[n] + grid.column))
            if grid.scrolls and k == len(grid.tags) - 1 and n + 1 < len(words):
                with pen.during(range(len(steps) - len(grid.tags), len(steps))):
                    grid.name_rows(after=n)
        for n in reversed(range(len(words))):
            with pen.during(range(len(steps), end)):
                grid.path(trellis.path, "best", only=n)
            steps.append(Step(_explain_backtrace(trellis, n), focus=grid.x[n]))
        best = " ".join(trellis.tags[k] for k in trellis.path)
        return [*steps, Step(f"Best path: {best}, with score {number(trellis.score)}.{note}")]

    return View(
        alt="A table with a column for each word and a row for each tag. Each cell holds the "
        "score of the best path that ends there, and a line back to the cell that it came from.",
        moving=moving,
        controls={"sentence": text_box("sentence", sentence)},
        player=True,
        interval=1200,
        start_at_end=finished,
    )


def _draw_cell(grid: TrellisGrid, trellis: Trellis, n: int, k: int, onward: range) -> None:
    j = trellis.backpointers[n, k]
    came_from_somewhere = n > 0 and np.isfinite(trellis.scores[n, k])
    labelled = grid.column >= 170 and len(grid.tags) <= MOST_LABELLED_TAGS
    inset = LABEL_ROOM if labelled else 0
    thickness = 1.5 if grid.roomy else 0.7
    with grid.pen.during(onward[:1]):
        grid.boxes(n, k, FOCUS)
        if n > 0:
            grid.links(n, np.arange(len(grid.tags)), k, GREY, inset=inset, linewidth=1.2)
        if came_from_somewhere:
            grid.boxes(n - 1, j, edgecolor=BEST, linewidth=2.5)
    with grid.pen.during(onward):
        grid.write(n, k, trellis.scores[n, k])
    if came_from_somewhere:
        # Until the column is full, its lines start after the candidates' labels.
        with grid.pen.during(onward[len(grid.tags) - k :]):
            grid.links(n, j, k, BACKPOINTER, linewidth=thickness)
        with grid.pen.during(onward[1 : len(grid.tags) - k]):
            grid.links(n, j, k, BACKPOINTER, inset=inset, linewidth=thickness)
        with grid.pen.during(onward[:1]):
            grid.links(n, j, k, BEST, inset=inset, linewidth=4)
            if labelled:
                _label_candidates(grid, trellis.candidates(n, k), n, j)


def _label_candidates(grid: TrellisGrid, candidates: np.ndarray, n: int, winner: int) -> None:
    x = grid.x[n - 1] + grid.cell_width / 2 + 6
    for j, value in enumerate(candidates):
        colour, bold = (BEST, True) if j == winner else (GREY, False)
        grid.pen.text(x, grid.y[j], number(value), colour, align="left", size=14, bold=bold)


def _explain_cell(trellis: Trellis, n: int, k: int) -> Step:
    tag, word = trellis.tags[k], in_caption(trellis.words[n])
    emission, score = _addend(trellis.emission[n, k]), number(trellis.scores[n, k])
    if n == 0:
        working = f"π({tag}) + β({tag}, {word}) = {number(trellis.start[k])} + {emission}"
        return Step(f"The first word has no past.\n{f(n, tag)} = {working} = {score}")
    candidates, j = trellis.candidates(n, k), int(trellis.backpointers[n, k])
    decimals = 2 if len(trellis.tags) <= MOST_LABELLED_TAGS else 1
    rows = zip(
        trellis.tags, trellis.scores[n - 1], trellis.transition[:, k], candidates, strict=True
    )
    table = [
        ["from j", f(n - 1, "j"), f"θ(j, {tag})", "candidate"],
        *([name, *(number(value, decimals) for value in values)] for name, *values in rows),
    ]
    if np.isneginf(candidates.max()):
        return Step(f"No path can reach {tag} here, so {f(n, tag)} = −∞.", table)
    best = number(candidates[j])
    working = f"{best} + β({tag}, {word}) = {best} + {emission}"
    source = trellis.tags[j]
    caption = (
        f"The best way into {tag} is from {source}, so {f(n, tag, 'Ψ')} = {source}.\n"
        f"{f(n, tag)} = {working} = {score}"
    )
    return Step(caption, table, marked=j + 1)


def _explain_backtrace(trellis: Trellis, n: int) -> str:
    tag, word = trellis.tags[trellis.path[n]], in_caption(trellis.words[n])
    if n == len(trellis.path) - 1:
        best = f"{f(n, tag)} = {number(trellis.score)}"
        return f"Backtrace: the best cell of the last column is {best}, so “{word}” is {tag}."
    later = f(n + 1, trellis.tags[trellis.path[n + 1]])
    return f"Backtrace: {later} came from {tag}, so “{word}” is {tag}."


def _addend(value: float) -> str:
    return f"({number(value)})" if value < 0 else number(value)
