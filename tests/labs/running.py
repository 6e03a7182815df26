"""Run a lab's code in this process, as a learner might have edited it."""

import ast

from lecture_lib.views.kit import View
from tests.course import NOTEBOOKS, cells


def run_lab(name, edits=None, part=None):
    """The lab's variables, with each cell's last expression in "shown".

    `edits` replaces pieces of the code. `part` is the start of a heading: only the imports and
    the cells under it are run.
    """
    namespace, edits, used = {"shown": []}, edits or {}, set()
    heading = part
    for cell in cells(NOTEBOOKS / "labs" / f"{name}.ipynb"):
        if cell.cell_type == "markdown":
            heading = cell.source if cell.source.startswith("## ") else heading
        elif part is None or heading.startswith(part):
            source = cell.source
            for old, new in edits.items():
                used |= {old} if old in source else set()
                source = source.replace(old, new)
            code = ast.parse(source)
            last = code.body.pop().value if isinstance(code.body[-1], ast.Expr) else None
            exec(compile(code, name, "exec"), namespace)
            if last:
                namespace["shown"].append(eval(ast.unparse(last), namespace))
    assert used == set(edits)
    return namespace


def views_in(lab):
    return [shown for shown in lab["shown"] if isinstance(shown, View)]


def tables_in(lab):
    return "\n".join(shown.data for shown in lab["shown"] if hasattr(shown, "_repr_html_"))


def everything_in(view):
    """The words of its picture and its captions, as markup."""
    return view.picture.frame["svg"] + view.caption
