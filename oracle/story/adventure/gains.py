"""What an adventure hands over: clues, given words, and the steps of its clock."""

import re
from collections.abc import Iterable
from dataclasses import replace

from oracle.engine.adventure import PARTY
from oracle.engine.events import Took
from oracle.engine.names import capital, the
from oracle.engine.story_events import Happened, Learned, Marked, PersonRecorded
from oracle.engine.turn import AnyTurn
from oracle.story import places
from oracle.story.adventure import state
from oracle.story.context import StoryContext


def quoted(words: str) -> str:
    """An author may give bare speech, or a sentence with the speech inside it."""
    return words if any(sign in words for sign in '"“') else f"“{words}”"


def find_clue(
    context: StoryContext, turn: AnyTurn, key: str, speaker: str = "", by_search: bool = False
) -> None:
    adventure = state.quest_of(turn.world.story).adventure
    clue = adventure.clue[key]
    text = clue.text or f"{capital(clue.name)}."
    if by_search and (feature := state.feature_of(adventure, clue)):
        text = f"{capital(the(feature))}: {text}"
    if speaker:
        context.voice(turn, said_by(speaker, text))
    else:
        context.passage(turn, text)
    # A model puts speech in its own words, so the author's are kept in the mechanics.
    kept = speaker and context.retells
    turn.emit(Learned("clue", key, f"Clue: {text}" if kept else "Clue noted."))


def said_by(speaker: str, words: str) -> str:
    """The speaker is named after their first sentence, as a novel would."""
    reported = re.split(r"\W", words)[0] in speaker.split() and speaker[0].isupper()
    if quoted(words) == words or (reported and not re.search(r"\b(?:I|my|me)\b", words)):
        return words
    first, *rest = re.split(r"(?<=[a-z]{2}[.!?]) (?=[A-Z])", words, maxsplit=1)
    first = re.sub(r"(?<!\.)\.$", ",", first)
    verb = "asks" if first.endswith("?") else "says"
    return " ".join(
        (f"{quoted(first)} {places.title_in_a_sentence(speaker)} {verb}.", *map(quoted, rest))
    )


def give(context: StoryContext, turn: AnyTurn, words: Iterable[str]) -> None:
    story = turn.world.story
    for word in words:
        adventure = state.quest_of(story).adventure
        if word in places.held(story):
            continue
        if word in adventure.clue:
            find_clue(context, turn, word)
        elif word in adventure.revelation:
            reveal(turn, word)
        elif word in story.things and turn.world.up:
            places.alter(turn, word, at=PARTY, hidden=False, price="")
            turn.emit(Took(turn.world.lead().name, story.things[word].name))
        else:
            turn.emit(Marked(given=(word,)))


def reveal(turn: AnyTurn, key: str) -> None:
    revelation = state.quest_of(turn.world.story).adventure.revelation[key]
    turn.emit(Learned("revelation", key, f"You now know: {revelation.text or revelation.name}"))


def send_away(turn: AnyTurn, roles: Iterable[str]) -> None:
    for role in roles:
        person = state.playing(turn.world.story, role)
        if person and person.at == PARTY:
            continue
        state.mark(turn, "gone", role)
        if person and person.present:
            turn.emit(PersonRecorded(replace(person, fate="gone"), ""))


def step_the_clock(context: StoryContext, turn: AnyTurn) -> None:
    """All of the opposition's clocks take their next step."""
    if not (quest := turn.world.story.questing):
        return
    state.move_on(turn, time=quest.time + 1, idle=0)
    for clock in quest.adventure.clock.values():
        for step in clock.steps[quest.time : quest.time + 1]:
            context.passage(turn, step.text)
            turn.emit(Happened(f"Time passes: {quest.time + 1} of {len(clock.steps)}", ""))
            send_away(turn, step.removes)
            give(context, turn, step.gives)
