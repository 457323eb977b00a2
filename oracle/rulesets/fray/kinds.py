"""Which kind of foe the player means, and the numbers of a new one."""

import re
from collections.abc import Iterator
from dataclasses import replace

from oracle.engine import limits
from oracle.engine.dice import Stream
from oracle.engine.errors import Refusal
from oracle.engine.events import KindLearned
from oracle.engine.foes import Group
from oracle.engine.names import match
from oracle.engine.patterns import lazy_regex
from oracle.engine.question import Proposal, Question
from oracle.engine.reading import Reader
from oracle.engine.words import whole
from oracle.rulesets import bestiary
from oracle.rulesets.fray.rulebook import FoeKind, Rulebook
from oracle.rulesets.fray.state import FrayTurn

_STAT = lazy_regex(r"(level|lvl|force|dmg|damage) ?[:=]? ?([0-9.+-]+)", re.IGNORECASE)
_SPELLINGS = {"lvl": "level", "damage": "dmg"}


class Rating(Proposal):
    stature: str


def identify(book: Rulebook, turn: FrayTurn, group: Group) -> str:
    """The kind's name. A new kind is remembered for the rest of the session."""
    world = turn.world
    name, old = bestiary.meant(book, world, group)
    if old and not group.stats:
        return name
    bestiary.check_not_a_friend(world, name)
    if not (kind := bestiary.model_for(book, world, group)):
        kind = _stated(book, group, old) if group.stats else _rated(book, turn, group)
    if old and book.numbers(old) == book.numbers(kind):
        return name
    if (fight := world.fight) and (
        name in fight.ranks or any(name in dict(wave) for wave in fight.reserve)
    ):
        raise bestiary.name_in_use(name)
    turn.emit(KindLearned(name, kind))
    return name


def _stated(book: Rulebook, group: Group, old: FoeKind | None) -> FoeKind:
    text = " ".join(group.stats)
    stats = {_SPELLINGS.get(k.lower(), k.lower()): v for k, v in _STAT.findall(text)}
    if re.search(r"\bHD\b", text, re.IGNORECASE):
        raise Refusal(
            "HD belong to the fighting-dice rules. Here, give (level 2) or FORCE and DMG."
        )
    if rest := _STAT.sub("", text).strip():
        raise Refusal(f"'{rest[:60]}' is not understood. Give (level 2) or (FORCE 9, DMG 5).")
    if "level" in stats:
        level = whole(stats["level"], "A foe's level", 1, len(book.levels.force))
        force, dmg = book.numbers(FoeKind(level=level))
    elif old:
        force, dmg = book.numbers(old)
    elif len(stats) < 2:
        raise Refusal(f"'{group.name}' needs a level, or both FORCE and DMG.")
    force = read_force(stats["force"]) if "force" in stats else force
    dmg = whole(stats["dmg"], "DMG") if "dmg" in stats else dmg
    return replace(old or FoeKind(level=1), force=force, dmg=dmg, level=None)


def read_force(text: str) -> float:
    if not re.fullmatch(r"[0-9]{0,9}\.?[0-9]{1,6}", text) or not 0 < float(text) <= limits.STAT:
        raise Refusal(f"FORCE must be above 0 and at most {limits.STAT:,}, not '{text[:30]}'.")
    return max(float(text), 0.01)


def _rated(book: Rulebook, turn: FrayTurn, group: Group) -> FoeKind:
    """The GM proposes a level, and the player confirms it."""
    prompt = bestiary.new_foe_prompt(book, turn, group, "level 2")
    proposed = book.statures[turn.ask(_question(book, group.new_name())).stature].level
    charts = zip(book.levels.force, book.levels.dmg, strict=True)
    levels = [f"level {n}: FORCE {f}, DMG {d}" for n, (f, d) in enumerate(charts, 1)]
    return FoeKind(level=turn.player.choose(prompt, levels, min(proposed, len(levels)) - 1) + 1)


def _question(book: Rulebook, name: str) -> Question[Rating]:
    def check(rating: Rating) -> Rating:
        return Rating(stature=match(rating.stature, book.statures, "stature"))

    def guess(read: Reader, picks: Stream) -> Iterator[Rating]:
        yield from (Rating(stature=each) for each in bestiary.statures_like(name, book.statures))
        yield Rating(stature=min(book.statures, key=lambda s: abs(book.statures[s].level - 2)))

    field = bestiary.stature_field(name, book.statures)
    return Question("fray/level", Rating, (field,), check, guess, {"foe": name})
