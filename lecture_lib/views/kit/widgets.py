"""The two widgets that have their own JavaScript."""

from pathlib import Path

import anywidget
import traitlets

HERE = Path(__file__).parent


class Picture(anywidget.AnyWidget):
    """An SVG on top of a PNG, with a caption."""

    _esm = (HERE / "picture.js").read_text(encoding="utf-8")
    _css = (HERE / "kit.css").read_text(encoding="utf-8")
    alt = traitlets.Unicode().tag(sync=True)
    background = traitlets.Unicode().tag(sync=True)
    frame = traitlets.Dict().tag(sync=True)
    problem = traitlets.Unicode().tag(sync=True)
    step = traitlets.Int().tag(sync=True)


class Player(anywidget.AnyWidget):
    """Play, pause, step, back and scrub, from 0 to `last`."""

    _esm = (HERE / "player.js").read_text(encoding="utf-8")
    value = traitlets.Int().tag(sync=True)
    last = traitlets.Int().tag(sync=True)
    interval = traitlets.Int().tag(sync=True)  # milliseconds a step

    def set_length(self, steps: int) -> None:
        """A player at its end stays there, so that a slider goes on showing the outcome."""
        at_end, last = self.value == self.last, steps - 1
        with self.hold_sync():
            self.last = last
            self.value = last if at_end else min(self.value, last)
