from collections import Counter

import numpy as np
import pytest

from lecture_lib.data.come_and_get_it import WORDS, lecture_hmm, lecture_values
from lecture_lib.search import brute_force, greedy

MOD, DET, CONJ, N, PREP, PRO, V = range(7)


def printed(numbers):
    return pytest.approx(numbers, abs=0.015)


def test_viterbi_gives_the_numbers_on_the_slides():
    trellis = lecture_hmm().trellis(WORDS)
    assert trellis.tags == ["MOD", "DET", "CONJ", "N", "PREP", "PRO", "V"]
    assert trellis.scores[0] == printed([-5.18, -4.89, -5.18, -7.99, -7.59, -7.99, -3.56])
    candidates = trellis.candidates(1, CONJ)
    assert candidates[[MOD, DET, CONJ, V]] == printed([-8.48, -7.72, -8.47, -5.21])
    assert (candidates[[N, PREP, PRO]] <= [-7.99, -7.59, -7.99]).all()
    assert trellis.transition[V, CONJ] == printed(-1.65)
    cells = [1, 2, 3], [CONJ, V, PRO]
    assert trellis.scores[cells] == printed([-6.02, -9.03, -14.6])
    assert trellis.backpointers[cells].tolist() == [V, CONJ, V]
    assert np.isfinite(trellis.scores).sum() == 28


def test_all_three_searches_find_the_lectures_path():
    trellis = lecture_hmm().trellis(WORDS)
    tables = trellis.start, trellis.transition, trellis.emission
    assert trellis.path == greedy(*tables) == brute_force(*tables)[0] == [V, CONJ, V, PRO]


def test_the_listed_values_are_the_models_own():
    hmm, values = lecture_hmm(), lecture_values()
    model = np.exp(np.vstack([hmm.start, hmm.emissions(WORDS), hmm.transition])).ravel()
    assert [value.probability for value in values] == pytest.approx(model, rel=0.002)
    origins = Counter(value.origin for value in values)
    assert origins == {"printed": 15, "implied": 4, "filled in": 65}
