"""Finding the things that a deed names, and reading one that drops, gives, uses or throws them."""

import re
from collections.abc import Callable, Sequence
from dataclasses import replace

from oracle.actions import sketches
from oracle.actions.going import FOLLOWING
from oracle.engine import changes, limits
from oracle.engine.action import Action
from oracle.engine.amounts import Sum, amount
from oracle.engine.entities import Person, Thing
from oracle.engine.errors import Refusal
from oracle.engine.names import bare, is_proper
from oracle.engine.patterns import lazy_regex
from oracle.engine.story_state import Story
from oracle.interpret import (
    hearers,
    matching,
    referents,
    sums,
    trade,
    wants,
)
from oracle.interpret.cues import has_cue
from oracle.interpret.grammar import ARTICLES, Parse
from oracle.interpret.nouns import could_be_new
from oracle.interpret.scene import Doubt, Part, Scene
from oracle.world import plot, purse, reach, sorts
from oracle.world.describe import name_of
from oracle.world.sorts import states_in

Reading = list[Action] | None
"""None if the words are not this action after all."""
OURS = lazy_regex(r"(?:my|our|his|her|their)\b", re.IGNORECASE)
ALL = lazy_regex(
    r"(?:everything|all|it all|the loot|loot|the lot|them all"
    r"|what (?:i|we) find|whatever.*|anything.*)\b",
    re.IGNORECASE,
)
_PORTIONS = ("swig", "sip", "gulp", "mouthful", "bite", "taste")
_TAKES = {"eat": "eats", "drink": "drinks", "use": "uses up"}
_STOWS = lazy_regex(r"(?i)\b(?:put(?:s|ting)?|tucks?|packs?|stows?) (?:[\w'’-]+ ){0,4}away\b")
"""What is put away is kept."""


def listed_in(story: Story, phrase: str) -> list[str]:
    """ "The rope and the lantern" is two things, unless it is the name of one."""
    whole = referents.best(phrase, reach.in_reach(story), 0.99) or amount(phrase)
    parts = re.split(r",? and |, ", phrase)
    is_a_number = (found := amount(phrase)) and " and " not in found.unit and "," not in found.unit
    return [phrase] if is_a_number or isinstance(whole, Thing) else [part for part in parts if part]


def _ours_first(story: Story, who: str) -> list[Thing]:
    return sorted(reach.in_hand(story), key=lambda thing: thing.at != story.party.get(who))


def for_each(scene: Scene, phrase: str, read: Callable[[str, int], Reading]) -> Reading:
    readings = [read(*referents.counted(each)) for each in listed_in(scene.story, phrase)]
    if not readings or None in readings:
        return None
    return [action for reading in readings for action in reading or ()]


def is_tangible(phrase: str) -> bool:
    """ "The subject" and "a look" are not things to be dropped or taken."""
    noun = matching.head(phrase)
    is_sorted = sorts.traits_of(noun) != ("portable",)
    return phrase.casefold() in referents.IT or is_sorted or matching.sort_of(phrase) == "thing"


def _opens_with_someone(story: Story, phrase: str) -> bool:
    """ "Annis tied up" and "Wick a swig" are no things."""
    first = phrase.partition(" ")[0]
    here = (*reach.people_at(story, story.here), *reach.characters_here(story))
    return any(is_proper(person.name) and first in person.name.split() for person in here)


def would_be_listed(story: Story, part: Part, phrase: str) -> bool:
    """A sheet lists gear, and not a coat or a cigarette, so only gear is known to be lacking."""
    if not part.guessed or referents.elsewhere(story, phrase):
        return True
    return phrase.casefold() in referents.IT or has_cue(matching.head(phrase), "gear")


