"""Texts as vectors, with a column for each word of a vocabulary."""

from collections import Counter
from collections.abc import Iterable
from itertools import chain, repeat
from typing import Self

import numpy as np

from lecture_lib.checks import Matrix, check_fitted, check_whole
from lecture_lib.text import tokenize


class BagOfWords:
    """Marks which words occur in a text or, with `counts=True`, how often.

    With `ngram=2` the features are pairs of neighbouring words, such as "clinton said". Unless
    a vocabulary is given, `fit` collects one, in sorted order. Words outside it are left out.
    """

    def __init__(
        self, vocabulary: Iterable[str] | None = None, *, counts: bool = False, ngram: int = 1
    ) -> None:
        self.counts = counts
        self.ngram = check_whole(ngram, "ngram", 1)
        self._learns_vocabulary = vocabulary is None
        if vocabulary is not None:
            self._use(self._checked(_as_list(vocabulary, "vocabulary")))

    def __repr__(self) -> str:
        return f"BagOfWords(counts={self.counts}, ngram={self.ngram})"

    def terms(self, text: str) -> list[str]:
        """The words or n-grams of a text, in order."""
        words, n = tokenize(text), self.ngram
        if n == 1:
            return words
        return [" ".join(words[i : i + n]) for i in range(len(words) - n + 1)]

    def fit(self, texts: Iterable[str]) -> Self:
        self.fit_transform(texts)
        return self

    def transform(self, texts: Iterable[str]) -> Matrix:
        """A sparse array with a row for each text."""
        check_fitted(self, "vocabulary")
        return self._vectors([self.terms(text) for text in _as_list(texts, "texts")])

    def fit_transform(self, texts: Iterable[str]) -> Matrix:
        """`fit` and then `transform`, reading each text only once."""
        documents = [self.terms(text) for text in _as_list(texts, "texts")]
        if self._learns_vocabulary:
            if not any(documents):
                wanted = "any words" if self.ngram == 1 else f"{self.ngram} words"
                raise ValueError(f"The vocabulary would be empty: no text has {wanted}.")
            self._use(sorted(set(chain.from_iterable(documents))))
        return self._vectors(documents)

    def _use(self, vocabulary: list[str]) -> None:
        self.vocabulary = vocabulary
        self._column = {term: column for column, term in enumerate(vocabulary)}

    def _vectors(self, documents: list[list[str]]) -> Matrix:
        from scipy.sparse import csr_array

        unknown = -1
        terms = chain.from_iterable(documents)
        columns = np.fromiter(map(self._column.get, terms, repeat(unknown)), np.int32)
        rows = np.arange(len(documents), dtype=np.int32).repeat(list(map(len, documents)))
        known = columns != unknown
        # A 1 for each occurrence; those that fall in the same cell are added up.
        vectors = csr_array(
            (np.ones(known.sum(), int), (rows[known], columns[known])),
            shape=(len(documents), len(self.vocabulary)),
        )
        if not self.counts:
            vectors.data[:] = 1
        return vectors

    def _checked(self, entries: list[str]) -> list[str]:
        """A given vocabulary, spelt as `terms` would spell it."""
        if not entries:
            raise ValueError("The vocabulary is empty.")
        for entry in entries:
            if (words := len(tokenize(entry))) != self.ngram:
                raise ValueError(
                    f"The vocabulary entry {entry!r} could never match: "
                    f"its length in words is {words}, and ngram is {self.ngram}."
                )
        vocabulary = [self.terms(entry)[0] for entry in entries]
        term, times = Counter(vocabulary).most_common(1)[0]
        if times > 1:
            raise ValueError(f"The vocabulary holds {term!r} more than once.")
        return vocabulary


def _as_list(strings: Iterable[str], name: str) -> list[str]:
    if isinstance(strings, str) or not isinstance(strings, Iterable):
        raise ValueError(f"{name} must be a list of strings. Put a single string in [brackets].")
    # A set has no order of its own, and the columns must be the same on every run.
    return sorted(strings) if isinstance(strings, set | frozenset) else list(strings)
