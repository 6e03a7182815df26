"""`make notebooks`: run notebooks from top to bottom and save them as they are committed."""

import sys
from pathlib import Path

import nbformat
from nbclient import NotebookClient

from lecture_lib.jupyter.saving import drop_widgets

PRESENTING = ":is([data-jp-deck-mode='presenting'] *)"
SLIDE_STYLES = {
    f".jp-Notebook{PRESENTING}": {
        "--jp-content-font-size1": "21px",
        "--jp-code-font-size": "17px",
        "--jp-content-line-height": "1.45",
        "--lecture-control-size": "19px",
    },
    f":is(.lecture-picture, .jp-RenderedImage img){PRESENTING}": {"zoom": "1.2"},
    f".jp-MarkdownCell.jp-deck-mod-onscreen{PRESENTING}": {"margin-top": "6px"},
    f".jp-RenderedMarkdown table{PRESENTING}": {"font-size": "1em"},
    # JupyterLab leaves room to scroll past the last cell, which would push a slide out of sight.
    f".jp-WindowedPanel-outer{PRESENTING}::after": {"display": "none"},
    f".jp-WindowedPanel-outer{PRESENTING}": {"max-height": "100vh"},
}

# No version numbers, so that running on another machine changes nothing.
METADATA = {
    "kernelspec": {"display_name": "Python 3 (ipykernel)", "language": "python", "name": "python3"},
    "language_info": {"name": "python"},
    "@deathbeds/jupyterlab-fonts": {"styles": SLIDE_STYLES},  # it comes with jupyterlab-deck
}


def execute(path: Path) -> None:
    notebook = nbformat.read(path, as_version=4)
    NotebookClient(
        notebook,
        kernel_name="python3",
        record_timing=False,
        store_widget_state=False,
        coalesce_streams=True,
        resources={"metadata": {"path": path.parent}},
    ).execute()
    drop_widgets(notebook)
    notebook.metadata = nbformat.from_dict(METADATA)
    nbformat.write(notebook, path)


if __name__ == "__main__":
    for name in sys.argv[1:]:
        print(name, flush=True)
        execute(Path(name))
