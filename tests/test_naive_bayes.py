import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.sparse import csr_array

from lecture_lib.naive_bayes import BernoulliNB, MultinomialNB

BOTH = pytest.mark.parametrize("model", [BernoulliNB, MultinomialNB])
X, Y = [[1, 0], [1, 1]], [0, 1]


def random_counts(seed, classes):
    return np.random.default_rng(seed).poisson(0.8, (25, 6)), np.arange(25) % classes


@BOTH
@given(st.integers(0, 999), st.integers(2, 4), st.floats(0.01, 5), st.booleans())
def test_agrees_with_scikit_learn(model, seed, classes, smoothing, is_sparse):
    peer = getattr(pytest.importorskip("sklearn.naive_bayes"), model.__name__)(alpha=smoothing)
    X, y = random_counts(seed, classes)
    X = csr_array(X) if is_sparse else X
    ours = model(smoothing).fit(X, y)
    assert ours.predict_proba(X) == pytest.approx(peer.fit(X, y).predict_proba(X), abs=1e-8)
    assert ours.feature_counts == pytest.approx(peer.feature_count_)


@BOTH
@given(st.integers(0, 999), st.integers(2, 4))
def test_the_linear_form_equals_the_product(model, seed, classes):
    X, y = random_counts(seed, classes)
    X = X.clip(max=1) if model is BernoulliNB else X
    nb = model().fit(X, y)
    p, x = nb.likelihood, X[:, None]
    factors = np.where(x, p, 1 - p) if model is BernoulliNB else p**x
    logs = np.log(nb.prior * factors.prod(axis=2))
    expected = logs[:, 1] - logs[:, 0] if classes == 2 else logs
    assert X @ nb.weights.T + nb.bias == pytest.approx(expected, abs=1e-9)
    assert nb.scores(X) == pytest.approx(expected, abs=1e-9)


@pytest.mark.parametrize("kind", [np.array, csr_array])
@pytest.mark.parametrize(("model", "first"), [(BernoulliNB, 1), (MultinomialNB, 2 / 3)])
def test_without_smoothing_a_zero_count_is_a_veto(model, first, kind):
    nb = model(smoothing=0).fit(kind(X), Y)
    assert nb.predict_proba(kind(X)) == pytest.approx(np.array([[first, 1 - first], [0, 1]]))
    assert not np.isnan([*nb.weights, nb.bias]).any()


@BOTH
def test_a_row_that_every_class_rules_out(model):
    nb = model(smoothing=0).fit([[1, 0], [0, 1]], Y)
    with pytest.raises(ValueError, match=r"Zero counts .* row 1 .* smoothing"):
        nb.predict([[1, 0], [1, 1]])


def test_a_class_with_no_words_and_no_smoothing():
    nb = MultinomialNB(smoothing=0).fit([[0], [2]], Y)
    assert nb.predict_proba([[0], [1]]).tolist() == [[0.5, 0.5], [0, 1]]


@pytest.mark.parametrize(
    ("prior", "expected"),
    [(None, [1 / 3, 2 / 3]), ([0.9, 0.1], [0.9, 0.1]), ({"b": 1, "a": 0}, [0, 1])],
)
def test_no_known_word_gives_the_prior(prior, expected):
    nb = MultinomialNB(prior=prior).fit([[1, 0], [1, 1], [0, 4]], ["a", "b", "b"])
    assert nb.predict_proba([[0, 0]])[0] == pytest.approx(expected)


@BOTH
@pytest.mark.parametrize("classes", [2, 3])
def test_a_text_of_100_000_words(model, classes):
    X = np.random.default_rng(0).integers(0, 2, (classes, 100_000))
    p = model().fit(X, range(classes)).predict_proba(np.ones((1, 100_000)))
    assert p.sum() == pytest.approx(1)


@pytest.mark.parametrize("prior", [[0.5, 0.6], [1], [-1, 2], {0: 0.5, "1": 0.5}])
def test_bad_priors(prior):
    with pytest.raises(ValueError, match="prior"):
        BernoulliNB(prior=prior).fit(X, Y)


def test_negative_counts():
    with pytest.raises(ValueError, match="negative"):
        MultinomialNB().fit([[1], [-1]], Y)
