"""The tagging lab's figures and claims, on the real treebank."""

from collections import Counter

import pytest

from lecture_lib.data.corpora import CorpusUnavailable
from tests.labs.running import everything_in, run_lab, views_in


@pytest.fixture(scope="module")
def lab(corpora):
    return run_lab("tagging")


def test_the_taggers_reach_their_marks_on_the_test_set(lab):
    baseline, hmm, perceptron = map(lab["test_words"].accuracies, lab["taggers"].values())
    assert len(lab["test_words"].gold) == 25_094
    assert round(baseline.overall, 2) == 0.86
    assert hmm.overall >= 0.925 and perceptron.overall >= 0.95
    assert baseline.unknown < hmm.unknown < perceptron.unknown


def test_what_the_prose_says_of_the_features(lab):
    alone, spelling, full = map(lab["dev_words"].accuracies, lab["perceptrons"].values())
    assert alone.overall < lab["dev_words"].accuracies(lab["hmm"]).overall < spelling.overall
    assert spelling.unknown - alone.unknown > full.unknown - spelling.unknown > 0
    assert (1 - full.known) / (1 - spelling.known) == pytest.approx(2 / 3, abs=0.05)


def test_context_tells_the_two_books_apart_but_not_always(lab):
    sentence = lab["typed"].controls["sentence"].value

    def books(tagger, words):
        return [tag for word, tag in zip(words, tagger.tag(words), strict=True) if word == "book"]

    assert books(lab["baseline"], sentence.split()) == ["NOUN", "NOUN"]
    for tagger in lab["hmm"], lab["perceptron"]:
        assert books(tagger, sentence.split()) == ["VERB", "NOUN"]
        assert books(tagger, sentence.replace("a good", "her").split()) != ["VERB", "NOUN"]


def test_the_largest_confusions_are_nouns_and_names(lab):
    pairs = zip(lab["dev_words"].gold, lab["dev_words"].predict(lab["perceptron"]), strict=True)
    largest = Counter(pair for pair in pairs if pair[0] != pair[1]).most_common(2)
    assert {pair for pair, _ in largest} == {("NOUN", "PROPN"), ("PROPN", "NOUN")}


def test_a_sentence_typed_in_any_box_reaches_both_trellises(lab):
    rows, hmm, perceptron, _ = views_in(lab)
    first = rows.controls["sentence"].value
    for box, sentence, tags in [
        (rows, "The dog died .", "DET NOUN VERB PUNCT"),
        (perceptron, "She is happy", "PRON AUX ADJ"),
    ]:
        box.controls["sentence"].value = sentence
        for trellis in hmm, perceptron:
            assert trellis.caption.startswith(f"Best path: {tags},")
            assert trellis.player.value == trellis.player.last
    assert "agree on every word" in rows.caption
    rows.controls["sentence"].value = first


def test_the_corpus_is_shown_only_when_asked_for(lab):
    errors = views_in(lab)[-1]
    assert "«" not in everything_in(errors)
    assert "«" in everything_in(errors.set(revealed=True))


def test_with_no_corpus_it_stops_at_one_message(tmp_path, monkeypatch):
    monkeypatch.setenv("LECTURE_LIB_DATA", str(tmp_path))
    with pytest.raises(CorpusUnavailable, match=r"en_ewt-ud-train\.conllu .* is missing"):
        run_lab("tagging")
