"""Labels that differ only in case or spaces are one label."""

import unicodedata
from collections import Counter, defaultdict
from collections.abc import Iterable

from lecture_lib.data.files import listed, shown


def folded(label: str) -> str:
    return "".join(unicodedata.normalize("NFC", label).casefold().split())


def usual_spellings(labels: Iterable[str], notes: list[str]) -> dict[str, str]:
    """For each spelling, the commonest spelling of its label. In a tie, lower case wins."""
    counts = Counter(labels)
    groups = defaultdict(list)
    for spelling in counts:
        groups[folded(spelling)].append(spelling)
    usual = {}
    for group in groups.values():
        usual |= dict.fromkeys(group, max(group, key=lambda one: (counts[one], one.islower())))
    if changes := [f"{shown(old)} as {shown(new)}" for old, new in usual.items() if old != new]:
        notes.append(f"Spellings were unified: read {listed(changes)}.")
    return usual
