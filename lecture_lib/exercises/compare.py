"""Whether two answers say the same thing, however each is written."""

import math
from collections.abc import Iterable, Mapping
from fractions import Fraction
from numbers import Real
from typing import Any

import numpy as np
from scipy import sparse


def plain(value: Any) -> Any:
    """Arrays, tuples and generators as lists, and NumPy's numbers as Python's."""
    if sparse.issparse(value):
        value = value.toarray()
    if isinstance(value, np.ndarray | np.generic):
        value = value.tolist()
    if isinstance(value, Mapping):
        return {key: plain(item) for key, item in value.items()}
    if isinstance(value, Iterable) and not isinstance(value, str | set | frozenset):
        return [plain(item) for item in value]
    return value


def same(got: Any, expected: Any, within: float) -> bool:
    """Both are `plain`."""
    if isinstance(expected, list):
        return (
            isinstance(got, list)
            and len(got) == len(expected)
            and all(same(a, b, within) for a, b in zip(got, expected, strict=True))
        )
    if isinstance(expected, dict):
        # In a table of counts or weights, a missing entry is a zero.
        return isinstance(got, dict) and all(
            same(got.get(key, 0), expected.get(key, 0), within) for key in {*got, *expected}
        )
    if isinstance(expected, Real):
        if isinstance(got, list) and len(got) == 1:
            return same(got[0], expected, within)
        return isinstance(got, Real) and math.isclose(got, expected, abs_tol=within)
    return type(got) is type(expected) and got == expected


def as_typed(answer: Any, expected: Any) -> Any:
    """An answer worked out on paper may come as text: "3/4", "0,75", "(B)" or "V CONJ"."""
    if isinstance(expected, list):
        parts = (
            answer.strip("[]() ").replace(",", " ").split() if isinstance(answer, str) else answer
        )
        if isinstance(parts, list) and len(parts) == len(expected):
            return [as_typed(part, like) for part, like in zip(parts, expected, strict=True)]
    if not isinstance(answer, str):
        return answer
    text = answer.strip(" ().").casefold()
    if isinstance(expected, Real):
        try:
            return float(Fraction(answer.strip(" ()").replace("−", "-").replace(",", ".")))
        except (ValueError, ZeroDivisionError):
            return text
    return text


def written(value: Any) -> str:
    """A `plain` value, short enough to read."""

    def rounded(value: Any) -> Any:
        if isinstance(value, list):
            return [rounded(item) for item in value]
        if isinstance(value, dict):
            return {key: rounded(item) for key, item in value.items()}
        return float(f"{value:.6g}") if isinstance(value, float) else value

    text = repr(rounded(value))
    return text if len(text) <= 300 else text[:299] + "…"
