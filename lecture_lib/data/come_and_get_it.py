"""The model behind "come and get it" in Jordan Boyd-Graber's lecture *Structure and Predictions*.

The slides print only part of it. Each value here is printed there, implied by a printed sum,
or filled in for this course so that Viterbi reproduces the slides' numbers.
"""

from typing import NamedTuple

import numpy as np

from lecture_lib.hmm import HMM

PRINTED, IMPLIED, FILLED_IN = "printed", "implied", "filled in"

WORDS = ("come", "and", "get", "it")
TAGS = ("MOD", "DET", "CONJ", "N", "PREP", "PRO", "V")

START = (0.234, 0.234, 0.234, 0.021, 0.021, 0.021, 0.234)  # rounded: the sum is 0.999
EMISSION = {
    "come": (0.024, 0.032, 0.024, 0.016, 0.024, 0.016, 0.121),
    "and": (0.024, 0.032, 0.445, 0.016, 0.024, 0.016, 0.011),
    "get": (0.024, 0.032, 0.024, 0.016, 0.024, 0.016, 0.121),
    "it": (0.002, 0.002, 0.002, 0.002, 0.002, 0.0104, 0.002),
}
# Transitions are counted from these, with 0.1 added to every count.
FOLLOWERS = {
    "MOD": ("N", "V"),
    "DET": ("N",),
    "CONJ": ("PRO", "V"),
    "N": ("PREP", "V"),
    "PREP": ("N", "PRO"),
    "PRO": ("N", "PREP", "V"),
    "V": ("MOD", "CONJ", "V", "PRO", "PRO"),
}


class Value(NamedTuple):
    """One probability of the model. A start or an emission of `tag`, or a transition into it."""

    table: str  #: "start", "emission" or "transition"
    row: str  #: "start", the word, or the previous tag
    tag: str
    probability: float
    origin: str  #: PRINTED, IMPLIED or FILLED_IN


def lecture_hmm() -> HMM:
    """The "come and get it" model, with its tags in the lecture's order."""
    return HMM.from_probabilities(TAGS, np.divide(START, sum(START)), _transition(), EMISSION)


def lecture_values() -> list[Value]:
    """Every value of the model, row by row, with its origin. Starts are as printed."""
    tables: dict[str, dict] = {
        "start": {"start": START},
        "emission": EMISSION,
        "transition": dict(zip(TAGS, _transition(), strict=True)),
    }
    return [
        Value(table, row, tag, float(probability), _origin(row, tag))
        for table, rows in tables.items()
        for row, probabilities in rows.items()
        for tag, probability in zip(TAGS, probabilities, strict=True)
    ]


def _transition() -> np.ndarray:
    counts = np.array([[FOLLOWERS[j].count(k) + 0.1 for k in TAGS] for j in TAGS])
    return counts / counts.sum(axis=1, keepdims=True)


def _origin(row: str, tag: str) -> str:
    if row in ("start", "come") or (row, tag) == ("V", "CONJ"):
        return PRINTED
    if tag == "CONJ" and row in ("and", "MOD", "DET", "CONJ"):
        return IMPLIED
    return FILLED_IN
