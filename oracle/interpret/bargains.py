"""A demand for money. Whoever gives way to one pays, or has promised to."""

from oracle.engine import changes
from oracle.engine.action import Action
from oracle.engine.amounts import Sum
from oracle.engine.entities import PARTY, Person
from oracle.engine.story_state import Story
from oracle.interpret import sums
from oracle.interpret.samples import has_phrase
from oracle.interpret.scene import Part
from oracle.world import ids, ledger
from oracle.world.describe import name_of

_NOW = ("now", "advance", "up front", "upfront", "deposit", "beforehand", "down payment")
_DEMANDS = (
    "half now", "half up front", "half upfront", "half in advance", "half the fee",
    "half of the fee", "an advance", "a deposit", "double the fee", "double the pay", "pay us",
    "pay me", "in advance", "up front", "upfront",
)  # fmt: skip
_OFFERS = ("for you", "pay you", "give you", "yours", "offer", "offers", "bribe", "bribes", "tip")


def demand(story: Story, part: Part, person: Person) -> Action | None:
    """A share of a fee that is on record is paid at once. Anything else becomes their promise."""
    text, name = part.text, name_of(person)
    named, is_now = sums.money_in(story, text), has_phrase(text, _NOW)
    if has_phrase(text, _OFFERS) or not has_phrase(text, _DEMANDS) or "?" in text:
        return None
    theirs = (f.text for f in story.facts.values() if person.id in f.known_by and not f.question)
    fee = next(filter(None, (sums.money_in(story, fact) for fact in theirs if "fee" in fact)), None)
    asked = named or (Sum(fee.count // 2, fee.unit) if fee and has_phrase(text, ["half"]) else None)
    key = ids.fresh(story, f"{person.id} deal")
    if asked and fee and is_now and asked.count <= fee.count:
        paid = Sum(asked.count, asked.unit or fee.unit)
        if not ledger.debt_between(story, PARTY, person.id, paid.unit):
            advance = changes.Promise(key, PARTY, person.id, "an advance on the fee", paid)
            return _deal(
                part, person, f"{name} pays {paid}", changes.Pay(person.id, PARTY, paid), advance
            )
    return _deal(
        part, person, f"{name} promises it", changes.Promise(key, person.id, PARTY, text, named)
    )


def _deal(part: Part, person: Person, gain: str, *effects: changes.Change) -> Action:
    return part.action("press", person.id, manner="deal", arguments=gain, effects=effects)
