"""Dropping, giving, using up and breaking things."""

import re
from collections.abc import Iterator

from oracle.engine import steps
from oracle.engine.errors import Refusal
from oracle.engine.events import Dropped
from oracle.engine.names import capital, find, the
from oracle.engine.story_events import Declared
from oracle.engine.turn import AnyTurn
from oracle.engine.world import AnyWorld, Character
from oracle.interpret import matching
from oracle.play.adventure import talk as authored
from oracle.play.confirm import confirm
from oracle.play.context import PlayContext
from oracle.play.world import looking, whom
from oracle.play.world.items import carried, counted, declare, is_kind, must_carry, objects
from oracle.play.world.taking import STEALING, receive
from oracle.story import people, purse, things
from oracle.story.adventure import state

_SMASHING = re.compile(
    r"\b(?:smash|shatter|break|throw|hurl|lob|fling)\w* (?:my|his|her|the|an?) ([\w ]+)",
    re.IGNORECASE,
)


def _parted_with(turn: AnyTurn, step: steps.Handle) -> Iterator[tuple[Character, str]]:
    """The gear that the step names. What is counted is taken off its counter."""
    story = turn.world.story
    gear = {item: (item,) for character in turn.world.party for item in character.gear}
    mentioned = filter(None, [matching.mentioned(step.text, gear, matching.SAME)])
    if not (wanted := objects(story, step) or list(mentioned)):
        raise Refusal("Say which thing. /inventory lists what is carried.")
    for typed in wanted:
        several = counted(story, typed)
        if several and (purse.counter_for(story, several.unit) or purse.is_money(several.unit)):
            purse.spend(turn, purse.rolled(turn, several), several.unit)
        else:
            yield must_carry(turn.world, step.who, typed)


def drop(context: PlayContext, turn: AnyTurn, step: steps.Drop) -> None:
    declare(context, turn, step, "putting something down")
    for owner, item in _parted_with(turn, step):
        turn.emit(Dropped(owner.name, item))


def give(context: PlayContext, turn: AnyTurn, step: steps.Give) -> bool | None:
    world, story = turn.world, turn.world.story
    ally = find(step.whom, [character.name for character in world.party], prefix=not step.guessed)
    if world.fight and not ally and (step.whom or len(world.up) == 1):
        # What is held out to a foe is an offer of terms.
        turn.then(steps.Say(who=step.who, text=step.text, to=step.whom, pressing=True))
        return None
    person = None if ally else whom.listener(world, step.whom, step.text, sure=bool(step.whom))
    others = [c.name for c in world.up if c.name != step.who]
    if not (ally or person) and len(others) == 1:
        ally = others[0]
    if not (ally or person):
        raise Refusal("Say who gets it: /give ITEM to WHO.")
    sums = [counted(story, typed) for typed in objects(story, step)]
    if person and sums and all(one and purse.is_money(one.unit) for one in sums):
        turn.then(steps.Pay(**step.model_dump()))
        return None
    declare(context, turn, step, f"a gift to {the(ally or person.name if person else ally or '')}")
    for owner, item in _parted_with(turn, step):
        if person:
            present(context, turn, owner, item, person.name)
        elif ally:
            things.hand_over(turn, owner, item, ally)
    return None


def present(context: PlayContext, turn: AnyTurn, owner: Character, item: str, to: str) -> None:
    """A gift to someone outside the party, who keeps it and remembers."""
    story = turn.world.story
    person = story.people.get(to) or people.meet(context, turn, to)
    things.hand_over(turn, owner, item, person.name)
    person = story.people[person.name]
    if authored.pleases(story, person, steps.Give(), gift=item):
        authored.please(context, turn, person)
    elif not person.role and person.want and matching.mention(person.want, item) >= matching.SAME:
        people.win_over(turn, person)
    else:
        state.mark(turn, "obliged", person.key)
        people.warm(turn, person)


def _destroy(turn: AnyTurn, owner: Character, item: str, how: things.Loss) -> None:
    key = things.key_of(turn.world.story, item)
    if key and state.is_needed(turn.world.story, key):
        raise Refusal(f"{capital(the(item))} may matter yet, so {owner.name} keeps it.")
    turn.emit(Dropped(owner.name, item, how))


def use(context: PlayContext, turn: AnyTurn, step: steps.Use) -> bool | None:
    """Food, drink and the like are used up. Using anything else is a deed like any other."""
    world, story = turn.world, turn.world.story
    typed = next(iter(objects(story, step)), "")
    several, held = counted(story, typed), carried(world, step.who, typed)
    if several and purse.counter_for(story, several.unit):
        declare(context, turn, step, f"using up {typed}")
        purse.spend(turn, purse.rolled(turn, several), several.unit)
        return None
    key = things.key_of(story, held[1]) if held else None
    heals = held and ((key and story.things[key].heals) or is_kind(context, held[1], "remedies"))
    if not held and is_kind(context, typed, "remedies"):
        must_carry(world, step.who, typed)
    kept = not heals and state.is_needed(story, key or "")
    if not held or kept or not (heals or is_kind(context, held[1], "consumables")):
        kind = steps.Attempt if world.fight else steps.Do
        turn.then(kind(who=step.who, text=step.text, guessed=step.guessed))
        return None
    declare(context, turn, step, f"using up {the(held[1])}")
    patient = world.named(find(step.whom, [c.name for c in world.party]) or step.who)
    if heals and patient.down:
        raise Refusal(f"{patient.name} is down, and cannot take it.")
    _destroy(turn, *held, "uses up")
    if heals:
        context.ruleset.heal(turn, patient)
    return None


def smash(context: PlayContext, turn: AnyTurn, step: steps.Break) -> bool | None:
    world, story = turn.world, turn.world.story
    typed = next(iter(objects(story, step)), "")
    held = None if looking.feature_named(story, typed) else carried(world, step.who, typed)
    if not held or world.fight:
        turn.then(steps.Attempt(who=step.who, text=step.text, guessed=step.guessed))
        return None
    confirm(context, step, f"breaking {the(held[1])}", "break it")
    turn.emit(Declared(step.who, step.text))
    _destroy(turn, *held, "breaks")
    return None


def smashed(world: AnyWorld, step: steps.Step) -> tuple[Character, str] | None:
    spent = _SMASHING.search(step.text)
    return carried(world, step.who, spent[1]) if spent else None


def after_a_deed(
    context: PlayContext, turn: AnyTurn, step: steps.Step, worked: bool | None
) -> None:
    """What is smashed or thrown to smash is gone, and what is stolen is had."""
    world, story = turn.world, turn.world.story
    held = smashed(world, step)
    if held and is_kind(context, held[1], "fragile") and not looking.feature_named(story, held[1]):
        if not state.is_needed(story, things.key_of(story, held[1]) or ""):
            turn.emit(Dropped(held[0].name, held[1], "breaks"))
    elif worked and not story.questing and (stolen := STEALING.search(step.text)):
        feature = looking.feature_named(story, "", step.text[stolen.end() :])
        if feature and not is_kind(context, feature.name, "fixtures"):
            receive(context, turn, step.who, feature.name, None)
