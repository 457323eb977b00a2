"""Reading a look or a search."""

import re
from dataclasses import replace

from oracle.actions import sketches
from oracle.engine import changes, limits
from oracle.engine.action import Action
from oracle.engine.entities import Entity, Person, Place, Thing
from oracle.engine.errors import Refusal
from oracle.engine.keywords import people_in
from oracle.engine.names import bare, singular
from oracle.engine.patterns import lazy_regex
from oracle.engine.story_state import Story
from oracle.interpret import gist, goals, knowledge, matching, nouns, referents, routes, samples
from oracle.interpret.nouns import could_be_new
from oracle.interpret.scene import Part, Scene
from oracle.story.questions import open_word
from oracle.world import describe, ids, plot, reach, sorts, ways
from oracle.world.sorts import states_in

_EVERYTHING = ("room", "place", "area", "surroundings", "scene", "here", "around")
_OF_THE_VIEW = {
    *_EVERYTHING, "see", "look", "looks", "like", "else", "inside", "notice", "ok", "okay", "find",
    "exits", "ways", "way", "interesting", "nearby", "going",
}  # fmt: skip
_ANYWHERE = "sky, ground, floor, walls, ceiling"
_OUT_OF_SIGHT = {"under", "underneath", "beneath", "behind", "inside", "among", "hidden"}
_HEARSAY = ("gossip", "rumour", "rumor", "news", "talk", "word", "information")
_WAYS = ("door", "passage", "hatch", "trapdoor", "entrance", "opening", "panel")
_GOING = ("go", "head", "walk", "ride", "run")
_BEARING = ("face", "reaction", "expression", "crowd", "people")
_KEEPING = ("and pocket", "and take", "and grab", "and keep", "and pick up")
_SOUGHT = lazy_regex(
    r"\b(?:for|if there(?:['’]s| is| are)) (.+?)(?: (?:in|on|under|behind|that|to|or)\b.*)?\W*$",
    re.I,
)
_VAGUE = (
    "clue",
    "clues",
    "sign",
    "signs",
    "trace",
    "traces",
    "trap",
    "traps",
    "lead",
    "loot",
    "valuables",
)


def _in_sight(story: Story) -> list[Entity]:
    things = sorted(reach.in_reach(story), key=lambda thing: thing.has("scenery"))
    return [*things, *reach.people_at(story, story.here), *reach.characters_here(story)]


def _seen(story: Story, part: Part, typed: str) -> Entity | None:
    if typed.casefold() in ("him", "her"):
        dead = (person for person in reach.people_at(story, story.here) if not person.present)
        return referents.person(story, typed) or next(dead, None)
    if typed.casefold() in referents.IT or (
        not typed and re.search(r"\b(?:it|inside)\W*$", part.text)
    ):
        return referents.thing(story, "it", reach.in_reach(story))
    if not typed and re.search(r"\bwho\b", part.text):
        return None  # "See who is drinking" is no look at a drink.
    near = _in_sight(story)
    if matching.sort_of(typed) == "thing" and not re.search(r"['’]s\b| of |\bh(?:is|er) ", typed):
        near = [e for e in near if not (isinstance(e, Person) and e.present and e.has("authored"))]
    others = [entity for entity in near if not story.is_character(entity.id)]
    if found := referents.best(typed, near) or referents.mentioned(typed or part.text, others):
        return found
    if matching.is_pronoun(typed):
        return None
    if matching.shared(typed, story.spot.text) == len(set(matching.words_of(typed))):
        # It is part of this place, so nothing that was brought here stands in for it.
        brought = reach.carried(story)
        near, others = ([e for e in each if e not in brought] for each in (near, others))
    found = referents.best(typed, near, 0.68)
    if not (found or plot.is_authored(story)) or referents.elsewhere(story, typed):
        return None
    if found:
        return found
    described = (
        e
        for e in others
        if isinstance(e, Thing) and not e.has("scenery") and matching.shared(typed, e.text)
    )
    return next(described, None) or gist.nearest(
        typed, {each: (each.names, "") for each in others}, 0.6
    )


def is_a_question(scene: Scene, part: Part) -> bool:
    """A look at the place does not answer "what is in the cellar?", which asks after more."""
    if open_word(part.text) in ("who", "where", "how", "why"):
        return True
    story, asked = scene.story, set(matching.words_of(part.text)) - _OF_THE_VIEW
    asked -= set(matching.words_of(" ".join((*story.spot.names, *story.party))))
    if not (asked and part.text.endswith("?")) or part.thing or part.whom or scene.world.fight:
        return False
    return not (_seen(story, part, "") or referents.clues_about(story, part.text))


