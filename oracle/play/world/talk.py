"""Speech, pressure, accusing and recruiting."""

import re
from contextlib import suppress
from dataclasses import replace

from oracle.engine import steps
from oracle.engine.adventure import PARTY
from oracle.engine.errors import Refusal
from oracle.engine.events import Took
from oracle.engine.names import capital, the
from oracle.engine.reading import Deed
from oracle.engine.ruleset import AnyRuleset, deed_of
from oracle.engine.story_events import Declared
from oracle.engine.story_state import Person, Story
from oracle.engine.turn import Absent, AnyTurn
from oracle.engine.world import AnyWorld
from oracle.gm.house.reader import read
from oracle.interpret import matching
from oracle.interpret.subjects import QUOTED
from oracle.play import action, roster
from oracle.play.adventure import accused
from oracle.play.adventure import talk as authored
from oracle.play.adventure.wordings import fit
from oracle.play.confirm import confirm, show_reading
from oracle.play.context import PlayContext
from oracle.play.world import trade, whom
from oracle.rulesets import mercy
from oracle.story import people, places, questions, replies, secrets

_REQUEST = re.compile(
    r"\b(?:for|(?:give|lend|hand) (?:me|us|over)|(?:i|we) (?:have|need|get)|borrow|demand)\b", re.I
)
_ALOUD = re.compile(r"""["“]|\b(?:ask|say|call|shout|yell|whisper|hello|you)\w*""", re.IGNORECASE)
_GUILTY = re.compile(
    r"(?<!who )\b(?:(?:you|he|she) (?:did it|killed|murdered)|it was you)\b|^(?:i|we) accuse|"
    r"\bthat (?:\w+ ){1,3}(?:did it|killed|murdered|poisoned)\b",
    re.I,
)
_ASKING = re.compile(r"\?|^(?:\w+ )?(?:ask|question|press|talk)", re.IGNORECASE)
_ASKING_AROUND = re.compile(r"\basks? (?:around|about town)\b", re.IGNORECASE)


def _is_tactic(ruleset: AnyRuleset, world: AnyWorld, deed: Deed) -> bool:
    """In a fight, a taunt or a shouted warning is an action, if the speaker has one to spend."""
    reading = read(deed)
    # "Die!" I scream, swinging for its neck.
    beside = QUOTED.sub("", deed.text)
    blow = beside != deed.text and read(replace(deed, text=beside))
    with suppress(Refusal):
        tactic = reading.intents[0] in ("challenge", "scare", "trick", "aid")
        tactic |= bool(blow and blow.intents[0] in ("strike", "brawl", "sweep"))
        if world.fight and (tactic or ruleset.fought_with_words(world)):
            return bool(ruleset.ruling(world, deed, reading))
    return False


def say(context: PlayContext, turn: AnyTurn, step: steps.Say) -> bool | None:
    world = turn.world
    actor = world.named(step.who)
    if actor.down:
        raise Refusal(f"{actor.name} is down.")
    if step.lead:
        return _speak(context, turn, step, actor.name, world.story.people[step.to])
    deed = deed_of(context.ruleset, world, actor, step.text)
    offer = mercy.offers_terms(step.text)
    if world.fight and (step.pressing or offer) and _can_parley(context, world, deed):
        scare = not offer and read(deed).intents[0] in ("scare", "challenge", "trick")
        return action.attempt(context, turn, replace(deed, parley=not scare))
    tactic = step.guessed and _is_tactic(context.ruleset, world, deed)
    if world.fight and (step.pressing or tactic):
        return action.attempt(context, turn, deed)
    if step.guessed and not world.fight and _is_an_accusation(world.story, step.text):
        turn.then(steps.Accuse(who=step.who, text=step.text, whom=step.to, guessed=True))
        return None
    person = whom.listener(world, step.to, step.text, sure=not step.guessed)
    unheard = step.guessed and not (person or step.to or step.pressing or world.fight)
    if unheard and step.text.endswith("?") and not _ALOUD.search(step.text):
        is_open = bool(questions.open_word(step.text))
        turn.then(steps.Ask(who=step.who, text=step.text, open=is_open, guessed=True))
        return None
    if not step.to and not world.story.questing and _ASKING_AROUND.search(step.text):
        turn.then(steps.Search(who=step.who, text=step.text))
        return None
    if person and step.pressing and trade.is_haggling(world.story, person, step.text):
        return trade.haggle(context, turn, step, person)
    if person and (thing := _asked_for(world.story, person, step.text)):
        turn.then(steps.Take(who=step.who, text=step.text, things=(thing,)))
        return None
    authors = person and person.role and world.story.questing
    if authors and not _ASKING.search(step.text) and help_out(context, turn, step):
        return None
    if step.pressing and not (authors and person and authored.has_more(world.story, person, step)):
        return _press(context, turn, deed, person)
    return _speak(context, turn, step, actor.name, person)


