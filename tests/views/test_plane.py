import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from matplotlib.colors import to_hex
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from matplotlib.patches import PathPatch

from lecture_lib.views.kit.pen import Drawing
from lecture_lib.views.kit.style import NEGATIVE, POSITIVE
from lecture_lib.views.plane import draw_boundary, draw_classes, ring_mistakes

AX = Figure().subplots()
AX.set(xlim=(-1, 4), ylim=(-2, 3))
POINTS = np.random.default_rng(0).uniform((-1, -2), (4, 3), (200, 2))
TENTHS = st.integers(-30, 30).map(lambda n: n / 10)


def new_pen():
    return Drawing(AX.figure).pen(AX)


def marks(pen, kind):
    return [artist for artist, _ in pen.drawing.marks if isinstance(artist, kind)]


@given(TENTHS, TENTHS, TENTHS)
def test_each_point_has_the_tint_of_its_prediction_and_the_line_scores_zero(bias, w1, w2):
    pen = new_pen()
    in_sight = draw_boundary(pen, bias, [w1, w2])
    tints = np.full(len(POINTS), "", object)
    for patch in marks(pen, PathPatch):
        tints[patch.get_path().contains_points(POINTS)] += to_hex(patch.get_facecolor()).upper()
    assert list(tints) == [POSITIVE if bias + w1 * a + w2 * b > 0 else NEGATIVE for a, b in POINTS]
    assert len(marks(pen, Line2D)) == in_sight
    for line in marks(pen, Line2D):
        assert bias + line.get_xydata() @ [w1, w2] == pytest.approx([0, 0], abs=1e-9)


@pytest.mark.parametrize(("bias", "colour"), [(1, POSITIVE), (0, NEGATIVE), (-1, NEGATIVE)])
def test_with_no_weights_the_bias_tints_everything(bias, colour):
    pen = new_pen()
    assert not draw_boundary(pen, bias, [0, 0])
    [(patch, _)] = pen.drawing.marks
    assert to_hex(patch.get_facecolor()).upper() == colour
    assert patch.get_path().contains_points(POINTS).all()


def test_only_mistakes_are_ringed_and_a_point_on_the_line_is_class_0():
    pen = new_pen()
    X = [[3, 0], [3, 1], [4, 0], [0, 0]]  # in floating point, −0.3 + 0.1 × 3 is just above 0
    assert ring_mistakes(pen, X, [0, 1, 0, 0], -0.3, [0.1, 0]) == 2
    assert marks(pen, Line2D)[0].get_xydata().tolist() == [[3, 1], [4, 0]]


def test_axes_and_pens_draw_the_classes_alike():
    ax, pen = Figure().subplots(), new_pen()
    for on in ax, pen:
        draw_classes(on, [[0, 1], [2, 3]], [0, 1])
    for lines in ax.lines, marks(pen, Line2D):
        drawn = [(one.get_color(), one.get_marker(), one.get_xydata().tolist()) for one in lines]
        assert drawn == [(POSITIVE, "o", [[2, 3]]), (NEGATIVE, "s", [[0, 1]])]
