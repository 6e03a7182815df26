"""Texts and their labels, from CSV or TSV."""

import csv

from lecture_lib.data.files import Source, lines_of, read_text


def read_labelled(
    path: Source,
    *,
    text: str | int | None = None,
    label: str | int | None = None,
    notes: list[str] | None = None,
) -> tuple[list[str], list[str]]:
    """The texts and their labels, from a file of two columns with no header."""
    content = read_text(path, [] if notes is None else notes)
    if "\t" in content:
        rows = [line.split("\t") for line in lines_of(content) if line.strip()]
    else:
        rows = [row for row in csv.reader(lines_of(content)) if row]
    columns = [[cell.strip() for cell in column] for column in zip(*rows, strict=True)]
    labels, texts = sorted(columns, key=lambda column: len(set(column)))
    return texts, labels
