"""Cutting a text into words, in any script that puts spaces or punctuation between them."""

import re
import unicodedata
from collections.abc import Container

import regex

# Accents, vowel signs and the joiners of Persian and Indic scripts continue a word.
_LETTERS = r"[\p{L}\p{N}][\p{L}\p{N}\p{M}\u200c\u200d]*+"
_WORD = regex.compile(rf"{_LETTERS}(?:'{_LETTERS})*+")
_BLANK_OUT_SIGNS = bytes(c if chr(c).isalnum() or chr(c) == "'" else ord(" ") for c in range(256))
_LOOSE_APOSTROPHE = re.compile(r"'(?:(?<!\w')|(?!\w))")
_TREEBANK_WORD = regex.compile(
    rf"""
      (?:https?://|www\.) [^\s<>"]* [\w/]                    # a web address
    | \w[\w.+-]{{0,63}} @ [\w-]+ (?:\.[\w-]+)+               # an e-mail address
    | \d++ (?:[.,:/]\d++)++ \p{{L}}*                         # 3.5  1,000  12:30
    | (?:\p{{L}}\.){{2,8}}+ (?!\w)                           # U.S.  e.g.
    | {_WORD.pattern}
    | [.!?]{{2,}} | -{{2,}}                                  # ...  ?!  --
    | (?=[^\s\p{{Cc}}\p{{Cf}}]) \X                           # any other visible sign
    """,
    regex.VERBOSE,
)


def normalise(text: str) -> str:
    """One spelling for what looks the same: composed accents, straight apostrophes."""
    if not isinstance(text, str):
        raise ValueError(f"A text must be a string, but this is of type {type(text).__name__}.")
    soft_hyphen = "\u00ad"
    return unicodedata.normalize("NFC", text.replace("’", "'").replace(soft_hyphen, ""))


def tokenize(text: str) -> list[str]:
    """The words of a text in lower case, without the punctuation. "don't" is one word."""
    text = normalise(text).lower()
    if text.isascii():
        # The same words as below, three times as fast: blank out all else, and split at blanks.
        text = text.encode().translate(_BLANK_OUT_SIGNS).decode()
        return (_LOOSE_APOSTROPHE.sub(" ", text) if "'" in text else text).split()
    # Some small letters have a composed form that their capitals lack.
    return _WORD.findall(unicodedata.normalize("NFC", text))


def split_words(text: str, known: Container[str] = ()) -> list[str]:
    """The words of a sentence for a tagger: case is kept, and punctuation stands alone.

    Where an apostrophe divides a word depends on the language. Give the words of a treebank as
    `known` to follow its habit ("do n't", "l' homme"); otherwise such a word stays whole.
    """
    words = _TREEBANK_WORD.findall(normalise(text))
    return [part for word in words for part in _split_at_apostrophe(word, known)]


def _split_at_apostrophe(word: str, known: Container[str]) -> list[str]:
    at = word.rfind("'")
    if at > 0 and word not in known:
        for cut in (at - 1, at, at + 1):
            head, tail = word[:cut], word[cut:]
            clitic = tail if cut <= at else head
            if head and tail and clitic.lower() in known:
                return [head, tail]
    return [word]
