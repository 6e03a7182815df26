"""A layout that lets many sentences advance together, one position at a time. Only for speed."""

from collections.abc import Sequence
from itertools import pairwise

import numpy as np


class Batch:
    """All the first words, then all the second words, and so on, longest sentence first.

    Nothing is padded, so one long sentence costs no more among short ones than alone.
    """

    def __init__(self, lengths: Sequence[int] | np.ndarray) -> None:
        lengths = np.asarray(lengths, dtype=int)
        longest_first = np.argsort(-lengths, kind="stable")
        first_words = (lengths.cumsum() - lengths)[longest_first]
        widths = len(lengths) - np.bincount(lengths).cumsum()[:-1]
        edges = np.append(0, widths.cumsum())
        position = np.repeat(np.arange(len(widths)), widths)
        rank = np.arange(len(position)) - edges[position]

        #: For each row of the batch, the word's place in the sentences laid end to end.
        self.order = first_words[rank] + position
        #: The rows that hold the first words.
        self.first = slice(0, np.count_nonzero(lengths))
        #: For each later position: the rows of the words just before it, and its own rows.
        self.links = [
            (slice(before, before + end - begin), slice(begin, end))
            for before, (begin, end) in zip(
                edges.tolist(), pairwise(edges[1:].tolist()), strict=False
            )
        ]

    def pack(self, rows: np.ndarray) -> np.ndarray:
        """Reorder a value for each word, from reading order to batch order."""
        return rows.take(self.order, axis=0)

    def unpack(self, rows: np.ndarray) -> np.ndarray:
        """Put the rows back in reading order."""
        unpacked = np.empty_like(rows)
        unpacked[self.order] = rows
        return unpacked
