"""What lesson 04 says that its controls will do."""

from math import exp, log
from unittest import mock

import pytest

from lecture_lib import BagOfWords, MultinomialNB
from lecture_lib.data.toy_texts import film_reviews, headlines, spam_messages
from lecture_lib.exercises.naive_bayes import free_call, smoothed_estimate
from lecture_lib.views import naive_bayes as views
from lecture_lib.views import word_evidence as evidence


def bars(view, **values):
    with mock.patch.object(evidence, "draw_score_bars", wraps=evidence.draw_score_bars) as draw:
        view.set(**values)
    return {name: weight * value for name, weight, value in draw.call_args.args[1]}


def test_the_grid_counts_messages():
    view = views.count_by_hand(*spam_messages(), word="now")
    assert "2 of the 4 spam messages, so P(now | spam) = 0.50" in view.caption
    assert "2 of the 6 ham messages, so P(now | ham) = 0.33" in view.caption
    assert "0 of the 4 spam" in view.set(word="lunch").caption


def test_the_prior_changes_only_its_own_bar_and_can_overturn_the_label():
    view = views.spam_evidence(*spam_messages(), "win free money lunch")
    before = bars(view)
    assert "label is spam" in view.caption
    assert bars(view, prior=0.02) == pytest.approx(before | {"prior": log(2 / 98)})
    assert "label is ham" in view.caption


def test_smoothing_shrinks_the_evidence_and_none_brings_back_the_vetoes():
    view = views.spam_evidence(*spam_messages(), "win free money lunch")
    light, usual, heavy = (bars(view, smoothing=alpha) for alpha in (0.1, 1, 10))
    for name in light.keys() - {"prior"}:
        assert abs(light[name]) > abs(usual[name]) > abs(heavy[name])
    assert "rule out every label" in view.set(smoothing=0).picture.problem
    assert "−∞" in view.set(text="free money lunch").caption


def test_each_copy_adds_the_same_evidence_until_the_label_is_wrong():
    view = views.duplicated_word(*spam_messages(), "free lunch today", word="free")
    once = sum(bars(view).values())
    assert "label is ham" in view.caption
    score = sum(bars(view, copies=7).values())
    assert score == pytest.approx(once + 6 * log((4 / 6) / (2 / 8)))
    assert f"spam, with probability {1 / (1 + exp(-score)):.3f}" in view.caption
    assert score > log(0.95 / 0.05)
    assert "others" not in view.picture.frame["svg"]  # every copy has a bar of its own


def test_counts_and_occurrence_disagree_and_neither_sees_word_order():
    text = "great acting but boring, boring, boring"
    view = views.counts_or_occurrence(*film_reviews(), text)
    for kind, label in [("word counts", "negative"), ("word occurrence", "positive")]:
        assert f"label is {label}" in view.set(kind=kind, text=text).caption
        assert bars(view, text="good, not bad") == bars(view, text="bad, not good")


def test_weather_needs_both_snow_and_wind_to_win():
    lines, topics = headlines()
    bag = BagOfWords(counts=True)
    model = MultinomialNB().fit(bag.fit_transform(lines), topics)
    view = evidence.word_evidence(lambda: (bag, model), "heavy rain stops the match")
    drawn = bars(view)
    assert "sport against weather" in view.caption
    assert [name for name, length in drawn.items() if length < 0] == ["“heavy”", "“rain”"]
    assert drawn["“the”"] > 1
    assert "sport against weather" in view.set(text="heavy rain stops the match snow").caption
    assert "weather against sport" in view.set(text="heavy rain stops the match snow wind").caption


def test_the_exercises_agree_with_paper():
    assert free_call.answer == pytest.approx(9 / 13)
    assert "left out the prior" in free_call.judge("27/35").text
    assert smoothed_estimate.reference(0, 4, 1) == pytest.approx(1 / 6)
