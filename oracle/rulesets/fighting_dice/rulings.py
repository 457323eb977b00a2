"""Rulings on actions, and which are legal."""

from collections.abc import Iterator
from typing import Literal, Self

from oracle.engine.errors import Refusal
from oracle.engine.names import find, match, the
from oracle.engine.ruling import Ruling
from oracle.rulesets.fighting_dice import equipped
from oracle.rulesets.fighting_dice.rulebook import Rulebook
from oracle.rulesets.fighting_dice.state import BLINDED, Hero, State, check_up, opponent, standing

Effect = Literal["fight", "other"]
Prospect = Literal["works", "risky", "fails"]


class HeroRuling(Ruling):
    effect: Effect
    prospect: Prospect
    equipped: bool = True
    target: str | None = None
    """A kind of foe."""
    weapon: str | None = None
    danger: bool = False
    """With no foe about, failing hurts."""
    ends: bool = False
    """If this `other` action works, the fight is over."""
    opens: Literal["trick", "position"] | None = None
    """If this `other` action works, it leaves a mark that the next attack can use."""

    def repeated(self) -> Self:
        if self.effect != "fight" or self.prospect != "works":
            return self
        return self.model_copy(update={"prospect": "risky", "reason": "The same trick twice."})


def check(book: Rulebook, world: State, hero: Hero, ruling: HeroRuling) -> HeroRuling:
    """The ruling with its names in full, or a refusal that says which rule it breaks."""
    check_up(hero)
    target = _target(world, ruling.target)
    foe = opponent(world, target)
    settled = {
        "target": foe if foe and ruling.effect == "fight" else target,
        "weapon": ruling.weapon and match(ruling.weapon, hero.gear, f"item of {hero.name}'s"),
        "equipped": _equipped(book, world, hero, foe, ruling.equipped),
        "danger": ruling.danger and not foe,
        "ends": ruling.ends and ruling.effect == "other" and bool(foe),
    }
    ruling = ruling.model_copy(update=settled)
    if ruling.terms and not ruling.ends:
        raise Refusal("Only an action that ends a fight has terms.")
    if ruling.effect == "fight":
        _check_fight(book, world, hero, ruling, foe)
    if ruling.ends and ruling.prospect == "works":
        raise Refusal("An action that ends the fight is at least risky.")
    return ruling


def in_words(book: Rulebook, world: State, hero: Hero) -> Iterator[str]:
    """What `check` asks of a ruling now, for a GM to read."""
    for kind, foes in standing(world).items():
        settled = equipped.by_rule(book, world, hero, foes.nature)
        if settled is not None:
            yield f"Against {the(kind)}, equipped is {'yes' if settled else 'no'}."
        if foes.hd > hero.fd or BLINDED in hero.conditions:
            yield f"Fighting {the(kind)} is risky at best, never works."
    if world.fight:
        yield "fight needs equipped to be yes. Only other can end the fight, and is then risky."


def needs(book: Rulebook, world: State, hero: Hero, foe: str) -> int:
    """The face on which a risky action works."""
    over = max(standing(world)[foe].hd - hero.fd, 0) if foe else 0
    return min(book.rolls.risky_on + over, book.rolls.risky_at_worst)


def _target(world: State, typed: str | None) -> str | None:
    """An action for an ally, or with no foe about, has no target as the rules mean it."""
    kinds, allies = list(standing(world)), [hero.name for hero in world.party]
    if not typed or not kinds:
        return None
    if not find(typed, kinds) and find(typed, allies):
        return None
    return match(typed, kinds, "standing foe")


def _equipped(book: Rulebook, world: State, hero: Hero, foe: str, ruled: bool) -> bool:
    if not foe:
        return ruled
    nature = standing(world)[foe].nature
    settled = equipped.by_rule(book, world, hero, nature)
    if settled and not ruled:
        ability = equipped.title(book.hero.powers.get(nature, "iron fist"))
        raise Refusal(f"With {ability}, {hero.name} is always equipped against {the(foe)}.")
    return ruled if settled is None else settled


def _check_fight(book: Rulebook, world: State, hero: Hero, ruling: HeroRuling, foe: str) -> None:
    if not foe:
        raise Refusal("There is no foe to fight, so this is 'other'. /fight FOES starts a fight.")
    foes = standing(world)[foe]
    if not hero.fd:
        raise Refusal(f"{hero.name} has no FD, and so can take only 'other' actions.")
    if not ruling.equipped:
        power = book.hero.powers.get(foes.nature)
        lack = f" without {equipped.title(power)}" if power else ""
        raise Refusal(
            f"{hero.name} is not equipped to fight {the(foe)}{lack}, "
            "and so can take only 'other' actions."
        )
    if ruling.prospect == "works" and foes.hd > hero.fd:
        raise Refusal(
            f"Fighting {the(foe)} (HD {foes.hd}) with {hero.fd} FD is risky at best, never 'works'."
        )
    if ruling.prospect == "works" and BLINDED in hero.conditions:
        raise Refusal(f"{hero.name} is blinded, so fighting is risky at best, never 'works'.")
