import pytest

from oracle.engine import limits
from oracle.engine.errors import Refusal
from oracle.store.text import read_text

TEXT = "Þóra’s café\n1–2 “rats”\n"


@pytest.mark.parametrize("ending", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"]
)
def test_every_way_of_saving_reads_the_same(tmp_path, encoding, ending):
    (tmp_path / "a").write_bytes(TEXT.replace("\n", ending).encode(encoding))
    assert read_text(tmp_path / "a") == TEXT


@pytest.mark.parametrize(
    "raw", [b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", b"%PDF-1.7", b"\0" * 64, b"\x81\x8d", b"\xff\xfea"]
)
def test_what_is_not_text_is_refused(tmp_path, raw):
    (tmp_path / "a").write_bytes(raw)
    with pytest.raises(Refusal, match="not plain text"):
        read_text(tmp_path / "a")


@pytest.mark.parametrize("padding", ["", " "])
def test_a_stray_nul_is_not_taken_for_utf_16(tmp_path, padding):
    (tmp_path / "a").write_text(f"A freighter has drifted in with no crew.\0{padding}\n")
    with pytest.raises(Refusal, match="not plain text"):
        read_text(tmp_path / "a")


@pytest.mark.parametrize(
    ("name", "words"),
    [("lost", "no file"), (".", "a folder"), ("big", "limit"), ("x" * 500, "xxx"), ("a\0", "read")],
    ids=["lost", "folder", "big", "long", "nul"],
)
def test_a_file_that_cannot_be_read_is_refused(tmp_path, name, words):
    (tmp_path / "big").write_bytes(b"a" * (limits.FILE_BYTES + 1))
    with pytest.raises(Refusal, match=words):
        read_text(tmp_path / name)
