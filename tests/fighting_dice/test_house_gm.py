import pytest

from oracle.game.ruling import rule


def ruled(play, text):
    json = rule(play.game, text).as_json()
    return json["effect"], json["prospect"], json["equipped"]


CAN, CANNOT = ("fight", "risky", True), ("other", "fails", False)


@pytest.mark.parametrize(
    ("foe", "text", "ruling"),
    [
        ("a fire elemental", "Pim: I jab it with my torch", CANNOT),
        ("a fire elemental", "Bram: I punch it", CANNOT),
        ("a fire elemental", "Pim: I hurl a bucket of water at it", CAN),
        ("a fire elemental", "Pim: I douse it with water", CAN),
        ("a fire elemental and a wolf", "Gorse: attack", CAN),
        ("2 bandits", "Bram: I throw a bandit off the bridge", CAN),
        ("2 bandits", "Pim: I tell the bandits the watch is coming", ("other", "risky", True)),
        ("2 wolves", "Pim: I throw meat to draw the wolves off", ("other", "risky", True)),
        ("an armored knight", "Bram: I punch him", CAN),
        ("an armored knight", "Pim: I hit him with my torch", CANNOT),
        ("a wolf", "Pim: I hit it with my torch", CAN),
        ("a ghost (HD 2, uncanny)", "Gorse: I stab it with the silver knife", CAN),
        ("a ghost (HD 2, uncanny)", "Gorse: I chop it with my hatchet", CANNOT),
        ("a ghost (HD 2, uncanny)", "Pim: I stab it with a silver sword", CANNOT),
        ("a nightmare", "Pim: I remember my mother's kitchen", CAN),
        ("Death", "Pim: I kick Death in the shins", CANNOT),
    ],
)
def test_it_judges_who_is_equipped(sit, foe, text, ruling):
    assert ruled(sit("Pim Gorse Bram", foe), text) == ruling


def test_a_broken_weapon_equips_nobody(sit):
    play = sit("Gorse", "an ogre", gear=["hatchet (broken)"])
    assert ruled(play, "I attack the ogre") == CANNOT


def test_a_speech_is_a_blow_against_public_opinion(sit):
    assert ruled(sit("Sefa", "public opinion"), "I persuade the market that she is innocent") == CAN


def test_an_opening_makes_one_attack_sure_and_the_same_trick_does_not(sit):
    play = sit("Gorse", "3 bandits")
    play("I throw sand in a bandit's eyes", 6)
    assert "No roll" in play("I chop the bandit").text
    assert "risky" in play("/again", 6).text
    play("I throw sand in a bandit's eyes", 6)
    assert ruled(play, "I chop the bandit") == CAN


def test_terms_put_to_the_leader_end_the_fight(sit):
    play = sit("Pim", "an ogre and 2 wolves")
    play("I scare the wolves away", 6)
    assert play.foes
    play("I offer the ogre our mule if it lets us pass", 6)
    assert not play.foes


@pytest.mark.parametrize(
    ("foes", "text", "event"),
    [
        ("3 wolves", "I hold the bridge", "hold_changed"),
        ("3 wolves", "I keep them at bay while the others run", "hold_changed"),
        ("3 wolves", "I cut them all down", "foes_fell"),
        ("3 wolves", "I don't hold the bridge, I stab a wolf", "acted"),
        ("3 wolves", "I hold the door open", "acted"),
        ("an unjust law", '"This tax is theft!" I tell the crowd', "acted"),
        ("", "I demand trial by combat", "duel_called"),
        ("", '"Try me," I tell the guards', "boasted"),
        ("", "I take Pim as my apprentice", "trained"),
        ("", "@ I teach Pim a card game", "acted"),
    ],
)
def test_plain_words_lead_to_the_ability(sit, foes, text, event):
    assert event in [each["type"] for each in sit("Ysolde Pim", foes)(text).events]


@pytest.mark.parametrize(
    ("feat", "absurd"), [("beat any three of them", False), ("drink the sea dry", True)]
)
def test_it_judges_whether_a_boast_is_absurd(sit, feat, absurd):
    events = sit("Bram")(f"I boast that I could {feat}").events
    assert next(e for e in events if e["type"] == "boasted")["absurd"] is absurd


@pytest.mark.parametrize(
    ("foe", "nature"), [("a nightmare", "mind"), ("Death", "death"), ("an unjust law", "tide")]
)
def test_a_bodiless_foe_is_told_as_what_it_is(sit, foe, nature):
    play = sit("Ysolde Bram Sefa")
    game, kinds = play.game, []
    for line, dice in (
        (f"/fight {foe}", ""),
        ("/act Bram fight fails", 4),
        ("/soak 0", ""),
        ("/act Bram fight risky", 6),
    ):
        play(line, dice)
        facts = game.ruleset.narration(game.world, game.session.history.turns[-1].events)
        kinds += [fact.kind for fact in facts]
    stages = ("faces", "foiled", "looms", "struck", "fells", "victory")
    assert kinds == [f"{stage}_{nature}" for stage in stages]
