"""Controls with whole labels and one look."""

import math
from collections.abc import Callable, Iterable
from typing import Any

import ipywidgets

WHOLE_LABEL = {"description_width": "initial"}


def slider(label: str, value: float, low: float, high: float, step: float) -> ipywidgets.Widget:
    """Whole numbers if `step` is an int."""
    common = {"description": label, "min": low, "max": high, "step": step, "style": WHOLE_LABEL}
    if isinstance(step, int):
        return ipywidgets.IntSlider(value, **common)
    decimals = len(f"{step:f}".rstrip("0").partition(".")[2])
    return ipywidgets.FloatSlider(value, readout_format=f".{decimals}f", **common)


def log_slider(label: str, value: float, low: float, high: float) -> ipywidgets.Widget:
    ends = {"min": math.log10(low), "max": math.log10(high)}
    return ipywidgets.FloatLogSlider(
        value, description=label, step=0.1, readout_format=".2r", style=WHOLE_LABEL, **ends
    )


def choice(label: str, options: Iterable[str], value: str | None = None) -> ipywidgets.Widget:
    """A menu. Unlike a row of buttons, it never reads an option as mathematics."""
    options = list(options)
    value = options[0] if value is None else value
    return ipywidgets.Dropdown(description=label, options=options, value=value, style=WHOLE_LABEL)


def toggle(label: str, value: bool = False) -> ipywidgets.Widget:
    return ipywidgets.Checkbox(value, description=label, indent=False)


def text_box(label: str, value: str) -> ipywidgets.Widget:
    return ipywidgets.Text(value, description=label, style=WHOLE_LABEL)


def button(label: str, action: Callable[[], Any]) -> ipywidgets.Widget:
    widget = ipywidgets.Button(description=label)
    widget.on_click(lambda _: action())
    return widget
