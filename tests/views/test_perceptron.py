"""What lesson 09 says that its controls will do."""

import math
import re

import numpy as np
import pytest

from lecture_lib import LinearSVM, LogisticRegression
from lecture_lib.data.two_classes import eight_points, two_clouds
from lecture_lib.exercises.perceptron import bound_on_paper, hinge_on_paper, write_update
from lecture_lib.margins import is_separable
from lecture_lib.views import perceptron as views
from lecture_lib.views import perceptron_margins as margin_views


def numbers(view):
    text = re.sub(r"(?<=\d),(?=\d)", "", view.caption)
    return [float(number) for number in re.findall(r"\d+(?:\.\d+)?", text)]


def captions(view):
    said = []
    for at in range(view.player.last + 1):
        view.player.value = at
        said.append(view.caption)
    return said


def test_the_updates_are_those_worked_out_on_paper():
    said = captions(views.updates(*eight_points()))
    on_paper = ["1, 1, 1", "0, −2, 4", "−1, 1, 5", "−2, 3, 4", "−3, 1, 5", "−4, 3, 4"]
    for caption, w in zip(said[1::2], on_paper, strict=True):
        assert f"= ({w})." in caption
    assert ["stops" in caption for caption in said] == [False] * 11 + [True]


def test_update_5_spoils_the_example_that_update_4_put_right():
    said = captions(views.updates(*eight_points()))
    assert "mistake 4: x = (1, −2, 1)" in said[6] and said[7].endswith("to −4.")
    assert "mistake 6: x = (1, −2, 1)" in said[10]


@pytest.mark.parametrize("gap", views.GAPS)
def test_r_and_gamma_include_the_constant_and_the_bound_holds(gap, gap_view):
    radius, margin, bound, mistakes = numbers(gap_view.set(gap=gap))
    X, _ = two_clouds(gap)
    assert radius == pytest.approx(max(math.hypot(1, *x) for x in X), abs=0.0051)
    # The middle of the strip has the weights (−0.7, 0.6, 0.8), and signed scores of gap / 2.
    assert margin == pytest.approx(gap / 2 / math.hypot(0.7, 0.6, 0.8), abs=0.00051)
    assert 1 <= mistakes < bound / 5


@pytest.fixture(scope="module")
def gap_view():
    return views.gap_and_mistakes(two_clouds)


@pytest.mark.parametrize("gap", [0.2, 1, 2])
def test_half_the_gap_gives_nearly_four_times_the_bound(gap, gap_view):
    wide, narrow = (numbers(gap_view.set(gap=width)) for width in (gap, gap / 2))
    assert 3.2 < narrow[2] / wide[2] < 4
    assert narrow[3] > wide[3]


def test_on_overlapping_classes_the_last_line_jumps_and_the_average_settles():
    X, y = two_clouds(-0.8)
    assert not is_separable(X, y)
    said = captions(views.last_and_averaged(X, y))
    counts = np.array([re.findall(r"\d+", caption) for caption in said], dtype=int)
    _, updates, last, _, averaged = counts.T
    assert (np.diff(updates) > 0).all()
    assert np.ptp(last[-15:]) >= 5 and np.ptp(averaged[-15:]) <= 1
    assert (averaged < last).all()


def test_the_svm_finds_the_whole_gap_and_the_order_moves_the_perceptron():
    view = margin_views.three_boundaries(two_clouds)
    for gap in (0.4, 1.2, 2):
        found = np.array([numbers(view.set(gap=gap, order=order)) for order in range(1, 11)])
        perceptron, svm, regression = found.T
        assert svm == pytest.approx(gap / 2, abs=0.011)
        assert (perceptron <= svm).all() and len(set(perceptron)) > 3
        assert (regression <= svm).all() and (regression > 0.75 * svm).all()


@pytest.mark.parametrize("kind", [LinearSVM, LogisticRegression])
def test_the_order_does_not_move_the_other_two(kind):
    X, y = two_clouds(1.2)
    order = np.random.default_rng(0).permutation(len(y))
    first, second = (kind(margin_views.SMALL_PENALTY).fit(X[o], y[o]) for o in (..., order))
    assert first.scores(X) == pytest.approx(second.scores(X), abs=0.01)


@pytest.mark.parametrize(
    ("ys", "losses"), [(-2, [2, 3, 2.13]), (0.5, [0, 0.5, 0.47]), (3, [0, 0, 0.05])]
)
def test_the_three_losses_are_those_on_paper(ys, losses):
    assert numbers(margin_views.three_losses().set(ys=ys))[1:] == losses


def test_the_exercises_accept_answers_from_paper_and_an_update_in_place():
    def in_place(w, x, y):
        if np.sign(sum(a * b for a, b in zip(w, x, strict=True))) != y:
            w += x if y == 1 else -x
        return list(w)

    assert write_update.judge(in_place).kind == "right"
    assert bound_on_paper.judge("9/4").kind == "right"
    assert hinge_on_paper.judge([0, 0.75, 3]).kind == "right"
