"""A fight that a model leads: the card, the menu and the mechanics agree with the rules."""

from tests.led.table import QUIET, add, move, roll

ROUND = {"changes": [{"op": "command", "line": "/round"}]}


def start(table, *foes, changes=()):
    fight = {"op": "fight", "foes": list(foes)}
    return table.play("We attack", {"changes": [*changes, fight]}, QUIET)


def test_the_card_of_an_attack_promises_only_what_the_rules_give(table):
    table.play("/fight 4 bandits (level 4)", QUIET)
    who = table.game.world.party[0]
    ruling = {"effect": "spread", "difficulty": "normal", "skill": next(iter(who.skills))}
    stunt = {
        "who": who.name,
        "deed": "tip burning oil over them",
        "ruling": ruling,
        "success": {"means": "All four are engulfed."},
        "failure": {"means": "The oil goes wide."},
    }
    table.game.play("/dice 20")
    reply = table.play("I tip the oil over them", {"roll": stunt}, QUIET)
    assert "enough to hurt one" in reply.text and "engulfed" not in reply.text
    asked = str(table.server.requests[-1].body)
    assert "too tough for spread" in asked and "take no harm from it" in asked


def test_a_round_is_two_lines_and_the_transcript_keeps_every_blow(table):
    table.play("/fight a dummy (FORCE 90, DMG 1)", QUIET)
    table.game.play("/dice " + " 6" * len(table.game.world.party))
    reply = table.play("We fight on", ROUND, {"choice": "advance=story"}, QUIET)
    lines = [line for line in reply.text.splitlines() if line.startswith(("  d:", "  =>", "  ->"))]
    assert len(lines) == 2 and "round 1" in lines[0] and "dummy 90 -> " in lines[1]
    assert "d6 6" in table.game.session.files.transcript.read_text(encoding="utf-8")


def test_a_leader_is_no_weaker_than_men_who_were_met_before(table):
    table.play("/fight a bandit (level 5)", QUIET)
    table.play("/end", QUIET)
    start(table, "hobb", "4 bandits", changes=[add("hobb", "person")])
    ranks = table.game.world.fight.ranks
    assert table.game.world.fight.counts() == {"hobb": 1, "bandit": 4}
    assert ranks["hobb"].force == ranks["bandit"].force


def test_one_reply_holds_each_characters_stunt_and_the_round(table):
    table.play("/fight a dummy (FORCE 90, DMG 1)", QUIET)
    first, second = (character.name.lower() for character in table.game.world.party[:2])
    stunts = [roll(who=who, effect="edge")["roll"] for who in (first, second)]
    table.game.play("/dice 20 20" + " 6" * len(table.game.world.party))
    both = {"roll": stunts[0], "more_rolls": stunts[1:], "round": True}
    reply = table.play("We both go for its legs", both, {"choice": "advance=story"}, QUIET)
    assert not table.refusals
    assert [event["type"] for event in reply.events].count("tried") == 2
    assert "round 1" in reply.text and len(table.sent) == 3


def test_a_later_roll_that_cannot_be_made_leaves_the_first_die_standing(table):
    table.play("/dice 20")
    stray = {"who": "nobody", "deed": "jump"}
    reply = table.play("We jump", {**roll([add("eel", at="tam")]), "more_rolls": [stray]}, QUIET)
    assert "now has: eel" in reply.text and "Jump: not played" in table.sent[-1]


def test_a_leader_of_fair_strength_outlasts_one_of_his_mob(table):
    table.do(add("aldous", "person", strength="fair"))
    fight = {"op": "fight", "foes": ["aldous", "9 robbers"], "size": "many"}
    table.play("We charge all 9", {"changes": [fight]}, {"prose": "They turn."})
    ranks = table.game.world.fight.ranks
    assert ranks["aldous"].force > ranks["robber"].force


