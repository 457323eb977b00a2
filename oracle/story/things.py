"""Gear, counters and loot. Amounts come from the player or the dice, never from a GM."""

import re

from oracle.engine import notation
from oracle.engine.errors import Refusal
from oracle.engine.events import Dropped, Offered, Took
from oracle.engine.names import bare, find, listed, match, the
from oracle.engine.story_events import Counted, Found, Rolled
from oracle.engine.turn import AnyTurn
from oracle.engine.words import short_name
from oracle.engine.world import AnyWorld, Character
from oracle.story import people
from oracle.story.context import StoryContext
from oracle.story.mentions import keywords

_MOST = 10**12


def _owner_and_item(turn: AnyTurn, text: str) -> tuple[Character, str]:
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


def _held(turn: AnyTurn, text: str) -> tuple[Character, str]:
    owner, typed = _owner_and_item(turn, text)
    return carried(turn.world, owner, typed) or (owner, match(typed, owner.gear, "carried item"))


def take(context: StoryContext, turn: AnyTurn, text: str) -> None:
    owner, item = _owner_and_item(turn, text)
    turn.emit(Took(owner.name, short_name(bare(item), "item")))


def drop(context: StoryContext, turn: AnyTurn, text: str) -> None:
    owner, item = _held(turn, text)
    turn.emit(Dropped(owner.name, item))


def give(context: StoryContext, turn: AnyTurn, text: str) -> None:
    typed, found, to = text.rpartition(" to ")
    if not found:
        raise Refusal("Say what goes to whom: /give ITEM to WHO.")
    owner, item = _held(turn, typed)
    party, story = [c.name for c in turn.world.party], turn.world.story
    receiver = find(to, party) or match(to, [*party, *story.people], "character or person")
    if receiver == owner.name:
        raise Refusal(f"{receiver} has {the(item)} already.")
    turn.emit(Dropped(owner.name, item, "gives"))
    if receiver in party:
        turn.emit(Took(receiver, item))
    else:
        people.check_present(story.people[receiver])
        people.record(turn, receiver, f"was given {the(item)}", f"{receiver} now has: {item}")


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
    if total > _MOST:
        raise Refusal(f"A counter holds at most {_MOST:,}.")
    turn.emit(Counted(name, total - had, total))


def counts(world: AnyWorld) -> str:
    return ", ".join(f"{name} {count}" for name, count in world.story.counters.items())


def inventory(context: StoryContext, turn: AnyTurn, text: str) -> None:
    turn.notices += [f"{c.name}: {listed(c.gear) or 'nothing'}" for c in turn.world.party]
    turn.notices += filter(None, [counts(turn.world)])


def offer_thing(turn: AnyTurn, thing: str) -> None:
    turn.emit(Found("thing", thing))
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
