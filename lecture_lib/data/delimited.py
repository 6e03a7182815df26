"""From CSV or TSV text to rows of cells: the separator and the quotes."""

import csv
import re
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice
from typing import NamedTuple

from lecture_lib.data.files import FileError, lines_of

MAX_ROWS = 200_000
MAX_CELLS = 2_000_000
SEPARATORS = "\t;,|"  # those least likely to be part of a cell come first


class Row(NamedTuple):
    line: int
    cells: list[str]  # trimmed of spaces, and of empty cells at the end
    width: int  # those empty cells included
    last_line: int


class QuoteError(FileError):
    """Quotes that no spreadsheet would have written."""


def split_rows(text: str, notes: list[str]) -> tuple[list[Row], str]:
    """The rows that are not empty, and the separator between their cells."""
    csv.field_size_limit(max(csv.field_size_limit(), len(text)))
    if hint := re.match(r'"?sep=(.)"?[\t;,| ]*\n', text, re.IGNORECASE):
        separator, text = hint[1], text[hint.end() - 1 :]
    else:
        separator = _separator(text)
    if separator == "\t":
        rows = _tab_rows(text, notes)
    else:
        rows = list(_rows(text, separator, quoted=True))
    if not rows:
        raise FileError("The file has only empty rows.")
    if long := [row for row in rows if row.last_line > row.line]:
        _refuse_swallowed_rows(long, rows, separator)
        notes.append(
            f"Rows with a line break inside quotes: {len(long):,}. "
            f"The first runs from line {long[0].line} to line {long[0].last_line}."
        )
    return rows, separator


def check_size(rows: int, cells: int) -> None:
    if rows > MAX_ROWS or cells > MAX_CELLS:
        raise FileError(
            f"The table is past the limit of {MAX_ROWS:,} rows or {MAX_CELLS:,} cells. "
            "Save a part of it, and use that."
        )


def _separator(text: str) -> str:
    """The one that splits most rows into the same number of cells."""
    fit = {separator: _evenness(text, separator) for separator in SEPARATORS}
    best = max(fit.values())
    if best == 0:
        return ","
    if fit["\t"] > 0.5:
        return "\t"
    return next(s for s in SEPARATORS if fit[s] >= (1 if best == 1 else 0.9 * best))


def _evenness(text: str, separator: str) -> float:
    if separator not in text:
        return 0
    shares = [0.0]
    for quoted in (True, False):
        with suppress(QuoteError):
            widths = Counter(row.width for row in islice(_rows(text, separator, quoted), 200))
            shares += [rows / widths.total() for width, rows in widths.items() if width > 1]
    return max(shares)


def _tab_rows(text: str, notes: list[str]) -> list[Row]:
    """Quotes are quoting if the whole file parses that way, and ordinary characters if not."""
    with suppress(QuoteError):
        rows = list(_rows(text, "\t", quoted=True))
        # A cell with both a tab and a line break is two stray quotes that happen to pair up.
        if not any("\t" in cell and "\n" in cell for row in rows for cell in row.cells):
            return rows
        del rows
    notes.append("The quotes are not a spreadsheet's, so they were kept as part of the text.")
    return list(_rows(text, "\t", quoted=False))


def _rows(text: str, separator: str, quoted: bool) -> Iterator[Row]:
    def lines() -> Iterator[str]:
        for line in lines_of(text):
            check_size(1, line.count(separator))
            yield line

    reader = csv.reader(
        lines(),
        delimiter=separator,
        quoting=csv.QUOTE_MINIMAL if quoted else csv.QUOTE_NONE,
        skipinitialspace=separator not in "\t ",
        strict=True,
    )
    line, rows, total = 1, 0, 0
    try:
        for record in reader:
            cells = [cell.strip() for cell in record]
            while cells and not cells[-1]:
                cells.pop()
            if cells:
                rows, total = rows + 1, total + len(cells)
                check_size(rows, total)
                yield Row(line, cells, len(record), reader.line_num)
            line = reader.line_num + 1
    except csv.Error:
        raise QuoteError(
            f"Line {line}: a cell opens with a quote, but does not end with one. "
            'Put the whole cell in quotes, and double any quote inside it ("").'
        ) from None


def _refuse_swallowed_rows(long: list[Row], rows: list[Row], separator: str) -> None:
    """A quoted cell has swallowed a row if it holds what belongs in the next or previous column."""
    seen = {_kind(c, cell) for row in rows for c, cell in enumerate(row.cells) if len(cell) < 60}
    for row in long:
        for c, cell in enumerate(row.cells):
            if "\n" not in cell:
                continue
            first, last = cell.partition("\n")[0], cell.rpartition("\n")[2]
            after, before = len(row.cells) - c - 1, c
            # Read as rows, the first line ends as this row does, and the last begins as it does.
            ending, beginning = first.rsplit(separator, after), last.split(separator, before)
            if len(ending) <= after or len(beginning) <= before:
                continue
            strays = [*enumerate(beginning[:-1]), *enumerate(ending[1:], c + 1)]
            if any(piece.strip() and _kind(column, piece) in seen for column, piece in strays):
                raise QuoteError(
                    f"Lines {row.line} to {row.last_line} look like separate rows, but a pair of "
                    "quotes joins them into one. Remove the stray quotes or, if this is one cell, "
                    "its line breaks."
                )


def _kind(column: int, cell: str) -> int:
    """The same for cells of a column that differ only in case or in their digits."""
    return hash((column, re.sub(r"[\d.-]+", "0", cell.strip().casefold())))
