"""Rulings on special actions, and which are legal."""

from collections.abc import Iterator
from typing import Literal, get_args

from oracle.engine.errors import Refusal
from oracle.engine.names import find, listed, match, plural
from oracle.engine.reading import Effort
from oracle.engine.ruling import Ruling
from oracle.engine.world import fight_of
from oracle.rulesets.fray.rulebook import Rulebook
from oracle.rulesets.fray.state import CHARMED, CLEAR, Fighter, State, exact, loyal, total, turned
from oracle.rulesets.mercy import NO_PARLEY

Effect = Literal[
    "fray", "damage", "spread", "edge", "position", "withdraw",
    "engage", "duel", "heal", "recover", "rout", "story", "parley",
]  # fmt: skip
EFFECTS: tuple[Effect, ...] = get_args(Effect)
FREE = ("fray", "engage")
"""They take no roll, and do not use up the action."""
PARTY = "party"
ALL = "all "


class FrayRuling(Ruling):
    effect: Effect
    difficulty: Effort
    skill: str | None = None
    target: str | None = None
    """A character, a kind of foe, "all goblins" or "party"."""
    hampered: bool = False
    advantage: bool = False
    disadvantage: bool = False


def spread_damage(bonus: int) -> int:
    return (bonus + 1) // 2


def check_able(book: Rulebook, actor: Fighter) -> None:
    if actor.down:
        raise Refusal(f"{actor.name} is down.")
    for name in actor.conditions:
        if name == CHARMED or book.conditions[name].sits_out:
            raise Refusal(f"{actor.name} is {name} and can take no special action.")


def has_acted(actor: Fighter) -> Refusal:
    return Refusal(f"{actor.name} has acted this round. Someone else may, or /round fights it.")


def check(book: Rulebook, world: State, actor: Fighter, ruling: FrayRuling) -> FrayRuling:
    """The ruling with its names in full, or a refusal that says which rule it breaks."""
    check_able(book, actor)
    effect, difficulty = ruling.effect, ruling.difficulty
    skill = ruling.skill and match(ruling.skill, actor.skills, f"tag of {actor.name}'s")
    target = None
    if effect == "parley":
        ruling = _checked_parley(book, world, actor, ruling)
    elif ruling.terms:
        raise Refusal("Only a parley has terms.")
    if difficulty != "impossible":
        if reason := barred(world, actor, effect):
            raise Refusal(reason)
        difficulty = "automatic" if effect in FREE else difficulty
        target = _target(world, actor, effect, ruling.target)
        _check_terms(world, effect, difficulty, skill, target)
    settled = {"skill": skill or None, "target": target, "difficulty": difficulty}
    return ruling.model_copy(update=settled)


def check_parley(book: Rulebook, world: State, actor: Fighter) -> None:
    check_able(book, actor)
    if book.house.parley == "off":
        raise Refusal(NO_PARLEY)
    if reason := barred(world, actor, "parley"):
        raise Refusal(reason)


def _checked_parley(book: Rulebook, world: State, actor: Fighter, ruling: FrayRuling) -> FrayRuling:
    check_parley(book, world, actor)
    demand = ruling.terms in ("surrender", "leave") and ruling.difficulty != "impossible"
    if demand and not foes_are_losing(world):
        if foes_are_stronger(world):
            raise Refusal("Foes who have the greater FORCE, and are not losing, never give up.")
        if ruling.difficulty != "hard":
            raise Refusal("A demand is hard until the foes are losing.")
    return ruling.model_copy(update={"terms": ruling.terms or "bargain"})


def barred(world: State, actor: Fighter, effect: Effect) -> str | None:
    """Why an effect cannot be ruled now, whatever the difficulty, tag and target."""
    name, fight = actor.name, world.fight
    if effect in ("damage", "spread", "heal") and not actor.skills:
        return f"'{effect}' needs a Skill Tag, and {name} has none."
    if effect == "heal" and not patients(world, actor):
        if fight:
            return "Everyone has been healed in this fight already."
        return f"{name} has tried to heal everyone today already."
    if fight is None:
        return None if effect in ("story", "heal") else f"'{effect}' is legal only in a fight."
    stance = fight.stances[name]
    # Nobody has to fight another round just to offer peace.
    if stance.acted and effect not in (*FREE, "parley"):
        return str(has_acted(actor))
    if effect == "withdraw" and stance.fray == CLEAR:
        return f"{name} is clear already."
    if effect == "engage" and stance.fray != CLEAR:
        return f"{name} is in a fray already."
    if effect == "recover" and "burning" not in actor.conditions:
        return f"'recover' ends burning, and {name} is not burning."
    if effect == "duel" and not any(
        c is not actor and fight.stances[c.name].fray for c in loyal(world)
    ):
        return "A duel needs another character who is in a fray."
    if effect == "parley" and fight.parley_tried:
        return "The foes have refused terms this round already."
    return _rout_barred(world) if effect == "rout" else None


def _rout_barred(world: State) -> str | None:
    if fight_of(world).rout_tried:
        return "The party has tried a rout this round already."
    if not foes_are_losing(world):
        return "Foes rout only if the party has twice their FORCE, or has slain half of it."
    return None


def _forces(world: State) -> tuple[int, int]:
    """The party's and the foes', across all frays."""
    foes = sum(map(sum, fight_of(world).standing().values())) + sum(c.force for c in turned(world))
    return sum(c.force for c in loyal(world)), total(foes)


def foes_are_stronger(world: State) -> bool:
    ours, theirs = _forces(world)
    return theirs > ours


