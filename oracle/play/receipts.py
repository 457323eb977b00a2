"""The mechanics that stand beside a model's prose: few, and after it."""

from collections import Counter
from collections.abc import Collection, Iterator, Sequence

from oracle.engine.entities import Entity, Faction, Person, Thing
from oracle.engine.events import Event
from oracle.engine.names import capital, the
from oracle.engine.ruleset import AnyRuleset
from oracle.engine.story_events import Happened
from oracle.engine.story_events.entities import Placed, Removed
from oracle.engine.story_events.quests import Learned
from oracle.engine.story_events.records import ClockSet, ClockStopped, Promised
from oracle.engine.story_state import Story
from oracle.engine.telling import Line
from oracle.engine.world import AnyWorld
from oracle.world import reach
from oracle.world.apply import HOURS_PASS
from oracle.world.describe import name_of
from oracle.world.rules import is_ours

_PLAINER = dict.fromkeys((" drops: ", " uses up: ", " loses: "), " parts with: ")
_PLAINER |= {"Settled: ": "No longer owed: "}
"""Only the prose knows whether a thing was sold or thrown, and a promise kept or broken."""
_EACH_ITS_OWN = ("Promise", "No longer owed", "Fact", "Still owed")
_LASTING = {"broken", "burning", "burnt", "dead"}


def round_the_prose(
    ruleset: AnyRuleset, before: AnyWorld, after: AnyWorld, events: Sequence[Event]
) -> tuple[list[Line], list[Line]]:
    """What comes before it and after it. Receipts that came first would tell its story."""
    # A conclusion is for the prose and the player to draw. /clues has it.
    clues = [e for e in events if isinstance(e, Learned) and e.what != "trigger"]
    was, now = before.story, after.story
    placed = (each for e in events if isinstance(e, Placed) for each in e.entities)
    given = {each.id for each in placed if now.get(each.at, Person) and not is_ours(now, each.at)}
    kept = [e for e in events if e not in clues and not _goes_unsaid(e, was, now, given)]
    # A debt that changes twice is shown where it ends up.
    last = {e.promise.id: e for e in kept if isinstance(e, Promised)}
    kept = [e for e in kept if not isinstance(e, Promised) or last[e.promise.id] is e]
    lines = list(ruleset.account(kept, brief=True))
    headings = [line for line in lines if line.mark == "#"][-1:]
    # Dice make no sense without who is fought. With none to follow, the prose brings the foes on.
    last_die = max((at for at, line in enumerate(lines) if line.mark == "d:"), default=0)
    foes = [line for line in lines[:last_die] if line.text.startswith(("Foes: ", "Fighting "))]
    dice = [line for line in lines if line in foes or line.mark not in ("=>", "#", "->")]
    lines = [line for line in lines if line not in foes]
    fallen = {character.name for character in after.party if character.down}
    news = _who_is_apart(was, now, fallen)
    found = sum(event.what == "clue" for event in clues)
    news += [f"{found} clues noted" if found > 1 else "Clue noted"] if found else []
    receipts = [*(Line("=>", text) for text in news), *(x for x in lines if x.mark in ("=>", "->"))]
    receipts = list(_handed_over(receipts, fallen, now.party))
    for claim, plainer in _PLAINER.items():
        receipts = [x._replace(text=x.text.replace(claim, plainer, 1)) for x in receipts]
    receipts = [
        line._replace(text=f"{line.text} (x{times})") if times > 1 and line.mark == "=>" else line
        for line, times in Counter(receipts).items()
    ]
    receipts = _in_one_breath(receipts)
    is_where_it_was = was.place and (was.here, was.questing is None) == (now.here, not now.questing)
    return (dice if is_where_it_was else dice + headings), receipts


def _in_one_breath(receipts: Sequence[Line]) -> list[Line]:
    """Several things that go the same way share a line."""
    joined: list[Line] = []
    for line in receipts:
        label, colon, things = line.text.partition(": ")
        is_of_things = colon and not label.startswith(_EACH_ITS_OWN) and line.mark == "=>"
        if is_of_things and joined and joined[-1].text.startswith(f"{label}: "):
            joined[-1] = line._replace(text=f"{joined[-1].text}; {things}")
        else:
            joined.append(line)
    return joined


def _handed_over(
    receipts: Sequence[Line], fallen: Collection[str], party: Collection[str]
) -> Iterator[Line]:
    """One line, and not one for each hand. It may have been given, dropped or seized."""
    giver = ""
    for line in receipts:
        taker, has, thing = line.text.partition(" now has: ")
        if " gives: " in line.text:
            giver = line.text.partition(" gives: ")[0]
            giver = "" if giver in fallen else giver
        else:
            # Which of the party's hands held it out is for the prose to say.
            hands = f"From {giver} to {taker}" if taker in party else f"To {taker}"
            yield line._replace(text=f"{hands}: {thing}") if giver and has else line
            giver = ""


def _who_is_apart(before: Story, after: Story, fallen: Collection[str]) -> list[str]:
    """The heading says where the party is, so only who was just left elsewhere is named."""
    party = (after.the(key, Person) for key in after.party.values())
    living = (each for each in party if each.name not in fallen)
    apart = (each for each in living if each.at != after.here and each.at in after.entities)
    return [
        f"{each.name} is at {name_of(after.entities[each.at])}"
        for each in apart
        if (was := before.entities.get(each.id)) and (was.at != each.at or was.at == before.here)
    ]


def _goes_unsaid(event: Event, before: Story, after: Story, given: Collection[str]) -> bool:
    """A change of heart is for the prose to show, and what is picked up again is no loss."""
    if isinstance(event, ClockSet | ClockStopped):
        return True  # The prose says how near it is, and /status has the count.
    if isinstance(event, Happened) and event.label == HOURS_PASS:
        return True
    if isinstance(event, Promised):
        owed = event.promise
        is_passing = owed.id not in before.promises and owed.id not in after.promises
        is_only_words = event.kept and not owed.sum  # Kept, broken or moot: the prose knows which.
        return (
            is_passing
            or is_only_words
            or all(is_ours(after, key) for key in (owed.debtor, owed.creditor))
        )
    if isinstance(event, Removed):
        return event.id in given or not _is_held(before, before.entities.get(event.id))
    if not isinstance(event, Placed) or len(event.entities) != 1:
        return False
    entity = event.entities[0]
    now, was = after.entities.get(entity.id), before.entities.get(entity.id)
    if now and was and (now == was or " is now: " in event.news):
        return True
    # Only gains and losses are listed: not a lid that opens, or what only passes through.
    is_restated = event.news.startswith(f"{capital(the(entity.name))}: ")
    if is_restated:
        return _LASTING.isdisjoint(set(entity.states) - set(was.states if was else ()))
    if isinstance(entity, Thing) and not event.news.startswith("Found: "):
        return not (_is_held(before, was) or _is_held(after, now))
    if event.news.startswith("Found: "):
        return isinstance(now, Person) or bool(now and reach.is_carried(after, now))
    return isinstance(entity, Person | Faction) and event.news.endswith(f" {entity.attitude}")


def _is_held(story: Story, thing: Entity | None) -> bool:
    return thing is not None and reach.is_carried(story, thing)
