"""Exercises for lesson 07."""

import math

from lecture_lib import log_odds
from lecture_lib.exercises.checker import Function, Question

rain_odds = Question(
    answer=log_odds.odds(0.75),
    working=f"0.75 / (1 − 0.75) = {log_odds.odds(0.75):g}: three wet days for each dry one.",
    mistakes={
        "Those are the odds of staying dry. Put the chance of rain on top.": log_odds.odds(0.25),
        "That is still the probability. Divide it by the chance of no rain.": 0.75,
        "You divided 1 by the chance of no rain. Put the chance of rain on top.": 1 / 0.25,
        "Those are the log-odds. Leave out the logarithm.": log_odds.logit(0.75),
    },
    hints=["What is the chance that it does not rain?", "Divide one chance by the other."],
)


def my_logit(p: float) -> float:
    return math.log(p / (1 - p))


write_logit = Function(
    model=my_logit,
    reference=log_odds.logit,
    cases=[(0.8,), (0.5,), (0.1,), (0.999,)],
    mistakes={
        "That is log base 10. Use the natural log.": lambda p: math.log10(p / (1 - p)),
        "That is log base 2. Use the natural log.": lambda p: math.log2(p / (1 - p)),
        "Those are the odds. Now take their log.": log_odds.odds,
        "That is the log of the probability, not of the odds.": math.log,
        "The fraction is upside down: p goes on top.": lambda p: math.log((1 - p) / p),
        "1 − p needs brackets: p / 1 - p is zero.": lambda p: math.log(p / 1 - p),
        "That is the logistic function, which goes the other way.": log_odds.logistic,
    },
    hints=["First work out the odds, p / (1 − p).", "math.log is the natural logarithm."],
)

_doubled = log_odds.logistic(log_odds.logit(0.8) + math.log(2))
one_more_hour = Question(
    answer=_doubled,
    working=f"The odds go from 0.8 / 0.2 = 4 to 8, and 8 / (1 + 8) = {_doubled:.2f}.",
    mistakes={
        "You doubled the probability. It is the odds that double.": 2 * 0.8,
        "Those are the new odds. Turn them back into a probability.": 2 * log_odds.odds(0.8),
        "That halves the chance of failing. Double the odds, and give two decimals.": 1 - 0.2 / 2,
        "You doubled the log-odds, which squares the odds.": log_odds.logistic(
            2 * log_odds.logit(0.8)
        ),
    },
    within=0.0091,  # 0.88 and 0.89 pass, but not 0.9
    hints=["Turn 0.8 into odds, and double them.", "Odds of d are a probability of d / (1 + d)."],
)
