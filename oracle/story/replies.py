"""What someone whom no author wrote says back."""

import re

from oracle.engine.names import capital, is_proper, the
from oracle.engine.story_events import FactSet, Spoke, as_question
from oracle.engine.story_state import Person
from oracle.engine.turn import AnyTurn
from oracle.story import answers, people, secrets
from oracle.story.adventure import gains
from oracle.story.context import StoryContext, happen
from oracle.story.mentions import bearing_on

_OPEN = re.compile(
    r"\b(?:who|whose|which|where|why|when|what|how|about|news|heard|tell me)\b", re.IGNORECASE
)
_THEIR_NAME = re.compile(
    r"""\byour name\b|\bwho are you\b|^[^"“?]*\b(?:his|her|their) name\b[^?]*$""", re.IGNORECASE
)


def speak(context: StoryContext, turn: AnyTurn, who: str, to: str, text: str) -> None:
    if not to:
        turn.emit(Spoke(who, "", text))
        return
    at = len(turn.events)
    person = people.meet(context, turn, to)
    settled = _settled_reply(context, turn, person, text)
    gist = {} if settled else _gist(context, turn, person, text)
    name = turn.world.story.listener if person.name not in turn.world.story.people else person.name
    turn.emit(Spoke(who, name, text, person.attitude, answered=bool(settled), **gist))
    # The words come first on the page, though the attitude had to be known to answer them.
    turn.events.insert(at, turn.events.pop())
    if settled:
        context.voice(turn, settled)
    elif person.talking and _OPEN.search(text):
        secrets.let_out(turn, person, text)


def _settled_reply(context: StoryContext, turn: AnyTurn, person: Person, text: str) -> str:
    """A name, a price or a place is the engine's to give, since it must stay true."""
    name = capital(the(person.name))
    if _THEIR_NAME.search(text):
        given = person.name if is_proper(person.name) else people.give_a_name(context, turn, person)
        return f"“{given},” says {the(person.name)}." if given != person.name else f"“{given}.”"
    kind = answers.kind_of(text)
    willing = person.talking or person.attitude in ("neutral", "friendly", "devoted")
    if not kind or not (willing or kind == "price"):
        return ""
    if secrets.bearing_on_question(turn.world.story, text, person):
        return ""
    answer = answers.answer(context, turn, text, kind, speaker=person)
    turn.emit(FactSet(f"{as_question(text)} {name} said: {answer}", quiet=True))
    return gains.said_by(person.name, answer)


def _gist(context: StoryContext, turn: AnyTurn, person: Person, text: str) -> dict[str, str]:
    """What a person with this attitude would make of these words, as fields of `Spoke`."""
    story = turn.world.story
    mood = "friendly" if person.talking or person.attitude == "devoted" else person.attitude
    asked = re.search(r"\b(who|where|why|when)\b", text, re.IGNORECASE)
    lead = verdict = ""
    if people.asks_what_they_want(text):
        table = "gist_want"
    elif _OPEN.search(text):
        if secrets.bearing_on_question(story, text, person):
            table = "gist_confides" if person.talking else "holding_back"
        else:
            table = f"gist_open_{mood}"
            lead = _lead(context, turn, person, text, asked[1].lower() if asked else "what")
    elif "?" in text or re.search(r"\bask\w* .*\b(?:if|whether|for|to)\b", text):
        yes = person.talking or turn.picks.roll(6) <= people.ATTITUDES.index(person.attitude) + 1
        verdict = "yes" if yes else "no"
        table = f"gist_{verdict}"
    else:
        table = f"gist_remark_{mood}"
    words = {"name": the(person.name), "want": person.want, "lead": lead}
    gist = capital(context.draw(turn, table).format_map(words))
    told = lead if lead in gist else ""
    return {"gist": gist, "verdict": verdict, "answer" if asked else "gossip": told}


def _lead(context: StoryContext, turn: AnyTurn, person: Person, text: str, asked: str) -> str:
    """Asked the same thing again, they stick to their story."""
    opening = f"{as_question(text)} {capital(the(person.name))} said: "
    earlier = bearing_on(opening, turn.world.story.facts[-200:], 1)
    if earlier and earlier[0].startswith(opening):
        return earlier[0].removeprefix(opening)
    lead = context.draw(turn, f"leads_{asked}")
    if person.talking or person.attitude != "hostile":
        turn.emit(FactSet(opening + lead, quiet=True))
    return lead


def give_way(context: StoryContext, turn: AnyTurn, person: Person, text: str) -> None:
    """Pressure has worked, so they tell what it was for."""
    if secrets.let_out(turn, person, text):
        return
    if kind := answers.kind_of(text):
        answer = answers.answer(context, turn, text, kind, speaker=person)
        turn.emit(FactSet(f"{capital(the(person.name))} admitted: {answer}", quiet=True))
        happen(turn, "", f"“{answer}”")
    elif re.search(r"\b(?:tell|talk|truth|know|lying|spill|why|what)\b", text, re.IGNORECASE):
        lead = _lead(context, turn, person, text, "what")
        happen(turn, "", f"It comes out at last: {lead}.")
    else:
        turn.emit(FactSet(f"{capital(the(person.name))} gave way to this: {text}", quiet=True))
