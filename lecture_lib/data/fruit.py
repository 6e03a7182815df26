"""A made-up basket of apples and bananas."""

import numpy as np

COLOURS = {"green": 0.1, "yellow": 0.45, "red": 0.9}
SHAPES = {"apple": 0.14, "banana": 0.86}
BASKET = {
    "apple": {"green": 5, "yellow": 3, "red": 7},
    "banana": {"green": 5, "yellow": 7, "red": 3},
}


def fruit_basket() -> tuple[np.ndarray, np.ndarray]:
    """A row for each fruit, of colour (0 green, 1 red) and shape (0 round, 1 long), and labels."""
    rows, labels = [], []
    for label, counts in BASKET.items():
        for colour, count in counts.items():
            # A sunflower's spiral spreads fruits of one sort, so that none hides another.
            angle, radius = 2.4 * np.arange(count), 0.05 * np.sqrt(np.arange(count) + 0.5)
            spread = np.column_stack([0.75 * radius * np.cos(angle), radius * np.sin(angle)])
            rows.append(np.array([COLOURS[colour], SHAPES[label]]) + spread)
            labels += [label] * count
    return np.vstack(rows).round(2), np.array(labels)


def colour_names(X: np.ndarray) -> np.ndarray:
    """The nearest of green, yellow and red, for each fruit."""
    distances = np.abs(X[:, :1] - np.array(list(COLOURS.values())))
    return np.array(list(COLOURS))[distances.argmin(axis=1)]
