"""A view for lesson 06: polynomials that fit too little, well, and too much."""

import numpy as np
from matplotlib.figure import Figure

from lecture_lib.evaluation import root_mean_squared_error
from lecture_lib.polynomial_regression import PolynomialRegression
from lecture_lib.views.kit import Pen, View, slider
from lecture_lib.views.kit.style import FOCUS, GREY, INK, PAPER, RIVAL

Readings = tuple[np.ndarray, np.ndarray]
HOURS = np.linspace(0, 24, 193)


def choose_the_degree(training: Readings, held_out: Readings) -> View:
    degrees = range(len(training[0]))
    models = [PolynomialRegression(degree).fit(*training) for degree in degrees]
    curves = [model.predict(HOURS) for model in models]
    errors = np.array(
        [
            [root_mean_squared_error(y, m.predict(x)) for x, y in (training, held_out)]
            for m in models
        ]
    )

    def still(figure: Figure) -> np.ndarray:
        axes = data, error = figure.subplots(1, 2, width_ratios=[3, 2])
        data.plot(*training, "o", color=GREY, label="training")
        data.plot(*held_out, "D", color=RIVAL, markerfacecolor=PAPER, ms=7, label="held out")
        data.set(xlim=(0, 24), ylim=(-2, 30), xticks=range(0, 25, 6))
        data.set(xlabel="hour of the day, x", ylabel="temperature in °C, y")
        data.legend(loc="lower center", ncols=2, handletextpad=0, columnspacing=1)
        error.plot(degrees, errors[:, 0], "o-", color=GREY, ms=7)
        error.plot(degrees, errors[:, 1], "D--", color=RIVAL, markerfacecolor=PAPER, ms=7)
        error.set(xticks=degrees, xlabel="degree", ylabel="RMSE in °C")
        return axes

    def moving(data: Pen, error: Pen, degree: int) -> str:
        data.line(HOURS, curves[degree], INK)
        error.boxes(degree - 0.4, -1, 0.8, 2 * errors.max() + 1, FOCUS, alpha=0.35)
        return (
            f"Degree {degree}: the RMSE is {errors[degree, 0]:.2f} on the training readings "
            f"and {errors[degree, 1]:.2f} on those held out."
        )

    return View(
        alt="A polynomial through ten readings, beside its training and held-out errors by degree.",
        still=still,
        moving=moving,
        controls={"degree": slider("degree", 1, 0, degrees[-1], 1)},
        height=300,
    )
