"""A server extension that keeps a saved notebook's pictures visible.

A view's output holds a live widget and a PNG. The widget dies with its kernel, and JupyterLab
would then show "model not found" in place of the PNG, so the widget is left out when saving.
"""

from typing import Any

WIDGET_VIEW = "application/vnd.jupyter.widget-view+json"


def drop_widgets(notebook: dict[str, Any]) -> None:
    notebook.get("metadata", {}).pop("widgets", None)
    for cell in notebook["cells"]:
        for output in cell.get("outputs", []):
            output.get("data", {}).pop(WIDGET_VIEW, None)


def pre_save_hook(model: dict[str, Any], **_: Any) -> None:
    if model.get("type") != "notebook" or not model.get("content"):
        return
    # Notebooks that have nothing to do with the course may rely on their saved widgets.
    if any("lecture_lib" in "".join(cell["source"]) for cell in model["content"].get("cells", [])):
        drop_widgets(model["content"])


def _jupyter_server_extension_points() -> list[dict[str, str]]:
    return [{"module": __name__}]


def _load_jupyter_server_extension(server: Any) -> None:
    server.contents_manager.register_pre_save_hook(pre_save_hook)