def test_a_stunt_that_would_move_the_party_is_still_rolled(table):
    start(table, "4 bandits", changes=[add("crypt", "place")])
    here = table.story.here
    ride = roll([move("party", "crypt")], deed="ride the brass down", difficulty="normal")
    reply = table.play("I ride the brass down the steps", ride, QUIET)
    assert not table.refusals and "d20" in reply.text and table.story.here == here


def test_a_named_foe_who_falls_dies_only_if_the_model_says_so(table):
    start(table, "hobb", changes=[add("hobb", "person")])
    while table.game.world.fight:
        table.play("/round", *[{"choice": "advance=story", "prose": "On."}, QUIET] * 2)
    hobb = table.story.entities["hobb"]
    assert hobb.is_("beaten") and not hobb.is_("dead")
    table.do({"op": "set", "id": "hobb", "add": ["dead"]}, line="I finish him")


def test_a_fight_is_where_the_foe_is_though_another_has_just_left(table):
    table.do(add("loft", "place"), add("skarn", "person"))
    here, fight = table.story.here, {"op": "fight", "foes": ["skarn"], "size": "few"}
    table.play("Ilse goes up, and I charge", {"changes": [move("ilse", "loft"), fight]}, QUIET)
    assert not table.refusals and table.game.world.fight and table.story.here == here


def test_a_later_stunt_that_wins_the_fight_stands(table):
    table.play("/fight a rat (level 1)", QUIET)
    table.play("/dice 20 20")
    feint = roll(deed="feint", who="ilse", effect="edge", target="Dunna", difficulty="normal")
    blow = roll(deed="chop", effect="damage", skill="Axe and Shield", difficulty="normal")
    table.play("We rush it", feint | {"more_rolls": [blow["roll"]], "round": True}, QUIET)
    assert not table.refusals and not table.game.world.fight


def test_a_first_round_that_could_fell_someone_waits_for_the_player(table):
    table.do(add("grice", "person", strength="mighty"))
    fight = {"op": "fight", "foes": ["grice"], "size": "mighty", "deadly": True}
    table.game.play("/set Ilse force=1")
    reply = table.play("We rush him", {"changes": [fight], "round": True}, QUIET)
    assert "round 1" not in reply.text and "One blow can fell" in reply.text
    assert "not fought yet" in table.sent[-1]
    reply = table.play("We fight on", {"round": True}, {"choice": "advance=story"}, QUIET)
    assert "round 1" in reply.text


def test_a_deadly_fight_is_harder_than_a_fair_one(table):
    def force(**how):
        fight = {"op": "fight", "foes": ["reaver"], "size": "mighty", **how}
        table.play("We attack", {"changes": [fight]}, QUIET)
        total = sum(foe["force"] for foe in table.game.state["foes"])
        table.game.play("/undo")
        return total

    assert force(deadly=True) > force()


def test_one_heros_wound_does_not_stop_anothers_stunt(sit):
    table = sit(rules="fighting-dice", party="bridge")
    table.play("/fight a troll (HD 6, damage d12)", QUIET)
    first, second = (character.name.lower() for character in table.game.world.party[:2])
    risky = {"prospect": "risky", "equipped": True}
    stunts = [roll(who=who, deed=f"{who} strikes", **risky)["roll"] for who in (first, second)]
    table.game.play("/dice 1 12 1 12")
    reply = table.play("We both strike", {"roll": stunts[0], "more_rolls": stunts[1:]}, QUIET)
    assert [event["type"] for event in reply.events].count("threatened") == 2
    table.play("/soak 0", QUIET)
    table.play("/soak 0", QUIET)
    assert all(hero.hp < hero.max_hp for hero in table.game.world.party[:2])


def test_the_foes_are_named_before_the_prose(table):
    table.game.play("/dice" + " 6" * len(table.game.world.party))
    fight = {"op": "fight", "foes": ["2 rats"]}
    text = table.play("We attack", {"changes": [fight], "round": True}, QUIET).text
    assert text.index("Foes: ") < text.index("round 1") < text.index(QUIET["prose"])


