"""The slash commands that stand for actions. Their words are read as plain ones would be."""

import re
from collections.abc import Callable
from dataclasses import replace

from oracle.engine import changes
from oracle.engine.action import Action
from oracle.engine.entities import Person, Thing
from oracle.engine.errors import Refusal
from oracle.engine.names import bare, find, match, the
from oracle.engine.words import short_name
from oracle.interpret import deeds, looks, people, referents, routes, subjects, trade, wants
from oracle.interpret.grammar import Parse
from oracle.interpret.scene import Doubt, Part, Scene
from oracle.world import reach

Reader = Callable[[Scene, str], list[Action]]


def _part(
    scene: Scene, kind: str, text: str = "", thing: str = "", whom: str = "", who: str = ""
) -> Part:
    things_named = (thing,) if thing else ()
    return Part(kind, text, who or scene.world.lead().name, things_named, whom, guessed=False)


def _go(scene: Scene, text: str) -> list[Action]:
    return routes.go(scene, _part(scene, "go", thing=text.removeprefix("to ")))


def _travel(scene: Scene, text: str) -> list[Action]:
    to = re.sub(r",? (?:in |for )?\d+ (?:days?|legs?)$", "", text.removeprefix("to "), flags=re.I)
    actions = routes.go(scene, _part(scene, "travel", text, short_name(to, "place")))
    return [replace(action, quote="") for action in actions]


def _look(scene: Scene, text: str) -> list[Action]:
    who = (scene.world.up or scene.world.party)[0].name if not scene.world.up else ""
    return looks.look(scene, _part(scene, "look", thing=text.removeprefix("at "), who=who))


def _search(scene: Scene, text: str) -> list[Action]:
    words = f"I search {text if text.startswith('for ') else the(text or 'place')}"
    return looks.search(scene, _part(scene, "search", words, text.partition("for ")[0].strip()))


def _speech(scene: Scene, text: str, kind: str) -> list[Action]:
    typed, about, topic = re.sub(r"^(?:to|with) ", "", text).partition(" about ")
    last = scene.story.get(scene.story.listener, Person)
    if not (typed := typed or (last.name if last else "")):
        raise Refusal("Say who: /talk WHO [about TOPIC].")
    verb = "press" if kind == "press" else "ask" if about else "talk to"
    return people.speak(
        scene, _part(scene, kind, f"I {verb} {the(typed)}{about}{topic}", topic, typed)
    )


def _framed(scene: Scene, text: str, kind: str, if_empty: str) -> Part:
    if not text:
        raise Refusal(if_empty)
    framed = subjects.unframe(scene.tables(), scene.world, text)
    return _part(scene, kind, framed.text, who=framed.who)


def _accuse(scene: Scene, text: str) -> list[Action]:
    if not text:
        raise Refusal("Name someone whom you have met: /accuse WHO.")
    return people.accuse(scene, _part(scene, "accuse", f"I accuse {text}", whom=text))


def _owner_and_item(scene: Scene, text: str) -> tuple[str, str]:
    """ "Tam: rope" is Tam's; plain "rope" is the current character's."""
    name, colon, rest = text.partition(":")
    if colon and (found := find(name, scene.story.party)):
        return found, rest.strip()
    return scene.world.lead().name, text


def _carried(scene: Scene, text: str) -> tuple[Part, str, int]:
    """A command takes a unique prefix too."""
    who, typed = _owner_and_item(scene, text)
    phrase, count = referents.counted(typed)
    gear = sorted(reach.in_hand(scene.story), key=lambda thing: thing.at == scene.story.party[who])
    named = {thing.name: thing for thing in gear} | {thing.label: thing for thing in gear}
    exact = named.get(typed) or referents.best(phrase, gear[::-1], 0.99)
    thing = exact or named[match(phrase, {t.name: t for t in gear}, "carried item")]
    return _part(scene, "drop", who=who), thing.id, 0 if typed in named else count


