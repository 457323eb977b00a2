"""The mechanics that stand beside a model's prose: few, and after it."""

from collections import Counter
from collections.abc import Iterator, Sequence

from oracle.engine.events import Event, FightEnded, Tried
from oracle.engine.ruleset import AnyRuleset
from oracle.engine.story_events import DaysPassed, Declared, Happened, Inspired, Wrote
from oracle.engine.story_events.entities import Moved, Placed, Removed
from oracle.engine.story_events.quests import AdventureEnded, Learned
from oracle.engine.story_events.records import ClockSet, ClockStopped, Promised
from oracle.engine.telling import Line
from oracle.engine.world import AnyWorld
from oracle.play import net_changes
from oracle.world.apply import HOURS_PASS, THE_WAY_TO

_UNSAID = Placed | Moved | Removed | Promised | ClockSet | ClockStopped
"""Their net effect is shown, or else it is for the prose and `/status` to say."""


def round_the_prose(
    ruleset: AnyRuleset, before: AnyWorld, after: AnyWorld, events: Sequence[Event]
) -> tuple[list[Line], list[Line]]:
    """What comes before it and after it. Receipts that came first would tell its story."""
    was, now = before.story, after.story
    if (waiting := ruleset.waiting(before)) and waiting.slight:
        # A graze that was let stand was shown with the last turn.
        lines_at = (at for at, e in enumerate(events) if isinstance(e, Declared | Wrote | Inspired))
        events = events[next(lines_at, 0) :]
    lines = list(ruleset.account(list(_worth_a_line(events)), brief=True))
    headings = [line for line in lines if line.mark == "#"][-1:]
    # Dice make no sense without who is fought. With none to follow, the prose brings the foes on.
    last_die = max((at for at, line in enumerate(lines) if line.mark == "d:"), default=0)
    foes = [line for line in lines[:last_die] if line.text.startswith(("Foes: ", "Fighting "))]
    dice = [line for line in lines if line in foes or line.mark not in ("=>", "#", "->")]
    # A conclusion is for the prose and the player to draw. /clues has it.
    found = sum(isinstance(event, Learned) and event.what == "clue" for event in events)
    news = [f"{found} clues noted" if found > 1 else "Clue noted"] if found else []
    receipts = [Line("=>", text) for text in (*news, *net_changes.between(before, after, events))]
    receipts += [line for line in lines if line.mark in ("=>", "->") and line not in foes]
    receipts = [
        line._replace(text=f"{line.text} (x{times})") if times > 1 and line.mark == "=>" else line
        for line, times in Counter(receipts).items()
    ]
    receipts += _the_goal(events)
    is_where_it_was = was.place and (was.here, was.questing is None) == (now.here, not now.questing)
    return (dice if is_where_it_was else dice + headings), receipts


def _the_goal(events: Sequence[Event]) -> Iterator[Line]:
    """What follows an ending is still to be played, so nothing is declared over or scored."""
    for ended in (event for event in events if isinstance(event, AdventureEnded)):
        how = "met" if ended.won else "lost" if ended.ending else "given up"
        yield Line("->", f"The goal of {ended.title} is {how}. Play on for as long as you like.")


def _worth_a_line(events: Sequence[Event]) -> Iterator[Event]:
    has_slept = False
    for last, event in zip([None, *events], events, strict=False):
        is_a_clue = isinstance(event, Learned) and event.what != "trigger"
        # The prose has its own calendar of feasts and seasons, which a day's number would gainsay.
        is_the_date = isinstance(event, Happened) and (
            event.label == HOURS_PASS or (isinstance(last, DaysPassed) and not event.text)
        )
        # Whether more foes are to come is the GM's to say.
        is_won = isinstance(event, FightEnded) and event.outcome == "victory"
        is_the_end = any(isinstance(each, AdventureEnded) for each in (last, event))
        is_a_way = isinstance(event, Happened) and event.label.startswith(THE_WAY_TO)
        # Strength comes back with time, though the prose may still feel the wound.
        has_slept = isinstance(event, DaysPassed) or (has_slept and not isinstance(event, Tried))
        is_rested = has_slept and event.type == "healed"
        is_minor = is_a_clue or is_the_date or is_a_way or is_rested
        if not (is_minor or is_won or is_the_end or isinstance(event, _UNSAID)):
            yield event