def test_a_band_of_any_count_is_about_as_hard_as_was_asked(table):
    def force(count, **how):
        fight = {"op": "fight", "foes": [f"{count} reavers"], "size": "many", **how}
        table.play("We attack", {"changes": [fight]}, QUIET)
        total = sum(foe["force"] for foe in table.game.state["foes"])
        table.game.play("/undo")
        return total

    ours = sum(character.force for character in table.game.world.party)
    assert all(ours / 2 < force(count) <= ours * 1.25 for count in (2, 4, 5, 6))
    assert force(4, deadly=True) >= force(4)


def test_one_character_can_pull_another_out_of_the_fray(table):
    table.play("/fight a dummy (FORCE 90, DMG 1)", QUIET)
    table.game.play("/dice 20")
    rescue = roll(effect="withdraw", difficulty="normal", target="Ilse")
    assert "Ilse clear of the fray" in table.play("I shield Ilse", rescue, QUIET).text
    frays = {name: stance.fray for name, stance in table.game.world.fight.stances.items()}
    assert frays["Dunna"] and not frays["Ilse"]


def test_who_was_elsewhere_arrives_clear_of_the_melee(table):
    table.do(add("landing", "place"), move("ilse", "landing"))
    start(table, "2 bandits")
    frays = {name: stance.fray for name, stance in table.game.world.fight.stances.items()}
    assert frays["Dunna"] and frays["Tam"] and not frays["Ilse"]


def test_a_second_deed_can_follow_the_round_in_one_reply(table):
    table.play("/fight a dummy (FORCE 13, DMG 0)", QUIET)
    table.game.play("/dice 20")
    table.play("I feint", roll(effect="edge"), QUIET)
    table.game.play("/dice 4 4 4")
    replies = ROUND | roll(effect="edge", deed="feint again"), {"choice": "advance=story"}, QUIET
    kinds = [event["type"] for event in table.play("I feint again", *replies).events]
    assert not table.refusals and kinds.index("round_ended") < kinds.index("tried")


def test_only_the_duellist_is_in_a_duel(table):
    table.do(add("ketil", "person"))
    table.play(
        "I call him out", {"changes": [{"op": "fight", "foes": ["ketil"], "who": ["dunna"]}]}
    )
    world = table.game.world
    assert [name for name, stance in world.fight.stances.items() if stance.fray] == ["Dunna"]
    assert sum(world.fight.standing()["ketil"]) <= 2 * world.named("Dunna").force
    assert not table.story.entities["ilse"].states
    table.play("/dice 1 1")
    table.play("/round")
    assert [c.force for c in table.game.world.party[1:]] == [3, 3]


def test_a_fallen_character_is_not_brought_back_by_a_word(table):
    table.play("/set Ilse force=0")
    assert "/undo" in table.refused({"op": "set", "id": "ilse", "drop": ["dead"]})


def test_a_soak_that_goes_on_to_more_is_the_models_to_read(sit):
    table = sit(rules="fighting-dice", party="errant")
    table.play("/fight a troll (HD 6, damage d12)", QUIET)
    table.game.play("/dice 1 8")
    table.play("I strike", roll(who="hale", prospect="risky", equipped=True), QUIET)
    soak = {"changes": [{"op": "command", "line": "/soak 0"}]}
    assert table.play("/soak 0, then I back toward the door", soak, QUIET).ok
    assert "back toward the door" in table.sent[0]
    assert table.game.world.party[0].hp < table.game.world.party[0].max_hp


def test_a_foe_does_not_walk_out_of_a_fight_by_a_move(table):
    start(table, "ketil", changes=[add("ketil", "person")])
    assert "terms" in table.refused(move("ketil", None))


def test_one_who_has_acted_may_still_offer_terms(table):
    start(table, "ketil", changes=[add("ketil", "person")])
    table.play("I feint", roll(effect="edge", difficulty="normal"), QUIET)
    table.game.play("/dice 20")
    table.play("I offer peace", roll(terms="bargain", difficulty="normal"), QUIET)
    assert not table.refusals and not table.game.world.fight


