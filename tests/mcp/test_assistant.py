"""An assistant plays through the SDK's own client."""

import json
import os

import pytest
from mcp import StdioServerParameters

from oracle.game import open_game
from oracle.game.setup import Setup
from oracle.gm.protocol import NarrationPreferences
from oracle.mcp.server import make_server
from oracle.mcp.table import Table
from oracle.store.adventures import shipped
from tests.mcp.assistant import Refused, connected
from tests.support import ORACLE, PLAYTEST


def test_the_command_serves_its_tools_and_its_prompt(tmp_path):
    arguments = [*ORACLE[1:], "mcp", "--sessions", str(tmp_path)]
    command = StdioServerParameters(command=ORACLE[0], args=arguments, env=dict(os.environ))
    with connected(command) as host:
        tools = {tool.name for tool in host.run(host.client.list_tools).tools}
        assert tools == {"open_session", "play", "answer", "narrate", "state"}
        [message] = host.run(host.client.get_prompt, "game_master").messages
        assert all(f"`{tool}`" in message.content.text for tool in tools)
        assert "fray" in host.call("state")["parties"]
        with pytest.raises(Refused, match="open_session"):
            host.call("play", line="/status")
        host.call("open_session", name="s")
        assert host.call("play", line="/fight 2 goblins")["state"]["foes"][0]["standing"] == 2


@pytest.mark.parametrize(
    ("rules", "foes"), [("fray", "2 goblins"), ("fighting-dice", "3 wolves (HD 1)")]
)
def test_a_fight_with_known_foes_starts_with_no_pause(host, rules, foes):
    host.call("open_session", name=rules, rules=rules)
    result = host.call("play", line=f"/fight {foes}")
    assert (result["ok"], result["paused"]) == (True, False) and result["facts"]


def test_the_assistant_rules_before_the_roll_and_only_from_the_menu(host, tmp_path):
    host.play("/fight a troll")
    log = (tmp_path / "s.jsonl").read_bytes()
    question = host.call("play", line="@ I stab the troll")["question"]
    assert question["for"] == "gm" and "hard" in question["fields"]["difficulty"]["options"]
    assert host.call("state")["question"] == question
    for cheat in ({"difficulty": "trivial"}, {"damage": 99}, {"reason": "It deals 99 damage."}):
        with pytest.raises(Refused, match="still open"):
            host.call("answer", value=cheat)
    with pytest.raises(Refused, match="open question"):
        host.call("narrate", prose="The troll reels.")
    assert (tmp_path / "s.jsonl").read_bytes() == log

    result = host.call("answer", value={"difficulty": "hard", "reason": "Its hide is thick."})
    [tried] = (event for event in result["events"] if event["type"] == "tried")
    assert (tried["by"], tried["ruling"]["difficulty"]) == ("model", "hard")


def test_a_question_for_the_player_lists_their_options(host):
    result = host.call("play", line="/fight a grue")
    while result["question"]["for"] == "gm":
        result = host.call("answer", value={})
    options = result["question"]["options"]
    with pytest.raises(Refused, match="option's number"):
        host.call("answer", value=len(options) + 1)
    assert host.call("answer", value=options["1"])["state"]["foes"][0]["name"] == "grue"


def test_only_true_prose_reaches_the_transcript(host, tmp_path):
    host.play("/fight a troll")
    before = (tmp_path / "s.md").read_text(encoding="utf-8")
    for false in ("The troll falls dead.", "The troll has 12 hit points."):
        with pytest.raises(Refused, match=false):
            host.call("narrate", prose=f"Rain drums on the roof. {false}")
    assert (tmp_path / "s.md").read_text(encoding="utf-8") == before
    true = "A troll ducks in under the lintel, reeking of the river."
    assert host.call("narrate", prose=true)["prose"] == true
    assert true in (tmp_path / "s.md").read_text(encoding="utf-8")


def test_an_assistant_that_has_seen_the_die_does_not_rule_on_it(host):
    host.play("/fight a troll")
    host.play("@ I stab the troll")
    host.play("/undo")
    assert not host.call("play", line="@ I stab the troll")["paused"]


def test_no_secret_is_asked_for_or_shown(host, tmp_path):
    said = [host.play(line) for line in ("/npc Mara: a ferrywoman", "/thread Who killed Voss?")]
    said += [host.play("/secret Mara"), host.play("I greet Mara"), host.call("state")]
    with open_game("s", sessions=tmp_path) as game:
        secrets = [fact.text for fact in game.world.story.secrets]
    assert secrets and not any(secret in json.dumps(said, ensure_ascii=False) for secret in secrets)


