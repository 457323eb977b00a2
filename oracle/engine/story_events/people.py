"""People, and what is said to them."""

from collections.abc import Iterator

from oracle.engine.events import Event
from oracle.engine.names import capital, the
from oracle.engine.record import record
from oracle.engine.story_state import Person
from oracle.engine.telling import Line, NarrationFact
from oracle.engine.world import AnyWorld


@record
class PersonRecorded(Event):
    """A person as they now are. `change` says what is new."""

    type = "person_recorded"
    person: Person
    change: str
    met: bool = False
    """They have just come on the scene, so words with no other listener are for them."""

    def apply(self, world: AnyWorld) -> None:
        if self.met:
            world.story.listener = self.person.name
        # Moved to the end, so that the latest people come last.
        world.story.people.pop(self.person.name, None)
        world.story.people[self.person.name] = self.person

    def lines(self) -> Iterator[Line]:
        if self.change:
            yield Line("=>", self.change)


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
    """A lead in `gist` that answers the question. It goes on record, so any GM has to give it."""
    gossip: str = ""
    """The same, where it is no answer to what was asked."""
    verdict: str = ""
    """ "yes" or "no", if that is what `gist` comes to."""

    def apply(self, world: AnyWorld) -> None:
        world.current = self.who
        world.story.listener = self.to or world.story.listener

    def lines(self) -> Iterator[Line]:
        yield Line("@", f"({self.who}) {self.text}")

    def narration(self) -> Iterator[NarrationFact]:
        if self.answered:
            return
        if self.to:
            fact = f"{capital(the(self.to))}, who is {self.attitude}, replies to {self.who}."
            slots = {"gist": self.gist, "answer": self.answer, "gossip": self.gossip}
            yield NarrationFact("reply", fact, slots | {"verdict": self.verdict})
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

    def apply(self, world: AnyWorld) -> None:
        world.story.listener = self.to

    def narration(self) -> Iterator[NarrationFact]:
        name, kind = the(self.to), "yields" if self.yielded else "refuses"
        yield NarrationFact(kind, f"{capital(name)} {kind}.", {"name": name}, worked=self.yielded)
