"""People: recording them, talking to them, and their fates."""

import re
from dataclasses import replace
from typing import Any

from oracle.engine.errors import Refusal
from oracle.engine.names import bare, capital, find, the
from oracle.engine.pronouns import pronoun_in
from oracle.engine.story_events import PersonRecorded, Pressed, Renamed
from oracle.engine.story_state import Fate, Person, Story
from oracle.engine.turn import AnyTurn
from oracle.engine.words import short_name
from oracle.story import places
from oracle.story.context import StoryContext, happen
from oracle.story.mentions import person_called, pick_out

ATTITUDES = ("hostile", "wary", "neutral", "friendly", "devoted")
_FATES: tuple[Fate, ...] = ("alive", "spared", "dead", "gone")
_REMEMBERED = 6
_STANDING = {
    "friendly": r"client|friend|ally|patron|employer|partner|hire[ds]|asks? (?:us|me)",
    "hostile": r"enemy|rival|nemesis|hates (?:us|me)",
}


def record(turn: AnyTurn, name: str, about: str, news: str = "", met: bool = False) -> Person:
    """Add a person, or add to what is known of them."""
    name = short_name(bare(name) if name.lower().startswith("the ") else name, "person")
    if find(name, [c.name for c in turn.world.party], prefix=False):
        raise Refusal(f"{name} is in the party. /set {name} about TEXT describes them.")
    people = turn.world.story.people
    known = next((p for p in people.values() if p.name.casefold() == name.casefold()), None)
    person = known or _by_part_of_a_name(turn, name) or Person(name)
    person = as_described(replace(person, about="; ".join(filter(None, (person.about, about)))))
    person = replace(person, at=places.somewhere(turn)) if met else person
    turn.emit(PersonRecorded(person, news or f"Person: {person.card()}", met))
    return person


def _by_part_of_a_name(turn: AnyTurn, name: str) -> Person | None:
    """ "Aldith" is Reeve Aldith Crane. A fuller name for someone becomes theirs."""
    story: Story = turn.world.story
    if person := person_called(story, name):
        return person
    shorter = [
        p for p in story.people.values() if p.name[:1].isupper() and p.name == name.split()[0]
    ]
    if shorter and " " in name and name.istitle() and not name.endswith(tuple("0123456789")):
        turn.emit(Renamed("person", shorter[0].name, name))
        return story.people[name]
    return None


def as_described(person: Person) -> Person:
    """What has been said of someone stands, so it is not rolled for."""
    said = person.about.lower()
    standing = (mood for mood, cue in _STANDING.items() if re.search(rf"\b(?:{cue})\b", said))
    stated = next((mood for mood in ATTITUDES if mood in said.split()), "") or next(standing, "")
    want = re.search(r"\b(?:wants|needs) ([^.;]{3,80})", person.about)
    return replace(
        person,
        attitude=person.attitude or stated,
        want=person.want or (want[1] if want else ""),
        pronoun=person.pronoun or pronoun_in(f"{person.name} {person.about}"),
    )


def note(turn: AnyTurn, person: Person) -> None:
    """Record someone whom the prose introduces, with no line in the mechanics."""
    turn.emit(PersonRecorded(person, ""))


def change(turn: AnyTurn, person: Person, news: str, met: bool = False, **parts: Any) -> Person:
    story: Story = turn.world.story
    person = replace(story.people.get(person.name, person), **parts)
    turn.emit(PersonRecorded(person, news and f"{capital(the(person.name))} {news}", met))
    return person


def remember(turn: AnyTurn, person: Person, what: str, steps: int = 0) -> Person:
    person = turn.world.story.people.get(person.name, person)
    person = change(turn, person, "", memory=(*person.memory, what)[-_REMEMBERED:])
    return sway(turn, person, steps) if steps else person


def warm(turn: AnyTurn, person: Person) -> None:
    """Gifts and money make a friend, and no more than that."""
    if person.attitude not in ("friendly", "devoted"):
        sway(turn, person, 1)


