"""The assistant as a GM. It cannot be called, so a question that it has yet to answer pauses."""

from collections import deque
from collections.abc import Callable, Iterator, Mapping
from dataclasses import replace
from typing import Any

from oracle.engine.errors import Refusal
from oracle.engine.question import NONE, P, Proposal, Question
from oracle.engine.telling import Telling, printable
from oracle.gm.check.proposal import sound_prose
from oracle.gm.house.gm import HouseGM
from oracle.gm.model import templates
from oracle.gm.model.prompts import rules_of
from oracle.gm.protocol import Answer, Brief, NarrationPreferences

Decision = Mapping[str, Any] | None
"""The assistant's answer to one question. None leaves it to the house GM."""


class Undecided(Exception):
    def __init__(self, question: dict[str, Any]) -> None:
        self.question = question


class BadDecision(Exception):
    """Not a Refusal, which would refuse the player's line."""


class HostGM:
    retells = True

    def __init__(self, preferences: NarrationPreferences) -> None:
        self._house, self._preferences = HouseGM(preferences), preferences
        self._notices: list[str] = []
        self.decides: Callable[[Question[Any]], bool] = lambda question: False
        self.decisions: deque[Decision] = deque()
        self.told: Telling | None = None

    def propose(self, question: Question[P], brief: Brief) -> Answer[P]:
        house = self._house.propose(question, brief)
        # The player can open a tool call and read it, so the assistant writes no secret.
        if any(part.secret for part in question.fields) or not self.decides(question):
            return house
        if not self.decisions:
            raise Undecided(_shown(question, house.proposal, brief))
        if (decision := self.decisions.popleft()) is None:
            return house
        try:
            return Answer(self._accepted(question, decision, house.proposal, brief), "model")
        except Refusal as refusal:
            raise BadDecision(str(refusal)) from None

    def passes_on(self, question: Question[Any] | None) -> bool:
        """Whether the house GM's answer will stand, so that no full brief is needed."""
        is_declined = bool(self.decisions) and self.decisions[0] is None
        return is_declined or not (question and self.decides(question))

    def _accepted(
        self, question: Question[P], decision: Mapping[str, Any], house: P, brief: Brief
    ) -> P:
        fields = {part.name: part for part in question.fields}
        if strange := [name for name in decision if name not in fields]:
            raise Refusal(f"There is no field '{strange[0][:40]}'. There is {', '.join(fields)}.")
        prose = {name: "" for name, part in fields.items() if not part.options}
        answer = {**prose, **_choices(question, house), **decision}
        for name in prose:
            if not isinstance(answer[name], str):
                raise Refusal(f"{name}: give a string.")
            written = answer[name] = " ".join(printable(answer[name]).split())
            known = replace(brief, secrets=())
            if sound_prose(fields[name], answer, question, known, self._preferences) != written:
                raise Refusal(
                    f"{name}: keep it short, with no numbers, and tell of nothing that has not "
                    "happened."
                )
        return question.accept(answer)

    def narrate(self, telling: Telling, brief: Brief) -> Iterator[str]:
        """The house GM's words stand in the transcript until the assistant gives its own."""
        self.told = telling
        return self._house.narrate(telling, brief)

    def notices(self) -> list[str]:
        told, self._notices = self._notices, []
        return told

    def status(self) -> str:
        return "Your assistant is the GM, through MCP."

    def wake(self) -> None:
        """There is no server to try again."""

    def close(self) -> None:
        """It holds nothing."""


def _choices(question: Question[Any], proposal: Proposal) -> dict[str, str]:
    def spelled(value: object) -> str:
        return ("yes" if value else "no") if isinstance(value, bool) else str(value or NONE)

    values = proposal.model_dump()
    return {part.name: spelled(values.get(part.name)) for part in question.fields if part.options}


def _shown(question: Question[Any], house: Proposal, brief: Brief) -> dict[str, Any]:
    template = templates.load().get(question.topic)
    return {
        "for": "gm",
        "question": template.text.partition("{")[0].strip() if template else "Decide these.",
        "about": dict(question.about),
        "situation": list(brief.situation),
        "remembered": list(brief.recalled),
        "fields": {
            part.name: {"asks": part.asks, "options": dict(part.options) or "brief prose"}
            for part in question.fields
        },
        "rules": rules_of(question),
        "suggested": _choices(question, house),
    }
