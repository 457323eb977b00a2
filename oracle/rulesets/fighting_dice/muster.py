"""Foes sized to the party: so many HD for each FD that it has on a fresh morning."""

from oracle.engine.dice import Stream
from oracle.engine.names import counted, find, is_proper, singular
from oracle.engine.ruleset import Danger, Shape
from oracle.rulesets.bestiary import kind_of, known
from oracle.rulesets.fighting_dice import equipped, means
from oracle.rulesets.fighting_dice.rulebook import FoeKind, Rulebook
from oracle.rulesets.fighting_dice.state import State

# About how many foes each shape means, which sets how strong each one is.
_CROWD = {"many": 6, "few": 3, "one": 1}


def muster(
    book: Rulebook, world: State, picks: Stream, danger: Danger, shape: Shape, foe: str = ""
) -> str:
    """The foes as `/fight` reads them."""
    world.lead()
    budget = max(book.dangers[danger] * sum(hero.max_fd for hero in world.up), 1)
    # Past this, a risky action is no harder, and the damage only kills.
    ceiling = max(hero.max_fd for hero in world.up) + list(book.dangers).index(danger) + 1
    wanted = min(max(round(budget / _CROWD[shape]), 1), ceiling)
    name = find(foe, known(book, world), prefix=False)
    if foe and not name:
        name, hd, stats = foe if is_proper(foe) else singular(foe), wanted, f" (HD {wanted})"
    else:
        if not name or _out_of_reach(book, world, kind_of(book, world, name)):
            name = _pick(book, world, picks, wanted)
        hd, stats = kind_of(book, world, name).hd, ""
    alone = shape == "one" or is_proper(name)
    return counted(name, 1 if alone else max(round(budget / hd), 1)) + stats


def _out_of_reach(book: Rulebook, world: State, kind: FoeKind) -> bool:
    return equipped.by_rule(book, world, world.lead(), kind.nature) is False


def _pick(book: Rulebook, world: State, picks: Stream, hd: int) -> str:
    """A kind near that size which someone could fight. Death does not wander the roads."""

    def fit(name: str) -> tuple[bool, bool, int]:
        kind = kind_of(book, world, name)
        armed = kind.nature != "uncanny" or any(
            means.against(book, hero, name, kind)[0] for hero in world.up
        )
        barred = is_proper(name) or _out_of_reach(book, world, kind)
        return barred, not armed, abs(kind.hd - hd) + (kind.hd > hd)

    return min(picks.shuffled(list(book.foes)), key=fit)
