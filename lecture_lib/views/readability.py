"""Views for the readability lab."""

from collections.abc import Mapping, Sequence

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from lecture_lib.evaluation import root_mean_squared_error
from lecture_lib.linear_regression import LinearRegression
from lecture_lib.views.kit import Pen, View, choice, signed
from lecture_lib.views.kit.style import BEST, GREY, INK, RIVAL

REACH = 4  # standard deviations each side of the mean


def one_feature_at_a_time(
    features: Mapping[str, np.ndarray],
    levels: np.ndarray,
    articles: np.ndarray,
    level_names: Sequence[str],
    first: str,
) -> View:
    """Standardised features against the level. Every article must have a text at each level."""
    versions = np.lexsort([levels, articles]).reshape(-1, len(level_names))
    ends = np.array([-REACH, REACH])

    def still(figure: Figure) -> Axes:
        ax = figure.subplots()
        ax.set(xlim=1.03 * ends, ylim=(-0.4, len(level_names) - 0.6))
        ax.set_xlabel("the feature, in standard deviations from its mean")
        ax.set_yticks(range(len(level_names)), [f"{n}  {i}" for i, n in enumerate(level_names)])
        return ax

    def moving(pen: Pen, name: str) -> str:
        x = features[name]
        drawn, low, high = x.clip(*ends), versions[:, :-1], versions[:, 1:]
        pen.segments(drawn[low], levels[low], drawn[high], levels[high], "#BBBBBB", linewidth=0.7)
        pen.dots(drawn, levels, GREY, markersize=6, alpha=0.5, markeredgewidth=0)
        line = LinearRegression().fit(x, levels)
        pen.line(ends, line.predict(ends), INK)
        change = x[versions[:, -1]] - x[versions[:, 0]]
        beyond = (np.abs(x) > REACH).sum()
        return (
            f"The line has weight {signed(line.weights[0])} and a training RMSE of "
            f"{root_mean_squared_error(levels, line.predict(x)):.2f}."
            + (f" Drawn at the edge: {beyond} beyond it." if beyond else "")
            + f"\nFrom {level_names[0]} to {level_names[-1]}, the feature rises in "
            f"{(change > 0).sum()} of {len(versions)} articles and falls in {(change < 0).sum()}."
        )

    return View(
        alt="Reading level against one feature. Thin lines join the versions of each article.",
        still=still,
        moving=moving,
        controls={"name": choice("feature", features, first)},
    )


def penalty_curves(penalties: Sequence[float], fitted: list[float], held_out: list[float]) -> View:
    """The RMSE on the rows that were fitted, and under cross-validation, for each penalty."""
    places, best = range(len(penalties)), int(np.argmin(held_out))

    def still(figure: Figure) -> Axes:
        ax = figure.subplots()
        ax.plot(places, held_out, "D--", color=RIVAL, markersize=7, label="cross-validation")
        ax.plot(places, fitted, "o-", color=GREY, markersize=7, label="training")
        ax.set_xticks(places, [f"{penalty:,g}" for penalty in penalties])
        ax.set(xlabel="penalty λ", ylabel="RMSE in levels")
        ax.legend(loc="upper center", ncols=2)
        return ax

    def moving(pen: Pen) -> str:
        pen.dots(best, held_out[best], BEST, "*", markersize=22)
        return (
            f"With λ = {penalties[0]:g} the RMSE is {fitted[0]:.2f} in training and "
            f"{held_out[0]:.2f} in cross-validation.\n"
            f"At the ★, λ = {penalties[best]:g}, it is {fitted[best]:.2f} and {held_out[best]:.2f}."
        )

    return View(
        alt="Training error and cross-validation error, against the size of the penalty.",
        still=still,
        moving=moving,
        height=300,
    )
