"""The turns of a session as the page sets them: what was typed, the mechanics, and the prose."""

from collections.abc import Sequence
from typing import Any

from oracle.engine.events import Event, Tried
from oracle.engine.ruleset import AnyRuleset
from oracle.engine.story_events import AdventureBegan, AdventureEnded, LoreAdded, Recorded
from oracle.engine.telling import printable
from oracle.game.game import Game
from oracle.play.screen import Shown, as_prose
from oracle.store.history import Played

LATEST = 30
"""How many turns are sent at once, however long the session."""

_PRIVATE = (LoreAdded, AdventureBegan)
"""The command that made one of these may hold a secret, or a path that a terminal was given."""

Entry = dict[str, Any]


def _is_private(event: Event) -> bool:
    return isinstance(event, _PRIVATE) or (isinstance(event, Recorded) and not event.fact.is_known)


def entry(ruleset: AnyRuleset, played: Played, index: int) -> Entry:
    secret = played.text.startswith("/") and any(map(_is_private, played.events))
    return {
        "index": index,
        "number": played.number,
        "typed": "" if secret or played.text.startswith(("(the", "--")) else played.text,
        "lines": [(mark, printable(text)) for mark, text in ruleset.account(played.events)],
        "rulings": [event.summary for event in played.events if isinstance(event, Tried)],
        "prose": played.prose,
        "begins": next((e.title for e in played.events if isinstance(e, AdventureBegan)), ""),
        "ends": any(isinstance(e, AdventureEnded) and e.ending for e in played.events),
    }


def page(game: Game, before: int | None = None) -> list[Entry]:
    turns = game.session.history.turns
    end = len(turns) if before is None else min(max(before, 0), len(turns))
    start = max(end - LATEST, 0)
    return [entry(game.ruleset, played, at) for at, played in enumerate(turns[start:end], start)]


def journal(game: Game, words: str, start: int) -> dict[str, Any]:
    """The turns from `start` that hold all the words, a page of them, and where to go on from."""
    wanted, turns = words.casefold().split(), game.session.history.turns[:]
    found: list[Entry] = []
    for at in range(max(start, 0), len(turns)):
        each = entry(game.ruleset, turns[at], at)
        text = " ".join((each["prose"], *(line for _, line in each["lines"]))).casefold()
        if text and all(word in text for word in wanted):
            if len(found) == 2 * LATEST:
                return {"entries": found, "next": at}
            found.append(each)
    return {"entries": found, "next": None}


def prose_of(output: Sequence[Shown]) -> str:
    """What was struck out is left out."""
    start = max((at for at, (kind, _) in enumerate(output) if kind == "struck"), default=0)
    return as_prose(text for kind, text in output[start:] if kind == "prose")
