from itertools import product

import numpy as np
import pytest

from lecture_lib.mind_reader import MindReader


def play(keys):
    reader, hits = MindReader(), 0
    for key in keys:
        guess = reader.guess()
        assert reader.guess() == guess
        reader.observe(key)
        hits += guess == key
    assert reader.hits == hits
    return reader


@pytest.mark.parametrize("pattern", [p for n in range(1, 5) for p in product((0, 1), repeat=n)])
def test_it_learns_every_short_repeating_pattern(pattern):
    assert play((pattern * 100)[:100]).hits >= 85


@pytest.mark.parametrize(("switching", "least", "most"), [(0.7, 62, 70), (0.5, 48.5, 51.5)])
def test_it_beats_a_restless_player_but_not_a_coin(switching, least, most):
    games = (np.random.default_rng(0).random((100, 100)) < switching).cumsum(axis=1) % 2
    assert least <= np.mean([play(keys).hits for keys in games]) <= most


def test_the_weights_show_what_it_has_learnt():
    reader = play([0, 1] * 10)
    assert reader.weights[(0,)] > 0 > reader.weights[(1,)]
    assert reader.seen[(0,)] == 10
    assert reader.patterns() == [(), (1,), (0, 1), (1, 0, 1), (0, 1, 0, 1)]


@pytest.mark.parametrize("key", [2, "1", None, 0.5])
def test_another_key_is_refused_and_changes_nothing(key):
    reader = MindReader()
    with pytest.raises(ValueError, match="0 or 1"):
        reader.observe(key)
    assert reader.keys == reader.guesses == []
