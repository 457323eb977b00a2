"""Deeds: those that anyone can manage, and those that the GM rules on."""

import re
from dataclasses import replace

from oracle.engine import steps
from oracle.engine.adventure import Entry
from oracle.engine.errors import Refusal
from oracle.engine.names import the
from oracle.engine.reading import Deed
from oracle.engine.ruleset import deed_of
from oracle.engine.story_events import Declared
from oracle.engine.turn import AnyTurn
from oracle.gm.house.reader import read
from oracle.interpret import matching
from oracle.play import action
from oracle.play.adventure import deeds as authored
from oracle.play.adventure import finds, whereabouts
from oracle.play.context import PlayContext
from oracle.play.world import gear, items, looking, taking
from oracle.story import places, things
from oracle.story.adventure import state

_OPENING = re.compile(r"\b(?:open|pick|unlock|forc|pr[yi]|lever|jimm|kick|break|bash|smash)", re.I)
_FORCING = re.compile(r"\b(?:pick|forc|pr[yi]|lever|jimm|kick|break|bash|smash)", re.IGNORECASE)
_SHUT = re.compile(r"\b(?:locked|sealed|barred|shut|closed|stuck) ")
_OPEN_NOW = "It stands open."


def _deed(context: PlayContext, turn: AnyTurn, step: steps.Step) -> Deed:
    return deed_of(context.ruleset, turn.world, turn.world.named(step.who), step.text)


def attempt(context: PlayContext, turn: AnyTurn, step: steps.Attempt) -> bool | None:
    if step.by_best:
        return action.by_the_ablest(context, turn, step.text)
    story = turn.world.story
    deed = replace(_deed(context, turn, step), uncertain=step.guessed and not turn.world.fight)
    if not turn.world.fight and story.questing:
        if _takes_a_way(turn, step):
            return None
        way = authored.barred_way(story, step.text)
        if way and not finds.clues_about(story, step.text, 0.95):
            return authored.force(context, turn, step, way)
        if _is_provided_for(context, turn, step):
            return None
        _check_at_hand(turn, step)
    shut = _shut_thing(context, turn, step.text)
    deed = replace(deed, gain=f"{the(_SHUT.sub('', shut.name))} is open") if shut else deed
    worked = action.attempt(context, turn, deed, step.to)
    if shut and worked:
        _open(context, turn, shut)
    gear.after_a_deed(context, turn, step, worked)
    if worked and story.questing and not turn.world.fight:
        turn.notices.append("That works, but opens nothing new. /next lists what might.")
    return worked


def do(context: PlayContext, turn: AnyTurn, step: steps.Do) -> bool | None:
    world, story = turn.world, turn.world.story
    deed = _deed(context, turn, step)
    reading = read(deed)
    shut = _shut_thing(context, turn, step.text)
    matters = (
        reading.intents[0] not in ("other", "search")
        if world.fight
        else reading.intents[0] == "heal"
    )
    matters |= bool(story.delving and matching.shared(step.text, story.delving.obstacle))
    if matters or reading.effort == "impossible" or (shut and _SHUT.search(shut.name)):
        return attempt(context, turn, steps.Attempt(who=step.who, text=step.text, guessed=True))
    if world.fight:
        turn.emit(Declared(step.who, step.text))
    elif story.questing and _takes_a_way(turn, step):
        return None
    elif (
        story.questing
        and _OPENING.search(step.text)
        and (way := authored.barred_way(story, step.text))
    ):
        if _FORCING.search(step.text):
            return authored.force(context, turn, step, way)
        turn.then(steps.Go(who=step.who, to=way.to))
    elif not (story.questing and _is_provided_for(context, turn, step)):
        _check_at_hand(turn, step)
        action.without_a_roll(context, turn, deed)
        if shut:
            _open(context, turn, shut)
    return None


def _check_at_hand(turn: AnyTurn, step: steps.Step) -> None:
    """Nobody puts on the jacket that is still in the shop."""
    story, text = turn.world.story, step.text
    if story.questing:
        authored.check_possible(story, step)
        authored.offer(turn)
    gear = {item: (item,) for character in turn.world.party for item in character.gear}
    near = gear | looking.in_sight(story) | {f.name: f.names for f in story.features}
    if story.questing and not matching.mentioned(text, near, 0.85):
        seen = {t.name: (t.name,) for t in story.things.values() if not t.hidden}
        name = matching.mentioned(text, seen, 0.85)
        if name and (there := whereabouts.of(story, name)):
            raise Refusal(f"Nobody has {the(name)}. {there}")


def _takes_a_way(turn: AnyTurn, step: steps.Step) -> bool:
    if way := authored.open_way(turn.world.story, step.text):
        turn.then(steps.Go(who=step.who, text=step.text, to=way.to))
    return bool(way)


def _is_provided_for(context: PlayContext, turn: AnyTurn, step: steps.Step) -> bool:
    """A deed may lay hands on a clue, or get a thing from its keeper."""
    story = turn.world.story
    seen = {k: names for k, names in looking.in_sight(story).items() if k not in story.carried}
    if taking.is_stealing(step.text) and (
        key := matching.mentioned(step.text, seen, matching.SAME)
    ):
        turn.then(steps.Take(who=step.who, text=step.text, things=(story.things[key].name,)))
        return True
    if clues := finds.clues_about(story, step.text, 0.78):
        turn.emit(Declared(step.who, step.text))
        finds.turn_up(context, turn, clues, step.who, step.text)
        return True
    thing = matching.mentioned(
        looking.with_it_named(story, step.text), looking.in_sight(story), 0.85
    )
    if thing and state.clues_at(story, thing):
        turn.then(steps.Look(who=step.who, text=step.text, at=story.things[thing].name))
        return True
    return False


def _shut_thing(context: PlayContext, turn: AnyTurn, text: str) -> Entry | None:
    """The door or container here that the words try to open."""
    story = turn.world.story
    if story.questing or turn.world.fight or not _OPENING.search(text):
        return None
    feature = looking.feature_named(
        story, "", re.sub(r"\bit\b", story.focus.replace("\\", ""), text)
    )
    opens = feature and any(
        items.is_kind(context, feature.name, kind) for kind in ("doors", "containers")
    )
    return feature if feature and opens and feature.text != _OPEN_NOW else None


def _open(context: PlayContext, turn: AnyTurn, shut: Entry) -> None:
    places.remove_feature(turn, shut.name)
    places.add_features(turn, [Entry(name=_SHUT.sub("", shut.name), text=_OPEN_NOW)])
    found = any(event.type == "found" for event in turn.latest)
    if items.is_kind(context, shut.name, "containers") and not found:
        things.offer_loot(context, turn)
