import pytest

from oracle.game import open_game
from oracle.store import checkpoints
from tests.mcp.assistant import Refused


def test_the_log_is_decoded_again_only_if_it_was_changed_elsewhere(host, tmp_path, monkeypatch):
    loads, load = [], checkpoints.load
    monkeypatch.setattr(checkpoints, "load", lambda reader: loads.append(1) or load(reader))
    for line in ("/thread Find Mara", "/thread Find Tam", "/undo", "/redo", "/undo"):
        reply = host.call("play", line=line)
    assert (reply["state"]["story"]["threads"], loads) == (["Find Mara"], [])

    with open_game("s", sessions=tmp_path) as game:
        assert game.state == reply["state"]
        game.play("/thread Find Ilse")
    threads = host.call("play", line="/thread Go home")["state"]["story"]["threads"]
    assert threads == ["Find Mara", "Find Ilse", "Go home"]
    assert len(loads) == 2


def test_a_log_that_is_altered_between_calls_is_refused_though_its_size_is_the_same(host, tmp_path):
    host.call("play", line="/thread Find Mara")
    log = tmp_path / "s.jsonl"
    (other := tmp_path / "other").write_bytes(log.read_bytes().replace(b"Mara", b"Sela"))
    other.replace(log)
    with pytest.raises(Refused, match="is damaged"):
        host.call("state")


def test_a_transcript_that_is_cut_between_calls_is_written_again(host, tmp_path):
    host.call("play", line="/thread Find Mara")
    transcript = tmp_path / "s.md"
    whole = transcript.read_bytes()
    transcript.write_bytes(whole[:-30])
    assert "was missing" in host.call("state")["warnings"][0]
    assert transcript.read_bytes() == whole