def look(scene: Scene, part: Part) -> list[Action]:
    story, typed = scene.story, part.thing or part.whom
    if part.guessed and re.search(r"\blook\w* (?:around )?for\b", part.text, re.IGNORECASE):
        return search(scene, part)
    is_prying = describe.plain_words(part.text) & _OUT_OF_SIGHT and not scene.world.fight
    if is_prying and plot.is_authored(story) and reach.hidden_at(story, story.here):
        return search(scene, part)
    if bare(typed).casefold() in _EVERYTHING or (
        story.place and referents.fit(typed, story.spot) > 0.95
    ):
        return [part.action("look", label="a look")]
    place = referents.best(typed, story.known_places, 0.99)
    if place and place.id != story.here and samples.has_phrase(part.text, _GOING):
        return routes.go(scene, replace(part, kind="go", things=(typed,), whom=""))
    seen = _seen(story, part, typed) or _to_read(story, part.text)
    words = f"{typed or part.text} {seen.name if seen and seen.has('scenery') else ''}"
    clues = () if scene.world.fight else referents.clues_about(story, words)
    if seen or clues or matching.is_pronoun(typed):
        is_inside = (
            seen and seen.has("container") and re.search(r"\b(?:in|inside|into)\b", part.text)
        )
        if is_inside and isinstance(seen, Thing) and reach.is_shut(seen) and not clues:
            return [part.action("open", seen.id)]
        return [part.action("look", seen.id if seen else "", clues=clues, label="a look")]
    return [_at_the_unwritten(scene, part, typed)]


def _to_read(story: Story, text: str) -> Thing | None:
    """The one piece of writing here, for words that read without saying what."""
    written = [thing for thing in reach.around(story) if thing.has("writing")]
    reads = not {"read", "reads"}.isdisjoint(matching.words_of(text))
    return written[0] if reads and len(written) == 1 and plot.is_authored(story) else None


def _at_the_unwritten(scene: Scene, part: Part, typed: str) -> Action:
    story = scene.story
    beyond = (story.the(way.to, Place) for way in ways.ways_from(story))
    if place := referents.best(typed, beyond, 0.68):
        return part.action("look", place.id)
    if any(
        matching.naming(typed, kind) >= matching.SAME for kind in scene.ruleset.foes(scene.world)
    ):
        return part.action("look", manner="at the foes")
    if singular(matching.head(typed)) in _BEARING and reach.company(story):
        return part.action("look", manner="at those here")
    far = referents.best(typed, knowledge.whereabouts_known(story))
    if (
        far
        and referents.is_surely(typed, far)
        and (there := describe.whereabouts(story, far))
        and (plot.is_authored(story) or not far.has("scenery"))
    ):
        raise Refusal(f"Not here. {there}")
    if referents.left_behind(story, typed):
        raise referents.no_such_thing(story, typed, carried=False)
    if part.guessed and (watched := referents.mentioned(part.text, reach.company(story))):
        return part.action("look", watched.id)  # "I watch how Fulke ties a parcel."
    if plot.is_authored(story) or len(typed) > limits.NAME_CHARS:
        if matching.mention(f"{story.spot.text} {_ANYWHERE}", typed) >= 0.75:
            return part.action("look", manner="at nothing", arguments=bare(typed))
        raise Refusal("You see nothing like that here. /look shows what there is.")
    name, states = states_in(bare(typed.removeprefix("of ").removeprefix("at ")))
    if part.guessed and not could_be_new(name):
        return part.action("look", manner="at what is unnamed")
    if part.guessed and samples.has_phrase(part.text, (f"look up {typed}", f"looks up {typed}")):
        return part.action("attempt", manner="to learn", label="you learn something")
    if matching.sort_of(name) == "person":
        someone = nouns.someone(story, name)
        return part.action("look", someone.id, given=(someone,))
    add = sketches.scenery(story, name, story.here, states)
    return part.action("look", add.id, given=(add,))


