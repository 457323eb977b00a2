"""Reading the improvised deeds whose gain is plain: a trap, a disguise, a barricade and so on."""

from collections.abc import Callable
from dataclasses import replace

from oracle.actions import edges, sketches
from oracle.actions.going import FOLLOWING
from oracle.actions.people import check_alive
from oracle.actions.trails import thread_for
from oracle.engine import changes, limits
from oracle.engine.action import Action
from oracle.engine.amounts import pile
from oracle.engine.entities import PARTY, Person
from oracle.engine.names import bare, find, listed, singular
from oracle.engine.story_state import Story
from oracle.interpret import (
    company,
    forms,
    hearers,
    matching,
    referents,
    sums,
    taking,
    things,
)
from oracle.interpret.cues import has_cue
from oracle.interpret.grammar import Parse
from oracle.interpret.scene import Part, Scene
from oracle.world import describe, ids, plot, reach, rules, sorts
from oracle.world.describe import name_of

Reading = list[Action] | None
_CONFINING = ("lock", "jail", "gaol", "imprison", "chain")
_TRAPS = ("tripwire", "snare", "deadfall", "pitfall", "trap")


def _deed(part: Part, gain: str, *effects: changes.Change, target: str = "") -> list[Action]:
    return [part.action("attempt", target, label=gain, effects=effects)]


def _lower(sentence: str) -> str:
    return sentence.removesuffix(".").replace("The ", "the ", 1)


def _doers(story: Story, part: Part) -> list[Person]:
    if company.TOGETHER.search(part.text):
        return reach.characters_here(story)
    return [story.the(story.party[part.who], Person)]


def _all_are(doers: list[Person], state: str) -> str:
    return f"{listed(each.name for each in doers)} {'are' if doers[1:] else 'is'} {state}"


def trap(scene: Scene, part: Part, parse: Parse) -> Reading:
    """What it is made of leaves the party's hands, and is part of it."""
    story, words = scene.story, describe.words_in(part.text.replace("-", " "))
    words |= {"tripwire"} if {"trip", "wire"} <= words or {"trip", "line"} <= words else set()
    name = next((word for word in _TRAPS if word in words), "")
    if not name or ("door" in words and "trap door" in part.text.lower()):
        return None
    if (own := referents.best(parse.thing, reach.around(story))) and own.has(edges.TRAP):
        return _deed(part, f"{name_of(own)} is set", changes.Set(own.id, ("set",)))
    key = ids.fresh(story, name)
    made = changes.Add(key, "thing", name, "here", states=("set",), traits=(edges.TRAP,))
    tool = referents.mentioned(part.text, reach.in_hand(story))
    used = (changes.Move(tool.id, key, 1),) if tool else ()
    return _deed(part, f"the {name} is set", made, *used)


def disguise(scene: Scene, part: Part, parse: Parse) -> Reading:
    is_a_disguise = "disguise" in describe.words_in(parse.thing)
    is_on_us = parse.said == "disguise" and (
        parse.thing.lower().endswith(("self", "selves", "us")) or parse.thing.startswith("as ")
    )
    is_a_pose = parse.said in ("dress", "pose", "masquerade", "pass", "pretend", "show", "present")
    if not (is_a_disguise or is_on_us or is_a_pose):
        return None
    guise = parse.thing if is_a_pose else f" {parse.thing}{parse.tail}".partition(" as ")[2]
    guise = guise.partition(",")[0].partition(" and ")[0]
    state = (f"{edges.DISGUISED} as {guise}" if guise else edges.DISGUISED)[: limits.NAME_CHARS]
    doers = _doers(scene.story, part)
    worn = (changes.Set(each.id, (state,), edges.disguises_of(each)) for each in doers)
    return _deed(part, _all_are(doers, state), *worn)


def unmask(scene: Scene, part: Part, parse: Parse) -> Reading:
    masked = [each for each in _doers(scene.story, part) if edges.disguises_of(each)]
    if not (masked and matching.head(parse.thing) in ("disguise", "disguises", "act", "pretence")):
        return None
    shed = tuple(changes.Set(each.id, drop=edges.disguises_of(each)) for each in masked)
    return [part.action("do", effects=shed)]


def lurk(scene: Scene, part: Part, parse: Parse) -> Reading:
    doers = _doers(scene.story, part)
    hidden = (changes.Set(each.id, (edges.HIDING,)) for each in doers)
    return _deed(part, _all_are(doers, edges.HIDING), *hidden)


def barricade(scene: Scene, part: Part, parse: Parse) -> Reading:
    """Those who built it can take it down again."""
    found = things.fixture(scene, parse.thing, "door")
    if not (found and found[0].has("door")):
        return None
    door, given = found
    ours = () if door.is_("locked") else (changes.Revise(replace(door, key=PARTY)),)
    shut = changes.Set(door.id, ("closed", "barricaded"))
    [action] = _deed(part, _lower(describe.is_now(door, "barricaded")), *ours, shut, target=door.id)
    return [replace(action, given=given)]


def _someone_here(story: Story, typed: str) -> Person | None:
    if typed.casefold() in ("it", "that", "this"):
        return None
    held = (each for each in reach.company(story) if each.is_("captive"))
    if typed.casefold() in ("him", "her") and (captive := next(held, None)):
        return captive
    person = referents.person(story, typed.removesuffix("'s hands").removesuffix(" hands"))
    return person if person in reach.company(story) else None


