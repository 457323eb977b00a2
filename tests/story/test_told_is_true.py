"""Whatever the house GM tells as done is so, and nothing is made or lost but by a change."""

import re
import sys
from collections import Counter
from random import Random

import pytest

from oracle.engine.entities import Thing
from oracle.engine.names import bare, singular
from oracle.engine.story_events import Moved, Placed, Removed
from oracle.engine.turn import Turn
from oracle.world import reach
from tests.support import new_game, play

SCENE = (
    "/track silver =40", "/scene The mill", "/take 10 candles", "/take a cloak", "/take 3 apples",
    "> There is a chest, a locked door, a barrel and a ledger. Mara stands by the table.",
)  # fmt: skip
THINGS = (
    "the rope", "the brass lantern", "the cloak", "the chest", "the door", "the ledger", "it",
    "the barrel", "a candle", "three candles", "the candles", "an apple", "the war axe",
)  # fmt: skip
SHUFFLES = (
    "I drop {a}", "I put {a} in the chest", "I put {a} on the table", "I give {a} to {who}",
    "I hand {who} {a}", "I open {a}", "I close {a}", "I lock {a}", "I unlock {a}",
    "I put out {a}", "I put on {a}", "I take off {a}", "I look at {a}", "Tam stays here",
    "should I drop {a}?", "what if I burn {a}?", "I don't take {a}", "we go to the mill",
)  # fmt: skip
"""Lines that move things or change their state, and so make none and destroy none."""
OTHERS = (
    "I light {a}", "I take {a}", "Tam takes {a}",
    "I pick up {a} and give it to {who}", "I eat {a}", "I burn {a}",
    "I smash {a}", "I force {a}", "I sell {a}", "I buy 2 torches", "I pay {who} 3 silver",
    "I hide {a} under the table", "I rig {a} as a tripwire", "I barricade {a}",
    "I throw {a} at {who}",
    "we go to the market", "I search {a}", "/answer a knife and 5 silver", "/undo", "we sleep",
)  # fmt: skip
STATES = {
    "opens": "open", "closes": "closed", "locks": "locked", "unlocks": "unlocked", "lights": "lit",
    "puts on": "worn", "hides": "hidden",
}  # fmt: skip
TOLD = re.compile(
    rf"^(Dunna|Ilse|Tam) (takes(?! off)|puts down|gives|buys|pays|{'|'.join(STATES)}) (.+)\.$", re.M
)


def named(story, words):
    """The things that "the 3 candles" could be, and how many it says."""
    count, name = re.fullmatch(r"(?:some )?(?:(\d+) )?(.+)", bare(words)).groups()
    things = (e for e in story.entities.values() if isinstance(e, Thing))
    return [t for t in things if singular(t.name) == singular(name)], int(count or 1)


def has(story, holder, words):
    things, count = named(story, words)
    return sum(thing.count for thing in things if thing.at == holder) >= count


def is_so(before, story, who, does, rest):
    people = story.party | {name: person.id for name, person in story.people.items()}
    if does in STATES:
        return any(t.is_(STATES[does]) for t in named(story, rest.partition(" under ")[0])[0])
    if does == "pays":
        return before.counters["silver"] - story.counters["silver"] == int(rest.split()[-2])
    if does == "gives":
        gift, _, to = rest.rpartition(" to ")
        return has(story, people[to], gift)
    if "silver" in rest and does == "takes":
        return story.counters["silver"] > before.counters["silver"]
    return has(story, story.here if does == "puts down" else people[who], rest.split(" for ")[0])


def stock(story, among):
    things = (e for e in story.entities.values() if isinstance(e, Thing) and not e.unlimited)
    totals = Counter()
    for thing in (thing for thing in things if thing.name in among):
        totals[thing.name] += thing.count
    return totals


@pytest.fixture(autouse=True)
def _only_the_world_alters_itself(monkeypatch):
    emit = Turn.emit

    def checked(turn, event):
        if isinstance(event, Placed | Moved | Removed):
            assert sys._getframe(1).f_globals["__name__"].startswith("oracle.world."), event
        return emit(turn, event)

    monkeypatch.setattr(Turn, "emit", checked)


@pytest.mark.parametrize("seed", range(6))
def test_what_is_told_is_so_and_nothing_else_is_made_or_lost(seed):
    game, rng, claims = new_game("lantern", seed), Random(seed), 0
    play(game, *SCENE)
    portable = {"rope", "brass lantern", "cloak", "candle", "apple", "war axe", "ledger"}
    for _ in range(120):
        form, before = rng.choice(SHUFFLES + OTHERS), game.world.fork()
        line = form.format(a=rng.choice(THINGS), who=rng.choice(("Mara", "Tam", "Ilse")))
        if line == "/undo" and len(game.session.history.turns) <= len(SCENE) + 2:
            continue
        reply = game.play(line)
        story, context = game.world.story, f"{line}\n{reply.text}"
        if not reply.ok:
            assert game.world == before, context
        if reply.events:
            replayed = before.fork()
            for event in game.session.history.turns[-1].events:
                event.apply(replayed)
            assert replayed == game.world, context
        # Of two steps, the second may undo the first. A deed that is rolled is told by its ruling.
        is_plain = reply.ok and "Ruling" not in reply.text
        for claim in TOLD.findall(reply.text)[-1:] if is_plain else ():
            assert is_so(before.story, story, *claim), context
            claims += 1
        if form in SHUFFLES:
            # Where there is no cloak, to look at "the cloak" is the player saying that there is.
            had = stock(before.story, portable)
            assert stock(story, had) == had, context
            assert story.counters == before.story.counters, context
        for character in game.world.party:
            assert character.gear == story.gear_of(story.party[character.name]), context
        things = (e for e in story.entities.values() if isinstance(e, Thing))
        assert all(t.count > 0 and (not t.at or reach.place_of(story, t.id)) for t in things)
    assert claims > 5
