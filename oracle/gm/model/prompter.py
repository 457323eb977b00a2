"""Messages from templates, cut to fit: one stable prefix, then the topic, then what changes."""

from collections.abc import Callable, Collection, Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from oracle.engine.names import listed
from oracle.gm.model import briefing, templates
from oracle.gm.model.briefing import data
from oracle.gm.model.budget import clip, clip_middle, shares, tokens
from oracle.gm.model.prompts import Prompt
from oracle.gm.model.templates import Template
from oracle.gm.protocol import NarrationPreferences

if TYPE_CHECKING:
    from langchain_core.messages import BaseMessage

_MESSAGE_TOKENS = 8
_SMALL_CONTEXT = 4096
_VALUES_SHARE = 0.6
_ECHO_TOKENS = 110
_REFUSAL_TOKENS = 70
_GONE = {
    "read": "system.md",
    "judge": "a copy of full/judge.md",
    "adventure": "a copy of full/adventure.md",
}
"""Jobs that a player may still have a prompt for, and where its words now belong."""


class TooLong(Exception):
    """Even with all that can be cut left out, the request does not fit."""


def size(messages: "Sequence[BaseMessage]") -> int:
    return sum(tokens(message.text) + _MESSAGE_TOKENS for message in messages)


class Prompter:
    def __init__(
        self, own: Path | None, preferences: NarrationPreferences, notify: Callable[[str], None]
    ) -> None:
        self._shipped = templates.load()
        self._own = templates.load(own) if own else {}
        self._preferences = preferences
        self._notify = notify
        for topic, instead in _GONE.items():
            if gone := self._own.pop(topic, None):
                notify(f"{gone.path} is not used any more. Move what you want kept into {instead}.")

    def messages(self, prompt: Prompt, context: int, room: int) -> "list[BaseMessage]":
        """`prompt` in `room` tokens. The prefix is cut by `context` alone, so it never moves."""
        from langchain_core.messages import SystemMessage, merge_message_runs

        # A fifth of a small context, and half of whatever a larger one adds.
        for_world = min(context, _SMALL_CONTEXT) // 5 + max(context - _SMALL_CONTEXT, 0) // 2
        world = briefing.world(prompt.brief, for_world)
        values = {"taste": briefing.wishes(self._preferences), "world": world}
        values["role"] = clip(prompt.role, for_world)
        system = self._usable(prompt.systems, set(values))[0].filled(values)
        # A player's own system prompt does not lose the table's lines and veils, or the role.
        for needed in (values["taste"], values["role"]):
            system += f"\n\n{needed}" * (needed not in system)
        head: list[BaseMessage] = [SystemMessage(system)]
        tail = self._retry(*prompt.refused) if prompt.refused else []
        lore = briefing.lost_lore(prompt.brief, world, prompt.text)
        known = {*prompt.values, *prompt.whole, "context"}
        large = context > _SMALL_CONTEXT
        if prompt.preface:
            head += self.messages(prompt.preface, context, room // 2)[1:]
        for template in self._usable(prompt.topics, known):
            if body := _fitted(template, prompt, lore, room - size(head + tail), large):
                return merge_message_runs(head + body + tail, chunk_separator="\n\n")
        raise TooLong

    @property
    def own(self) -> Mapping[str, Template]:
        return self._own

    def template(self, topic: str, variables: Collection[str]) -> Template:
        """The player's own, if it asks only for these, or else ours."""
        return self._usable([topic], set(variables))[0]

    def has_own(self, *topics: str) -> bool:
        return any(topic in self._own for topic in topics)

    def _retry(self, answer: str, refusal: str) -> "list[BaseMessage]":
        from langchain_core.messages import AIMessage

        values = {"refusal": clip(data(refusal), _REFUSAL_TOKENS)}
        # Some chat templates refuse a second system message, so the engine speaks as the user.
        complaint = self._usable(["retry"], set(values))[0].messages(values)
        return [AIMessage(clip(data(answer), _ECHO_TOKENS) or "{}"), *complaint]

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


def _fitted(
    template: Template, prompt: Prompt, lore: Sequence[str], room: int, large: bool
) -> "list[BaseMessage]":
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
        if large:
            context = briefing.with_background(context, prompt.brief, left)
        messages = template.messages({**values, **prompt.whole, "context": context})
        if size(messages) <= room:
            return messages
        spare -= max(min(size(messages) - room, spare // 2), 20)
    return []
