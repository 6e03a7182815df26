"""From CSV or TSV text to rows of cells: the separator and the quotes."""

import csv
import re
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice
from typing import NamedTuple

from lecture_lib.data.files import FileError, lines_of
from lecture_lib.data.stray_quotes import first_joined_row

MAX_ROWS = 200_000
MAX_COLUMNS = 20_000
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
    if long := [i for i, row in enumerate(rows) if row.last_line > row.line]:
        joined = first_joined_row([row.cells for row in rows], long, separator)
        if joined is not None:
            raise QuoteError(
                f"Lines {rows[joined].line} to {rows[joined].last_line} look like separate rows, "
                "but a pair of quotes joins them into one. Remove the stray quotes or, if this is "
                "one cell, its line breaks."
            )
        notes.append(
            f"Rows with a line break inside quotes: {len(long):,}. "
            f"The first runs from line {rows[long[0]].line} to line {rows[long[0]].last_line}."
        )
    return rows, separator


def check_size(*, rows: int = 1, columns: int = 1, cells: int = 1) -> None:
    if rows > MAX_ROWS or columns > MAX_COLUMNS or cells > MAX_CELLS:
        raise FileError(
            f"The table is past the limit of {MAX_ROWS:,} rows, {MAX_COLUMNS:,} columns or "
            f"{MAX_CELLS:,} cells. Save a part of it, and use that."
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
        tabs = [line.count("\t") if line.strip() else None for line in lines_of(text)]
        # Where each line of a long row is a whole row itself, two stray quotes have paired up.
        if not any(
            row.width > 1 and set(tabs[row.line - 1 : row.last_line]) <= {row.width - 1, None}
            for row in rows
            if row.last_line > row.line
        ):
            return rows
        del rows
    notes.append("The quotes are not a spreadsheet's, so they were kept as part of the text.")
    return list(_rows(text, "\t", quoted=False))


def _rows(text: str, separator: str, quoted: bool) -> Iterator[Row]:
    def lines() -> Iterator[str]:
        for line in lines_of(text):
            check_size(cells=line.count(separator))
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
                check_size(rows=rows, cells=total)
                yield Row(line, cells, len(record), reader.line_num)
            line = reader.line_num + 1
    except csv.Error:
        raise QuoteError(
            f"Line {line}: a cell opens with a quote, but does not end with one. "
            'Put the whole cell in quotes, and double any quote inside it ("").'
        ) from None
