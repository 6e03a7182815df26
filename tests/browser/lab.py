"""A real JupyterLab on loopback and a Chromium to drive it, for the tests and the benchmarks."""

import os
import secrets
import shutil
import socket
import subprocess
import sys
import tempfile
import time
from contextlib import contextmanager
from itertools import pairwise
from pathlib import Path

import requests
from playwright.sync_api import expect, sync_playwright

from tests.course import NOTEBOOKS

BROWSERS = ["chromium", "chromium-browser", "google-chrome", "chrome"]
PATIENCE = 60_000  # milliseconds


def find_chromium():
    return os.environ.get("CHROMIUM") or next(filter(None, map(shutil.which, BROWSERS)), None)


@contextmanager
def start_lab():
    """Serves a copy of the notebooks, with settings of its own."""
    with tempfile.TemporaryDirectory() as scratch, socket.socket() as probe:
        root = Path(shutil.copytree(NOTEBOOKS, Path(scratch, "notebooks")))
        probe.bind(("127.0.0.1", 0))
        port, token = probe.getsockname()[1], secrets.token_hex()
        probe.close()
        private = ["JUPYTER_CONFIG_DIR", "JUPYTER_DATA_DIR", "JUPYTER_RUNTIME_DIR", "IPYTHONDIR"]
        environment = os.environ | {name: str(Path(scratch, name)) for name in private}
        command = [sys.executable, "-m", "jupyterlab", "--no-browser", "--allow-root"]
        command += [f"--port={port}", "--ip=127.0.0.1", "--expose-app-in-browser"]
        command += ["--LabApp.news_url=None", "--LabApp.extension_manager=readonly"]
        command += ["--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate"]
        settings = Path(scratch, "JUPYTER_CONFIG_DIR/lab/user-settings/@jupyterlab")
        no_news = settings / "apputils-extension/notification.jupyterlab-settings"
        no_news.parent.mkdir(parents=True)
        no_news.write_text('{"fetchNews": "false"}')
        with open(Path(scratch, "server.log"), "w") as log:
            server = subprocess.Popen(
                command, cwd=root, env=environment | {"JUPYTER_TOKEN": token}, stderr=log
            )
        try:
            wait_for_server(f"http://127.0.0.1:{port}/api")
            with start_browser() as browser:
                yield Lab(browser, f"http://127.0.0.1:{port}", token, root)
        finally:
            server.terminate()
            server.wait()


@contextmanager
def start_browser():
    with sync_playwright() as playwright:
        expect.set_options(timeout=20_000)
        browser = playwright.chromium.launch(executable_path=find_chromium())
        try:
            yield browser
        finally:
            browser.close()


def wait_for_server(url):
    for _ in range(300):
        try:
            return requests.get(url, timeout=10)
        except requests.ConnectionError:
            time.sleep(0.2)
    raise TimeoutError(f"nothing answers at {url}")


class Lab:
    def __init__(self, browser, url, token, root):
        self.browser, self.url, self.token, self.root = browser, url, token, root

    @contextmanager
    def open(self, name, *, run=True, width=1280, height=720):
        """The notebook in a new window. Its kernel is stopped afterwards."""
        page = self.browser.new_page(viewport={"width": width, "height": height})
        page.set_default_timeout(PATIENCE)
        workspace = secrets.token_hex(4)
        page.goto(f"{self.url}/lab/workspaces/{workspace}/tree/{name}?token={self.token}")
        notebook = Notebook(page)
        try:
            if run:
                notebook.run_all()
            yield notebook
        finally:
            notebook.leave_slides()
            page.close()
            headers = {"Authorization": f"token {self.token}"}
            for session in requests.get(f"{self.url}/api/sessions", headers=headers).json():
                requests.delete(f"{self.url}/api/sessions/{session['id']}", headers=headers)


