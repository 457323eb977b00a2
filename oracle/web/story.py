"""The turns of a session as the page sets them: what was typed, the mechanics, and the prose."""

from bisect import bisect_left
from collections.abc import Iterator, Sequence
from itertools import islice
from typing import Any
from weakref import WeakKeyDictionary

from oracle.engine.events import Event, Tried
from oracle.engine.ruleset import AnyRuleset
from oracle.engine.story_events import AdventureBegan, AdventureEnded, LoreAdded, Recorded
from oracle.engine.telling import printable
from oracle.game.game import Game
from oracle.play.screen import Shown, as_prose
from oracle.store.history import Played
from oracle.web import search
from oracle.web.wording import in_words

LATEST = 30
"""How many turns are sent at once, however long the session."""

_AT_A_STEP = 50

_PRIVATE = (LoreAdded, AdventureBegan)
"""The command that made one of these may hold a secret, or a path that a terminal was given."""

Entry = dict[str, Any]

_SEARCHED: WeakKeyDictionary[Game, dict[tuple[int, int], str]] = WeakKeyDictionary()
"""Each open game's turns as they are searched, by their number and how often each was told."""


def _is_private(event: Event) -> bool:
    return isinstance(event, _PRIVATE) or (isinstance(event, Recorded) and not event.fact.is_known)


def entry(ruleset: AnyRuleset, played: Played, index: int, brief: bool = False) -> Entry:
    secret = played.text.startswith("/") and any(map(_is_private, played.events))
    typed = "" if secret or played.text.startswith(("(the", "--")) else played.text
    lines = [(mark, printable(text)) for mark, text in ruleset.account(played.events, brief)]
    is_led = brief and bool(played.prose) and all(mark != ">" for mark, _ in lines)
    # A model tells the whole way in one passage, under the heading of where it ends.
    passed = [line for line in lines if line[0] == "#"][:-1] if is_led else []
    for heading in passed:
        lines.remove(heading)
    return {
        "index": index,
        "number": played.number,
        "typed": typed,
        "said": "" if typed.startswith("/accept") else in_words(typed),
        "lines": lines,
        "led": is_led,
        "rulings": [event.summary for event in played.events if isinstance(event, Tried)],
        "prose": played.prose,
        "begins": next((e.title for e in played.events if isinstance(e, AdventureBegan)), ""),
        "ends": any(isinstance(e, AdventureEnded) and e.ending for e in played.events),
    }


def page(game: Game, before: int | None = None) -> list[Entry]:
    turns = game.session.history.turns
    end = len(turns) if before is None else min(max(before, 0), len(turns))
    start = max(end - LATEST, 0)
    shown = enumerate(turns[start:end], start)
    return [entry(game.ruleset, played, at, game.context.is_led) for at, played in shown]


def journal(game: Game, query: str, start: int) -> dict[str, Any]:
    """A page of the turns from `start`, and where to go on from.

    With a query they are those that match it, `total` counts them in the whole story, and
    `spellings` are the words that matched.
    """
    wanted, turns = search.patterns(query), game.session.history.turns[:]
    places: Sequence[int] = range(len(turns))
    if wanted:
        texts = enumerate(_as_searched(game, turns))
        places = [at for at, text in texts if all(each.search(text) for each in wanted)]
    left = places[bisect_left(places, start) :]
    entries = [entry(game.ruleset, turns[at], at) for at in left[: 2 * LATEST]]
    spellings = (word for each in entries for word in search.spellings(_shown(each), wanted))
    return {
        "entries": entries,
        "next": left[2 * LATEST] if left[2 * LATEST :] else None,
        "total": len(places) if wanted else None,
        "spellings": sorted(set(spellings)) if wanted else [],
    }


def read_ahead(game: Game) -> Iterator[object]:
    """Gets the turns ready to be searched, a few at each step."""
    return islice(_as_searched(game, game.session.history.turns[:]), 0, None, _AT_A_STEP)


def _as_searched(game: Game, turns: Sequence[Played]) -> Iterator[str]:
    texts = _SEARCHED.setdefault(game, {})
    for at, played in enumerate(turns):
        if (key := (played.number, played.tellings)) not in texts:
            texts[key] = search.folded(_shown(entry(game.ruleset, played, at)))
        yield texts[key]


def _shown(turn: Entry) -> str:
    """Of the first turn, which lists the party, the page shows only the prose."""
    lines = (text for mark, text in turn["lines"] if turn["index"] or mark == ">")
    return "\n".join((*lines, *turn["rulings"], turn["prose"]))


def prose_of(output: Sequence[Shown]) -> str:
    """What was struck out is left out."""
    start = max((at for at, (kind, _) in enumerate(output) if kind == "struck"), default=0)
    return as_prose(text for kind, text in output[start:] if kind == "prose")
