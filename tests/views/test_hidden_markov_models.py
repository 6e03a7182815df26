"""What lesson 10 says that its views will do."""

import math
import re
from fractions import Fraction
from itertools import product

import numpy as np
import pytest
from scipy import stats

from lecture_lib import HMM
from lecture_lib.data.election import Election
from lecture_lib.data.tagged_examples import penn_corpus
from lecture_lib.exercises import hidden_markov_models as exercises
from lecture_lib.views.hidden_markov_models import count_a_tag, score_a_tagging
from lecture_lib.views.hidden_markov_models_plots import correlated_polls, underflow

WORDS = ["the", "dog", "saw", "the", "saw"]
WORD_BY_WORD = ["DT", "NN", "VBD", "DT", "VBD"]


def exact_chance_of_losing(correlation):
    """Given the shared error, the districts are independent, so a binomial holds."""
    shared = stats.norm.ppf((np.arange(2000) + 0.5) / 2000)
    room = Election.lead / Election.typical_error - math.sqrt(correlation) * shared
    return stats.binom.cdf(12, 25, stats.norm.cdf(room / math.sqrt(1 - correlation))).mean()


def test_correlation_leaves_a_district_alone_and_makes_losing_likelier():
    view, losses = correlated_polls(Election()), []
    for correlation in np.linspace(0, 0.8, 17):
        caption = view.set(correlation=correlation).caption
        district, lost, forecast = map(float, re.findall(r"([\d.]+)%", caption))
        assert district == round(100 * stats.norm.cdf(2 / 4))
        assert lost == pytest.approx(100 * exact_chance_of_losing(correlation), abs=1.2)
        assert forecast == pytest.approx(100 * exact_chance_of_losing(0), abs=0.4)
        losses.append(lost)
    assert losses[-1] > 10 * losses[0]


def test_the_election_is_seeded_and_refuses_an_impossible_correlation():
    assert np.array_equal(Election(50).wins(0.3), Election(50).wins(0.3))
    with pytest.raises(ValueError, match="from 0 to 1"):
        Election(50).wins(1.5)


@pytest.mark.parametrize(
    ("tag", "counted"),
    [
        ("DT", r"tag (\d+) times: NN \1\."),
        ("TO", r"tag 5 times: VB 5\."),
        ("CC", r"tag 4 times: VBD 2,"),
        ("VBD", r"Its 18 words: saw 5,"),
        ("NN", r"Its 20 words: .*saw 3"),
    ],
)
def test_the_counts_are_those_read_off_the_corpus(tag, counted):
    assert re.search(counted, count_a_tag(penn_corpus(), "NNP").set(tag=tag).caption)


def test_the_product_underflows_below_the_smallest_float_and_the_sum_carries_on():
    view = underflow(1e-8)
    for n in (1, 40, 41, 80):
        caption = view.set(n=n).caption
        assert ("exactly 0" in caption) == (Fraction(1, 10 ** (8 * n)) < Fraction(1, 2**1075))
        assert f"−{8 * n * math.log(10):.1f}" in caption


def test_the_transition_overrules_the_emission():
    hmm = HMM().fit(penn_corpus())
    view = score_a_tagging(hmm, WORDS, WORD_BY_WORD)
    assert "higher" in view.caption
    assert "No tagging does better" in view.set(tag4="NN").caption
    assert re.search(r">DT → NN<.*?× 2<", view.picture.frame["svg"], re.DOTALL)
    verb, noun = hmm.emissions(["saw"])[0, [hmm.tags.index("VBD"), hmm.tags.index("NN")]]
    assert verb - 1 < noun < verb


def test_the_bars_add_up_to_the_log_of_the_product():
    hmm = HMM.from_probabilities(
        ["A", "B"], [0.6, 0.4], [[0.7, 0.3], [0.2, 0.8]], {"u": [0.9, 0.5], "v": [0.1, 0.5]}
    )
    view = score_a_tagging(hmm, ["u", "v"], ["A", "A"])
    on_paper = [
        0.6 * 0.9 * 0.7 * 0.1,
        0.6 * 0.9 * 0.3 * 0.5,
        0.4 * 0.5 * 0.2 * 0.1,
        0.4 * 0.5 * 0.8 * 0.5,
    ]
    for (first, second), joint in zip(product("AB", repeat=2), on_paper, strict=True):
        assert f"scores −{-math.log(joint):.2f}." in view.set(tag0=first, tag1=second).caption


def test_the_exercises_answers_are_those_on_paper():
    assert exercises.count_a_transition.answer == pytest.approx(math.log(2 / 4))
    assert exercises.count_a_feature.answer == 2
