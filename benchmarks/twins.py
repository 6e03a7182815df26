"""Runs in the benchmark's kernel: each view of a notebook, and the same picture with `interact`."""

from pathlib import Path
from typing import Any

import ipywidgets
import matplotlib
import matplotlib.pyplot as plt
import numpy as np
from IPython.display import clear_output, display

from lecture_lib.views.kit import View
from lecture_lib.views.kit.pen import DPI
from lecture_lib.views.kit.render import add_to_figure
from lecture_lib.views.kit.style import MATPLOTLIB, WIDTH
from lecture_lib.views.kit.view import named_by
from tests.course import views_of

SLIDERS = ipywidgets.IntSlider | ipywidgets.FloatSlider | ipywidgets.FloatLogSlider


def show_pairs(notebook: str) -> None:
    views = [view for _, view in views_of(Path(notebook))]
    clear_output()
    for view in views:
        sliders = {n: c for n, c in view.controls.items() if isinstance(c, SLIDERS)}
        if view.replay and view.player is not None:
            view.player.value = view.player.last
            sliders["at"] = ipywidgets.IntSlider(view.player.last, max=view.player.last)
        if sliders:
            name = ipywidgets.Label(view.moving.__qualname__.split(".")[0])
            pair = [name.add_class("name"), view.widget, with_interact(view, sliders)]
            display(ipywidgets.VBox(pair).add_class("pair"))


def with_interact(view: View, sliders: dict[str, Any]) -> ipywidgets.Widget:
    first = view.values()

    @matplotlib.rc_context(MATPLOTLIB)
    def draw(**moved: Any) -> None:
        values = first | moved
        if view.replay:
            if (asked := named_by(view.replay, values)) != named_by(view.replay, first):
                values["steps"] = view.replay(**asked)
            values["at"] = min(values["at"], len(values["steps"]) - 1)
        figure = plt.figure(figsize=(WIDTH / DPI, view.height / DPI), dpi=DPI, layout="constrained")
        still = view.still(figure, **named_by(view.still, values)) if view.still else []
        drawing, steps = view.paint(figure, list(np.ravel(still)), values)
        add_to_figure(drawing, 0)
        if not view.still:  # Jupyter shows no figure that has no axes
            figure.add_axes((0, 0, 1, 1)).set_axis_off()
        figure.set_dpi(matplotlib.rcParamsDefault["figure.dpi"])
        plt.show()
        print(steps[0].caption)

    copies = {
        name: type(slider)(slider.value, min=slider.min, max=slider.max, step=slider.step)
        for name, slider in sliders.items()
    }
    return ipywidgets.interactive(draw, **copies).add_class("twin")
