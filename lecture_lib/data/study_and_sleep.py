"""The made-up class of `students.py`, with a second feature."""

import numpy as np

from lecture_lib.data.students import study_hours


def study_and_sleep() -> tuple[np.ndarray, np.ndarray]:
    """A row for each student, (hours of study − 5, hours of sleep − 7), and 1 for a pass."""
    hours, passed = study_hours()
    sleep = np.array([7, 5, 8.5, 6, 9, 5.5, 8, 4.5, 6.5, 8.5, 6, 9, 8, 5, 7.5, 6.5, 8.5, 5.5])
    return np.column_stack([hours - 5, sleep - 7]), passed