def _may_be_here(story: Story, sought: str) -> bool:
    """False only if nothing is hidden here, and nothing that is written of the place is like it."""
    things = reach.around(story)
    clues = plot.clues_at(story, story.here).values()
    written = [
        story.spot.text,
        *(n for t in things for n in (*t.names, t.text)),
        *(c.text for c in clues),
    ]
    noun = matching.head(sought)
    is_definite = noun not in _VAGUE and matching.sort_of(sought) == "thing"
    is_a_way = noun in _WAYS and any(w.secret or w.needs for w in story.spot.ways)
    return (
        is_a_way
        or not is_definite
        or bool(
            reach.hidden_at(story, story.here)
            or matching.heard(noun, matching.words_of(" ".join(written)))
        )
    )


def _where_they_belong(scene: Scene, part: Part, sought: str) -> Action | None:
    """Someone who is here, or who keeps such a place as this, is found with no roll."""
    story = scene.story
    person = referents.best(sought, people_in(story, sought))
    if not person or not person.present or person.is_("missing", "hidden"):
        return None
    if person.at:
        return part.action("approach", person.id) if person.at == story.here else None
    told = (s for fact in story.known_facts for s in re.split(r"(?<=[.!?]) ", fact.text))
    about = " ".join((person.text, *(s for s in told if person.name in s)))
    kind = sketches.kind_of(scene.tables(), *story.spot.names)
    is_theirs = bare(story.spot.name).casefold() in about.casefold() or (
        kind and not set(kind["words"].split()).isdisjoint(matching.words_of(about))
    )
    arrives = (changes.Move(person.id, "here"),)
    return part.action("approach", person.id, given=arrives) if is_theirs else None


def search(scene: Scene, part: Part) -> list[Action]:
    """What is sought by name is what turns up, or nothing is."""
    story, where = scene.story, part.thing or part.whom
    sought = found[1] if (found := _SOUGHT.search(part.text)) else ""
    sought = sought.partition(",")[0]
    sought = "" if sought.lower().startswith(("anything", "something", "whatever")) else sought
    is_the_place = (
        not where or bare(where) in bare(sought) or referents.fit(where, story.spot) > 0.85
    )
    searched = None if is_the_place else _seen(story, part, where)
    if plot.is_authored(story):
        if matching.sort_of(sought) == "person" and not searched:
            return [part.action("look")]  # Whoever is here can be seen.
        if not (searched or is_the_place) and (there := goals.searched_elsewhere(story, where)):
            return [part.action("go", there), Action("search", part.who)]
        clues = referents.clues_about(story, part.text or where)
        lacking = "" if clues or _may_be_here(story, sought) else sought
        target = searched.id if searched else ""
        is_kept = samples.has_phrase(part.text, _KEEPING) and not story.get(target, Person)
        finds = reach.hidden_at(story, story.here) if is_kept else ()
        return [
            part.action("search", target, clues=clues, arguments=lacking),
            *(
                Action("take", part.who, t.id)
                for t in finds
                if t.at == story.here and t.has("portable")
            ),
        ]
    if singular(matching.head(sought)) in _HEARSAY and not scene.world.fight:
        return [part.action("search", manner="by asking", arguments=sought.partition(" about ")[2])]
    if not scene.world.fight and (met := _where_they_belong(scene, part, sought)):
        return [met]
    target, name = (
        searched.id if searched else "",
        bare(re.sub(r"^(?:any|some kind of) ", "", sought)),
    )
    name = bare(name.partition(" or ")[0])
    if matching.sort_of(name) == "person" and could_be_new(name) and not people_in(story, name):
        someone = nouns.someone(story, name)
        return [part.action("search", arguments=sought, effects=(someone,))]
    is_a_thing = matching.sort_of(name) == "thing" or sorts.traits_of(name) != ("portable",)
    if (
        not is_a_thing
        or re.match(r"(?:some|any)(?:one|body|where)\b|(?:a |the )?\w+ (?:who|\w+ing an?) ", name)
        or matching.head(name) in _VAGUE
        or people_in(story, name)
        or len(name) > 60
        or not could_be_new(name)
    ):
        return [
            part.action("search", target, arguments=sought if matching.words_of(sought) else "")
        ]
    if (
        lying := referents.best(name, reach.in_reach(story), 0.95)
        if sought.startswith(("the ", "my "))
        else None
    ):
        raise Refusal(describe.whereabouts(story, lying))
    is_inside = isinstance(searched, Thing) and searched.has("container")
    add = changes.Add(
        ids.fresh(story, name), "thing", name, target if is_inside else "here", states=("hidden",)
    )
    return [part.action("search", target, arguments=sought, effects=(add, changes.Reveal(add.id)))]
