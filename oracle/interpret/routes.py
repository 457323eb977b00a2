"""Reading where the party goes, and who goes."""

import re
from dataclasses import replace

from oracle.actions import sketches, trails
from oracle.engine import changes
from oracle.engine.action import Action, command
from oracle.engine.entities import FASTENED, Person, Place, Thing
from oracle.engine.errors import Refusal
from oracle.engine.keywords import people_in
from oracle.engine.names import bare, capital, is_proper, singular
from oracle.engine.patterns import lazy_regex
from oracle.engine.story_state import Story
from oracle.engine.words import short_name, whole
from oracle.interpret import (
    company,
    goals,
    grammar,
    headings,
    matching,
    nouns,
    referents,
    samples,
    spans,
)
from oracle.interpret.nouns import could_be_new
from oracle.interpret.scene import Part, Scene
from oracle.interpret.thesaurus import entry
from oracle.story.campaign import whereabouts
from oracle.world import describe, ids, plot, reach, sorts, ways
from oracle.world.describe import name_of

_CARRYING = lazy_regex(r"\b(?:carr(?:y|ies)|(?:take|bring|drag|haul|lead|bear|push)s?)\b", re.I)
_SETTING_OUT = lazy_regex(r"\b(?:sail|row|paddle|fly|drive|ride)s? (?:out|off|away)\W*$", re.I)
_LED_TO = lazy_regex(
    r"\b(?:for|to|towards?|into) ((?:the )?[\w'’ ]+?)(?=[.,!]|$| (?:at|in|with|to|and) )"
)
_DEEPER = lazy_regex(r"\b(?:deeper|further|farther) in")
_CLIMBS = lazy_regex(r"\b(?:climb|scale|clamber|scramble|leap|jump)s?\b")
_ABOARD = lazy_regex(r"\b(?:aboard|on board)\W*$")
_VESSELS = describe.words_in("ship boat barge deck ferry vessel wreck hulk yacht train")
_LONGEST = 30
NO_PLACE = (
    "edge",
    "side",
    "way",
    "corner",
    "end",
    "middle",
    "front",
    "spot",
    "top",
    "ground",
    "rim",
)
"""Words for a part of wherever one is."""
_REGIONS = describe.words_in(
    "capital city town coast mountains border frontier desert island islands north south east west "
    "kingdom empire highlands sea planet system moon station colony"
)
_TOWARDS = ("to", "for", "into", "towards", "toward")
_WALKING = {"go", "leave", "walk", "move", "continue", "keep", "going", "explore", "head"}
_DUNGEON = ("dungeon", "delve")


def sent_off(scene: Scene, part: Part) -> Part | None:
    """ "I send Ilse to the gaol" as a walk of hers."""
    story, said = scene.story, grammar.from_the_verb(part.text, scene.story.party)
    sent = re.match(r"sends? (.+?) (?:\w+ )?(?:to|into) (.+?)(?= to | for | with |,|$)", said)
    if scene.world.fight or not (sent and company.subjects(story, f"{sent[1]} x")):
        return None
    known = referents.best(sent[2], referents.known_of(story, Place))
    is_a_place = known or sketches.kind_of(scene.tables(), sent[2])
    return replace(part, kind="go", things=(sent[2],), whom="", rivals=()) if is_a_place else None


def go(scene: Scene, part: Part) -> list[Action]:
    story = scene.story
    company.check_they_will_come(story, part)
    first, *rest = _go(scene, part)
    if first.verb in ("go", "travel"):
        sought = (p.id for p in people_in(story, part.text) if p not in reach.company(story))
        first = replace(
            first, given=(*first.given, *company.followers(story, part)), other=next(sought, "")
        )
    return [first, *rest]


