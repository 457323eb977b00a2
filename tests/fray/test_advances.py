import pytest

from oracle.gm.protocol import Answer


def insist(play, monkeypatch, **answer):
    """Have the GM propose this advance. Returns a list that gets the legal ones."""
    legal, house = [], play.game.context.gm.propose

    def propose(question, brief):
        if question.topic != "fray/advance":
            return house(question, brief)
        legal[:] = question.fields[0].options
        return Answer(question.accept(answer), "model")

    monkeypatch.setattr(play.game.context.gm, "propose", propose)
    return legal


@pytest.fixture
def play(sit):
    """At equal odds, where dice of 1 incur an advance and change nothing else."""
    return sit("Pip Ysa", "6 imps (FORCE 2, DMG 0)", advances="full")


def test_however_many_are_incurred_there_is_one(play):
    play("/round", "1 1")
    assert len(play.last("advanced", "advance")) == 1


def test_those_that_need_something_are_not_on_offer_without_it(play, monkeypatch):
    legal = insist(play, monkeypatch, advance="story")
    play("/round", "1 1")
    assert set(legal) == {"story", "cut_off", "isolate"}


def test_an_illegal_one_is_refused(play, monkeypatch):
    insist(play, monkeypatch, advance="dislodge", who="Pip")
    play.game.play("/dice 1 1")
    assert "not legal" in play.refused("/round")


def test_dislodge(play, monkeypatch):
    insist(play, monkeypatch, advance="dislodge")
    play("/act Pip position normal", 11)
    assert "holds a position" not in play("/round", "1 1").text
    assert not play.game.world.fight.stances["Pip"].position


def test_isolate_takes_the_fewest_that_reach_the_characters_force_unhurt_first(play, monkeypatch):
    insist(play, monkeypatch, advance="isolate", who="Pip", foe="imp")
    play("/set imp force 1.5")
    play("/round", "1 1")
    assert play.frays == {"Ysa": {"imp": 3}, "Pip": {"imp": 3}}
    assert "FORCE 5 vs 6" in play.reply.text


@pytest.mark.parametrize(
    ("party", "foes", "dice"),
    [
        ("Pip Ysa", "9 imps (FORCE 2, DMG 0)", "3 3"),
        ("Pip Ysa", "an imp (FORCE 13, DMG 0)", "1 1"),
        ("Pip", "3 imps (FORCE 2, DMG 0)", "1"),
    ],
    ids=["at disadvantage", "no foe would remain", "no character would remain"],
)
def test_when_nobody_can_be_isolated(sit, monkeypatch, party, foes, dice):
    play = sit(party, foes, advances="full")
    legal = insist(play, monkeypatch, advance="story")
    play("/round", dice)
    assert set(legal) == {"story", "cut_off"}


def test_pull_in(play, monkeypatch):
    insist(play, monkeypatch, advance="pull_in")
    play("/act Pip withdraw normal", 11)
    play("/round", 3)
    assert play["Pip"].in_fray


def test_cut_off_makes_leaving_hard_until_someone_withdraws(play, monkeypatch):
    insist(play, monkeypatch, advance="cut_off")
    play("/round", "1 1")
    legal = insist(play, monkeypatch, advance="story")
    play("/round", "1 1")
    assert "cut_off" not in legal
    assert "cut off" in play.refused("/act Pip withdraw normal")
    play("/flee", "20 20")
    assert play.last("skill_rolled", "target") == [16, 16]
    play("/undo")
    play("/act Pip withdraw hard", 16)
    play("/act Ysa withdraw normal", 11)


def test_the_house_gm_reinforces_when_it_can_a_wave_at_a_time(play):
    play("/reserve a goblin")
    play("/reserve a troll")
    play("/round", "1 1")
    assert play.foes == {"imp": 12, "goblin": 1}


def test_with_no_foe_standing_only_reinforce_is_left(sit, monkeypatch):
    play = sit("Hulda", "a goblin", advances="full")
    play("/reserve a troll")
    legal = insist(play, monkeypatch, advance="reinforce")
    play("/round", 1)
    assert legal == ["reinforce"] and play.frays == {"Hulda": {"troll": 1}}


@pytest.mark.parametrize(("advances", "face"), [("full", 3), ("story", 1)])
def test_a_reserve_that_no_advance_brings_is_dropped(sit, advances, face):
    play = sit("Hulda", "a goblin", advances=advances)
    play("/reserve a troll")
    play("/round", face)
    assert not play.fighting


def test_the_house_gm_varies_its_advances_and_none_is_idle(sit):
    picked = []
    for seed in range(30):
        play = sit("Pip Ysa", "6 imps (FORCE 2, DMG 0)", seed=seed, advances="full")
        play("/round", "1 1")
        picked += play.last("advanced", "advance")
        assert picked[-1] != "story" or play.last("feature_changed", "cause")
    assert {"cut_off", "isolate", "story"} <= set(picked)