def win_over(turn: AnyTurn, person: Person) -> None:
    person = remember(turn, person, "got what they wanted from the party", 1)
    change(turn, person, "", met=True, talking=True)


def asks_what_they_want(text: str) -> bool:
    cue = r"\b(?:(?:you|he|she|they) (?:want|need)|can (?:i|we) (?:do|help)|in return)"
    return bool(re.search(cue, text, re.IGNORECASE))


def new_name(context: StoryContext, turn: AnyTurn) -> str:
    world = turn.world
    taken = {name.casefold() for name in (*world.story.people, *(c.name for c in world.party))}
    name = context.draw(turn, "names")
    while name.casefold() in taken:
        name += f" {context.draw(turn, 'names')}"
    return name


def give_a_name(context: StoryContext, turn: AnyTurn, person: Person) -> str:
    """The fisherman turns out to be Jory, and still answers to "the fisherman"."""
    name = new_name(context, turn)
    change(turn, person, "", met=True, called=(*person.called, person.name))
    turn.emit(Renamed("person", person.name, name))
    return name


def npc(context: StoryContext, turn: AnyTurn, text: str) -> None:
    people = turn.world.story.people
    name, colon, about = text.partition(":")
    first, _, last = text.rpartition(" ")
    if not text:
        turn.notices += [p.card() for p in people.values()] or ["Nobody is recorded yet."]
    elif colon:
        record(turn, name, about.strip())
    elif last.lower() == "here" and find(first, people):
        change(
            turn, people[pick_out(first, people, "person")], "is here", at=places.somewhere(turn)
        )
    elif last.lower() in (*_FATES, *ATTITUDES) and find(first, people):
        person = people[pick_out(first, people, "person")]
        field = "fate" if last.lower() in _FATES else "attitude"
        parts: dict[str, Any] = {field: last.lower()}
        change(turn, person, f"is {last.lower()}", **parts)
    elif known := find(text, people, prefix=False):
        turn.notices.append(people[known].card())
    else:
        record(turn, text, "")


def set_fate(turn: AnyTurn, person: Person, fate: Fate) -> None:
    change(turn, person, f"is {fate}", fate=fate)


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
    if not person.at:
        person = change(turn, as_described(person), "", at=places.somewhere(turn))
    if not person.role and not (person.want and person.attitude):
        rolled = ""
        fought = find(person.name, context.ruleset.foes(turn.world), prefix=False)
        if not (attitude := person.attitude or ("hostile" if fought else "")):
            faces = [turn.dice.roll(6, f"{person.name}'s attitude") for _ in range(2)]
            attitude, rolled = context.tables()["attitudes"][sum(faces) - 2], f" (2d6 {sum(faces)})"
        known = as_described(replace(person, attitude="")).attitude
        want = person.want or ("to see this through" if known else context.draw(turn, "wants"))
        news = f"is {attitude}{rolled}, and wants {want}"
        person = change(turn, person, news, attitude=attitude, want=want)
    return person


def press(turn: AnyTurn, name: str, yielded: bool) -> None:
    """After a roll to persuade, deceive or threaten. A hostile person who yields has cooled."""
    turn.emit(Pressed(name, yielded))
    person = turn.world.story.people[name]
    if yielded and not (person.role and turn.world.story.questing):
        person = change(turn, person, "", talking=True)
    person = remember(turn, person, "gave way to the party" if yielded else "stood up to the party")
    if yielded and person.attitude == "hostile":
        sway(turn, person, 1)


def sway(turn: AnyTurn, person: Person, steps: int) -> Person:
    """Sour a person, or win them over a little."""
    now = ATTITUDES.index(person.attitude or "neutral")
    attitude = ATTITUDES[max(0, min(len(ATTITUDES) - 1, now + steps))]
    talking = person.talking and steps > 0
    return change(turn, person, f"is now {attitude}", attitude=attitude, talking=talking)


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
