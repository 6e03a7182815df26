"""The control for the mind-reading game."""

from pathlib import Path

import anywidget
import traitlets


class Keypad(anywidget.AnyWidget):
    """0, 1 and Restart. `value` holds the keys so far, such as "0110", or None until it is used."""

    _esm = Path(__file__).with_suffix(".js").read_text(encoding="utf-8")
    _css = Path(__file__).with_suffix(".css").read_text(encoding="utf-8")
    # No echo from the kernel: a late one could undo a newer key.
    value = traitlets.Unicode(None, allow_none=True).tag(sync=True, echo_update=False)
    rounds = traitlets.Int().tag(sync=True)
