"""The text lab's figures and claims, on the real corpora."""

import re

import numpy as np
import pytest

from lecture_lib import tokenize
from lecture_lib.data.corpora import CorpusUnavailable
from lecture_lib.views.text_classification import mask_phone_numbers
from tests.course import NOTEBOOKS
from tests.labs.running import everything_in, run_lab, tables_in, views_in


@pytest.fixture(scope="module")
def lab(corpora):
    return run_lab("text_classification")


def test_the_models_reach_their_marks_over_five_folds(lab):
    means = {name: result.fold_accuracies().mean() for name, result in lab["results"].items()}
    assert len(lab["splits"]) == 5
    assert means["multinomial naive Bayes"] >= 0.975 and means["logistic regression"] >= 0.975
    assert means["majority baseline"] == pytest.approx(np.mean(lab["y"] == "ham"), abs=1e-3)


def test_the_best_four_differ_less_than_their_folds(lab):
    shares = [result.fold_accuracies() for result in lab["results"].values()]
    best = sorted(shares, key=np.mean)[-4:]
    assert np.ptp(np.mean(best, axis=1)) < np.ptp(best, axis=1).min()


def test_no_text_is_on_both_sides(lab):
    words = [tuple(tokenize(text)) for text in lab["texts"]]
    for train, test in lab["splits"]:
        assert not {words[n] for n in train} & {words[n] for n in test}


def test_a_perceptron_that_gave_up_is_named(lab):
    assert not lab["results"]["averaged perceptron"].converged.all()
    assert re.search(r"averaged perceptron.*did not converge in \d of 5", tables_in(lab))


def test_a_higher_threshold_trades_recall_for_precision(lab):
    metrics = pytest.importorskip("sklearn.metrics")
    view, result = views_in(lab)[0], lab["results"]["logistic regression"]
    low, middle, high = (
        [float(share) for share in re.findall(r"([\d.]+)%", view.set(threshold=at).caption)]
        for at in (-2, 0, 2)
    )
    assert low[0] < middle[0] < high[0] and low[1] > middle[1] > high[1]
    scores = metrics.precision_score, metrics.recall_score
    expected = [100 * score(result.gold, result.predicted, pos_label="spam") for score in scores]
    assert middle == pytest.approx(expected, abs=0.05)


def test_each_site_is_best_served_by_its_own_model(lab):
    shares = np.array([[int(cell[:-1]) for cell in row[1:]] for row in lab["rows"]])
    assert shares.argmax(axis=0).tolist() == [0, 1, 2] and shares.min() > 55


def test_typed_texts_get_the_labels_that_the_prose_expects(lab):
    _, spam, sentiment, *_ = views_in(lab)
    assert "label is spam" in spam.caption
    assert "label is ham" in spam.set(text="I will be home for dinner").caption
    assert "label is positive" in sentiment.set(site="yelp").caption
    for site in lab["sites"]:
        assert "label is negative" in sentiment.set(site=site, text="not bad").caption


def test_no_message_is_saved_or_shown_unasked(lab):
    saved = (NOTEBOOKS / "labs/text_classification.ipynb").read_text(encoding="utf-8")
    saved = re.sub(r'"image/png": "[^"]*"', "", saved)
    shown = saved + "".join(map(everything_in, views_in(lab)))
    assert not [text for text in lab["texts"] if len(text) > 25 and text[:25] in shown]


def test_browsing_masks_phone_numbers(lab):
    errors = views_in(lab)[-2].set(revealed=True, true="spam", predicted="spam")
    pages = [errors.set(case=case).picture.frame["svg"] for case in range(1, 100, 5)]
    words = re.sub(r"<[^>]*>", "|", "".join(pages))
    assert "#####" in words and not re.search(r"\d{5}", words)


@pytest.mark.parametrize(
    ("text", "masked"),
    [
        ("call 07700900123now", "call ###########now"),
        ("+44 (0)20 7946-0123.", "+## (#)## ####-####."),
        ("text WIN to 80000", "text WIN to #####"),
        ("£1.50 at 10:30 in 2011", "£1.50 at 10:30 in 2011"),
    ],
)
def test_masking(text, masked):
    assert mask_phone_numbers(text) == masked


def test_with_no_corpus_it_stops_at_one_message(tmp_path, monkeypatch):
    monkeypatch.setenv("LECTURE_LIB_DATA", str(tmp_path))
    with pytest.raises(CorpusUnavailable, match=r"sms\.tsv .* is missing"):
        run_lab("text_classification")