def with_held(scene: Scene, part: Part, phrase: str, make: Callable[[Thing], Action]) -> Reading:
    """An action on something that must be carried."""
    story, gear = scene.story, _ours_first(scene.story, part.who)
    if thing := referents.thing(story, phrase, gear):
        return [make(thing)]
    if _opens_with_someone(story, phrase):
        return None
    if near := referents.near_thing(story, phrase, gear):
        action = make(near)
        label = f"{action.verb} {name_of(near)}"
        raise Doubt(f"Nobody has the {bare(phrase)[:60]}. Did you mean to:", [(label, [action])])
    if part.guessed and not (could_be_new(OURS.sub("", phrase)) or matching.is_pronoun(phrase)):
        return None  # It is no thing's name, so the words were misread.
    is_definite = phrase.startswith("the ") or part.kind == "sell"
    if not (is_definite or would_be_listed(story, part, phrase)):
        return None  # One drops anchor, or offers one's hand.
    is_meant = is_tangible(phrase) or part.kind in ("drop", "give", "sell") or not part.guessed
    if is_meant or referents.elsewhere(story, phrase):
        raise referents.no_such_thing(story, phrase, carried=True)
    return None


def from_the_stores(scene: Scene, part: Part, phrase: str, count: int, to: str = "") -> Reading:
    """What the party only counts comes off its counter."""
    story = scene.story
    if referents.best(phrase, reach.in_hand(story)) or phrase.casefold() in referents.IT:
        return None
    is_money = purse.is_money(phrase)
    if (rolled := amount(phrase)) and rolled.dice and purse.is_money(rolled.unit):
        return [part.action("receive", sum=rolled)]
    if is_money and count:
        return [part.action("pay", to, sum=Sum(count, phrase))]
    if not is_money and (name := purse.counter_for(story, phrase)):
        return [part.action("pay", to, sum=Sum(count or 1, name), manner="from stores")]
    return None


def drop(scene: Scene, part: Part, parse: Parse) -> Reading:
    def read(phrase: str, count: int) -> Reading:
        if ALL.fullmatch(phrase):
            own = scene.story.at(scene.story.party[part.who], Thing)
            return [part.action("drop", thing.id) for thing in own]
        if parse.said == "leave" and _opens_with_someone(scene.story, phrase):
            return [part.action("do", manner="in passing")]
        if _STOWS.search(part.text):
            return with_held(scene, part, phrase, lambda _: part.action("do", manner="in passing"))
        return from_the_stores(scene, part, phrase, count) or with_held(
            scene, part, phrase, lambda thing: part.action("drop", thing.id, count=count)
        )

    return for_each(scene, parse.thing, read)


def give(scene: Scene, part: Part, parse: Parse) -> Reading:
    story = scene.story
    ally = referents.character(story, parse.other)
    if parse.other and (held := referents.best(parse.thing, reach.company(story), 0.9)):
        stays = (changes.Set(held.id, drop=(FOLLOWING,)),) * held.is_(FOLLOWING)
        return [part.action("do", held.id, manner="in passing", effects=stays)]
    is_a_thing = matching.sort_of(parse.other) == "thing" and parse.other.islower()
    is_a_thing = is_a_thing and not referents.best(parse.other, reach.audience(story))
    if is_a_thing or parse.other.lower() in ARTICLES:
        return None  # It is part of what is handed or tossed, and nobody gets it.
    if not parse.other and not reach.company(story) and len(story.party) == 2:
        ally = next(story.the(key, Person) for name, key in story.party.items() if name != part.who)
    if scene.world.fight and not ally:
        return None
    is_known = bool(parse.other and referents.person(story, parse.other))
    receiver, given = (
        (ally, ()) if ally else hearers.addressee(scene, part, parse.other, sure=is_known)
    )
    if not receiver:
        if parse.other and matching.sort_of(parse.other) not in ("person", ""):
            return None
        whom = parse.other or part.whom or " ".join(parse.thing.split()[:2])
        if part.kind != "give" or referents.is_an_extra(story, whom):
            return None
        raise Refusal("Say who gets it: /give ITEM to WHO.")
    if everything := sums.all_of_it(story, parse.thing):
        return [part.action("pay", receiver.id, sum=everything, given=given)]
    if re.match(r" for \w", parse.tail) and sums.money_in(story, parse.thing):
        return trade.pay(scene, part, parse._replace(thing=f"{parse.other} {parse.thing}"))

    def make(thing: Thing, count: int) -> Action:
        manner = "as wanted" if wants.is_pleased_by(story, receiver, thing) else ""
        return part.action("give", thing.id, receiver.id, count=count, manner=manner)

    def read(phrase: str, count: int) -> Reading:
        if phrase.lower() in _PORTIONS and not referents.best(phrase, reach.in_hand(story)):
            return [part.action("do", manner="in passing")]
        return from_the_stores(scene, part, phrase, count, receiver.id) or with_held(
            scene, part, phrase, lambda thing: make(thing, count)
        )

    return bringing_in(given, lambda: for_each(scene, parse.thing, read))