def test_the_assistant_reads_no_file_that_the_player_did_not_give(host):
    with pytest.raises(Refused, match="no file"):
        host.play(f"/adventure {PLAYTEST}")
    with pytest.raises(Refused):
        host.call("open_session", name="t", party=str(PLAYTEST))


def test_a_session_moves_to_another_client_and_back(host, tmp_path):
    host.play("/fight a troll")
    assert host.call("play", line="@ I stab the troll")["paused"]
    with open_game("s", sessions=tmp_path) as game:
        assert game.play("/round").ok
        with pytest.raises(Refused, match="open in another"):
            host.call("state")
        state = game.state
    with pytest.raises(Refused, match="gone on elsewhere"):
        host.call("answer", value={})
    assert host.call("state")["state"] == state


def test_an_adventure_shows_no_clue_before_the_party_finds_it(host, tmp_path):
    seen = [host.call("open_session", name="t", adventure=min(shipped()))]
    seen += [host.call("play", line=line) for line in ("@ I climb up for a view", "/clues")]
    shown = json.dumps([*seen, host.call("state")], ensure_ascii=False)
    with open_game("t", sessions=tmp_path) as game:
        quest = game.world.story.quest
    hidden = [clue.text for key, clue in quest.adventure.clue.items() if key not in quest.known]
    assert hidden and not [text for text in hidden if text[:40] in shown]


@pytest.mark.parametrize("elsewhere", ["/fight a goblin", "/undo", "/retell"])
def test_a_telling_is_refused_once_the_game_has_moved_on(host, tmp_path, elsewhere):
    host.play("/fight a troll")
    with open_game("s", sessions=tmp_path) as game:
        assert game.play(elsewhere).ok
    log = (tmp_path / "s.jsonl").read_bytes()
    host.call("state")
    host.play("/status")
    with pytest.raises(Refused, match="gone on elsewhere"):
        host.call("narrate", prose="A troll ducks in under the lintel.")
    assert (tmp_path / "s.jsonl").read_bytes() == log


@pytest.mark.parametrize("line", ["/undo", "/retell", "/reread"])
def test_a_turn_from_elsewhere_is_not_taken_back_unseen(host, tmp_path, line):
    with open_game("s", sessions=tmp_path) as game:
        game.play("I search the room")
    with pytest.raises(Refused, match="gone on elsewhere"):
        host.play(line)
    host.call("state")
    assert host.play(line)["ok"]


def test_a_turn_that_the_assistant_did_not_play_is_not_its_to_tell(host, tmp_path):
    with open_game("t", sessions=tmp_path) as game:
        game.play("/fight a troll")
    host.call("open_session", name="t")
    with pytest.raises(Refused, match="no facts"):
        host.call("narrate", prose="A troll ducks in under the lintel.")


def test_undo_with_a_question_open_takes_back_only_that_line(host, tmp_path):
    host.play("/fight a troll")
    log = (tmp_path / "s.jsonl").read_bytes()
    assert host.call("play", line="@ I stab the troll")["paused"]
    assert host.play("/undo")["taken_back"] == "@ I stab the troll"
    assert (tmp_path / "s.jsonl").read_bytes() == log


def test_only_tools_that_add_say_that_they_destroy_nothing(host):
    tools = {tool.name: tool.annotations for tool in host.run(host.client.list_tools).tools}
    destructive = {name for name, hints in tools.items() if hints.destructive_hint}
    assert destructive == {"play", "answer", "narrate"}
    assert [name for name, hints in tools.items() if hints.read_only_hint] == ["state"]


def test_a_refused_line_is_an_error_that_keeps_its_keys(host):
    result = host.run(host.client.call_tool, "play", {"line": "/round"})
    assert result.is_error and result.content[0].text == result.structured_content["error"]
    assert result.structured_content["ok"] is False and result.structured_content["state"]


@pytest.mark.parametrize("adventure", ["cold-supper", "new mystery"])
def test_a_clash_with_a_line_is_put_to_the_player_first(tmp_path, adventure):
    setup = Setup(seed=2, preferences=NarrationPreferences(lines=("murder", "alcohol")))
    with connected(make_server(Table(tmp_path, setup))) as host:
        opened = host.call("open_session", name="s", adventure=adventure)
        assert opened["question"]["for"] == "player"
        assert "clashes with your line" in opened["question"]["question"]
        assert not opened["state"]["story"]["adventure"]
        with pytest.raises(Refused, match="not begun"):
            host.call("answer", value=1)
        assert host.call("play", line=f"/adventure {adventure}")["paused"]
        assert host.call("answer", value=2)["state"]["story"]["adventure"]
