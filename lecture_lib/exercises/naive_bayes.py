"""Exercises for lesson 04."""

from lecture_lib.bag_of_words import BagOfWords
from lecture_lib.data.toy_texts import spam_messages
from lecture_lib.exercises.checker import Function, Question
from lecture_lib.naive_bayes import BernoulliNB

_texts, _labels = spam_messages()
_X = BagOfWords(["free", "call"]).transform(_texts)
_model = BernoulliNB(smoothing=0).fit(_X, _labels)
_ham, _spam = _model.prior * _model.likelihood.prod(axis=1)
_posterior = _model.predict_proba([[1, 1]])[0, 1]
_even = BernoulliNB(smoothing=0, prior=[0.5, 0.5]).fit(_X, _labels).predict_proba([[1, 1]])[0, 1]

free_call = Question(
    answer=_posterior,
    working=f"Spam has 4/10 × 3/4 × 1/4 = {_spam:.3f}, and ham has 6/10 × 1/6 × 2/6 = {_ham:.3f}. "
    f"Spam's share of their sum is {_posterior:.2f}.",
    mistakes={
        "You left out the prior. Multiply each label's product by P(l).": _even,
        "That is the numerator for spam. Divide it by the sum of both numerators.": _spam,
        "That is the likelihood P(x | spam). Bayes' rule turns it round.": _spam / _model.prior[1],
        "That is spam's numerator over ham's. Divide by their sum.": _spam / _ham,
        "Give a probability between 0 and 1, not a percentage.": round(100 * _posterior),
        "That is the probability of ham.": 1 - _posterior,
        "That is a direct count of the messages with both words. Take each word separately.": 1,
    },
    hints=[
        "For spam, multiply P(spam), P(free | spam) and P(call | spam). Then do the same for ham.",
        "The priors are 4/10 and 6/10. Divide spam's product by the sum of the two products.",
    ],
)


def my_estimate(with_word: int, total: int, alpha: float) -> float:
    return (with_word + alpha) / (total + 2 * alpha)


def _library_estimate(with_word: int, total: int, alpha: float) -> float:
    X = [[n < with_word] for n in range(total + 1)]  # the last row is there to give a second label
    return BernoulliNB(alpha).fit(X, [0] * total + [1]).likelihood[0, 0]


smoothed_estimate = Function(
    model=my_estimate,
    reference=_library_estimate,
    cases=[(0, 4, 1), (3, 4, 1), (6, 6, 0.5), (1, 6, 0), (2, 10, 3)],
    mistakes={
        "That is the estimate with no smoothing.": lambda k, n, a: k / n,
        "The imaginary messages belong in the total too.": lambda k, n, a: (k + a) / n,
        "The total grows by 2α: α messages with the word, and α without.": (
            lambda k, n, a: (k + a) / (n + a)
        ),
        "That is right only when α is 1. Use alpha.": lambda k, n, a: (k + 1) / (n + 2),
        "The total grows by 2α, which is 2 only when α is 1.": lambda k, n, a: (k + a) / (n + 2),
        "The count of messages with the word grows by α too.": lambda k, n, a: k / (n + 2 * a),
        "The top and the bottom each need brackets.": lambda k, n, a: k + a / n + 2 * a,
        "The bottom needs brackets too.": lambda k, n, a: (k + a) / n + 2 * a,
        "The top needs brackets too.": lambda k, n, a: k + a / (n + 2 * a),
    },
    hints=[
        "With the imaginary ones, how many messages have the word? How many are there in all?",
        "The top of the fraction grows by α, and the bottom by 2α.",
    ],
)

copies_of_free = Question(
    answer="c",
    options=["a", "b", "c"],
    working="(c). Each copy adds the evidence of “free” to the score once more, without limit.",
    mistakes={
        "It should stay put, but naive Bayes never checks whether two features agree.": "a",
        "Nothing makes it level off there: each copy adds as much to the score as the first.": "b",
    },
    hints=["The score is a sum with one term for each feature. What term does a copy get?"],
)
