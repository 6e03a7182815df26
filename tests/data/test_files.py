import io

import pytest

from lecture_lib.data import files
from lecture_lib.data.files import lines_of, read_text


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "windows-1252"])
@pytest.mark.parametrize("end", ["\n", "\r\n", "\r\r\n"])
def test_encodings_and_line_ends(tmp_path, encoding, end):
    path = tmp_path / "a.txt"
    path.write_bytes(f"café €5{end}“naïve”{end}".encode(encoding))
    notes = []
    assert read_text(path, notes) == "café €5\n“naïve”\n"
    assert bool(notes) == (encoding == "windows-1252")


def test_an_upload_can_be_read_twice():
    upload = io.BytesIO(b"hello")
    assert read_text(upload, []) == read_text(upload, []) == "hello"


def test_only_a_line_feed_ends_a_line():
    assert list(lines_of("a\x85b\u2028c\n\nd")) == ["a\x85b\u2028c\n", "\n", "d"]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "empty"),
        (b"\xef\xbb\xbf", "empty"),
        (b" \r\n", "empty"),
        (b"PK\x03\x04rest", "Excel workbook"),
        (b"%PDF-1.7", "PDF"),
        (b"\x89PNG\r\n\x1a\n\0\0\0", "plain text"),
    ],
)
def test_what_is_not_text(content, cause):
    with pytest.raises(ValueError, match=cause):
        read_text(io.BytesIO(content), [])


def test_what_is_not_a_file(tmp_path):
    for source, cause in [
        (tmp_path / "absent.csv", "no file at"),
        (tmp_path, "is a folder"),
        ("", "Give the name"),
        (io.StringIO("text"), "BytesIO"),
        (None, "Give the name"),
    ]:
        with pytest.raises(ValueError, match=cause):
            read_text(source, [])


def test_a_large_file_is_refused_unread(monkeypatch):
    class Unreadable(io.BytesIO):
        def read(self, size=-1):
            assert size == 0
            return b""

    monkeypatch.setattr(files, "MAX_MEGABYTES", 1)
    with pytest.raises(ValueError, match=r"1\.5 MB, and the limit is 1 MB"):
        read_text(Unreadable(bytes(1_500_000)), [])
