"""A made-up class: how long each student studied, and whether they passed."""

import numpy as np


def study_hours() -> tuple[np.ndarray, np.ndarray]:
    """The hours, and 1 for a pass or 0 for a failure."""
    failed = [0.5, 1.0, 1.5, 2.0, 2.5, 3.0, 4.0, 4.5, 6.0]
    passed = [3.5, 5.0, 5.5, 6.5, 7.0, 7.5, 8.0, 9.0, 9.5]
    return np.array(failed + passed), np.array([0] * len(failed) + [1] * len(passed))
