"""What the house GM makes of premises as people write them."""

import pytest

from tests.support import new_game

TOWN = "Brack is a village with a chapel. I have 19 silver. "


def story_of(premise):
    return new_game("lone", premise=premise).world.story


@pytest.mark.parametrize(
    ("premise", "places"),
    [
        (
            "Wick is a village with an alehouse called the Net, a chapel and a lighthouse.",
            {"Wick", "The Net", "The Chapel", "The Lighthouse"},
        ),
        ("Frostgate is a border fort with a forge.", {"Frostgate", "The Forge"}),
        ("The oasis of Al-Qadir has a bazaar.", {"Al-Qadir", "The Bazaar"}),
        (TOWN + "The city of Dunhaven is four days south.", {"Brack", "The Chapel", "Dunhaven"}),
        (
            TOWN + "The ruins of Ubar lie five days into the sand.",
            {"Brack", "The Chapel", "The Ruins of Ubar"},
        ),
        (TOWN + "The tavern is the Three Tuns.", {"Brack", "The Chapel", "The Three Tuns"}),
    ],
)
def test_each_place_is_there_once(premise, places):
    assert {p.name for p in story_of(premise).known_places if not p.has("unnamed")} == places


@pytest.mark.parametrize(
    ("sentence", "name", "states", "at"),
    [
        ("My father Aldous was the mill keeper until he drowned.", "Aldous", ("dead",), ""),
        ("My employer, Hassan ibn Tariq, was poisoned.", "Hassan ibn Tariq", ("dead",), ""),
        ("My younger brother Finn deserted two weeks ago.", "Finn", ("missing",), ""),
        ("My mate Tom Cutter is in jail.", "Tom Cutter", ("captive",), "lock-up"),
        ("There is a cantina run by Mama Okoye.", "Mama Okoye", (), "cantina"),
        ("The Vizier Karim plans to seize the wells.", "Vizier Karim", (), None),
        ("My rival Kenji is on the road.", "Kenji", (), None),
    ],
)
def test_people_are_as_it_says(sentence, name, states, at):
    person = story_of(TOWN + sentence).people[name]
    assert person.states == states and at in (None, person.at)


def test_one_persons_home_is_not_anothers():
    story = story_of(TOWN + "My wife Sela is ill, and the healer, Old Nan, lives in the forest.")
    assert story.people["Old Nan"].at == "forest" != story.people["Sela"].at


def test_a_ship_is_nobody():
    story = story_of(TOWN + "My ship, the Merry Widow, was impounded by Governor Lynch.")
    assert list(story.people) == ["Governor Lynch"]


def test_a_debt_with_no_coin_is_in_the_partys_own():
    story = story_of("I have 120 credits and I owe 900 to a loan shark named Vic Marrone.")
    assert [str(owed.sum) for owed in story.promises.values()] == ["900 credits"]


@pytest.mark.parametrize(
    ("sentence", "name"),
    [
        ("The Wrackers, who lure ships, are plotting to put out the light.", "The Wrackers"),
        ("A cult called the Children of the Dark is recruiting.", "The Children of the Dark"),
        ("The Red Hand bandits have a camp.", "The Red Hand bandits"),
    ],
)
def test_factions_are_found(sentence, name):
    factions = new_game("lone", premise=TOWN + sentence).state["story"]["factions"]
    assert [each["name"] for each in factions] == [name]


@pytest.mark.parametrize(
    ("premise", "name", "about"),
    [
        ("I am Isolde Marr, a ship's surgeon with 30 crowns.", "Isolde Marr", "A ship's surgeon."),
        ("Brack is a port. My name is Oz. I'm a smuggler, and broke.", "Oz", "A smuggler."),
        ("I am Maren, a grounded pilot.", "Maren", "A grounded pilot."),
        ("I am Davit's sister. I am in debt.", "Maren", "A hedge knight"),
    ],
)
def test_a_ready_made_hero_is_who_the_premise_says(premise, name, about):
    [hero] = new_game("lone", premise=premise).world.party
    assert hero.name == name and hero.about.startswith(about)