def bringing_in(given: tuple[changes.Change, ...], read: Callable[[], Reading]) -> Reading:
    """What the words take for granted goes with the first action, even one only offered."""
    try:
        actions = read()
    except Doubt as doubt:
        offered = [(label, [replace(each[0], given=given)]) for label, each in doubt.readings]
        raise Doubt(doubt.question, offered) from None
    return actions and [replace(actions[0], given=given), *actions[1:]]


def fixture(
    scene: Scene, phrase: str, *traits: str
) -> tuple[Thing, tuple[changes.Change, ...]] | None:
    """A thing in reach. Where no author has written, "the door" is there because it is named."""
    story = scene.story
    near = reach.in_reach(story)
    near = _own_first(story, near) if OURS.match(phrase) else near
    fitting = [thing for thing in near if thing.has(*traits)]
    if found := referents.thing(story, phrase, fitting):
        return found, ()
    last = story.get(story.focus, Thing) if phrase.casefold() in referents.IT else None
    if holder := next((thing for thing in fitting if last and last.at == thing.id), None):
        return holder, ()  # "I put it in the safe, and shut it."
    if found := referents.thing(story, phrase, near, loosely=not OURS.match(phrase)):
        return found, ()
    name, states = states_in(bare(phrase))
    is_a_box = "container" in traits and "container" in sorts.traits_of(name)
    is_a_box = is_a_box and phrase.startswith("the ") and not referents.elsewhere(story, phrase)
    is_fixed = (is_a_box or "portable" not in sorts.traits_of(name)) and len(
        name
    ) <= limits.NAME_CHARS
    is_fit = not traits or not set(traits).isdisjoint(sorts.traits_of(name))
    is_written = plot.is_authored(story) or (
        story.spot.has("authored") and referents.elsewhere(story, phrase)
    )
    if is_written or not (is_fixed and is_fit) or OURS.match(phrase):
        return None
    add = sketches.scenery(story, name, story.here, states)
    return Thing(add.id, name, story.here, traits=add.traits, states=states), (add,)


def _own_first(story: Story, things: Sequence[Thing]) -> list[Thing]:
    return sorted(things, key=lambda thing: not reach.is_carried(story, thing))


def consume(scene: Scene, part: Part, parse: Parse) -> Reading:
    story = scene.story
    patient = referents.character(story, part.whom)
    does = _TAKES.get(parse.said) or (
        "eats" if parse.said in ("devour", "munch", "chew", "nibble") else "drinks"
    )

    def read(phrase: str, count: int) -> Reading:
        def make(thing: Thing) -> Action:
            return part.action(
                "consume", thing.id, patient.id if patient else "", count=count, manner=does
            )

        if thing := referents.thing(story, phrase, _own_first(story, reach.in_reach(story))):
            is_used_up = thing.has("food", "heals", "spent") and not (
                parse.said == "use" and thing.has("light")
            )
            return [make(thing)] if is_used_up else None
        if stores := from_the_stores(scene, part, phrase, count):
            return stores
        return (
            with_held(scene, part, phrase, make)
            if "heals" in sorts.traits_of(phrase) or OURS.match(phrase)
            else None
        )

    return for_each(scene, parse.thing, read)


def throw(scene: Scene, part: Part, parse: Parse) -> Reading:
    """What is thrown is gone from the hand, whether or not it hits."""
    phrase, count = referents.counted(parse.thing)
    if not (thing := referents.thing(scene.story, phrase, _ours_first(scene.story, part.who))):
        return None
    if thing.has("fragile"):
        return [part.action("attempt", spent=(changes.Remove(thing.id, count or 1, "breaks"),))]
    return (
        None
        if scene.world.fight
        else [part.action("attempt", spent=(changes.Move(thing.id, "here", count or 1),))]
    )
