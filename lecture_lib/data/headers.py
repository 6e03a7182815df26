"""Whether the first row of a file of labelled texts is a header or data."""

import re
from collections import Counter

from lecture_lib.data.delimited import Row
from lecture_lib.data.files import FileError, shown
from lecture_lib.data.grid import Grid
from lecture_lib.data.numerals import is_date, is_number
from lecture_lib.data.roles import USUAL_NAMES, is_named_as
from lecture_lib.data.spellings import folded

ENOUGH_ROWS = 10  # for a first label that never comes again to be suspect


def is_plain_header(row: Row, rows: list[Row]) -> bool:
    """Whether the row says something like text,label, and nothing above it has a real label."""
    names = [cell[:60].casefold() for cell in row.cells]
    label_columns = [c for c, name in enumerate(names) if name in USUAL_NAMES["label"]]
    if not label_columns or USUAL_NAMES["text"].isdisjoint(names):
        return False
    c = label_columns[0]
    labels = [(other.line, folded(other.cells[c])) for other in rows if len(other.cells) > c]
    above = {label for line, label in labels if line < row.line}
    if above.isdisjoint(label for line, label in labels if line > row.line):
        return True
    raise FileError(f"Line {row.line} looks like the header, but has data above it. Move it up.")


def has_header(grid: Grid, text_column: int, label_column: int) -> bool:
    """A row is dropped as a header only on good evidence. In doubt, this asks."""
    text, *texts = grid.columns[text_column]
    label, *labels = grid.columns[label_column]
    if text.casefold() in USUAL_NAMES["text"] and label.casefold() in USUAL_NAMES["label"]:
        return True
    # A header comes again where two files were joined, and that does not make it a label.
    labels = [row[1] for row in zip(texts, labels, strict=True) if row != (text, label)]
    counts = Counter(map(folded, labels))
    if not label or label in labels or is_number(label):
        return False
    if folded(label) in counts:
        return text.casefold() in USUAL_NAMES["text"]  # as in Message,Spam

    # The first label occurs nowhere else: it is the column's name, or a rare label.
    is_short = len(text.split()) <= 3 and not re.search(r"[.,!?]", text)
    lone_word = is_short and " " not in text and sum(" " in t for t in texts) > 0.8 * len(texts)
    others_recur = len(counts) > 1 and min(counts.values()) > 1
    stands_out = len(counts) > 1 and _style(label) not in map(_style, set(labels))
    over_numbers = {c for c, cells in grid.columns.items() if _is_word_over_numbers(cells)}
    if over_numbers - {label_column}:
        return True
    if is_short and (
        over_numbers
        or text.casefold() in USUAL_NAMES["text"]
        or label.casefold() in USUAL_NAMES["label"]
        or (is_named_as("text", text) and is_named_as("label", label))
        or (stands_out and others_recur and (lone_word or is_named_as("text", text)))
    ):
        return True
    like_a_name = "?" in label or label.casefold() in USUAL_NAMES["label"]
    suspect = len(labels) >= ENOUGH_ROWS or (others_recur and (is_short or stands_out))
    if suspect or over_numbers or lone_word or like_a_name:
        raise FileError(
            f"Line {grid.lines[0]} could be a header or the only row labelled {shown(label)}. "
            f"If it is a header, name the column: label={shown(label)}. "
            "If it is data, put a header such as text,label above it."
        )
    return False


def _style(cell: str) -> tuple[bool, bool]:
    return cell[:1].isupper(), bool(re.search(r"[\d_]", cell))


def _is_word_over_numbers(cells: list[str]) -> bool:
    numeric = (is_number(cell) or is_date(cell) for cell in cells)
    return len(cells) > 2 and bool(cells[0]) and not next(numeric) and all(numeric)
