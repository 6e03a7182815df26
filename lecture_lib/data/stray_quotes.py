"""Two stray quotes can pair up, and join the rows between them into one cell."""

from collections import Counter
from collections.abc import Iterator

from lecture_lib.data.numerals import is_number


def first_joined_row(rows: list[list[str]], long: list[int], separator: str) -> int | None:
    """Of the rows that span several lines, the first to hold what belongs in other columns."""
    suspects = [(i, strays) for i in long for strays in _strays(rows[i], separator)]
    wanted = {(c, piece) for _, strays in suspects for c, piece in strays}
    wanted |= {(c, rows[i][c].casefold()) for i, strays in suspects for c, _ in strays}
    cells = ((c, cell.casefold()) for row in rows for c, cell in enumerate(row))
    counts = Counter(cell for cell in cells if cell in wanted) if suspects else Counter()

    def belongs(piece: str, c: int, own: str) -> bool:
        """Labels are known by having been seen; ids and measurements, by being numbers."""
        return counts[c, piece] > 0 or (is_number(piece) and is_number(own) and counts[c, own] == 1)

    for i, strays in suspects:
        fitting = sum(belongs(piece, c, rows[i][c].casefold()) for c, piece in strays if piece)
        if fitting >= min(2, len(strays)):
            return i
    return None


def _strays(row: list[str], separator: str) -> Iterator[list[tuple[int, str]]]:
    """For a cell, what its first and last lines would put in the other columns, read as rows."""
    broken = [c for c, cell in enumerate(row) if "\n" in cell]
    for c in broken or range(len(row)):  # a line break at a cell's edge has been trimmed
        after = len(row) - c - 1
        ending = row[c].partition("\n")[0].rsplit(separator, after)[1:]
        beginning = row[c].rpartition("\n")[2].split(separator, c)[:-1]
        if len(row) > 1 and len(ending) == after and len(beginning) == c:
            pieces = [*enumerate(beginning), *enumerate(ending, c + 1)]
            yield [(column, piece.strip().casefold()) for column, piece in pieces]
