"""Tagged sentences, from CoNLL-U or from lines of word/TAG."""

import re
from collections.abc import Iterator

from lecture_lib.data.files import FileError, Source, lines_of, read_text, shown

Sentence = list[tuple[str, str]]

_TAG_FIELD = {"upos": 3, "xpos": 4}


def read_tagged(
    path: Source, *, tags: str = "upos", notes: list[str] | None = None
) -> list[Sentence]:
    """Sentences of (word, tag)."""
    if tags not in _TAG_FIELD:
        raise ValueError(f"tags must be 'upos' or 'xpos', not {tags!r}.")
    text = read_text(path, [] if notes is None else notes)
    if re.search(r"^1\t[^\t\n]*\t", text, re.MULTILINE):
        return list(_conllu(text, tags))
    return list(_slashed(text))


def _conllu(text: str, tags: str) -> Iterator[Sentence]:
    pairs: dict[tuple[str, str], tuple[str, str]] = {}
    sentence: Sentence = []
    for line in lines_of(text):
        fields = line.split("\t", 5)
        if fields[0].isdecimal():
            pair = fields[1], fields[_TAG_FIELD[tags]]
            sentence.append(pairs.setdefault(pair, pair))
        elif line.isspace() and sentence:
            yield sentence
            sentence = []
    if sentence:
        yield sentence


def _slashed(text: str) -> Iterator[Sentence]:
    for number, line in enumerate(lines_of(text), 1):
        sentence = []
        for token in line.split():
            word, _, tag = token.rpartition("/")
            if not word or not tag:
                raise FileError(f"Line {number}: {shown(token)} is not written as word/TAG.")
            sentence.append((word, tag))
        if sentence:
            yield sentence
