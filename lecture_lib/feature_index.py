"""Features as row numbers in a table of weights. Only for speed: they are in tag_features.py."""

from collections.abc import Callable, Iterator, Sequence
from itertools import repeat

import numpy as np

from lecture_lib.numbering import number
from lecture_lib.tag_features import EDGE, Template

Reader = Callable[[str], str]


class FeatureIndex:
    """Numbers the features of the training sentences. Row 0 stands for any other feature.

    Each distinct word is read once. A feature's code has a digit for each word that it reads.
    """

    def __init__(self, templates: Sequence[Template]) -> None:
        self.templates = templates
        self.size = 1
        self._digits: dict[Reader, dict[str, int]] = {}  # 0 is an unseen value, 1 the edge
        self._blocks: list[tuple[int, np.ndarray]] = []  # each template's first row, and its codes

    def learn(self, sentences: list[list[str]]) -> np.ndarray:
        """Number the features of these sentences, and return their `rows`."""
        columns = []
        for codes in self._codes(sentences, learn=True):
            seen, place = _distinct(codes)
            self._blocks.append((self.size, seen))
            columns.append((self.size + place).astype(np.int32))
            self.size += len(seen)
        return np.column_stack(columns)

    def rows(self, sentences: list[list[str]]) -> np.ndarray:
        """The feature that each template finds at each word, shaped words × templates."""
        columns = []
        for codes, (first, seen) in zip(self._codes(sentences), self._blocks, strict=True):
            place = seen.searchsorted(codes)
            columns.append(np.where(seen.take(place, mode="clip") == codes, first + place, 0))
        return np.array(columns).T

    def names(self, rows: Sequence[int]) -> list[str]:
        """What the features in these rows are called."""
        values = {read: ["", EDGE, *digits] for read, digits in self._digits.items()}
        firsts = [first for first, _ in self._blocks]
        names = []
        for row, t in zip(rows, np.searchsorted(firsts, rows, side="right") - 1, strict=True):
            template, (first, seen) = self.templates[t], self._blocks[t]
            known = values[template.read]
            digits = np.unravel_index(seen[row - first], [len(known)] * len(template.offsets))
            names.append(template.feature(known[digit] for digit in digits))
        return names

    def _codes(self, sentences: list[list[str]], learn: bool = False) -> Iterator[np.ndarray]:
        words, x = number(sentences)
        # Lay the sentences end to end, with enough edge between them that none sees another.
        gap = max(abs(offset) for template in self.templates for offset in template.offsets)
        gaps_before = np.repeat(np.arange(1, len(sentences) + 1), list(map(len, sentences)))
        places = np.arange(len(x)) + gap * gaps_before
        text = np.full(len(x) + gap * (len(sentences) + 1), -1)
        text[places] = x

        readings = {}
        for read in dict.fromkeys(template.read for template in self.templates):
            values = list(map(read, words))
            if learn:
                self._digits[read] = {v: i for i, v in enumerate(dict.fromkeys(values), 2)}
            digits = [*map(self._digits[read].get, values, repeat(0)), 1]
            readings[read] = np.array(digits, dtype=np.int32)[text]

        for _, _, read, offsets in self.templates:
            codes = np.zeros(len(x), dtype=np.int64)
            for offset in offsets:
                codes = codes * (len(self._digits[read]) + 2) + readings[read][places + offset]
            yield codes


def _distinct(codes: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The sorted distinct codes, and each code's place among them. Small codes need no sort."""
    if codes.max() > len(codes):
        return np.unique(codes, return_inverse=True)
    present = np.bincount(codes) > 0
    return np.flatnonzero(present), (present.cumsum() - 1)[codes]
