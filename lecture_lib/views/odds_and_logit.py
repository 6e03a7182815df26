"""Views for lesson 07: one belief on three scales."""

from collections.abc import Sequence

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from lecture_lib.linear_regression import LinearRegression
from lecture_lib.log_odds import logistic, logit, odds
from lecture_lib.views.kit import Pen, View, added, number, slider
from lecture_lib.views.kit.style import FAINT, FOCUS, GREY, INK, NEGATIVE, POSITIVE
from lecture_lib.views.plane import draw_classes

HOURS = np.linspace(0, 10, 81)
HIGHEST_ODDS = 20


def _draw_students(ax: Axes, hours: np.ndarray, passed: np.ndarray) -> None:
    draw_classes(ax, np.column_stack([hours, passed]), passed, ("failed (0)", "passed (1)"))


def _tint_sides(ax: Axes, middle: float) -> None:
    low, high = ax.get_ylim()
    ax.axhspan(low, middle, color=NEGATIVE, alpha=0.07, linewidth=0)
    ax.axhspan(middle, high, color=POSITIVE, alpha=0.07, linewidth=0)
    ax.axhline(middle, color=GREY, linewidth=1, linestyle="--")


def line_as_probability(hours: np.ndarray, passed: np.ndarray) -> View:
    line = LinearRegression().fit(hours[:, None], passed)

    def still(figure: Figure) -> Axes:
        ax = figure.subplots()
        ax.set(xlim=(-0.3, 12.3), ylim=(-0.5, 1.6), yticks=[0, 0.5, 1])
        ax.set(xlabel="hours of study", ylabel="the line's output")
        for low, high, y in [(1, 1.6, 1.4), (-0.5, 0, -0.35)]:
            ax.axhspan(low, high, color=FAINT, alpha=0.5, linewidth=0)
            ax.text(6, y, "not a probability", color=GREY, ha="center", va="center")
        ax.plot([0, 12], line.predict([[0], [12]]), color=INK)
        _draw_students(ax, hours, passed)
        ax.legend(loc="center right", bbox_to_anchor=(1, 0.42))
        return ax

    def moving(pen: Pen, x: float) -> str:
        output = line.predict([[x]])[0]
        pen.line([x, x], [-0.5, output], GREY, linewidth=1, linestyle=":")
        pen.dots(x, output, FOCUS, markersize=14, markeredgecolor=INK)
        verdict = "That could be a probability." if 0 <= output <= 1 else "That is no probability."
        return f"For {x:g} hours the line gives {number(output)}. {verdict}"

    return View(
        alt="A straight line through passes and failures. It runs below 0 and above 1.",
        still=still,
        moving=moving,
        controls={"x": slider("hours of study", 6, 0, 12, 0.5)},
        height=320,
    )


def three_scales() -> View:
    scales: list[tuple[str, tuple[int, int], float, Sequence[float]]] = [
        ("probability", (0, 1), 0.5, [0, 0.25, 0.5, 0.75, 1]),
        ("odds", (0, HIGHEST_ODDS), 1, [0, 1, 5, 10, 15, 20]),
        ("log-odds", (-4, 4), 0, range(-4, 5)),
    ]

    def still(figure: Figure) -> np.ndarray:
        axes = figure.subplots(3)
        for ax, (name, (low, high), middle, ticks) in zip(axes, scales, strict=True):
            margin = 0.02 * (high - low)
            ax.set(xlim=(low - margin, high + margin), ylim=(-0.5, 1.7), yticks=[])
            ax.set_xticks(ticks, [f"{tick:g}".replace("-", "−") for tick in ticks])
            ax.set_ylabel(name, rotation=0, ha="right", y=0.1, weight="bold")
            ax.spines[["left", "bottom"]].set_visible(False)
            ax.plot([low, middle], [0, 0], color=NEGATIVE, linewidth=6, solid_capstyle="butt")
            ax.plot([middle, high], [0, 0], color=POSITIVE, linewidth=6, solid_capstyle="butt")
            ax.plot(middle, 0, "|", color=INK, markersize=18, markeredgewidth=2)
        axes[0].set_title("← failing is likelier", loc="left", color=NEGATIVE, weight="normal")
        axes[0].set_title("passing is likelier →", loc="right", color=POSITIVE, weight="normal")
        axes[1].plot(HIGHEST_ODDS, 0, ">", color=POSITIVE, markersize=14)
        axes[2].plot(4, 0, ">", color=POSITIVE, markersize=14)
        axes[2].plot(-4, 0, "<", color=NEGATIVE, markersize=14)
        return axes

    def moving(*pens: Pen, p: float) -> str:
        both = np.array([p, 1 - p])
        for pen, (value, opposite) in zip(pens, [both, odds(both), logit(both)], strict=True):
            pen.dots(opposite, 0, "white", "D", markersize=10, markeredgecolor=INK)
            pen.dots(value, 0, FOCUS, markersize=16, markeredgecolor=INK)
            pen.text(value, 0, number(value), bold=True, offset=(0, 22))
        return (
            f"● P = {p:.2f} has odds {number(odds(p))} and log-odds {number(logit(p))}.\n"
            f"◇ Its opposite, {1 - p:.2f}, has odds {number(odds(1 - p))} "
            f"and log-odds {number(logit(1 - p))}."
        )

    return View(
        alt="Three rulers, for probability, odds and log-odds, with one belief marked on each.",
        still=still,
        moving=moving,
        controls={"p": slider("probability of passing, P", 0.8, 0.05, 0.95, 0.01)},
        height=300,
    )


