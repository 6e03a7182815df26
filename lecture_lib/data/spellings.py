"""Labels that differ only in case or spaces are one label."""

import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Iterable

from lecture_lib.data.files import listed, shown


def folded(label: str) -> str:
    label = "".join(unicodedata.normalize("NFKC", label).casefold().split())
    return re.sub(r"^(-?\d+)\.0+$", r"\1", label) if label.endswith("0") else label  # 1.0 is 1


def usual_spellings(labels: Iterable[str], notes: list[str]) -> dict[str, str]:
    """For each spelling, the commonest spelling of its label. In a tie, lower case wins."""
    counts = Counter(labels)
    groups = defaultdict(list)
    for spelling in counts:
        groups[folded(spelling)].append(spelling)
    usual: dict[str, str] = {}
    for group in groups.values():
        usual |= dict.fromkeys(group, max(group, key=lambda one: (counts[one], one.islower())))
    if changes := [f"{shown(old)} as {shown(new)}" for old, new in usual.items() if old != new]:
        notes.append(f"Spellings were unified: read {listed(changes)}.")
    return usual
