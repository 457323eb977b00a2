"""A ruling as the GM is asked for it, and as it is shown."""

from collections.abc import Iterator

from oracle.engine.names import capital, counted, the
from oracle.engine.question import NONE, Field, Question
from oracle.engine.reading import Deed, Reading
from oracle.engine.ruling import Preview
from oracle.rulesets import asking
from oracle.rulesets.fighting_dice import chances, equipped, holding, rulings
from oracle.rulesets.fighting_dice.events.fights import fells
from oracle.rulesets.fighting_dice.guess import guesses
from oracle.rulesets.fighting_dice.rulebook import Rulebook
from oracle.rulesets.fighting_dice.rulings import HeroRuling
from oracle.rulesets.fighting_dice.state import (
    Hero,
    State,
    check_up,
    opponent,
    protection,
    standing,
)
from oracle.rulesets.mercy import TERMS

ACT_USAGE = (
    "/act WHO fight|other works|risky|fails [target=FOE] [weapon=ITEM] [unequipped] [danger] [ends]"
)
_EFFECTS = {
    "fight": "tries to take one foe down, and never more, however wide the stunt; only for a "
    "character who is equipped for that foe",
    "other": "anything else: a trick, a move, talk, flight, or an attack that cannot hurt this foe",
}
_IN_A_FIGHT = {
    "risky": "the foe fights back or could stop it, as is usual; also a trick used before",
    "works": "an advantage established earlier in play makes it sure, or no foe could stop it",
    "fails": "it cannot work, such as a torch against a fire elemental",
}
_AT_PEACE = {
    "risky": "it could go either way",
    "works": "nothing stands in the way, or the character's skill makes it sure",
    "fails": "beyond this character",
}
_EQUIPPED = {
    "yes": "what they use could really hurt this foe; an uncanny one needs its weakness or magic",
    "no": "it could not, so the effect must be other",
}
_ENDS = {"no": "", "yes": "a bargain, a surrender, a rout or a getaway; it must be risky"}
_OPENS = {
    NONE: "",
    "trick": "it wrong-foots a foe, or helps an ally",
    "position": "it gains high ground or cover",
}
_DANGER = {"no": "", "yes": "a fall, a trap, a fire, deep water"}


def question(
    book: Rulebook, world: State, hero: Hero, deed: Deed, reading: Reading
) -> Question[HeroRuling]:
    check_up(hero)
    fields = _fight_fields(book, world, hero) if standing(world) else _peace_fields()
    return asking.question(
        "fighting-dice",
        HeroRuling,
        deed,
        fields,
        check=lambda ruling: rulings.check(book, world, hero, ruling),
        guess=lambda read: guesses(book, world, hero, deed, reading, read),
        rules=rulings.in_words(book, world, hero),
    )


def _peace_fields() -> Iterator[Field]:
    yield asking.effect("effect", {"other": "anything, since no foe is about"})
    yield asking.difficulty("prospect", _AT_PEACE, "Whether it works")
    yield Field("danger", "Whether failing would hurt the character's body", _DANGER, key="d")


def _fight_fields(book: Rulebook, world: State, hero: Hero) -> Iterator[Field]:
    foes = standing(world)
    settled = {equipped.by_rule(book, world, hero, each.nature) for each in foes.values()}
    can_fight = hero.fd > 0 and settled != {False}
    effects = {name: does for name, does in _EFFECTS.items() if can_fight or name == "other"}
    armed = {k: v for k, v in _EQUIPPED.items() if None in settled or (k == "yes") in settled}
    gear = dict.fromkeys([*hero.gear, NONE], "")
    yield asking.target("target", "The foe that it is aimed at, if any", [*foes, NONE])
    yield Field(
        "weapon",
        "The item that it is done with. None if the deed names none, or uses the scenery",
        gear,
        key="w",
    )
    yield Field("equipped", "Whether the character is equipped to fight that foe", armed, key="q")
    yield asking.effect("effect", effects)
    yield asking.difficulty("prospect", _IN_A_FIGHT, "Whether it works")
    yield Field("ends", "Whether success stops the whole fight without a blow", _ENDS, key="x")
    yield Field("opens", "Whether success sets up the next attack", _OPENS)


def preview(book: Rulebook, world: State, hero: Hero, ruling: HeroRuling) -> Preview:
    foe = opponent(world, ruling.target)
    parts, chance = [capital(ruling.prospect)], float(ruling.prospect == "works")
    if ruling.prospect == "risky":
        needs = rulings.needs(book, world, hero, foe)
        parts, chance = [f"Risky, {needs}+ on a d6"], float(chances.at_least(needs))
    if foe and not ruling.equipped:
        parts.append(f"not equipped for {the(foe)}")
    if ruling.effect == "fight":
        parts += [ruling.weapon] if ruling.weapon else []
    price = _price(book, world, hero, ruling, foe)
    # A sure failure has no "if" about its price.
    parts.append(price if ruling.prospect == "fails" else _promise(world, ruling, foe))
    json = ruling.model_dump(include={"effect", "prospect", "equipped", "target", "weapon"})
    json |= {"danger": ruling.danger, "ends": ruling.ends, "difficulty": ruling.prospect}
    json |= {"skill": None, "hampered": False}
    return Preview(" · ".join(filter(None, parts)), chance, price, json, ruling.effect == "fight")


def _promise(world: State, ruling: HeroRuling, foe: str) -> str:
    if not foe:
        return ""
    if ruling.terms:
        return TERMS[ruling.terms]
    if ruling.effect == "other":
        return "ends the fight" if ruling.ends else "fells nobody"
    foes = standing(world)[foe]
    return f"{fells(foes.nature)} {counted(foe, 1) if foes.standing > 1 else the(foe)}"


def _price(book: Rulebook, world: State, hero: Hero, ruling: HeroRuling, foe: str) -> str:
    covered = ruling.effect == "other" and holding.covers(world, hero)
    if ruling.prospect == "works" or covered or not (foe or ruling.danger):
        return ""
    dice = standing(world)[foe].damage if foe else book.rolls.danger
    armor = f" less {protection(book, hero)} armor" * (protection(book, hero) > 0)
    bare = "" if ruling.equipped and hero.fd else ", with no FD against it"
    return f"{hero.name} takes {dice} damage{armor}{bare}"
