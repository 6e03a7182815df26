"""Keeping a lab within its memory when it is run again and again."""

import gc

import ipywidgets
from IPython import get_ipython


def forget_earlier_runs(variables: str = "") -> None:
    """Drop the widgets, the cached outputs and these variables, which hold on to old models."""
    if shell := get_ipython():
        ipywidgets.Widget.close_all()
        shell.displayhook.flush()
        for name in [*variables.split(), "_", "__", "___"]:
            shell.user_ns.pop(name, None)
            shell.user_ns_hidden.pop(name, None)
        gc.collect()