def _go(scene: Scene, part: Part) -> list[Action]:
    story, to = scene.story, _without_the_manner(_destination(part), part.text)
    if not to:
        kinds = (w for w in matching.words_of(part.text) if sketches.kind_of(scene.tables(), w))
        to = next((word for word in kinds if not goals.BACK.match(word)), "")
    to = _bound_for(story, part, to or _whom_they_seek(part.text))
    if _is_left(story, to, part.text):
        raise Refusal(f"Say where to. {describe.ways_on(story)}".strip())
    if not to and _ABOARD.search(part.text) and not _has_a_way_aboard(story):
        return [part.action("do", manner="in passing")]
    group = company.group_of(story, part) if part.guessed else ()
    if heading := headings.follow(story, part):
        return [replace(heading, group=group)]
    ally = referents.character(story, to)
    if ally and ally.at != story.here:
        return [part.action("go", ally.at, group=group)]
    if _goes_delving(story, to, part.text):
        return [command("/delve")]
    is_here = story.place and referents.fit(to, story.spot) >= 0.95
    if is_here and _DEEPER.search(part.text) and not plot.is_authored(story):
        name = f"Deeper in {name_of(story.spot).removeprefix('Deeper in ')}"
        further = new_place(story, name)
        return [part.action("go", further.id, given=(further,), group=group)]
    if part.guessed and not (to or plot.is_authored(story)) and _SETTING_OUT.search(part.text):
        raise Refusal("Say where to.")
    near = (
        ally
        or referents.thing(story, to, reach.around(story))
        or referents.best(to, reach.company(story))
    )
    if (
        near
        and part.guessed
        and re.search(r"\w['’]s? \w", to)
        and not referents.is_surely(to, near)
    ):
        near = None  # The smugglers' ship is not just any of the ships.
    is_a_way = (
        any(referents.fit(n, near) >= 0.85 for w in ways.ways_from(story) for n in w.called)
        if near
        else False
    )
    is_a_place = referents.best(
        to, (story.the(way.to, Place) for way in ways.ways_from(story)), 0.95
    )
    is_a_way |= not plot.is_authored(story) and _names_another_place(story, to)
    if (
        near
        and not (is_a_way or is_a_place)
        and part.guessed
        and not re.search(r"\b(?:in|into|through|up|down|out)\b", part.text)
    ):
        return [
            part.action("approach", near.id, clues=referents.clues_about(story, near.name, 0.9))
        ]
    if (
        story.place
        and referents.fit(to, story.spot) >= 0.95
        and not _names_another_place(story, to)
        and not goals.BACK.match(grammar.from_the_verb(part.text, story.party))
    ):
        return [part.action("go", story.here, group=group)]
    goal = goals.goal_of(story, to, part.text)
    if goal and not (_is_beside(story, to, goal) or goals.is_another_name(story, to, goal)):
        if goals.is_only_alike(story, to, goal):
            return [part.action("do", manner="in passing")]
        if goal == story.here and not to and (direction := goals.direction_in(part.text)):
            raise Refusal(f"You know no way {direction} from here. {describe.ways_on(story)}")
        label = f"going to {name_of(story.entities[goal])}"
        if part.kind == "travel":
            return [part.action("travel", goal, count=_days_in(part.text), group=group)]
        return [part.action("go", goal, group=group, label=label)]
    if (
        story.place
        and matching.named(to, {"here": story.spot.names}, 0.85)
        and not _is_beside(story, to, story.here)
    ):
        return [part.action("go", story.here, group=group)]
    if isinstance(near, Thing) and _is_entered(scene, part, near):
        if near.is_(*FASTENED):
            raise Refusal(describe.is_now(near, next(s for s in near.states if s in FASTENED)))
        room = new_place(story, capital(name_of(near)))
        return [part.action("go", room.id, given=(room,), group=group)]
    if near:
        return [part.action("approach", near.id)]
    if plot.is_authored(story):
        there = f"You know no way to {to[:60]}." if to else "Say where."
        raise Refusal(f"{there} {describe.ways_on(story)}")
    return [replace(action, group=group) for action in _somewhere_new(scene, part, to)]


def _has_a_way_aboard(story: Story) -> bool:
    beyond = (story.the(way.to, Place) for way in ways.ways_from(story))
    return not plot.is_authored(story) or any(
        _VESSELS & describe.words_in(f"{p.name} {p.text}") for p in beyond
    )


def _whom_they_seek(text: str) -> str:
    found = re.search(
        r"\b(?:looking for|in search of|to find) ((?:my |our |the )?[\w']+)\W*$", text
    )
    return found[1] if found else ""


def _is_left(story: Story, to: str, text: str) -> bool:
    """One who sails out of a port does not arrive at it."""
    place = referents.best(to, story.known_places[-goals.REMEMBERED :], 0.95) if to else None
    is_behind = samples.has_phrase(text, (f"{way} {to}".lower() for way in ("out of", "away from")))
    return bool(place and is_behind and place.id != story.here)


def _bound_for(story: Story, part: Part, to: str) -> str:
    """A known place that the words lead to outweighs the "dawn" in "leave at dawn for it"."""
    places = [place for place in story.known_places[-goals.REMEMBERED :] if place.id != story.here]
    is_to_someone = people_in(story, part.text.partition(" with ")[0])
    if not part.guessed or (to and referents.best(to, places)) or is_to_someone:
        return to
    led_to = (found[1] for found in _LED_TO.finditer(part.text))
    return next((typed for typed in led_to if referents.best(typed, places, 0.99)), to)


