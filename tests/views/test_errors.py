from xml.etree import ElementTree

import numpy as np
import pytest

from lecture_lib.views.errors import confusion_browser

GOLD = ["cat", "cat", "dog", "dog", "dog", "eel"]
GUESS = ["cat", "dog", "cat", "cat", "dog", "eel"]


def texts(view):
    return [
        text.text
        for text in ElementTree.fromstring(view.picture.frame["svg"]).iterfind(".//{*}text")
    ]


def listed(view):
    return [int(text.split()[1]) for text in texts(view) if text.startswith("example")]


def cells(view):
    ax = view._backdrop(view.values())[1][0]
    return {text.get_position()[::-1]: int(text.get_text()) for text in ax.texts}


def test_rows_are_true_labels_and_columns_are_predicted():
    counts = cells(confusion_browser(GOLD, GUESS))
    assert (counts[0, 1], counts[1, 0], counts[2, 2]) == (1, 2, 1)
    counts = cells(confusion_browser(GOLD, GUESS, order=["eel", "dog", "cat", "fox"]))
    assert (counts[2, 1], counts[1, 2], counts[0, 0]) == (1, 2, 1)


def test_it_opens_on_the_mistakes_with_the_worst_first():
    view = confusion_browser(GOLD, GUESS, badness=[9, 1, 2, 3, 9, 9])
    assert listed(view) == [4, 3, 2]
    assert "3 of 6 are right (50.0%)" in view.caption


def test_the_menus_choose_a_row_a_column_or_a_cell():
    view = confusion_browser(GOLD, GUESS)
    assert listed(view.set(true="dog")) == [3, 4]
    assert listed(view.set(predicted="dog")) == [5]
    assert listed(view.set(true="(any)")) == [2]
    assert listed(view.set(true="eel")) == []


def test_the_slider_reaches_every_case_and_starts_again_for_another_cell():
    view = confusion_browser([0] * 12 + [1] * 8, [1] * 12 + [0] * 8)
    assert listed(view.set(case=20)) == [16, 17, 18, 19, 20]
    view.controls["true"].value = "1"
    assert listed(view) == [13, 14, 15, 16, 17]
    assert view.controls["case"].max == 8


def test_revealed_text_shows_only_when_asked_for_and_stays_text():
    view = confusion_browser(GOLD, GUESS, reveal=lambda n: "<b>& $5 and $6")
    assert "$5" not in repr(view.picture.frame)
    assert "<b>& $5 and $6" in texts(view.set(revealed=True))


def test_with_many_labels_no_mistake_is_lost():
    gold, guess = np.random.default_rng(0).integers(49, size=(2, 3000))
    view = confusion_browser(gold, guess)
    wrong = [n for (row, column), n in cells(view).items() if row != column or row == 16]
    assert sum(wrong) == (gold != guess).sum()
    assert len(view.controls["true"].options) == 50


@pytest.mark.parametrize("labels", [["a"], ["a", "b"]])
def test_a_perfect_model_has_no_mistakes(labels):
    assert "Mistakes: 0" in confusion_browser(labels, labels).caption


@pytest.mark.parametrize("options", [{"badness": [1]}, {"order": ["cat"]}])
def test_bad_options_are_named(options):
    with pytest.raises(ValueError, match=next(iter(options))):
        confusion_browser(GOLD, GUESS, **options)