def _speak(
    context: PlayContext, turn: AnyTurn, step: steps.Say, who: str, person: Person | None
) -> bool | None:
    show_reading(context, step, f"speech to {the(person.name)}" if person else "speech")
    if person and action.goes_awry(context, turn, turn.world.named(who), person.name, step.text):
        return None
    if person and person.role and turn.world.story.questing:
        return authored.converse(context, turn, step, person)
    replies.speak(context, turn, who, person.name if person else "", step.text)
    return None


def _has_a_culprit(story: Story) -> bool:
    revelations = story.questing.adventure.revelation.values() if story.questing else ()
    return any(revelation.culprit for revelation in revelations)


def _is_an_accusation(story: Story, text: str) -> bool:
    return _has_a_culprit(story) and "?" not in text and bool(_GUILTY.search(text))


def _asked_for(story: Story, person: Person, text: str) -> str:
    """The thing of theirs that the words ask to be given."""
    request = _REQUEST.search(text)
    held = {t.name: t.names for t in story.things_at(person.key).values() if not t.price}
    return (request and matching.mentioned(text[request.end() :], held, matching.SAME)) or ""


def _can_parley(context: PlayContext, world: AnyWorld, deed: Deed) -> bool:
    terms = replace(deed, parley=True)
    with suppress(Refusal):
        return bool(context.ruleset.ruling(world, terms, read(terms)))
    return False


def _press(context: PlayContext, turn: AnyTurn, deed: Deed, person: Person | None) -> bool | None:
    name = person.name if person else ""
    deed = replace(deed, uncertain=True, gain=f"{the(name)} gives way" if name else "")
    worked = action.attempt(context, turn, deed, name)
    if worked and name:
        _deliver(context, turn, deed, turn.world.story.people[name])
    return worked


def _deliver(context: PlayContext, turn: AnyTurn, deed: Deed, person: Person) -> None:
    """What the pressure was for: a thing that they hold, or the answer."""
    story = turn.world.story
    held = {k: t.names for k, t in story.things_at(person.key).items() if not t.price}
    if key := matching.mentioned(deed.text, held, matching.SAME):
        places.alter(turn, key, at=PARTY)
        turn.emit(Took(deed.actor, story.things[key].name))
    elif not (person.role and story.questing):
        replies.give_way(context, turn, person, deed.text)


def accuse(context: PlayContext, turn: AnyTurn, step: steps.Accuse) -> bool | None:
    story = turn.world.story
    if step.guessed and not step.lead and re.match(r"(?:\w+ )?asks? ", step.text, re.IGNORECASE):
        # "I ask the captain why he thinks she did it" accuses nobody.
        asking = steps.Say(who=step.who, text=step.text, to=step.whom)
        return say(context, turn, asking)
    person = whom.known(story, step.whom) if step.whom else None
    person = person or (None if step.whom else whom.listener(turn.world, "", step.text))
    quest = story.questing
    if not (quest and _has_a_culprit(story)) or turn.world.fight:
        words = steps.Say(who=step.who, text=step.text, to=step.whom, pressing=True)
        worked = say(context, turn, words.model_copy(update={"guessed": step.guessed}))
        if worked and person:
            secrets.confess(turn, person)
        return worked
    cast = quest.adventure.person
    roles = {key: role.names for key, role in cast.items()}
    other = accused.among_several(step.text, roles) if step.guessed else None
    named = matching.named(step.whom, roles) or matching.mentioned(step.text, roles, 0.85)
    role = (
        other
        or step.lead
        or named
        or (person.role if person and matching.is_pronoun(step.whom) else "")
    )
    if not role or cast[role].at not in story.visited:
        raise Refusal("Name someone whom you have met: /accuse WHO.")
    confirm(context, step, f"accusing {the(quest.adventure.person[role].name)}", "accuse")
    return authored.accuse(context, turn, step, role)


def recruit(context: PlayContext, turn: AnyTurn, step: steps.Recruit) -> bool | None:
    world = turn.world
    person = whom.listener(world, step.whom, step.text)
    if not person or world.fight or person.at == PARTY:
        return say(
            context, turn, steps.Say(who=step.who, text=step.text, to=step.whom, guessed=True)
        )
    if person.talking or person.attitude == "devoted":
        turn.emit(Declared(step.who, step.text))
    else:
        deed = deed_of(context.ruleset, world, world.named(step.who), step.text)
        deed = replace(deed, uncertain=True, gain=f"{the(person.name)} joins the party")
        if not action.attempt(context, turn, deed, person.name):
            return False
    sheet = context.ruleset.build(Absent(), {"name": [capital(person.name)]})
    roster.enlist(context.ruleset, turn, [sheet | {"about": person.about}])
    return True


def help_out(context: PlayContext, turn: AnyTurn, step: steps.Step) -> bool:
    """Whether the deed was what someone here wanted done."""
    story = turn.world.story
    pleased = [p for p in story.company if authored.pleases(story, p, step)]
    if turn.world.fight or not pleased:
        return False
    person = max(pleased, key=lambda p: fit(story, step, authored.role_of(story, p).pleased_by))
    turn.emit(Declared(step.who, step.text))
    authored.please(context, turn, people.meet(context, turn, person.name))
    return True
