import io

import pytest

from lecture_lib.data import treebanks
from lecture_lib.data.treebanks import read_tagged


def read(content, **options):
    return read_tagged(io.BytesIO(content.encode()), **options)


def line(position, word, upos="_", xpos="_"):
    return "\t".join([position, word, "_", upos, xpos, *"_____"]) + "\n"


FIRST = (
    "# text = Don't\n"
    + line("1-2", "Don't")
    + line("1", "Do", "AUX", "VB")
    + line("2", "n't", "PART", "RB")
    + line("2.1", "go", "VERB", "VB")
)
SECOND = line("1", "#", "SYM", "NN")


@pytest.mark.parametrize("between", ["\n", "", " \n\n", "\t\t\n"])
@pytest.mark.parametrize("gap", ["\t", "    "])
def test_conllu_gives_only_the_words(between, gap):
    content = (FIRST + between + SECOND).replace("\t", gap)
    assert read(content) == [[("Do", "AUX"), ("n't", "PART")], [("#", "SYM")]]
    assert read(content, tags="xpos") == [[("Do", "VB"), ("n't", "RB")], [("#", "NN")]]


def test_word_tag_lines():
    assert read('# a comment\n#/SYM 1/2/NUM\tand/or/C\n\n"a/D ,/, b/d c/D"\n"/Q x/C "/Q') == [
        [("#", "SYM"), ("1/2", "NUM"), ("and/or", "C")],
        [("a", "D"), (",", ","), ("b", "D"), ("c", "D")],
        [('"', "Q"), ("x", "C"), ('"', "Q")],
    ]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("a/D b/N\nthe/D dog runs/V", "Line 2: 'dog' is not written as word/TAG"),
        ("a/D b/", "Line 1: 'b/'"),
        ("it/PRO runs/V.", "Line 1: punctuation is stuck"),
        ("a/D b/N\n" * 20 + "b/N and/or b/N", "Line 21: in 'and/or', 'or' is unlike"),
        ("a/D b/N\na/D b/N./P", "Line 2: .* a space is missing"),
        ("a/D\nb/N\n\na/D\nc/N", "Every line has only one word"),
        ("# nothing here", "no tagged words"),
        (SECOND + line("3", "b", "X"), "Line 2 is numbered '3', where word 2"),
        (SECOND + line("2", "b"), "Line 2: 'b' has no upos tag"),
        (SECOND + "2\tcut\tcut\tVE", "Line 2 .* 10 fields"),
    ],
)
def test_messages_name_the_line_and_the_cause(content, cause):
    with pytest.raises(ValueError, match=cause):
        read(content)


def test_an_unknown_tag_set():
    with pytest.raises(ValueError, match="'upos' or 'xpos'"):
        read(SECOND, tags="penn")


def test_the_limit(monkeypatch):
    monkeypatch.setattr(treebanks, "MAX_WORDS", 2)
    with pytest.raises(ValueError, match="limit of 2 words"):
        read("a/D b/N c/V")
