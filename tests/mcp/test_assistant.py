"""An assistant plays through the SDK's own client."""

import json
import os
from contextlib import contextmanager
from types import SimpleNamespace

import pytest
from anyio.from_thread import start_blocking_portal
from mcp import Client, StdioServerParameters

from oracle.game import open_game
from oracle.game.setup import Setup
from oracle.mcp.server import make_server
from oracle.mcp.table import Table
from oracle.store.adventures import shipped
from tests.support import ORACLE, PLAYTEST


class Refused(Exception):
    pass


@contextmanager
def connected(server):
    with (
        start_blocking_portal() as portal,
        portal.wrap_async_context_manager(Client(server)) as client,
    ):

        def call(tool, **arguments):
            result = portal.call(client.call_tool, tool, arguments)
            if result.is_error:
                raise Refused(result.content[0].text)
            return result.structured_content

        def play(line, **more):
            """To the end, with the house GM's answers and the player's first option."""
            result = call("play", line=line, **more)
            while result["paused"]:
                result = call("answer", value=1 if result["question"]["for"] == "player" else None)
            return result

        yield SimpleNamespace(call=call, play=play, client=client, run=portal.call)


@pytest.fixture
def host(tmp_path):
    with connected(make_server(Table(tmp_path, Setup(seed=1)))) as host:
        host.call("open_session", name="s")
        yield host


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


@pytest.mark.parametrize("line", ["/dice 20", "/di 20", "/set Dunna force 1", "/edge Dunna +1"])
def test_the_assistant_chooses_no_die_and_no_number(host, line):
    host.play("/fight a troll")
    assert "--overrides" in host.play(line)["error"]


def test_the_player_can_allow_real_dice(tmp_path):
    with connected(make_server(Table(tmp_path, Setup(), overrides=True))) as host:
        host.call("open_session", name="s")
        host.play("/dice 17")
        assert "17" in host.play("/roll d20")["text"]


def test_an_assistant_that_has_seen_the_die_does_not_rule_on_it(host):
    host.play("/fight a troll")
    host.play("@ I stab the troll")
    host.play("/undo")
    assert not host.call("play", line="@ I stab the troll")["paused"]


def test_no_secret_is_asked_for_or_shown(host, tmp_path):
    said = [host.play(line) for line in ("/npc Mara: a ferrywoman", "/thread Who killed Voss?")]
    said += [host.play('"Who killed Voss?" I ask Mara'), host.call("state")]
    with open_game("s", sessions=tmp_path) as game:
        secrets = list(game.world.story.secrets.values())
    assert secrets and not any(secret in json.dumps(said, ensure_ascii=False) for secret in secrets)


def test_the_assistant_reads_no_file_that_the_player_did_not_give(host):
    assert not host.play(f"/join {PLAYTEST}")["ok"]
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


def test_the_assistants_plan_is_played_if_it_is_sound(host):
    steps = [{"text": "zorble", "kind": "inventory"}]
    assert host.play("zorble", steps=steps)["text"] == host.play("/inventory")["text"]
    assert "did not type" in host.play("inspect the floor", steps=steps)["text"]


def test_an_adventure_shows_no_clue_before_the_party_finds_it(host, tmp_path):
    seen = [host.call("open_session", name="t", adventure=min(shipped()))]
    seen += [host.call("play", line=line) for line in ("@ I climb up for a view", "/clues")]
    shown = json.dumps([*seen, host.call("state")], ensure_ascii=False)
    with open_game("t", sessions=tmp_path) as game:
        quest = game.world.story.quest
    hidden = [clue.text for key, clue in quest.adventure.clue.items() if key not in quest.known]
    assert hidden and not [text for text in hidden if text[:40] in shown]
