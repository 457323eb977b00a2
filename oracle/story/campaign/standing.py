"""Standing is earned and lost: a faction answers for what is done to its people."""

from dataclasses import replace
from typing import Literal

from oracle.actions.context import Context
from oracle.engine import changes
from oracle.engine.entities import ATTITUDES, PARTY, Faction, Person
from oracle.engine.events import Offered, Tried
from oracle.engine.keywords import keywords
from oracle.engine.story_events import Placed, Promised, Stirred
from oracle.engine.story_state import Clock, Story
from oracle.engine.turn import AnyTurn
from oracle.story.campaign import dues, signs
from oracle.world import factions
from oracle.world.apply import change, tick


def take_note(context: Context, turn: AnyTurn, before: Story) -> None:
    """`before` is the story as the line found it."""
    story: Story = turn.world.story
    if any(event.type == "adventure_began" for event in turn.events):
        return
    placed = (each for e in turn.events if isinstance(e, Placed) for each in e.entities)
    changed = dict.fromkeys(each.id for each in placed if isinstance(each, Person | Faction))
    # What people think after a move of their own is not the party's doing.
    is_ours = not any(isinstance(event, Stirred) for event in turn.events)
    for key in changed if is_ours else ():
        was, now = before.get(key, Person), story.get(key, Person)
        if was and now and (side := factions.side_of(story, now)):
            _answer_for(turn, side, was, now)
    for event in [event for event in turn.events if isinstance(event, Promised) and event.kept]:
        owed = event.promise
        is_paid = is_ours and owed.debtor == PARTY and owed.sum and not owed.sum.count
        if is_paid and isinstance(creditor := dues.able(story, owed.creditor), Faction):
            sway(turn, creditor, "better")
    for key in changed:
        if (owner := dues.able(story, key)) and owner.attitude != "hostile":
            signs.call_off(turn, owner)
    if context.describes:
        _offer_a_setback(context, turn)


def _answer_for(turn: AnyTurn, side: Faction, was: Person, now: Person) -> None:
    if now.is_("dead", "captive") and not was.is_("dead", "captive"):
        sway(turn, side, "worse")
        for clock in factions.plans_of(turn.world.story, side.id):
            set_back(turn, clock)
    elif was.attitude and now.attitude != was.attitude:
        mine, theirs = ATTITUDES.index(now.attitude), ATTITUDES.index(side.attitude)
        is_better = mine > ATTITUDES.index(was.attitude)
        if mine > theirs if is_better else mine < theirs:
            sway(turn, side, "better" if is_better else "worse")


def sway(turn: AnyTurn, side: Faction, shift: Literal["better", "worse"]) -> None:
    """Whoever is plotting against a faction likes the party for crossing it."""
    story: Story = turn.world.story
    if side.attitude != ATTITUDES[0 if shift == "worse" else -1]:
        change(turn, changes.Attitude(side.id, shift))
    rivals = dict.fromkeys(c.owner for c in story.clocks.values() if c.about == side.id)
    for rival in filter(None, (story.get(key, Faction) for key in rivals)):
        if shift == "worse" and rival.attitude not in ("friendly", "devoted"):
            change(turn, changes.Attitude(rival.id, "better"))


def set_back(turn: AnyTurn, clock: Clock, steps: int = 1) -> None:
    met = min(clock.met, max(clock.filled - steps, 0))
    tick(turn, replace(clock, met=met, moved=turn.world.story.day), -steps)


def _offer_a_setback(context: Context, turn: AnyTurn) -> None:
    """Only the player knows whether a deed that names a plan's owner was a blow to the plan."""
    story: Story = turn.world.story
    if turn.world.fight or story.questing or any(isinstance(e, Offered) for e in turn.events):
        return
    deeds = (event.text for event in turn.events if isinstance(event, Tried))
    words = keywords(" ".join(deeds))
    is_idle = not words.isdisjoint(keywords("ignore avoid forget let"))
    for clock in story.clocks.values() if words and not is_idle else ():
        owner = dues.able(story, clock.owner) if clock.cause == "aim" else None
        if owner and words & keywords(owner.name):
            if not any(fact.worked for fact in context.ruleset.narration(turn.world, turn.events)):
                return
            offer = f"count that as a blow to {signs.in_a_sentence(clock)}"
            turn.emit(Offered(offer, f"/plan {owner.name} foiled"))
            return
