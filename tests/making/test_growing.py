import pytest

from oracle.engine.entities import Place, Thing
from oracle.store.adventures import read_adventure
from oracle.story.adventure import staging
from oracle.story.adventure.making.casting import KINDS
from oracle.world import ways
from tests.support import entity, facts, new_game, play

TOWN = "Brack is a muddy river town with a market, a temple and a tavern called the Gull. "
MISSING = TOWN + "My brother Davit vanished upriver at Heron Lock. Captain Hask takes bribes. "
OWING = TOWN + "I owe Mother Quill 200 marks. Orla Venn leads the Salt Guild. "
PLOTTING = OWING + "The Salt Guild plans to take over the market."


def win(game):
    """Follow the hints to the end, with every fight given up by the other side."""
    for _ in range(150):
        if not game.world.story.questing:
            break
        if game.world.fight:
            play(game, "/end they yield")
        elif (hint := play(game, "/hint").text).startswith("Try: "):
            for step in hint.removeprefix("Try: ").split(", then "):
                if game.world.story.questing and not game.world.fight:
                    play(game, "/dice 20 20", step)
    quest = game.world.story.quest
    assert quest.adventure.ending[quest.ending].win


def cast(game):
    return {role.name: role for role in game.world.story.quest.adventure.person.values()}


@pytest.mark.parametrize("kind", ["mystery", "job"])
def test_the_missing_are_the_case_and_a_win_finds_them(kind):
    game = new_game("lantern", premise=MISSING)
    assert "Davit" in play(game, f"/adventure new {kind}").text.partition("Goal:")[2]
    win(game)
    assert entity(game, "Davit")["states"] == ["with the party"]
    assert "Find Davit" not in game.state["story"]["threads"]
    play(game, "/adventure new mystery")
    adventure = game.world.story.quest.adventure
    assert "Davit" not in adventure.goal
    assert adventure.person[adventure.revelation["who"].culprit].name != "Davit"


def test_a_job_clears_the_debt_and_ends_the_plan():
    game = new_game("lantern", premise=PLOTTING)
    opening = play(game, "/adventure new job").text
    assert "Mother Quill will forget the 200 marks" in opening
    assert "Orla Venn" in cast(game)
    win(game)
    story = game.state["story"]
    assert (story["promises"], story["clocks"], list(story["counters"])) == ([], [], ["marks"])
    assert story["factions"] == [{"name": "The Salt Guild", "standing": "wary"}]


def test_it_is_played_in_the_storys_own_places_and_what_was_left_there_stays():
    game = new_game("lantern", premise=OWING)
    play(game, "/go Gull", "/drop rope", "/go Brack")
    play(game, "/adventure new mystery", "/adventure leave", "/adventure new job")
    places = [e.name for e in game.world.story.entities.values() if isinstance(e, Place)]
    assert (places.count("The Gull"), places.count("Brack")) == (1, 1)
    play(game, "/go Gull", "/take rope")


def test_the_dead_and_the_party_are_not_cast():
    game = new_game("lantern", premise=PLOTTING + " Sela Ward is a cook.")
    play(game, "/kill Orla", "/npc Sela here", "/join Sela Ward", "/adventure new job")
    assert not {"Orla Venn", "Sela Ward"} & cast(game).keys()


def test_a_far_party_has_to_come_back_first():
    game = new_game("lantern", premise=TOWN + "The Widow Mine is three days to the north.")
    day = play(game, "/dice 3 3 3", "/go Widow Mine").state["story"]["day"]
    assert play(game, "/adventure new job").state["story"]["day"] == day + 3


@pytest.mark.parametrize("kind", KINDS)
def test_four_in_a_row_have_four_plots(kind):
    game, plots = new_game("lantern"), set()
    for _ in range(4):
        play(game, f"/adventure new {kind}")
        plots.add(next(iter(game.world.story.quest.adventure.clock)))
        play(game, "/adventure leave")
    assert len(plots) == 4


def test_a_rescue_that_is_given_up_leaves_them_missing():
    game = new_game("lantern", premise=MISSING)
    play(game, "/adventure new job", "/adventure leave")
    assert entity(game, "Davit")["states"] == ["missing"]
    assert "Find Davit" in game.state["story"]["threads"]


