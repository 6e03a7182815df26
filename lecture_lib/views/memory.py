"""Keeping a lab within its memory when it is run again and again."""

import gc

import ipywidgets
from IPython import get_ipython


def forget_earlier_runs() -> None:
    """Drop the notebook's variables, outputs and widgets, each of which holds on to old models."""
    if shell := get_ipython():
        ipywidgets.Widget.close_all()
        shell.reset(new_session=False)
        gc.collect()
