import pytest

from oracle.rulesets.fray import odds
from tests.support import PLAYTEST, new_game, play, refused


@pytest.fixture(autouse=True)
def _fewer_fights(monkeypatch):
    monkeypatch.setattr(odds, "MARGIN", 0.1)


def forecasts(*lines, **options):
    game = new_game(**options)
    play(game, *lines)
    return game.ruleset.odds(game.world, 1)


def test_odds_move_no_dice_and_leave_waiting_faces():
    asked, plain = new_game(PLAYTEST), new_game(PLAYTEST)
    play(asked, "/odds 2d3 goblins", "/fight 20 norkers", "/dice 6", "/odds")
    play(plain, "/fight 20 norkers", "/dice 6")
    assert play(asked, "/auto") == play(plain, "/auto")


def test_they_need_a_fight_or_foes():
    assert "no fight" in refused(new_game(), "/odds")


def test_they_start_from_the_fight_as_it_stands():
    (fresh,) = forecasts("/fight a troll")
    (edged,) = forecasts("/fight a troll", "/edge Broag +1", "/edge Kel +1")
    (alone,) = forecasts("/fight a troll", "/set Kel force 0")
    assert alone.win + 0.1 < fresh.win < edged.win - 0.1
    assert alone.down["Kel"] == 1


def test_no_reserve_comes():
    assert forecasts("/fight a troll", "/reserve 9 trolls") == forecasts("/fight a troll")


def test_those_who_are_only_out_count_as_down():
    assert forecasts("/fight 9 trolls", house=["zero_force=out"])[0].down == {"Broag": 1, "Kel": 1}


def test_a_specialist_who_keeps_shooting_does_better():
    game = new_game()
    smite = "/act Kel damage normal skill=Magic target=troll"
    play(game, "/fight a troll and 2 goblins", "/dice 1", smite)
    without, repeating = game.ruleset.odds(game.world, 1)
    assert repeating.win > without.win + 0.05
    text = play(game, "/odds").text
    assert "without special actions" in text and "repeating each last action" in text


@pytest.mark.parametrize(
    "action", ["position normal", "story normal", "withdraw normal", "heal normal skill=Lore"]
)
def test_what_can_gain_no_more_is_not_repeated(action):
    assert len(forecasts("/fight a troll", "/dice 20", f"/act Kel {action}")) == 1


def test_house_rules_hold(tmp_path):
    (tmp_path / "kind.toml").write_text(f"[fray]\nequal = {['success'] * 6}")
    assert forecasts("/fight a troll", rules=str(tmp_path / "kind.toml"))[0].win == 1


def test_a_players_own_special_holds(tmp_path):
    foe = '[[foe]]\nname = "{}"\nforce = 12\ndmg = 0\n'
    (tmp_path / "foes.toml").write_text(
        foe.format("dummy") + foe.format("viper") + "special = [{ damage = 9 }]"
    )
    dummy, viper = (
        forecasts(f"/fight a {name}", content=[tmp_path / "foes.toml"])[0]
        for name in ("dummy", "viper")
    )
    assert dummy.win == 1 and viper.win < 0.7


def test_a_fight_that_cannot_end_is_given_up_and_says_so(monkeypatch):
    monkeypatch.setattr(odds, "_MOST", 40_000)
    harmless = ("/set Broag dmg 0", "/set Kel dmg 0", "/fight a dummy (FORCE 9, DMG 0)")
    (found,) = forecasts(*harmless)
    assert "too long" in found.label and found.margin == 1
