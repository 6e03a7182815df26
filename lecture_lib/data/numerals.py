"""Numbers as spreadsheets write them, with a decimal point or a decimal comma."""

import re

_GAPS = " \u00a0\u202f\u2009'’"


def _pattern(decimal: str, thousands: str) -> re.Pattern[str]:
    gap = rf"[{thousands}{_GAPS}]"
    whole = rf"(?:[1-9]\d{{0,2}}(?:{gap}\d{{3}})++|\d++)"
    return re.compile(rf"[+−-]?(?:{whole}(?:[{decimal}]\d*+)?|[{decimal}]\d++)(?:[eE][+-]?\d++)?")


_PATTERNS = {".": _pattern(".", ","), ",": _pattern(",", ".")}
_TO_PYTHON = {
    ".": str.maketrans("−", "-", _GAPS + ","),
    ",": str.maketrans("−,", "-.", _GAPS + "."),
}


def decimal_marks(cell: str) -> str:
    """The decimal marks with which the cell is a number: '.' for 1.5, '.,' for 1.500 or 15."""
    point, comma = _PATTERNS["."].fullmatch(cell), _PATTERNS[","].fullmatch(cell)
    return ("." if point else "") + ("," if comma else "")


def is_number(cell: str) -> bool:
    return bool(_PATTERNS["."].fullmatch(cell) or _PATTERNS[","].fullmatch(cell))


def is_date(cell: str) -> bool:
    """With or without a time after it."""
    return bool(re.fullmatch(r"\d{1,4}([/.-])\d\d?\1\d{1,4}(,?[ T]\d\d?:\d\d.{0,20})?", cell))


def to_number(cell: str, decimal: str) -> float:
    return float(cell.translate(_TO_PYTHON[decimal]))
