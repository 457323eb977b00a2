"""Terms put to the foes in the middle of a fight: an `other` action that ends it."""

from collections.abc import Iterator

from oracle.engine.errors import Refusal
from oracle.engine.question import Question
from oracle.engine.reading import Deed
from oracle.rulesets import asking, mercy
from oracle.rulesets.fighting_dice import equipped, rulings
from oracle.rulesets.fighting_dice.rulebook import Rulebook
from oracle.rulesets.fighting_dice.rulings import HeroRuling
from oracle.rulesets.fighting_dice.state import Hero, State, check_up, opponent, standing

_PROSPECTS = {
    "risky": "the foes might agree",
    "fails": "the foes cannot understand, or could never agree",
}


def question(book: Rulebook, world: State, hero: Hero, deed: Deed) -> Question[HeroRuling]:
    check_up(hero)
    if book.house.parley == "off":
        raise Refusal(mercy.NO_PARLEY)
    foe = opponent(world, None)
    able = equipped.unruled(book, world, hero, standing(world)[foe].nature)

    def check(ruling: HeroRuling) -> HeroRuling:
        terms = ruling.terms or "bargain"
        settled = {"effect": "other", "ends": True, "equipped": able, "terms": terms}
        return rulings.check(book, world, hero, ruling.model_copy(update=settled))

    def guesses() -> Iterator[HeroRuling]:
        terms = mercy.terms_in(deed.text)
        deaf = mercy.deaf_to(world.arena, terms, deed.text)
        reason = deaf or "They might agree."
        yield HeroRuling(
            effect="other", prospect="fails" if deaf else "risky", terms=terms, reason=reason
        )

    fields = (
        asking.effect("effect", {"other": "ends the fight on terms"}),
        mercy.TERMS_FIELD,
        asking.difficulty("prospect", _PROSPECTS, "Whether it works"),
    )
    return asking.question("fighting-dice", HeroRuling, deed, fields, check, lambda _: guesses())
