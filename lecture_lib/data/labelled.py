"""Texts and their labels, from CSV or TSV."""

from collections import Counter

from lecture_lib.data.files import FileError, Source, listed, shown
from lecture_lib.data.grid import read_grid
from lecture_lib.data.headers import has_header, is_plain_header
from lecture_lib.data.numerals import is_number
from lecture_lib.data.roles import USUAL_NAMES, Choice, choose_columns
from lecture_lib.data.spellings import folded, usual_spellings


def read_labelled(
    path: Source, *, text: Choice = None, label: Choice = None, notes: list[str] | None = None
) -> tuple[list[str], list[str]]:
    """The texts and their labels.

    `text` and `label` choose the columns, by name or by number from 1.
    What was skipped or assumed is appended to `notes`.
    """
    notes = [] if notes is None else notes
    grid = read_grid(path, notes, is_plain_header)
    text_column, label_column = choose_columns(grid, text, label)
    named = any(
        isinstance(choice, str) and not is_number(choice) and folded(choice) == folded(cells[0])
        for choice, cells in [
            (text, grid.columns[text_column]),
            (label, grid.columns[label_column]),
        ]
    )
    if named or has_header(grid, text_column, label_column):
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
    if counts[labels[0]] == 1 and texts[0].casefold() in USUAL_NAMES["text"]:
        raise FileError(
            f"Line {grid.lines[0]} ({shown(texts[0])}) looks like the header. "
            "Delete the lines above it or, if it is data, move it down."
        )
    if counts[labels[-1]] == 1:
        grid.refuse_totals()
    rows = zip(labels, grid.lines, strict=True)
    if rare := [f"{shown(one)} (line {line})" for one, line in rows if counts[one] == 1]:
        notes.append(f"Check the labels that occur only once: {listed(rare)}.")
    return texts, labels
