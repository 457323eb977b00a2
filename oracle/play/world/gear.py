"""Taking, dropping, giving, using up and breaking things."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import replace

from oracle.engine import steps
from oracle.engine.adventure import PARTY, Thing
from oracle.engine.errors import Refusal
from oracle.engine.events import Dropped, Took
from oracle.engine.names import bare, capital, find, listed, singular, the
from oracle.engine.ruleset import deed_of
from oracle.engine.story_events import Declared
from oracle.engine.story_state import Person, Story
from oracle.engine.turn import AnyTurn
from oracle.engine.words import short_name
from oracle.engine.world import AnyWorld, Character
from oracle.interpret import gist, matching, slash
from oracle.play import action
from oracle.play.adventure import finds, progress
from oracle.play.adventure import talk as authored
from oracle.play.confirm import confirm, show_reading
from oracle.play.context import PlayContext
from oracle.play.world import looking, whom
from oracle.story import people, places, purse, things
from oracle.story.adventure import state
from oracle.story.money import Amount, amount

_ALL = re.compile(r"\b(?:everything|all|loot|the lot)\b", re.IGNORECASE)
_SMASHING = re.compile(
    r"\b(?:smash|shatter|break|throw|hurl|lob|fling)\w* (?:my|his|her|the|an?) ([\w ]+)",
    re.IGNORECASE,
)
_IT = re.compile(r"\b(?:it|them|that|this|those|these|one)\b", re.IGNORECASE)
_STEALING = re.compile(r"\b(?:steal|pickpocket|snatch|swipe|filch|nick|palm|pinch|lift)", re.I)


def is_stealing(text: str) -> bool:
    return bool(_STEALING.search(text))


def declare(context: PlayContext, turn: AnyTurn, step: steps.Step, reading: str) -> None:
    show_reading(context, step, reading)
    if step.text:
        turn.emit(Declared(step.who, step.text))


def objects(story: Story, step: steps.Handle) -> list[str]:
    """With "it" as what was last in hand."""
    whole = {thing.name.casefold() for thing in story.things.values()}
    parts = (
        part
        for thing in step.things or ["it"] * bool(_IT.search(step.text) or not step.text)
        for part in ([thing] if bare(thing).casefold() in whole else re.split(r",? and |, ", thing))
    )
    named = (story.focus if _IT.fullmatch(part) else part for part in parts)
    return [typed for typed in named if not matching.is_pronoun(typed)]


def counted(story: Story, typed: str) -> Amount | None:
    """An amount of money, of something that is counted, or of several of a kind."""
    found = amount(typed)
    if found and (purse.counter_for(story, found.unit) or found.number != "1"):
        return found
    if found and found.unit and purse.is_money(found.unit) and typed[0].isdigit():
        return found
    return (
        Amount("1", typed)
        if find(typed, story.counters, prefix=False) and not purse.is_money(typed)
        else None
    )


def carried(world: AnyWorld, who: str, typed: str) -> tuple[Character, str] | None:
    """Who has a thing, looking at `who` before the others."""
    also = {thing.name: thing.names for thing in world.story.carried.values()}
    for least in (0.85, 0.68):
        for owner in (world.named(who), *world.party):
            if item := matching.named(typed, {i: also.get(i, (i,)) for i in owner.gear}, least):
                return owner, item
    key = _like(world.story, typed, world.story.carried)
    name = world.story.things[key].name if key else ""
    return next(((owner, name) for owner in world.party if name in owner.gear), None)


def must_carry(world: AnyWorld, who: str, typed: str) -> tuple[Character, str]:
    if not (found := carried(world, who, typed)):
        raise Refusal(f"Nobody is carrying {the(typed[:60])}. /inventory lists what is.")
    return found


def is_kind(context: PlayContext, name: str, table: str) -> bool:
    return any(
        singular(word) in context.tables()[table].split() for word in matching.words_of(name)[-2:]
    )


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
        and not _STEALING.search(step.text)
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
    if willing and not (priced or _STEALING.search(text)):
        declare(context, turn, step, f"taking {the(name)}")
        context.passage(turn, f"{capital(the(holder.name))} hands it over.")
    elif story.questing and not world.fight:
        asked = holder.name if holder.name in story.people and not _STEALING.search(text) else ""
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


def _like(story: Story, typed: str, keys: Iterable[str]) -> str | None:
    """An author's thing, by a word that is only near its own."""
    about = {key: (story.things[key].names, story.things[key].text) for key in keys}
    return gist.nearest(typed, about, 0.45) if story.questing else None


def _pick_up(context: PlayContext, turn: AnyTurn, step: steps.Take, typed: str) -> None:
    world, story = turn.world, turn.world.story
    lying = {k: t.names for k, t in story.things_at(story.here).items()}
    offered = [o.command for o in turn.offers if o.command.startswith("/track")]
    feature = looking.feature_named(story, typed)
    if key := matching.named(typed, lying) or (not feature and _like(story, typed, lying)):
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
    elif clues := finds.clues_about(story, typed):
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
    if not held or not (heals or is_kind(context, held[1], "consumables")):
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
    elif worked and not story.questing and (stolen := _STEALING.search(step.text)):
        feature = looking.feature_named(story, "", step.text[stolen.end() :])
        if feature and not is_kind(context, feature.name, "fixtures"):
            receive(context, turn, step.who, feature.name, None)
