"""From a file on disk, or an upload held in memory, to its text."""

import os
import re
from collections.abc import Iterator
from pathlib import Path
from typing import BinaryIO

Source = str | os.PathLike[str] | BinaryIO

MAX_MEGABYTES = 20

_NOT_TEXT = {
    b"PK\x03\x04": "an Excel workbook, a Word document or a zip archive",
    b"\xd0\xcf\x11\xe0": "an old Excel or Word file",
    b"%PDF-": "a PDF",
    b"{\\rtf": "a rich-text document",
    b"\x1f\x8b": "a compressed archive",
}
_SAVE_AS_TEXT = "Save it as 'CSV UTF-8' or as plain text, and use that file."


class FileError(ValueError):
    """A file that cannot be read, or could be read in more than one way."""

    def _render_traceback_(self) -> list[str]:
        """IPython shows these lines in place of a traceback."""
        return str(self).split("\n")


def read_text(source: Source, notes: list[str]) -> str:
    """The file's text, with every line ending in a plain line feed."""
    from bs4 import UnicodeDammit

    data = _read_bytes(source)
    if not data.strip(b" \t\r\n\xef\xbb\xbf\xff\xfe"):  # spaces and byte-order marks
        raise FileError("The file is empty.")
    for signature, kind in _NOT_TEXT.items():
        if data.startswith(signature):
            raise FileError(f"This file is {kind}, not plain text. {_SAVE_AS_TEXT}")
    decoded = UnicodeDammit(data, user_encodings=["utf-8", "windows-1252"])
    text = decoded.unicode_markup or ""
    if "\0" in text or decoded.contains_replacement_characters:
        raise FileError(f"This file does not look like plain text. {_SAVE_AS_TEXT}")
    if not str(decoded.original_encoding).startswith("utf"):
        if b"\r" in data and b"\r\n" not in data and not data.isascii():
            # Mac Roman cannot be told from Windows-1252
            line = re.split(rb"[\x80-\xff]", data, maxsplit=1)[0].count(b"\r") + 1
            raise FileError(
                f"Line {line} has a letter that 'CSV (Macintosh)' does not keep safely. "
                "Save the file as 'CSV UTF-8'."
            )
        notes.append(
            f"The file is not UTF-8, so it was read as {decoded.original_encoding}. "
            "If letters look wrong, save it as UTF-8."
        )
    # \r\r\n is what Python's csv module writes on Windows without newline="".
    text = text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n")
    return text.replace("\ufeff", "")  # files joined end to end keep their byte-order marks


def lines_of(text: str) -> Iterator[str]:
    """One line at a time, with its line feed. `splitlines` would also break at U+0085."""
    return (line[0] for line in re.finditer(r"[^\n]*\n|[^\n]+", text))


def shown(value: str) -> str:
    """A piece of the file, cut short and quoted for a message."""
    return repr(value if len(value) <= 40 else value[:39] + "…")


def listed(items: list[str], most: int = 8) -> str:
    rest = f" and {len(items) - most:,} more" if len(items) > most else ""
    return ", ".join(items[:most]) + rest


def _read_bytes(source: Source) -> bytes:
    if source == "":
        raise FileError("Give the name of a file.")
    if not isinstance(source, str | os.PathLike):
        return _read_within_limit(source)
    path = Path(os.path.expanduser(source))
    try:
        if path.is_dir():
            raise FileError(f"'{path}' is a folder. Name a file inside it.")
        if not path.is_file():
            raise FileError(f"There is no file at '{path.absolute()}'. Check its name and folder.")
        with path.open("rb") as file:
            return _read_within_limit(file)
    except OSError as error:
        raise FileError(f"{shown(path.name)} cannot be opened: {error.strerror}.") from None


def _read_within_limit(file: BinaryIO) -> bytes:
    if not hasattr(file, "seek") or not isinstance(file.read(0), bytes):
        raise FileError("Give the name of a file, or its bytes as io.BytesIO(content).")
    size = file.seek(0, os.SEEK_END)
    if size > MAX_MEGABYTES * 10**6:
        raise FileError(
            f"The file is {size / 10**6:,.1f} MB, and the limit is {MAX_MEGABYTES} MB. "
            "Save a part of it, and use that."
        )
    file.seek(0)
    return file.read()
