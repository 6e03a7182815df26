"""The readability lab's figures, and what its prose says about them."""

from unittest import mock

import numpy as np
import pytest

from lecture_lib.data import loaders
from lecture_lib.data.corpora import CorpusUnavailable
from tests.course import NOTEBOOKS, cells

CODE = [cell.source for cell in cells(NOTEBOOKS / "labs" / "readability.ipynb", "code")]
CHOSEN = "all, with the penalty"


def run(sources):
    namespace = {}
    for source in sources:
        exec(source, namespace)
    return namespace


@pytest.fixture(scope="module")
def lab(corpora):
    return run(CODE)


def test_least_squares_rediscovers_flesch(lab):
    bias, length, syllables, error = lab["refit_flesch"](lab["length"])
    assert (round(bias, 1), round(length, 2), round(syllables, 1)) == (206.7, -0.89, -85.0)
    assert error < lab["ease"].std() / 10


def test_the_implied_length_gives_the_published_weights(lab):
    weights = lab["refit_flesch"](lab["implied"])[:3]
    assert weights == pytest.approx([206.835, -1.015, -84.6], rel=0.003)


def test_no_article_is_on_both_sides_of_any_split(lab):
    articles, train = lab["articles"], lab["train"]
    assert set(articles[train]).isdisjoint(articles[lab["test"]])
    for fitted, held_out in lab["five_folds"]:
        assert set(articles[train][fitted]).isdisjoint(articles[train][held_out])


def test_no_choice_depends_on_the_test_set(lab):
    corpus, test, random = loaders.onestop(), lab["test"], np.random.default_rng(0)
    for values in corpus.features.values():
        values[test] = random.normal(1000, 100, len(test))
    corpus.levels[test] = random.permutation(corpus.levels[test])
    last = next(i for i, source in enumerate(CODE) if "best_l2 =" in source)
    with mock.patch.object(loaders, "onestop", return_value=corpus):
        spoiled = run(CODE[: last + 1])
    assert not np.allclose(spoiled["X"][test], lab["X"][test])
    for name in ["names", "few", "best_l2", "fold_errors"]:
        assert spoiled[name] == pytest.approx(lab[name])


def test_the_predictions_agree_with_scikit_learn(lab):
    peer = pytest.importorskip("sklearn.linear_model")
    X, y, train, test = (lab[name] for name in ["X", "y", "train", "test"])
    for name, (columns, l2) in lab["candidates"].items():
        model = peer.Ridge(l2) if l2 else peer.LinearRegression()
        expected = model.fit(X[train][:, columns], y[train]).predict(X[test][:, columns])
        assert lab["predictions"][name] == pytest.approx(expected, abs=1e-6), name


def test_the_models_rank_as_the_prose_says(lab):
    errors = {name: lab["rmse"](lab["y"][lab["test"]], p) for name, p in lab["predictions"].items()}
    baseline, flesch, one, five, unpenalised, penalised = errors.values()
    assert baseline == pytest.approx(np.sqrt(2 / 3))
    assert baseline > flesch > one > unpenalised > five > penalised
    one, five = (lab["cross_validate"](lab["few"][:size]) for size in (1, 5))
    assert lab["fold_errors"][0] > one > five > min(lab["fold_errors"])


def test_the_best_feature_is_what_the_prose_says(lab):
    features = lab["features"]
    assert lab["names"][lab["few"][0]] == "Word_CTTR"
    # Word_RTTR is the different words over the square root of the number of words.
    assert features["Word_CTTR"] == pytest.approx(features["Word_RTTR"] / np.sqrt(2), abs=0.02)


def test_the_best_feature_goes_with_length_and_the_easier_versions_are_shorter(lab):
    variety = lab["features"]["Word_CTTR"][lab["train"]]
    assert np.corrcoef(variety, lab["words"])[0, 1] > 0.5
    assert (np.diff(lab["lengths"]) > 0).all()


def test_the_errors_are_as_the_prose_says(lab):
    y, predicted = lab["y"][lab["test"]], lab["predictions"][CHOSEN]
    misses = lab["nearest_level"](predicted) - y
    assert np.abs(misses).max() == 1
    assert np.mean(y[misses != 0] == 2) > 0.5
    assert (y[np.argsort(-np.abs(y - predicted))[:6]] == 2).all()
    assert lab["in_order"] == len(y) / 3


def test_with_no_corpus_the_first_cell_says_what_to_get(tmp_path, monkeypatch):
    monkeypatch.setenv("LECTURE_LIB_DATA", str(tmp_path))
    with pytest.raises(CorpusUnavailable, match="allfeatures-ose-final") as raised:
        run(CODE[:1])
    assert str(tmp_path) in str(raised.value)
