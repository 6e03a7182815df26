"""Which column holds the texts, and which the labels."""

import re

from lecture_lib.data.files import FileError, listed, shown
from lecture_lib.data.grid import Grid
from lecture_lib.data.numerals import is_date, is_number
from lecture_lib.data.spellings import folded

Choice = str | int | None

_NAMES = {
    "text": "text message sentence review comment tweet body content document email sms utterance "
    "feedback question headline description word "
    "texto texte testo tekst mensaje frase nachricht satz kommentar",
    "label": "label class category categories tag target sentiment topic type intent rating "
    "polarity genre kind etiqueta clase categoría étiquette classe catégorie kategorie klasse",
}
USUAL_NAMES = {
    role: {name + plural for name in names.split() for plural in ("", "s")}
    for role, names in _NAMES.items()
}


def is_named_as(role: str, cell: str) -> bool:
    """Whether the cell reads like a name for the role, as 'Review text' does for 'text'."""
    words = re.split(r"[\s_-]+", cell[:60].casefold())
    return len(words) <= 3 and not USUAL_NAMES[role].isdisjoint(words)


def choose_columns(grid: Grid, text: Choice, label: Choice) -> tuple[int, int]:
    """The numbers of the text column and the label column."""
    if len(grid.columns) < 2:
        raise FileError(
            f"Line {grid.lines[0]} has only one column. Each row needs a text and its label, "
            "with a comma, a semicolon or a tab between them."
        )
    asked = {"text": text, "label": label}
    chosen = {role: _find(grid, choice) for role, choice in asked.items() if choice is not None}
    if len(set(chosen.values())) < len(chosen):
        raise FileError("The texts and the labels must be in different columns.")
    for c, cell in grid.first_row.items():
        role = folded(cell)
        if role in asked and c not in chosen.values() and grid.columns[c].count(cell) < 3:
            chosen.setdefault(role, c)
    if len(chosen) < 2:
        chosen |= _guess(grid, chosen)
    if missing := [role for role in asked if role not in chosen]:
        options = " and ".join(f"{role}=" for role in missing)
        raise FileError(
            f"It is not clear which column holds the {' and which the '.join(missing)}. Choose "
            f"with {options}, by name or number. {_options(grid)}"
        )
    return chosen["text"], chosen["label"]


def _find(grid: Grid, choice: str | int) -> int:
    name = folded(str(choice))
    if isinstance(choice, str):
        found = [c for c, cell in grid.first_row.items() if folded(cell) == name]
        if len(found) > 1:
            raise FileError(f"Two columns are called {shown(choice)}. Choose one by its number.")
        if found and not name.isdecimal():
            return found[0]
    for c in grid.columns:
        if name in (str(c), f"column{c}"):
            return c
    raise FileError(f"There is no column {choice!r}. {_options(grid)}")


def _options(grid: Grid) -> str:
    columns = [f"{c} ({shown(cell)})" for c, cell in grid.first_row.items()]
    return f"The columns, counted from 1, are {listed(columns)}."


def _guess(grid: Grid, chosen: dict[str, int]) -> dict[str, int]:
    """Labels are short and repeat; texts are long and do not."""
    free = {c: cells for c, cells in grid.columns.items() if c not in chosen.values()}
    missing = [role for role in USUAL_NAMES if role not in chosen]
    if len(free) > len(missing):
        free = {c: cells for c, cells in free.items() if any(cells[1:]) and not _is_id(cells)}
    if len(free) == len(missing) == 1:
        candidates = {missing[0]: list(free)}
    elif len(free) == len(missing):
        a, b = free
        pairs = [(t, la) for t, la in [(a, b), (b, a)] if _reads_as_text(free[t], free[la])]
        candidates = {"text": [t for t, _ in pairs], "label": [la for _, la in pairs]}
        if not pairs:
            candidates = {role: [a, b] for role in missing}
    else:
        repeating = {c for c, cells in free.items() if _variety(cells[1:]) <= 0.7}
        candidates = {
            "text": [c for c in free if c not in repeating],
            "label": [c for c in free if c in repeating and len(set(free[c][1:])) > 1],
        }
    guessed = {}
    for role in missing:
        found = [c for c in candidates[role] if _could_be(role, free[c])]
        if len(candidates[role]) > 1:
            named = [c for c in free if is_named_as(role, free[c][0]) and _could_be(role, free[c])]
            found = named if len(free) == 2 or len(found) > 1 else found
        if len(found) == 1:
            guessed[role] = found[0]
    return guessed if len(set(guessed.values())) == len(guessed) else {}


def _reads_as_text(cells: list[str], others: list[str]) -> bool:
    variety, other_variety = _variety(cells), _variety(others)
    if variety == other_variety:
        return _spaces(cells) > 2 * _spaces(others) or all(map(is_number, others))
    wordier = _spaces(cells) >= _spaces(others)
    return variety > other_variety if wordier else variety >= 2 * other_variety


def _could_be(role: str, cells: list[str]) -> bool:
    if role == "text":
        return not all(map(is_number, cells[1:] or cells))
    if len(cells) > 2 and _is_id(cells):
        return False
    return len(cells) < 10 or _variety(cells) < 0.95


def _is_id(cells: list[str]) -> bool:
    """Row numbers, codes or time stamps."""
    if all(map(is_date, cells[1:])):
        return True
    codes = (re.fullmatch(r"[\d\s:/.-]+|(?=\S*\d)\S+", cell) for cell in cells[1:])
    return _variety(cells) == 1 and all(codes) and set(cells[1:]) != {"0", "1"}


def _variety(cells: list[str]) -> float:
    return len({cell.casefold() for cell in cells}) / max(len(cells), 1)


def _spaces(cells: list[str]) -> int:
    return sum(cell.count(" ") for cell in cells)