@pytest.mark.parametrize("kind", ["mystery", "job"])
def test_a_sister_who_keeps_the_temple_is_there_and_is_no_villain(kind):
    game = new_game("lantern", premise=TOWN + "My sister Nima keeps the temple.")
    assert "Against you" not in play(game, f"/adventure new {kind}").text
    assert game.world.story.entities[cast(game)["Nima"].at].name == "The Temple"


REACH = (
    "Hollow Reach is a lumber town with an inn, a sawmill and a shrine. I owe Bertram Sool 120 "
    "silver. My brother Edwin vanished last week. The Green Hand plans to seize the sawmill. "
    "The old mine of Karst is two days to the north."
)


def said(game, name):
    return play(game, f"/world {name}").text


@pytest.mark.parametrize("seed", [3, 4, 5])
def test_a_campaign_goes_on_from_what_its_last_adventure_left(seed):
    game = new_game("lone", premise=REACH, seed=seed)
    play(game, "/adventure new mystery")
    mystery = game.world.story.quest.adventure
    win(game)
    story = game.world.story
    assert "Since then, Edwin has been found" in said(game, "Edwin")
    held = [person for person in story.people.values() if person.is_("captive")]
    assert all(person.at in ("", story.here) for person in held)
    own = [key for key in mystery.place if story.entities[key].has("staged")]
    sights = [f" {each.text}" for key in own for each in mystery.place[key].features]
    assert not any(sight in story.entities[key].text for key in own for sight in sights)

    opening = play(game, "/adventure new").text
    job = game.world.story.quest.adventure
    culprit = mystery.person[mystery.revelation["who"].culprit].name
    assert job.kind == "job" and culprit in job.opening and "Edwin" not in cast(game)
    assert "Edwin is here, with the party" in opening
    win(game)
    assert "war chest" not in game.world.party[0].gear
    is_settled = "the debt has been settled" in said(game, "Bertram Sool")
    assert is_settled == (culprit != "Bertram Sool")
    assert "has come to nothing" in said(game, "Green Hand")


def test_a_delve_on_the_map_is_as_far_from_town_as_it_was():
    game = new_game("lone", premise=REACH, seed=3)
    play(game, "/adventure new delve")
    assert (game.world.story.day, game.world.story.quest.time) == (3, 0)
    play(game, "/adventure leave", "I go to Hollow Reach")
    assert game.world.story.day >= 5 and game.world.story.place == "Hollow Reach"


def test_a_mine_is_not_made_the_players():
    facts = new_game("lone", premise=REACH).world.story.facts.values()
    assert "The old mine of Karst is two days to the north." in [fact.text for fact in facts]


def test_an_adventure_that_sells_nothing_brings_no_coin_of_its_own(tmp_path):
    (path := tmp_path / "hut.toml").write_text(
        'title = "The Hut"\nstart = "hut"\n[place.hut]\ntext = "Nets."\n'
        '[trigger.nap]\nat = "hut"\ntry = ["take a nap"]\ntext = "You doze."\n'
        '[ending.rested]\nneeds = ["nap"]\nwin = true\ntext = "Rested."\n'
    )
    game = new_game("lone", premise="Saltmarch is a port. I have 340 credits.")
    play(game, f"/adventure {path}")
    assert game.world.story.counters == {"credits": 340}


def test_an_advance_that_was_won_can_be_taken_later_and_only_once():
    game = new_game("lantern", premise=MISSING)
    play(game, "/adventure new mystery")
    win(game)
    level = game.world.party[0].level
    play(game, "I whistle a tune", "I sit down", "/accept")
    assert game.world.party[0].level == level + 1
    play(game, "I whistle a tune")
    assert "Nothing is on offer" in game.play("/accept").error


def test_a_shop_has_the_same_keeper_in_the_next_adventure():
    game = new_game("lone", premise=REACH, seed=3)

    def keeper():
        adventure = game.world.story.quest.adventure
        return adventure.person[next(t.at for t in adventure.thing.values() if t.price)]

    play(game, "/adventure new mystery")
    first = keeper()
    shop = game.world.story.entities[first.at].name
    play(game, f"/go {shop}")
    win(game)
    play(game, "/adventure new job")
    wares = [t.name for t in game.world.story.at(game.world.story.people[first.name].id, Thing)]
    assert keeper().name == first.name and len(wares) == len(set(wares))
    assert [place.name for place in game.world.story.known_places].count(shop) == 1


