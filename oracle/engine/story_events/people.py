"""People, and what is said to them."""

from collections.abc import Iterator

from oracle.engine.events import Event
from oracle.engine.names import capital, the
from oracle.engine.record import record
from oracle.engine.telling import Line, NarrationFact
from oracle.engine.world import AnyWorld


@record
class Spoke(Event):
    """Words that are not rolled for. `gist` is the house GM's idea of the reply."""

    type = "spoke"
    who: str
    to: str
    text: str
    attitude: str = ""
    gist: str = ""
    answered: bool = False
    """The reply is settled, and follows as an event of its own."""
    answer: str = ""
    """What they know of the matter. It is on record, so any GM has to give it."""
    verdict: str = ""
    """ "yes" or "no", if that is what `gist` comes to."""

    def apply(self, world: AnyWorld) -> None:
        world.current = self.who

    def lines(self) -> Iterator[Line]:
        yield Line("@", f"({self.who}) {self.text}")

    def narration(self) -> Iterator[NarrationFact]:
        if self.answered:
            return
        if self.to:
            fact = f"{capital(the(self.to))}, who is {self.attitude}, replies to {self.who}."
            slots = {"gist": self.gist, "answer": self.answer, "verdict": self.verdict}
            yield NarrationFact("reply", fact, slots)
        else:
            yield NarrationFact(
                "says", f"{self.who} speaks, to nobody in particular.", {"who": self.who}
            )


@record
class Pressed(Event):
    """Someone was persuaded, deceived or threatened, or was not. The roll came just before."""

    type = "pressed"
    to: str
    yielded: bool

    def narration(self) -> Iterator[NarrationFact]:
        name, kind = the(self.to), "yields" if self.yielded else "refuses"
        yield NarrationFact(kind, f"{capital(name)} {kind}.", {"name": name}, worked=self.yielded)
