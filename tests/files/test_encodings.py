import json

import pytest

from oracle.engine import limits
from oracle.engine.errors import Refusal
from oracle.game.setup import Setup, open_game, open_session
from oracle.play.screen import Screen
from oracle.store.doubts import gathered
from oracle.store.folder import Files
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


@pytest.mark.parametrize("padding", ["", " "])
@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        ("1. Łowcy\n2. Wilki\n", "cp1250"),
        ('name = "Łucja"\ngear = ["łuk", "nóż"]\n', "cp1250"),
        ("1. Волки\n2. Разбойники\n", "cp1251"),
        ("d2,遭遇\n1,ゴブリン\n2,商人\n", "shift_jis"),
        ("1. 狼\n2. 山賊、頭\n", "shift_jis"),
        ("1. 늑대\n2. 산적\n", "cp949"),
    ],
)
def test_another_code_page_is_never_read_in_silence(text, encoding, padding):
    with gathered() as said:
        try:
            decode((text + padding).encode(encoding), "a.txt")
        except Refusal as refusal:
            said.append(str(refusal))
    (message,) = said
    assert all(words in message for words in ("a.txt", "Windows-1252", "UTF-8"))


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be"])
@pytest.mark.parametrize("text", ["1. Łowcy\n", "1. 狼\n", "1. Wolves\n", ""])
def test_unicode_is_read_with_no_warning(text, encoding):
    with gathered() as said:
        assert (decode(text.encode(encoding), "a"), said) == (text, [])


POLISH = {
    "table.md": "1. Wilki\n2. Łowcy\n",
    "party.toml": '[[character]]\nname = "Łowcy"\n',
    "vault/foes.toml": '[foes.wolf]\nlevel = 2\nlore = "Łowcy"\n',
    "vault/diary.md": "Of no use in play: Łowcy.\n",
    "rules.toml": '# Łowcy\n[house]\nzero_force = "out"\n',
    "premise.txt": "Łowcy hunt the fen.\n",
}


@pytest.fixture
def polish(tmp_path):
    (tmp_path / "vault").mkdir()
    for name, text in POLISH.items():
        (tmp_path / name).write_bytes(text.encode("cp1250"))


@pytest.mark.parametrize(
    "command",
    ["check table.md", "check party.toml", "check rules.toml", "check vault", "check premise.txt",
     "table table.md", "table table.md --list", "odds --party party.toml --foes goblin",
     "odds --rules rules.toml --foes goblin", "odds --content vault --foes goblin"],
)  # fmt: skip
def test_a_command_names_a_file_that_was_not_unicode_once(oracle, polish, command):
    status, out, errors = oracle(*command.split())
    assert status == 0 and (out + errors).count("read as Windows-1252") == 1
    assert "£owcy" in out + errors and "diary" not in out + errors


def test_check_names_it_in_json(oracle, polish):
    (warning,) = json.loads(oracle("check", "table.md", "--json")[1])["warnings"]
    assert "table.md is not Unicode" in warning and "line 2 has '2. £owcy'" in warning


def test_a_new_session_names_it(tmp_path, polish):
    setup = Setup(party=str(tmp_path / "party.toml"))
    opened = open_session(setup, Files.named(tmp_path, "a"), Screen())
    with opened.game:
        assert ["party.toml is not Unicode" in warning for warning in opened.warnings] == [True]


@pytest.mark.parametrize("line", ["/table {}/table.md", "/join {}/party.toml"])
def test_a_line_of_play_names_it(tmp_path, polish, line):
    with open_game() as game:
        assert game.play(line.format(tmp_path)).text.count("read as Windows-1252") == 1


def test_an_argument_that_is_not_utf_8_is_named(oracle):
    _, out, errors = oracle("roll", "d6 # caf\udce9")
    assert "caf\ufffd" in out and "not sent as UTF-8" in errors
