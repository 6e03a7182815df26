"""What every view is made of. docs/extending.md shows how to use it."""

from lecture_lib.views.kit.controls import button, choice, log_slider, slider, text_box, toggle
from lecture_lib.views.kit.outputs import progress_bar, table
from lecture_lib.views.kit.pen import Pen
from lecture_lib.views.kit.style import added, number, shorten, signed
from lecture_lib.views.kit.view import Step, View

__all__ = [
    "Pen",
    "Step",
    "View",
    "added",
    "button",
    "choice",
    "log_slider",
    "number",
    "progress_bar",
    "shorten",
    "signed",
    "slider",
    "table",
    "text_box",
    "toggle",
]
