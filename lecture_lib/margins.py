"""Whether a line separates two classes, by how much, and what that promises the perceptron."""

from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from lecture_lib.checks import Matrix, as_features, as_signs
from lecture_lib.matrices import dense, near_origin, with_constant

MAX_CELLS = 5_000_000


class MistakeBound(NamedTuple):
    radius: float  # R, the length of the longest example
    margin: float  # γ, the widest margin; 0 if no line separates the classes
    bound: float  # (R / γ)²


def mistake_bound(X: Matrix, y: ArrayLike) -> MistakeBound:
    """Novikoff's limit on the perceptron's mistakes, which is ∞ if no line separates the classes.

    R and γ are measured after appending the constant 1 to each example, for the bias.
    """
    from scipy.optimize import nnls

    X = as_features(X)
    signs = as_signs(y, X.shape[0])[1]
    if X.shape[0] * X.shape[1] > MAX_CELLS:
        raise ValueError(f"X is too large: examples × features may be {MAX_CELLS:,} at most.")
    points = signs[:, None] * with_constant(dense(X))
    radius = float(np.linalg.norm(points, axis=1).max())
    if not is_separable(X, y):
        return MistakeBound(radius, 0.0, np.inf)
    # The best direction leads to the point of their convex hull that is nearest to the origin.
    # The examples that make up that point all have the same margin.
    shares = nnls(with_constant(points / radius).T, np.append(np.zeros(points.shape[1]), 1))[0]
    nearest = points[shares > 0]
    w = np.linalg.lstsq(nearest, np.ones(len(nearest)), rcond=None)[0]
    margin = float((points @ w).min() / np.linalg.norm(w))
    if not margin > 0:
        raise ValueError("The margin is too thin to measure beside R. Rescale the features.")
    return MistakeBound(radius, margin, (radius / margin) ** 2)


def is_separable(X: Matrix, y: ArrayLike) -> bool:
    """Are there weights with y (w · x + b) ≥ 1 for every example? That is a linear programme."""
    from scipy.optimize import linprog

    X = as_features(X)
    signs = as_signs(y, X.shape[0])[1]
    X = with_constant(near_origin(X)[0])
    sizes = abs(X).sum(axis=0) / np.maximum((X != 0).sum(axis=0), 1)
    points = X * signs[:, None] / np.where(sizes > 0, sizes, 1)
    result = linprog(np.zeros(X.shape[1]), -points, -np.ones(len(signs)), bounds=(None, None))
    return bool(result.success)
