"""The one validator: what no change may do, whoever proposes it."""

from oracle.engine import changes, limits
from oracle.engine.amounts import Sum
from oracle.engine.entities import ATTITUDES, HERE, PARTY, Entity, Faction, Person, Place, Thing
from oracle.engine.errors import Refusal
from oracle.engine.names import capital, the
from oracle.engine.story_state import Story
from oracle.world import ids, purse, reach

_TEXT_CHARS = limits.LINE_CHARS
_MOST_STATES = 12
_LONGEST_DEBT = 36_500


def entity(story: Story, key: str) -> Entity:
    if found := story.entities.get(story.here if key == HERE else key):
        return found
    raise Refusal(f"There is nothing with the id '{key[:60]}'.")


def check(story: Story, change: changes.Change) -> None:
    """Raises Refusal, with a reason that a player or a model can act on."""
    match change:
        case changes.Add():
            _check_add(story, change)
        case changes.Bring():
            for each in change.entities:
                if each.id in story.entities:
                    raise Refusal(f"The id '{each.id}' is taken.")
        case changes.Move():
            _check_move(story, change)
        case changes.Set():
            _check_set(story, change)
        case changes.Remove():
            _check_remove(story, change)
        case changes.Fact():
            _check_fact(story, change)
        case changes.Reveal() if change.id not in story.facts:
            entity(story, change.id)
        case changes.Way():
            ends = [entity(story, key) for key in (change.source, change.to)]
            if not all(isinstance(end, Place) for end in ends) or ends[0] is ends[1]:
                raise Refusal("A way runs between two places.")
        case changes.Attitude():
            _check_attitude(story, entity(story, change.id))
        case changes.Pay():
            _check_pay(story, change)
        case changes.Promise():
            _check_promise(story, change)
        case changes.Clock() if change.id not in story.clocks:
            _check_new(story, change.id, change.name)
            _check_parties(story, change.owner)
        case changes.Count() if not 0 <= change.total <= purse.MOST:
            raise Refusal(f"A counter holds from 0 to {purse.MOST:,}.")


def _check_new(story: Story, key: str, name: str) -> None:
    if not key or ids.is_taken(story, key):
        raise Refusal(f"The id '{key[:60]}' is taken. Give a new one." if key else "Give an id.")
    if not name.strip() or max(len(key), len(name)) > limits.NAME_CHARS:
        raise Refusal(f"Give a name, of at most {limits.NAME_CHARS} characters.")


def _check_words(states: tuple[str, ...], *texts: str) -> None:
    if len(states) > _MOST_STATES or not all(0 < len(s) <= limits.NAME_CHARS for s in states):
        raise Refusal(f"Give at most {_MOST_STATES} states, each a word or a few.")
    if any(len(text) > _TEXT_CHARS for text in texts):
        raise Refusal(f"A text holds at most {_TEXT_CHARS:,} characters.")


def _check_add(story: Story, add: changes.Add) -> None:
    _check_new(story, add.id, add.name)
    _check_words(add.states, add.text, add.want)
    if not 1 <= add.count <= purse.MOST:
        raise Refusal("A count is at least 1.")
    if add.attitude not in ("", *ATTITUDES):
        raise Refusal(f"An attitude is one of {', '.join(ATTITUDES)}.")
    if add.at:
        _check_holder(story, add.kind, add.at)


def _check_holder(story: Story, kind: str, key: str) -> None:
    is_place = key != PARTY and isinstance(entity(story, key), Place)
    if kind != "thing" and not is_place:
        raise Refusal(f"A {kind} can only be at a place, and '{key}' is none.")
    if key != PARTY and isinstance(entity(story, key), Faction):
        raise Refusal("A faction holds nothing. Name one of its people.")


def _check_count(thing: Entity, count: int) -> None:
    has = thing.count if isinstance(thing, Thing) else 1
    if count < 0 or count > (purse.MOST if isinstance(thing, Thing) and thing.unlimited else has):
        raise Refusal(f"Of {the(thing.name, has)} there {'is' if has == 1 else 'are'} only {has}.")


