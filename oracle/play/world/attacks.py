"""Violence in plain words. Outside a fight it starts one, with whoever is there."""

import re

from oracle.engine import steps
from oracle.engine.errors import Refusal
from oracle.engine.names import bare, capital, find, listed, singular, the
from oracle.engine.ruleset import Danger
from oracle.engine.story_events import Declared
from oracle.engine.story_state import Person, Story
from oracle.engine.turn import AnyTurn
from oracle.interpret import matching, slash
from oracle.play.confirm import confirm
from oracle.play.context import PlayContext
from oracle.play.world import gear, looking, whom
from oracle.story import people
from oracle.story.context import unnumbered
from oracle.story.money import amount

_DANGERS: dict[str, Danger] = {"weak": "easy", "fair": "fair", "mighty": "deadly"}


def attack(context: PlayContext, turn: AnyTurn, step: steps.Attack) -> None:
    if turn.world.fight:
        _check_standing(context, turn, step.whom)
    elif matching.is_pronoun(step.whom) and (held := gear.smashed(turn.world, step)):
        turn.then(steps.Break(who=step.who, text=step.text, things=(held[1],), guessed=True))
        return
    foes = "" if turn.world.fight else _foes(context, turn, step)
    if not foes:
        turn.then(steps.Attempt(who=step.who, text=step.text, guessed=step.guessed))
        return
    confirm(context, step, f"a fight with {unnumbered(foes)}", "fight")
    turn.emit(Declared(step.who, step.text))
    turn.then(slash.read(f"/fight {foes}"))


def _check_standing(context: PlayContext, turn: AnyTurn, typed: str) -> None:
    world, standing = turn.world, context.ruleset.foes(turn.world)
    if matching.is_pronoun(typed) or any(matching.naming(typed, kind) for kind in standing):
        return
    person = whom.known(world.story, typed)
    fallen = find(typed, world.kinds, prefix=False) or (
        person and not person.present and person.name
    )
    if fallen:
        left = listed((the(kind, count) for kind, count in standing.items()), "or")
        raise Refusal(f"{capital(the(fallen))} is down. Do you go for {left} instead?")


def sized(context: PlayContext, turn: AnyTurn, person: Person) -> str:
    """A person as `/fight` reads them."""
    if find(person.name, context.ruleset.bestiary(turn.world), prefix=False):
        return person.name
    if singular(person.name) != person.name and not person.name[:1].isupper():
        return context.foes(turn, _DANGERS[person.strength], "few", singular(person.name))
    return context.foes(turn, _DANGERS[person.strength], "one", person.name)


def with_numbers(context: PlayContext, turn: AnyTurn, foes: str) -> str:
    """An adventure's people are sized by their strength, so `/fight Osric` needs no numbers."""
    story = turn.world.story
    roles = {person: person.names for person in story.people.values() if person.role}
    person = matching.named(foes, roles, 0.85) if not re.search(r"[(,]| and ", foes) else None
    return sized(context, turn, whom.here(story, person)) if person else foes


def _foes(context: PlayContext, turn: AnyTurn, step: steps.Attack) -> str:
    """Empty if what is attacked is only a thing."""
    story: Story = turn.world.story
    typed = step.whom
    anyone = matching.is_pronoun(typed)
    for offer in (offer for offer in turn.offers if offer.command.startswith("/fight ")):
        if anyone or matching.mention(offer.label, typed) >= matching.KIN:
            return offer.command.removeprefix("/fight ")
    if story.delving and story.delving.foes:
        return story.delving.foes
    if anyone and re.search(r"\bit\b", step.text, re.IGNORECASE):
        return ""
    if person := whom.known(story, typed):
        foes = sized(context, turn, whom.here(story, person))
        people.remember(turn, person, f"was attacked by {step.who}", -len(people.ATTITUDES))
        return foes
    if anyone:
        raise Refusal("There is nobody here to fight. Name them, or use /fight FOES.")
    count, name = amount(typed) or ("", bare(typed))
    known = find(name, context.ruleset.bestiary(turn.world), prefix=False)
    alive = known or matching.sort_of(name) in ("person", "animal", "")
    if not alive or (story.questing and not looking.feature_named(story, name)):
        if alive:
            raise whom.nobody_like(story, typed)
        return ""
    several = singular(name) != name
    if known:
        return f"{count or ('d3+1' if several else '1')} {name}"
    kind = re.sub(r"\b(?:nearest|closest|first|other) ", "", singular(name))
    foes = context.foes(turn, "easy", "few" if several else "one", kind)
    # The player's own count stands. Only their numbers are the GM's to find.
    return re.sub(r"^\d+(?= [^,]*\)$)", count, foes) if count and several else foes


def carry_on(context: PlayContext, turn: AnyTurn, step: steps.Round) -> None:
    if entered := context.ruleset.on_enter(turn.world):
        words = step.model_dump(include={"who", "text", "guessed"}) | {"label": entered[0]}
        turn.then(slash.read(entered[0]).model_copy(update=words))
    else:
        turn.then(steps.Attempt(who=step.who, text=step.text, guessed=step.guessed))
