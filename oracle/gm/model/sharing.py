"""Which part of a turn a small model tells, and which the house GM keeps.

By default it keeps only the job in which at most 1 passage in 20 slips: giving a shape to one deed
that worked. In a fight it loses track of who stands where, and of a failure it invents the price.
"""

from typing import Literal

from oracle.engine.names import capital, the
from oracle.engine.record import record
from oracle.engine.telling import SAID, SHOWN, NarrationFact, Telling

Facts = tuple[NarrationFact, ...]
Job = Literal["whole", "speak", "answer", "deed", "look"]

_PRESSED = ("yields", "refuses")
_ANSWERS = ("yes", "no", "yes_and", "no_and", "yes_but", "no_but")


@record
class Shares:
    first: Facts = ()
    """The house GM tells these before the model is asked."""
    job: Job | None = None
    model: Facts = ()
    last: Facts = ()

    @property
    def extra(self) -> bool:
        """The model only adds to `first`, so nothing is missing if its words are dropped."""
        return self.job == "look"


def divide(telling: Telling, *, fighting: bool, retells: bool) -> Shares:
    """With `retells`, the model is also given fights, scenes, answers and what an author wrote."""
    facts = telling.facts
    if telling.topic == "speak" and not any(fact.kind in _PRESSED for fact in facts):
        # It pads a settled reply, turns a no round, and answers a remark beside the point.
        return _around(facts, "speak", ("reply", SAID)) if retells else Shares(facts)
    if telling.topic == "answer":
        return _around(facts, "answer", _ANSWERS) if retells else Shares(facts)
    if any(fact.worked is False for fact in facts):
        return Shares(facts)
    if retells and telling.topic != "scene":
        return Shares(job="whole", model=facts)
    if _is_one_deed(facts) and not fighting:
        return Shares(job="deed", model=facts)
    return Shares(facts, "look", facts) if retells else Shares(facts)


def lead_in(telling: Telling) -> NarrationFact:
    """Says whose words follow."""
    name = the(telling.speaker)
    return NarrationFact(
        "lead_in", f"{capital(name)} answers.", {"name": name}, traits=(telling.attitude,)
    )


def _around(facts: Facts, job: Job, kinds: tuple[str, ...]) -> Shares:
    """The model gets the first run of facts of those kinds."""
    start = next((at for at, fact in enumerate(facts) if fact.kind in kinds), len(facts))
    end = next((at for at in range(start, len(facts)) if facts[at].kind not in kinds), len(facts))
    if job == "speak":
        end = min(end, start + 1)  # What follows a reply is a turn of the story.
    return Shares(facts[:start], job if end > start else None, facts[start:end], facts[end:])


def _is_one_deed(facts: Facts) -> bool:
    """One that was rolled for and worked, with at most what it turned up."""
    if not facts or any(fact.kind != SHOWN for fact in facts[1:]):
        return False
    deed = facts[0]
    return bool(deed.worked and deed.deed and "who" in deed.slots and deed.kind != "does")