def _names_another_place(story: Story, to: str) -> bool:
    """The Print Shop is not here, though a pawnshop is also called "shop"."""
    others = (place for place in story.known_places if place.id != story.here)
    typed = bare(to).casefold()
    return any(typed in (p.id, bare(p.name).casefold()) for p in others)


def _destination(part: Part) -> str:
    """In "we carry the body down to the water", it is the water."""
    led_to = (t for t in part.things if re.search(rf"\b(?:in)?to {re.escape(t)}", part.text))
    is_a_load = part.things[1:] and _CARRYING.search(part.text.partition(part.thing)[0])
    to = (next(led_to, "") if is_a_load else "") or part.thing or part.whom
    crossed = (
        rf"\b(?:across|over|through|along) {re.escape(to)}(?: \w+)?? (?:for|to|towards?|into) "
    )
    if to and (beyond := re.search(rf"{crossed}(the [\w' ]+|[A-Z][\w' ]+)\W*$", part.text)):
        to = re.split(r" (?:to|and|with|for|at|in) ", beyond[1])[0]
    # The last word of a name may pass for a verb or a pronoun: "Hollow Reach", "the tin mine".
    more = r"(?: [A-Z][a-z]+)+" if is_proper(to) else r" mines?\b"
    whole_name = to and re.search(re.escape(to) + more, part.text)
    return whole_name[0] if whole_name else to


def _is_entered(scene: Scene, part: Part, thing: Thing) -> bool:
    """A room that was so far only seen from outside becomes a place when someone goes in."""
    is_a_room = sorts.is_a_building(thing.name) or matching.head(thing.name) == "room"
    goes_in = re.search(r"\b(?:into|inside|in|enters?)\b", part.text, re.IGNORECASE)
    return bool(is_a_room and goes_in) and not plot.is_authored(scene.story)


def _is_beside(story: Story, to: str, goal: str) -> bool:
    """Where the player may name new places, "the mill pond" is not the mill."""
    own = matching.words_of(" ".join(story.the(goal, Place).names))
    said, noun = matching.words_of(to), matching.head(to)
    is_another = matching.sort_of(to) in ("place", "thing") and not matching.heard(noun, own)
    is_another &= singular(noun) not in ("door", "gate", "entrance")
    return is_another and not plot.is_authored(story) and not set(said).isdisjoint(own)


def _goes_delving(story: Story, to: str, text: str) -> bool:
    """Back into a delve that was left, or deeper into one without saying which way."""
    if not (quest := story.open_delve):
        return False
    if quest.aside:
        named = matching.named(to, {"": (quest.adventure.title, *_DUNGEON)}, 0.85) is not None
        return named or goals.goal_of(story, to, text) in quest.adventure.place
    vague = matching.is_pronoun(to) or bool(goals.ONWARD.fullmatch(to))
    return vague and bool(goals.ONWARD.search(text)) and not goals.BACK.search(text)


def _days_in(text: str) -> int:
    days = spans.days_in(re.sub(r"\blegs?\b", "days", text).replace("tomorrow", ""))
    return days and whole(str(days), "The days", 1, _LONGEST)


def new_place(story: Story, name: str) -> changes.Add:
    return changes.Add(ids.fresh(story, name), "place", name, traits=(sketches.UNWRITTEN,))