class Notebook:
    def __init__(self, page):
        self.page = page
        page.wait_for_function(
            "window.jupyterapp?.shell.currentWidget?.sessionContext?.session?.kernel?.status"
            " === 'idle'"
        )
        page.locator("#jupyterlab-splash").wait_for(state="detached")

    def command(self, name, **arguments):
        script = "async ([name, args]) => { await jupyterapp.commands.execute(name, args) }"
        self.page.evaluate(script, [name, arguments])

    def run_all(self):
        self.command("notebook:run-all-cells")
        self.page.wait_for_function(
            """() => {
              const cells = [...jupyterapp.shell.currentWidget.model.cells];
              const outputs = cells.flatMap((cell) => cell.outputs?.toJSON() ?? []);
              const live = outputs.filter((output) => output.metadata?.["image/png"]
                && output.data["application/vnd.jupyter.widget-view+json"]);
              return document.querySelectorAll(".lecture-picture").length >= live.length;
            }"""
        )

    def view(self, source):
        """The output of the first code cell whose source holds this text."""
        cell = self.page.locator(".jp-CodeCell:has(.lecture-view)").filter(
            has=self.page.locator(".jp-InputArea", has_text=source)
        )
        view = cell.first.locator(".lecture-view")
        # JupyterLab lays cells out as they come into sight, which moves those below them.
        view.evaluate(
            """async (view) => {
              for (let calm = 0, tries = 0; calm < 30 && tries < 600; tries++) {
                view.scrollIntoView({ block: "center" });
                const top = view.getBoundingClientRect().top;
                await new Promise(requestAnimationFrame);
                calm = Math.abs(view.getBoundingClientRect().top - top) < 1 ? calm + 1 : 0;
              }
            }"""
        )
        return view

    def drag(self, view, label, share):
        """Drag a slider's handle to a share of the way along its track."""
        slider = view.locator(".widget-slider", has_text=label)
        slider.locator(".noUi-handle").hover()
        track = slider.locator(".noUi-base").bounding_box()
        self.page.mouse.down()
        self.page.mouse.move(track["x"] + share * track["width"], track["y"], steps=5)
        self.page.mouse.up()

    def slides(self):
        """Present the notebook, and yield for each slide its first words and its overflow."""
        self.page.evaluate("jupyterapp.shell.currentWidget.content.activeCellIndex = 0")
        self.command("deck:start")
        self.page.locator("body[data-jp-deck-mode='presenting']").wait_for(state="attached")
        kinds = self.page.evaluate(
            """[...jupyterapp.shell.currentWidget.model.cells].map(
               (cell) => cell.getMetadata("slideshow")?.slide_type)"""
        )
        stops = [(index, kind) for index, kind in enumerate(kinds) if kind in ("slide", "fragment")]
        for (index, _), (_, following) in pairwise([*stops, (None, "slide")]):
            if following == "fragment":
                continue  # a slide is at its fullest after its last fragment
            self.page.evaluate(
                "(index) => { jupyterapp.shell.currentWidget.content.activeCellIndex = index }",
                index,
            )
            self.page.locator(".jp-Cell").nth(index).wait_for()
            self.page.wait_for_timeout(150)
            yield self.page.evaluate(
                """() => {
                  const cells = [...document.querySelectorAll(".jp-Cell")].filter(
                    (cell) => cell.checkVisibility() && cell.offsetHeight);
                  const top = cells[0].getBoundingClientRect().top;
                  const bottom = cells.at(-1).getBoundingClientRect().bottom;
                  const boxes = cells.flatMap((cell) => [...cell.querySelectorAll(
                    ".cm-scroller, .jp-RenderedMarkdown, .jp-OutputArea-output")]);
                  const wide = Math.max(0, ...boxes.map((b) => b.scrollWidth - b.clientWidth - 2));
                  const tall = bottom - Math.min(top, 0) - innerHeight;
                  return [cells[0].innerText.slice(0, 50), Math.ceil(Math.max(tall, wide))];
                }"""
            )

    def leave_slides(self):
        if self.page.locator("body[data-jp-deck-mode='presenting']").count():
            self.command("deck:stop")
            self.page.wait_for_timeout(500)  # the server remembers the mode for the next window