def test_a_recap_tells_what_is_behind_the_party_and_who_has_fallen():
    game = new_game("lantern", premise=OWING)
    play(game, "/adventure new job")
    win(game)
    recap = play(game, "/set Tam force=0", "/recap").text
    assert "Behind you: " in recap and "Fallen: Tam." in recap and "I owe" not in recap
    assert play(game, "/world Tam").text == "Tam has fallen."


def test_the_other_side_moves_in_a_campaigns_adventure_but_never_wins_by_that():
    game = new_game("lone", premise=REACH, seed=3)
    play(game, "/adventure new mystery")
    places = [p.name for p in game.world.story.quest.adventure.place.values()][:2]
    times = []
    for n in range(30):
        play(game, f"/go {places[1 - n % 2]}")
        times.append(game.world.story.quest.time)
    assert times[12] >= 1 and times[-1] >= 2 and game.world.story.questing


@pytest.mark.parametrize("money", ["I have 90 credits.", ""])
def test_a_dock_on_the_moon_is_no_fishing_port(money):
    premise = f"Tycho is a freight station with a bar called the Airlock and a cargo dock. {money}"
    for seed in range(3):
        game = new_game("lone", premise=premise, seed=seed)
        play(game, "/adventure new mystery")
        adventure = game.world.story.quest.adventure
        assert (
            "credits" in adventure.purse and "chandler" not in adventure.model_dump_json().lower()
        )


def test_a_barrow_on_the_map_does_not_make_every_adventure_a_delve():
    game = new_game("lone", premise=f"{OWING}Wystan went missing. A barrow is two days north.")
    kinds = []
    for _ in range(2):
        play(game, "/adventure new")
        kinds.append(game.world.story.quest.adventure.kind)
        win(game)
    assert kinds[0] == "mystery" and kinds[1] != "mystery"


@pytest.mark.parametrize("seed", range(4))
def test_the_storys_own_inn_gains_no_second_keeper(seed):
    game = new_game("lone", premise=f"{MISSING}My cousin Hob keeps the Gull.", seed=seed)
    play(
        game, "I go to the Gull", "/dice 20", "I ask Hob to come with me", "/adventure new mystery"
    )
    assert "the innkeeper" not in [name for role in cast(game).values() for name in role.called]


def test_word_of_the_world_still_comes_during_an_adventure():
    game = new_game("lone", premise=PLOTTING)
    play(game, "/adventure new mystery")
    places = [p.name for p in game.world.story.quest.adventure.place.values()][:2]
    told = " ".join(play(game, f"/go {places[1 - n % 2]}").text for n in range(18))
    assert "plan to take over the market" in told and "200 marks" in told


@pytest.mark.parametrize("seed", range(3))
def test_a_win_turns_up_a_lead_that_the_next_adventure_follows(seed):
    game = new_game("lantern", seed, premise=MISSING + "The Salt Guild plans to take the market.")
    play(game, "/adventure new mystery")
    win(game)
    [lead] = [fact for fact in facts(game) if "receipts" in fact]
    assert "the Salt Guild" in lead
    opening = play(game, "/adventure new").text
    assert "The receipts from the affair of" in opening and "account book" in opening
    win(game)
    assert any(fact.startswith("The account book shows") for fact in facts(game))
    assert "Salt Guild's plan to take the market" not in str(game.state["story"]["clocks"])


def test_a_fee_that_is_haggled_up_is_paid_once_and_at_the_end():
    game = new_game("lantern", premise=TOWN + "We have 20 marks.")
    play(game, "/adventure new job", "/dice 20", "Make it 50 marks and we're in.")
    play(game, "Pay us now.")
    assert game.world.story.counters["marks"] == 20
    [rise] = game.world.story.promises.values()
    assert rise.sum.count == 20
    win(game)
    assert not game.world.story.promises


def test_a_fort_with_places_in_it_is_where_its_adventures_are_set():
    fort = "Frostgate is a border fort with a barracks, a forge and a chapel. I owe Kroll 9 marks."
    game = new_game("lone", premise=fort)
    play(game, "/adventure new")
    assert game.world.story.place == "Frostgate"


def test_the_premises_own_case_is_closed_by_solving_it():
    case = "Colonel Pryce was found dead. Gerald has hired me to find out who did it. "
    game = new_game("lantern", premise=TOWN + case + "Inspector Bland thinks it was a burglar.")
    assert "the burglar" not in play(game, "/adventure new mystery").text
    win(game)
    assert not game.state["story"]["threads"]


