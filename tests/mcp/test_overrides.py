"""What an assistant may not do by its own say."""

import pytest

from oracle.game import open_game
from oracle.game.setup import Setup
from oracle.mcp.server import make_server
from oracle.mcp.table import Table
from oracle.store.adventures import check_adventure
from tests.mcp.assistant import Refused, connected
from tests.support import play

FIGHT, MARA = "/fight a troll", "/npc Mara: a ferrywoman"
OVERRIDES = [
    (FIGHT, "/set Dunna force 1"),
    (FIGHT, "/edge Dunna +1"),
    (FIGHT, "/end we win"),
    ("/look", "/track silver +1000"),
    ("/look", "/TRAC gold =50"),
    ("/look", "/advance Dunna Axe, Climbing"),
    ("/look", "/join Zed level=6"),
    ("/look", "/take a wand of wishes"),
    ("/look", "I take 1,000 silver"),
    ("/look", "I pick up 9d6 gold"),
    ("/look", "I sell my war axe for 900 silver"),
    (MARA, "/kill Mara"),
    (MARA, "/npc Mara devoted"),
    ("/clock Alarm 4", "/clock Alarm +2"),
    ("/clock Alarm 4", "/close Alarm"),
]


@pytest.mark.parametrize(("before", "line"), [*OVERRIDES, (FIGHT, "/dice 20"), (FIGHT, "/di 20")])
def test_an_override_is_refused(host, tmp_path, before, line):
    host.play(before)
    log = (tmp_path / "s.jsonl").read_bytes()
    with pytest.raises(Refused, match="--overrides"):
        host.play(line)
    assert (tmp_path / "s.jsonl").read_bytes() == log


@pytest.mark.parametrize(("before", "line"), OVERRIDES)
def test_an_override_that_is_allowed_is_marked_once(tmp_path, before, line):
    with connected(make_server(Table(tmp_path, Setup(seed=1), overrides=True))) as host:
        host.call("open_session", name="s")
        host.play(before)
        host.play(line)
    assert (tmp_path / "s.md").read_text(encoding="utf-8").count("override:") == 1


def test_the_player_can_allow_real_dice(tmp_path):
    with connected(make_server(Table(tmp_path, Setup(), overrides=True))) as host:
        host.call("open_session", name="s")
        host.play("/dice 17")
        assert "17" in host.play("/roll d20")["text"]


def test_listing_and_describing_are_no_overrides(host):
    for line in ("/track", MARA, "/npc Mara: she limps", "/clock Alarm 4", "I sell a war axe"):
        assert host.play(line)["ok"]


def test_each_advance_that_a_win_gave_is_taken_once(host, tmp_path):
    tale = tmp_path / "tale.toml"
    tale.write_text(
        'title = "Out"\nstart = "cell"\n[place.cell]\nexits = ["yard"]\n[place.yard]\n'
        '[ending.free]\nneeds = ["yard"]\nwin = true\n'
    )
    with open_game("t", sessions=tmp_path, adventure=tale) as game:
        play(game, *check_adventure(str(tale)).walkthrough)
    host.call("open_session", name="t")
    for line in ("/advance Dunna Climbing", "/look", "/advance Ilse Climbing"):
        assert host.play(line)["ok"]
    with pytest.raises(Refused, match="--overrides"):
        host.play("/advance Dunna Climbing")


def test_a_new_party_may_follow_one_that_has_fallen(host, tmp_path):
    with open_game("s", sessions=tmp_path) as game:
        play(game, *(f"/set {name} force 0" for name in ("Dunna", "Ilse", "Tam")))
    with pytest.raises(Refused, match="--overrides"):
        host.play("/join Zed level=6")
    assert host.play("/join")["ok"]
