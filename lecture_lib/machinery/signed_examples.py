"""Finding the perceptron's next mistake quickly, in dense or sparse data."""

import numpy as np

from lecture_lib.checks import Matrix

ROUNDING = 1e-9  # a score this near to 0 is a tie, and so a mistake


class SignedExamples:
    """The vectors y x, stored without their zeros. An example is a mistake if w · y x ≤ 0."""

    def __init__(self, X: Matrix, signs: np.ndarray) -> None:
        from scipy.sparse import csr_array

        X = csr_array(X)
        self._starts, self._columns = X.indptr.astype(np.intp), X.indices.astype(np.intp)
        self._values = X.data * signs.repeat(np.diff(X.indptr))
        # NumPy scores about a thousand values in little more time than one, so we look ahead.
        self._ahead = 1 + 1000 * len(signs) // X.nnz

    def add_to(self, w: np.ndarray, turn: int) -> None:
        cells = slice(self._starts[turn], self._starts[turn + 1])
        w[self._columns[cells]] += self._values[cells]

    def next_mistake(self, w: np.ndarray, turn: int) -> int | None:
        for first in range(turn, len(self._starts) - 1, self._ahead):
            starts = self._starts[first : first + self._ahead + 1]
            cells = slice(starts[0], starts[-1])
            products = w[self._columns[cells]] * self._values[cells]
            wrong = np.add.reduceat(products, starts[:-1] - starts[0]) <= ROUNDING
            if wrong[earliest := wrong.argmax()]:
                return first + int(earliest)
        return None
