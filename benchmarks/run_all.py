"""Each notebook from top to bottom in a new kernel, with its start-up and its peak memory."""

import time
from collections.abc import Iterator

import nbformat
from nbclient import NotebookClient

from tests.course import LABS, LESSONS

HEADER = ["notebook", "seconds", "MB", "limit"]
# ru_maxrss would do, but on Linux a new process inherits its parent's.
PEAK_KILOBYTES = "print(open('/proc/self/status').read().split('VmHWM:')[1].split()[0])"


def rows() -> Iterator[list[str]]:
    for path in LESSONS + LABS:
        notebook = nbformat.read(path, as_version=4)
        notebook.cells.append(nbformat.v4.new_code_cell(PEAK_KILOBYTES))
        began = time.perf_counter()
        NotebookClient(
            notebook, store_widget_state=False, allow_error_names=["FileNotFoundError"]
        ).execute()
        seconds = time.perf_counter() - began
        megabytes = float(notebook.cells[-1].outputs[0].get("text", "nan")) * 1024 / 1e6
        most_seconds, most_megabytes = (10, 300) if path in LESSONS else (60, 450)
        missed = " MISSED" * (seconds > most_seconds or megabytes > most_megabytes)
        limit = f"{most_seconds} s, {most_megabytes} MB{missed}"
        yield [path.stem, f"{seconds:.1f}", f"{megabytes:.0f}", limit]
