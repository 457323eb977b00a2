"""What a turn comes to for the party, however many steps it took to get there."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace

from oracle.engine.amounts import pile
from oracle.engine.entities import PARTY, Entity, Person, Place, Thing
from oracle.engine.events import Event
from oracle.engine.names import capital, counted, the
from oracle.engine.story_events import Placed, Promised, Rekeyed
from oracle.engine.story_state import Story
from oracle.engine.world import AnyWorld
from oracle.world import ledger, reach
from oracle.world.describe import name_of

_LASTING = ("broken", "burning", "burnt", "dead")


def between(before: AnyWorld, after: AnyWorld, events: Sequence[Event]) -> Iterator[str]:
    was, now = before.story, after.story
    placed = (each.id for e in events if isinstance(e, Placed) for each in e.entities)
    touched = [now.entities[key] for key in dict.fromkeys(placed) if key in now.entities]
    yield from _who_is_apart(was, after)
    # An adventure that begins gives out ids afresh, so they no longer say what is the same thing.
    keeps_ids = not any(isinstance(event, Rekeyed) for event in events)
    yield from _hands(was, now, touched, keeps_ids)
    yield from _ruin(was, now, touched) if keeps_ids else ()
    promised = {e.promise.id: e for e in events if isinstance(e, Promised)}
    yield from filter(None, (_promise(was, now, event) for event in promised.values()))


def _who_is_apart(was: Story, after: AnyWorld) -> Iterator[str]:
    """The heading says where the party is, so only who was just left elsewhere is named."""
    now: Story = after.story
    for each in (now.the(now.party[character.name], Person) for character in after.up):
        old = was.entities.get(each.id)
        if old and each.at not in ("", now.here) and (old.at != each.at or old.at == was.here):
            yield f"{each.name} is at {name_of(now.entities[each.at])}"


def _hands(was: Story, now: Story, touched: Sequence[Entity], keeps_ids: bool) -> Iterator[str]:
    """Only the prose knows whether a thing was sold, thrown or eaten."""
    stayers = [name for name in now.party if name in was.party]

    def held(story: Story) -> Counter[tuple[str, str]]:
        found: Counter[tuple[str, str]] = Counter()
        for who in stayers:
            for thing in reach.inside(story, story.party[who], shut_too=True):
                name = now.entities.get(thing.id, thing).name if keeps_ids else thing.name
                found[who, name] += thing.count * (thing.id in story.seen)
        return found

    had, has = held(was), held(now)
    gained, lines = has - had, defaultdict[str, list[str]](list)
    bearers = ((t.name, reach.bearer(now, t)) for t in touched if isinstance(t, Thing))
    takers = {name: who for name, who in bearers if who and who.name not in stayers}
    lying = (t for t in touched if isinstance(t, Thing) and not reach.bearer(now, t))
    left = {t.name: place for t in lying if (place := now.get(reach.place_of(now, t.id), Place))}
    for (who, name), count in (had - has).items():
        if friend := next((c for c in stayers if gained[c, name] >= count), ""):
            gained[friend, name] -= count
            label = f"From {who} to {friend}"
        elif name in takers:
            label = f"To {the(takers[name].name)}"
        else:
            label = (
                f"Not in hand, at {name_of(left[name])}" if name in left else f"{who} parts with"
            )
        lines[label].append(pile(name, count))
    for (who, name), count in (+gained).items():
        lines[f"{who} now has"].append(pile(name, count))
    return (f"{label}: {'; '.join(things)}" for label, things in lines.items())


def _ruin(was: Story, now: Story, touched: Sequence[Entity]) -> Iterator[str]:
    for each in touched:
        old = was.entities.get(each.id)
        if old and each.id in now.seen and not now.is_character(each.id):
            new = (state for state in _LASTING if each.is_(state) and not old.is_(state))
            yield from (f"{capital(the(each.name))}: {state}" for state in new)


def _promise(was: Story, now: Story, event: Promised) -> str:
    """One that is only words is for the prose to tell, and `/status` to keep."""
    old, owed = was.promises.get(event.promise.id), now.promises.get(event.promise.id)
    if old == owed or [event.promise.debtor, event.promise.creditor].count(PARTY) != 1:
        return ""
    if not owed:
        other = event.promise.creditor if event.promise.debtor == PARTY else event.promise.debtor
        way = "to" if event.promise.debtor == PARTY else "by"
        return (
            f"No longer owed {way} {ledger.name_of(now, other)}: {old.sum}"
            if old and old.sum
            else ""
        )
    if not owed.sum:
        return ""
    left = owed.due - now.day if owed.due else 0
    due = f", within {counted('day', left)}" if left > 0 else ""
    label = "Still owed" if old and old.sum else "Promise"
    return f"{label}: {ledger.in_words(now, replace(owed, due=0))}{due}"
