"""Exercises for lesson 08."""

import math

import numpy as np

from lecture_lib.exercises.checker import Function, Question
from lecture_lib.log_odds import logistic, logit
from lecture_lib.logistic_regression import log_loss, log_loss_gradient

_loss = log_loss([1], 0, logit([[0.8], [0.9]]), [1, 0])
loss_on_paper = Question(
    answer=_loss,
    working=f"The model gave 0.8 to the pass and 1 − 0.9 = 0.1 to the failure, so the loss is "
    f"−log 0.8 − log 0.1 = {-math.log(0.8):.3f} + {-math.log(0.1):.3f} = {_loss:.2f}. "
    "The confident mistake makes up most of it.",
    mistakes={
        "The second student failed, and the model gave that 1 − 0.9.": -math.log(0.8 * 0.9),
        "That is the likelihood. Now take minus its log.": 0.8 * 0.1,
        "That is the log of the likelihood. The loss has the opposite sign.": -_loss,
        "That is log base 10. Use the natural log.": _loss / math.log(10),
        "That is log base 2. Use the natural log.": _loss / math.log(2),
        "That is the mean. Our loss is the sum over the students.": _loss / 2,
        "You added the probabilities. Add their logs instead.": -math.log(0.8 + 0.1),
    },
    hints=[
        "For each student, what probability did the model give to what really happened?",
        "Take minus the natural log of 0.8 and of 1 − 0.9, and add the two.",
    ],
)


def my_gradient(w0: float, w1: float, x: np.ndarray, y: np.ndarray) -> tuple[float, float]:
    p = 1 / (1 + np.exp(-(w0 + w1 * x)))
    return np.sum(p - y), np.sum((p - y) * x)


def _library_gradient(w0: float, w1: float, x: np.ndarray, y: np.ndarray) -> np.ndarray:
    weight_slopes, bias_slope = log_loss_gradient([w1], w0, x[:, None], y)
    return np.array([bias_slope, *weight_slopes])


def _slopes(errors: np.ndarray, x: np.ndarray) -> tuple[float, float]:
    return errors.sum(), errors @ x


write_gradient = Function(
    model=my_gradient,
    reference=_library_gradient,
    cases=[
        (0.0, 0.0, np.array([2.0]), np.array([1])),
        (0.0, 1.0, np.array([1.0, 3.0]), np.array([0, 1])),
        (-2.0, 0.5, np.array([1.0, 4.0, 6.0]), np.array([0, 1, 1])),
        (1.5, -1.0, np.array([-2.0, 0.0, 0.5, 3.0]), np.array([1, 0, 1, 0])),
    ],
    mistakes={
        "The signs are flipped: the error is p − y, not y − p.": lambda *case: (
            -_library_gradient(*case)
        ),
        "The two slopes are swapped: the one for w0 comes first.": lambda *case: _library_gradient(
            *case
        )[::-1],
        "That is the mean. Our loss is a sum, and so is its gradient.": lambda w0, w1, x, y: (
            _library_gradient(w0, w1, x, y) / len(x)
        ),
        "For w1, multiply each error by its x before you add.": lambda w0, w1, x, y: (
            [_library_gradient(w0, w1, x, y)[0]] * 2
        ),
        "You used the score as p. Put it through the logistic function.": lambda w0, w1, x, y: (
            _slopes(w0 + w1 * x - y, x)
        ),
        "The score is missing its bias, w0.": lambda w0, w1, x, y: _library_gradient(0, w1, x, y),
        "That p is 1 / (1 + e^s). The exponent should be −s.": lambda w0, w1, x, y: _slopes(
            logistic(-(w0 + w1 * x)) - y, x
        ),
        "Those are each student's slopes. Add them up.": lambda w0, w1, x, y: (
            logistic(w0 + w1 * x) - y,
            (logistic(w0 + w1 * x) - y) * x,
        ),
    },
    hints=[
        "logistic(w0 + w1 * x) gives every student's p at once.",
        "The errors are p - y. The slope for w0 is their sum.",
        "The slope for w1 is np.sum((p - y) * x). Return the two with a comma between them.",
    ],
)

high_rate = Question(
    options=["a", "b", "c"],
    answer="c",
    working="The gradient describes the ground only where we stand. A long step crosses the "
    "valley and can land higher than it began, so the loss jumps about and never settles.",
    mistakes={
        "Up to a point a higher rate is quicker. But what if a step is wider than the valley?": "a",
        "This loss has only one valley, so there is no other bottom to settle in.": "b",
    },
    hints=["A step's length is η times the slope. Nothing makes it stop at the bottom."],
)

five_copies = Question(
    options=["a", "b", "c"],
    answer="b",
    working="The loss sees only the score, and the copies do not change which score fits best. "
    "So they share the weight. Their total grows, but far less than five times, and only "
    "because several small weights pay less penalty than one large one.",
    mistakes={
        "That is naive Bayes, which finds each weight without looking at the others.": "a",
        "The copies are identical, so they get the same slope. Nothing singles one out.": "c",
    },
    hints=["The slope of each weight depends on p − y, and p depends on all the weights."],
)
