"""Views for lesson 06: a line, its residuals, and two ways of adding them up."""

from functools import cache

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from lecture_lib.linear_regression import LinearRegression
from lecture_lib.views.kit import Pen, View, added, button, number, signed, slider
from lecture_lib.views.kit.style import BEST, FOCUS, GREY, INK, PAPER, RIVAL

ENDS = np.array([0, 8.6])
BIASES, WEIGHTS = (40, 130), (-14, 4)


def _draw_texts(ax: Axes, x: np.ndarray, y: np.ndarray) -> None:
    ax.set(xlim=ENDS, ylim=(-4, 108), xlabel="long words per sentence, x", ylabel="readability, y")
    ax.plot(x, y, "o", color=GREY)


def _equation(w0: float, w1: float) -> str:
    return f"ŷ = {number(w0)} {added(w1)}·x"


def line_by_eye(x: np.ndarray, y: np.ndarray) -> View:
    best = LinearRegression().fit(x, y)

    def error(w0: np.ndarray | float, w1: np.ndarray | float) -> np.ndarray:
        return ((y - np.expand_dims(w0, -1) - np.expand_dims(w1, -1) * x) ** 2).sum(axis=-1)

    def still(figure: Figure) -> np.ndarray:
        axes = data, surface = figure.subplots(1, 2)
        _draw_texts(data, x, y)
        data.set_title("the line and its residuals")
        w0, w1 = np.meshgrid(np.linspace(36, 134, 120), np.linspace(-15, 5, 120))
        levels = [1000, 3000, 10_000, 30_000]
        shades = ["#C4C4C4", "#D6D6D6", "#E6E6E6", "#F4F4F4", PAPER]
        surface.contourf(w0, w1, error(w0, w1), [0, *levels, np.inf], colors=shades)
        rings = surface.contour(w0, w1, error(w0, w1), levels, colors=GREY, linewidths=0.8)
        surface.clabel(rings, levels[1:], fmt="{:,.0f}".format, fontsize=14)
        surface.plot(best.bias, best.weights[0], "*", color=BEST, markersize=16)
        surface.set(title="the squared error of every line", xlabel="bias w₀", ylabel="weight w₁")
        surface.set_yticks([-15, -10, -5, 0, 5])
        return axes

    def moving(data: Pen, surface: Pen, w0: float, w1: float) -> str:
        data.segments(x, y, x, w0 + w1 * x, RIVAL, linewidth=2, linestyle=(0, (2, 1)))
        data.line(ENDS, w0 + w1 * ENDS)
        surface.dots(w0, w1, FOCUS, markersize=12, markeredgecolor=INK)
        return (
            f"{_equation(w0, w1)} has a squared error of {error(w0, w1):,.0f}.\n"
            f"The least possible, at the ★, is {error(best.bias, best.weights[0]):,.0f}."
        )

    view: View = View(
        alt="A line through twelve texts with its residuals, beside a map of the squared error.",
        still=still,
        moving=moving,
        controls={
            "w0": slider("bias w₀", 70, *BIASES, 0.5),
            "w1": slider("weight w₁", 0, *WEIGHTS, 0.1),
            "best": button("go to the ★", lambda: view.set(w0=best.bias, w1=best.weights[0])),
        },
        height=320,
    )
    return view


def corner_and_bowl(y: np.ndarray) -> View:
    """Both errors of a flat line, which predicts w₀ for every one of the numbers y."""
    guesses = np.arange(30, 101)
    residuals = y - guesses[:, None]
    errors = np.abs(residuals).sum(axis=1), (residuals**2).sum(axis=1)

    def still(figure: Figure) -> np.ndarray:
        axes = figure.subplots(1, 2)
        titles = ["absolute error  Σ |y − w₀|", "squared error  Σ (y − w₀)²"]
        for ax, error, title in zip(axes, errors, titles, strict=True):
            ax.plot(guesses, error, color=GREY)
            ax.plot(guesses[error.argmin()], error.min(), "*", color=BEST, markersize=18)
            ax.set(title=title, xlabel="the one prediction, w₀", ylabel="error")
            ax.set(xlim=(27, 103), ylim=(error.min() - 0.2 * np.ptp(error), None))
        return axes

    def moving(*pens: Pen, w0: int) -> str:
        left, right = (y < w0).sum() - (y >= w0).sum(), (y <= w0).sum() - (y > w0).sum()
        slope = -2 * (y - w0).sum()
        reach = np.array([-12, 12])
        for pen, error, slopes in zip(pens, errors, [{left, right}, {slope}], strict=True):
            height = error[w0 - guesses[0]]
            for each in sorted(slopes):
                pen.line(w0 + reach, height + each * reach)
            pen.dots(w0, height, FOCUS, markersize=12, markeredgecolor=INK)
        absolute = f"has slope {signed(left, 0)}"
        if left != right:
            absolute = f"has a corner: its slope jumps from {signed(left, 0)} to {signed(right, 0)}"
        return (
            f"At w₀ = {w0} the absolute error {absolute}.\n"
            f"The squared error has slope {signed(slope, 0) if slope else 0}."
        )

    return View(
        alt="The absolute error is made of straight pieces. The squared error is a smooth bowl.",
        still=still,
        moving=moving,
        controls={"w0": slider("prediction w₀", 55, guesses[0], guesses[-1], 1)},
        height=300,
    )


def move_an_outlier(x: np.ndarray, y: np.ndarray) -> View:
    """The last text's readability is on a slider."""

    @cache
    def line(loss: str, moved: float) -> tuple[float, float]:
        model = LinearRegression(loss).fit(x, [*y[:-1], moved])
        return model.bias, model.weights[0]

    def still(figure: Figure) -> Axes:
        ax = figure.subplots()
        _draw_texts(ax, x[:-1], y[:-1])
        ax.plot([], [], color=BEST, label="least squared error")
        ax.plot([], [], "--", color=RIVAL, label="least absolute error")
        ax.plot(x[-1], y[-1], "o", color=PAPER, markeredgecolor=GREY, label="where the text was")
        ax.legend(loc="lower left")
        return ax

    def moving(pen: Pen, moved: int) -> str:
        squared, absolute = line("squared", moved), line("absolute", moved)
        pen.line(ENDS, squared[0] + squared[1] * ENDS, BEST)
        pen.line(ENDS, absolute[0] + absolute[1] * ENDS, RIVAL, linestyle="--")
        pen.dots(x[-1], moved, FOCUS, markersize=14, markeredgecolor=INK)
        return (
            f"Least squared error: {_equation(*squared)}.\n"
            f"Least absolute error: {_equation(*absolute)}."
        )

    return View(
        alt="One text is moved up or down, and the best line under each error is drawn.",
        still=still,
        moving=moving,
        controls={"moved": slider("readability of the last text", 95, 0, 100, 1)},
        height=310,
    )
