import re

import numpy as np
import pytest

from lecture_lib.search import brute_force, count_paths, greedy


def test_greedy_never_goes_back():
    tables = [1, 0], [[0, 0.5], [0, 5]], np.zeros((2, 2))
    assert greedy(*tables) == [0, 1]
    assert brute_force(*tables) == ([1, 1], 5)


@pytest.mark.parametrize(
    ("K", "L", "paths"),
    [(7, 8, "5,764,801"), (17, 15, "about 2.9 × 10^18"), (10, 10_000, "about 1.0 × 10^10000")],
)
def test_brute_force_says_how_many_paths_it_refuses(K, L, paths):
    with pytest.raises(ValueError, match=re.escape(f"{paths} paths")):
        brute_force(np.zeros(K), np.zeros((K, K)), np.zeros((L, K)))


def test_a_count_that_rounds_up_to_ten_carries():
    assert count_paths(999, 6) == "about 9.9 × 10^17"
    assert count_paths(9999, 6) == "about 1.0 × 10^24"
