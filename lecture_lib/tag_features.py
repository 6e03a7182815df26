"""The features of a word in its sentence. Paired with a tag, each gets a weight of its own."""

from collections.abc import Callable, Iterable
from functools import partial
from itertools import groupby
from typing import NamedTuple

EDGE = "<edge>"  # what a template reads beyond either end of the sentence


class Template(NamedTuple):
    """A family of features: `read` applied to the words at these offsets from the current one."""

    name: str
    group: str
    read: Callable[[str], str]
    offsets: tuple[int, ...] = (0,)

    def feature(self, values: Iterable[str]) -> str:
        """The name of one feature of the family, such as "suffix 2 = ed"."""
        value = " ".join(values)
        return f"{self.name} = {value}" if value else self.name


def shape(word: str) -> str:
    """The word's runs of capitals, other letters and digits: "McCoy-42" is "XxXx-0"."""
    if word.isalpha() and word[1:].islower():  # most words, quickly
        return "Xx" if word[0].isupper() else "x"
    kinds = (
        "X" if c.isupper() else "x" if c.isalpha() else "0" if c.isdigit() else c for c in word
    )
    return "".join([kind for kind, _ in groupby(kinds)])


def suffix(length: int) -> Callable[[str], str]:
    return partial(_letters, slice(-length, None))


def prefix(length: int) -> Callable[[str], str]:
    return partial(_letters, slice(length))


def _letters(which: slice, word: str) -> str:
    return word[which].lower()


# Templates that share a function share the work of reading each word.
_last_2, _last_3 = suffix(2), suffix(3)

TEMPLATES = (
    Template("bias", "bias", prefix(0)),
    Template("word", "word", str.lower),
    Template("suffix 1", "suffix", suffix(1)),
    Template("suffix 2", "suffix", _last_2),
    Template("suffix 3", "suffix", _last_3),
    Template("suffix 4", "suffix", suffix(4)),
    Template("suffix 5", "suffix", suffix(5)),
    Template("prefix 1", "prefix", prefix(1)),
    Template("prefix 2", "prefix", prefix(2)),
    Template("prefix 3", "prefix", prefix(3)),
    Template("prefix 4", "prefix", prefix(4)),
    Template("shape", "shape", shape),
    Template("exact word", "shape", str),
    Template("previous word", "neighbours", str.lower, (-1,)),
    Template("next word", "neighbours", str.lower, (1,)),
    Template("word 2 before", "neighbours", str.lower, (-2,)),
    Template("word 2 after", "neighbours", str.lower, (2,)),
    Template("previous suffix", "neighbours", _last_3, (-1,)),
    Template("next suffix", "neighbours", _last_3, (1,)),
    Template("previous shape", "neighbours", shape, (-1,)),
    Template("next shape", "neighbours", shape, (1,)),
    Template("pair with previous", "neighbours", str.lower, (-1, 0)),
    Template("pair with next", "neighbours", str.lower, (0, 1)),
    Template("suffixes with previous", "neighbours", _last_2, (-1, 0)),
    Template("suffixes with next", "neighbours", _last_2, (0, 1)),
    Template("three shapes", "neighbours", shape, (-1, 0, 1)),
)
GROUPS = tuple(dict.fromkeys(template.group for template in TEMPLATES))


def choose_templates(features: Iterable[str | Template]) -> list[Template]:
    """The templates that have these names or groups, followed by any of your own."""
    features = [features] if isinstance(features, str | Template) else list(features)
    own = [feature for feature in features if isinstance(feature, Template)]
    for feature in features:
        if feature not in (*own, *GROUPS, *(template.name for template in TEMPLATES)):
            raise ValueError(f"There is no feature {feature!r}. The groups: {', '.join(GROUPS)}.")
    if not features:
        raise ValueError(f"features needs at least one of: {', '.join(GROUPS)}.")
    return [t for t in TEMPLATES if t.name in features or t.group in features] + own
