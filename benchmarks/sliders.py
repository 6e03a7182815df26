"""From a key press on a slider until the new picture is ready to paint, in JupyterLab.

Each slider and each player of each view is moved 9 times. A view's row is the median for its
control with the worst ratio. `interact` draws the same picture on a new figure, at its default
resolution.
"""

from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from statistics import median
from typing import Any

import nbformat

from benchmarks.harness import Row
from lecture_lib.jupyter.execute import METADATA
from tests.browser.lab import start_lab
from tests.course import LABS, LESSONS

MOVES = 9
ROOT = Path(__file__).parents[1]
TIME_A_MOVE = (ROOT / "benchmarks/time_a_move.js").read_text()


def rows() -> Iterator[Row]:
    found = []
    with start_lab() as lab:
        for path in LESSONS + LABS:
            source = (
                f"import sys; sys.path.append({str(ROOT)!r})\n"
                f"from benchmarks.twins import show_pairs; show_pairs({str(path)!r})"
            )
            pairs = nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell(source)])
            pairs.metadata = nbformat.from_dict(METADATA)
            nbformat.write(pairs, lab.root / path.name)
            with lab.open(path.name, height=1400) as notebook:
                notebook.page.wait_for_timeout(3000)
                for pair in notebook.page.locator(".pair").all():
                    found.append(_row(f"{path.stem}: {pair.locator('.name').inner_text()}", pair))
                    yield found[-1]
    found.sort(key=lambda row: row.ratio)
    yield replace(found[len(found) // 2], work=f"the median of {len(found)} views", target=5)
    yield replace(found[0], work=f"the slowest ({found[0].work})", target=3)


def _row(work: str, pair: Any) -> Row:
    pair.scroll_into_view_if_needed()
    ours = pair.locator(".lecture-view :is(.noUi-handle, input[name=scrub])").all()
    theirs = pair.locator(".twin .noUi-handle").all()
    each = [
        Row(work, "interact", _seconds(one), _seconds(other), None)
        for one, other in zip(ours, theirs, strict=True)
    ]
    return min(each, key=lambda row: row.ratio)


def _seconds(control: Any) -> float:
    times = [control.evaluate(TIME_A_MOVE, move) for move in range(1 + MOVES)]
    return median(times[1:]) / 1000  # the first warms up
