"""A table of numbers, from CSV or TSV."""

import re
from collections import Counter
from typing import Any

import numpy as np

from lecture_lib.data.files import FileError, Source, listed, shown
from lecture_lib.data.grid import Grid, read_grid
from lecture_lib.data.numerals import decimal_marks, is_number, to_number

_MISSING = {"", "-", "–", "?", ".", "na", "n/a", "#n/a", "nan", "null", "none"}
_MARK_NAMES = {".": "point", ",": "comma"}
_UNIT = re.compile(r"([$€£¥₹]\s?)?[+−-]?\d(?:[\d.,\s]*\d)?(\s?[%$€£¥₹]|\s[^\W\d_]\S{0,7})?")


def read_table(
    path: Source, *, decimal: str | None = None, notes: list[str] | None = None
) -> dict[str, Any]:
    """The columns by name: an array of floats for numbers, a list of strings for text.

    `decimal`, "." or ",", settles what 1.234 means where the file does not.
    What was skipped or assumed is appended to `notes`.
    """
    if decimal not in (None, ".", ","):
        raise ValueError(f"decimal must be '.' or ',', not {decimal!r}.")
    notes = [] if notes is None else notes
    grid = read_grid(path, notes)
    names = grid.take_header(notes) if _has_header(grid) else grid.take_no_header(notes)
    if twice := [name for name, count in Counter(names.values()).items() if count > 1]:
        raise FileError(f"The header has two columns called {shown(twice[0])}. Rename one.")
    grid.refuse_totals()

    table: dict[str, Any] = {names[c]: cells for c, cells in grid.columns.items() if any(cells)}
    if empty := [shown(name) for name in names.values() if name not in table]:
        notes.append(f"Left out, as they are empty: {listed(empty)}.")
    numeric, units = {}, []
    for name, cells in table.items():
        bare, unit = _without_unit(cells)
        if _mostly_numbers(bare):
            numeric[name] = bare
            units += [f"{shown(unit)} in {shown(name)}"] if unit else []
            if unit == "%":
                _check_percentages(name, cells, grid.lines)
    if not numeric and len(table) == 1:
        raise FileError(
            f"Line {grid.lines[0]} has only one column, and it is not a number. "
            "Put a comma, a semicolon or a tab between the cells."
        )
    if units:
        notes.append(f"Units were left off: {listed(units)}.")
    if words := [shown(name) for name in table if name not in numeric]:
        notes.append(f"Read as text, not numbers: {listed(words)}.")

    marks = {name: _own_mark(name, cells, grid.lines, decimal) for name, cells in numeric.items()}
    in_file = {mark for mark in marks.values() if mark}
    if not in_file and grid.separator == ",":
        in_file = {"."}  # where the comma is decimal, Excel separates cells by semicolons
    usual = in_file.pop() if len(in_file) == 1 else None
    for name, cells in numeric.items():
        table[name] = _numbers(name, cells, grid.lines, marks[name] or usual)
    if any("," in cell for cells in numeric.values() for cell in cells):
        role = "is the decimal mark" if "," in marks.values() else "separates thousands"
        notes.append(f"In the numbers, a comma {role}.")
    return table


def _has_header(grid: Grid) -> bool:
    """A header has words above the numbers. A row of data has numbers there."""
    tops = [
        _without_unit(cells[:1])[0][0]
        for cells in grid.columns.values()
        if _mostly_numbers(_without_unit(cells[1:200])[0])
    ]
    if not any(map(is_number, tops)) and not (tops and {t.lower() for t in tops} <= {"n/a", "nan"}):
        return True
    first_words = [cells for cells in grid.columns.values() if not is_number(cells[0])]
    words_recur = not first_words or any(cells[0] in cells[1:] for cells in first_words)
    if all(map(is_number, tops)) and words_recur and not _counts_up(tops):
        return False
    if grid.above:
        return False  # the title or broken row above is the first thing to put right
    raise FileError(
        f"Line {grid.lines[0]} could be a header or a row of data: it has "
        f"{listed([shown(cell) for cell in grid.first_row.values()])}. "
        "Start the table with a header in which no name is a number."
    )


def _counts_up(cells: list[str]) -> bool:
    """As in a header of years, or the 0, 1, 2 that pandas writes."""
    if len(cells) < 2 or not re.fullmatch(r"0|(19|20)\d\d", cells[0]):
        return False
    return cells == [str(int(cells[0]) + i) for i in range(len(cells))] != ["0", "1"]


def _without_unit(cells: list[str]) -> tuple[list[str], str]:
    """The cells without the currency or unit that most of them have, and that unit."""
    first = next((cell for cell in cells if cell and not is_number(cell)), "")
    match = _UNIT.fullmatch(first[:60])
    before, after = (match[1] or "", match[2] or "") if match else ("", "")
    if not (before or after):
        return cells, ""
    with_unit = sum(before in cell and cell.endswith(after) for cell in cells if cell)
    if 2 * with_unit <= sum(map(bool, cells)):
        return cells, ""
    bare = [cell.replace(before, "", 1).removesuffix(after) for cell in cells]
    return bare, (before + after).strip()


def _check_percentages(name: str, cells: list[str], lines: list[int]) -> None:
    for line, cell in zip(lines, cells, strict=True):
        if is_number(cell) and 0 < to_number(cell, decimal_marks(cell)[0]) <= 1:
            raise FileError(
                f"Line {line}, column {shown(name)}: {shown(cell)} could be a share or a "
                "percentage. Write it with %, like the rest."
            )


def _mostly_numbers(cells: list[str]) -> bool:
    given = [cell for cell in cells if cell.lower() not in _MISSING]
    return bool(given) and 2 * sum(map(is_number, given)) >= len(given)


def _own_mark(name: str, cells: list[str], lines: list[int], decimal: str | None) -> str | None:
    """The decimal mark that the column's cells call for, if any does."""
    for line, cell in zip(lines, cells, strict=True):
        marks = decimal_marks(cell)
        if not marks:
            problem = f"{shown(cell)} is not a number" if cell else "the cell is empty"
            raise FileError(
                f"Line {line}, column {shown(name)}: {problem}, though the column holds numbers. "
                "Put a number there, or delete the row."
            )
        if decimal and decimal not in marks:
            raise FileError(
                f"Line {line}, column {shown(name)}: {shown(cell)} does not fit the decimal "
                f"{_MARK_NAMES[decimal]} of this column. Write all its numbers the same way."
            )
        if len(marks) == 1:
            decimal = marks
    return decimal


def _numbers(name: str, cells: list[str], lines: list[int], decimal: str | None) -> np.ndarray:
    values = np.array([to_number(cell, decimal or ".") for cell in cells])
    for line, cell, finite in zip(lines, cells, np.isfinite(values), strict=True):
        if not finite:
            raise FileError(f"Line {line}, column {shown(name)}: {shown(cell)} is too large.")
        if decimal is None and ("." in cell or "," in cell):
            raise FileError(
                f"Line {line}, column {shown(name)}: {shown(cell)} could be "
                f"{to_number(cell, '.'):g} or {to_number(cell, ','):g}. Save it without thousands "
                "separators or with one more decimal, or pass decimal='.' or decimal=','."
            )
    return values
