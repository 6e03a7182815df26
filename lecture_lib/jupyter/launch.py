"""Hand out the notebooks, and start JupyterLab on the first."""

import os
from importlib import metadata
from pathlib import Path

FIRST = "00_start_here.ipynb"


def course_folder() -> Path:
    """The notebooks of the checkout, if this is one, or else those that the wheel shipped."""
    checkout = Path(__file__).parents[2] / "notebooks"
    if (checkout / FIRST).exists():
        return checkout
    installed = metadata.files("lecture-lib") or []
    return Path(next(file for file in installed if file.name == FIRST).locate()).parent


def copy_notebooks(folder: Path) -> tuple[list[Path], list[Path]]:
    """Copy the notebooks that the folder lacks. Gives those copied, and those left as they were."""
    source = course_folder()
    copied: list[Path] = []
    kept: list[Path] = []
    if folder.resolve() == source.resolve():
        return copied, kept
    for notebook in sorted([*source.glob("*.ipynb"), *source.glob("labs/*.ipynb")]):
        name = notebook.relative_to(source)
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        try:
            with open(folder / name, "xb") as copy:  # "x" never overwrites
                copy.write(notebook.read_bytes())
            copied.append(name)
        except FileExistsError:
            kept.append(name)
    return copied, kept


def open_lab(folder: Path, options: list[str]) -> None:
    from jupyterlab.labapp import LabApp  # slow to import, and --no-launch does without

    os.chdir(folder)
    # Containers run as root. The token is asked for all the same.
    LabApp.launch_instance(["--allow-root", f"--LabApp.default_url=/lab/tree/{FIRST}", *options])
