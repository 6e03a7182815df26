"""Views for lesson 11, beside the trellis player itself."""

import numpy as np

from lecture_lib.data.come_and_get_it import FILLED_IN, IMPLIED, PRINTED, TAGS, lecture_values
from lecture_lib.search import greedy
from lecture_lib.tagger import Tagger
from lecture_lib.views.kit import Pen, View, choice, number, slider, text_box
from lecture_lib.views.kit.style import BEST, FAINT, FOCUS, GREY, INK, PAPER, RIVAL
from lecture_lib.views.trellis import grid_for, typed_words, unknown_note
from lecture_lib.viterbi import Trellis, viterbi

ORIGIN_STYLES = {
    PRINTED: {"color": FOCUS, "edgecolor": INK},
    IMPLIED: {"color": PAPER, "edgecolor": INK, "linestyle": "--"},
    FILLED_IN: {"color": PAPER, "edgecolor": FAINT},
}


def _spelled(trellis: Trellis, path: list[int]) -> str:
    return f"{' '.join(trellis.tags[k] for k in path)} scores {number(trellis.score_of(path))}"


def lecture_model() -> View:
    values = lecture_values()

    def draw_table(pen: Pen, title: str, tables: list[str]) -> None:
        shown = [value for value in values if value.table in tables]
        rows = list(dict.fromkeys(value.row for value in shown))
        pen.text(250, 16, title, bold=True)
        for column, tag in enumerate(TAGS):
            pen.text(88 + 54 * column, 46, tag, size=14)
        for line, row in enumerate(rows):
            pen.text(56, 76 + 32 * line, row, align="right", size=14)
        for value in shown:
            x, y = 88 + 54 * TAGS.index(value.tag), 76 + 32 * rows.index(value.row)
            pen.boxes(x - 25, y - 14, 50, 28, **ORIGIN_STYLES[value.origin])
            colour = GREY if value.origin == FILLED_IN else INK
            pen.text(x, y, f"{value.probability:.3f}", colour, size=14)

    def moving(pen: Pen) -> str:
        draw_table(pen, "P(first tag) and P(word | tag)", ["start", "emission"])
        draw_table(pen.region(452, 0, 448, 290), "P(column's tag next | row's tag)", ["transition"])
        for x, (origin, style) in zip([63, 183, 303], ORIGIN_STYLES.items(), strict=True):
            pen.boxes(x, 244, 26, 20, **style)
            pen.text(x + 32, 254, origin, align="left", size=14)
        origins = [value.origin for value in values]
        return (
            f"The lecture prints {origins.count(PRINTED)} of these values, and its sums imply "
            f"{origins.count(IMPLIED)} more. We filled in the other {origins.count(FILLED_IN)} "
            "so that they agree with its results."
        )

    alt = "The model's start, emission and transition probabilities, marked by where each is from."
    return View(alt=alt, moving=moving, height=292)


def pick_a_path(tagger: Tagger, words: list[str]) -> View:
    trellis = tagger.trellis(words)

    def moving(pen: Pen, **chosen: str) -> str:
        path = [tagger.tags.index(tag) for tag in chosen.values()]
        grid = grid_for(pen, tagger, words)
        grid.path(path, "yours", INK)
        for n, k in enumerate(path):
            grid.write(n, k, trellis.emission[n, k])
            if n > 0:
                x, y = grid.x[n - 1 : n + 1].mean(), grid.y[path[n - 1 : n + 1]].mean()
                theta = number(trellis.transition[path[n - 1], k])
                grid.pen.text(x, y, f"θ = {theta}", halo=True, offset=(0, 14))
        start = f"π({tagger.tags[path[0]]}) = {number(trellis.start[path[0]])}"
        return (
            f"The start is {start}. Each line adds a transition θ, and each box an emission β.\n"
            f"In all, {_spelled(trellis, path)}."
        )

    return View(
        alt="One path through a table of words and tags, with the scores that it collects.",
        moving=moving,
        controls={f"tag{n}": choice(word, tagger.tags, "N") for n, word in enumerate(words)},
    )


def flip_the_path(
    tagger: Tagger, words: list[str], transition: tuple[str, str], emission: tuple[str, str]
) -> View:
    """Sliders on θ(from, to) and on β(tag, word)."""
    before = tagger.trellis(words)
    pair = tagger.tags.index(transition[0]), tagger.tags.index(transition[1])
    cell = words.index(emission[1]), tagger.tags.index(emission[0])

    def moving(pen: Pen, theta: float, beta: float) -> str:
        transitions, emissions = before.transition.copy(), before.emission.copy()
        transitions[pair] += theta
        emissions[cell] += beta
        after = viterbi(before.start, transitions, emissions, words=words, tags=before.tags)
        grid = grid_for(pen, tagger, words, footers=2)
        n, k = np.nonzero(~np.isclose(after.scores, before.scores))
        grid.boxes(n, k, FOCUS, alpha=0.45)
        grid.write_all(after.scores)
        grid.path(after.path, "best")
        if after.path == before.path:
            return f"Still the best: {_spelled(after, after.path)}. Cells that change turn yellow."
        grid.path(before.path, "before", RIVAL, footer=1)
        tied = [after.tags[k] for k in np.flatnonzero(np.isclose(after.scores[-1], after.score))]
        tie = f"\nAt “{words[-1]}” there is a tie: {', '.join(tied)}." if len(tied) > 1 else ""
        return f"Flipped! {_spelled(after, after.path)}, and {_spelled(after, before.path)}.{tie}"

    return View(
        alt="The full table and its best path, which changes as two scores are moved.",
        moving=moving,
        controls={
            "theta": slider(f"add to θ({', '.join(transition)})", 0, -6, 1, 0.1),
            "beta": slider(f"add to β({', '.join(emission)})", 0, -6, 1, 0.1),
        },
    )


def greedy_and_viterbi(tagger: Tagger, sentence: str) -> View:
    def moving(pen: Pen, sentence: str) -> str:
        words = typed_words(sentence, tagger)
        trellis = tagger.trellis(words)
        hasty = greedy(trellis.start, trellis.transition, trellis.emission)
        grid = grid_for(pen, tagger, words, footers=2)
        grid.write_all(trellis.scores)
        grid.path(trellis.path, "Viterbi", BEST)
        grid.path(hasty, "greedy", RIVAL, footer=1)
        if hasty == trellis.path:
            return f"They agree: {_spelled(trellis, hasty)}.{unknown_note(tagger, words)}"
        return (
            f"Viterbi's {_spelled(trellis, trellis.path)}.{unknown_note(tagger, words)}\n"
            f"Greedy's {_spelled(trellis, hasty)}."
        )

    return View(
        alt="Viterbi's path, solid, and the greedy path, dashed, through one table.",
        moving=moving,
        controls={"sentence": text_box("sentence", sentence)},
    )
