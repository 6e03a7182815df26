import pytest

from lecture_lib.data.samples import sample_path
from lecture_lib.views import file_chooser
from lecture_lib.views.file_chooser import FileChooser


@pytest.fixture(autouse=True)
def no_uploads(monkeypatch):
    monkeypatch.setattr(file_chooser, "uploads", {})


def upload(chooser, name, content):
    """As the browser sends it."""
    file = {"name": name, "type": "", "size": len(content), "last_modified": 0}
    chooser.upload.set_state({"value": [file | {"content": memoryview(content)}]})


def test_an_upload_outlasts_its_widget_until_it_is_forgotten():
    upload(FileChooser("table"), "marks.csv", b"a,b")
    again = FileChooser("table")
    assert again.source().read() == again.source().read() == b"a,b"
    assert FileChooser("tagged").source() == sample_path("tagged")
    assert FileChooser("table", path="named.csv").source() == "named.csv"
    again.forget.click()
    assert again.source() == sample_path("table")


def test_an_oversize_upload_that_reaches_the_kernel_is_not_kept():
    chooser = FileChooser("table")
    upload(chooser, "<b>&.csv", bytes(10_200_000))
    assert "&lt;b&gt;&amp;.csv is 10.2 MB" in chooser.status.value
    assert chooser.source() == sample_path("table")
