"""The house GM rules on what a stunt is after, and tells only what the dice gave."""

import pytest

from tests.support import events, new_game, play

THUGS = "4 thugs (FORCE 3, DMG 0)"


def fight(foes=THUGS, party="lantern", **more):
    game = new_game(party, premise="A yard with a pit, a cart and crates.", **more)
    play(game, f"/fight {foes}")
    return game


def dice_fight(foes="6 bandits"):
    return fight(foes, "bridge", rules="fighting-dice")


def works(line, game=None, dice="20 20"):
    return play(game or fight(), f"/dice {dice}", line)


def ruling(reply):
    (tried,) = events(reply, "tried")
    return tried["ruling"]


@pytest.mark.parametrize(
    ("line", "effect"),
    [
        ("Dunna shield-barges a thug into the burning cart.", "damage"),
        ("Dunna trips a thug and tips him out of the window.", "damage"),
        ("Dunna shoulders the nearest thug off the ledge.", "damage"),
        ("Tam scrambles up the bank and starts a rock slide onto the thugs.", "spread"),
        ("Dunna tips boiling soup over the thugs.", "spread"),
        ("Tam taunts a thug and dances along the edge of the pit so he charges in.", "damage"),
        ("Tam lures a thug into the pit.", "damage"),
        ("Tam baits one thug into charging off the cliff.", "damage"),
        ("Tam lures a thug down the stair so he gets stuck.", "edge"),
        ("Tam scatters nails across the floor.", "edge"),
        ("Tam lures a thug away from the others.", "duel"),
        ("Dunna pours a line of salt that the thugs cannot cross.", "position"),
        ("Dunna drags the cart across to wall the thugs off from Ilse.", "edge"),
    ],
)
def test_the_effect_is_what_the_player_is_after(line, effect):
    assert ruling(works(line))["effect"] == effect


@pytest.mark.parametrize(
    "line",
    [
        "Dunna rolls a thug up in the rug and sits on him.",
        "Dunna tackles a thug and ties him up.",
        "Dunna trusses a thug with her rope.",
        "Dunna takes one thug prisoner.",
    ],
)
def test_a_capture_leaves_the_foe_alive(line):
    assert "a thug knocked out" in works(line).text


@pytest.mark.parametrize(
    "line",
    [
        "Dunna ties up her hair and hacks at a thug.",
        "Tam shoots the thug who is stuck in the door, drawing a bead.",
        "Dunna smashes a thug with her axe, forcing him back.",
        "Tam shoots a thug, driving him back.",
    ],
)
def test_a_plain_blow_stays_one(line):
    assert "a thug falls" in works(line).text


def test_a_capture_with_no_tag_for_it_is_told_as_an_opening():
    text = works("Ilse tackles a thug and ties him up.").text
    assert "The hold does not last, but it gives her an opening" in text


def test_a_capture_that_only_hurts_is_not_told_as_done():
    reply = works("Dunna tackles the troll and ties him up.", fight("a troll (FORCE 40, DMG 0)"))
    assert "free" in reply.text
    assert "Dunna sets out to" in reply.text


@pytest.mark.parametrize(
    "line",
    [
        "Dunna feints at a thug, then flicks the knife from his hand with her axe.",
        "Tam shoots the club out of a thug's hand.",
        "Dunna strikes a thug's sword from his grip.",
        "Dunna swings at a thug and sends his dagger flying.",
    ],
)
def test_a_disarm_kills_nobody(line):
    reply = works(line)
    assert ruling(reply)["effect"] == "edge"
    assert "disarmed" in reply.text


@pytest.mark.parametrize(
    ("line", "tag", "fits"),
    [
        ("Dunna kicks a thug in the chest.", "Athletics", True),
        ("Dunna shoves a thug into the pit.", "Athletics", True),
        ("Dunna shoves a thug with her shield.", "Axe and Shield", True),
        ("Tam pulls a crate from the stack so it collapses on the thugs.", "Archer", False),
        ("Tam throws the sailcloth over a thug and holds it for Dunna.", "Archer", False),
        ("Ilse cracks a thug across the knees with her staff.", "Sun Priest", False),
    ],
)
def test_a_tag_fits_the_means(line, tag, fits):
    assert (ruling(works(line))["skill"] == tag) is fits


