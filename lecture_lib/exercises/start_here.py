"""The practice exercise of lesson 00."""

import numpy as np

from lecture_lib.exercises.checker import Question
from lecture_lib.views.kit import number

_weights = np.array([1.2, -0.9, -0.6])
_score = _weights @ [1, 2, 0]

first_score = Question(
    answer=_score,
    working=f"1.2 × 1 − 0.9 × 2 − 0.6 × 0 = {number(_score, 1)}, so it is not spam.",
    mistakes={
        "“lunch” comes twice, so its weight counts twice.": _weights @ [1, 1, 0],
        "“tomorrow” is not in this message, so its feature is 0.": _weights @ [1, 2, 1],
        "Keep the sign: a score can be negative.": -_score,
    },
    hints=["Count each of the three words.", "Multiply each count by its weight, and add."],
)
