import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.sparse import csr_array

from lecture_lib.kmeans import KMeans


def test_the_steps_on_paper():
    steps = list(KMeans(2).steps([0, 2, 10, 12], start=[0, 2]))
    assert [step.action for step in steps] == ["assign", "move", "assign", "move", "assign"]
    assert [step.cost for step in steps] == [164, 56, 24, 4, 4]
    assert steps[-1].centres.tolist() == [[1], [11]]


@given(
    st.lists(st.tuples(st.integers(0, 4), st.integers(0, 4)), min_size=5, max_size=30),
    st.integers(1, 5),
    st.sampled_from([1, 0.1]),
    st.sampled_from([np.array, csr_array]),
)
def test_the_cost_falls_to_a_fixed_point_even_with_repeats(points, k, unit, kind):
    X = np.array(points) * unit
    model, steps = KMeans(k).fit(kind(X)), list(KMeans(k).steps(kind(X)))
    assert np.diff([np.inf, *(step.cost for step in steps)]).max() < 1e-9
    assert (model.centres == steps[-1].centres).all()
    assert len(set(model.clusters)) == min(k, len(set(points)))
    distances = ((X[:, None] - model.centres) ** 2).sum(axis=2)
    assert model.cost == pytest.approx(distances.min(axis=1).sum())
    for cluster in set(model.clusters):
        assert model.centres[cluster] == pytest.approx(X[model.clusters == cluster].mean(axis=0))
    assert (model.predict(kind(X)) == model.clusters).all()


@pytest.mark.parametrize("offset", [0, 1e9])
@pytest.mark.parametrize("seed", range(5))
def test_the_defaults_find_nine_blobs(seed, offset):
    blob = np.arange(180) % 9
    X = np.c_[blob // 3, blob % 3] * 10 + np.random.default_rng(seed).normal(size=(180, 2)) + offset
    found = KMeans(9, seed).fit(X).predict(X)
    assert len(set(found)) == len(set(zip(blob, found, strict=True))) == 9


def test_an_empty_cluster_is_put_to_use():
    model = KMeans(2).fit([0, 1, 10], start=[0, 1000])
    assert model.centres.tolist() == [[0.5], [10]]


def test_bad_input():
    with pytest.raises(ValueError, match="more clusters than points"):
        KMeans(3).fit([[0], [1]])
    with pytest.raises(ValueError, match="start must be 2 centres"):
        KMeans(2).fit([[0], [1]], start=[[0]])
