"""Words and tags as integers, so that NumPy can count them."""

from collections import defaultdict
from collections.abc import Iterable
from itertools import chain, count

import numpy as np


def number(
    sentences: Iterable[Iterable[str]], *, sort: bool = False
) -> tuple[dict[str, int], np.ndarray]:
    """A number for each distinct string, and the sentences laid end to end as those numbers."""
    strings = list(chain.from_iterable(sentences))
    index: dict[str, int] = defaultdict(count().__next__)  # a new string gets the next number
    if sort:
        index = {string: i for i, string in enumerate(sorted(set(strings)))}
    numbers = np.fromiter(map(index.__getitem__, strings), int, len(strings))
    return dict(index), numbers


def count_pairs(rows: np.ndarray, columns: np.ndarray, shape: tuple[int, int]) -> np.ndarray:
    """A table of how often each (row, column) pair occurs."""
    return np.bincount(rows * shape[1] + columns, minlength=shape[0] * shape[1]).reshape(shape)


def first_words(sentences: Iterable[list[str]]) -> np.ndarray:
    """For each word of the sentences laid end to end, whether it starts a sentence."""
    lengths = np.array([len(words) for words in sentences if words], dtype=int)
    is_first = np.zeros(lengths.sum(), dtype=bool)
    is_first[lengths.cumsum() - lengths] = True
    return is_first
