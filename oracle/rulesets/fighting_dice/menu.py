"""A ruling as the GM is asked for it, as the player types it, and as it is shown."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any, get_args

from oracle.engine import words
from oracle.engine.errors import Refusal
from oracle.engine.names import capital, counted, find, match, the
from oracle.engine.question import NONE, Field, Question
from oracle.engine.reading import Deed, Reading
from oracle.engine.ruling import REASON, Preview
from oracle.rulesets.fighting_dice import chances, equipped, holding, rulings
from oracle.rulesets.fighting_dice.events.fights import fells
from oracle.rulesets.fighting_dice.guess import guesses
from oracle.rulesets.fighting_dice.rulebook import Rulebook
from oracle.rulesets.fighting_dice.rulings import Effect, HeroRuling, Prospect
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
    return Question(
        "fighting-dice/ruling",
        HeroRuling,
        (*fields, REASON),
        check=lambda ruling: rulings.check(book, world, hero, ruling),
        guess=lambda read, picks: guesses(book, world, hero, deed, reading, read),
        about={"actor": hero.name, "text": deed.text},
        rules=tuple(rulings.in_words(book, world, hero)),
    )


def _peace_fields() -> Iterator[Field]:
    yield Field(
        "effect", "What it does", {"other": "anything, since no foe is about"}, True, role="effect"
    )
    yield Field("prospect", "Whether it works", _AT_PEACE, key="p", role="difficulty")
    yield Field("danger", "Whether failing would hurt the character's body", _DANGER, key="d")


def _fight_fields(book: Rulebook, world: State, hero: Hero) -> Iterator[Field]:
    foes = standing(world)
    settled = {equipped.by_rule(book, world, hero, each.nature) for each in foes.values()}
    can_fight = hero.fd > 0 and settled != {False}
    effects = {name: does for name, does in _EFFECTS.items() if can_fight or name == "other"}
    armed = {k: v for k, v in _EQUIPPED.items() if None in settled or (k == "yes") in settled}
    targets = dict.fromkeys([*foes, NONE], "")
    gear = dict.fromkeys([*hero.gear, NONE], "")
    yield Field("target", "The foe that it is aimed at, if any", targets, True, "a", role="target")
    yield Field("weapon", "The item that it is done with, if any", gear, key="w")
    yield Field("equipped", "Whether the character is equipped to fight that foe", armed, key="q")
    yield Field("effect", "What success does", effects, True, "e", role="effect")
    yield Field("prospect", "Whether it works", _IN_A_FIGHT, key="p", role="difficulty")
    yield Field("ends", "Whether success stops the whole fight without a blow", _ENDS, key="x")
    yield Field("opens", "Whether success sets up the next attack", _OPENS)


def typed_ruling(typed: Sequence[str]) -> HeroRuling:
    effect = find(typed[0], get_args(Effect)) if typed else None
    if not effect or len(typed) < 2:
        raise Refusal(f"Under the fighting-dice rules, give an effect and a prospect: {ACT_USAGE}")
    given = words.options(typed[2:], ("target", "weapon"), ("unequipped", "danger", "ends"))
    ruling = {
        "effect": effect,
        "prospect": match(typed[1], get_args(Prospect), "prospect"),
        "equipped": not given.pop("unequipped", None),
    }
    return HeroRuling.model_validate(ruling | {k: v for k, v in given.items() if v != NONE})


def again(book: Rulebook, world: State, hero: Hero, earlier: Mapping[str, Any]) -> HeroRuling:
    """The same trick twice is risky, unless the ruling was the player's own, with no words."""
    ruling = HeroRuling.model_validate(earlier)
    described = world.last_tries.get(hero.name, ("",))[0]
    if described and ruling.effect == "fight" and ruling.prospect == "works":
        ruling = ruling.model_copy(update={"prospect": "risky", "reason": "The same trick twice."})
    return rulings.check(book, world, hero, ruling)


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
