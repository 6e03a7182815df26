"""Exercises for lesson 03."""

from itertools import pairwise

import numpy as np

from lecture_lib.bag_of_words import BagOfWords
from lecture_lib.exercises.checker import Function, Question

_TEXT = "Wrong, said the TV. The wrong banana, the wrong bananas!"
_VOCABULARY = ["banana", "clinton", "said", "wrong"]


def _vector(counts: bool) -> np.ndarray:
    return BagOfWords(_VOCABULARY, counts=counts).transform([_TEXT]).toarray()[0]


count_by_hand = Question(
    answer=_vector(counts=True),
    working="banana once (bananas is another word), clinton never, said once, wrong three times.",
    mistakes={
        "That is the occurrence vector. Count how often each word comes.": _vector(counts=False),
        "To the computer, bananas is not banana: it is outside the vocabulary.": [2, 0, 1, 3],
        "Lower the case first, so that Wrong counts as wrong.": [1, 0, 1, 2],
        "A word that is absent keeps its place, with a 0.": [1, 1, 3],
        "Follow the order of the vocabulary, not of the text.": [3, 1, 1, 0],
    },
    hints=["Write the text in lower case, without punctuation.", "You need four numbers."],
)

same_vector = Question(
    answer="c",
    options=["a", "b", "c"],
    working="Both texts hold the same three words once each. Only the pairs differ: "
    "one has “dog bites”, the other “man bites”.",
    mistakes={
        "Which word occurs in one text and not in the other?": "a",
        "Count dog, bites and man in each text. Do the counts differ?": "b",
    },
    hints=["Write out the features of both texts, for each kind in turn."],
)


def my_bigrams(words: list[str]) -> list[str]:
    return [words[n] + " " + words[n + 1] for n in range(len(words) - 1)]


write_bigrams = Function(
    model=my_bigrams,
    reference=lambda words: BagOfWords(ngram=2).terms(" ".join(words)),
    cases=[
        (["dog", "bites", "man"],),
        (["on", "tv", "banana", "banana", "banana"],),
        (["banana"],),
        ([],),
    ],
    mistakes={
        "Those are the right pairs. Join each into one string.": lambda w: list(pairwise(w)),
        "Put a space between the two words.": lambda w: [a + b for a, b in pairwise(w)],
        "Bigrams overlap: move on by one word, not two.": lambda w: my_bigrams(w)[::2],
        "Keep a bigram each time that it comes.": lambda w: list(dict.fromkeys(my_bigrams(w))),
        "The last pair is missing.": lambda w: my_bigrams(w)[:-1],
        "The last word starts no pair: stop one word sooner.": lambda w: [
            w[n] + " " + w[n + 1] for n in range(len(w))
        ],
        "The last word alone is not a pair.": lambda w: my_bigrams(w) + w[-1:],
    },
    hints=["Three words make two bigrams.", "Pair words[n] with words[n + 1]."],
)