def _somewhere_new(scene: Scene, part: Part, to: str) -> list[Action]:
    story = scene.story
    sought = referents.person(story, to) if to else None
    sought = next(iter(people_in(story, to or _before_the_topic(part.text))), sought)
    if sought and not matching.is_pronoun(to or "x"):
        return [_to_someone(story, part, sought)]
    floor = re.search(r"\b(?:up|down)stairs\b", part.text, re.IGNORECASE)
    to = to or (floor[0] if floor else "")
    if matching.is_pronoun(to) or to.lower() == "inside":
        is_inward = {"in", "inside", "enter"} & describe.words_in(part.text)
        inside = (
            f"Inside {name_of(story.spot)}" if story.place and "Inside" not in story.place else ""
        )
        to = "Outside" if goals.BACK.search(part.text) else inside if is_inward else ""
    if not to and not part.guessed:
        raise Refusal(f"Say where: /go PLACE. {describe.ways_on(story)}".strip())
    is_only_a_walk = set(matching.words_of(part.text)) <= _WALKING
    is_onward = goals.ONWARD.search(part.text) and not re.search(r"\b(?:on|in) \w", part.text)
    is_across_the_room = re.search(r"\b(?:over|up|closer)\W*$", part.text)
    if not (to or is_onward or (is_only_a_walk and not is_across_the_room)):
        return [part.action("do")]  # It names no place, and does not ask for the next scene.
    if to == "home" and (town := whereabouts.town_of(story)) and town.id != story.here:
        return [part.action("go", town.id)]
    if not to or (part.guessed and bare(to).lower() in _DUNGEON):
        return [
            part.action("command", "delve" if to else "next", label="/delve" if to else "moving on")
        ]
    name = short_name(re.sub(r",? (?:in |for )?\w+ (?:days?|legs?)$", "", bare(to)), "place")
    is_a_kind = sketches.kind_of(scene.tables(), name) or matching.sort_of(name) == "place"
    noun = entry(matching.head(name))
    is_no_place = noun and (noun.sort not in ("place", "thing") or noun.word in NO_PLACE)
    is_a_belonging = re.search(r"['’]s [a-z]", name) and not sorts.is_a_building(name)
    if part.guessed and is_a_belonging and not is_a_kind and _CARRYING.search(part.text):
        return [part.action("do")]
    is_someone = noun and noun.sort == "person" and noun.part[1:] < "3" and not is_a_kind
    if part.guessed and is_someone and not is_proper(name) and could_be_new(name):
        someone = nouns.someone(story, name)
        return [part.action("approach", someone.id, given=(someone,))]
    is_named = (
        is_proper(name)
        or sketches.kind_of(scene.tables(), name)
        or name.lower() in ("upstairs", "downstairs", "outside")
    )
    # One sense of a word is no proof: "the quarry" that one sets off for is not one's prey.
    is_a_goal = samples.has_phrase(part.text, (f"{way} the {name}".lower() for way in _TOWARDS))
    is_a_goal &= not samples.has_phrase(part.text, ("turn to", "turns to"))
    is_no_place = is_no_place and not (is_a_goal and noun and noun.word not in NO_PLACE)
    if part.guessed and not is_named and (is_no_place or not could_be_new(name)):
        return [part.action("do")]
    is_furniture = "portable" not in sorts.traits_of(name) and not sorts.is_a_building(name)
    # One goes over to a table alone. A roof or a pit that the whole party goes to is a place.
    is_wide = set(sorts.traits_of(name)) <= {"deep", "high"} and company.TOGETHER.search(part.text)
    is_furniture &= not is_wide
    if (
        part.guessed
        and "high" in sorts.traits_of(name)
        and _CLIMBS.search(part.text)
        and not is_wide
    ):
        return [part.action("attempt")]
    if part.guessed and part.kind == "go" and is_furniture and not is_a_kind:
        add = sketches.scenery(story, name, story.here)
        return [part.action("approach", add.id, given=(add,))]
    is_plain = to.startswith(name) and (
        is_proper(name) or name.endswith(("stairs", "side", "home"))
    )
    place = new_place(story, capital(name if is_plain else f"the {name}"))
    # "The quarry" is in walking distance, unless the words say how far it is.
    days = _days_in(f"{to} {part.text}")
    is_far = not part.guessed or is_proper(name) or singular(matching.head(to)) in _REGIONS
    if days or (part.kind == "travel" and is_far):
        return [part.action("travel", place.id, count=days, given=(place,))]
    return [
        part.action(
            "go", place.id, given=(place,), label=f"going to {name_of(Place('', place.name))}"
        )
    ]


def _before_the_topic(text: str) -> str:
    """One who goes to ask about Osk does not go to Osk."""
    return re.split(r" (?:about|who|what|where|why|if|whether|that) ", text)[0]


def _without_the_manner(to: str, text: str) -> str:
    """In "to the warehouse armed with sticks", the place's name ends before "armed"."""
    *name, last = to.split() or [""]
    goes_on = re.search(rf"{re.escape(to)} (?:as|in|with|like|for|by)\b", text)
    return " ".join(name) if name[1:] and goes_on and last.endswith("ed") else to


def _to_someone(story: Story, part: Part, sought: Person) -> Action:
    """Someone whom the story has not placed is at home. The missing have to be found."""
    if not sought.present or sought.is_("missing"):
        lead = trails.so_far(story, sought) or "Ask around, or search."
        more = f" {lead}" if sought.present else ""
        raise Refusal(describe.whereabouts(story, sought) + more)
    if sought.at:
        return part.action("go", sought.at)
    if part.joint.strip(", ") == "and" and part.text.startswith(("find ", "meet ", "see ")):
        # In "We go to the inn and find Zafar", he is at the inn.
        return part.action("approach", sought.id, given=(changes.Move(sought.id, "here"),))
    home = new_place(story, f"{capital(name_of(sought))}'s place")
    town = whereabouts.town_of(story)
    street = [changes.Way(town.id, home.id)] if town and whereabouts.is_in_reach(story) else []
    return part.action("go", home.id, given=(home, *street, changes.Move(sought.id, home.id)))
