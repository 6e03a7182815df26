"""Views for lesson 08: fitting a curve to one feature."""

from functools import cache

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from lecture_lib.log_odds import logistic
from lecture_lib.logistic_regression import (
    DescentStep,
    LogisticRegression,
    gradient_descent,
    log_loss,
)
from lecture_lib.views.kit import Pen, View, log_slider, number, slider
from lecture_lib.views.kit.style import BEST, FAINT, FOCUS, GREY, INK, NEGATIVE, POSITIVE, RIVAL
from lecture_lib.views.plane import draw_classes

HIGHEST_COST = 5
STEPS = 40


def _class_panel(ax: Axes, x: np.ndarray, passed: np.ndarray, name: str) -> None:
    ax.set(xlim=(x.min() - 0.5, x.max() + 0.5), ylim=(-0.06, 1.06), yticks=[0, 0.5, 1])
    ax.set(xlabel=name, ylabel="P(pass)")
    draw_classes(ax, np.column_stack([x, passed]), passed)


def _ticks(*values: float) -> tuple[tuple[float, ...], list[str]]:
    return values, [f"{value:g}" for value in values]


def fit_the_curve(hours: np.ndarray, passed: np.ndarray) -> View:
    X = hours[:, None]
    best = LogisticRegression(l2=0).fit(X, passed)
    lowest = log_loss(best.weights, best.bias, X, passed)
    along = np.linspace(0, 10, 81)

    def still(figure: Figure) -> np.ndarray:
        axes = figure.subplots(1, 2)
        _class_panel(axes[0], hours, passed, "hours of study, x")
        axes[0].set(title="the curve, and how far it misses")
        axes[1].set(title="what each student costs", xlabel="hours of study, x", ylabel="loss")
        axes[1].set(xlim=axes[0].get_xlim(), ylim=(0, HIGHEST_COST))
        return axes

    def moving(curve: Pen, bars: Pen, w0: float, w1: float) -> str:
        s = w0 + w1 * hours
        costs = -np.log(logistic(np.where(passed == 1, s, -s)))
        for label, colour, marker in [(0, NEGATIVE, "s"), (1, POSITIVE, "o")]:
            own = passed == label
            curve.segments(hours[own], label, hours[own], logistic(s[own]), colour, linewidth=1.5)
            bars.segments(hours[own], 0, hours[own], costs[own], colour, linewidth=4)
            bars.dots(hours[own], costs[own], colour, marker)
        curve.line(along, logistic(w0 + w1 * along))
        loss = log_loss([w1], w0, X, passed)
        worst = f"The costliest student pays {costs.max():.2f}"
        worst += ", off the picture." if costs.max() > HIGHEST_COST else "."
        return f"The log loss is {loss:.2f}, and the lowest possible is {lowest:.2f}. {worst}"

    return View(
        alt="An S-shaped curve through passes and failures, and a bar for each student's loss.",
        still=still,
        moving=moving,
        controls={
            "w0": slider("bias w₀", -1, -10, 4, 0.1),
            "w1": slider("weight w₁", 0.5, -1, 3, 0.05),
        },
        height=320,
    )


