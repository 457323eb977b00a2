"""Terms put to the foes in the middle of a fight."""

from collections.abc import Iterator

from oracle.engine.arena import Terms
from oracle.engine.question import Question
from oracle.engine.reading import Deed, Effort, Reading
from oracle.rulesets import asking, mercy
from oracle.rulesets.fray import rulings
from oracle.rulesets.fray.rulebook import Rulebook
from oracle.rulesets.fray.rulings import FrayRuling
from oracle.rulesets.fray.state import Fighter, State
from oracle.world import scenery

_DIFFICULTIES = {
    "hard": "the foes have no reason to agree yet, as is usual",
    "normal": "the foes are losing badly, or are offered what they want",
    "easy": "both of those, or it is the party that surrenders",
    "impossible": "the foes cannot understand, or are told to give up while they are the stronger",
}


def question(
    book: Rulebook, world: State, actor: Fighter, deed: Deed, reading: Reading
) -> Question[FrayRuling]:
    rulings.check_parley(book, world, actor)
    fields = (
        asking.effect("effect", {"parley": "ends the fight on terms"}),
        mercy.TERMS_FIELD,
        asking.tag("skill", actor.skills),
        asking.difficulty("difficulty", _DIFFICULTIES),
    )
    return asking.question(
        "fray",
        FrayRuling,
        deed,
        fields,
        check=lambda ruling: rulings.check(book, world, actor, ruling),
        guess=lambda read: _guesses(world, deed, reading),
        rules=rulings.demands_in_words(world),
    )


def _guesses(world: State, deed: Deed, reading: Reading) -> Iterator[FrayRuling]:
    terms = mercy.terms_in(deed.text)
    difficulty, reason = _difficulty(world, terms, deed.text)
    # An archer who shouts "Drop your bows!" is not shooting.
    skill = reading.tag if reading.intents[0] in ("parley", "scare") else None
    is_a_demand = terms in ("surrender", "leave") and difficulty != "impossible"
    hindered = scenery.hindrance(world, deed.actor, "parley") if is_a_demand else ""
    yield FrayRuling(
        effect="parley",
        terms=terms,
        difficulty=difficulty,
        skill=skill,
        disadvantage=bool(hindered),
        reason=hindered or reason,
    )


def _difficulty(world: State, terms: Terms, text: str) -> tuple[Effort, str]:
    if deaf := mercy.deaf_to(world.arena, terms, text):
        return "impossible", deaf
    if terms == "submit":
        return "easy", "It costs the foes nothing to accept."
    losing = rulings.foes_are_losing(world)
    if terms == "bargain" and mercy.meets_their_want(world.arena, text):
        return "easy" if losing else "normal", "It is what they came for."
    if losing:
        return "normal", "The foes are losing, and know it."
    if terms != "bargain" and rulings.foes_are_stronger(world):
        return "impossible", "Nobody gives up while they are winning. An offer might work."
    return "hard", "The foes still think they can win."
