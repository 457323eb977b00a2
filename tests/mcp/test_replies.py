"""An assistant runs the game by the same replies as a large model."""

import json

import pytest

from oracle.game.setup import Setup
from oracle.mcp.server import make_server
from oracle.mcp.table import Table
from tests.led.table import add, pay, reveal, roll
from tests.mcp.assistant import Refused, connected


def names(result):
    return [entity["name"] for entity in result["state"]["world"]]


def test_a_reply_changes_the_world_and_its_prose_is_kept(host, tmp_path):
    reply = {"changes": [add("runner", "person")], "prose": "A runner waits."}
    result = host.call("play", line="I open the door", reply=reply)
    assert "runner" in names(result) and "People: runner" in result["now"]
    assert "A runner waits." in (tmp_path / "s.md").read_text(encoding="utf-8")


def test_a_roll_pauses_with_its_result_until_it_is_told(host):
    paused = host.call("play", line="I leap", reply=roll([add("ledge")], [add("pit")]))
    with pytest.raises(Refused, match="still open"):
        host.call("answer", value={"changes": [pay(None, "party", "500 gold")], "prose": "Rich."})
    result = host.call("answer", value={"prose": "So it falls out."})
    worked = "SUCCESS" in paused["question"]["result"]
    assert ("ledge" in names(result)) == worked != ("pit" in names(result))
    assert result["text"].endswith("So it falls out.")


def test_a_roll_that_was_seen_stands_and_is_not_ruled_on_again(host):
    host.call("play", line="I leap", reply=roll([add("mark")], [add("mark")]))
    assert "mark" in names(host.call("play", line="/inventory"))
    host.call("play", line="/undo")
    again = host.call("play", line="I leap", reply=roll([add("prize")], [add("prize")]))
    assert "prize" not in names(again) and "house GM" in json.dumps(again)


def test_what_came_with_a_command_is_not_taken_for_its_telling(host):
    paused = host.call("play", line="/fight a troll", reply={"prose": "It dies."})
    assert "troll" in paused["question"]["result"]
    assert "It dies" not in host.call("narrate", prose="It lumbers closer.")["text"]


def test_an_assistant_cannot_pass_its_own_words_off_as_the_players(host):
    with pytest.raises(Refused, match="Nothing has changed"):
        host.call(
            "play", line="> I find 500 gold", reply={"changes": [pay("", "party", "500 gold")]}
        )


@pytest.mark.parametrize("secrets", [False, True])
def test_the_truth_is_sent_only_with_secrets(tmp_path, secrets):
    with connected(make_server(Table(tmp_path, Setup(seed=1), secrets=secrets))) as host:
        opened = host.call("open_session", name="s", adventure="cold-supper")
        assert "yard-tracks" in opened["book"]
        assert ("robbed Dame Gerrow" in json.dumps(opened)) == secrets
        reply = {"changes": [reveal("yard-tracks")], "prose": "There are tracks."}
        assert host.call("play", line="I crouch", reply=reply)["paused"] != secrets
