"""From rows of cells to a rectangle of columns, apart from any title above it."""

import re
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass

from lecture_lib.data.delimited import Row, check_size, split_rows
from lecture_lib.data.files import FileError, Source, read_text, shown

MAX_TITLE_ROWS = 20
_TOTALS = re.compile(
    r"(\w+ )?(totals?|sum|average|mean|summe|gesamt|durchschnitt|mittelwert|moyenne|totaal):?"
)
_SEPARATOR_NAMES = {"\t": "tab", ";": "semicolon", ",": "comma"}


@dataclass
class Grid:
    columns: dict[int, list[str]]  # by number, from 1, without the empty ones
    lines: list[int]  # where each row starts in the file
    above: list[Row]  # a title, or else broken rows: only a header below them can tell
    separator: str

    @property
    def first_row(self) -> dict[int, str]:
        return {number: cells[0] for number, cells in self.columns.items()}

    def take_header(self, notes: list[str]) -> dict[int, str]:
        """Remove the first row and its repeats, and give each column's name."""
        header = self.first_row
        notes += [f"Skipped line {row.line}, a title: {_quoted(row)}." for row in self.above]
        notes.append(f"Line {self.lines[0]} is the header.")
        names = tuple(header.values())
        keep = [row != names for row in zip(*self.columns.values(), strict=True)]
        if repeats := [line for line, kept in zip(self.lines, keep, strict=True) if not kept][1:]:
            notes.append(f"Skipped repeats of the header: {len(repeats)}, from line {repeats[0]}.")
        if not any(keep):
            raise FileError(f"There are no rows below the header on line {self.lines[0]}.")
        self.lines = [line for line, kept in zip(self.lines, keep, strict=True) if kept]
        for cells in self.columns.values():
            cells[:] = [cell for cell, kept in zip(cells, keep, strict=True) if kept]
        return {number: name or f"column {number}" for number, name in header.items()}

    def take_no_header(self, notes: list[str]) -> dict[int, str]:
        """Keep the first row as data, and give each column a name."""
        if self.above:
            raise FileError(
                f"Line {self.above[0].line} ({_quoted(self.above[0])}) has fewer cells filled "
                f"than line {self.lines[0]}. If it is a title, delete it or put a header below "
                f"it. If not, fill in what is missing. {_separator_advice(self.separator)}"
            )
        notes.append(f"There is no header: line {self.lines[0]} is data.")
        return {number: f"column {number}" for number in self.columns}

    def refuse_totals(self) -> None:
        for cells in self.columns.values():
            if _TOTALS.fullmatch(cells[-1].casefold()) and cells.count(cells[-1]) == 1:
                raise FileError(
                    f"Line {self.lines[-1]} ({shown(cells[-1])}) looks like a row of totals. "
                    "Delete it or, if it is data, move it up."
                )


def read_grid(
    source: Source, notes: list[str], is_header: Callable[[Row, list[Row]], bool] | None = None
) -> Grid:
    """The table, from the row that `is_header` among all rows, or else from the first full one."""
    rows, separator = split_rows(read_text(source, notes), notes)
    check_size(columns=max(len(row.cells) for row in rows))
    start = _first_full(rows)
    for i in range(min(len(rows), MAX_TITLE_ROWS + 1)):
        if is_header and is_header(rows[i], rows):
            start = i
            break
    above, rows = rows[:start], rows[start:]
    width = len(rows[0].cells)
    check_size(cells=len(rows) * width)
    for row in rows:
        if len(row.cells) > width or row.width < width:
            raise FileError(
                f"Line {row.line} ({_quoted(row)}) has {_cells(len(row.cells))}, but line "
                f"{rows[0].line} has {width}. {_separator_advice(separator)}"
            )
        row.cells.extend([""] * (width - len(row.cells)))
    columns = {c + 1: [row.cells[c] for row in rows] for c in range(width)}
    filled = {number: cells for number, cells in columns.items() if any(cells)}
    return Grid(filled, [row.line for row in rows], above, separator)


def _first_full(rows: list[Row]) -> int:
    sample = [{c for c, cell in enumerate(row.cells) if cell} for row in rows[:100]]
    wide = [filled for filled in sample if len(filled) > 1]
    counts = Counter(c for filled in wide for c in filled)
    usual = sorted(c for c, count in counts.items() if count > len(wide) / 2)
    needed = set(usual[1:] if len(usual) > 2 else usual)  # pandas leaves its index unnamed
    return next((i for i, filled in enumerate(sample[: MAX_TITLE_ROWS + 1]) if needed <= filled), 0)


def _quoted(row: Row) -> str:
    return shown(" | ".join(cell[:50] for cell in row.cells[:10]))


def _cells(count: int) -> str:
    return "1 cell" if count == 1 else f"{count:,} cells"


def _separator_advice(separator: str) -> str:
    name = _SEPARATOR_NAMES.get(separator, repr(separator))
    return f"Look for a missing or extra {name}; a cell that holds one must be in quotes."
