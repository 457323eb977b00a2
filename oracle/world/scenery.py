"""The things that a fight can make use of, and how they bear on a stunt. It changes no number."""

from collections.abc import Iterable

from oracle.engine import changes
from oracle.engine.entities import WRECKED, Entity, Thing
from oracle.engine.names import capital, singular, the
from oracle.engine.reading import Intent
from oracle.engine.story_state import Story, until_anything_changes
from oracle.engine.world import AnyWorld
from oracle.world import describe, reach, sorts

_MOST = 9
PROP = "prop"
"""The trait of a thing that a place was said to have, and of whose sort nothing is known."""
USEFUL = (
    "solid", "heavy", "burns", "breaks", "light", "footing", "narrow", "high", "deep", "vents",
    "arms", "rings", PROP,
)  # fmt: skip
SPILL = "spill"
"""The trait of oil or the like that is loose on the ground."""
DARK, SMOKY = "dark", "full of smoke"
LITTERED = "strewn with wreckage"
IN_THE_AIR = (DARK, SMOKY, LITTERED)
"""What the foes have made of the whole place, until the fight is over."""
COVER, SEIZED, HOSTAGE = "shielding the foes", "seized by the foes", "held hostage"
HEIGHT, MANNED, VENTING = "held by the foes", "turned on the party", "spewing at the party"
SUMMONING = "bringing help"
HOLDS = (COVER, SEIZED, HOSTAGE, HEIGHT, MANNED, VENTING, SUMMONING)
"""What the foes have made of a thing or a person, until a stunt takes it back."""
_LEFT_ABOUT = frozenset(
    "tapestry curtain banner awning sail lantern lamp torch candle hay straw rug carpet net sack "  # noqa: SIM905
    "bell gong alarm drape cobweb web hammock canopy tablecloth "
    "tarpaulin tarp extinguisher canister".split()
)
"""They could be carried, but a place that is said to have one has it as a fitting."""
_FOOTWORK: tuple[Intent, ...] = ("trick", "vantage", "retreat")
_ATTACKS: tuple[Intent, ...] = ("strike", "sweep")


def at_hand(world: AnyWorld) -> list[Thing]:
    """The things here that a fight could make use of."""
    return _useful_at(world.story, world.story.here)


@until_anything_changes
def _useful_at(story: Story, place: str) -> list[Thing]:
    things = (t for t in story.at(place, Thing) if reach.is_visible(story, t))
    return [t for t in things if t.has("scenery") and t.has(*USEFUL)][-_MOST:]


def is_a_fixture(noun: str) -> bool:
    """Whether a thing of this name would stand in a place, and be of use in a fight."""
    traits = set(sorts.traits_of(noun))
    is_fitted = singular(noun) in _LEFT_ABOUT
    is_loose = "portable" in traits and not traits & {"solid", "breaks"} and not is_fitted
    is_walked_into = sorts.is_a_building(noun) and not traits & {"footing", "high"}
    is_walked_into &= singular(noun) not in ("tent", "stall")
    return bool(traits & set(USEFUL)) and not (is_loose or is_walked_into)


def is_whole(thing: Entity) -> bool:
    return not thing.is_(*WRECKED, "overturned")


def label(thing: Thing) -> str:
    return thing.name if is_whole(thing) else f"{thing.name} ({', '.join(thing.states)})"


def thrown_by(who: str) -> str:
    """The state of gear that lies where it fell, until the fight is over."""
    return f"thrown by {who}"


def held(story: Story, *states: str) -> list[Entity]:
    """The things and people here that are in one of these states."""
    return [each for each in (*reach.around(story), *reach.company(story)) if each.is_(*states)]


