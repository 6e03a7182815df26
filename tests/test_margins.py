import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from lecture_lib.margins import is_partly_separable, is_separable, mistake_bound


def test_the_bound_counts_the_constant_feature():
    # The signed points (−1, −1) and (2, 1) are joined by a line 1/√13 from the origin.
    assert mistake_bound([[1], [2]], [0, 1]) == pytest.approx((5**0.5, 13**-0.5, 65))


def test_exclusive_or_has_no_bound():
    found = mistake_bound([[0, 0], [0, 1], [1, 0], [1, 1]], [0, 1, 1, 0])
    assert found == pytest.approx((3**0.5, 0, np.inf))


@given(st.lists(st.integers(-9, 9), min_size=2, max_size=8, unique=True))
def test_the_margin_is_the_best_of_all_directions(x):
    signs = np.where(x > np.median(x), 1, -1)
    angles = np.linspace(0, 2 * np.pi, 100_000)
    margins = (signs[:, None] * (np.outer(x, np.cos(angles)) + np.sin(angles))).min(axis=0)
    assert mistake_bound(x, signs).margin == pytest.approx(margins.max(), abs=1e-3)


@given(
    st.lists(st.integers(0, 5), min_size=1, max_size=4),
    st.lists(st.integers(0, 5), min_size=1, max_size=4),
    st.sampled_from([1e-9, 1, 1e9]),
)
def test_on_a_line_separation_is_a_matter_of_order(a, b, unit):
    X, y = (np.array(a + b) + 2000) * unit, [0] * len(a) + [1] * len(b)
    gap = max(min(a) - max(b), min(b) - max(a))
    assert is_separable(X, y) == (gap > 0)
    assert is_partly_separable(X, y) == (gap >= 0 and len({*a, *b}) > 1)


def test_too_large_a_table_is_refused():
    with pytest.raises(ValueError, match="too large"):
        mistake_bound(np.zeros((2, 2_500_001)), [0, 1])


@pytest.mark.parametrize("wrong", range(1, 5))
def test_one_wrong_label_among_many_is_found(wrong):
    x = np.arange(1000)
    y = x >= 500
    assert is_separable(x, y)
    y[wrong] = True
    assert not is_separable(x, y)
