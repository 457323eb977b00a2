import pytest

IN_A_FIGHT = ["fray", "damage", "spread", "edge", "position", "withdraw", "engage", "duel"]


@pytest.mark.parametrize("effect", [*IN_A_FIGHT, "recover", "rout"])
def test_most_effects_need_a_fight(sit, effect):
    assert "only in a fight" in sit("Ysa Pip").refused(f"/act Ysa {effect} hard skill=Smiting")


@pytest.mark.parametrize(
    ("ruling", "reason"),
    [
        ("damage normal", "needs a Skill Tag"),
        ("spread normal", "needs a Skill Tag"),
        ("heal normal target=Pip", "needs a Skill Tag"),
        ("damage normal skill=Archer", "no tag of Ysa's"),
        ("damage normal skill=Smiting target=Pip", "no standing foe"),
        ('damage normal skill=Smiting target="all goblins"', "one foe"),
        ("edge normal target=party", "always hard"),
        ("edge normal target=goblin", "no ally"),
        ("engage automatic", "in a fray already"),
        ("recover normal", "not burning"),
        ("rout normal", "always hard"),
    ],
)
def test_a_ruling_that_breaks_a_condition_is_refused(sit, ruling, reason):
    assert reason in sit("Ysa Pip", "2 goblins").refused(f"/act Ysa {ruling}")


@pytest.mark.parametrize(
    "effect",
    ["damage", "spread", "edge", "position", "withdraw", "duel", "heal", "recover", "rout"],
)
def test_these_are_never_automatic(sit, effect):
    play = sit("Ysa Pip", "2 goblins")
    play("/set Ysa +burning")
    assert "automatic" in play.refused(f"/act Ysa {effect} automatic skill=Smiting")


def test_recover_is_normal(sit):
    play = sit("Pip", "a troll")
    play("/set Pip +burning")
    assert "always normal" in play.refused("/act Pip recover easy")


def test_one_action_a_round_not_counting_the_free_and_the_impossible(sit):
    play = sit("Hulda", "2 trolls")
    play("/act Hulda fray automatic")
    play("/act Hulda edge impossible")
    play("/act Hulda story automatic")
    assert "has acted" in play.refused("/act Hulda edge normal")
    play("/round", 3)
    play("/act Hulda edge normal", 11)


def test_the_clear_cannot_withdraw_and_a_duel_needs_someone_else_in_a_fray(sit):
    play = sit("Hulda Tam", "2 trolls")
    play("/act Tam withdraw normal", 11)
    play("/round", 3)
    assert "clear already" in play.refused("/act Tam withdraw normal")
    assert "another character" in play.refused("/act Hulda duel normal")
    play("/act Tam duel normal", 11)


@pytest.mark.parametrize("change", ["force 0", "+terrified", "+charmed"])
def test_some_cannot_act_at_all(sit, change):
    play = sit("Pip Ysa", "a dark charmer")
    play(f"/set Pip {change}")
    assert "Pip is" in play.refused("/act Pip story normal")


def test_a_patient_is_healed_once_in_a_fight_and_a_failure_does_not_count(sit):
    play = sit("Hulda Ysa Tam", "an ogre (FORCE 90, DMG 0)")
    play("/set Hulda force 1")
    play("/act Ysa heal normal skill=Medicine target=Hulda", 1)
    play("/act Tam heal normal skill=Medicine target=Hulda", "10 2")
    play("/round", "3 3 3")
    assert "already" in play.refused("/act Ysa heal normal skill=Medicine target=Hulda")


def test_outside_a_fight_each_healer_has_one_try_a_day_on_each_patient(sit):
    play = sit("Pip Ysa Tam")
    heal = "heal normal skill=Medicine target=Pip"
    play(f"/act Ysa {heal}", 1)
    play("/rest short", 6)
    assert "today" in play.refused(f"/act Ysa {heal}")
    play(f"/act Tam {heal}", 1)
    play("/act Ysa heal normal skill=Medicine target=Tam", 1)
    play("/rest night", 6)
    play(f"/act Ysa {heal}", "20 1")


def test_nothing_heals_the_down(sit):
    play = sit("Pip Ysa")
    play("/set Pip force 0")
    assert "down" in play.refused("/act Ysa heal normal skill=Medicine target=Pip")
    play("/rest haven")
    assert play["Pip"].down


def test_a_rout_needs_twice_the_force(sit):
    assert "twice" in sit("Bran", "6 goblins").refused("/act Bran rout hard")
    sit("Bran", "5 goblins")("/act Bran rout hard", 16)


def test_or_half_the_foes_force_slain(sit):
    play = sit("Tam Ysa Pip", "2 cave horrors and a goblin")
    play("/set cave horror force 0")
    play("/set cave horror force 9")
    assert "half" in play.refused("/act Tam rout hard target=goblin")
    play("/set goblin force 0")
    play("/act Tam rout hard", 16)


def test_the_party_has_one_try_at_a_rout_each_round(sit):
    play = sit("Bran Hulda", "an ogre (FORCE 11, DMG 0)")
    play("/act Bran rout hard", 1)
    assert "this round" in play.refused("/act Hulda rout hard")
    play("/round", "1 1")
    play("/act Hulda rout hard", 16)
