"""Picking things up, and getting them from whoever has them."""

import re
from dataclasses import replace

from oracle.engine import steps
from oracle.engine.adventure import PARTY, Thing
from oracle.engine.errors import Refusal
from oracle.engine.events import Took
from oracle.engine.names import bare, capital, listed, the
from oracle.engine.ruleset import deed_of
from oracle.engine.story_state import Person, Story
from oracle.engine.turn import AnyTurn
from oracle.engine.words import short_name
from oracle.interpret import matching, slash
from oracle.play import action
from oracle.play.adventure import finds, progress
from oracle.play.context import PlayContext
from oracle.play.world import looking, whom
from oracle.play.world.items import carried, counted, declare, is_kind, like, objects
from oracle.story import people, places, purse, things

_ALL = re.compile(r"\b(?:everything|all|loot|the lot)\b", re.IGNORECASE)
STEALING = re.compile(r"\b(?:steal|pickpocket|snatch|swipe|filch|nick|palm|pinch|lift)", re.I)


def is_stealing(text: str) -> bool:
    return bool(STEALING.search(text))


def take(context: PlayContext, turn: AnyTurn, step: steps.Take) -> bool | None:
    story = turn.world.story
    wanted = objects(story, step)
    if not (wanted or _ALL.search(step.text)):
        key = matching.mentioned(step.text, looking.in_sight(story), matching.SAME)
        if not key:
            turn.then(steps.Do(who=step.who, text=step.text))
            return None
        wanted = [story.things[key].name]
    elif _ALL.search(" ".join(step.things) or step.text) and len(step.things) < 2:
        lying = [thing.name for thing in story.things_at(story.here).values() if not thing.price]
        money = [o.command for o in turn.offers if o.command.startswith("/track")]
        if lying or money or not wanted:
            turn.then(*map(slash.read, money))
            wanted = lying
        if not (lying or money or wanted):
            turn.then(steps.Search(who=step.who, text=step.text, guessed=True))
            return None
    worked, told = None, False
    seen = {k: names for k, names in looking.in_sight(story).items() if k not in story.carried}
    astray = story.questing and not any(matching.named(typed, seen) for typed in wanted)
    if astray and (key := matching.mentioned(step.text, seen, 0.85)):
        wanted = [story.things[key].name]
    if len(wanted) > 1:  # "Take the notebook and read it" may name it twice.
        wanted = list({matching.named(t, looking.in_sight(story)) or t: t for t in wanted}.values())
    for typed in wanted:
        if holder := _guarded_by(story, step, typed):
            worked = _get_from(context, turn, step, typed, holder)
            continue
        if not told:
            declare(context, turn, step, f"taking {listed(the(typed) for typed in wanted)}")
        told = True
        _pick_up(context, turn, step, typed)
    return worked


def _guarded_by(story: Story, step: steps.Take, typed: str) -> Person | None:
    key = matching.named(typed, looking.in_sight(story))
    thing = story.things.get(key or "")
    if (
        thing
        and thing.price
        and purse.can_pay(story, thing.price)
        and not STEALING.search(step.text)
    ):
        raise Refusal(f"{capital(the(thing.name))} costs {thing.price}. /buy {thing.name}")
    if thing:
        holders = (p for p in story.company if p.key == thing.at or thing.price)
        return next(holders, Person("the keeper") if thing.price else None)
    owner = step.whom or next(iter(re.findall(r"(\w+)['’]s\b", typed)), "")
    person = whom.known(story, owner) if owner and not story.questing else None
    return whom.here(story, person) if person and person.present else None


def _get_from(
    context: PlayContext, turn: AnyTurn, step: steps.Take, typed: str, holder: Person
) -> bool:
    """A friend hands it over. From anyone else it takes a roll."""
    world, story = turn.world, turn.world.story
    key = matching.named(typed, looking.in_sight(story))
    name = story.things[key].name if key else re.sub(r"^\w+['’]s ", "", bare(typed))
    text = step.text or f"I try to get {the(name)} from {the(holder.name)}"
    priced = key and story.things[key].price
    willing = (
        holder.talking or holder.attitude in ("friendly", "devoted") or holder.fate == "spared"
    )
    if willing and not (priced or STEALING.search(text)):
        declare(context, turn, step, f"taking {the(name)}")
        context.passage(turn, f"{capital(the(holder.name))} hands it over.")
    elif story.questing and not world.fight:
        asked = holder.name if holder.name in story.people and not STEALING.search(text) else ""
        if not action.set_piece(
            context, turn, step.who, text, "normal", f"you get {the(name)}", asked
        ):
            context.passage(
                turn,
                context.draw(turn, "late_takings").format(name=the(holder.name), thing=the(name)),
            )
            receive(context, turn, step.who, name, key)
            if holder.name in story.people:
                people.remember(turn, holder, f"was robbed of {the(name)}", -1)
            progress.lose_time(context, turn)
            return True
    else:
        deed = deed_of(context.ruleset, world, world.named(step.who), text)
        if not action.attempt(
            context, turn, replace(deed, uncertain=True, gain=f"you get {the(name)}")
        ):
            return False
    receive(context, turn, step.who, name, key)
    return True


def receive(context: PlayContext, turn: AnyTurn, who: str, name: str, key: str | None) -> None:
    story = turn.world.story
    if key:
        places.alter(turn, key, at=PARTY, price="")
    elif feature := looking.feature_named(story, name):
        places.remove_feature(turn, feature.name)
        if feature.text:
            places.put(turn, Thing(name=name, text=feature.text, at=PARTY))
    turn.emit(Took(who, short_name(name, "item")))


def _pick_up(context: PlayContext, turn: AnyTurn, step: steps.Take, typed: str) -> None:
    world, story = turn.world, turn.world.story
    lying = {k: t.names for k, t in story.things_at(story.here).items()}
    offered = [o.command for o in turn.offers if o.command.startswith("/track")]
    feature = looking.feature_named(story, typed)
    if key := matching.named(typed, lying) or (not feature and like(story, typed, lying)):
        receive(context, turn, step.who, story.things[key].name, key)
    elif offered and purse.is_money(bare(typed).lstrip("0123456789 ")):
        turn.then(slash.read(offered[0]))
    elif (
        (held := carried(world, step.who, typed))
        and held[0].name != step.who
        and not feature
        and step.whom
    ):
        things.hand_over(turn, held[0], held[1], step.who)
    elif clues := finds.clues_about(story, f"{typed} {feature.name if feature else ''}"):
        finds.turn_up(context, turn, clues, step.who, step.text or f"I examine {the(typed)}")
    elif (feature and is_kind(context, feature.name, "fixtures")) or (story.questing and feature):
        raise Refusal(f"{capital(the(feature.name))} cannot be carried off. {feature.text}".strip())
    elif feature:
        receive(context, turn, step.who, feature.name, None)
    elif held and (story.questing or (held[0].name == step.who and bare(typed) != typed[2:])):
        raise Refusal(f"{held[0].name} has {the(held[1])} already.")
    elif story.questing:
        raise Refusal(f"There is no {bare(typed)[:60]} here to take.")
    elif several := counted(story, typed):
        purse.gain(turn, purse.rolled(turn, several), several.unit)
    else:
        receive(context, turn, step.who, bare(typed), None)
