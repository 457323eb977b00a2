"""Reading where the party goes, and who goes."""

import re
from dataclasses import replace

from oracle.actions import sketches, trails
from oracle.engine import changes
from oracle.engine.action import Action, command
from oracle.engine.entities import FASTENED, Person, Place, Thing, Way
from oracle.engine.errors import Refusal
from oracle.engine.keywords import people_in
from oracle.engine.names import bare, capital, is_proper, singular
from oracle.engine.patterns import lazy_regex
from oracle.engine.story_state import Story
from oracle.engine.words import short_name, whole
from oracle.interpret import (
    company,
    gist,
    grammar,
    headings,
    matching,
    nouns,
    referents,
    samples,
    spans,
)
from oracle.interpret.cues import has_cue
from oracle.interpret.grammar import Parse
from oracle.interpret.nouns import could_be_new
from oracle.interpret.scene import Part, Scene
from oracle.interpret.thesaurus import entry
from oracle.story.campaign import whereabouts
from oracle.world import describe, ids, plot, reach, sorts, ways
from oracle.world.describe import name_of

BACK = lazy_regex(r"\b(?:back|return\w*|leaves?|out|outside|exit)\b", re.IGNORECASE)
ONWARD = lazy_regex(r"\b(?:on|onwards?|deeper|further|forward|ahead|next|in|inside|enter)\b", re.I)
_PURSUIT = lazy_regex(r"\b(?:after|follow|chase|pursue) (?:him|her|them)\b|\bgive chase\b", re.I)
_DIRECTION = lazy_regex(
    r"\b(?:(up)(?:stairs|wards?)?|(down)(?:stairs|wards?)?|(north|south|east|west)(?:wards?)?"
    r"|(a)scend\w*|(d)escend\w*)\b",
    re.IGNORECASE,
)
_THROUGH = lazy_regex(r"\b(?:climb|go|get|swim|squeeze|crawl|jump|sneak|slip)", re.IGNORECASE)
_CARRYING = lazy_regex(r"\b(?:carr(?:y|ies)|(?:take|bring|drag|haul|lead|bear|push)s?)\b", re.I)
_SETTING_OUT = lazy_regex(r"\b(?:sail|row|paddle|fly|drive|ride)s? (?:out|off|away)\W*$", re.I)
_LED_TO = lazy_regex(
    r"\b(?:for|to|towards?|into) ((?:the )?[\w'’ ]+?)(?=[.,!]|$| (?:at|in|with|to|and) )"
)
_REJOINING = lazy_regex(
    r"\b(?:the (?:others|rest|party|group)|(?:my|his|her) (?:friends|companions))\b"
)
_LONGEST = 30
_REMEMBERED = 30
"""Places that answer to other words than their name."""
_PASSAGES = ("stairs", "door", "passage", "path", "ladder", "tunnel", "downstairs", "upstairs")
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
_OUT_OF = {
    "up": ("cellar", "basement", "downstairs", "crypt", "vault"),
    "down": ("upstairs", "attic", "loft", "roof", "garret"),
}
_REGIONS = describe.words_in(
    "capital city town coast mountains border frontier desert island islands north south east west "
    "kingdom empire highlands sea planet system moon station colony"
)
_ANY_PLACE = ("house", "home", "building", "room", "rooms", "place", "premises")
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


def _place(story: Story, key: str) -> Place:
    return story.the(key, Place)


def is_here(story: Story, typed: str) -> bool:
    near = [*reach.around(story), story.spot]
    person = not matching.is_pronoun(typed) and referents.person(story, typed) in reach.company(
        story
    )
    found = matching.named(typed, {entity: entity.names for entity in near}, matching.SAME)
    return found is not None or bool(person) or bool(referents.clues_about(story, typed))


def is_only_alike(story: Story, typed: str, key: str) -> bool:
    """ "The cider shed" is the one that is described here, and not a Carrier's Shed far off."""
    said, place = set(matching.words_of(typed)), _place(story, key)
    is_described = bool(said) and matching.shared(typed, story.spot.text) == len(said)
    is_its_name = matching.shared(typed, " ".join(place.names)) == len(said)
    return is_described and not (is_its_name or key == story.here or ways.way_to(story, key))


