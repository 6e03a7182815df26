"""Exercises for lesson 05."""

import math

import numpy as np

from lecture_lib.exercises.checker import Function, Question
from lecture_lib.linear_classifier import LinearClassifier
from lecture_lib.naive_bayes import BernoulliNB


def my_score(bias: float, weights: np.ndarray, x: np.ndarray) -> float:
    return bias + sum(w * value for w, value in zip(weights, x, strict=True))


def _library_score(bias: float, weights: np.ndarray, x: np.ndarray) -> float:
    model = LinearClassifier()
    model.bias, model.weights = bias, weights
    return model.scores([x])[0]


write_score = Function(
    model=my_score,
    reference=_library_score,
    cases=[
        (-1.0, np.array([1.0, -1.5]), np.array([5, 2])),
        (0.5, np.array([2.0]), np.array([0])),
        (2.0, np.array([0.5, -1.0, 3.0, -2.0]), np.array([4, 1, 0, 3])),
    ],
    mistakes={
        "You left out the bias.": lambda w0, w, x: w @ x,
        "The bias is added once, not once for each feature.": lambda w0, w, x: sum(w0 + w * x),
        "Add the products up into one number, then add the bias.": lambda w0, w, x: w0 + w * x,
        "Add the bias; do not subtract it.": lambda w0, w, x: w @ x - w0,
        "Multiply each weight by its own feature before adding.": (
            lambda w0, w, x: w0 + sum(w) * sum(x)
        ),
        "That works for two features only. There may be any number.": (
            lambda w0, w, x: w0 + w[0] * x[0] + w[1] * x[1]
        ),
        "That is the prediction. Return the score itself.": lambda w0, w, x: w0 + w @ x > 0,
    },
    hints=[
        "zip(weights, x) pairs each weight with its feature.",
        "Start from the bias, and add the product of each pair.",
    ],
)

double_everything = Question(
    answer="a",
    options=["a", "b", "c"],
    working="(a). Every score doubles, and doubling changes no sign. What was 0 is still 0.",
    mistakes={
        "Doubling only the bias would slide it. Here the weights double too.": "b",
        "Doubling only one weight would turn it. Here their ratio stays the same.": "c",
    },
    hints=["Take a point on the boundary. What is its score before the doubling, and after?"],
)

# The word is in one of five ham messages, and in three of five spam messages.
_X, _y = [[1], [0], [0], [0], [0], [1], [1], [1], [0], [0]], [0] * 5 + [1] * 5
_weight = BernoulliNB(smoothing=0).fit(_X, _y).weights[0]
weight_of_a_word = Question(
    answer=_weight,
    working=f"log(0.6 / 0.4) − log(0.2 / 0.8) = log 1.5 − log 0.25 = log 6 = {_weight:.2f}.",
    mistakes={
        "That is log(p / q), the evidence of its presence. The weight must also take back "
        "the evidence of its absence, which is in the bias.": math.log(0.6 / 0.2),
        "That is the weight in the score for spam alone. Subtract ham's.": math.log(0.6 / 0.4),
        "You added ham's weight. Subtract it.": math.log(0.6 / 0.4) + math.log(0.2 / 0.8),
        "That is ham against spam. Turn it round.": -_weight,
        "That is log base 10. Use the natural log.": _weight / math.log(10),
        "That is log base 2. Use the natural log.": _weight / math.log(2),
        "Now take the log.": math.exp(_weight),
    },
    hints=["Here p = 0.6 and q = 0.2.", "Work out log(p / (1 − p)), and subtract the same for q."],
)
