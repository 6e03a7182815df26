"""Exercises for lesson 11."""

from typing import Any

import numpy as np

from lecture_lib.data.come_and_get_it import WORDS, lecture_hmm
from lecture_lib.exercises.checker import Function, Question
from lecture_lib.views.kit import number
from lecture_lib.viterbi import viterbi

_lecture = lecture_hmm().trellis(WORDS)
_conj = _lecture.tags.index("CONJ")
_arrival, _beta = _lecture.candidates(1, _conj).max(), _lecture.emission[1, _conj]

spot_the_slip = Question(
    answer=_beta,
    working=f"β(CONJ, and) = log {np.exp(_beta):.3f} = {number(_beta)}, which takes "
    f"{number(_arrival)} to {number(_arrival + _beta)}.",
    mistakes={
        "That is the lecture's slip: it leads to −5.85, not to −6.02.": -0.64,
        "The log of a probability is negative.": -_beta,
        "That is the probability. The score β is its log.": np.exp(_beta),
        "That is log base 10. Use the natural log.": _beta / np.log(10),
    },
    hints=["The cell is the best candidate plus β.", "What must be added to −5.21 to get −6.02?"],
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
    _lecture,
    viterbi([-2, -1], [[-1, -1], [-1, -1]], [[-1, -1]]),
]


def _path(scores: np.ndarray, _backpointers: np.ndarray) -> list[int]:
    return next(trellis.path for trellis in _trellises if np.array_equal(trellis.scores, scores))


write_the_backtrace = Function(
    model=backtrace,
    reference=_path,
    cases=[(trellis.scores, trellis.backpointers) for trellis in _trellises],
    mistakes={
        "You took each column's best cell. Do that only in the last, then follow backpointers.": (
            lambda scores, _: scores.argmax(axis=1)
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