def is_another_name(story: Story, typed: str, key: str) -> bool:
    """In an adventure, the Servant's Home is not the Customs House, however like it that sounds."""
    said = matching.words_of(typed)
    if not (said and plot.is_authored(story)):
        return False
    place, way = _place(story, key), ways.way_to(story, key)
    own = matching.words_of(" ".join((*place.names, *(way.called if way else ()))))
    if set(said) <= set(own):
        return False
    if any(said == matching.words_of(p.name) for p in story.plot.adventure.place.values()):
        return True
    is_a_name = said[1:] and (is_proper(bare(typed)) or re.search(r"\w['’]s ", typed))
    there = (*reach.people_at(story, key), *story.at(key, Thing))
    told = (*own, place.text, way.text if way else "", *(n for each in there for n in each.names))
    is_someones = referents.mentioned(typed, referents.cast(story))
    return bool(is_a_name) and not (is_someones or matching.shared(said[0], " ".join(told)))


def searched_elsewhere(story: Story, typed: str) -> str | None:
    """The mapped place that a search names. "The house" is wherever the party is."""
    places = (_place(story, key) for key in ways.on_the_map(story))
    place = referents.best(typed, places, 0.95)
    if not place or is_only_alike(story, typed, place.id):
        return None
    is_its_name = matching.words_of(typed) == matching.words_of(place.name)
    return place.id if is_its_name or not is_any_place(typed) else None


def is_any_place(typed: str) -> bool:
    return bare(typed).casefold().removeprefix("whole ") in _ANY_PLACE


def goal_of(story: Story, to: str, text: str) -> str | None:
    """A place next door comes before one further off that has the same name."""
    if story.get(to, Place):
        return to
    if _REJOINING.search(text) and (apart := _where_the_others_are(story)):
        return apart
    exits = ways.ways_from(story)
    near = {way.to: (*_place(story, way.to).names, *way.called) for way in exits}
    far, heading = _far_places(story, to), _heading(story, text)
    if _DIRECTION.fullmatch(to) and (beyond := text.partition(f"{to} for ")[2]):
        return goal_of(story, beyond.strip(" .!"), beyond)  # "North for the mine".
    if heading and (matching.is_pronoun(to) or _is_a_passage(to) or _DIRECTION.fullmatch(to)):
        return heading
    if not matching.is_pronoun(to):
        for least in (0.995, 0.95, 0.85, 0.75):
            if found := matching.named(to, near, least) or matching.named(
                to, far, max(least, 0.85)
            ):
                return found
            there = where_they_are(story, to) if least == 0.85 else None
            if there and there != story.here:
                return there
    mapped = {key: far[key] for key in ways.on_the_map(story) if key in far}
    if found := matching.named(to, mapped, 0.8) or matching.mentioned(text, near, 0.85):
        return found
    if (sought := text.partition("find ")[2]) and (there := where_they_are(story, sought)):
        return there
    if way := to and barred_way(story, to):
        return way.to
    vague = matching.is_pronoun(to) or BACK.fullmatch(to) or ONWARD.fullmatch(to)
    leaving = vague or (f"to {to}" not in text and matching.named(to, {"": story.spot.names}) == "")
    if leaving and BACK.search(text):
        return (
            story.came_from if story.came_from in near else exits[0].to if len(exits) == 1 else None
        )
    unseen = [way.to for way in exits if way.to not in story.visited]
    if (vague or _is_a_passage(to)) and len(unseen) == 1:
        return unseen[0]
    if not plot.is_authored(story) or is_here(story, to):
        return None
    ways_on = [way.to for way in exits if way.to in unseen and ways.is_open(story, way)]
    if not to and len(ways_on) == 1:
        return ways_on[0]
    known = {key: (names, _place(story, key).text) for key, names in mapped.items()}
    if len(matching.words_of(to)) == 1 and f"to {to}" in text and not vague:
        # A bathhouse that the map lacks is not the place that is most like one.
        return gist.nearest(to, known, 0.6)
    return gist.nearest(to, known, 0.6) or _by_description(story, text)


def _where_the_others_are(story: Story) -> str:
    """Nothing, unless the rest of the party is all in one other place."""
    places = {story.entities[key].at for key in story.party.values()} - {story.here}
    return places.pop() if len(places) == 1 else ""