def _three_spaces(figure: Figure) -> np.ndarray:
    axes = figure.subplots(1, 3)
    axes[0].set(title="log-odds  s", ylim=(-6, 6))
    axes[1].set(title="odds  eˢ", ylim=(-0.6, HIGHEST_ODDS), yticks=[1, 5, 10, 15, 20])
    axes[2].set(title="probability  P", ylim=(-0.06, 1.06), yticks=[0, 0.5, 1])
    for ax, middle in zip(axes, [0, 1, 0.5], strict=True):
        ax.set(xlim=(0, 10), xlabel="hours of study, x")
        _tint_sides(ax, middle)
    return axes


def _in_three_spaces(s: np.ndarray) -> tuple[np.ndarray, ...]:
    return s, np.exp(s), logistic(s)


def one_model_three_ways(hours: np.ndarray, passed: np.ndarray) -> View:
    def still(figure: Figure) -> np.ndarray:
        axes = _three_spaces(figure)
        _draw_students(axes[2], hours, passed)
        return axes

    def moving(*pens: Pen, w0: float, w1: float) -> str:
        for pen, curve in zip(pens, _in_three_spaces(w0 + w1 * HOURS), strict=True):
            pen.line(HOURS, curve)
        model = f"s = {number(w0, 1)} {added(w1, 1)}·x."
        if abs(w1) < 1e-9:
            return f"{model} The hours make no difference: P is {logistic(w0):.2f} for everyone."
        boundary = -w0 / w1
        for pen, middle in zip(pens, [0, 1, 0.5], strict=True):
            pen.dots(boundary, middle, FOCUS, markersize=12, markeredgecolor=INK)
        where = f"x = {number(boundary, 1)}" + ("" if 0 <= boundary <= 10 else ", off the picture")
        return f"{model} The log-odds are 0, the odds 1 and the probability 0.5 at {where}."

    return View(
        alt="One model three times: a straight line of log-odds, an exponential curve of odds "
        "and an S-shaped curve of probability.",
        still=still,
        moving=moving,
        controls={
            "w0": slider("bias w₀", -2, -8, 8, 0.1),
            "w1": slider("weight w₁", 0.5, -2, 2, 0.1),
        },
        height=320,
    )


def add_one_hour(w0: float) -> View:
    def moving(*pens: Pen, x: float, w1: float) -> str:
        s, chances, p = pairs = _in_three_spaces(w0 + w1 * np.array([x, x + 1]))
        changes = [f"+ {number(w1)}", f"× {chances[1] / chances[0]:.2f}", f"+ {p[1] - p[0]:.2f}"]
        curves = _in_three_spaces(w0 + w1 * HOURS)
        for pen, curve, pair, change in zip(pens, curves, pairs, changes, strict=True):
            pen.line(HOURS, curve)
            pen.line([x, x + 1, x + 1], pair[[0, 0, 1]], POSITIVE)
            pen.dots([x, x + 1], pair, FOCUS, markeredgecolor=INK)
            pen.in_pixels().text(12, 18, change, POSITIVE, align="left", size=20, bold=True)
        return (
            f"From {x:g} to {x + 1:g} hours the log-odds go from {number(s[0])} to {number(s[1])}, "
            f"the odds from {chances[0]:.3g} to {chances[1]:.3g}, "
            f"and the probability from {p[0]:.2f} to {p[1]:.2f}."
        )

    return View(
        alt="A step of one hour, marked on the log-odds, the odds and the probability.",
        still=_three_spaces,
        moving=moving,
        controls={
            # Any further, and the step would leave the top of the odds panel.
            "x": slider("hours so far, x", 5, 0, 8, 0.5),
            "w1": slider("weight w₁", 0.7, 0, 0.7, 0.05),
        },
        height=320,
    )
