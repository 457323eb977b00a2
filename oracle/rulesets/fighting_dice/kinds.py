"""Which kind of foe the player means, and the numbers of a new one."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any, get_args

from oracle.engine import notation
from oracle.engine.dice import Stream
from oracle.engine.errors import Refusal
from oracle.engine.events import KindLearned
from oracle.engine.foes import Group
from oracle.engine.names import match
from oracle.engine.question import Field, Proposal, Question
from oracle.engine.reading import Reader
from oracle.engine.words import whole
from oracle.rulesets import bestiary
from oracle.rulesets.fighting_dice import means
from oracle.rulesets.fighting_dice.rulebook import FoeKind, Nature, Rulebook
from oracle.rulesets.fighting_dice.state import HeroTurn, State

_STAT = re.compile(
    r"\s*(?:hd ?[:=]? ?(?P<hd>[-+0-9./]+)|(?P<dice>[-+0-9./]+) ?hd"
    r"|(?:damage|dmg) ?[:=]? ?(?P<damage>[0-9d]+(?: ?[-+] ?[0-9d]+)*)"
    r"|(?P<roll>[0-9]*d[0-9]+(?:[-+][0-9]+)?)(?: damage| dmg)?"
    rf"|(?:nature ?[:=]? ?)?(?P<nature>{'|'.join(get_args(Nature))})"
    r"|(?P<armored>armou?red)|weak to (?P<weak_to>.+))(?!\w)",
    re.IGNORECASE,
)
_EXAMPLES = "(HD 2), (HD 1, damage d6) or (HD 4, uncanny, weak to water)"
_NATURES: dict[Nature, str] = {
    "mundane": "good weapons and armor would do",
    "uncanny": "needs the right means, as a ghost or a fire elemental does",
    "mind": "exists only in someone's mind",
    "death": "Death in person",
    "tide": "a policy, public opinion or prejudice",
}


class Rating(Proposal):
    stature: str
    nature: Nature


def identify(book: Rulebook, turn: HeroTurn, group: Group) -> str:
    """The kind's name. A new kind is remembered for the rest of the session."""
    world = turn.world
    name, kind = sized_up(book, world, group)
    old = world.kinds.get(name) or book.foes.get(name)
    bestiary.check_not_a_friend(world, name)
    if not old and not group.stats:
        kind = _rated(book, turn, group)
    present = world.fight.foes.get(name) if world.fight else None
    numbers = (kind.hd, book.damage(kind), kind.nature)
    if present and (present.hd, present.damage, present.nature) != numbers:
        raise bestiary.name_in_use(name)
    if kind != old:
        turn.emit(KindLearned(name, kind))
    return name


def sized_up(book: Rulebook, world: State, group: Group) -> tuple[str, FoeKind]:
    """The name and numbers of a group, asking nobody: as stated, as known, or by its name."""
    name, old = bestiary.meant(book, world, group)
    if not group.stats:
        return name, old or by_name(book, name)
    if model := bestiary.model_for(book, world, group):
        return name, model
    stats = read_stats(group.stats)
    if "hd" not in stats and not old:
        raise Refusal(f"'{group.name}' needs its HD, such as {_EXAMPLES}.")
    # New HD bring the chart's damage, whatever the bestiary says of the kind.
    fresh: dict[str, Any] = {"damage": None} if "hd" in stats else {}
    return name, replace(old or FoeKind(hd=1), **fresh | stats)


def read_stats(parts: Sequence[str]) -> dict[str, Any]:
    stats: dict[str, Any] = {}
    for part in parts:
        if re.search(r"\b(level|lvl|force)\b", part, re.IGNORECASE):
            raise Refusal(f"Levels and FORCE belong to the fray rules. Here, give {_EXAMPLES}.")
        if rest := _STAT.sub("", part).strip():
            raise Refusal(f"'{rest[:60]}' is not understood. Give {_EXAMPLES}.")
        for found in _STAT.finditer(part):
            stats |= _stat(str(found.lastgroup), found[str(found.lastgroup)].lower())
    return stats


def _stat(key: str, value: str) -> dict[str, Any]:
    if key in ("hd", "dice"):
        return {"hd": whole(value, "HD", 1)}
    if key in ("damage", "roll"):
        notation.parse(value)
        return {"damage": value}
    if key == "weak_to":
        return {"weak_to": tuple(re.split(r" or | and |/", value))}
    return {key: True if key == "armored" else value}


def by_name(book: Rulebook, name: str) -> FoeKind:
    """The house GM's guess at something that it knows only by name."""
    rating = _guess(book, name)
    return FoeKind(hd=book.statures[rating.stature].hd, nature=rating.nature)


def _guess(book: Rulebook, name: str) -> Rating:
    least = min(book.statures, key=lambda stature: book.statures[stature].hd)
    like = bestiary.statures_like(name, book.statures)
    return Rating(stature=next(like, least), nature=means.nature_of(book, name))


def _rated(book: Rulebook, turn: HeroTurn, group: Group) -> FoeKind:
    """The GM proposes HD and a nature, and the player confirms them."""
    prompt = bestiary.new_foe_prompt(book, turn, group, "HD 2")
    rating = turn.ask(_question(book, group.new_name()))
    sizes = [FoeKind(hd=stature.hd) for stature in book.statures.values()]
    shown = [f"HD {size.hd}, damage {book.damage(size)}" for size in sizes]
    size = sizes[turn.player.choose(prompt, shown, list(book.statures).index(rating.stature))]
    natures = list(_NATURES)
    shown = [f"{nature}: {meaning}" for nature, meaning in _NATURES.items()]
    chosen = turn.player.choose("What is its nature?", shown, natures.index(rating.nature))
    return replace(size, nature=natures[chosen])


def _question(book: Rulebook, name: str) -> Question[Rating]:
    def check(rating: Rating) -> Rating:
        return Rating(stature=match(rating.stature, book.statures, "stature"), nature=rating.nature)

    def guess(read: Reader, picks: Stream) -> Iterator[Rating]:
        yield _guess(book, name)

    fields = (
        bestiary.stature_field(name, book.statures),
        Field("nature", "What it takes to fight it", {str(n): m for n, m in _NATURES.items()}),
    )
    return Question("fighting-dice/foe", Rating, fields, check, guess, {"foe": name})