def half_are_slain(world: State) -> bool:
    fight = fight_of(world)
    came, slain = (
        sum(fight.ranks[kind].force * count for kind, count in tally.items())
        for tally in (fight.arrived, fight.slain)
    )
    return exact(2 * slain) >= exact(came)


def foes_are_losing(world: State) -> bool:
    ours, theirs = _forces(world)
    return ours >= 2 * theirs or half_are_slain(world)


def _check_terms(
    world: State, effect: Effect, difficulty: Effort, skill: str | None, target: str | None
) -> None:
    if effect in ("damage", "spread", "heal") and not skill:
        raise Refusal(f"'{effect}' needs a Skill Tag.")
    if difficulty == "automatic" and effect not in (*FREE, "story"):
        raise Refusal(f"'{effect}' cannot be automatic: it needs a roll.")
    if effect == "recover" and difficulty != "normal":
        raise Refusal("'recover' is always normal.")
    if difficulty != "hard":
        if effect == "rout":
            raise Refusal("'rout' is always hard.")
        if effect == "edge" and target == PARTY:
            raise Refusal("An edge for the whole party is always hard.")
        if effect == "withdraw" and fight_of(world).cut_off:
            raise Refusal("The party is cut off, so 'withdraw' is hard.")


def in_words(world: State, actor: Fighter) -> Iterator[str]:
    """What `check` asks of a ruling now, for a GM to read."""
    if able := [patient.name for patient in patients(world, actor)]:
        yield f"heal needs a tag and a roll, and its target is {listed(able, 'or')}."
    if not (fight := world.fight):
        return
    yield "Only story, fray and engage may be automatic."
    yield "damage and spread need a tag. damage, duel and rout need a foe as their target."
    yield "damage strikes one foe, never all of a kind. No effect targets a charmed character."
    yield "edge targets the ally who gains by it, not a foe. For the party, it is hard."
    yield "To shield an ally or pull them out, the rescuer rolls withdraw with them as its target."
    most = spread_damage(max((n for c in world.party for n in c.skills.values()), default=0))
    if most < 2 * min(rank.force for rank in fight.ranks.values()):
        yield (
            "These foes are too tough for spread to fell more than one. A stunt that engulfs them "
            "does more as damage, or as an edge for the party."
        )
    if fight.cut_off:
        yield "The party is cut off, so withdraw is hard."


def demands_in_words(world: State) -> Iterator[str]:
    yield "A parley is never automatic."
    if not foes_are_losing(world):
        effort = "impossible" if foes_are_stronger(world) else "hard"
        yield f"Terms of surrender or leave are {effort}, since the foes are not losing."


def patients(world: State, healer: Fighter) -> list[Fighter]:
    """Who this healer may try now, the most hurt first."""
    if fight := world.fight:
        able = [c for c in world.up if not fight.stances[c.name].healed]
    else:
        able = [c for c in world.up if healer.tended.get(c.name) != world.story.day]
    return sorted(able, key=lambda c: c.force / c.max_force)


def split_all(target: str) -> tuple[str, bool]:
    """ "all goblins" as ("goblins", True)."""
    whole_kind = target.lower().startswith(ALL)
    return (target[len(ALL) :] if whole_kind else target), whole_kind


def _target(world: State, actor: Fighter, effect: Effect, typed: str | None) -> str | None:
    kinds = list(world.fight.standing()) if world.fight else []
    if effect in ("damage", "spread", "duel", "rout"):
        if any(typed == c.name for c in turned(world)):
            raise Refusal(f"{typed} is charmed, and is hit only by Fray damage that spills over.")
        return _foe(kinds, effect, typed)
    if effect == "heal":
        return _patient(world, actor, typed)
    allies = [c.name for c in loyal(world)]
    if effect == "edge":
        return match(typed, [*allies, PARTY], "ally") if typed else actor.name
    if effect == "withdraw":
        fight, ally = fight_of(world), find(typed or "", allies, prefix=False)
        return ally if ally and ally != actor.name and fight.stances[ally].fray != CLEAR else None
    if effect == "engage" and typed and typed != PARTY:
        return match(split_all(typed)[0], [*kinds, *(c.name for c in world.up)], "foe or ally")
    # Anything may be the object of a story, such as a ferryman who is in no list.
    return find(split_all(typed)[0], [*kinds, *allies], prefix=False) if typed else None


def _foe(kinds: list[str], effect: Effect, typed: str | None) -> str | None:
    if not typed:
        if effect != "spread" and len(kinds) > 1:
            raise Refusal(f"'{effect}' needs a target: {listed(kinds, 'or')}.")
        return None if effect == "spread" else kinds[0]
    name, whole_kind = (typed, False) if typed in kinds else split_all(typed)
    plurals = {plural(kind): kind for kind in kinds if whole_kind}
    kind = plurals.get(name) or match(name, kinds, "standing foe")
    if whole_kind and effect == "damage":
        raise Refusal("'damage' strikes one foe; 'spread' strikes many.")
    return ALL + plural(kind) if whole_kind and effect == "duel" else kind


def _patient(world: State, healer: Fighter, typed: str | None) -> str:
    able = patients(world, healer)
    patient = world.who(typed) if typed else able[0]
    if patient.down:
        raise Refusal(f"{patient.name} is down, and nothing heals the down.")
    if patient not in able:
        raise Refusal(
            f"{patient.name} has been healed in this fight already."
            if world.fight
            else f"{healer.name} has tried to heal {patient.name} today already."
        )
    return patient.name