def test_a_round_that_was_fought_stands_though_the_stunt_after_it_is_refused(table):
    start(table, "ketil", changes=[add("ketil", "person", strength="mighty")])
    table.game.play("/dice 5 5 5")
    table.play("I fight on", ROUND | roll(effect="no such thing"), QUIET)
    assert table.game.world.fight.round == 1 and "not played" in table.sent[-1]


def test_with_no_dice_to_follow_the_prose_brings_the_foes_on(table):
    text = table.play("We wait", {"changes": [{"op": "fight", "foes": ["2 rats"]}]}, QUIET).text
    assert text.index(QUIET["prose"]) < text.index("Foes: ")


def test_a_stunt_that_is_ruled_too_easy_is_made_hard_and_not_lost(table):
    table.play("/fight 4 bandits (FORCE 1, DMG 1)", QUIET)
    rout = roll(deed="scare them off", who="ilse", effect="rout", difficulty="normal")["roll"]
    first = roll(deed="trip one", effect="edge", difficulty="normal", target="Dunna")
    text = table.play("I trip one, and Ilse roars", first | {"more_rolls": [rout]}, QUIET).text
    assert "Ruling: Hard" in text and "not played" not in table.sent[-1]


def test_no_round_fells_someone_whose_deed_was_not_played(table):
    table.play("/fight 4 bandits (FORCE 9, DMG 6)", QUIET)
    lost = roll(deed="get back", who="ilse", effect="nonsense")["roll"]
    first = roll(deed="trip one", effect="edge", difficulty="normal", target="Dunna")
    reply = first | {"more_rolls": [lost], "round": True}
    assert "Melee" not in table.play("I trip one. Ilse, get back!", reply, QUIET).text


def struck(sit, damage):
    table = sit(rules="fighting-dice", party="errant")
    table.play("/fight a troll (HD 2, damage d12)", QUIET)
    table.game.play(f"/dice 1 {damage + 2}")
    strike = roll(who="hale", prospect="risky", equipped=True)
    return table, table.play("I strike", strike, QUIET).text


def test_a_graze_does_not_stop_the_story_and_stands_if_play_goes_on(sit):
    table, text = struck(sit, 1)
    assert "Hale takes 1 (HP 10 -> 9), unless you /soak." in text and "/soak 2" not in text
    reply = table.play("I look for a way out", QUIET)
    assert len(table.sent) == 1 and "<result>" not in table.sent[0]
    assert table.game.world.party[0].hp == 9 and "takes 1" not in reply.text


def test_a_graze_can_still_be_soaked(sit):
    table, _ = struck(sit, 2)
    table.game.play("/dice 3")
    table.play("/soak 1", QUIET)
    assert table.game.world.party[0].hp == 10


def test_a_real_blow_waits_for_the_player(sit):
    table, text = struck(sit, 3)
    table.play("I look for a way out", QUIET)
    assert "/soak 2" in text and table.game.world.party[0].hp == 10


def test_a_knot_of_foes_is_one_foe_under_its_own_name(sit):
    table = sit(rules="fighting-dice", party="errant")
    fight = {"op": "fight", "foes": ["knot of bargemen", "gaggle of ushers"], "size": "many"}
    table.play("I take them all on", {"changes": [fight]}, QUIET)
    assert table.game.ruleset.foes(table.game.world) == {
        "knot of bargemen": 1,
        "gaggle of ushers": 1,
    }


def test_after_a_lull_the_dice_call_for_danger(table):
    asked = []
    for _ in range(4):
        table.play("I sit and think", QUIET)
        asked.append("Nothing has been at risk" in table.sent[0])
    table.play("I pick the lock", roll(difficulty="normal"), QUIET)
    table.play("I sit and think", QUIET)
    assert not asked[0] and asked[-1] and "at risk" not in table.sent[0]


def test_a_soak_with_no_number_rolls_enough(sit):
    table, _ = struck(sit, 2)
    table.game.play("/dice 3")
    assert table.play("/soak", QUIET).ok
    assert table.game.world.party[0].hp == 10
