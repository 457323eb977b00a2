"""The house GM's rulings: from a reading of the player's words to the effects that fit it."""

from collections.abc import Iterator

from oracle.engine.names import plural
from oracle.engine.reading import Deed, Effort, Intent, Reading
from oracle.engine.world import fight_of
from oracle.rulesets import fiction
from oracle.rulesets.fray.rulings import ALL, FREE, PARTY, Effect, FrayRuling, foes_are_losing
from oracle.rulesets.fray.state import Fighter, State

# For each intent, the effects to try in turn until one is legal.
_EFFECTS: dict[Intent, tuple[Effect, ...]] = {
    "brawl": ("engage", "fray"),
    "strike": ("damage", "edge"),
    "sweep": ("spread", "edge"),
    "trick": ("edge",),
    "aid": ("edge",),
    "vantage": ("position",),
    "retreat": ("withdraw", "position"),
    "engage": ("engage", "fray"),
    "challenge": ("duel", "edge"),
    "heal": ("heal", "story"),
    "douse": ("recover", "story"),
    "scare": ("rout", "edge"),
}
_AT_FOES = ("damage", "spread", "rout")
_FIRST_AID = ("story", "heal")
"""The effect and the intent of a try at healing that the rules give nothing for."""
_NEED_A_TAG = ("damage", "spread", "heal")
_REASONS: dict[Effort, str] = {
    "automatic": "Nothing stands in the way.",
    "easy": "Things favour it.",
    "normal": "It could go either way.",
    "hard": "That is a lot to ask.",
    "impossible": "That is beyond them.",
}


def guesses(world: State, actor: Fighter, deed: Deed, reading: Reading) -> Iterator[FrayRuling]:
    """The likeliest ruling first, then those that a player might prefer to it."""
    first, *others = dict.fromkeys([*_effects(world, deed, reading), "story", "fray"])
    for effect in (first, *others):
        yield _ruling(world, actor, deed, reading, effect, reading.tag)
        if reading.effort != "impossible" and effect == first == "story" and not world.fight:
            # With no fight the effect is seldom in doubt, so the tag is what to offer.
            for tag in (reading.nearest_tag, None):
                if tag != reading.tag:
                    yield _ruling(world, actor, deed, reading, effect, tag)
    for effect in (first, *others):
        if effect in _NEED_A_TAG and not reading.tag:
            yield _ruling(world, actor, deed, reading, effect, reading.nearest_tag)


def _effects(world: State, deed: Deed, reading: Reading) -> Iterator[Effect]:
    for intent in reading.intents:
        if not world.fight and intent != "heal":
            yield "story"
            continue
        if intent in ("strike", "sweep") and not reading.tag:
            # An attack that no tag serves is plain fighting: Lore wounds nobody.
            # If it is a stunt, it can still make an opening.
            yield from () if deed.uses_the_place or reading.showy else _EFFECTS["brawl"]
        is_one_foe = not (deed.crowd or deed.foes[1:])
        effects = _EFFECTS.get("strike" if intent == "sweep" and is_one_foe else intent, ("story",))
        yield from (effect for effect in effects if not (deed.uses_the_place and effect in FREE))


def _ruling(
    world: State, actor: Fighter, deed: Deed, reading: Reading, effect: Effect, tag: str | None
) -> FrayRuling:
    target = _target(actor, deed, reading, effect)
    # It is putting them to flight that is hard, and not giving them a fright.
    only_shakes = effect == "edge" and reading.intents[0] == "scare"
    effort: Effort = "normal" if only_shakes and reading.effort == "hard" else reading.effort
    difficulty, reason = _difficulty(world, effort, effect, target)
    rolled = difficulty not in ("automatic", "impossible")
    mark = world.arena.mark_on(target or "") if effect in _AT_FOES else None
    helped = deed.helped
    if mark and mark.role == "foe":
        helped = helped or f"{fiction.marked(mark, fight_of(world).counts())}, which helps."
    hindered = fiction.hindrance(world, deed, reading)
    comforts = (reading.ally or actor.name) if (effect, reading.intents[0]) == _FIRST_AID else ""
    if comforts and not reading.tag:
        reason = f"{actor.name} has no tag for healing."
    if effect == "edge" and reading.intents[0] in ("strike", "sweep") and not reading.tag:
        reason = f"{actor.name} has no tag to do harm that way, but it could make an opening."
    if effect == "edge" and world.fight and rolled:
        reason = reason or fiction.promise(world, deed.text, world.fight.counts())
    if only_shakes and world.fight and rolled and not foes_are_losing(world):
        reason = f"They will not run while they think that they can win. {reason}".strip()
    if world.fight and difficulty == "normal":
        reason = reason or "The foes will not make it easy."
    if rolled and (helped or hindered):
        reason = f"{helped} {hindered}".strip()
    return FrayRuling(
        advantage=rolled and bool(helped),
        disadvantage=rolled and bool(hindered),
        comforts=comforts,
        effect=effect,
        difficulty=difficulty,
        skill=tag if rolled else None,
        target=target,
        hampered=rolled and reading.agile and actor.armor != "none",
        reason=reason or _REASONS[difficulty],
    )


def _target(actor: Fighter, deed: Deed, reading: Reading, effect: Effect) -> str | None:
    if effect in ("damage", "duel", "rout") and deed.foes:
        # Unless told, strike at or draw off the strongest kind, and frighten the weakest.
        foe = reading.foe or deed.foes[0 if effect == "rout" else -1]
        return ALL + plural(foe) if effect == "duel" and reading.everyone else foe
    if effect == "edge":
        whole_party = reading.everyone and reading.intents[0] == "aid" and deed.allies
        return PARTY if whole_party else reading.ally or actor.name
    if effect == "heal":
        return reading.ally
    if effect == "spread" and deed.foes:
        return reading.foe or (None if deed.foes[1:] else deed.foes[0])
    return reading.foe if effect == "engage" else None


def _difficulty(
    world: State, effort: Effort, effect: Effect, target: str | None
) -> tuple[Effort, str]:
    """The difficulty, with the reason if it is the rules that set it."""
    if effort == "impossible" or effect == "story":
        return effort, ""
    if effect in FREE:
        return "automatic", "Plain fighting is left to the Fray die."
    if effect == "rout":
        return "hard", "Foes are never easily put to flight."
    if target == PARTY:
        return "hard", "It is hard to help everyone at once."
    if effect == "withdraw" and world.fight and world.fight.cut_off:
        return "hard", "The way out is cut off."
    return "normal" if effect == "recover" or effort == "automatic" else effort, ""