def _check_move(story: Story, move: changes.Move) -> None:
    if move.id == PARTY or story.is_character(move.id):
        _check_holder(story, "character", move.to)
        return
    moved = entity(story, move.id)
    if not isinstance(moved, Thing | Person):
        raise Refusal(f"{capital(the(moved.name))} cannot be moved.")
    _check_count(moved, move.count)
    if move.to:
        _check_holder(story, moved.kind, move.to)
    holder = story.entities.get(move.to)
    if holder and moved.id in (e.id for e in (holder, *reach.holders(story, holder))):
        raise Refusal(f"{capital(the(moved.name))} cannot go inside itself.")


def _check_set(story: Story, change: changes.Set) -> None:
    changed = entity(story, change.id)
    _check_words(change.add, change.text, change.want)
    if len(change.name) > limits.NAME_CHARS:
        raise Refusal(f"A name has at most {limits.NAME_CHARS} characters.")
    if changed.is_("dead") and ("dead" in change.drop or "alive" in change.add):
        raise Refusal(f"{capital(the(changed.name))} is dead, and stays so.")
    if story.is_character(changed.id) and (change.name or {"dead", "gone"} & set(change.add)):
        raise Refusal(f"What becomes of {changed.name} is for the rules and the player to say.")


def _check_remove(story: Story, remove: changes.Remove) -> None:
    if remove.id in story.promises or remove.id in story.clocks:
        return
    removed = entity(story, remove.id)
    if isinstance(removed, Place) or story.is_character(removed.id):
        raise Refusal(f"{capital(the(removed.name))} cannot be removed. Give it a state instead.")
    _check_count(removed, remove.count)


def _check_fact(story: Story, fact: changes.Fact) -> None:
    for key in (*fact.about, *fact.known_by):
        if key != PARTY:
            entity(story, key)
    _check_words((), fact.text)
    if old := story.facts.get(fact.id):
        if fact.text not in ("", old.text):
            raise Refusal(f"The fact '{fact.id}' stands as it is. Record a new one.")
    elif not fact.text.strip():
        raise Refusal("A fact needs its text.")
    elif fact.id:
        _check_new(story, fact.id, "fact")
    for key in fact.shows:
        if key not in story.plot.adventure.revelation:
            raise Refusal(f"There is no revelation '{key[:60]}'.")


def _check_attitude(story: Story, swayed: Entity) -> None:
    if not isinstance(swayed, Person | Faction) or story.is_character(swayed.id):
        raise Refusal("Only people outside the party, and factions, have an attitude.")
    if swayed.is_("dead"):
        raise Refusal(f"{capital(the(swayed.name))} is dead.")


def _check_parties(story: Story, *keys: str) -> None:
    for key in keys:
        if key and key != PARTY:
            entity(story, key)


def _check_pay(story: Story, pay: changes.Pay) -> None:
    _check_parties(story, pay.source, pay.to)
    if not pay.sum or not 0 < pay.sum.count <= purse.MOST:
        raise Refusal("Give a sum, such as '3 silver'.")
    if pay.toward and pay.toward not in story.promises:
        raise Refusal(f"There is no promise '{pay.toward[:60]}'.")
    if is_ours(story, pay.source):
        check_funds(story, pay.sum)


def is_ours(story: Story, key: str) -> bool:
    """The party has one purse."""
    return key == PARTY or story.is_character(key)


def check_funds(story: Story, asked: Sum) -> None:
    if purse.can_pay(story, asked):
        return
    if name := purse.counter_for(story, asked.unit):
        had = story.counters[name]
        raise Refusal(f"The party has {had} {name}, not {asked.count}. /track {name} =N sets it.")
    coin = purse.coin(story)
    raise Refusal(f"The party has no {asked.unit}, only {story.counters[coin]} {coin}.")


def _check_promise(story: Story, promise: changes.Promise) -> None:
    if promise.id not in story.promises:
        _check_new(story, promise.id, "promise")
    _check_parties(story, promise.source, promise.to)
    _check_words((), promise.text)
    if not (promise.source and promise.to and (promise.text or promise.sum)):
        raise Refusal("A promise says who owes whom what.")
    if not 0 <= (promise.due or 0) <= _LONGEST_DEBT:
        raise Refusal("`due` is the number of days from now.")
