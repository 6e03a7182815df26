import subprocess
import sys


def test_the_algorithms_load_no_drawing_and_no_widgets():
    script = "import sys, lecture_lib; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", script], text=True).split()
    assert "lecture_lib.hmm" in loaded
    assert not {"matplotlib", "ipywidgets", "IPython", "sklearn"} & set(loaded)
