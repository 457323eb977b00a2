"""The GM that is always there."""

from collections.abc import Iterator
from contextlib import suppress

from oracle.engine.errors import Refusal
from oracle.engine.question import P, Question
from oracle.engine.telling import Telling
from oracle.gm.house import precedents
from oracle.gm.house.narrator import Narrator
from oracle.gm.house.reader import read
from oracle.gm.protocol import Answer, Brief, NarrationPreferences

_OTHERS = 3


class HouseGM:
    retells = False

    def __init__(self, preferences: NarrationPreferences | None = None) -> None:
        self._narrator = Narrator(preferences or NarrationPreferences())

    def propose(self, question: Question[P], brief: Brief) -> Answer[P]:
        legal, refusal = [], Refusal("The house GM finds no legal answer.")
        for guess in question.guess(read, brief.picks):
            try:
                legal.append(question.check(guess))
            except Refusal as error:
                refusal = error
            if legal and (question.sure or len(legal) > _OTHERS):
                break
        if not legal:
            raise refusal
        about = question.about
        if earlier := precedents.recall(
            brief.precedents, about.get("actor", ""), about.get("text", "")
        ):
            # What is found and what is risked belong to the moment; the rest is the precedent.
            keyed = {
                f.name: earlier[f.name]
                for f in question.fields
                if f.key and f.name != "cost" and f.name in earlier
            }
            with suppress(Refusal):
                changes = keyed | {"reason": "As you ruled before."}
                return Answer(question.accept(legal[0].model_dump() | changes), "house")
        return Answer(legal[0], "house", question.sure, tuple(legal[1:]))

    def narrate(self, telling: Telling, brief: Brief) -> Iterator[str]:
        return self._narrator.tell(telling, brief)

    def notices(self) -> list[str]:
        return []

    def status(self) -> str:
        return "The house GM is playing."

    def wake(self) -> None:
        """There is no server to try again."""

    def close(self) -> None:
        """It holds nothing."""
