"""Exercises for lesson 11."""

from itertools import accumulate
from typing import Any

import numpy as np

from lecture_lib.data.come_and_get_it import WORDS, lecture_hmm
from lecture_lib.exercises.checker import Function, Question
from lecture_lib.views.kit import number
from lecture_lib.viterbi import viterbi

_lecture = lecture_hmm().trellis(WORDS)
_conj = _lecture.tags.index("CONJ")
_arrival, _beta = _lecture.candidates(1, _conj).max(), _lecture.emission[1, _conj]

_slip = -0.64
_gain = _slip - _beta

spot_the_slip = Question(
    answer=_lecture.score + _gain,
    working=f"From {number(_arrival)} to {number(_arrival + _beta)} takes an emission of "
    f"{number(_beta)}, so the slip is {number(_gain)} too high. Every path through the cell gains "
    f"that much, and the best would score {number(_lecture.score + _gain)}.",
    mistakes={
        "That is the right emission. How far off is the slip? Carry that to the end.": _beta,
        "That is the size of the slip. Now carry it to the end of the path.": _gain,
        "That is this one cell. The path goes on through “get” and “it”.": _arrival + _slip,
        "The path goes through this cell, so its score changes too.": _lecture.score,
        "The slip is nearer to 0 than the right emission, so the score rises.": (
            _lecture.score - _gain
        ),
        "The slip replaces the right emission: take that one out.": _lecture.score + _slip,
    },
    hints=[
        "What must be added to −5.21 to get −6.02? That is the right emission.",
        "A path's score is a sum. Take the right emission out, and put the slip in.",
    ],
    within=0.015,
)


def next_column(previous: np.ndarray, theta: np.ndarray, beta: np.ndarray) -> list[float]:
    tags = range(len(previous))
    return [max(previous[j] + theta[j][k] for j in tags) + beta[k] for k in tags]


def _column(previous: Any, theta: Any, beta: Any) -> np.ndarray:
    return viterbi(previous, theta, [np.zeros(len(beta)), beta]).scores[1]


def _candidates(previous: Any, theta: Any) -> np.ndarray:
    return np.array(previous)[:, None] + theta


write_a_column = Function(
    model=next_column,
    reference=_column,
    cases=[
        (np.array([-1.0, -2]), np.array([[-1.0, -5], [-3, -2]]), np.array([-2.0, -1])),
        *((_lecture.scores[n - 1], _lecture.transition, _lecture.emission[n]) for n in (1, 2, 3)),
    ],
    mistakes={
        "The transitions are transposed: theta[j][k] goes from the old tag j to the new tag k.": (
            lambda f, theta, beta: _column(f, theta.T, beta)
        ),
        "You added the candidates up. Keep only the largest.": (
            lambda f, theta, beta: _candidates(f, theta).sum(axis=0) + beta
        ),
        "You kept the smallest candidate. The best log probability is the largest.": (
            lambda f, theta, beta: _candidates(f, theta).min(axis=0) + beta
        ),
        "The emission is left out: add beta[k] to the best candidate.": (
            lambda f, theta, beta: _column(f, theta, 0 * beta)
        ),
        "The transitions are left out: add theta[j][k] before taking the max.": (
            lambda f, theta, beta: _column(f, 0 * theta, beta)
        ),
        "You always came from the best old cell. Add theta first, then take the max.": (
            lambda f, theta, beta: f.max() + theta[f.argmax()] + beta
        ),
        "The max runs over the wrong tag: fix the new tag k, and try each old tag j.": (
            lambda f, theta, beta: _candidates(f, theta).max(axis=1) + beta
        ),
        "You added the old tag's emission. It is the new tag, k, that emits the word.": (
            lambda f, theta, beta: _column(f + beta, theta, 0 * beta)
        ),
    },
    hints=[
        "Work on one new tag k at a time.",
        "Its candidates are previous[j] + theta[j][k], one for each old tag j.",
        "Take the largest, then add beta[k].",
    ],
)


def backtrace(scores: np.ndarray, backpointers: np.ndarray) -> list[int]:
    path = [int(np.argmax(scores[-1]))]
    for n in range(len(scores) - 1, 0, -1):
        path.insert(0, backpointers[n][path[0]])
    return path


_trellises = [
    viterbi([-1, -2], [[-3, -3], [-4, -1]], [[0, 0], [-1, -1]]),
    viterbi([-2, -1], [[-1, -4], [-1, -5]], [[0, 0], [-1, 0], [-6, 0]]),
    viterbi([-1, -2], [[-1, -5], [-5, -1]], [[0, 0], [0, 0], [-9, 0]]),
    _lecture,
    viterbi([-2, -1], [[-1, -1], [-1, -1]], [[-1, -1]]),
]


def _path(scores: np.ndarray, _backpointers: np.ndarray) -> list[int]:
    return next(trellis.path for trellis in _trellises if np.array_equal(trellis.scores, scores))


def _follow(backpointers: np.ndarray, last: int) -> list[int]:
    """The tags that lead to `last`, through these rows of backpointers."""
    return list(accumulate(backpointers[::-1], lambda k, row: row[k], initial=last))[::-1]


write_the_backtrace = Function(
    model=backtrace,
    reference=_path,
    cases=[(trellis.scores, trellis.backpointers) for trellis in _trellises],
    mistakes={
        "You took each column's best cell. Do that only in the last, then follow backpointers.": (
            lambda scores, _: scores.argmax(axis=1)
        ),
        "You followed each column's best cell. Follow the cell that is on the path.": (
            lambda f, psi: [*psi[range(1, len(f)), f[1:].argmax(axis=1)], f[-1].argmax()]
        ),
        "You read one word too early: backpointers[n] gives the tag of word n − 1.": (
            lambda f, psi: _follow(psi[:-1], f[-1].argmax())
        ),
        "You began at the smallest cell. The best log probability is the largest.": (
            lambda f, psi: _follow(psi[1:], f[-1].argmin())
        ),
        "The path is back to front: reverse it.": lambda f, psi: _path(f, psi)[::-1],
        "One step too many: the first word has no backpointer.": lambda f, psi: [
            -1,
            *_path(f, psi),
        ],
        "The last word's tag is missing.": lambda f, psi: _path(f, psi)[:-1],
        "One step too few: the first word's tag is missing.": lambda f, psi: _path(f, psi)[1:],
    },
    hints=[
        "Start at the end: np.argmax(scores[-1]) is the last word's tag.",
        "If word n has tag k, word n − 1 has tag backpointers[n][k].",
        "Stop after n = 1, and return the tags from first to last.",
    ],
)
