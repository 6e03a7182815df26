import pytest

from lecture_lib.data.come_and_get_it import TAGS
from lecture_lib.data.tagged_examples import john_sentence, penn_corpus, small_corpus
from lecture_lib.hmm import HMM
from lecture_lib.search import greedy
from lecture_lib.text import split_words

MODEL = HMM().fit(small_corpus())
TEXTS = [" ".join(word for word, _ in sentence) for sentence in small_corpus()]


def test_the_small_corpus_is_lower_case_in_the_lectures_tags():
    assert len(set(TEXTS)) == len(TEXTS) >= 200
    assert all(text.islower() for text in TEXTS)
    assert MODEL.tags == sorted(TAGS)


def test_greedy_choice_goes_up_the_garden_path():
    words = split_words("the old man the boats")
    assert not any("old man the" in text for text in TEXTS)
    assert MODEL.tag(words) == ["DET", "N", "V", "DET", "N"]
    path = greedy(MODEL.start, MODEL.transition, MODEL.emissions(words))
    assert [MODEL.tags[k] for k in path] == ["DET", "MOD", "N", "DET", "N"]


@pytest.mark.parametrize(
    ("text", "tags"),
    [
        ("the old man the boats", "DET N V DET N"),
        ("the old man sleeps", "DET MOD N V"),
        ("come and get it", "V CONJ V PRO"),
        ("the quick brown fox jumps over the lazy dog", "DET MOD MOD N V PREP DET MOD N"),
        ("my sister plays the piano", "DET N V DET N"),
        ("we watch the play", "PRO V DET N"),
        ("she quickly solved the puzzle", "PRO MOD V DET N"),
        ("i like green apples and cheese", "PRO V MOD N CONJ N"),
        ("the cat is cute", "DET N V MOD"),
        ("they will visit the museum with us", "PRO V V DET N PREP PRO"),
        ("the wug blicked a dax", "DET N V DET N"),
    ],
)
def test_new_sentences_come_out_right_as_people_type_them(text, tags):
    assert text not in TEXTS
    assert MODEL.tag(split_words(text)) == tags.split()
    assert MODEL.tag(split_words(text.capitalize() + "."))[:-1] == tags.split()


def test_the_penn_corpus_keeps_to_the_john_sentences_tags():
    words, tags = zip(*john_sentence(), strict=True)
    assert " ".join(words) == "John saw the saw and decided to take it to the table"
    assert " ".join(tags) == "NNP VBD DT NN CC VBD TO VB PRP IN DT NN"
    hmm = HMM(smoothing=0).fit(penn_corpus())
    assert hmm.tags == sorted(set(tags))
    assert hmm.tag(words) == list(tags)
