from oracle.game import open_game
from oracle.store import checkpoints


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
