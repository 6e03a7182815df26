import base64
import io
from xml.etree import ElementTree

import numpy as np
import pytest
from PIL import Image

from lecture_lib.jupyter.saving import WIDGET_VIEW
from lecture_lib.views.kit import View, choice, number, slider, table
from lecture_lib.views.score_bars import draw_score_bars


def texts(view):
    svg = ElementTree.fromstring(view.picture.frame["svg"])
    return [text.text for text in svg.findall(".//{*}text")]


def square_root(drawn=None):
    def still(figure, title):
        if drawn is not None:
            drawn.append(title)
        return figure.subplots(subplot_kw={"title": title, "xlim": (0, 10), "ylim": (0, 4)})

    def moving(pen, x):
        if x < 0:
            raise ValueError("No root of a negative number.")
        pen.dots(x, x**0.5, "#ff0000", markersize=20)
        return f"root {x**0.5:g}"

    controls = {"x": slider("x", 4, -1, 9, 1), "title": choice("title", ["a", "$5 and $6"])}
    return View(alt="a root", still=still, moving=moving, controls=controls)


def test_still_parts_are_redrawn_only_for_the_controls_that_they_name():
    drawn = []
    view = square_root(drawn).set(x=9).set(x=1).set(title="$5 and $6")
    assert drawn == ["a", "$5 and $6"]
    assert view.caption == "root 1"


def test_a_problem_is_a_message_and_the_view_recovers():
    view = square_root().set(x=-1)
    assert view.picture.problem == "No root of a negative number."
    view.controls["x"].value = 9
    assert (view.picture.problem, view.caption) == ("", "root 3")


def test_two_copies_do_not_interfere():
    first, second = square_root(), square_root()
    first.set(x=9)
    second.refresh()
    assert (first.caption, second.caption) == ("root 3", "root 2")


def test_the_saved_picture_has_its_dot_where_the_live_one_has():
    view = square_root()
    data, _ = view._repr_mimebundle_()
    assert set(data) == {WIDGET_VIEW, "image/png", "text/plain"}
    pixels = np.array(Image.open(io.BytesIO(base64.b64decode(data["image/png"]))).convert("RGB"))
    y, x = np.nonzero((pixels[..., 0] > 240) & (pixels[..., 1] < 20))
    view.refresh()
    dot = ElementTree.fromstring(view.picture.frame["svg"]).find(".//{*}use")
    live = float(dot.get("x")), float(dot.get("y"))
    assert (x.mean() / 2, y.mean() / 2) == pytest.approx(live, abs=1)


def test_a_player_stays_at_the_end_or_in_its_place_when_the_steps_change():
    view = View(
        alt="counting",
        replay=lambda top: range(top + 1),
        moving=lambda pen, steps, at: f"at {steps[at]}",
        controls={"top": slider("top", 5, 1, 9, 1)},
    )
    assert view.caption == "at 0"
    assert view._repr_mimebundle_()[0]["text/plain"] == "at 5"
    view.player.value = 3
    assert view.set(top=9).caption == "at 3"
    assert view.set(top=2).caption == "at 2"
    assert view.set(top=7).caption == "at 7"


def bars(terms):
    return View(alt="bars", moving=lambda pen: number(draw_score_bars(pen, terms)))


def test_bars_add_up_even_when_some_share_a_bar():
    view = bars([(f"w{n}", n, 2) for n in range(101)])
    assert view.caption == "10100.00"
    assert {"w0", "w100"} <= set(texts(view))
    assert any(text.endswith(" others") for text in texts(view))


def test_an_infinite_weight_counts_only_if_its_feature_is_there():
    assert bars([("a", 1, 1), ("b", -np.inf, 0)]).caption == "1.00"
    assert bars([("a", 1, 1), ("b", -np.inf, 1)]).caption == "−∞"


def test_typed_text_stays_text():
    assert "<b>& $5 and $6" in texts(bars([("<b>& $5 and $6", 1, 1)]))
    assert "&lt;b&gt;&amp; <span>$</span>5" in table(["a"], [["<b>& $5"]]).data


@pytest.mark.parametrize(("value", "text"), [(-0.001, "0.00"), (-1.5, "−1.50"), (np.inf, "∞")])
def test_number(value, text):
    assert number(value) == text
