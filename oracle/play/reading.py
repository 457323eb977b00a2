"""Which reader a line goes to, and how the player corrects a reading."""

import re
from contextlib import suppress
from dataclasses import replace

from oracle.engine.clauses import Clause, Situation
from oracle.engine.errors import Refusal
from oracle.engine.events import Offered
from oracle.engine.ruleset import Waiting, deed_of
from oracle.engine.steps import Ask, Attempt, Go, Plan, Say, Step, Take, Write
from oracle.engine.turn import AnyTurn
from oracle.engine.world import AnyWorld
from oracle.interpret import matching, plan, slash, subjects
from oracle.interpret.house import reader
from oracle.interpret.house.tokens import masks
from oracle.play import action
from oracle.play.adventure import deeds
from oracle.play.context import PlayContext
from oracle.play.world import looking
from oracle.story import places, questions

READINGS = {
    "@": "an action, to be ruled on",
    "?": "a question to the oracle",
    '"': "speech",
    ">": "your own prose: true, as typed",
}


def plan_of(context: PlayContext, turn: AnyTurn, line: str) -> Plan:
    world = turn.world
    if line.startswith("/"):
        return (slash.read(line),)
    if step := plan.without_a_reader(world, line):
        return (step,)
    framed = subjects.unframe(context.tables(), world, line)
    who = framed.who or subjects.subject_of(world, framed.text)
    if framed.sign:
        return (_forced(framed.sign, framed.text, who, framed.odds),)
    if offered := _spelled_out(context, world, who, framed.text):
        words = {"who": who, "text": framed.text, "label": offered.label, "guessed": True}
        first, *rest = map(slash.read, offered.command.split("\n"))
        return (first.model_copy(update=words), *rest)
    if deeds.is_a_wording(world.story, framed.text):
        return (Attempt(who=who, text=framed.text),)
    clauses = reader.read(framed.text, situation_of(world), _masks(world))
    if context.has_model:
        clauses = _model_clauses(context, world, who, framed.text, clauses)
    return plan.plan_of(world, clauses, framed.who) or (Attempt(who=who, text=framed.text),)


def _spelled_out(context: PlayContext, world: AnyWorld, who: str, text: str) -> Offered | None:
    """Words that repeat an offer, or that the rule set has an ability for."""
    said = text.casefold().strip(" .!").removeprefix("i ").removeprefix("we ")
    side = world.story.delving.side if world.story.delving else ""
    if side and said == side.casefold():
        return Offered(side, "/delve side")
    if not world.up or re.search(r";|\bthen\b", text):
        return None
    actor = world.named(who) if who else world.lead()
    return context.ruleset.command_for(world, deed_of(context.ruleset, world, actor, text))


def answer_in(line: str, waiting: Waiting) -> str:
    """The command that plain words pick among a waiting choice's answers, if they pick just one."""
    said = set(matching.words_of(line)) if not line.startswith("/") else set()
    if len(said) > 3 or re.search(r"\?|\bnot\b|n['’]t\b", line):
        return ""
    first = {key: matching.words_of(offer.label)[:1] for key, offer in waiting.choices.items()}
    picked = [key for key, words in first.items() if key in said or said & set(words)]
    plain = said <= {
        *waiting.commands,
        *picked,
        "take",
        "hit",
        "blow",
        "damage",
        "fd",
        "dice",
        "die",
    }
    return waiting.choices[picked[0]].command if len(picked) == 1 and plain else ""


def situation_of(world: AnyWorld) -> Situation:
    story = world.story
    talking = story.listener in story.people and story.people[story.listener].present
    return "fight" if world.fight else "talk" if talking or story.company else "calm"


def _model_clauses(
    context: PlayContext, world: AnyWorld, who: str, text: str, house: list[Clause]
) -> list[Clause]:
    story = world.story
    scene = {
        "party": [character.name for character in world.party],
        "people": [person.name for person in story.company],
        "foes": list(context.ruleset.foes(world)),
        "things": [*story.features_here(), *(t.name for t in story.things_at(story.here).values())],
        "carried": [item for character in world.party for item in character.gear[-15:]],
        "ways": [story.places[way.to].name for way in places.ways_from(story, story.here)],
    }

    ruling = None
    # A ruling that is likely to be needed is asked for in the same request as the plan.
    with suppress(Refusal):
        actor = world.named(who) if who else world.lead()
        deed = replace(deed_of(context.ruleset, world, actor, text), uncertain=not world.fight)
        risky = any(clause.kind in ("attempt", "attack", "press") for clause in house)
        ruling = action.question_on(context, world, deed) if risky else None
    return context.read(text, situation_of(world), scene, house, ruling)


def _masks(world: AnyWorld) -> dict[str, str]:
    return masks((c.name for c in world.party), list(world.story.people)[-200:])


def chances_of(world: AnyWorld, clause: str) -> dict[str, float]:
    """How likely the house reader finds each kind."""
    return reader.chances_of(clause, situation_of(world), _masks(world))


def _forced(sign: str, text: str, who: str, odds: str | None = None) -> Step:
    if sign == "?":
        return Ask(text=text, odds=odds, open=not odds and bool(questions.open_word(text)))
    kinds: dict[str, type[Step]] = {">": Write, "@": Attempt, '"': Say}
    return kinds[sign](who=who, text=text)


def is_grounded(world: AnyWorld, step: Step) -> bool:
    """Whether the scene bears a reading out: the thing to take is there, or the place is."""
    story = world.story
    if isinstance(step, Take):
        lying = {k: names for k, names in looking.in_sight(story).items() if k not in story.carried}
        return any(matching.named(typed, lying, 0.85) for typed in step.things)
    ways = {way.to: story.places[way.to].names for way in places.ways_from(story, story.here)}
    return isinstance(step, Go) and bool(matching.named(step.to, ways, 0.85))


def choose_sign(turn: AnyTurn) -> str:
    return list(READINGS)[turn.player.choose("Read it as", list(READINGS.values()))]


def reread(turn: AnyTurn, step: Step) -> Step:
    return _forced(choose_sign(turn), step.text, step.who)
