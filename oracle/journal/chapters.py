"""The turns of a session, sorted into chapters of fiction with the mechanics set aside."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from oracle.engine.events import Tried
from oracle.engine.names import capital
from oracle.engine.pronouns import pronoun_in
from oracle.engine.ruleset import AnyRuleset
from oracle.engine.story_events import AdventureEnded, Found, SceneOpened, Spoke, as_question
from oracle.engine.telling import Line, printable
from oracle.engine.world import AnyWorld, World
from oracle.journal.deeds import as_deed, closed, is_told
from oracle.store.history import Played

_DEED = re.compile(r"\((.+?)\) (.*)", re.DOTALL)
_SENTENCE_END = re.compile(r"(?<=[.!?]) (?=[A-Z])")
_LISTS = ("In reach: ", "For sale: ")
"""A player needs these in a place's description, and a reader does not."""
_KNOWN = {"You now know: ": "Now it is clear. ", "Goal: ": "The task: "}
"""Lines of the mechanics without which the story makes no sense, and how it tells them."""
_FINDS = {"thing": "The party finds {}", "clue": "There is a clue: {}", "rumour": "Word is that {}"}


@dataclass(slots=True)
class Passage:
    paragraphs: list[str] = field(default_factory=list)
    mechanics: list[Line] = field(default_factory=list)
    is_bare: bool = False
    """It is only a deed, with no narration."""
    ends: bool = False
    """An adventure ends with it."""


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


def chapters(
    ruleset: AnyRuleset, turns: Sequence[Played], start: int, title: str, premise: str
) -> list[Chapter]:
    """The story's `title` and `premise` stand above these, and so are not given again."""
    found, scenes = [Chapter("")], _Scenes(premise)
    world: AnyWorld = World()
    for index, played in enumerate(turns):
        # A deed is told with the pronouns and the outcome of its own day.
        for event in played.events:
            event.apply(world)
        told = _Turn(ruleset, world, played, scenes).passages() if index >= start else ()
        for heading, passage in told:
            if heading and (heading != title or found[1:] or index > 1):
                _drop_if_passed_through(found)
                found.append(Chapter(heading))
            _add(found[-1].passages, passage)
    _drop_if_passed_through(found)
    return [chapter for chapter in found if chapter.title or chapter.passages]


def _drop_if_passed_through(found: list[Chapter]) -> None:
    """A place that the party only crosses again makes no chapter."""
    *earlier, last = found
    is_silent = not any(passage.paragraphs or passage.ends for passage in last.passages)
    if is_silent and any(chapter.title == last.title for chapter in earlier):
        for passage in found.pop().passages:
            _add(found[-1].passages, passage)


def _add(passages: list[Passage], new: Passage) -> None:
    last = passages[-1] if passages else None
    if last and last.is_bare and new.paragraphs:
        # A deed that nothing was told of opens the next paragraph, and does not stand alone.
        new.paragraphs[0] = f"{last.paragraphs[0]} {new.paragraphs[0]}"
        new.mechanics[:0] = last.mechanics
        passages[-1] = new
    elif last and not (new.paragraphs or new.ends):
        last.mechanics += new.mechanics
    elif new.paragraphs or new.mechanics:
        passages.append(new)


class _Scenes:
    """Cuts the description of a place down to what a reader has not been told."""

    def __init__(self, premise: str) -> None:
        self._told = set(_SENTENCE_END.split(premise))
        self._titles: set[str] = set()

    def news(self, scene: SceneOpened) -> str:
        sentences = _SENTENCE_END.split(printable(scene.look))
        is_a_return = scene.title in self._titles
        kept = [
            sentence
            for sentence in sentences
            if not (sentence in self._told or sentence.startswith(_LISTS))
            and not (is_a_return and sentence.endswith((" is here.", " are here.")))
        ]
        self._titles.add(scene.title)
        self._told.update(each for each in sentences if not each.endswith(" here."))
        return " ".join(kept)


class _Turn:
    def __init__(
        self, ruleset: AnyRuleset, world: AnyWorld, played: Played, scenes: _Scenes
    ) -> None:
        self._ruleset, self._world, self._events = ruleset, world, played.events
        self._prose = printable(played.prose)
        self._lines = [Line(mark, printable(text)) for mark, text in ruleset.account(played.events)]
        self._told = " ".join((self._prose, *(text for mark, text in self._lines if mark == ">")))
        self._scenes = scenes

    def passages(self) -> Iterator[tuple[str, Passage]]:
        """Each with the title of the chapter that it opens, if it opens one."""
        looks = {printable(e.look): e for e in self._events if isinstance(e, SceneOpened)}
        title, passage, lead_in = "", Passage(), ""
        for line in self._lines:
            if line.mark == "#":
                # The heading says where they went.
                if not lead_in.casefold().endswith(f" to {line.text.casefold()}."):
                    passage.paragraphs += filter(None, [lead_in])
                yield title, passage
                title, passage, lead_in = " ".join(line.text.split()), Passage(), ""
                continue
            if line.mark != ">":
                passage.mechanics.append(line)
            if line.mark == ">" and line.text in looks:
                text = self._scenes.news(looks[line.text])
            else:
                text = line.text if line.mark == ">" else _as_story(line)
            if text:
                passage.paragraphs += _joined(lead_in, text)
            lead_in = "" if text else f"{lead_in} {self._untold(line)}".strip()
        prose = " ".join((self._prose, *self._finds())).strip()
        passage.is_bare = bool(lead_in) and not (prose or passage.paragraphs or "“" in lead_in)
        passage.paragraphs += _joined(lead_in, prose)
        passage.ends = any(isinstance(e, AdventureEnded) and e.ending for e in self._events)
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


def _as_story(line: Line) -> str:
    """An adventure's goal or revelation. Any other line of the mechanics gives nothing."""
    for label, lead_in in _KNOWN.items():
        if line.mark == "=>" and line.text.startswith(label):
            return closed(lead_in + capital(line.text.removeprefix(label)))
    return ""


def _joined(lead_in: str, text: str) -> list[str]:
    """A new speaker gets a new paragraph."""
    parts = [lead_in, text] if "“" in lead_in else [f"{lead_in} {text}".strip()]
    return [part for part in parts if part.strip()]
