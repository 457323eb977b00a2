"""People: recording them, talking to them, and their fates."""

import re
from dataclasses import replace

from oracle.engine.errors import Refusal
from oracle.engine.names import bare, capital, find, the
from oracle.engine.story_events import PersonRecorded, Pressed, Spoke
from oracle.engine.story_state import Fate, Person
from oracle.engine.turn import AnyTurn
from oracle.engine.words import short_name
from oracle.story.context import StoryContext, happen
from oracle.story.mentions import person_called, pick_out

ATTITUDES = ("hostile", "wary", "neutral", "friendly", "devoted")
_FATES: tuple[Fate, ...] = ("alive", "spared", "dead", "gone")


def record(turn: AnyTurn, name: str, about: str, news: str = "", met: bool = False) -> Person:
    """Add a person, or add to what is known of them."""
    name = short_name(bare(name) if name.lower().startswith("the ") else name, "person")
    if find(name, [c.name for c in turn.world.party], prefix=False):
        raise Refusal(f"{name} is in the party. /set {name} about TEXT describes them.")
    people = turn.world.story.people
    known = next((p for p in people.values() if p.name.casefold() == name.casefold()), None)
    person = known or Person(name)
    person = replace(person, about="; ".join(filter(None, (person.about, about))))
    turn.emit(PersonRecorded(person, news or f"Person: {person.card()}", met))
    return person


def npc(context: StoryContext, turn: AnyTurn, text: str) -> None:
    people = turn.world.story.people
    name, colon, about = text.partition(":")
    first, _, last = text.rpartition(" ")
    if not text:
        turn.notices += [p.card() for p in people.values()] or ["Nobody is recorded yet."]
    elif colon:
        record(turn, name, about.strip())
    elif last.lower() in (*_FATES, *ATTITUDES) and find(first, people):
        person = people[pick_out(first, people, "person")]
        field = "fate" if last.lower() in _FATES else "attitude"
        _change(turn, replace(person, **{field: last.lower()}), f"is {last.lower()}")
    elif known := find(text, people, prefix=False):
        turn.notices.append(people[known].card())
    else:
        record(turn, text, "")


def _change(turn: AnyTurn, person: Person, news: str) -> None:
    turn.emit(PersonRecorded(person, f"{capital(the(person.name))} {news}"))


def set_fate(turn: AnyTurn, person: Person, fate: Fate) -> None:
    _change(turn, replace(person, fate=fate), f"is {fate}")


def check_present(person: Person) -> None:
    if not person.present:
        raise Refusal(
            f"{capital(the(person.name))} is {person.fate}. "
            f"If that is wrong: /npc {person.name} alive"
        )


def meet(context: StoryContext, turn: AnyTurn, name: str) -> Person:
    """The person, with the attitude and want that are rolled at the first talk."""
    person = turn.world.story.people.get(name) or Person(short_name(name, "person"))
    check_present(person)
    if not person.want:
        rolled = ""
        fought = find(person.name, context.ruleset.foes(turn.world), prefix=False)
        if not (attitude := person.attitude or ("hostile" if fought else "")):
            faces = [turn.dice.roll(6, f"{person.name}'s attitude") for _ in range(2)]
            attitude, rolled = context.tables()["attitudes"][sum(faces) - 2], f" (2d6 {sum(faces)})"
        person = replace(person, attitude=attitude, want=context.draw(turn, "wants"))
        _change(turn, person, f"is {attitude}{rolled}, and wants {person.want}")
    return person


def speak(context: StoryContext, turn: AnyTurn, who: str, to: str, text: str) -> None:
    if not to:
        turn.emit(Spoke(who, "", text))
        return
    at = len(turn.events)
    person = meet(context, turn, to)
    turn.emit(Spoke(who, person.name, text, person.attitude, _gist(context, turn, person, text)))
    # The words come first on the page, though the attitude had to be known to answer them.
    turn.events.insert(at, turn.events.pop())


def _gist(context: StoryContext, turn: AnyTurn, person: Person, text: str) -> str:
    """What a person with this attitude would make of these words."""
    mood = {"devoted": "friendly"}.get(person.attitude, person.attitude)
    asked = re.search(r"\b(who|where|why|when|how much)\b", text, re.IGNORECASE)
    lead = ""
    if re.search(r"\b(?:do you (?:want|need)|can i (?:do|help)|in return)\b", text, re.IGNORECASE):
        table = "gist_want"
    elif asked or re.search(r"\b(?:what|how|about|news|heard|tell me)\b", text, re.IGNORECASE):
        table = f"gist_open_{mood}"
        lead = context.draw(
            turn, f"leads_{asked[1].lower().replace(' ', '_') if asked else 'what'}"
        )
    elif "?" in text or re.search(r"\bask\w* .*\b(?:if|whether|for|to)\b", text):
        yes = turn.picks.roll(6) <= ATTITUDES.index(person.attitude) + 1
        table = "gist_yes" if yes else "gist_no"
    else:
        table = f"gist_remark_{mood}"
    return capital(
        context.draw(turn, table).format(name=the(person.name), want=person.want, lead=lead)
    )


def press(turn: AnyTurn, name: str, yielded: bool) -> None:
    """After a roll to persuade, deceive or threaten. A hostile person who yields has cooled."""
    turn.emit(Pressed(name, yielded))
    if yielded and (person := turn.world.story.people[name]).attitude == "hostile":
        sway(turn, person, 1)


def sway(turn: AnyTurn, person: Person, steps: int) -> None:
    """Sour a person, or win them over a little."""
    now = ATTITUDES.index(person.attitude or "neutral")
    attitude = ATTITUDES[max(0, min(len(ATTITUDES) - 1, now + steps))]
    _change(turn, replace(person, attitude=attitude), f"is now {attitude}")


def _fighting(context: StoryContext, turn: AnyTurn, person: Person) -> bool:
    story = turn.world.story
    return any(person_called(story, name) == person for name in context.ruleset.foes(turn.world))


def spare(context: StoryContext, turn: AnyTurn, text: str) -> None:
    """Ends a fight with this person alone, or lets them live after one."""
    people = turn.world.story.people
    person = people[pick_out(text, people, "person")]
    fighting = _fighting(context, turn, person)
    if not any(offer.command == f"/spare {person.name}" for offer in turn.offers):
        check_present(person)
    if fighting and len(context.ruleset.foes(turn.world)) > 1:
        raise Refusal("Others are still fighting. /end closes the fight for all of them.")
    if fighting:
        context.ruleset.end_fight(turn, f"{the(person.name)} is spared")
    set_fate(turn, person, "spared")
    happen(turn, "", f"{capital(the(person.name))} is left alive, and will remember it.")


def kill(context: StoryContext, turn: AnyTurn, text: str) -> None:
    people = turn.world.story.people
    person = people[pick_out(text, people, "person")]
    check_present(person)
    if _fighting(context, turn, person):
        raise Refusal(f"{capital(the(person.name))} is still fighting.")
    set_fate(turn, person, "dead")
