"""Uploads, in a real JupyterLab."""

from playwright.sync_api import expect

ANIMALS = ["cat", "dog", "hen", "cow", "pig", "fox", "owl", "bee"]
FILES = {
    "texts.csv": "text;label\r\n"
    + "".join(f"a lovely {one};<b>&\r\nan awful {one};$5 and $6\r\n" for one in ANIMALS),
    "table.csv": "größe;preis\r\n" + "".join(f"{n},5;{2 * n + 1}\r\n" for n in range(30)),
    "tagged.txt": "".join(f"the/DET {one}/ANIMAL\r\n" for one in ANIMALS),
}


def upload(page, part, name, content):
    with page.expect_file_chooser() as dialogue:
        page.locator(".widget-upload").nth(part).click()
    dialogue.value.set_files({"name": name, "mimeType": "text/plain", "buffer": content})


def says(page, words):
    expect(page.locator(".jp-OutputArea").filter(has_text=words).first).to_be_attached()


def complaints(page):
    """The notebook's tracebacks and whatever it wrote to stderr."""
    return page.evaluate(
        """[...jupyterapp.shell.currentWidget.model.cells]
           .flatMap((cell) => cell.outputs?.toJSON() ?? [])
           .flatMap((out) => out.traceback ?? (out.name === "stderr" ? out.text : []))"""
    )


def test_uploads_outlast_run_all_and_reach_the_models(lab):
    with lab.open("labs/your_own_data.ipynb") as notebook:
        page = notebook.page
        for part, (name, content) in enumerate(FILES.items()):
            upload(page, part, name, content.encode("windows-1252"))
            says(page, f"Received {name}. Choose Run")
        notebook.run_all()
        for name in FILES:
            says(page, f"Read your upload {name}")
        says(page, "so the label is <b>&")
        says(page, "$5 and $6")
        says(page, "Predicting 'preis' from 'größe'")
        notebook.view("tags_side_by_side").locator("input").fill("the yak the emu")
        both = page.locator(".lecture-caption", has_text="Best path: DET ANIMAL DET ANIMAL")
        expect(both).to_have_count(2)
        assert complaints(page) == []


def test_an_oversize_or_broken_upload_leaves_the_lab_working(lab):
    with lab.open("labs/your_own_data.ipynb") as notebook:
        page = notebook.page
        upload(page, 0, "huge.csv", b"x" * 12_000_000)
        says(page, "huge.csv is 12.0 MB, and an upload may be 10 MB")

        upload(page, 0, "largest.xlsx", b"PK\x03\x04".ljust(10_000_000))
        says(page, "Received largest.xlsx")
        page.evaluate("jupyterapp.commands.execute('notebook:run-all-cells').then(() => {})")
        [message] = complaints(page)
        assert message.startswith("This file is an Excel workbook")

        page.get_by_role("button", name="Use the sample").click()
        says(page, "Back to the made-up sample")
        notebook.run_all()
        says(page, "Read the made-up sample school_office.csv")
