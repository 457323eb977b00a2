"""The player's files that one story uses: listing them, and taking one back out."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from itertools import pairwise
from math import inf
from pathlib import Path
from typing import Any

from oracle.engine.entities import AnyEntity, Person, Place
from oracle.engine.errors import Refusal
from oracle.engine.lore import USER
from oracle.engine.names import listed
from oracle.engine.story_events import (
    Forgot,
    LoreAdded,
    Placed,
    PremiseSet,
    Pressed,
    SettingDropped,
    Spoke,
)
from oracle.engine.story_state import Story
from oracle.engine.turn import AnyTurn
from oracle.store.folder import ALL_UPLOADS, name_of
from oracle.store.history import Played
from oracle.store.loading import Loaded
from oracle.store.rulebook import read_rules
from oracle.store.settings import settings_in
from oracle.store.text import CARD_SUFFIXES

ADDED, REMOVED = "--premise", "--without"
"""The texts of the turns in which a setting comes into a story that has begun, and leaves it."""


def whole_paths(content: Sequence[Path]) -> list[str]:
    return list(dict.fromkeys(str(path.expanduser().resolve()) for path in content))


def with_more(stored: Sequence[str], given: Sequence[Path], warnings: list[str]) -> list[str]:
    """One that is gone may be on a drive that comes back, so it is kept until it is given anew."""
    names = {Path(path).name for path in whole_paths(given)}
    kept = [path for path in stored if Path(path).exists() or Path(path).name not in names]
    warnings += [
        f"{path} is no longer there, so any tables in it are missing. If it has moved, give "
        "its new place with --content."
        for path in kept
        if not Path(path).exists() and not path.lower().endswith((".toml", *CARD_SUFFIXES))
    ]
    return list(dict.fromkeys([*whole_paths(given), *kept]))


class Removal:
    """What a story is without some of its files. What has been played with them stands."""

    def __init__(self, loaded: Loaded, typed: Sequence[str]) -> None:
        if loaded.history.world.fight:
            raise Refusal("A file cannot be taken out of a story during a fight.")
        self._loaded = loaded
        self.content = list(loaded.content)
        self._gone = [self._take_out(name) for name in dict.fromkeys(typed)]
        self._all_uploads = next((str(p) for p in self._gone if name_of(p) == ALL_UPLOADS), None)
        self.rules = loaded.rules | {"foes": self._foes()}
        self.report: list[str] = []

    def _take_out(self, typed: str) -> Path:
        """One of the story's files or folders, or a file in the folder of all uploads."""
        paths = [Path(path) for path in self.content]
        inside = [each for path in paths if name_of(path) == ALL_UPLOADS for each in _listing(path)]
        whole = Path(typed).expanduser().resolve()
        found = [path for path in (*paths, *inside) if path == whole]
        found = found or [p for p in (*paths, *inside) if name_of(p).casefold() == typed.casefold()]
        if not found:
            uses = listed(map(name_of, paths)) or "no file"
            raise Refusal(f"This story does not use '{typed[:60]}'. It uses {uses}.")
        if len(set(found)) > 1:
            raise Refusal(f"This story has several files named {typed}. Give the whole path.")
        self.content = whole_paths(
            [
                each
                for path in paths
                for each in (_listing(path) if path == found[0].parent else [path])
                if each != found[0]
            ]
        )
        return found[0]

    def _foes(self) -> dict[str, Any]:
        """Each foe that the files brought or changed is as it was before they came."""
        loaded = self._loaded
        clean = [
            rules
            for rules, content, _ in loaded.rulebooks
            if not any(gone.is_relative_to(path) for gone in self._gone for path in content)
        ]
        shipped = read_rules(loaded.rules["ruleset"], (), ())[0].data
        before = (clean[-1] if clean else shipped).get("foes", {})
        theirs = self._foes_with(before, self._gone)
        # A foe that was as the files have it before they came is from an earlier copy of them.
        original = shipped.get("foes", {})
        copied = _changed(original, self._foes_with(original, self._gone))
        names = _changed(before, theirs) | copied
        stale = copied - _changed(before, theirs)
        before = {
            name: original[name] if name in stale else foe
            for name, foe in before.items()
            if name in original or name not in stale
        }
        # An upload may since have been replaced or deleted, but the log shows what it changed.
        for (old, had, _), (new, has, _) in pairwise(loaded.rulebooks):
            if self._all_uploads in has and set(has) - set(had) <= {self._all_uploads}:
                names |= _changed(old.get("foes", {}), new.get("foes", {}))
        others = self._foes_with(before, list(map(Path, self.content)))
        return {
            name: others[name] if name in names else foe
            for name, foe in loaded.rules.get("foes", {}).items()
            if name in others or name not in names
        }

    def _foes_with(self, foes: dict[str, Any], paths: Sequence[Path]) -> dict[str, Any]:
        for path in paths:
            with suppress(Refusal):
                base = self._loaded.rules | {"foes": foes}
                foes = read_rules(None, (), [path], base)[0].data["foes"]
        return foes

    def drop_settings(self, turn: AnyTurn) -> None:
        """Take out the files' premise, lore, and the people and places that play has not used."""
        story = turn.world.story
        theirs, others = _Held(self._gone, turn), _Held(map(Path, self.content), turn)
        places = []
        had_a_premise = False
        books = self._loaded.rulebooks
        since = min(
            (book.after for book in books if self._all_uploads in book.content), default=inf
        )
        for played in self._loaded.history.turns:
            if played.number > since and played.text == ADDED:
                theirs.add_logged(played, with_premise=not had_a_premise)
            premises = [event.text for event in played.events if isinstance(event, PremiseSet)]
            had_a_premise |= bool(premises)
            if played.text in ("", ADDED) and (theirs.premises - others.premises) & {*premises}:
                places += [each.id for each in _placed(played) if isinstance(each, Place)]
                theirs.people |= {name for name in _people(played) if name in premises[0]}
        people = [p for name, p in story.people.items() if name in theirs.people - others.people]
        met = [
            person.name
            for person in people
            if person.memory or person.has("authored") or _has_spoken(self._loaded, person)
        ]
        for person in (person for person in people if person.name not in met):
            turn.emit(Forgot(f"Person: {person.name}", entities=(person.id,), shown=(person.name,)))
        dropped = SettingDropped(
            premise=story.premise in theirs.premises - others.premises,
            lore=tuple(e for e in story.lore if e.text in theirs.lore - others.lore),
        )
        if dropped.premise or dropped.lore:
            turn.emit(dropped)
        facts = tuple(key for key in story.facts if dropped.premise and key.startswith("premise"))
        if (
            unused := tuple(key for key in dict.fromkeys(places) if _is_unused(story, key))
        ) or facts:
            turn.emit(
                Forgot("(the premise)", facts, entities=unused, shown=("what the premise said",))
            )
        self.report = list(self._report(met))
        turn.notices += self.report

    def _report(self, met: Sequence[str]) -> Iterator[str]:
        yield f"This story no longer uses {listed(map(name_of, self._gone))}."
        if foes := _changed(self._loaded.rules.get("foes", {}), self.rules["foes"]):
            yield f"These foes are as they were before, or gone: {listed(sorted(foes))}."
        if met:
            yield f"The party has met {listed(met)}, who stay. /forget NAME retracts a person."
        for path in self._gone:
            began_with = str(path) in self._loaded.rulebooks[0].content
            is_logged = name_of(path) == ALL_UPLOADS and not began_with
            if not (is_logged or path.is_file() or _listing(path)):
                yield (
                    f"{name_of(path)} is no longer there, so any foes and setting from it stay. "
                    "To be rid of those, add a copy to the story and take that out."
                )


