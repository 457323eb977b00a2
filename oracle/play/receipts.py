"""The mechanics that stand beside a model's prose: few, and after it."""

from collections.abc import Sequence

from oracle.engine.entities import Faction, Person
from oracle.engine.events import Event
from oracle.engine.names import listed
from oracle.engine.ruleset import AnyRuleset
from oracle.engine.story_events.entities import Placed
from oracle.engine.story_events.quests import Learned
from oracle.engine.story_state import Story
from oracle.engine.telling import Line
from oracle.engine.world import AnyWorld
from oracle.world import reach


def round_the_prose(
    ruleset: AnyRuleset, before: AnyWorld, after: AnyWorld, events: Sequence[Event]
) -> tuple[list[Line], list[Line]]:
    """What comes before it and after it. Receipts that came first would tell its story."""
    clues = [event for event in events if isinstance(event, Learned) and event.what == "clue"]
    kept = [e for e in events if e not in clues and not _goes_unsaid(e, before.story, after.story)]
    lines = list(ruleset.account(kept, brief=True))
    headings = [line for line in lines if line.mark == "#"]
    passed = list(dict.fromkeys(line.text for line in headings if line != headings[-1]))
    dice = [line for line in lines if line.mark not in ("=>", "#", "->")]
    news = [f"Also at: {listed(passed)}"] if passed else []
    news += [f"{len(clues)} clues noted" if clues[1:] else "Clue noted"] if clues else []
    receipts = [line for line in lines if line.mark in ("=>", "->")]
    return [*dice, *headings[-1:]], [*(Line("=>", text) for text in news), *receipts]


def _goes_unsaid(event: Event, before: Story, after: Story) -> bool:
    """A change of heart is for the prose to show, and what is picked up again is no loss."""
    if not isinstance(event, Placed) or len(event.entities) != 1:
        return False
    entity = event.entities[0]
    now = after.entities.get(entity.id)
    if now and now == before.entities.get(entity.id):
        return True
    if event.news.startswith("Found: "):
        return isinstance(now, Person) or bool(now and reach.is_carried(after, now))
    return isinstance(entity, Person | Faction) and event.news.endswith(f" {entity.attitude}")
