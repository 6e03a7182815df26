"""Texts and their labels, from CSV or TSV."""

import re
from collections import Counter
from difflib import get_close_matches

from lecture_lib.data.delimited import Row
from lecture_lib.data.files import FileError, Source, listed, shown
from lecture_lib.data.grid import Grid, read_grid
from lecture_lib.data.numerals import is_number
from lecture_lib.data.roles import USUAL_NAMES, Choice, choose_columns, is_named_as
from lecture_lib.data.spellings import folded, usual_spellings


def read_labelled(
    path: Source, *, text: Choice = None, label: Choice = None, notes: list[str] | None = None
) -> tuple[list[str], list[str]]:
    """The texts and their labels.

    `text` and `label` choose the columns, by name or by number from 1.
    What was skipped or assumed is appended to `notes`.
    """
    notes = [] if notes is None else notes
    grid = read_grid(path, notes, _is_plain_header)
    text_column, label_column = choose_columns(grid, text, label)
    named = any(
        isinstance(choice, str) and not is_number(choice) and folded(choice) == folded(cells[0])
        for choice, cells in [
            (text, grid.columns[text_column]),
            (label, grid.columns[label_column]),
        ]
    )
    if named or _has_header(grid, text_column, label_column):
        names = grid.take_header(notes)
    else:
        names = grid.take_no_header(notes)
    notes.append(
        f"The texts are in {shown(names[text_column])}, "
        f"and the labels in {shown(names[label_column])}."
    )
    texts, labels = grid.columns[text_column], grid.columns[label_column]
    for role, cells in [("text", texts), ("label", labels)]:
        if "" in cells:
            line = grid.lines[cells.index("")]
            raise FileError(f"Line {line} has no {role}. Fill it in, or delete the row.")

    usual = usual_spellings(labels, notes)
    labels = [usual[spelling] for spelling in labels]
    counts = Counter(labels)
    if counts[labels[-1]] == 1:
        grid.refuse_totals()
    rows = zip(labels, grid.lines, strict=True)
    if rare := [f"{shown(one)} (line {line})" for one, line in rows if counts[one] == 1]:
        notes.append(f"Check the labels that occur only once: {listed(rare)}.")
    return texts, labels


def _is_plain_header(row: Row, rows: list[Row]) -> bool:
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


def _has_header(grid: Grid, text_column: int, label_column: int) -> bool:
    first_text, *texts = grid.columns[text_column]
    first_label, *labels = map(folded, grid.columns[label_column])
    # A header comes again where two files were joined, and that does not make it a label.
    others = Counter(
        label
        for text, label in zip(texts, labels, strict=True)
        if (text, label) != (first_text, first_label)
    )
    text_name, label_name = first_text.casefold(), grid.columns[label_column][0]
    if text_name in USUAL_NAMES["text"] and first_label in USUAL_NAMES["label"]:
        return True
    if first_label in others or is_number(first_label) or not first_label:
        return False
    if first_label in USUAL_NAMES["label"] and len(first_text.split()) <= 3:
        return True

    # The first label occurs nowhere else: it names the column, or is rare, or is mistyped.
    words = len(first_text.split())
    is_name = words <= 3 and not re.search(r"[.,!?]", first_text)
    over_numbers = any(
        len(cells) > 2 and cells[0] and not is_number(cells[0]) and all(map(is_number, cells[1:]))
        for cells in grid.columns.values()
    )
    settled = len(others) > 1 and min(others.values()) > 1
    lone_word = is_name and words == 1 and sum(" " in text for text in texts) > 0.8 * len(texts)
    mistyped = get_close_matches(first_label[:60], [label[:60] for label in others], 1, 0.8)
    if is_name and not mistyped:
        if over_numbers or text_name in USUAL_NAMES["text"]:
            return True
        if is_named_as("text", first_text) and (settled or is_named_as("label", label_name)):
            return True
        if lone_word and settled and len(texts) >= 8:
            return True
    is_question = label_name.endswith("?") or (is_named_as("label", label_name) and settled)
    if over_numbers or is_question or (not mistyped and (lone_word or (is_name and settled))):
        raise FileError(
            f"Line {grid.lines[0]} could be a header or the only row labelled {shown(label_name)}. "
            f"If it is a header, name the column: label={shown(label_name)}. "
            "If it is data, put a header such as text,label above it."
        )
    return False
