import pytest

from oracle.game import open_game
from tests.support import entity, events, facts, holder, new_game, play, refused

TOWN = "Brack is a salt town with a market, a temple and a tavern called the Gull. "
DEBT = TOWN + "I owe Mother Quill 200 silver, due in three days. I have 300 silver."
GUILD = TOWN + "The Salt Guild plans to take over the market. Orla Venn leads the Salt Guild."


def nights(game, count):
    return " ".join(play(game, "/dice 6", "/rest night").text for _ in range(count))


def clocks(game):
    return {clock["name"]: clock["filled"] for clock in game.state["story"]["clocks"]}


def standing(game):
    return {each["name"]: each["standing"] for each in game.state["story"]["factions"]}


def test_a_plan_moves_with_the_days_and_its_end_changes_the_world():
    game = new_game(premise=GUILD)
    assert "take over the market" in nights(game, 4)
    assert clocks(game) == {"The Salt Guild's plan to take over the market": 1}
    play(game, "/rest haven", "/rest haven", "/rest haven", "/rest haven")
    assert entity(game, "The Market")["states"] == ["held by the Salt Guild"]


def test_the_players_own_steps_are_told_in_turn():
    game = new_game()
    play(game, "/faction The Reds", "/plan Reds: burn the mill; oil is bought; a watch is set")
    assert "Oil is bought." in play(game, "/plan reds every 1 day", "/dice 6", "/rest night").text
    assert "A watch is set." in play(game, "/next").text + play(game, "/next").text
    assert "A watch is set." in facts(game)
    assert clocks(game) == {"The Reds' plan to burn the mill": 2}
    play(game, "/plan Reds foiled")
    assert (clocks(game), standing(game)) == (
        {"The Reds' plan to burn the mill": 0},
        {"The Reds": "wary"},
    )
    assert not play(game, "/plan Reds off").state["story"]["clocks"]


def test_bad_commands_are_refused():
    game = new_game(premise=GUILD)
    assert "/plan Mara" in refused(game, "/plan guild")
    assert "/plan Mara" in refused(game, "/plan Guild:")
    assert "person" in refused(game, "/faction Orla Venn: a gang")
    assert "at most" in refused(game, "/plan Guild: win" + "; step" * 13)
    refused(game, "/plan Nobody: win")
    refused(game, "/plan Guild every 0 days")


def test_a_creditor_acts_until_paid():
    game = new_game(premise=DEBT)
    assert "Mother Quill is now wary" in nights(game, 4)
    assert "is barred" in nights(game, 3)
    (shut,) = (game.world.story.entities[w.to] for w in game.world.story.spot.ways if w.barred)
    assert "on the word of Mother Quill" in refused(game, f"/go {shut.name}")
    assert "price on the party's heads" in nights(game, 3)
    paid = play(game, "/npc Mother Quill here", "I pay Mother Quill 200 silver")
    assert "is lifted" in paid.text
    assert not clocks(game)
    play(game, f"/go {shut.name}")


def test_a_debtor_pays_or_asks_for_time():
    game = new_game(premise=TOWN + "Ned Buckley owes me 30 silver, due in two days.")
    play(game, "/npc Ned devoted")
    for _ in range(4):
        play(game, "/rest haven", "/rest haven")
    assert game.state["story"]["counters"] == {"silver": 30}


def test_a_faction_answers_for_its_people():
    game = new_game(premise=GUILD)
    play(game, "/plan Guild +2", "/kill Orla")
    assert standing(game) == {"The Salt Guild": "wary"}
    assert list(clocks(game).values()) == [1]


def test_the_dead_have_no_plans():
    game = new_game(premise=TOWN + "Silas Crowe, a banker, wants my ranch.")
    assert clocks(game) == {"Silas Crowe's plan to get your ranch": 0}
    play(game, "/kill Silas")
    assert not clocks(game)


def test_a_foe_who_fled_comes_back():
    from oracle.engine import changes
    from oracle.story.fights.survivors import add_foe

    game = new_game()
    fled = changes.Add("grask", "person", "Grask", attitude="hostile")
    game.take_turn("(a flight)", lambda turn: add_foe(turn, fled, "bandit"))
    assert "means to finish" in nights(game, 7)
    assert game.state["story"]["people"][-1]["here"]


