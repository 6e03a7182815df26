import os
import socket
import subprocess
import sys

import pytest
import requests

from lecture_lib.__main__ import main
from tests.browser.lab import wait_for_server
from tests.course import LABS, LESSONS, NOTEBOOKS


def test_it_copies_every_notebook(tmp_path):
    main([str(tmp_path / "a new/folder"), "--no-launch"])
    for path in LESSONS + LABS:
        copy = tmp_path / "a new/folder" / path.relative_to(NOTEBOOKS)
        assert copy.read_bytes() == path.read_bytes()


def test_a_second_run_keeps_the_learners_work_and_restores_what_is_missing(tmp_path, capsys):
    main([str(tmp_path), "--no-launch"])
    (tmp_path / "11_viterbi.ipynb").write_text("my work")
    (tmp_path / "07_odds_and_logit.ipynb").unlink()
    main([str(tmp_path), "--no-launch"])
    assert (tmp_path / "11_viterbi.ipynb").read_text() == "my work"
    assert (tmp_path / "07_odds_and_logit.ipynb").exists()
    said = capsys.readouterr().out
    assert "Kept your 11_viterbi.ipynb" in said and "Kept your 07" not in said


def test_a_file_in_place_of_the_folder_gets_a_message(tmp_path):
    (tmp_path / "taken").write_text("")
    with pytest.raises(SystemExit, match="Cannot put the notebooks in"):
        main([str(tmp_path / "taken"), "--no-launch"])


def test_it_opens_on_the_first_lesson_and_asks_for_a_token(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    command = [sys.executable, "-m", "lecture_lib", str(tmp_path / "course"), "--"]
    command += ["--no-browser", f"--port={port}", "--ip=127.0.0.1"]
    private = {name: str(tmp_path) for name in ["JUPYTER_CONFIG_DIR", "JUPYTER_RUNTIME_DIR"]}
    with subprocess.Popen(command, env=os.environ | private, stderr=subprocess.DEVNULL) as server:
        try:
            url = f"http://127.0.0.1:{port}"
            wait_for_server(f"{url}/api")
            assert requests.get(f"{url}/api/contents").status_code == 403
            home = requests.get(url, allow_redirects=False)
            assert home.headers["Location"].startswith("/lab/tree/00_start_here.ipynb")
        finally:
            server.terminate()
