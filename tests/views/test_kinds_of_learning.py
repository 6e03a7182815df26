"""What lesson 02 says about its views."""

from itertools import pairwise

import numpy as np
import pytest

from lecture_lib import KMeans
from lecture_lib.data.fruit import fruit_basket
from lecture_lib.exercises.kinds_of_learning import write_nearest
from lecture_lib.views import kinds_of_learning as views
from tests.course import NOTEBOOKS, views_of

X, LABELS = fruit_basket()


@pytest.fixture(scope="module")
def lesson():
    found = views_of(NOTEBOOKS / "02_kinds_of_learning.ipynb")
    return {source.split("(")[0].removeprefix("views."): view for source, view in found}


def test_shape_decides_and_colour_only_tips_the_balance(lesson):
    view = lesson["new_fruit"]
    for colour in (0, 0.5, 1):
        assert view.set(colour=colour, shape=0.35).caption.endswith("apple.")
        assert view.set(colour=colour, shape=0.65).caption.endswith("banana.")
    assert view.set(colour=0, shape=0.5).caption.endswith("banana.")
    assert view.set(colour=1, shape=0.5).caption.endswith("apple.")


def test_the_cost_never_rises_and_the_second_start_gets_stuck(lesson):
    view, ends = lesson["kmeans_steps"], []
    for start in view.controls["start"].options:
        steps = view.set(start=start).values()["steps"]
        assert len(steps) > 4
        assert all(later.cost <= step.cost + 1e-9 for step, later in pairwise(steps))
        for step in steps:  # a tie could fall another way on another machine
            assert np.ptp(np.linalg.norm(X[:, None] - step.centres, axis=2), axis=1).min() > 1e-6
        view.player.value = view.player.last
        ends.append((steps[-1].cost, view.caption))
    (good_cost, good), (stuck_cost, stuck) = ends
    assert "15 apples" in good and "15 bananas" in good
    assert "fruits" in stuck and stuck_cost > good_cost


@pytest.mark.parametrize(
    ("k", "weights", "found"),
    [
        (2, [0.3, 0.6, 1], "A: 15 apples.  B: 15 bananas."),
        (2, [1.5, 2, 3], "A: 20 green or yellow fruits.  B: 10 red fruits."),
        (3, [2.2, 2.6, 3], "A: 10 green fruits.  B: 10 yellow fruits.  C: 10 red fruits."),
    ],
)
def test_the_weight_of_colour_flips_what_is_found(lesson, k, weights, found):
    for weight in weights:
        assert lesson["what_kmeans_finds"].set(k=k, weight=weight).caption == found


@pytest.mark.parametrize(("k", "weight"), [(2, 1), (2, 3), (3, 3)])
def test_the_flip_is_in_the_data_and_not_in_a_lucky_start(k, weight):
    peer = pytest.importorskip("sklearn.cluster").KMeans(k, n_init=50, random_state=0)
    stretched = X * [weight, 1]
    assert KMeans(k).fit(stretched).cost == pytest.approx(peer.fit(stretched).inertia_)


def test_the_clusters_owe_nothing_to_the_labels():
    shuffled = np.random.default_rng(0).permutation(LABELS)
    assert views.what_kmeans_finds(X, shuffled).caption == "A: 15 fruits.  B: 15 fruits."


@pytest.mark.parametrize(("norm", "kind"), [(1, "not yet"), (2, "right"), (np.inf, "not yet")])
def test_only_the_straight_line_distance_passes(norm, kind):
    def nearest(point, centres):
        return np.linalg.norm(np.subtract(centres, point), norm, axis=1).argmin()

    assert write_nearest.judge(nearest).kind == kind
