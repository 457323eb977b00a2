"""The first page: the choices that begin a new story."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import asdict, dataclass, field, replace
from datetime import date
from pathlib import Path
from typing import Annotated, Any, Literal

from pydantic import BaseModel, Field

from oracle.engine import limits
from oracle.engine.errors import Refusal
from oracle.engine.names import listed
from oracle.engine.ruleset import AnyRuleset
from oracle.engine.turn import Absent
from oracle.game.setup import Setup
from oracle.interpret.content_notes import notes_line
from oracle.play import recruiting
from oracle.play.prompts import Choice
from oracle.store import adventures
from oracle.store.party import presets, read_party
from oracle.store.rulebook import installed, read_rules
from oracle.store.settings import settings_in
from oracle.store.text import read_text
from oracle.web import library
from oracle.web.folders import Folders

Short = Annotated[str, Field(max_length=limits.NAME_CHARS + 20)]


class Beginning(BaseModel):
    """Rules, party and adventure are each an id from `choices`, and never a path."""

    name: str = ""
    """The story's title."""
    rules: Short
    party: Short
    kind: Literal["adventure", "premise", "fight", "mystery", "job", "delve"]
    adventure: Short = ""
    premise: Annotated[str, Field(max_length=limits.LINE_CHARS)] = ""
    house: dict[str, int] = {}
    files: list[str] = []
    """The uploads that the story uses."""


@dataclass
class _HouseAnswers(Absent):
    """Notes the questions that a rule set asks of a new game, and gives any answers it has."""

    given: dict[str, int] = field(default_factory=dict)
    asked: list[Choice] = field(default_factory=list)

    def choose(self, prompt: str, options: Sequence[str], default: int = 0) -> int:
        self.asked.append(choice := Choice(prompt, tuple(options), default))
        return self.given[prompt] if choice.allows(self.given.get(prompt)) else default


def choices(folders: Folders) -> dict[str, Any]:
    return {
        "adventures": list(_adventures(folders)),
        "rules": list(_rules(folders)),
        "files": [
            {"id": name, "about": library.adds(path)}
            for name, path in library.for_stories(folders).items()
        ],
    }


def _adventure_sources(folders: Folders) -> dict[str, str]:
    uploaded = {name: str(path) for name, path in folders.uploaded("adventures").items()}
    return {key: key for key in adventures.shipped()} | uploaded


def _adventures(folders: Folders) -> Iterator[dict[str, str]]:
    for key, source in _adventure_sources(folders).items():
        with suppress(Refusal):
            found = adventures.shipped().get(key) or adventures.read_adventure(source)
            about = found.blurb or found.goal
            yield {
                "id": key,
                "title": found.title,
                "kind": found.kind if key == source else f"{found.kind} · {key}".strip(" ·"),
                "about": about,
                "notes": notes_line(found),
            }


def _rules_sources(folders: Folders) -> dict[str, str]:
    uploaded = {name: str(path) for name, path in folders.uploaded("rules").items()}
    return {name: name for name in installed()} | uploaded


def _party_sources(folders: Folders, ruleset: AnyRuleset) -> dict[str, str]:
    uploaded = {name: str(path) for name, path in folders.uploaded("parties").items()}
    return {name: name for name in presets(ruleset.name)} | uploaded


def _rules(folders: Folders) -> Iterator[dict[str, Any]]:
    for key, source in _rules_sources(folders).items():
        with suppress(Refusal):
            ruleset = read_rules(source, (), ())[0]
            parties = list(_parties(folders, ruleset, source))
            yield {"id": key, "set": ruleset.name, "parties": parties}


def _parties(folders: Folders, ruleset: AnyRuleset, rules: str) -> Iterator[dict[str, Any]]:
    ready = presets(ruleset.name)
    for key, source in _party_sources(folders, ruleset).items():
        with suppress(Refusal):  # It is a party for other rules.
            party, house = _characters(ruleset, source), _HouseAnswers()
            _house_flags(ruleset, rules, house, party)
            names = listed(character.name for character in party)
            yield {
                "id": key,
                "label": names if key in ready else f"{names} ({key})",
                "about": ready.get(key, ""),
                "house": list(map(asdict, house.asked)),
            }


def _house_flags(
    ruleset: AnyRuleset, rules: str, house: _HouseAnswers, party: list[Any]
) -> list[str]:
    """The answers to the rule set's questions. A rules file that has answered them is not asked."""
    answers = ruleset.builder.house_choices(house, party)
    written = "" if rules in installed() else re.sub(r"#.*", "", read_text(rules))
    if any(re.search(key.replace("_", "[-_ ]?"), written, re.IGNORECASE) for key in answers):
        house.asked.clear()
        return []
    return [f"{key}={value}" for key, value in answers.items()]


def _characters(ruleset: AnyRuleset, source: str) -> list[Any]:
    return [recruiting.character_of(ruleset, sheet)[0] for sheet in read_party(source, ruleset)[0]]


def _picked(key: str, sources: dict[str, str], what: str) -> str:
    if key not in sources:
        raise Refusal(f"That is not one of the {what} on offer.")
    return sources[key]


def ruleset_of(folders: Folders, key: str | None) -> AnyRuleset:
    """With no key, the usual rules."""
    return read_rules(key and _picked(key, _rules_sources(folders), "rules"), (), ())[0]


def party_source(folders: Folders, ruleset: AnyRuleset, key: str) -> str:
    return _picked(key, _party_sources(folders, ruleset), "parties")


def begin(folders: Folders, base: Setup, chosen: Beginning) -> tuple[Setup, str]:
    """The setup, and a name for the session."""
    rules = _picked(chosen.rules, _rules_sources(folders), "rules")
    ruleset = read_rules(rules, (), ())[0]
    party = party_source(folders, ruleset, chosen.party)
    house = _house_flags(ruleset, rules, _HouseAnswers(chosen.house), _characters(ruleset, party))
    offered = {name: str(path) for name, path in library.for_stories(folders).items()}
    content = [Path(_picked(name, offered, "files")) for name in chosen.files]
    setup = replace(base, rules=rules, party=party, house=[*house, *base.house], content=content)
    premises = (chosen.premise.strip(), *(each.premise for each in settings_in(content)[0]))
    premise = next(filter(None, premises), "")
    title = date.today().isoformat()
    match chosen.kind:
        case "premise" if not (premise or content):
            raise Refusal("Write a line or two about your world first.")
        case "premise":
            setup = replace(setup, premise=premise)
        case "adventure":
            sources = _adventure_sources(folders)
            setup = replace(setup, adventure=_picked(chosen.adventure, sources, "adventures"))
            title = Path(chosen.adventure).stem
        case "fight":
            setup = replace(setup, foes="fair")
        case made:
            setup = replace(setup, adventure=f"new {made}", premise=premise)
    return setup, title
