import subprocess
import sys

# In a process of its own, as an IPython shell changes the interpreter for good.
SESSION = """
import weakref
from IPython import InteractiveShell
from lecture_lib.views.memory import forget_earlier_runs

shell = InteractiveShell.instance()
for cell in ["class Model: pass", "mine = 7", "big = Model()", "big", "pass"]:
    shell.run_cell(cell, store_history=True)
model = weakref.ref(shell.user_ns["big"])
forget_earlier_runs("big never_made")
assert model() is None
assert shell.user_ns["mine"] == 7
"""


def test_the_labs_objects_go_and_the_learners_stay(tmp_path, monkeypatch):
    monkeypatch.setenv("IPYTHONDIR", str(tmp_path))
    subprocess.run([sys.executable, "-c", SESSION], check=True)
