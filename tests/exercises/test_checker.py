import math
from fractions import Fraction

import numpy as np
import pytest

from lecture_lib.exercises.checker import Question
from lecture_lib.exercises.odds_and_logit import rain_odds, write_logit
from lecture_lib.exercises.viterbi import write_a_column, write_the_backtrace


@pytest.mark.parametrize("answer", [3, 3.0, np.float32(3), "3", " 3/1 ", "3,0", Fraction(3), [3]])
def test_a_number_passes_however_it_is_written(answer):
    assert rain_odds.judge(answer).kind == "right"


@pytest.mark.parametrize("answer", [2.9, math.nan, "three", "1/0", [3, 3], {}, print, math.inf])
def test_other_answers_do_not(answer):
    assert rain_odds.judge(answer).kind == "not yet"


def in_place(previous, theta, beta):
    theta += previous[:, None]
    return theta.max(axis=0) + beta


def lazily(previous, theta, beta):
    for into, emission in zip(theta.T, beta, strict=True):
        yield max(previous + into) + emission


@pytest.mark.parametrize("answer", [in_place, lazily, lambda *given: tuple(lazily(*given))])
def test_a_function_passes_however_it_is_written(answer):
    assert write_a_column.judge(answer).kind == "right"
    assert write_a_column.judge(answer).kind == "right"


def test_a_wrong_function_is_shown_one_small_input():
    assert write_logit.judge(lambda p: 7).text == (
        "With p = 0.8\nyour function gave 7\nand it should give 1.38629"
    )


def test_a_function_that_raises_or_forgets_to_return_is_reported():
    assert "raised ZeroDivisionError" in write_logit.judge(lambda p: 1 / 0).text
    assert "raised TypeError" in write_the_backtrace.judge(lambda: 0).text
    assert "return missing" in write_logit.judge(lambda p: None).text


def test_an_answer_stays_text():
    assert "<b>&" not in write_logit.judge(lambda p: "<b>&")._repr_html_()


def test_hints_come_one_at_a_time_and_never_hold_the_solution():
    question = Question(answer=1, working="secret", mistakes={}, hints=["first", "second"])
    assert "first" in (hint := question.hint().text) and "second" not in hint
    assert "second" in question.hint().text
    assert "secret" not in question.hint().text + repr(question)
    assert "secret" in question.solution().text


@pytest.mark.parametrize("given", [([1.5, 8],), ("[1.5, 8]",), ("3/2 8",), (1.5, 8)])
def test_several_numbers_pass_with_or_without_brackets(given, capsys):
    Question(answer=[1.5, 8], working="", mistakes={}, hints=[]).check(*given)
    assert capsys.readouterr().out.startswith("Right")
