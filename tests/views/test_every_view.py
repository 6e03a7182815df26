"""After a whole notebook has run, drive every control of each of its views to its ends."""

import itertools
import traceback
from xml.etree import ElementTree

import ipywidgets
import matplotlib.pyplot as plt
import pytest

from tests.course import LABS, LESSONS, needs_corpora, views_of

TYPED = ["", "   ", "zxqv blorp", "<b>&", "$5 and $6", r"$\frac{$", "naïve हिन्दी 你好", "x" * 500]
TYPED += ["The old man the boats. " * 150, "word " * 100_000]


def ends(control):
    if isinstance(control, ipywidgets.FloatLogSlider):
        return [control.base**control.min, control.base**control.max]
    if isinstance(control, ipywidgets.IntSlider | ipywidgets.FloatSlider):
        return [control.min, control.max, *([0] if control.min < 0 < control.max else [])]
    if isinstance(control, ipywidgets.Checkbox):
        return [False, True]
    if isinstance(control, ipywidgets.Dropdown):
        return [control.options[0], control.options[-1]] if control.options else []
    return []


def check_picture(view):
    for at in [view.player.last, view.player.last // 2, 0] if view.player else [None]:
        if view.player:
            view.player.value = at
        if view.picture.problem:
            return check_message_is_ours(view)
        svg = ElementTree.fromstring(view.picture.frame["svg"])
        assert not svg.findall(".//{*}b")
        shown = [*svg.itertext(), *(step["caption"] for step in view.picture.frame["steps"])]
        assert "nan" not in " ".join(shown).lower().replace(",", " ").replace(".", " ").split()
        assert 0 < len(view.caption) < 400


def check_message_is_ours(view):
    """NumPy and matplotlib raise ValueError too, and theirs are bugs, not messages."""
    with pytest.raises(ValueError) as raised:
        view.draw()
    origin = traceback.extract_tb(raised.tb)[-1]
    assert "lecture_lib" in origin.filename and origin.line.startswith("raise"), raised.value
    assert len(view.picture.problem) < 400


def try_each(view, name, values):
    first = view.controls[name].value
    pictures = set()
    for value in values:
        view.controls[name].value = value
        check_picture(view)
        if view.player:
            view.player.value = view.player.last
        pictures.add(repr((view.picture.frame, view.picture.background, view.picture.problem)))
    view.controls[name].value = first
    return len(pictures)


def drive(view):
    assert len(view.alt) > 20
    assert not view.picture.problem
    check_picture(view)
    first = view.picture.frame
    for name, control in view.controls.items():
        if isinstance(control, ipywidgets.Text | ipywidgets.Textarea):
            try_each(view, name, TYPED)
        elif isinstance(control, ipywidgets.Dropdown):
            try_each(view, name, control.options)
        elif ends(control):
            assert try_each(view, name, [control.value, *ends(control)]) > 1, f"{name} is dead"
    check_picture(view)
    assert view.picture.frame["steps"] == first["steps"]

    movable = {name: ends(control) for name, control in view.controls.items() if ends(control)}
    corners = list(itertools.product(*movable.values()))
    for corner in corners[:: max(1, len(corners) // 12) | 1]:
        view.set(**dict(zip(movable, corner, strict=True)))
        check_picture(view)

    for control in view.controls.values():
        if isinstance(control, ipywidgets.Button):
            for action in control._click_handlers.callbacks:  # click() would swallow exceptions
                action(control)
            check_picture(view)


@pytest.mark.parametrize("path", LESSONS + LABS, ids=lambda path: path.stem)
def test_every_control_reaches_its_ends(path, request):
    if needs_corpora(path):
        request.getfixturevalue("corpora")
    views = views_of(path)
    assert views
    for source, view in views:
        print("driving", source)
        drive(view)
    assert not plt.get_fignums()
