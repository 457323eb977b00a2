"""Whoever an improvised deed is done to has to be there."""

from dataclasses import replace

from oracle.actions import people
from oracle.engine import changes
from oracle.engine.action import Action, command
from oracle.engine.entities import Person
from oracle.engine.keywords import people_in
from oracle.engine.names import is_proper
from oracle.engine.patterns import lazy_regex
from oracle.engine.story_state import Story
from oracle.gm.house.reader.inflections import forms
from oracle.interpret import grammar, matching, nouns, referents
from oracle.interpret.grammar import Parse
from oracle.interpret.scene import Doubt, Part, Scene
from oracle.interpret.subjects import QUOTED
from oracle.interpret.thesaurus import entry
from oracle.story.campaign import whereabouts
from oracle.world import describe, plot, reach, ways
from oracle.world.describe import name_of

_FROM_AFAR = frozenset(
    "follow chase track trail tail shadow pursue hunt find seek call ring phone radio text write "  # noqa: SIM905
    "message signal summon remember recall curse mourn avoid evade lose await imitate impersonate "
    "draw sketch describe research investigate frame forge watch pay send kill treat".split()
)
_FINDS = lazy_regex(r"\b(?:I|[Ww]e) find\b")
_WHERE_IT_LIES = ("put", "light", "put out")
"""What can be done to a thing that is not carried."""
_LATELY = 40
_FACE_TO_FACE = ("at", "on", "onto", "over", "past", "around", "up", "to", "behind")


def _done_to(story: Story, text: str) -> Person | None:
    """The one who is named just after the verb, or in whose face it is done."""
    verb, *rest = grammar.from_the_verb(QUOTED.sub("", text), story.party).split() or [""]
    if not _FROM_AFAR.isdisjoint(forms(verb.lower())):
        return None
    after = [word for word in rest[:3] if word not in _FACE_TO_FACE][:1]
    faces = [rest[at - 1][:-2] for at, word in enumerate(rest) if at and word.startswith("face")]
    names = (w.strip(",.") for w in (*after, *faces) if is_proper(w) and w[-2:] not in ("'s", "’s"))
    named = (person for name in names for person in _called(story, name))
    return next((person for person in named if not story.is_character(person.id)), None)


def _called(story: Story, name: str) -> list[Person]:
    """An adventure's people can be named before they are met."""
    unmet = [p for p in referents.cast(story) if name in p.name.split()]
    return people_in(story, name) or unmet


def _taken_for_granted(story: Story, text: str) -> changes.Add | None:
    """The old man in "I help the old man up" is here, so that what is said next is said to him."""
    verb, _, rest = grammar.from_the_verb(text, story.party).partition(" ")
    if plot.is_authored(story) or not _FROM_AFAR.isdisjoint(forms(verb.lower())):
        return None
    words = [word.strip(",.") for word in rest.split() if word not in _FACE_TO_FACE]
    for length in (3, 2) if words[:1] == ["the"] else ():
        name, noun = " ".join(words[1:length]), entry(words[:length][-1])
        is_someone = noun and noun.sort == "person" and noun.part in ("n0", "n1", "n2")
        if noun and is_someone and "'" not in name and nouns.could_be_new(name):
            return None if referents.person(story, noun.word) else nouns.someone(story, name)
    return None


def checked(story: Story, action: Action) -> Action:
    """Raises Refusal if they are elsewhere. Someone whom the story has not placed is here."""
    person = _done_to(story, action.quote)
    if not (person or action.target) and (new := _taken_for_granted(story, action.quote)):
        return replace(action, target=new.id, given=(*action.given, new))
    if not person or person.at == story.here:
        return replace(action, target=action.target or person.id) if person else action
    people.at_hand(story, person.id)
    return replace(action, target=person.id, given=(*action.given, changes.Move(person.id, "here")))


def fetched(story: Story, part: Part, person: Person) -> list[Action]:
    """Someone who is only "in town" is wherever in it they are wanted. Otherwise, raises Doubt."""
    then, town = part.action("play"), whereabouts.town_of(story)
    if (
        town
        and person.at == town.id
        and ways.way_to(story, town.id)
        and whereabouts.is_in_reach(story)
    ):
        return [replace(then, given=(changes.Move(person.id, "here"),))]
    name = name_of(person)
    readings = [(f"go on, with {name} here", [command(f"/npc {person.name} here"), then])]
    if person.is_("missing"):
        search = Action("search", part.who, person.id)
        readings.append((f"search for {name} first", [search]))
    else:
        there = name_of(story.entities[person.at])
        readings.insert(0, (f"go to {there} first", [Action("go", part.who, person.at), then]))
    told = f"{describe.is_now(person, 'not here')} {describe.whereabouts(story, person)}"
    raise Doubt(f"{told} Do you mean to", readings)


def perhaps_had(scene: Scene, part: Part, lack: referents.NotCarried) -> list[Action]:
    """The story may have spoken of the thing without handing it over. Raises Doubt, or `lack`."""
    story, words = scene.story, describe.words_in(lack.name)
    is_told_of = any(words <= describe.words_in(fact.text) for fact in story.latest_facts(_LATELY))
    is_told_of &= matching.sort_of(lack.name) != "person"
    if plot.is_authored(story) or scene.world.fight or not (is_told_of and words):
        raise lack
    verbs = {parse.verb for parse in grammar.parses(part.text, story.party)}
    if f"the {lack.name}" in part.text and not verbs.isdisjoint(_WHERE_IT_LIES):
        return [part.action("do", manner="in passing")]
    had = replace(part.action("play"), given=(changes.Equip(part.who, (lack.name,)),))
    readings = [
        (f"go on, with the {lack.name} in hand", [had]),
        ("leave it", [part.action("refrain")]),
    ]
    raise Doubt(f"Nobody is on record as carrying the {lack.name}. Do you mean to", readings)


def seek(scene: Scene, part: Part, parse: Parse) -> list[Action] | None:
    """To find someone whose place is known is to go there."""
    story = scene.story
    person = referents.person(story, parse.thing) if is_proper(parse.thing) else None
    if not person or plot.is_authored(story) or story.is_character(person.id) or scene.world.fight:
        return None
    if person in reach.company(story):
        return [part.action("approach", person.id)]
    if person.is_("missing") and _FINDS.search(part.text):
        people.at_hand(story, person.id)  # The player may know better, so they are asked.
    is_placed = person.present and person.at and not person.is_("missing")
    return [part.action("go", person.at)] if is_placed else None