@pytest.mark.parametrize(
    "line",
    [
        "Ilse calls on the sun and commands the thugs to lie down.",
        "Tam walks forward with open hands and offers the thugs double pay to change sides.",
        "Tam holds his knife to a thug's throat and tells the others to surrender.",
        "Tam sheathes his knife and asks for a truce.",
        "Dunna tosses Tam off her shield, over the cart and onto the biggest thug.",
    ],
)
def test_a_gesture_and_what_it_leads_to_are_one_deed(line):
    assert [step["kind"] for step in works(line).steps] == ["attempt"]


@pytest.mark.parametrize(
    ("line", "effect"),
    [
        ("Maud swings on her rope and slashes the troll.", "fight"),
        ("Maud drops the rope and stabs the troll.", "fight"),
        ("Maud ties her rope to a post and pulls it tight across the troll's shins.", "other"),
        ("Wren thrusts her torch in the troll's face, backing it toward the wall.", "other"),
        ("Wren jabs her torch at the troll to keep it at bay.", "other"),
    ],
)
def test_what_needs_no_weapon_or_has_one_does_not_fail_for_want_of_it(line, effect):
    ruled = ruling(works(line, dice_fight("a troll (HD 4)"), "6"))
    assert (ruled["effect"], ruled["prospect"]) == (effect, "risky")


@pytest.mark.parametrize(
    "line",
    [
        "Maud snatches a pitchfork and skewers a bandit.",
        "Maud rolls a bandit up in the sail and sits on him.",
        "Maud hits a bandit with a chair.",
        "Maud kicks a bandit in the head.",
    ],
)
def test_a_blow_with_something_else_is_not_made_with_the_sword(line):
    assert ruling(works(line, dice_fight(), "6"))["weapon"] is None


@pytest.mark.parametrize(
    "line",
    [
        "Maud mows down three bandits with one swing.",
        "Maud cuts down two bandits.",
        "Maud sweeps the bandits off their feet with a bench, crushing them.",
    ],
)
def test_an_attack_on_many_that_fells_one_says_so(line):
    text = works(line, dice_fight(), "6").text
    assert "One action takes down one foe" in text
    assert "sets out to" in text
    assert "one of them" in text


def test_wreckage_spoils_an_opening():
    def follow_up(game):
        works("Maud throws sand in a bandit's eyes.", game, "6")
        return ruling(works("Maud stabs a bandit.", game, "6"))

    assert follow_up(dice_fight())["prospect"] == "works"
    game = dice_fight()
    for _ in range(20):
        works("Maud hacks at a bandit.", game, "1 3")
        if "Wreckage is underfoot" in works("/soak 1", game, "3").text:
            break
    ruled = follow_up(game)
    assert ruled["prospect"] == "risky"
    assert "Wreckage" in ruled["reason"]


@pytest.mark.parametrize("whom", ["the Wreckers", "the Green Hand outlaws", "three Reavers"])
def test_a_factions_members_are_no_leader_and_followers(whom):
    text = play(new_game(), f"I attack {whom}.").text
    assert whom.split()[-1].lower() in text
    assert "follower" not in text


def test_what_the_premise_tells_of_stays_where_play_began():
    game = new_game(premise="A guardroom with an oil vat and a chandelier.")
    (staged,) = events(play(game, "We go to the meadow.", "/fight a goblin"), "fight_staged")
    assert not {"oil vat", "chandelier"} & set(staged["features"])


@pytest.mark.parametrize("verb", ["rolls over", "tumbles over", "slides across"])
def test_going_over_a_thing_does_not_overturn_it(verb):
    assert "overturned" not in works(f"Tam {verb} the cart to get clear and shoots a thug.").text


@pytest.mark.parametrize(
    ("line", "effect"),
    [
        ("Dunna jumps on the cart and demands that the thugs yield or swim.", "parley"),
        ("Tam pretends to surrender, then knifes a thug who comes close.", "damage"),
        ("Dunna climbs on the cart and kicks the crates into the thugs.", "spread"),
        ("Dunna kicks a barrel over so the thugs slip, then slashes the nearest.", "damage"),
        ("Dunna slashes a sack open and hurls the flour in the thugs' eyes.", "edge"),
        ("Dunna bangs her shield and tells them to give it up and go home.", "rout parley"),
    ],
)
def test_the_opening_move_is_not_the_stunt(line, effect):
    reply = works(line, fight("2 thugs (FORCE 3, DMG 0)"))
    assert ruling(reply)["effect"] in effect.split() and "Not done" not in reply.text


