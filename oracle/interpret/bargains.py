"""A demand for money. Whoever gives way to one pays, or has promised to."""

from oracle.engine import changes
from oracle.engine.amounts import Sum
from oracle.engine.entities import PARTY, Person
from oracle.engine.story_state import Story
from oracle.interpret.sums import money_in
from oracle.world import describe, ids, ledger

_NOW = ("now", "advance", "up front", "upfront", "deposit", "beforehand", "down payment")
_DEMANDS = ("half", "pay us", "pay me", "advance", "up front", "upfront", "deposit", "double")
_OFFERS = ("you get", "for you", "pay you", "give you", "yours", "offer", "bribe", "i pay")


def terms(story: Story, person: Person, text: str) -> tuple[changes.Change, ...]:
    """What it comes to if they agree. Nothing, if the words ask for no money."""
    said = f" {' '.join(text.lower().translate(describe.PUNCTUATION).split())} "

    def has(phrases: tuple[str, ...]) -> bool:
        return any(f" {phrase} " in said for phrase in phrases)

    named = money_in(story, text)
    if has(_OFFERS) or not (has(_DEMANDS) or (named and has(_NOW))):
        return ()
    if not (named or has(_NOW) or has(("fee", "pay", "money"))):
        return ()
    theirs = (f.text for f in story.facts.values() if person.id in f.known_by and "fee" in f.text)
    fee = next(filter(None, (money_in(story, fact) for fact in theirs)), None)
    asked = named or (Sum(fee.count // 2, fee.unit) if fee and has(("half",)) else None)
    key = ids.fresh(story, f"{person.id} deal")
    is_new = asked and not ledger.debt_between(story, PARTY, person.id, asked.unit)
    if asked and fee and is_new and has(_NOW) and asked.count <= fee.count:
        advance = changes.Promise(key, PARTY, person.id, "an advance on the fee", asked)
        return changes.Pay(person.id, PARTY, asked), advance
    return (changes.Promise(key, person.id, PARTY, text, named),)