def _take(scene: Scene, text: str) -> list[Action]:
    """What is in the scene is picked up. Anything else is the player's to declare."""
    story, (who, typed) = scene.story, _owner_and_item(scene, text)
    phrase, count = referents.counted(short_name(typed, "item"))
    around = reach.around(story)
    if thing := referents.best(typed, around, 0.99) or referents.best(phrase, around):
        return [Action("take", who, thing.id, count=count if count > 1 or thing.count > 1 else 0)]
    if (other := referents.elsewhere(story, phrase)) and other.origin in story.plot.adventure.thing:
        raise Refusal(f"There is no {bare(typed)[:60]} here to take.")
    return [
        Action(
            "gain",
            who,
            given=(changes.Equip(who, (f"{count} {phrase}" if count > 1 else bare(typed),)),),
        )
    ]


def _drop(scene: Scene, text: str) -> list[Action]:
    part, key, count = _carried(scene, text)
    return [part.action("drop", key, count=count)]


def _give(scene: Scene, text: str) -> list[Action]:
    typed, found, to = text.rpartition(" to ")
    if not found:
        raise Refusal("Say what goes to whom: /give ITEM to WHO.")
    story, (part, key, count) = scene.story, _carried(scene, typed)
    everyone = {name: person.id for name, person in story.people.items()} | story.party
    receiver = story.the(
        everyone[find(to, story.party) or match(to, everyone, "character or person")], Person
    )
    is_wanted = wants.is_pleased_by(story, receiver, story.the(key, Thing))
    return [
        part.action("give", key, receiver.id, count=count, manner="as wanted" if is_wanted else "")
    ]


def _deal(scene: Scene, text: str, verb: str) -> list[Action]:
    ware, said_for, total = text.partition(" for ")
    if not ware:
        raise Refusal(f"Say what to {verb}.")
    part = _part(scene, verb, f"I buy {text if total else the(text)}" if verb == "buy" else "")
    parse = Parse(verb, verb, ware, "", "", said_for + total)
    try:
        return (trade.buy if verb == "buy" else trade.sell)(scene, part, parse) or []
    except Doubt as doubt:
        raise Refusal(doubt.question.partition(" Did")[0]) from None


def foes_named(scene: Scene, foes: str) -> Person | None:
    """An adventure's people are sized by their strength, so `/fight Osric` needs no numbers."""
    if re.search(r"[(,]| and ", foes):
        return None
    return referents.best(foes, (p for p in scene.story.people.values() if p.has("authored")))


PLACES: tuple[tuple[str, str, Reader], ...] = (
    ("/go PLACE", "Walk somewhere near", _go),
    ("/travel PLACE [N days]", "A journey, with an event for each day", _travel),
    ("/look [WHAT]", "See the place, or one thing or person", _look),
    ("/search [WHAT]", "Search for what is hidden", _search),
    ("/talk WHO [about TOPIC]", "Talk to someone who is here", lambda s, t: _speech(s, t, "say")),
    (
        "/press WHO [about TOPIC]",
        "Persuade or lean on them, with a roll",
        lambda s, t: _speech(s, t, "press"),
    ),
    (
        "/say WORDS",
        "Have the words taken as speech",
        lambda s, t: people.speak(s, _framed(s, t, "say", "Write the words after /say.")),
    ),
    (
        "/try WORDS",
        "Have the words ruled on as a deed",
        lambda s, t: deeds.forced(s, _framed(s, t, "attempt", "Say what is tried: /try WORDS.")),
    ),
)
THINGS: tuple[tuple[str, str, Reader], ...] = (
    ("/take ITEM", "Pick something up; /take WHO: ITEM for someone else", _take),
    ("/drop ITEM", "Put something down", _drop),
    ("/give ITEM to WHO", "Hand something over", _give),
    ("/buy ITEM [for SUM]", "Buy something", lambda s, t: _deal(s, t, "buy")),
    ("/sell ITEM [for SUM]", "Sell something", lambda s, t: _deal(s, t, "sell")),
)
ACCUSE: tuple[str, str, Reader] = ("/accuse WHO", "Name the culprit", _accuse)


def tracked(text: str) -> tuple[str, str, str]:
    """The words after `/track`: a name, a sign and a dice expression."""
    found = re.fullmatch(r"(.+?) ?(?:([-+−=]) ?| )([0-9][0-9dD+×x* ]*|[dD][0-9]+)", text[:300])
    if not found:
        raise Refusal("Give a name and an amount: /track silver +5, -2, +2d6 or =10.")
    return found[1], found[2] or "=", found[3]
