import itertools
import math
import re

import numpy as np
import pytest

from lecture_lib import HMM, lecture_hmm
from lecture_lib.data.tagged_examples import small_corpus
from lecture_lib.exercises.fill_in_trellis import fill_in_trellis, judge_cell, rounded_trellis
from lecture_lib.exercises.viterbi import spot_the_slip
from lecture_lib.views.trellis import trellis_player, typed_words
from lecture_lib.views.viterbi import flip_the_path, greedy_and_viterbi
from lecture_lib.viterbi import viterbi

WORDS = ["come", "and", "get", "it"]


def test_come_gives_way_before_and_does():
    view = flip_the_path(lecture_hmm(), WORDS, ("V", "CONJ"), ("PRO", "it"))
    # The lecture's candidates are −5.21 from V and −7.72 from DET, 2.51 apart.
    assert view.set(theta=-2.4).caption.startswith("Still the best: V CONJ V PRO")
    assert view.set(theta=-2.6).caption.startswith("Flipped! DET CONJ V PRO")
    assert view.set(theta=0, beta=-6).caption.startswith("Flipped! V CONJ V")
    # V is followed by MOD, CONJ and V equally often, and they emit "it" equally often.
    assert view.caption.endswith("tie: MOD, CONJ, V.")


def test_the_slip_is_carried_to_the_end_of_the_path():
    hmm = lecture_hmm()
    hmm.emission[hmm.vocabulary["and"], hmm.tags.index("CONJ")] = -0.64
    assert math.isclose(spot_the_slip.answer, hmm.trellis(WORDS).score)
    assert spot_the_slip.judge(-14.59 + 0.81 - 0.64).kind == "right"


def test_the_garden_path():
    caption = greedy_and_viterbi(HMM().fit(small_corpus()), "the old man the boats").caption
    assert "Viterbi's DET N V DET N" in caption and "Greedy's DET MOD N DET N" in caption


def test_a_capital_and_punctuation_change_nothing_for_a_tagger_that_has_met_neither():
    view = trellis_player(HMM().fit(small_corpus()), "The dog runs, and we walk.")
    assert view.caption.startswith("Best path: DET N V CONJ PRO V,")


@pytest.mark.parametrize("typed", ['"dogs" (run)', "¿dogs \N{EM DASH} run?…", "«dogs», run。"])
def test_nor_do_quotes_brackets_and_dashes(typed):
    assert typed_words(typed, HMM().fit(small_corpus())) == ["dogs", "run"]


def test_a_right_to_left_word_does_not_turn_the_sum_round():
    view = trellis_player(HMM().fit(small_corpus()), "كلب")
    assert "كلب\N{LEFT-TO-RIGHT MARK})" in view.picture.frame["steps"][1]["caption"]


def test_a_table_that_scrolls_names_its_rows_beside_each_column():
    view = trellis_player(HMM().fit(small_corpus()), "the dog " * 10)
    assert len(re.findall(">CONJ<", view.picture.frame["svg"])) == 1 + 20


def test_the_trellis_to_fill_in_needs_its_backpointers():
    words = ["watch", "the", "birds"]
    trellis = rounded_trellis(HMM().fit(small_corpus()), words, ["DET", "N", "V"])
    assert trellis.path == [2, 0, 1] != trellis.scores.argmax(axis=1).tolist()


def test_impossible_cells_are_drawn_and_an_impossible_sentence_is_a_message():
    strict = HMM(smoothing=0).fit([[("the", "D"), ("dog", "N")]])
    view = trellis_player(strict, "the dog")
    assert "No path can reach D" in view.picture.frame["steps"][3]["caption"]
    assert "cat" in view.set(sentence="the cat").picture.problem


# On paper: the candidates for the second A are −1 − 5 = −6 and −2 − 1 = −3, and β is −0.5.
SMALL = viterbi(
    [-1, -2], [[-5, -1], [-1, -2]], [[0, 0], [-0.5, -1]], words=["a", "b"], tags=["A", "B"]
)


@pytest.mark.parametrize(
    ("score", "source", "said"),
    [
        ("-3.5", "B", "Right"),
        ("−3,5", "B", "Right"),
        ("-3.5", "A", "choose the tag"),
        ("-3", "B", "Add the emission"),
        ("-6.5", "A", "Add θ before you choose"),
        ("-9.5", "B", "Do not add the candidates"),
        ("-1.5", "A", "Add the transition"),
        ("3.5", "B", "mind the sign"),
        ("<b>", "B", "The score is not <b>"),
        ("", "B", "Type the cell's score"),
    ],
)
def test_a_cell_is_judged(score, source, said):
    assert said in repr(judge_cell(SMALL, 1, 0, score, source))


def test_a_learner_fills_in_the_whole_trellis_and_starts_another():
    tagger, tags = HMM().fit(small_corpus()), ["DET", "N", "V"]
    view = fill_in_trellis(tagger, "the dog runs", tags)
    given = rounded_trellis(tagger, ["the", "dog", "runs"], tags)
    for n, k in np.ndindex(3, 3):
        so_far = viterbi(given.start, given.transition, given.emission[: n + 1])
        paths = [(*before, k) for before in itertools.product(range(3), repeat=n)]
        best = max(paths, key=so_far.score_of)
        view.set(score=f"{so_far.score_of(best):.1f}", source=tags[best[n - 1]])
        view.controls["check"].click()
        assert "Right" in view.caption
    assert "Done!" in view.caption
    assert view.set(sentence="dogs run").caption.startswith("What is f₁(DET)")