def aim_of(story: Story, made: Iterable[changes.Change]) -> tuple[Intent | None, str]:
    """What a stunt that makes these changes is for, and why the place favours it, if it does."""
    aim: Intent | None = None
    for each in made:
        if isinstance(each, changes.Add) and SPILL in each.traits:
            if "burning" in each.states:
                return "sweep", ""
            aim = "trick"
        elif isinstance(each, changes.Set) and (thing := story.get(each.id, Thing)):
            if thing.has(SPILL) and "burning" in each.add:
                return "sweep", f"{capital(the(thing.name))} is under their feet."
            is_a_bomb = sorts.holds_fuel(thing.name) and "burning" in each.add
            if is_a_bomb or (thing.has("footing") and "broken" in each.add):
                return "sweep", ""
            if "unlit" in each.add:
                aim = "trick"
            elif "burning" in each.drop:
                aim = "other"
    return aim, ""


def payoff(story: Story, key: str) -> str:
    """Why a stunt that uses this thing is favoured: something has made a hazard of it."""
    thing = story.get(key, Thing)
    if not thing or thing.is_("burnt", *HOLDS):
        return ""
    if thing.has(SPILL):
        return f"{capital(the(thing.name))} is under their feet."
    is_big = thing.has("heavy", "solid", "footing", "vents")
    states = ("burning", "broken", "overturned") if is_big else ("burning",)
    state = next((each for each in states if thing.is_(each)), "")
    return f"{describe.is_now(thing, state)[:-1]}, which helps." if state else ""


def hindrances(world: AnyWorld, indirect: bool = False) -> Iterable[tuple[str, tuple[Intent, ...]]]:
    """What the foes have done that still stands, each with the kinds of stunt that it hampers."""
    story = world.story
    if story.spot.is_(DARK) and not any(t.is_("lit", "burning") for t in reach.in_reach(story)):
        yield "It is dark, until someone makes a light.", (*_ATTACKS, "vantage", "heal")
    if story.spot.is_(SMOKY) and held(story, "burning"):
        yield "Smoke hides the foes, until the fire is put out.", _ATTACKS
    for thing in held(story, COVER):
        if not (thing.is_(*WRECKED) or indirect):
            yield f"The foes shelter behind {the(thing.name)}, until that is dealt with.", _ATTACKS
    for person in held(story, HOSTAGE):
        yield f"{capital(the(person.name))} is held hostage, and in the way.", _ATTACKS
    for thing in held(story, HEIGHT):
        if not (thing.is_(*WRECKED) or indirect):
            yield f"The foes hold {the(thing.name)}, until it is taken.", (*_ATTACKS, "vantage")
    for thing in held(story, MANNED):
        if is_whole(thing):
            yield f"The foes have {the(thing.name)}, until it is taken.", (*_ATTACKS, *_FOOTWORK)
    for thing in held(story, VENTING):
        yield f"Nobody can see past {the(thing.name)}, until it is shut off.", (*_ATTACKS, "aid")
    if story.spot.is_(LITTERED):
        yield "Wreckage is underfoot.", _FOOTWORK
    for thing in held(story, SEIZED):
        why = f"With {the(thing.name)} in hand, the foes heed no talk, until it is won back."
        yield why, ("scare", "parley")
    for thing in held(story, SUMMONING):
        why = f"Help is coming for the foes, unless {the(thing.name)} is dealt with."
        yield why, ("scare", "parley", "retreat")


def cornered(world: AnyWorld) -> dict[str, str]:
    """Those whom the foes have pinned, each with how it stands."""
    marks = (mark for mark in world.arena.marks if mark.role == "cornered")
    return {mark.on: f"{mark.on} is {mark.state}, until a stunt makes room." for mark in marks}


def hindrance(world: AnyWorld, who: str, intent: Intent, indirect: bool = False) -> str:
    """Why this character's stunt is harder than it was. An `indirect` one gets round cover."""
    if (why := cornered(world).get(who)) and intent in (*_ATTACKS, "aid", "heal"):
        return why
    return next((why for why, intents in hindrances(world, indirect) if intent in intents), "")