def _is_a_passage(typed: str) -> bool:
    return matching.named(typed, {"": _PASSAGES}, matching.SAME) is not None


def direction_in(text: str) -> str:
    found = _DIRECTION.search(text)
    word = next(filter(None, found.groups())).lower() if found else ""
    return {"a": "up", "d": "down"}.get(word, word)


def _heading(story: Story, text: str) -> str | None:
    """The one way that leads in the direction that the words name."""
    direction = direction_in(text)
    fitting = [way.to for way in ways.ways_from(story) if direction and way.direction == direction]
    unseen = [key for key in fitting if key not in story.visited]
    if not fitting and bare(story.spot.name).lower() in _OUT_OF.get(direction, ()):
        fitting = [way.to for way in ways.ways_from(story)]
    return next(iter(unseen or fitting), None)


def _by_description(story: Story, text: str) -> str | None:
    """ "Where the bees are kept", or "back out to the hall" when there is one way back."""
    about = {
        way.to: (_place(story, way.to).names, f"{way.text} {_place(story, way.to).text}")
        for way in ways.ways_from(story)
    }
    unseen = {key: words for key, words in about.items() if key not in story.visited}
    about[story.here] = (story.spot.names, story.spot.text)
    if found := gist.nearest(text, about, 0.42):
        return found
    return story.came_from or None if BACK.search(text) else gist.nearest(text, unseen, 0.42)


def _far_places(story: Story, typed: str) -> dict[str, tuple[str, ...]]:
    """Off an adventure's map a place must be asked for by its name. A delve has to be explored."""
    if not plot.is_authored(story):
        known = [place for place in story.known_places if place.id != story.here]
        name = bare(typed).casefold()
        older = [place for place in known[:-_REMEMBERED] if bare(place.name).casefold() == name]
        return {place.id: place.names for place in (*older, *known[-_REMEMBERED:])}
    mapped, words = ways.on_the_map(story), matching.words_of(typed)
    return {
        key: place.names
        for key, place in story.plot.adventure.place.items()
        if key != story.here
        if key in mapped or (not story.in_a_delve and words in map(matching.words_of, place.names))
    }


def where_they_ran(story: Story, text: str) -> str | None:
    """For "after him!": the place that was named when someone last made off."""
    if not _PURSUIT.search(text):
        return None
    adventure = story.plot.adventure
    triggers = (adventure.trigger[key] for key in story.plot.known if key in adventure.trigger)
    exits = [trigger.text for trigger in triggers if trigger.removes]
    others = {key: (place.name,) for key, place in adventure.place.items() if key != story.here}
    return matching.mentioned(" ".join(exits[-1].split()[-8:]) if exits else "", others, 0.95)


def where_they_are(story: Story, typed: str) -> str | None:
    person = referents.person(story, typed) or referents.best(typed, referents.cast(story))
    if not (person and person.present and person.at) or person.is_("missing"):
        return None
    is_unexplored = story.in_a_delve and person.at not in ways.on_the_map(story)
    return None if is_unexplored else person.at


def barred_way(story: Story, text: str) -> Way | None:
    """The barred way from here that the words are about."""
    barred = [way for way in ways.ways_from(story) if not ways.is_open(story, way)]
    others = " ".join(way.text for way in ways.ways_from(story) if way not in barred)
    own = " ".join(" ".join((way.text, *way.called)) for way in barred)
    if "door" in text and "door" in others and "door" not in own:
        return None  # That door would open, and a hatch is not it.
    is_a_door = not own.strip() or has_cue(own, "doorway")  # A flood is not.
    usual = ("lock", "door", "gate") if len(barred) == 1 and is_a_door else ()

    def signs(way: Way) -> list[str]:
        nouns = [word for word in matching.words_of(way.text) if matching.sort_of(word)]
        return [*_place(story, way.to).names, *way.called, *nouns, *usual]

    return matching.mentioned(text, {way: signs(way) for way in barred}, matching.SAME)


