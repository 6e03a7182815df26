from nbformat import v4

from lecture_lib.jupyter.saving import WIDGET_VIEW, pre_save_hook


def saved(source):
    output = v4.new_output("display_data", {WIDGET_VIEW: {"model_id": "1"}, "image/png": "AAAA"})
    cells = [v4.new_markdown_cell("notes"), v4.new_code_cell(source, outputs=[output])]
    notebook = v4.new_notebook(cells=cells, metadata={"widgets": {}})
    pre_save_hook(model={"type": "notebook", "content": notebook}, path="a.ipynb")
    return notebook


def test_a_lesson_keeps_its_picture_and_loses_its_widget():
    notebook = saved("import lecture_lib")
    assert notebook.cells[1].outputs[0].data == {"image/png": "AAAA"}
    assert "widgets" not in notebook.metadata


def test_other_notebooks_are_left_alone():
    notebook = saved("import ipywidgets")
    assert WIDGET_VIEW in notebook.cells[1].outputs[0].data
    assert "widgets" in notebook.metadata
