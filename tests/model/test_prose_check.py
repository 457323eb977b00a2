"""The judge, and faults that span sentences, through a scripted server."""

import json

import pytest

from oracle.engine.dice import Stream
from oracle.engine.errors import Refusal
from oracle.engine.question import Field
from oracle.engine.telling import Cast, NarrationFact, Telling
from oracle.gm.check.proposal import sound_prose
from oracle.gm.protocol import Brief, NarrationPreferences
from tests.model.server import Error

CAST = Cast(party=("Maud", "Wren"), down=("Odo",), foes={"ogre": 1}, people=("Odo",))
BRIEF = Brief(Stream(1, ""), cast=CAST, secrets=("The ogre is the reeve's son.",))
ROUND = Telling(
    (
        NarrationFact("wound", "Maud wounds the ogre, which stays standing.", hurt=("ogre",)),
        NarrationFact("hurt", "Wren is hurt by the ogre.", hurt=("Wren",)),
    )
)
FIRST, SECOND = "Maud slashes the ogre.", "The ogre's fist sends Wren sprawling."


class House:
    """Tells the facts that it is left with, as they are."""

    def narrate(self, telling, brief):
        return (f"<{fact.text}>" for fact in telling.facts)

    def notices(self):
        return []


@pytest.fixture
def told(make_gm, server):
    def tell(*replies, **settings):
        server.script(*replies)
        gm = make_gm(house=House(), **{"style": "full"} | settings)
        return " ".join(gm.narrate(ROUND, BRIEF)), " ".join(gm.notices())

    return tell


def verdict(word, quote=""):
    return json.dumps({"quote": quote, "why": "", "verdict": word})


@pytest.mark.parametrize(
    "false",
    [
        "The ogre's fist sends Maud sprawling.",
        "Maud hamstrings it for good measure.",
        "Wren follows up with her sling.",
    ],
)
def test_a_passage_stops_at_the_sentence_that_the_judge_quotes(told, false):
    prose, notice = told(f"{FIRST} {false}", verdict("agency", false), judge="same")
    assert prose == f"{FIRST} <Wren is hurt by the ogre.>" and "took over" in notice


@pytest.mark.parametrize(
    "false",
    [
        '"Wait for me!" Odo calls.',
        '"Stop. Wait for me!" Odo calls.',
        '"Wait for me." Odo waves from the door.',
        "Wren comes through it without a scratch.",
    ],
)
def test_no_part_of_a_falsehood_is_shown(told, false):
    prose, notice = told(f"{FIRST} {false}")
    assert prose == f"{FIRST} <Wren is hurt by the ogre.>" and "took over" in notice


def test_the_living_are_still_heard(told):
    passage = f'{FIRST} {SECOND} "Mine. All mine!" The ogre grins. "Run."'
    assert told(passage) == (passage, "")


MENUS = [
    "What will you do?\n1. Light the stove\n2. Go back outside",
    "\n\n1) Light the stove\n2) Go back outside",
    "\nYour options:\n- Light the stove\n- Go back outside",
]


@pytest.mark.parametrize("menu", MENUS)
def test_a_list_of_options_is_left_out(told, menu):
    assert told(f"{FIRST} {SECOND} {menu}") == (f"{FIRST} {SECOND}", "")


@pytest.mark.parametrize("rest", [*MENUS, '"Wait for me!" Odo calls.'])
def test_a_rulings_text_is_held_to_the_same(rest):
    class Asked:
        fields, about = (), {}

    answer = {"reason": f"The floor is wet. {rest}"}
    kept = sound_prose(Field("reason", "Why?"), answer, Asked, BRIEF, NarrationPreferences())
    assert kept == "The floor is wet."


def test_the_judge_stops_what_no_pattern_knows(told, server):
    false = "It will trouble no one again."
    assert false in told(f"{FIRST} {false}")[0]
    prose, notice = told(f"{FIRST} {false}", verdict("record", false), judge="wiser")
    assert prose == f"{FIRST} <Wren is hurt by the ogre.>" and "did not happen" in notice
    asked = server.requests[-1]
    assert asked.body["model"] == "wiser" and "verdict" in asked.schema["properties"]
    assert all(words in asked.text for words in (false, "Wren is hurt", "reeve's son"))


def test_the_judge_cannot_pass_what_the_other_checks_refuse(told):
    assert "dies" not in told("The ogre dies.", verdict("sound"), judge="same")[0]


@pytest.mark.parametrize("reply", [Error(500), "Looks fine!", verdict("maybe")])
def test_play_goes_on_when_the_judge_fails(told, server, reply):
    server.default = reply
    prose, notice = told(f"{FIRST} {SECOND}", judge="same")
    assert prose == f"{FIRST} {SECOND}" and "did not check" in notice


def test_a_judge_that_is_not_there_is_set_aside(make_gm, server):
    server.default = lambda request: Error(404) if request.schema else FIRST
    gm = make_gm(house=House(), judge="absent")
    for _ in range(3):
        assert FIRST in list(gm.narrate(ROUND, BRIEF))
    assert sum(bool(request.schema) for request in server.requests) == 1


def test_a_judge_needs_a_name(make_gm):
    with pytest.raises(Refusal):
        make_gm(judge=" ")
