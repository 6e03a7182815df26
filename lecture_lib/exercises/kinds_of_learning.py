"""Exercises for lesson 02."""

import math

import numpy as np

from lecture_lib.exercises.checker import Function, Question
from lecture_lib.kmeans import KMeans


def my_nearest(point: list[float], centres: list[list[float]]) -> int:
    distances = [math.dist(point, centre) for centre in centres]
    return distances.index(min(distances))


def _gaps(point: list[float], centres: list[list[float]]) -> np.ndarray:
    return np.array(centres) - point


def _distances(point: list[float], centres: list[list[float]]) -> np.ndarray:
    return np.linalg.norm(_gaps(point, centres), axis=1)


write_nearest = Function(
    model=my_nearest,
    reference=lambda point, centres: (
        KMeans(len(centres)).fit(centres, start=centres).predict([point])[0]
    ),
    cases=[
        ([0, 0], [[1, 0], [3, 4]]),
        ([0, 0], [[3, 0], [2, 2]]),
        ([1, 5], [[1, 0], [-4, -4], [2, 4]]),
        ([0.9, 0.6], [[0.5, 0.1], [0.5, 0.9], [0.0, 0.0]]),
        ([1, 2], [[5, 6], [6, 2]]),
        ([2, 1], [[3, 2], [5, -2], [-1, 1]]),
    ],
    mistakes={
        "That is the furthest centre.": lambda p, c: _distances(p, c).argmax(),
        "That is the distance. Return the centre's position.": lambda p, c: _distances(p, c).min(),
        "That is the centre. Return its position.": lambda p, c: c[_distances(p, c).argmin()],
        "Count the positions from 0.": lambda p, c: _distances(p, c).argmin() + 1,
        "Square each difference before adding: as it is, they can cancel.": lambda p, c: (
            _gaps(p, c).sum(axis=1).argmin()
        ),
        "Square each difference before adding, or they can cancel.": lambda p, c: (
            _gaps(p, c).sum(axis=1).argmax()
        ),
        "Square each difference first, and only then add.": lambda p, c: (
            _gaps(p, c).sum(axis=1) ** 2
        ).argmin(),
        "Square the differences; do not just drop their signs.": lambda p, c: (
            np.abs(_gaps(p, c)).sum(axis=1).argmin()
        ),
    },
    hints=[
        "Make a list of the distances. math.dist(a, b) gives one, after import math.",
        "A list's .index(value) finds a position, and min finds the value.",
    ],
)

_assigned, _moved, *_, _finished = KMeans(2).steps([[1], [2], [4], [9], [11]], start=[[1], [4]])
one_round = Question(
    answer=_moved.centres.ravel(),
    working="1 and 2 are nearer to 1; 4, 9 and 11 are nearer to 4. "
    "The means are (1 + 2) / 2 = 1.5 and (4 + 9 + 11) / 3 = 8.",
    mistakes={
        "Those are the old centres. Move each to the mean of its points.": [1, 4],
        "That is where k-means ends. Stop after the first move.": _finished.centres.ravel(),
        "Those are the sums. Divide each by its number of points.": [1 + 2, 4 + 9 + 11],
        "The point at 4 belongs to the second cluster too.": [1.5, (9 + 11) / 2],
        "The right numbers. Give the smaller one first.": _moved.centres.ravel()[::-1],
    },
    hints=["Which centre is nearer to each point?", "The clusters are 1, 2 and 4, 9, 11."],
)

stretch_colour = Question(
    answer="b",
    options=["a", "b", "c"],
    working="A red apple is now further from a green apple than from a red banana. "
    "k-means knows only distances, so it groups by colour.",
    mistakes={
        "k-means never sees the labels. What is a red apple nearest to now?": "a",
        "The fruits are the same, but the distances are not, and k-means uses nothing else.": "c",
    },
    hints=["Green to red was about as far as round to long. Now it is three times as far."],
)

which_kind = Question(
    answer="c",
    options=["a", "b", "c"],
    working="Every example comes with its answer, so it is supervised. "
    "The answer is a number on a scale, so it is regression.",
    mistakes={
        "It is supervised, but a rent is a number on a scale, not one of a few labels.": "a",
        "The past rents are the right answers, so the learner does have supervision.": "b",
    },
    hints=["Do the examples come with answers?", "Is the answer a category or a quantity?"],
)