def at_a_bar(scene: Scene, part: Part, parse: Parse) -> list[Action] | None:
    """Opening or forcing what bars a way, where the author has not made that a thing."""
    story = scene.story
    if parse.said == "pick" and parse.thing.startswith("up "):
        return None
    thing = referents.thing(story, parse.thing, reach.in_reach(story))
    if scene.world.fight or (
        thing and not thing.has("door") and thing.has("container", "portable")
    ):
        return None
    if not (way := barred_way(story, f"{parse.thing} {parse.tail}")) or way.door:
        return None
    is_an_open_way = thing and any(
        referents.fit(name, thing) >= 0.95
        for w in ways.ways_from(story)
        if w != way
        for name in w.called
    )
    if is_an_open_way:
        return None
    return (
        [part.action("go", way.to)]
        if parse.verb in ("open", "unlock")
        else [force(story, part, way)]
    )


def force(story: Story, part: Part, way: Way) -> Action:
    tool = referents.mentioned(part.text, reach.in_hand(story))
    manner = "through" if _THROUGH.search(part.text) else ""
    return part.action("force", way.to, tool=tool.id if tool else "", manner=manner)


def open_way(story: Story, text: str) -> Way | None:
    """The open way that a deed takes: "I squeeze into the crack" needs no roll."""
    verb, _, rest = grammar.from_the_verb(text, story.party).lower().partition(" ")
    moving = "climb clamber crawl squeez slid swim wade descend cross sneak creep slip "
    moving += "scrambl enter follow"
    exits = [way for way in ways.ways_from(story) if ways.is_open(story, way)]
    unseen = [way for way in exits if way.to not in story.visited]
    if verb.startswith(("smash", "break", "bash")) and rest.startswith("through "):
        # The author has told how it gives way.
        return next(
            (way for way in unseen if matching.shared(matching.head(rest), way.opens)), None
        )
    if not verb.startswith(tuple(moving.split())):
        return None
    if len(unseen) == 1 and rest in ("up", "down", "in", "through"):
        return unseen[0]
    return matching.mentioned(
        text, {w: (*_place(story, w.to).names, *w.called) for w in exits}, 0.95
    )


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
        to = next((word for word in kinds if not BACK.match(word)), "")
    to = _bound_for(story, part, to)
    group = company.group_of(story, part) if part.guessed else ()
    if heading := headings.follow(story, part):
        return [replace(heading, group=group)]
    ally = referents.character(story, to)
    if ally and ally.at != story.here:
        return [part.action("go", ally.at, group=group)]
    if _goes_delving(story, to, part.text):
        return [command("/delve")]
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
    is_a_place = referents.best(to, (_place(story, way.to) for way in ways.ways_from(story)), 0.95)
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
        and not BACK.match(grammar.from_the_verb(part.text, story.party))
    ):
        return [part.action("go", story.here, group=group)]
    goal = goal_of(story, to, part.text)
    if goal and not (_is_beside(story, to, goal) or is_another_name(story, to, goal)):
        if is_only_alike(story, to, goal):
            return [part.action("do", manner="in passing")]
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


def _bound_for(story: Story, part: Part, to: str) -> str:
    """A known place that the words lead to outweighs the "dawn" in "leave at dawn for it"."""
    places = [place for place in story.known_places[-_REMEMBERED:] if place.id != story.here]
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
    crossed = rf"\b(?:across|over|through|along) {re.escape(to)} (?:for|to|towards?) "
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
    own = matching.words_of(" ".join(_place(story, goal).names))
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
        return named or goal_of(story, to, text) in quest.adventure.place
    vague = matching.is_pronoun(to) or bool(ONWARD.fullmatch(to))
    return vague and bool(ONWARD.search(text)) and not BACK.search(text)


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
        to = "Outside" if BACK.search(part.text) else inside if is_inward else ""
    if not to and not part.guessed:
        raise Refusal(f"Say where: /go PLACE. {describe.ways_on(story)}".strip())
    is_only_a_walk = set(matching.words_of(part.text)) <= _WALKING
    is_onward = ONWARD.search(part.text) and not re.search(r"\b(?:on|in) \w", part.text)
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
    home = new_place(story, f"{capital(name_of(sought))}'s place")
    town = whereabouts.town_of(story)
    street = [changes.Way(town.id, home.id)] if town and whereabouts.is_in_reach(story) else []
    return part.action("go", home.id, given=(home, *street, changes.Move(sought.id, home.id)))
