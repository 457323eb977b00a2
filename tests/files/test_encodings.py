import pytest

from oracle.engine import limits
from oracle.engine.errors import Refusal
from oracle.store.text import decode, read_text
from tests.support import ROOT

TEXT = "Þóra’s café\n1–2 “rats”\n"


@pytest.mark.parametrize("ending", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"]
)
def test_every_way_of_saving_reads_the_same(tmp_path, encoding, ending):
    (tmp_path / "a").write_bytes(TEXT.replace("\n", ending).encode(encoding))
    assert read_text(tmp_path / "a") == TEXT


@pytest.mark.parametrize(
    "raw", [b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", b"%PDF-1.7", b"\0" * 64, b"PK\3\4\24\0\0\0\10"]
)
def test_what_is_not_text_is_refused(tmp_path, raw):
    (tmp_path / "a").write_bytes(raw)
    with pytest.raises(Refusal, match="not plain text"):
        read_text(tmp_path / "a")


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252"])
@pytest.mark.parametrize("text", ["1. ½ × ¼\n2. £3\n", "```\n", "|-|-|\n|1|§¶|\n"])
def test_signs_and_dice_are_not_taken_for_noise(text, encoding):
    assert decode(text.encode(encoding), "a") == text


def test_every_shipped_page_reads_as_utf_8():
    pages = [*ROOT.glob("docs/*.md"), *ROOT.glob("rules/**/*.toml"), *ROOT.glob("rules/**/*.md")]
    assert pages and all(read_text(page) == page.read_text(encoding="utf-8") for page in pages)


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