class _Held:
    """The premises, the people's names and the lore of some files, as the story took them in."""

    def __init__(self, paths: Iterable[Path], turn: AnyTurn) -> None:
        settings = settings_in([path for path in paths if path.exists()])[0]
        user = turn.world.party[0].name
        self.premises = {each.premise.replace(USER, user) for each in settings if each.premise}
        self.people = {person.name for each in settings for person in each.people}
        self.lore = {entry.text.replace(USER, user) for each in settings for entry in each.lore}

    def add_logged(self, played: Played, with_premise: bool) -> None:
        """An upload never replaced a premise, so a turn that did was the player's own doing."""
        premises = {event.text for event in played.events if isinstance(event, PremiseSet)}
        if premises and not with_premise:
            return
        self.premises |= premises
        self.people |= _people(played)
        added = (event for event in played.events if isinstance(event, LoreAdded))
        self.lore |= {entry.text for event in added for entry in event.entries}


def _people(played: Played) -> set[str]:
    return {each.name for each in _placed(played) if isinstance(each, Person)}


def _placed(played: Played) -> Iterator[AnyEntity]:
    return (each for event in played.events if isinstance(event, Placed) for each in event.entities)


def _has_spoken(loaded: Loaded, person: Person) -> bool:
    events = (event for played in loaded.history.turns for event in played.events)
    return any(isinstance(event, Spoke | Pressed) and event.to == person.name for event in events)


def _is_unused(story: Story, key: str) -> bool:
    place = story.get(key, Place)
    is_used = key in story.visited or any(
        each in story.seen for each in story.contents.get(key, ())
    )
    return bool(place and not (place.ways or is_used))


def _listing(folder: Path) -> list[Path]:
    return sorted(folder.glob("[!.]*"))


def _changed(old: dict[str, Any], new: dict[str, Any]) -> set[str]:
    return {name for name in old.keys() | new.keys() if old.get(name) != new.get(name)}
