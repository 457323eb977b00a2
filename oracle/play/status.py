"""The state of play in lines that fit 80 columns."""

from collections.abc import Iterator, Sequence
from math import ceil
from typing import Any

from oracle.engine.entities import PARTY
from oracle.engine.names import capital, listed
from oracle.engine.ruleset import AnyRuleset, Forecast
from oracle.engine.story_state import Story
from oracle.engine.views import Gauge
from oracle.engine.world import AnyWorld
from oracle.story import lookup
from oracle.story.adventure import notebook
from oracle.world import ledger, purse

_BAR = 14
_LATEST = 20


def bar(now: float, most: float, width: int) -> str:
    filled = min(ceil(width * now / most - 1e-9), width) if most else 0
    return "█" * filled + "░" * (width - filled)


def situation(ruleset: AnyRuleset, world: AnyWorld) -> Iterator[str]:
    status = ruleset.view(world).status
    width = min(max((len(g.name) for g in (*status.party, *status.foes)), default=0), 20)
    yield from _gauges("Party", status.party, width)
    yield from _gauges("Foes", status.foes, width)
    yield from status.notes


def _gauges(title: str, gauges: Sequence[Gauge], width: int) -> Iterator[str]:
    for number, gauge in enumerate(gauges):
        drawn = bar(gauge.now, gauge.most, min(ceil(gauge.most), _BAR))
        count = f"{gauge.now:g}/{gauge.most:g}"
        side = "" if number else title
        yield f"{side:6}{gauge.name:{width}} {drawn:{_BAR}} {count:>7}  {gauge.note}".rstrip()


def sheets(ruleset: AnyRuleset, world: AnyWorld) -> Iterator[str]:
    for character in world.party:
        gear = f". Carries {listed(character.gear)}" if character.gear else ""
        yield f"{character.name}: {ruleset.profile(character).line}{gear}."


def whereabouts(world: AnyWorld) -> Iterator[str]:
    story = world.story
    yield (
        ", ".join(
            dict.fromkeys(
                filter(None, (f"Day {story.day}", capital(story.place), capital(story.scene)))
            )
        )
        + "."
    )
    if (quest := story.open_delve) and quest.aside:
        yield f"Delve: {quest.adventure.title}, left for now."
    if quest := story.questing:
        yield f"Adventure: {quest.adventure.title}. {quest.adventure.goal}".strip()
    if story.counters:
        yield f"Tracked: {purse.counts(story)}."
    owed = (p for p in story.promises.values() if PARTY in (p.debtor, p.creditor))
    yield from (f"Promise: {ledger.in_words(story, promise)}." for promise in list(owed)[-6:])
    yield from (f"Thread: {thread}" for thread in story.open_threads[-6:])
    yield from (f"Clock: {clock}" for clock in list(story.clocks.values())[-6:])


def chart(forecast: Forecast) -> Iterator[str]:
    yield f"Odds {forecast.label} ({forecast.fights:,} simulated fights)"
    rows = {"win": forecast.win} | {f"{name} down": p for name, p in forecast.down.items()}
    width = max(map(len, rows))
    for name, chance in rows.items():
        margin = f" ±{forecast.margin * 100:.1f}" * (name == "win")
        yield f"  {name:{width}} {bar(round(chance * 20), 20, 20)} {chance:4.0%}{margin}"
    yield f"  about {forecast.rounds:.1f} rounds"


def story_json(ruleset: AnyRuleset, world: AnyWorld) -> dict[str, Any]:
    """Lists hold only their latest entries, so a reply stays small in a long campaign."""
    story = world.story
    people = story.latest_people(_LATEST)
    return {
        "day": story.day,
        "place": story.place,
        "scene": story.scene,
        "counters": dict(story.counters),
        "threads": story.open_threads[-_LATEST:],
        "clocks": [
            {"name": c.name, "filled": c.filled, "size": c.size}
            for c in list(story.clocks.values())[-_LATEST:]
        ],
        "people": [
            {"name": p.name, "attitude": p.attitude or None, "fate": p.fate}
            | {"about": p.text, "here": p.present and p.at == story.here}
            for p in people
        ],
        "promises": lookup.promises_json(story),
        "factions": lookup.factions_json(story),
        "adventure": notebook.summary(ruleset, world),
        "notebook": notebook.pages(story),
        "map": notebook.chart(story),
        "delve": _delve_json(story),
    }


def _delve_json(story: Story) -> dict[str, Any] | None:
    if quest := story.open_delve:
        rooms = sum(key in story.visited for key in quest.adventure.place)
        return {"name": quest.adventure.title, "depth": rooms - 1, "inside": not quest.aside}
    return None
