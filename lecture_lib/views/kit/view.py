"""A live view: its controls, what is still, and what moves."""

import base64
import inspect
from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

import ipywidgets
import matplotlib
import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from lecture_lib.views.kit import render
from lecture_lib.views.kit.pen import DPI, Drawing
from lecture_lib.views.kit.style import MATPLOTLIB, WIDTH
from lecture_lib.views.kit.widgets import Picture, Player


class Step(NamedTuple):
    """What to say at one step of an animation that runs in the browser."""

    caption: str
    table: Sequence[Sequence[str]] = ()  # columns; the first holds the rows' names
    marked: int | None = None  # the column to highlight
    focus: float | None = None  # the x, in pixels, that a wide picture scrolls to


class View:
    """A picture that follows its controls.

    Each function receives, by name, the values of those controls that it has parameters for.

    - `still(figure, …)` draws with matplotlib and returns its axes. It runs again only when a
      control that it names changes.
    - `moving(*pens, …)` gets a pen for each of those axes, or one pixel pen if nothing is still,
      and returns the caption. If it returns a list of `Step`s, the browser animates them.
    - `replay(…)` returns an algorithm's steps. The view then has a player, and `moving` can ask
      for `steps` and for `at`, the index of the current one. A reader of the saved notebook
      cannot press play, and sees `saved_step`.

    A `ValueError` from any of them becomes a message under the picture.
    """

    def __init__(
        self,
        *,
        alt: str,
        moving: Callable[..., str | list[Step]],
        still: Callable[..., Any] | None = None,
        replay: Callable[..., Sequence[Any]] | None = None,
        controls: dict[str, ipywidgets.Widget] | None = None,
        height: int = 340,
        player: bool = False,
        interval: int = 700,
        start_at_end: bool = False,
        saved_step: int = -1,
    ) -> None:
        self.alt, self.height, self.saved_step = alt, height, saved_step
        self.moving, self.still, self.replay = moving, still, replay
        self.controls = controls or {}
        self.picture = Picture(alt=alt)
        self.player = Player(interval=interval) if player or replay else None
        self.caption = ""
        self._remembered: dict[str, tuple[dict[str, Any], Any]] = {}
        self._paused = False

        self.refresh()
        for control in self.controls.values():
            control.observe(self.refresh, "value")
        if self.player is not None:
            if replay:
                self.player.observe(self.refresh, "value")
            else:
                ipywidgets.jsdlink((self.player, "value"), (self.picture, "step"))
            self.player.value = self.player.last if start_at_end else 0
        row = [*self.controls.values(), *filter(None, [self.player])]
        panel = ipywidgets.Box(row).add_class("lecture-controls")
        self.widget = ipywidgets.VBox([panel, self.picture]).add_class("lecture-view")

    def set(self, **values: Any) -> "View":
        """Move several controls, and redraw once."""
        self._paused = True
        try:
            for name, value in values.items():
                self.controls[name].value = value
        finally:
            self._paused = False
        self.refresh()
        return self

    def values(self) -> dict[str, Any]:
        """The controls' values and, if there is an algorithm to replay, `steps` and `at`."""
        values = {name: c.value for name, c in self.controls.items() if c.has_trait("value")}
        if self.replay and self.player is not None:
            values["steps"] = self._remember("replay", self.replay, named_by(self.replay, values))
            self.player.set_length(len(values["steps"]))
            values["at"] = self.player.value
        return values

    def paint(self, figure: Figure, axes: list[Axes], values: dict) -> tuple[Drawing, list[Step]]:
        drawing = Drawing(figure)
        pens = [drawing.pen(ax) for ax in axes] or [drawing.pen()]
        said = self.moving(*pens, **named_by(self.moving, values))
        return drawing, [Step(said)] if isinstance(said, str) else said

    def refresh(self, _change: Any = None) -> None:
        if self._paused:
            return
        self._paused = True  # drawing may move the player
        try:
            with self.picture.hold_sync():
                self.draw()
        except ValueError as problem:
            self.picture.problem = self.caption = str(problem)
        finally:
            self._paused = False

    @matplotlib.rc_context(MATPLOTLIB)
    def draw(self) -> None:
        values = self.values()
        figure, axes, background = self._backdrop(values)
        drawing, steps = self.paint(figure, axes, values)
        width, height = figure.bbox.size
        self.picture.frame = {
            "svg": render.to_svg(drawing),
            "size": [width, height],
            "steps": [step._asdict() for step in steps],
        }
        self.picture.background, self.picture.problem = background, ""
        self.caption = steps[-1].caption
        if self.player is not None and not self.replay:
            self.player.set_length(len(steps))

    def _backdrop(self, values: dict[str, Any]) -> tuple[Figure, list[Axes], str]:
        def draw(**named: Any) -> tuple[Figure, list[Axes], str]:
            figure = Figure((WIDTH / DPI, self.height / DPI), dpi=DPI)
            if self.still is None:
                return figure, [], ""
            figure.set_layout_engine("constrained")
            axes = list(np.ravel(self.still(figure, **named)))
            png = base64.b64encode(render.to_png(figure)).decode()
            figure.set_layout_engine("none")  # the moving parts rely on where the axes are now
            return figure, axes, "data:image/png;base64," + png

        return self._remember("still", draw, named_by(self.still, values) if self.still else {})

    def _remember(self, name: str, function: Callable[..., Any], arguments: dict[str, Any]) -> Any:
        if name not in self._remembered or self._remembered[name][0] != arguments:
            self._remembered[name] = arguments, function(**arguments)
        return self._remembered[name][1]

    def _repr_mimebundle_(self, **_: Any) -> tuple[dict[str, Any], dict[str, Any]]:
        """The widget for a learner, a PNG for a reader, and the caption for nbval to compare."""
        data: dict[str, Any] = {"text/plain": self.caption}
        if self.controls or self.player is not None:
            data = self.widget._repr_mimebundle_() | data
        if self.picture.problem:
            return data, {}
        values = self.values()
        if self.replay:
            values["at"] = self.saved_step % len(values["steps"])
        with matplotlib.rc_context(MATPLOTLIB):
            figure, axes, _background = self._backdrop(values)
            drawing, steps = self.paint(figure, axes, values)
            png, width = render.snapshot(drawing, len(steps) - 1, steps[-1].caption)
        data |= {"text/plain": steps[-1].caption, "image/png": base64.b64encode(png).decode()}
        return data, {"image/png": {"width": width, "alt": self.alt}}


def named_by(function: Callable[..., Any], values: dict[str, Any]) -> dict[str, Any]:
    """The values that the function has parameters for: all of them, if it takes `**values`."""
    parameters = inspect.signature(function).parameters
    if any(parameter.kind is parameter.VAR_KEYWORD for parameter in parameters.values()):
        return values
    return {name: value for name, value in values.items() if name in parameters}
