import pytest

from lecture_lib import LinearRegression
from lecture_lib.views.regression_results import predicted_against_true, prediction_bars

X = [[0, 0, 0.1], [2, 0, 0.1], [0, 4, 0.1], [2, 4, 0.1]]
Y = [10, 16, 6, 12]  # 10 + 3 a − b


def test_the_worst_row_comes_first():
    view = predicted_against_true([1, 2, 3, 4], [1, 5, 3, 0], lambda n: "abcd"[n] * 3)
    assert "error is 2.50" in view.caption  # √((9 + 16) / 4)
    assert "4.00 too low" in view.caption
    svg = view.picture.frame["svg"]
    assert svg.index(">ddd<") < svg.index(">bbb<") < svg.index(">aaa<")
    assert "3.00 too high" in view.set(case=2).caption
    assert "predicted right" in view.set(case=4).caption


@pytest.mark.parametrize(
    ("training", "working"), [(None, ["3.00 × 3", "−1.00 × 6"]), (X, ["3.00 × 2", "−2.00 × 2"])]
)
def test_the_bars_add_up_to_the_prediction(training, working):
    model = LinearRegression().fit(X, Y)
    view = prediction_bars(model, "abc", [X[0], [3, 6, 0.1]], [10, 20], training=training)
    assert all(f">{text}<" in view.picture.frame["svg"] for text in [*working, "+13.00"])
    assert "example 2" in view.caption and "7.0 too low" in view.caption


@pytest.mark.parametrize(("scale", "unit"), [(1e6, "1,000,000"), (1e-3, "0.001")])
def test_large_and_small_targets_get_a_unit(scale, unit):
    y = [scale * value for value in Y]
    svg = prediction_bars(LinearRegression().fit(X, y), "abc", X[:1], y[:1]).picture.frame["svg"]
    assert f"units of {unit}<" in svg and ">+10.00<" in svg


def test_lengths_that_differ_are_named():
    model = LinearRegression().fit(X, Y)
    with pytest.raises(ValueError, match="2 are named"):
        prediction_bars(model, "ab", X, Y)
    with pytest.raises(ValueError, match="each row"):
        prediction_bars(model, "abc", X, Y[:2])