def test_whoever_is_seen_somewhere_is_there_and_goes_home():
    game = new_game(premise=GUILD + " Orla Venn runs the temple.")
    play(game, "/go temple", "/npc Orla here", "/go Brack", "/plan Guild +1")
    story = game.world.story
    assert story.people["Orla Venn"].at == "market"
    nights(game, 1)
    assert game.world.story.people["Orla Venn"].at == "temple"


def test_the_world_acts_at_least_every_fifteen_lines():
    game, quiet = new_game(premise=GUILD), 0
    for number in range(60):
        reply = play(game, ("> The rain goes on.", "I ask around about the rain")[number % 2])
        quiet = 0 if events(reply, "stirred") else quiet + 1
        assert quiet < 15


def test_the_missing_take_three_finds_in_the_right_places():
    game = new_game(premise=TOWN + "My brother Davit vanished at the Gull.")
    assert "missing" in refused(game, "I go and find Davit")
    assert "last seen at the Gull" in play(game, "/dice 20", "I ask around about Davit").text
    assert "no trace" in play(game, "I search for Davit").text
    play(game, "/go Gull", "/dice 20", "I search for Davit")
    there = refused(game, "I go and find Davit").rpartition("leads to ")[2].rstrip(".")
    found = play(game, f"/go {there}", "/dice 20", "I look for Davit")
    assert holder(game, "Davit").lower() == there.lower()
    assert not found.state["story"]["threads"]


def test_resuming_opens_with_what_presses(tmp_path):
    with open_game("s", sessions=tmp_path, seed=1, premise=DEBT) as game:
        nights(game, 4)
        before = game.world
    with open_game("s", sessions=tmp_path) as game:
        assert game.world == before
        assert play(game, "/recap").text.startswith("Pressing: The party owes Mother Quill")


def test_a_visitor_does_not_deny_their_own_side_by_dice():
    for seed in range(4):
        game = new_game("lone", premise="Brack is a town. The Wreckers plan to rob it.", seed=seed)
        play(game, "/npc Maud here", "/faction Wreckers has Maud")
        assert "The truth is yes" in play(game, '"Maud, are you one of the Wreckers?"').text


@pytest.mark.parametrize(
    ("line", "days"),
    [
        ("I spend three days working behind the bar for wages.", 3),
        ("I spend three days working as a loader at the dock.", 3),
        ("I head to the inn and work the bar for three days to earn some money.", 3),
        ("I muck out stables for two days for pay", 2),
        ("I mind sheep for a week for wages.", 7),
        ("I look for paid work on the docks.", 0),
        ("We haul logs for two days to earn our keep.", 2),
    ],
)
def test_work_for_pay_takes_time_and_pays(line, days):
    game = new_game("lone", premise="Brack is a town with an inn. I have 5 silver.")
    play(game, "/dice 20", line)
    story = game.world.story
    assert story.day == 1 + days and story.counters["silver"] > 5


def test_trust_that_is_earned_is_no_wage():
    game = new_game("lone", premise="Brack is a town with an inn. I have 5 silver.")
    play(game, "/dice 20", "I scrub the floor to earn the landlord's trust.")
    assert game.world.story.counters["silver"] == 5


@pytest.mark.parametrize(
    ("aim", "state"), [("close", "closed down"), ("burn", "burnt"), ("rob", "robbed")]
)
def test_a_plan_against_a_place_leaves_it_changed(aim, state):
    game = new_game("lone", premise=f"{TOWN}Mayor Dunn plans to {aim} the temple.")
    play(game, *["/plan Mayor Dunn +1"] * 6)
    assert state in play(game, "I go to the temple").text


def test_fights_that_the_player_picks_do_not_keep_the_world_still():
    game = new_game("lantern", premise=GUILD)
    lines = ["/fight a goblin", "/end", "I sit down.", "I stand up."] * 4
    assert any(events(play(game, line), "stirred") for line in lines)


def test_a_debt_is_not_paid_to_whoever_is_listening():
    game = new_game("lone", premise=DEBT)
    play(game, "I go to the temple", "/npc Fulke here", '"Hello, Fulke."')
    game.play("I pay him 10 silver toward my debt.")
    assert game.world.story.counters["silver"] == 300