def descent(x: np.ndarray, passed: np.ndarray, start: tuple[float, float]) -> View:
    X = x[:, None]
    best = LogisticRegression(l2=0).fit(X, passed)
    lowest = log_loss(best.weights, best.bias, X, passed)
    along = np.linspace(x.min() - 0.5, x.max() + 0.5, 61)
    biases, weights = np.linspace(-6, 6, 37), np.linspace(-2, 7, 37)

    def replay(rate: float) -> list[DescentStep]:
        walk = gradient_descent(X, passed, rate=rate, steps=STEPS, bias=start[0], weights=start[1:])
        return list(walk)

    def still(figure: Figure) -> np.ndarray:
        land, history, curve = axes = figure.subplots(1, 3, width_ratios=[4, 3, 3])
        losses = [[log_loss([w1], w0, X, passed) for w0 in biases] for w1 in weights]
        land.contour(biases, weights, losses, lowest * 1.35 ** np.arange(0.3, 10), colors=FAINT)
        land.plot(best.bias, best.weights[0], "*", color=BEST, markersize=22)
        land.set(title="a map of the loss", xlabel="bias w₀", ylabel="weight w₁")
        history.set(title="the loss (log scale)", xlabel="step", xlim=(-1, STEPS + 1))
        history.set(yscale="log", ylim=(0.6 * lowest, 400))
        history.set_yticks(*_ticks(5, 10, 30, 100, 300))
        history.minorticks_off()
        history.axhline(lowest, color=BEST, linewidth=1.5)
        history.text(0, 0.72 * lowest, "lowest possible", color=BEST, size=14)
        _class_panel(curve, x, passed, "x = hours − 5")
        curve.set(title="the curve", xticks=[-4, -2, 0, 2, 4])
        return axes

    def moving(land: Pen, history: Pen, curve: Pen, steps: list[DescentStep], at: int) -> str:
        w0, w1, loss = np.array([(s.bias, s.weights[0], s.loss) for s in steps[: at + 1]]).T
        rises = np.flatnonzero(np.diff(loss) > 1e-9) + 1
        land.line(w0, w1, linewidth=1.5, marker="o", markersize=4)
        land.dots(w0[-1], w1[-1], FOCUS, markeredgecolor=INK)
        history.line(np.arange(at + 1), loss, linewidth=2)
        history.dots(at, loss[-1], FOCUS, markeredgecolor=INK)
        history.dots(rises, loss[rises], RIVAL, "^")
        curve.line(along, logistic(w0[-1] + w1[-1] * along))
        trend = f"\n▲ The loss has gone up on {len(rises)} of the steps." if len(rises) else ""
        on_map = biases[0] <= w0[-1] <= biases[-1] and weights[0] <= w1[-1] <= weights[-1]
        where = f"w₀ = {number(w0[-1])}, w₁ = {number(w1[-1])}{'' if on_map else ' (off the map)'}"
        return (
            f"Step {at}: {where}, loss {loss[-1]:.2f}. "
            f"★ The lowest possible is {lowest:.2f}.{trend}"
        )

    return View(
        alt="The path of gradient descent on a contour map of the loss, the loss at each step, "
        "and the curve that the current weights draw.",
        still=still,
        moving=moving,
        replay=replay,
        controls={"rate": log_slider("learning rate η", 0.02, 0.002, 2)},
        height=310,
        interval=300,
    )


def penalty(x: np.ndarray, passed: np.ndarray) -> View:
    along = np.linspace(x.min() - 0.5, x.max() + 0.5, 161)

    @cache
    def fitted(l2: float) -> LogisticRegression:
        return LogisticRegression(l2).fit(x[:, None], passed)

    def still(figure: Figure) -> np.ndarray:
        curve, trend = axes = figure.subplots(1, 2)
        _class_panel(curve, x, passed, "x = hours − 5")
        curve.set(title="the best curve")
        penalties = np.logspace(-4.2, 3.2, 30)
        trend.plot(penalties, [fitted(l2).weights[0] for l2 in penalties], color=GREY)
        trend.set(
            title="its weight", xlabel="penalty λ", ylabel="w₁", xscale="log", ylim=(-1.5, None)
        )
        trend.set_xticks(*_ticks(0.0001, 0.01, 1, 100))
        trend.minorticks_off()
        return axes

    def moving(curve: Pen, trend: Pen, l2: float) -> str:
        model = fitted(l2)
        w0, w1 = model.bias, model.weights[0]
        curve.line(along, logistic(w0 + w1 * along))
        trend.dots(l2, w1, FOCUS, markersize=14, markeredgecolor=INK)
        weakest = x[passed == 1].min()
        return (
            f"The best w₁ is {w1:.2f}, with a log loss of "
            f"{log_loss([w1], w0, x[:, None], passed):.3f}. "
            f"The pass nearest to the boundary gets P = {logistic(w0 + w1 * weakest):.3f}."
        )

    return View(
        alt="The best curve for separable classes, and its weight, which grows as the penalty "
        "shrinks.",
        still=still,
        moving=moving,
        controls={"l2": log_slider("penalty λ", 1, 0.0001, 1000)},
        height=300,
    )
