"""Requests built from templates: one stable prefix, then the topic, then what changes."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path

from oracle.engine.names import listed
from oracle.engine.question import Field
from oracle.engine.telling import Telling
from oracle.gm.model import briefing, templates
from oracle.gm.model.briefing import data, tagged
from oracle.gm.model.budget import clip, clip_middle, shares, tokens
from oracle.gm.model.templates import Message, Template
from oracle.gm.protocol import Brief, NarrationPreferences

_LENGTHS = {
    "short": "one or two sentences",
    "medium": "two to four sentences",
    "long": "five to eight sentences",
}
_MESSAGE_TOKENS = 8
_WORLD_SHARE = 0.2
_VALUES_SHARE = 0.6
_LEAN_TURNS, _LEAN_TURN_TOKENS, _LEAN_FACTS = 2, 60, 4
_ECHO_TOKENS = 110
_REFUSAL_TOKENS = 70


class TooLong(Exception):
    """Even with all that can be cut left out, the request does not fit."""


@dataclass(frozen=True, slots=True)
class Prompt:
    """A request before it is fitted to a context."""

    topics: tuple[str, ...]
    """The templates that would do, the best first."""
    brief: Brief
    text: str
    """The player's line, by which lore is chosen."""
    values: Mapping[str, str]
    """Variables that may be cut."""
    whole: Mapping[str, str] = field(default_factory=dict)
    """Variables that may not."""
    refused: tuple[str, str] | None = None
    """An earlier answer, and why the engine refused it."""


def for_question(
    topic: str, about: Mapping[str, str], fields: Sequence[Field], brief: Brief, *, lean: bool
) -> Prompt:
    values = {name: data(value) for name, value in about.items()}
    values["about"] = tagged("about", (f"{name}: {v}" for name, v in values.items() if v))
    whole = {f"{part.name}_options": data(" | ".join(part.options)) for part in fields}
    whole["fields"] = "\n".join(map(_meaning, fields))
    whole["options"] = "\n".join(["Reply with JSON on one line:", *map(_options, fields)])
    topics = (f"lean/{topic}",) * lean + (topic, "question")
    return Prompt(topics, brief, " ".join(about.values()), values, whole)


def _meaning(part: Field) -> str:
    """What a key is for. It seldom changes, so it goes early, where a server keeps it cached."""
    meanings = (
        f"  {data(option)}: {data(means)}" for option, means in part.options.items() if means
    )
    return "\n".join([f'"{data(part.name)}": {data(part.asks)}', *meanings])


def _options(part: Field) -> str:
    """Local servers enforce a schema without showing it, so the request ends with its options."""
    return f'"{data(part.name)}": ' + (" | ".join(map(data, part.options)) or "brief prose")


def for_telling(
    telling: Telling, brief: Brief, preferences: NarrationPreferences, *, lean: bool
) -> Prompt:
    values = {
        "line": tagged("player", [data(telling.text)]),
        "facts": "\n".join(data(fact.text) for fact in telling.facts if fact.text),
        "speaker": data(telling.speaker) or "the person addressed",
        "wish": f"The player asks for this in the telling: {data(telling.hint)}"
        * bool(telling.hint),
    }
    whole = {"length": _LENGTHS[preferences.length], "language": data(preferences.language)}
    topics = (f"lean/{telling.topic}",) * lean + (telling.topic,)
    if lean:
        brief = _for_a_small_model(brief, talking=telling.topic == "speak")
    return Prompt(topics, brief, f"{telling.speaker} {telling.text}", values, whole)


def _for_a_small_model(brief: Brief, *, talking: bool) -> Brief:
    """Shown earlier prose or a secret, it writes that, and not the facts."""
    lately = brief.recent[-_LEAN_TURNS:] if talking else ()
    return replace(
        brief,
        recent=tuple(clip(turn, _LEAN_TURN_TOKENS) for turn in lately),
        secrets=brief.secrets if talking else (),
        recalled=tuple(fact for fact in brief.recalled if fact not in brief.said)[:_LEAN_FACTS],
    )


def size(messages: Sequence[Message]) -> int:
    return sum(tokens(message["content"]) + _MESSAGE_TOKENS for message in messages)


class Prompter:
    def __init__(
        self, own: Path | None, preferences: NarrationPreferences, notify: Callable[[str], None]
    ) -> None:
        self._shipped = templates.load()
        self._own = templates.load(own) if own else {}
        self._preferences = preferences
        self._notify = notify

    def messages(self, prompt: Prompt, context: int, room: int) -> list[Message]:
        """`prompt` in `room` tokens. The prefix is cut by `context` alone, so it never moves."""
        world = briefing.world(prompt.brief, int(context * _WORLD_SHARE))
        values = {"taste": briefing.wishes(self._preferences), "world": world}
        system = self._filled("system", values)
        # A player's own system prompt does not lose the table's lines and veils.
        if values["taste"] not in system:
            system += f"\n\n{values['taste']}"
        head = [{"role": "system", "content": system}]
        tail = self._retry(*prompt.refused) if prompt.refused else []
        lore = briefing.lost_lore(prompt.brief, world, prompt.text)
        known = {*prompt.values, *prompt.whole, "context"}
        for template in self._usable(prompt.topics, known):
            if body := _fitted(template, prompt, lore, room - size(head + tail)):
                return head + body + tail
        raise TooLong

    def _retry(self, answer: str, refusal: str) -> list[Message]:
        # Some chat templates refuse a second system message, so the engine speaks as the user.
        complaint = self._filled("retry", {"refusal": clip(data(refusal), _REFUSAL_TOKENS)})
        return [
            {"role": "assistant", "content": clip(data(answer), _ECHO_TOKENS) or "{}"},
            {"role": "user", "content": complaint},
        ]

    def _filled(self, topic: str, values: Mapping[str, str]) -> str:
        return self._usable([topic], set(values))[0].filled(values)

    def _usable(self, topics: Sequence[str], known: set[str]) -> list[Template]:
        """The templates for `topics` whose variables are all `known`, the player's own first."""
        for topic in topics:
            if topic in self._own and (unknown := self._own[topic].variables - known):
                self._notify(
                    f"{self._own.pop(topic).path} is not used: it asks for "
                    f"{listed(sorted(unknown))}, and can have {listed(sorted(known))}."
                )
        specific = [topic for topic in topics if topic != "question"]
        found = [
            source[topic]
            for group in (specific, topics[len(specific) :])
            for source in (self._own, self._shipped)
            for topic in group
            if topic in source
        ]
        return [template for template in found if template.variables <= known]


def _fitted(template: Template, prompt: Prompt, lore: Sequence[str], room: int) -> list[Message]:
    """The template filled within `room`, or nothing if what cannot be cut is too long."""
    used = {name: value for name, value in prompt.values.items() if name in template.variables}
    spare = room - size(
        template.messages({**prompt.whole, **dict.fromkeys([*used, "context"], "")})
    )
    # Estimates of parts need not add up to that of the whole, so the whole is measured again.
    while spare >= 60:
        rooms = shares([tokens(value) for value in used.values()], int(spare * _VALUES_SHARE))
        values = dict(zip(used, map(clip_middle, used.values(), rooms), strict=True))
        left = spare - sum(rooms)
        context = briefing.context(prompt.brief, lore, left, rulings="fields" in prompt.whole)
        messages = template.messages({**values, **prompt.whole, "context": context})
        if size(messages) <= room:
            return messages
        spare -= max(min(size(messages) - room, spare // 2), 20)
    return []