def bind(scene: Scene, part: Part, parse: Parse) -> Reading:
    if "wound" in describe.words_in(part.text):
        return None
    if body := _body_here(scene.story, parse.thing):
        check_alive(body)
    if not (person := _someone_here(scene.story, parse.thing)):
        is_fallen = find(bare(parse.thing), scene.world.kinds, prefix=False)
        return [part.action("do", manner="in passing")] if is_fallen else None
    stays = parse.said in _CONFINING and person.is_(FOLLOWING)
    held = changes.Set(person.id, ("captive",), (FOLLOWING,) * stays)
    if person.is_("beaten", "spared", "captive"):  # They are past resisting.
        return [part.action("do", person.id, effects=(held,))]
    return _deed(part, f"{name_of(person)} is your captive", held, target=person.id)


def _body_here(story: Story, typed: str) -> Person | None:
    dead = [person for person in reach.people_at(story, story.here) if person.is_("dead")]
    is_the_body = matching.head(typed) in ("body", "corpse", "remains") and len(dead) == 1
    return dead[0] if is_the_body else referents.best(typed, dead)


def bury(scene: Scene, part: Part, parse: Parse) -> Reading:
    if not (body := _body_here(scene.story, parse.thing)) or plot.is_cast(scene.story, body):
        return None
    grave = changes.Fact(f"{body.name} is buried at {name_of(scene.story.spot)}.", about=(body.id,))
    return [part.action("do", effects=(grave, changes.Revise(replace(body, at=""))))]


def unbind(scene: Scene, part: Part, parse: Parse) -> Reading:
    person = _someone_here(scene.story, parse.thing)
    if person and not person.is_("captive") and thread_for(person) in scene.story.threads:
        comes = changes.Set(person.id, (FOLLOWING,))
        return _deed(part, f"{name_of(person)} is free, and with you", comes, target=person.id)
    if not (person and (person.is_("captive") or parse.said == "let")):
        return None
    freed = changes.Set(person.id, drop=("captive", *[FOLLOWING] * (parse.said != "cut")))
    is_held = person.is_("captive", FOLLOWING)
    return [part.action("do", person.id, effects=(freed,) * is_held, manner="in passing")]


def mend(scene: Scene, part: Part, parse: Parse) -> Reading:
    thing = referents.thing(scene.story, parse.thing, reach.in_reach(scene.story))
    if not (thing and thing.is_("broken")):
        return None
    whole = changes.Set(thing.id, drop=("broken",))
    return _deed(part, f"{name_of(thing)} is whole again", whole, target=thing.id)


def make(scene: Scene, part: Part, parse: Parse) -> Reading:
    story, (name, count) = scene.story, referents.counted(parse.thing)
    name = singular(bare(name)) if count > 1 else bare(name)
    traits = sorts.traits_of(name)
    # One makes a noise, a deal or a run for it too.
    is_handiwork = parse.said != "make" or parse.tail.startswith((" from", " out of", " with"))
    is_a_thing = traits != ("portable",) or (is_handiwork and matching.sort_of(name) == "thing")
    if not (count and is_a_thing) or plot.is_authored(story) or len(name) > limits.NAME_CHARS:
        return None
    if "portable" in traits:
        label = pile(name, count)
        return _deed(part, f"{part.who} has the {label}", changes.Equip(part.who, (label,)))
    lit = ("lit",) if name.endswith("fire") else ()
    return _deed(part, f"the {name} is made", sketches.scenery(story, name, story.here, lit))


def wagered(scene: Scene, part: Part) -> Reading:
    """A deed of the party's with a stake on it, at even money."""
    is_a_bet = has_cue(part.text, "wager") or (
        has_cue(part.text.partition(" on ")[2], "odds_on") and not has_cue(part.text, "spending")
    )
    stake = sums.money_in(scene.story, part.text) if is_a_bet else None
    is_ours = stake and forms.form_of(scene.world, part.text) in ("ours", "order", "manner")
    if not (stake and is_ours) or stake.dice or scene.world.fight:
        return None
    rules.check_funds(scene.story, stake)
    won = changes.Pay("", PARTY, replace(stake, count=2 * stake.count))
    [action] = _deed(part, f"you win {stake}", won)
    return [replace(action, given=(changes.Pay(PARTY, "", stake),))]


def borrow(scene: Scene, part: Part, parse: Parse) -> Reading:
    """Money that is lent is owed."""
    story, total = scene.story, sums.money_in(scene.story, parse.thing)
    if not total or total.dice:
        return taking.take(scene, part, parse._replace(other="", tail=f" from {parse.other}"))
    lender, given = hearers.addressee(scene, part, parse.other, sure=True)
    if not lender:
        return None
    debt = changes.Promise(ids.fresh(story, "loan"), PARTY, lender.id, sum=total)
    effects = (changes.Pay(lender.id, PARTY, total), debt)
    gain = f"{name_of(lender)} lends {total}"
    return [
        part.action("press", lender.id, given=given, effects=effects, arguments=gain, manner="deal")
    ]


READERS: dict[str, Callable[[Scene, Part, Parse], Reading]] = {
    read.__name__: read
    for read in (trap, disguise, unmask, lurk, barricade, bind, bury, unbind, mend, make, borrow)
}
