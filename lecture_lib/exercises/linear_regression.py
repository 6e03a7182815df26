"""Exercises for lesson 06."""

import numpy as np

from lecture_lib.exercises.checker import Function, Question
from lecture_lib.linear_regression import LinearRegression

_x, _y = np.array([1, 2, 4]), np.array([83, 66, 52])
_residuals = _y - (90 - 10 * _x)
error_on_paper = Question(
    answer=(_residuals**2).sum(),
    working="The line predicts 80, 70 and 50, so the residuals are 3, −4 and 2. "
    f"Their squares add up to 9 + 16 + 4 = {(_residuals**2).sum()}.",
    mistakes={
        "That is the absolute error. Square each residual.": np.abs(_residuals).sum(),
        "The residuals have cancelled. Square each one before you add.": _residuals.sum(),
        "Square each residual first, and add afterwards.": np.abs(_residuals).sum() ** 2,
        "That is the mean of the squares. We want their sum.": (_residuals**2).mean(),
        "The square of a negative residual is positive.": (_residuals * np.abs(_residuals)).sum(),
    },
    hints=["For x = 1 the line predicts 90 − 10 × 1 = 80.", "The first residual is 83 − 80."],
)


def my_line(x: np.ndarray, y: np.ndarray) -> tuple[float, float]:
    dx, dy = x - x.mean(), y - y.mean()
    w1 = (dx * dy).sum() / (dx**2).sum()
    return y.mean() - w1 * x.mean(), w1


def _fit(x: np.ndarray, y: np.ndarray) -> tuple[float, float]:
    model = LinearRegression().fit(x, y)
    return model.bias, model.weights[0]


def _through_the_means(x: np.ndarray, y: np.ndarray, w1: float) -> tuple[float, float]:
    return y.mean() - w1 * x.mean(), w1


write_line = Function(
    model=my_line,
    reference=_fit,
    cases=[
        (np.array([1.0, 2, 3]), np.array([5.0, 7, 9])),
        (np.array([1.0, 2, 4]), np.array([83.0, 66, 52])),
        (np.array([-3.0, 0, 0, 2, 7]), np.array([1.5, -2, 4, 0, 3])),
    ],
    mistakes={
        "They are the wrong way round: return w0 first.": lambda x, y: _fit(x, y)[::-1],
        "That is only the weight. Return both: w0, w1.": lambda x, y: _fit(x, y)[1],
        "The weight is right. For the bias, take w1 × the mean of x away from the mean of y.": (
            lambda x, y: (y.mean(), _fit(x, y)[1])
        ),
        "The bias has a plus where it needs a minus.": lambda x, y: (
            y.mean() + _fit(x, y)[1] * x.mean(),
            _fit(x, y)[1],
        ),
        "Subtract the means from x and y before you multiply.": lambda x, y: _through_the_means(
            x, y, x @ y / (x @ x)
        ),
        "The bottom of the fraction uses x, not y.": lambda x, y: _through_the_means(
            x, y, _fit(y, x)[1]
        ),
    },
    hints=[
        "Start with dx = x - x.mean(), and the same for y.",
        "The top of the fraction is (dx * dy).sum(). Find w1 first, since w0 needs it.",
    ],
)

which_line_moves = Question(
    answer="a",
    options=["a", "b", "c"],
    working="Squaring makes one large residual outweigh many small ones, so that line gives way.",
    mistakes={
        "Compare a residual of 50 with one of 5. Under which error does it count for more?": "b",
        "A residual of 50 counts as ten of 5 under one error. And under the other?": "c",
    },
    hints=["Work out both errors for a residual of 5, and for a residual of 50."],
)

other_units = Question(
    answer=-1.5 / 5,
    working="The feature is 5 times as large, so the weight is a fifth: −1.5 / 5 = −0.3. "
    "Every prediction stays the same.",
    mistakes={
        "Feature and weight would both grow. Their product must stay the same.": -1.5 * 5,
        "The feature is 5 times as large now, so that weight would change the predictions.": -1.5,
        "The size is right, but longer sentences are still harder: keep the sign.": 1.5 / 5,
    },
    hints=["Ten words added −1.5 × 10 to the prediction. They now count as 50 letters."],
)