def test_armor_does_not_hamper_a_threat():
    reply = works("Dunna bellows that they can run or die.", fight("2 thugs (FORCE 1, DMG 0)"))
    assert not ruling(reply)["hampered"]


@pytest.mark.parametrize(
    ("line", "left"),
    [
        ("Tam fills his bowl with slops and flings them in a thug's face.", "a thug blinded"),
        ("Tam throws a blanket over the thugs.", "the thugs tangled"),
        ("Tam sends apples rolling under the thugs' boots.", "the thugs off balance"),
    ],
)
def test_the_card_says_what_a_trick_would_leave(line, left):
    assert f"It would leave {left}." in works(line).text


def test_a_fall_that_the_rules_do_not_give_is_not_told():
    reply = works("Ilse flashes her lantern in a thug's eyes and boots him into the pit.")
    assert ruling(reply)["effect"] == "edge" and "It does less than" in reply.text


def after_a_failed_stunt(foes):
    game = fight(foes, "lone")
    works("I trip a thug", game, "1")
    return game


def test_a_stunt_for_the_next_round_is_the_blow_that_ends_this_one():
    game = after_a_failed_stunt("2 thugs (FORCE 1, DMG 0)")
    text = works("Maren flings hot coals at the thugs.", game, "6").text
    assert "Victory" in text and "flings hot coals" in text
    assert "Not done" not in text and "longsword" not in text


def test_the_round_before_a_capture_kills_nobody():
    game = after_a_failed_stunt("2 thugs (FORCE 1, DMG 0)")
    reply = works("Maren lassos a thug and ties him to the cart.", game, "6")
    assert [hit["alive"] for hit in events(reply, "foes_hit")] == [True]


@pytest.mark.parametrize("seed", range(4))
def test_a_round_of_punches_is_not_told_with_a_staff(seed):
    game = fight("a thug (FORCE 30, DMG 0)", seed=seed)
    assert ruling(play(game, "Ilse punches the thug"))["effect"] == "fray"
    assert "staff" not in works("/round", game, "6 6 6").text


@pytest.mark.parametrize("line", ["Maud punches a bandit.", "Maud shoots a bandit with the rifle."])
def test_a_card_names_no_weapon_that_the_words_do_not(line):
    assert "longsword" not in works(line, dice_fight(), "6").text


@pytest.mark.parametrize(
    "line",
    [
        "Dunna sheathes her axe and offers the thugs her rope if they will let her pass.",
        "Dunna unhooks the gong and skims it through the thugs like a discus.",
        "Tam points at the door and yells that the kitchen is on fire.",
        "Dunna feeds a thug's hand into the mangle and cranks the handle.",
    ],
)
def test_one_characters_sentence_is_ruled_whole(line):
    (tried,) = events(works(line), "tried")
    assert tried["text"].rstrip(".") == line.rstrip(".")


@pytest.mark.parametrize(
    ("line", "ruled"),
    [
        ("Ilse smashes a rum bottle on the goblins and sets them on fire.", "damage across"),
        ("Tam pours lamp oil over the goblins and strikes a spark.", "damage across"),
        ("Dunna splashes brandy on them and lights it", "damage across"),
        ("Tam snatches a blowpipe, levels it at them and demands they surrender.", "surrender"),
        ("Dunna picks up the chart table and bulldozes the goblins out of the window.", "damage"),
    ],
)  # fmt: skip
def test_fire_harms_and_what_is_snatched_up_is_part_of_the_stunt(line, ruled):
    game = new_game("lantern", 2)
    cabin = "/answer A cabin with a chart table, some blowpipes and a case of rum bottles."
    play(game, "I go to the cabin", cabin, "/fight 9 goblins")
    assert ruled in play(game, line).text.splitlines()[0]


def test_a_leader_who_is_wounded_by_name_is_the_next_to_fall():
    game = new_game("lantern")
    play(game, "/fight 3 bandits (FORCE 8, DMG 1)")
    leader = game.world.arena.leader
    play(game, "/dice 20", f"Tam shoots {leader} in the leg")
    assert game.world.arena.leader == leader
    play(game, "/dice 20", "Dunna hacks at a bandit's neck with her axe")
    assert game.world.arena.leader_fate == "killed" and game.ruleset.foes(game.world) == {
        "bandit": 2
    }
