"""Plain words that are about the game, and those that only seem to be."""

import re
from dataclasses import replace

from oracle.engine.action import Action
from oracle.engine.clauses import TABLE_TALK
from oracle.engine.patterns import lazy_regex
from oracle.interpret import (
    hearers,
    matching,
    people,
    questions,
    referents,
)
from oracle.interpret.scene import Part, Scene
from oracle.story.questions import open_word
from oracle.world import describe, plot, reach

_COMMANDS = {"levelup": "advance", "yes": "accept"}
_OF_THE_TABLE = describe.words_in(
    "i we me us my our party everyone everybody anyone who inventory gear sheet status stats "
    "health hp force level money left odds chances"
)
_OUR_OWN = lazy_regex(
    r"^(?!.*\byour?\b).*\b(?:(?:i|we)(?: have|['’]ve)? (?:have|got|know|found|learn\w*)"
    r"|(?:my|our) (?:clues|evidence|notes|leads))\b(?! to\b| about\b)",
    re.IGNORECASE,
)


def is_about_the_world(scene: Scene, text: str) -> bool:
    """ "How many were hurt?" does not ask for the party's sheets, as "how hurt am I?" does."""
    words = describe.words_in(text.replace("'", " ").replace("’", " "))
    ours = _OF_THE_TABLE | describe.words_in(" ".join(scene.story.party))
    return bool(open_word(text)) and words.isdisjoint(ours) and not scene.world.fight


def asks_for_our_notes(scene: Scene, part: Part) -> bool:
    """ "What evidence do I have?" is put to no witness."""
    is_ours = part.kind in ("clues", "recap") and _OUR_OWN.search(part.text)
    return bool(is_ours) and not hearers.addressed(scene.story, part.text)


def said_aloud(scene: Scene, part: Part) -> list[Action] | None:
    """In company, "what happened last night?" asks for no recap, and a remark is no prose."""
    story = scene.story
    is_a_list = part.kind in ("recap", "clues", "status", "hint", "help", "map", "inventory")
    if (
        not (is_a_list or part.kind in ("write", "aside"))
        or not plot.is_authored(story)
        or scene.world.fight
    ):
        return None
    if asks_for_our_notes(scene, part):
        return None
    part = replace(part, who=part.who or scene.world.lead().name)
    if story.listener and (said := questions.put_to_someone(scene, part)):
        return [said]
    if is_a_list:
        loose = [thing for thing in reach.in_reach(story) if not thing.has("scenery")]
        thing = referents.mentioned(part.text, loose, 0.9) if part.kind != "inventory" else None
        return [part.action("look", thing.id)] if thing else None
    is_aloud = (
        hearers.addressed(story, part.text)
        or part.kind == "aside"
        or re.search(r"\byour?\b", part.text, re.I)
    )
    is_to_the_gm = re.search(r"^\W*\(|\b(?:ooc|gm|dm|game|rules?|dice|oracle)\b", part.text, re.I)
    return (
        people.speak(scene, replace(part, kind="say"))
        if reach.company(story) and is_aloud and not is_to_the_gm
        else None
    )


def command_for(scene: Scene, part: Part) -> tuple[str, str] | None:
    """Plain words for a command: its line, and its label if it is worth confirming."""
    kind = part.kind
    if kind in TABLE_TALK:
        if kind == "again" and len(matching.words_of(part.text)) > 2 and not scene.world.fight:
            return None
        named = [name for name in scene.story.party if name.casefold() in part.text.casefold()]
        whose = (named[0] if named else part.who) if kind in ("levelup", "again") else ""
        return f"/{_COMMANDS.get(kind, kind)} {whose}", ""
    if kind in ("rest", "camp"):
        is_a_week = re.search(r"\b(?:week|haven)\b", part.text, re.IGNORECASE)
        line = f"/rest {'haven' if is_a_week else 'short' if kind == 'rest' else 'night'}"
        return line, line
    if kind == "round" and scene.world.fight and (entered := scene.ruleset.on_enter(scene.world)):
        return entered[0], entered[0]
    spared = None if matching.is_pronoun(part.whom) else referents.person(scene.story, part.whom)
    lines = {
        "onward": ("/next", "moving on"),
        "flee": ("/flee", "flight"),
        "spare": (f"/spare {spared.name if spared else ''}", "mercy"),
    }
    could_spare = scene.world.fight or any(o.command.startswith("/spare") for o in scene.offers)
    if kind == "spare" and not could_spare and reach.company(scene.story):
        return None
    return lines.get(kind)
