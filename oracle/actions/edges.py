"""What earlier deeds have left on record that makes this one a step easier or harder."""

from typing import NamedTuple

from oracle.actions.context import Risk
from oracle.engine import changes
from oracle.engine.entities import Person, Thing
from oracle.engine.keywords import keywords
from oracle.engine.names import capital
from oracle.engine.reading import Effort, Reading
from oracle.engine.story_state import Story
from oracle.engine.turn import AnyTurn
from oracle.world import reach
from oracle.world.apply import change
from oracle.world.describe import is_now, name_of

TRAP, DISGUISED, HIDING = "trap", "disguised", "in hiding"
CAUGHT_LYING = "caught the party in a lie"
GAIN = "gain"
"""The `question` of a fact that says, in the player's or the GM's own words, what a deed won."""
_STEPS: tuple[Effort, ...] = ("easy", "normal", "hard")
_LATEST = 50


class Edge(NamedTuple):
    why: str
    step: int = -1
    spent: tuple[changes.Change, ...] = ()
    """What using it does, whatever the roll."""

    @property
    def reason(self) -> str:
        return f"{'Easier' if self.step < 0 else 'Harder'} for this: {self.why}"

    def moved(self, effort: Effort) -> Effort:
        return _STEPS[max(0, min(_STEPS.index(effort) + self.step, len(_STEPS) - 1))]


def disguises_of(person: Person) -> tuple[str, ...]:
    return tuple(state for state in person.states if state.startswith(DISGUISED))


def show_themselves(turn: AnyTurn) -> None:
    """Nobody stays in hiding who walks off, or speaks up."""
    hiding = (each for each in reach.characters_here(turn.world.story) if each.is_(HIDING))
    change(turn, *[changes.Set(each.id, drop=(HIDING,)) for each in hiding])


def edge_for(story: Story, risk: Risk, reading: Reading) -> Edge | None:
    """Only one counts."""
    if reading.effort not in _STEPS or risk.who not in story.party:
        return None
    actor, intent = story.the(story.party[risk.who], Person), reading.intents[0]
    other, said = story.get(risk.to or risk.about, Person), keywords(risk.quote)
    is_a_blow = intent in ("trick", "strike", "sweep") or bool(other and not risk.to)
    edge = (
        _trap(story, risk, said, is_a_blow)
        or (_with_them(story, other) if other and risk.to else None)
        or _of_the_actor(actor, risk, reading, is_a_blow)
        or _gained(story, said)
    )
    if edge and is_a_blow and actor.is_(HIDING):
        return edge._replace(spent=(*edge.spent, changes.Set(actor.id, drop=(HIDING,))))
    return edge


def _trap(story: Story, risk: Risk, said: set[str], is_a_blow: bool) -> Edge | None:
    if any(TRAP in getattr(each, "traits", ()) for each in risk.success.changes):
        return None
    for thing in story.at(story.here, Thing):
        if thing.has(TRAP) and thing.is_("set") and (is_a_blow or said & keywords(thing.name)):
            sprung = changes.Set(thing.id, ("sprung",))
            return Edge(is_now(thing, "set"), spent=(sprung,))
    return None


def _with_them(story: Story, person: Person) -> Edge | None:
    if person.is_("captive"):
        return Edge(is_now(person, "your captive"))
    if CAUGHT_LYING in person.memory:
        return Edge(f"{capital(name_of(person))} has {CAUGHT_LYING}.", step=1)
    facts = story.latest_facts(_LATEST * 4)
    lies = (f for f in reversed(facts) if f.lie and f.question == "deed" and person.id in f.about)
    return next((Edge(lie.text) for lie in lies), None)


def _of_the_actor(actor: Person, risk: Risk, reading: Reading, is_a_blow: bool) -> Edge | None:
    intent = reading.intents[0]
    if any(getattr(each, "id", "") == actor.id for each in risk.success.changes):
        return None
    is_stealth = reading.agile and not reading.risky
    if actor.is_(HIDING) and (
        is_a_blow or is_stealth or (intent == "search" and not risk.searching)
    ):
        return Edge(is_now(actor, HIDING))
    if (guises := disguises_of(actor)) and (risk.to or is_stealth or intent == "parley"):
        return Edge(is_now(actor, guises[0]))
    return None


def _gained(story: Story, said: set[str]) -> Edge | None:
    """A gain in this place that the deed's words lean on."""
    said = said - keywords(" ".join(story.party))
    for fact in reversed(story.latest_facts(_LATEST)):
        if fact.question == GAIN and story.here in fact.about and said & keywords(fact.text):
            return Edge(f"{capital(fact.text).rstrip('.')}.")
    return None
