"""Gear, counters and loot. Amounts come from the player or the dice, never from a GM."""

import re
from typing import Literal

from oracle.engine import limits, notation
from oracle.engine.adventure import Thing
from oracle.engine.errors import Refusal
from oracle.engine.events import Dropped, Offered, Took
from oracle.engine.names import bare, find, listed, match, the
from oracle.engine.story_events import Counted, Found, PersonRecorded, Rolled, ThingSet
from oracle.engine.story_state import Story
from oracle.engine.turn import AnyTurn
from oracle.engine.words import short_name
from oracle.engine.world import AnyWorld, Character
from oracle.story import people, places
from oracle.story.adventure import state
from oracle.story.context import StoryContext
from oracle.story.mentions import keywords
from oracle.story.purse import MOST

Loss = Literal["sells", "uses up", "breaks"]


def owner_and_item(turn: AnyTurn, text: str) -> tuple[Character, str]:
    """ "Tam: rope" is Tam's; plain "rope" is the current character's."""
    name, colon, rest = text.partition(":")
    if colon and (found := find(name, [c.name for c in turn.world.party])):
        return turn.world.named(found), rest.strip()
    return turn.world.lead(), text


def carried(world: AnyWorld, first: Character, typed: str) -> tuple[Character, str] | None:
    """Who has an item, looking at `first` before the others."""
    for character in (first, *world.party):
        if item := find(typed, dict.fromkeys(character.gear)):
            return character, item
    return None


def held(turn: AnyTurn, text: str) -> tuple[Character, str]:
    owner, typed = owner_and_item(turn, text)
    return carried(turn.world, owner, typed) or (owner, match(typed, owner.gear, "carried item"))


def take(turn: AnyTurn, owner: Character, item: str) -> None:
    turn.emit(Took(owner.name, short_name(bare(item), "item")))


def drop(context: StoryContext, turn: AnyTurn, text: str) -> None:
    owner, item = held(turn, text)
    turn.emit(Dropped(owner.name, item))


def key_of(story: Story, item: str) -> str | None:
    """The id of a piece of gear, if the story keeps more of it than its name."""
    return next((key for key, thing in story.carried.items() if thing.name == item), None)


def hand_over(turn: AnyTurn, owner: Character, item: str, receiver: str) -> None:
    story = turn.world.story
    if receiver == owner.name:
        raise Refusal(f"{receiver} has {the(item)} already.")
    turn.emit(Dropped(owner.name, item, "gives"))
    if any(character.name == receiver for character in turn.world.party):
        turn.emit(Took(receiver, item))
        return
    person = people.remember(turn, story.people[receiver], f"was given {the(item)}")
    people.change(turn, person, f"now has: {item}")
    if key := key_of(story, item):
        places.alter(turn, key, at=person.key)
    else:
        places.put(turn, Thing(name=item[: limits.NAME_CHARS], at=person.key))


def settle(turn: AnyTurn) -> None:
    """After each step: what was let go of lies here, and the dead leave what they carried."""
    world, story = turn.world, turn.world.story
    gear = {item for character in world.party for item in character.gear}
    lost = [event for event in turn.latest if isinstance(event, Dropped)]
    for event in lost:
        if event.how == "drops" and not key_of(story, event.item):
            places.put(turn, Thing(name=event.item[: limits.NAME_CHARS], at=places.somewhere(turn)))
    spent = {event.item for event in lost if event.how in ("sells", "uses up", "breaks")}
    # A foe that steals something may yet be made to give it back.
    for key, thing in story.carried.items() if lost or not world.fight else ():
        if thing.name not in gear and thing.name in spent:
            turn.emit(ThingSet(key, None))
        elif thing.name not in gear:
            places.alter(turn, key, at=places.somewhere(turn))
    departed = story.questing or any(isinstance(event, PersonRecorded) for event in turn.latest)
    for key, place in _left_behind(story).items() if departed else ():
        places.alter(turn, key, at=place, price="")


def _left_behind(story: Story) -> dict[str, str]:
    """The things of those who are dead or gone, and where each now lies."""
    roles = story.questing.adventure.person.items() if story.questing else ()
    left = {key: role.at for key, role in roles if state.has_mark(story, "gone", key)}
    owners = (p for p in story.people.values() if not p.present and story.holdings.get(p.key))
    left |= {
        person.key: person.at if person.at in story.places else story.here for person in owners
    }
    return {key: place for owner, place in left.items() for key in story.holdings.get(owner, ())}


def track(context: StoryContext, turn: AnyTurn, text: str) -> None:
    counters = turn.world.story.counters
    if not text:
        turn.notices.append(counts(turn.world) or "Nothing is tracked yet.")
        return
    found = re.fullmatch(r"(.+?) ?(?:([-+−=]) ?| )([0-9][0-9dD+×x* ]*|[dD][0-9]+)", text[:300])
    if not found:
        raise Refusal("Give a name and an amount: /track silver +5, -2, +2d6 or =10.")
    name = find(found[1], counters, prefix=False) or short_name(found[1], "counter")
    rolled = notation.parse(found[3]).roll(turn.dice, name)
    if rolled.faces:
        turn.emit(Rolled(rolled.detail, rolled.faces, str(rolled.total)))
    had = counters.get(name, 0)
    total = {"+": had + rolled.total, "=": rolled.total, None: rolled.total}.get(
        found[2], had - rolled.total
    )
    if total < 0:
        raise Refusal(f"The party has {had} {name}, not {rolled.total}. /track {name} =N sets it.")
    if total > MOST:
        raise Refusal(f"A counter holds at most {MOST:,}.")
    turn.emit(Counted(name, total - had, total))


def counts(world: AnyWorld) -> str:
    return ", ".join(f"{name} {count}" for name, count in world.story.counters.items())


def inventory(context: StoryContext, turn: AnyTurn, text: str) -> None:
    turn.notices += [f"{c.name}: {listed(c.gear) or 'nothing'}" for c in turn.world.party]
    turn.notices += filter(None, [counts(turn.world)])


def offer_thing(turn: AnyTurn, thing: str) -> None:
    turn.emit(Found("thing", thing))
    places.put(turn, Thing(name=bare(thing)[: limits.NAME_CHARS], at=places.somewhere(turn)))
    turn.emit(Offered(f"take {the(bare(thing))}", f"/take {thing}"))


def offer_loot(context: StoryContext, turn: AnyTurn) -> None:
    """A thing, or money of the kind that the party already counts."""
    tables, story = context.tables(), turn.world.story
    money = next(
        (name for name in story.counters if keywords(name) & keywords(tables["money"])), ""
    )
    money = money or ("" if story.premise else tables["coin"])
    if money and turn.picks.roll(2) == 1:
        amount = notation.parse(tables["purse"]).roll(turn.picks).total
        turn.emit(Found("thing", f"{amount} {money}"))
        turn.emit(Offered(f"take the {amount} {money}", f"/track {money} +{amount}"))
    else:
        offer_thing(turn, context.draw(turn, "things"))
