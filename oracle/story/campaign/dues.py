"""Promises that fall due, and foes who got away."""

from dataclasses import replace

from oracle.actions import people, trails
from oracle.actions.context import Context
from oracle.engine import changes
from oracle.engine.entities import ATTITUDES, PARTY, Faction, Person, Promise
from oracle.engine.events import Offered
from oracle.engine.keywords import people_in
from oracle.engine.names import capital
from oracle.engine.story_events import ClockSet, Promised
from oracle.engine.story_state import Clock, Story, until_the_people_change
from oracle.engine.turn import AnyTurn
from oracle.story.campaign import signs, whereabouts
from oracle.story.campaign.signs import Owner
from oracle.world import factions, ids, ledger
from oracle.world.apply import change, where_possible
from oracle.world.describe import name_of, words_in

_GRACE = 7
"""The days that someone who cannot pay the party asks for."""
_FINDING = words_in("find bring rescue save fetch recover back home")
_SOMEONE = frozenset(("him", "her", "son", "daughter", "boy", "girl", "brother", "sister"))


def able(story: Story, key: str) -> Owner | None:
    """The person or faction with this id, if they can still act against or for the party."""
    found = story.entities.get(key)
    if isinstance(found, Faction):
        return None if found.is_("gone") else found
    is_able = isinstance(found, Person) and found.present and not found.is_("captive")
    return found if isinstance(found, Person) and is_able and not story.is_character(key) else None


def is_overdue(story: Story, owed: Promise | None) -> bool:
    return bool(owed and 0 < owed.due < story.day)


def keep_what_is_done(context: Context, turn: AnyTurn) -> None:
    """A promise to find someone is kept once they are found, and whoever holds it sees them."""
    story: Story = turn.world.story
    for owed in [p for p in story.promises.values() if context.describes and _is_done(story, p)]:
        creditor = story.get(owed.creditor, Person)
        if creditor and creditor.at == story.here:
            change(turn, changes.Remove(owed.id))
            people.remember(turn, creditor.id, "saw the party keep its word", "better")
            signs.tell(context, turn, "word_kept", creditor, who=name_of(creditor))


def _is_done(story: Story, owed: Promise) -> bool:
    if owed.debtor != PARTY or owed.sum or _FINDING.isdisjoint(words_in(owed.text)):
        return False
    named = [person for person in people_in(story, owed.text) if person.id != owed.creditor]
    unnamed = story.living if words_in(owed.text) & _SOMEONE else ()
    sought = [p for p in named or unnamed if trails.thread_for(p) in story.threads]
    return bool(sought) and all(p.present and not p.is_("missing") for p in sought)


def fall_due(context: Context, turn: AnyTurn) -> None:
    """A creditor who is kept waiting starts a clock, and a debtor pays or asks for time."""
    story: Story = turn.world.story
    chased = {clock.about for clock in story.clocks.values()}
    chased |= {event.clock.about for event in turn.latest if isinstance(event, ClockSet)}
    for owed in [p for p in story.promises.values() if is_overdue(story, p)]:
        if _is_done(story, owed):
            continue
        if owed.debtor == PARTY and owed.id not in chased and (to := able(story, owed.creditor)):
            name = f"{capital(name_of(to))} will wait no longer"
            key, size = ids.fresh(story, f"due-{owed.id}"), 4 if owed.sum else 2
            filled = 2 * to.is_(signs.HUNTING) if owed.sum else 0
            clock = Clock(key, name, size, filled or 1, (), to.id, "debt", owed.id, pace=3)
            turn.emit(ClockSet(replace(clock, moved=story.day, met=filled)))
        elif owed.creditor == PARTY and (debtor := able(story, owed.debtor)):
            _repay(context, turn, owed, debtor)


def _repay(context: Context, turn: AnyTurn, owed: Promise, debtor: Owner) -> None:
    story: Story = turn.world.story
    words = {"who": name_of(debtor), "what": what_is_owed(owed)}
    if owed.sum and turn.picks.roll(6) <= ATTITUDES.index(debtor.attitude or "neutral") + 1:
        signs.tell(context, turn, "due_repaid", debtor, **words)
        where_possible(turn, [changes.Pay(debtor.id, PARTY, owed.sum, owed.id)])
    else:
        signs.tell(context, turn, "due_put_off", debtor, **words)
        later = replace(owed, due=story.day + _GRACE)
        turn.emit(Promised(later, news=f"Promise: {ledger.in_words(story, later)}"))


def what_is_owed(owed: Promise) -> str:
    return str(owed.sum) if owed.sum else f"what was promised ({owed.text.rstrip('.')})"


def remind(
    context: Context, turn: AnyTurn, owed: Promise, creditor: Owner, calls: bool = True
) -> None:
    story: Story = turn.world.story
    is_here = creditor.at == story.here
    caller = signs.call_on_the_party(context, turn, creditor) if calls or is_here else None
    when = "late" if is_overdue(story, owed) else "soon" if owed.due else "open"
    words = {"who": name_of(caller or creditor), "what": what_is_owed(owed), "day": str(owed.due)}
    if _is_done(story, owed):
        keep_what_is_done(context, turn)
    elif owed.sum or not context.describes:
        signs.tell(context, turn, f"due_{when}_{'call' if caller else 'word'}", creditor, **words)
    else:  # The house GM cannot tell whether a deed has been done.
        signs.tell(context, turn, f"due_deed_{'call' if caller else 'word'}", creditor, **words)
        turn.emit(Offered("it has been done", f"/close {owed.text}"))


def collect(context: Context, turn: AnyTurn, creditor: Owner, clock: Clock) -> None:
    """A demand, then a closed door, then a price on their heads, then those who would earn it."""
    story: Story = turn.world.story
    if not (owed := story.promises.get(clock.about)):
        return
    if not clock.met:
        remind(context, turn, owed, creditor)
        change(turn, changes.Attitude(creditor.id, "worse"))
    elif not owed.sum:
        signs.tell(context, turn, "due_broken", creditor, who=name_of(creditor))
        turn.emit(Promised(owed, kept=True, news=f"Broken: {owed.text}"))
        change(turn, changes.Attitude(creditor.id, "worse"))
    elif creditor.attitude in ("friendly", "devoted"):
        remind(context, turn, owed, creditor)
        change(turn, changes.Attitude(creditor.id, "worse"))
    else:
        sign = signs.closed_door if clock.filled == 2 else signs.price
        if not sign(context, turn, creditor, clock):
            remind(context, turn, owed, creditor)


@until_the_people_change
def _fled(story: Story) -> list[Person]:
    return [p for p in story.living if p.fights_as and p.attitude == "hostile" and not p.at]


def nurse_grudges(turn: AnyTurn) -> None:
    """A foe who ran from a fight is nowhere, until their clock brings them back."""
    story: Story = turn.world.story
    for foe in _fled(story):
        if factions.is_free(foe) and not factions.plans_of(story, foe.id):
            key, name = ids.fresh(story, f"grudge-{foe.id}"), f"{capital(name_of(foe))} comes back"
            clock = Clock(key, name, 3, 0, (), foe.id, "grudge", pace=2, moved=story.day)
            turn.emit(ClockSet(clock))


def come_back(context: Context, turn: AnyTurn, foe: Person, clock: Clock) -> None:
    story: Story = turn.world.story
    if clock.filled < clock.size:
        signs.tell(context, turn, "grudge_word", foe, who=name_of(foe))
        return
    whereabouts.send(turn, foe, story.here)
    signs.tell(context, turn, "grudge_back", foe, who=name_of(foe))
    turn.emit(Offered(f"fight {name_of(foe)}", f"/fight {foe.name}"))
