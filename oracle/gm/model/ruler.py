"""Putting a question to a model, and letting in only what the engine accepts."""

from collections.abc import Mapping, Sequence
from copy import copy
from dataclasses import replace
from typing import Any

from oracle.engine.errors import Refusal
from oracle.engine.question import Field, P, Question
from oracle.gm.check.proposal import sound_prose
from oracle.gm.model import prompts
from oracle.gm.model.lean import asked, blend
from oracle.gm.model.model import Model
from oracle.gm.model.replies import answer_in
from oracle.gm.model.schema import reply_tokens, schema
from oracle.gm.protocol import GM, Answer, Brief, NarrationPreferences

# A ruling should be the same each time; a question that is mostly prose should not.
_STEADY, _INVENTIVE = 0.0, 0.8


class Ruler:
    def __init__(self, model: Model, house: GM, preferences: NarrationPreferences) -> None:
        self._model = model
        self._house = house
        self._preferences = preferences

    def full(self, question: Question[P], brief: Brief) -> Answer[P]:
        return self._ask(question, question.fields, brief, None)

    def lean(self, question: Question[P], brief: Brief, house: Answer[P]) -> Answer[P]:
        """The model's few choices, laid over the house GM's proposal."""
        return self._ask(question, asked(question), brief, house)

    def _ask(
        self, question: Question[P], fields: Sequence[Field], brief: Brief, house: Answer[P] | None
    ) -> Answer[P]:
        """Raises the engine's second refusal."""
        lean = house is not None
        prompt = prompts.for_question(question, fields, brief, lean=lean)
        shape = schema(fields, bounded=self._model.endpoint.local)
        inventive = sum(not part.options for part in fields) * 2 >= len(fields)
        while True:
            *_, (_, reply) = self._model.reply(
                prompt, shape, reply_tokens(fields), _INVENTIVE if inventive else _STEADY
            )
            try:
                answer = answer_in(reply, [part.name for part in fields])
                return self._accept(question, _complete(answer, fields), brief, house)
            except Refusal as refusal:
                if prompt.refused:
                    raise
                prompt = replace(
                    prompt, refused=(self._model.endpoint.scrub(reply.text), str(refusal))
                )

    def _accept(
        self, question: Question[P], answer: dict[str, Any], brief: Brief, house: Answer[P] | None
    ) -> Answer[P]:
        struck = []
        for part in question.fields:
            if not part.options and isinstance(written := answer.get(part.name), str):
                answer[part.name] = self._model.endpoint.scrub(written)
                answer[part.name] = sound_prose(part, answer, question, brief, self._preferences)
                if written.strip() and not answer[part.name]:
                    struck.append(part.name)
        if house:
            return blend(question, house, answer, fighting=any(brief.cast.foes.values()))
        if not struck:
            return Answer(question.accept(answer), "model")
        if any(part.options for part in question.fields):
            return Answer(self._with_house_prose(question, answer, struck, brief), "model")
        raise Refusal(
            f"{struck[0]}: use no numbers or secrets, and tell of nothing that has not happened."
        )

    def _with_house_prose(
        self, question: Question[P], answer: Mapping[str, Any], struck: Sequence[str], brief: Brief
    ) -> P:
        """The house GM's words fit only a proposal of its own with the same choices."""
        house = self._house.propose(question, replace(brief, picks=copy(brief.picks)))
        choices = {part.name for part in question.fields if part.options}
        for proposal in (house.proposal, *house.others):
            words = proposal.model_dump(include=set(struck))
            mended = question.accept({**answer, **words})
            if mended.model_dump(include=choices) == proposal.model_dump(include=choices):
                return mended
        return question.accept(answer)


def _complete(answer: dict[str, Any], fields: Sequence[Field]) -> dict[str, Any]:
    """No choice may be left to a default, and none may be a number or a list."""
    for part in fields:
        if part.options and part.name not in answer:
            raise Refusal(f"{part.name}: this key is missing.")
        if not isinstance(answer.get(part.name), str | bool | None):
            raise Refusal(f"{part.name}: give a string.")
        if not part.options and answer.get(part.name) is None:
            answer[part.name] = ""
    return answer
