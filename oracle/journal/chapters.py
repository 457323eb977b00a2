"""The turns of a session, sorted into chapters of fiction with the mechanics set aside."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from oracle.engine.events import Tried
from oracle.engine.names import capital
from oracle.engine.pronouns import pronoun_in
from oracle.engine.ruleset import AnyRuleset
from oracle.engine.story_events import Found, Spoke, as_question
from oracle.engine.telling import Line, printable
from oracle.engine.world import AnyWorld, World
from oracle.journal.deeds import as_deed, closed, is_told
from oracle.store.history import Played

_DEED = re.compile(r"\((.+?)\) (.*)", re.DOTALL)
_FINDS = {"thing": "The party finds {}", "clue": "There is a clue: {}", "rumour": "Word is that {}"}


@dataclass(slots=True)
class Passage:
    paragraphs: list[str] = field(default_factory=list)
    mechanics: list[Line] = field(default_factory=list)


@dataclass(slots=True)
class Chapter:
    title: str
    """Empty for what comes before the first scene."""
    passages: list[Passage] = field(default_factory=list)


def last_turns(ruleset: AnyRuleset, turns: Sequence[Played], count: int | None) -> int:
    """Where the last `count` turns begin, of those that show anything."""
    start, left = len(turns), len(turns) if count is None else count
    while start and left:
        start -= 1
        left -= bool(turns[start].prose or any(ruleset.account(turns[start].events)))
    return start


def chapters(ruleset: AnyRuleset, turns: Sequence[Played], start: int = 0) -> list[Chapter]:
    found = [Chapter("")]
    world: AnyWorld = World()
    for index, played in enumerate(turns):
        # A deed is told with the pronouns and the outcome of its own day.
        for event in played.events:
            event.apply(world)
        for title, passage in _Turn(ruleset, world, played).passages() if index >= start else ():
            if title:
                found.append(Chapter(title))
            _add(found[-1].passages, passage)
    return [chapter for chapter in found if chapter.title or chapter.passages]


def _add(passages: list[Passage], new: Passage) -> None:
    if passages and not new.paragraphs:
        passages[-1].mechanics += new.mechanics
    elif new.paragraphs or new.mechanics:
        passages.append(new)


class _Turn:
    def __init__(self, ruleset: AnyRuleset, world: AnyWorld, played: Played) -> None:
        self._ruleset, self._world, self._events = ruleset, world, played.events
        self._prose = printable(played.prose)
        self._lines = [Line(mark, printable(text)) for mark, text in ruleset.account(played.events)]
        self._told = " ".join((self._prose, *(text for mark, text in self._lines if mark == ">")))

    def passages(self) -> Iterator[tuple[str, Passage]]:
        """Each with the title of the chapter that it opens, if it opens one."""
        title, passage, lead_in = "", Passage(), ""
        for line in self._lines:
            if line.mark == "#":
                passage.paragraphs += filter(None, [lead_in])
                yield title, passage
                title, passage, lead_in = " ".join(line.text.split()), Passage(), ""
            elif line.mark == ">":
                passage.paragraphs += _joined(lead_in, line.text)
                lead_in = ""
            else:
                passage.mechanics.append(line)
                lead_in = f"{lead_in} {self._untold(line)}".strip()
        passage.paragraphs += _joined(lead_in, " ".join((self._prose, *self._finds())).strip())
        yield title, passage

    def _untold(self, line: Line) -> str:
        """The player's deed, words or question, unless the narration has them already."""
        if line.mark == "?":
            return "" if is_told(line.text, self._told) else as_question(line.text)
        found = _DEED.fullmatch(line.text) if line.mark == "@" else None
        if not found:
            return ""
        who, text = found[1], found[2].strip()
        tries = [event for event in self._events if isinstance(event, Tried)]
        if text.startswith("/") or any(text == tried.summary for tried in tries):
            return ""
        spoken = any(isinstance(event, Spoke) and event.text == text for event in self._events)
        # A reply may well repeat the words of its question.
        if is_told(text, self._told) and not (spoken and who not in self._told):
            return ""
        facts = self._ruleset.narration(self._world, self._events) if tries else ()
        failed = any(fact.worked is False and fact.deed in ("", text) for fact in facts)
        actors = (c for c in self._world.party if c.name == who)
        pronoun = next((c.pronouns or pronoun_in(c.about) for c in actors), "")
        return as_deed(text, who, pronoun, failed=failed, spoken=spoken)

    def _finds(self) -> Iterator[str]:
        for event in self._events:
            if isinstance(event, Found) and not is_told(event.text, self._told):
                text = printable(event.text)
                whole = event.kind != "thing" and text[:1].isupper()
                yield closed(capital(text) if whole else _FINDS[event.kind].format(text))


def _joined(lead_in: str, text: str) -> list[str]:
    """A new speaker gets a new paragraph."""
    parts = [lead_in, text] if "“" in lead_in else [f"{lead_in} {text}".strip()]
    return [part for part in parts if part.strip()]
