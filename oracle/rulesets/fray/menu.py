"""A ruling as the GM is asked for it, and as it is shown."""

from oracle.engine.errors import RoundIsDue
from oracle.engine.names import capital, counted, plural, the
from oracle.engine.question import NONE, YES_NO, Field, Question
from oracle.engine.reading import Deed, Reading
from oracle.engine.ruling import Preview
from oracle.engine.world import fight_of
from oracle.rulesets import asking
from oracle.rulesets.fray import rulings
from oracle.rulesets.fray.actions import skill_roll, spread_order
from oracle.rulesets.fray.guess import guesses
from oracle.rulesets.fray.rulebook import Rulebook
from oracle.rulesets.fray.rulings import ALL, EFFECTS, PARTY, FrayRuling, spread_damage
from oracle.rulesets.fray.state import Fighter, State, exact, loyal
from oracle.rulesets.mercy import TERMS

ACT_USAGE = (
    '/act WHO EFFECT DIFFICULTY [skill=TAG] [target=WHO|FOE|"all FOES"|party] '
    "[hampered] [advantage] [disadvantage]"
)
_EFFECTS = {
    "fray": "just keeps fighting, with no particular trick",
    "damage": "one attack, spell or stunt that takes the tag's bonus off one foe; needs a tag",
    "spread": "an attack on many, for half the bonus in all, which passes to a second foe only "
    "when the first falls; needs a tag",
    "edge": "a feint, trip, hazard or help that improves someone's odds this round, hurting nobody",
    "position": "takes high ground, cover or a choke point",
    "withdraw": "gets out of the melee, or gets the ally who is its target out",
    "engage": "joins the melee",
    "duel": "draws a foe off to fight it alone",
    "heal": "heals one character; needs a tag",
    "recover": "puts out the flames on themselves; always normal",
    "rout": "frightens one kind of foe away; always hard",
    "story": "anything else",
}
_DIFFICULTIES = {
    "normal": "a real risk, as most things worth trying are",
    "easy": "circumstances clearly favour it",
    "hard": "a stunt, or circumstances are against it",
    "automatic": "no risk or doubt at all",
    "impossible": "beyond this character",
}


def question(
    book: Rulebook, world: State, actor: Fighter, deed: Deed, reading: Reading
) -> Question[FrayRuling]:
    rulings.check_able(book, actor)
    effects = [
        effect
        for effect in EFFECTS
        if effect in _EFFECTS and not rulings.barred(world, actor, effect)
    ]
    if "story" not in effects and reading.intents[0] not in ("brawl", "engage"):
        fight = fight_of(world)
        if all(fight.stances[each.name].acted for each in loyal(world)):
            raise RoundIsDue(f"{actor.name} has acted this round. /round fights it.")
        raise rulings.has_acted(actor)

    standing = world.fight.standing() if world.fight else {}
    targets = [NONE, *standing, *(c.name for c in world.up)]
    targets += [ALL + plural(k) for k, pack in standing.items() if pack[1:] and "duel" in effects]
    targets += [PARTY] if standing else []
    fields = [
        asking.effect("effect", {e: _EFFECTS[e] for e in effects}, ("story", "fray")),
        asking.tag("skill", actor.skills),
        asking.target("target", "Who it is aimed at or meant for", targets),
        asking.difficulty("difficulty", _DIFFICULTIES),
        Field("advantage", "Whether something established in play helps a lot", YES_NO, key="+"),
        Field("disadvantage", "Whether something established in play hinders", YES_NO, key="-"),
    ]
    if book.armor[actor.armor].hampers:
        asks = "Whether armor gets in the way, as in sneaking, climbing or swimming"
        fields.append(Field("hampered", asks, YES_NO, key="h"))
    return asking.question(
        "fray",
        FrayRuling,
        deed,
        fields,
        check=lambda ruling: rulings.check(book, world, actor, ruling),
        guess=lambda read: guesses(world, actor, deed, reading),
        rules=rulings.in_words(world, actor),
    )


def preview(book: Rulebook, world: State, actor: Fighter, ruling: FrayRuling) -> Preview:
    parts = [capital(ruling.difficulty)]
    chance = float(ruling.difficulty == "automatic")
    if roll := skill_roll(actor, ruling):
        chance = roll.chance(book)
        parts.append(f"{ruling.skill} +{roll.bonus()}" if ruling.skill else "no tag")
        parts += [f"armor -{roll.penalty(book)}"] if roll.penalty(book) else []
        parts += {1: ["advantage"], 0: [], -1: ["disadvantage"]}[roll.lean(book)]
    if ruling.comforts and ruling.effect == "story":
        parts.append("eases the pain, but no FORCE returns")
    elif ruling.difficulty != "impossible" and (world.fight or ruling.effect != "story"):
        parts.append(_promise(book, world, actor, ruling))
    costs = f"{actor.name} fights one level down" if roll and world.fight else ""
    keys = {"effect", "difficulty", "skill", "target", "hampered", "advantage", "disadvantage"}
    harms = ruling.effect in ("damage", "spread")
    return Preview(" · ".join(parts), chance, costs, ruling.model_dump(include=keys), harms)


def _promise(book: Rulebook, world: State, actor: Fighter, ruling: FrayRuling) -> str:
    standing = {k: len(pack) for k, pack in world.fight.standing().items()} if world.fight else {}
    bonus, target = actor.skills.get(ruling.skill or "", 0), ruling.target or ""
    foe = target if target.startswith(ALL) else the(target)
    foe = counted(target, 1) if standing.get(target, 0) > 1 else foe
    foes = the(target or "foe", standing.get(target, 2))
    if ruling.effect == "spread":
        damage = spread_damage(bonus)
        return f"{damage} damage across {foes}, {_reach(world, ruling.target, damage)}"
    return {
        "fray": "plain fighting, left to the Fray die",
        "damage": f"{bonus} damage to {foe}",
        "edge": f"{'everyone' if target == PARTY else target} one level up",
        "position": "a position, one level up while held",
        "withdraw": f"{target} clear of the fray".lstrip(),
        "engage": "into the fray",
        "duel": f"a duel with {foe}",
        "heal": f"{book.rolls.heal} FORCE back to {target}",
        "recover": "the flames put out",
        "rout": f"{foes} routed",
        "story": "no change to the odds",
        "parley": TERMS[ruling.terms or "bargain"],
    }[ruling.effect]


def _reach(world: State, target: str | None, damage: float) -> str:
    """How many foes a `spread` will touch: "enough to fell 2 and hurt another"."""
    fight, fell = fight_of(world), 0
    packs = fight.standing()
    for force in (f for kind in spread_order(fight, target) for f in sorted(packs[kind])):
        if damage < force:
            break
        damage, fell = exact(damage - force), fell + 1
    else:
        return "enough to fell them all" if fell > 1 else "enough to end it"
    if not fell:
        return "enough to hurt one"
    return f"enough to fell {'one' if fell == 1 else fell}" + (
        " and hurt another" if damage else ""
    )
