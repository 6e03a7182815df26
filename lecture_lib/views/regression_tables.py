"""A regression's errors and weights as tables, for numbers of any size."""

from collections.abc import Mapping, Sequence

import numpy as np
from IPython.display import HTML

from lecture_lib.evaluation import root_mean_squared_error
from lecture_lib.views.kit import number, table


def error_table(y: np.ndarray, predictions: Mapping[str, np.ndarray]) -> HTML:
    errors = [[root_mean_squared_error(y, p), np.abs(y - p).mean()] for p in predictions.values()]
    rows = zip(predictions, *(_written(column) for column in np.transpose(errors)), strict=True)
    return table(["model", "root mean squared error", "mean absolute error"], rows)


def weight_table(names: Sequence[str], weights: np.ndarray, spread: np.ndarray) -> HTML:
    """`weights` are for features that were divided by their `spread`."""
    decimals = _decimals(weights)
    rows = [
        [name, number(w / s, _decimals(np.abs(weights).max() / s)), number(w, decimals)]
        for name, w, s in zip(names, weights, spread, strict=True)
    ]
    return table(["feature", "weight for one unit", "for one standard deviation"], rows)


def _written(values: np.ndarray) -> list[str]:
    return [number(value, _decimals(values)) for value in values]


def _decimals(values: np.ndarray) -> int:
    """Enough for four digits of the largest value, so that rounding noise shows as 0."""
    return int(np.clip(3 - np.floor(np.log10(np.abs(values).max() or 1)), 0, 15))