def test_a_lead_to_someone_missing_is_followed_by_their_rescue():
    case = "Colonel Pryce was found dead. Who killed Colonel Pryce? My sister Daisy is missing."
    game = new_game("lantern", premise=TOWN + case)
    play(game, "/adventure new")
    win(game)
    opening = play(game, "/adventure new").text
    assert "named a day" in opening and "Get Daisy out" in opening and "account book" not in opening


def test_an_inn_is_not_cast_and_no_plan_is_aimed_at_an_adventures_rooms():
    premise = PLOTTING.replace("the Gull", "the Heron") + " My aunt Bettris keeps the Heron."
    game = new_game("lantern", premise=premise)
    play(game, "/adventure new job")
    assert "The Heron" not in cast(game)
    win(game)
    play(game, "I wait thirty days")
    story = game.world.story
    aims = [story.entities[clock.about] for clock in story.clocks.values() if clock.about]
    assert aims and all(place.has("established") for place in aims)


def test_a_map_leads_to_the_takings_of_whoever_lost_the_job():
    for seed in range(8):
        game = new_game("lantern", seed, premise=PLOTTING + " The mine is two days to the west.")
        play(game, "/adventure new job")
        win(game)
        if any("with the Mine ringed" in fact for fact in facts(game)):
            break
    assert "the hidden takings" in play(game, "/adventure new").text
    assert "Orla Venn" in cast(game)
    win(game)


def test_a_pay_book_that_the_player_has_found_is_not_sought_again():
    game = new_game("lantern", premise=MISSING + "The Salt Guild plans to take the market.")
    play(game, "/adventure new mystery")
    win(game)
    play(game, "/dice 20", "I search the town for the Salt Guild's account book", "/accept")
    opening = play(game, "/adventure new").text
    assert "The account book has been read" in opening and "Get the war chest" in opening


def test_once_an_adventure_is_over_its_people_can_be_asked_along():
    game = new_game("lantern", premise=MISSING)
    play(game, "/adventure new mystery")
    adventure = game.world.story.quest.adventure
    [patron] = [role for role in adventure.person.values() if role.at == adventure.start]
    win(game)
    play(
        game,
        f"I find {patron.name}",
        f"/npc {patron.name} devoted",
        f"{patron.name}, come with me.",
    )
    assert game.world.story.people[patron.name].is_("with the party")


def test_a_new_place_between_known_places_is_no_short_cut(tmp_path):
    game = new_game("lone", premise="Brack is a town with a mill. The mine is two days north.")
    (file := tmp_path / "cut.toml").write_text(
        'title = "Cut"\nstart = "mill"\nopening = "Go."\ngoal = "Dig."\n'
        'place.mill = { name = "The Mill", text = "Flour.", exits = [{ to = "ford" }] }\n'
        'place.ford = { name = "The Ford", text = "Wet.", exits = [{ to = "mine" }] }\n'
        'place.mine = { name = "The Mine", text = "Dark.", exits = [{ to = "seam" }] }\n'
        'place.seam = { name = "The Seam", text = "Low." }\n'
        'ending.dug = { needs = ["seam"], win = true, text = "Done." }\n'
    )
    turn = game.context.new_turn()
    staging.stage(turn, read_adventure(str(file)), on_our_map=True)
    trips = [("ford", "mill"), ("mine", "mill"), ("mill", "mine"), ("seam", "mine")]
    assert [ways.days_to(turn.world.story, *trip) for trip in trips] == [0, 2, 2, 0]


def test_an_adventures_way_between_known_places_is_no_short_cut(tmp_path):
    game = new_game("lone", premise="Brack is a town with a mill. The mine is two days north.")
    (file := tmp_path / "cut.toml").write_text(
        'title = "Cut"\nstart = "mill"\nopening = "Go."\ngoal = "Dig."\n'
        'place.mill = { name = "The Mill", text = "Flour.", exits = [{ to = "mine" }] }\n'
        'place.mine = { name = "The Mine", text = "Dark." }\n'
        'ending.dug = { needs = ["mine"], win = true, text = "Done." }\n'
    )
    turn = game.context.new_turn()
    staging.stage(turn, read_adventure(str(file)), on_our_map=True)
    assert [way.days for way in turn.world.story.entities["mill"].ways if way.to == "mine"] == [2]
