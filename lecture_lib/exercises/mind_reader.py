"""Exercises for lesson 01."""

import numpy as np

from lecture_lib.exercises.checker import Function, Question

_always, _after_0, _after_1, _after_01, _after_10 = 0.2, 0.9, -0.7, -0.4, 0.6
_score = _always + _after_1 + _after_01
add_the_weights = Question(
    answer=_score,
    working="The keys end in 1, and in 01. With the weight that always counts, the score is "
    f"0.2 − 0.7 − 0.4 = −{-_score:.1f}. That is below 0, so it guesses 0.",
    mistakes={
        "You left out the weight that always counts.": _after_1 + _after_01,
        "You added every weight. Only the patterns that match count.": _score
        + _after_0
        + _after_10,
        "The longest pattern is not alone: every one that matches counts.": _after_01,
        "The keys end in 01, not 10: the oldest key comes first.": _always + _after_1 + _after_10,
        "Patterns match the last keys, not the first.": _always + _after_0,
        "The last key alone is a pattern too.": _always + _after_01,
        "The last two keys are a pattern too.": _always + _after_1,
        "That is the guess. Give the score that leads to it.": 0,
    },
    hints=["What is the last key? What are the last two?", "Three of the seven patterns match."],
)


def my_guess(weights: list[float], features: list[int]) -> int:
    score = sum(w * x for w, x in zip(weights, features, strict=True))
    return 1 if score > 0 else 0


write_guess = Function(
    model=my_guess,
    reference=lambda weights, features: int(np.dot(weights, features) > 0),
    cases=[
        ([0.5, -2.0], [1, 0]),
        ([0.5, -2.0], [1, 1]),
        ([1.0, -1.0], [1, 1]),
        ([-1.0, -1.0, 1.5, 4.0], [1, 1, 1, 0]),
        ([0.25, 3.0, -0.125], [1, 0, 1]),
        ([-1.0, 0.5, 0.25, 0.5], [1, 1, 1, 1]),
        ([-0.5, -2.0, 3.0], [1, 0, 1]),
    ],
    mistakes={
        "That is the score. Turn it into a guess, 0 or 1.": np.dot,
        "You added every weight. Multiply each by its feature.": lambda w, x: int(sum(w) > 0),
        "A score of exactly 0 should give the guess 0.": lambda w, x: int(np.dot(w, x) >= 0),
        "The wrong way round: a score above 0 speaks for 1.": lambda w, x: int(np.dot(w, x) < 0),
        "The bias is already among the weights. Do not add it twice.": (
            lambda w, x: int(w[0] + np.dot(w, x) > 0)
        ),
        "Compare the score with 0, not with 0.5.": lambda w, x: int(np.dot(w, x) > 0.5),
    },
    hints=[
        "zip(weights, features) gives each weight with its feature.",
        "Add up the products, then compare the total with 0.",
    ],
)

hardest_player = Question(
    answer="b",
    options=["a", "b", "c"],
    working="A player who switches half of the time is a fair coin: the past says nothing about "
    "the next key. A lean either way is a habit, and a habit can be learned.",
    mistakes={
        "This player mostly repeats the last key. What would you guess after a 1?": "a",
        "It looks lively, but this player nearly always switches. What follows a 1?": "c",
    },
    hints=["Each player has just typed 1. For which is the next key hardest to call?"],
)
