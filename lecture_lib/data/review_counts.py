"""Made-up reviews, each boiled down to two counts, so that they can be drawn in a plane."""

import numpy as np


def praise_and_complaints() -> tuple[np.ndarray, np.ndarray]:
    """X has each review's words of praise and of complaint; y is 1 if the review is positive."""
    positive = [(2, 0), (3, 1), (4, 0), (4, 2), (5, 1), (5, 3), (6, 0)]
    positive += [(6, 2), (6, 4), (7, 1), (7, 3), (7, 5), (8, 2), (8, 4)]
    negative = [(0, 1), (0, 3), (1, 0), (1, 2), (1, 5), (2, 1), (2, 4), (3, 3), (3, 6), (4, 5)]
    return np.array(positive + negative), np.array([1] * len(positive) + [0] * len(negative))
