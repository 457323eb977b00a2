"""Deeds that an adventure has an answer to: its triggers, its barred ways, and people's wants."""

import re

from oracle.engine import steps
from oracle.engine.adventure import Exit, way_key
from oracle.engine.errors import Refusal
from oracle.engine.events import Offered
from oracle.engine.names import capital
from oracle.engine.story_events import Declared, Learned
from oracle.engine.story_state import Story
from oracle.engine.turn import AnyTurn
from oracle.interpret import matching
from oracle.play import action
from oracle.play.adventure import progress
from oracle.play.adventure.wordings import SURE, fit, is_hedged, plain
from oracle.play.context import PlayContext
from oracle.story import places
from oracle.story.adventure import state

_MOVING = re.compile(
    r"(?:\w+ )?(?:climb|clamber|crawl|squeez|slid|swim|wade|descend|cross|sneak|creep|slip|scrambl"
    r"|open|enter|take the|follow)"
)
_THROUGH = re.compile(r"\b(?:climb|go|get|swim|squeeze|crawl|jump|sneak|slip)", re.IGNORECASE)
_NOT_YET = "That will not work yet: something is still missing. /hint gives a nudge."
_BARS = ("lock", "door", "gate")


def is_a_wording(story: Story, text: str) -> bool:
    """One of `options`, as it stands, needs no reading."""
    due = state.triggers_due(story).values()
    return any(plain(text) == plain(wording) for trigger in due for wording in trigger.wordings)


def _meant(story: Story, step: steps.Step) -> str:
    """The trigger, if any. Words that a reader guessed at have been weighed for one already."""
    due = {key: t for key, t in state.triggers_due(story).items() if t.wordings}
    if step.guessed or not due:
        return step.lead if step.lead in due else ""
    fits = {
        # Only the very deed throws the story away.
        key: fit(story, step, trigger.wordings) - 0.5 * state.loses(story, key)
        for key, trigger in due.items()
        if not is_hedged(step, trigger.wordings)
    }
    return max(fits, key=fits.__getitem__) if max(fits.values(), default=0) >= SURE else ""


def offer(turn: AnyTurn, step: steps.Step | None = None) -> bool:
    """Put forward what can be done here, or the one thing that a question is weighing."""
    story, made = turn.world.story, False
    for key, trigger in state.triggers_due(story).items():
        if not trigger.wordings or (
            step and fit(story, steps.Do(text=step.text), trigger.wordings) < SURE
        ):
            continue
        made = True
        offered = Offered(trigger.wordings[0], f"/try {trigger.wordings[0]}")
        if (step or trigger.at) and not state.loses(story, key) and offered not in turn.events:
            turn.emit(offered)
    return made


def sets_off(context: PlayContext, turn: AnyTurn, step: steps.Step) -> bool:
    """Whether the step was one of the adventure's triggers, which has now happened."""
    if turn.world.fight or not (key := _meant(turn.world.story, step)):
        return False
    trigger = state.quest_of(turn.world.story).adventure.trigger[key]
    who = step.who or turn.world.lead().name
    if not trigger.roll:
        turn.emit(Declared(who, step.text))
    progress.spring(context, turn, key, who, step.text)
    return True


def check_possible(story: Story, step: steps.Step) -> None:
    """A deed that the adventure has plans for is not told as done before it can be."""
    quest, due = state.quest_of(story), state.triggers_due(story)
    for key, trigger in quest.adventure.trigger.items():
        if key in quest.known or (trigger.at and trigger.at not in story.visited):
            continue
        if key not in due and fit(story, step, trigger.wordings) >= SURE + 0.5:
            elsewhere = trigger.at not in ("", story.here)
            raise Refusal("That cannot be done from here." if elsewhere else _NOT_YET)


def barred_way(story: Story, text: str) -> Exit | None:
    """The barred way from here that the words are about."""
    barred = [
        w for w in places.ways_from(story, story.here) if not places.is_open(story, story.here, w)
    ]
    usual = _BARS if len(barred) == 1 else ()
    signs = {
        number: [*story.places[way.to].names, *way.called, *_nouns(way.text), *usual]
        for number, way in enumerate(barred)
    }
    number = matching.mentioned(text, signs, matching.SAME)
    return None if number is None else barred[number]


def open_way(story: Story, text: str) -> Exit | None:
    """The open way that the words take: "I squeeze into the crack" needs no roll."""
    ways = [w for w in places.ways_from(story, story.here) if places.is_open(story, story.here, w)]
    names = {n: (*story.places[way.to].names, *way.called) for n, way in enumerate(ways)}
    number = matching.mentioned(text, names, 0.95) if _MOVING.match(plain(text)) else None
    unseen = [n for n, way in enumerate(ways) if way.to not in story.visited]
    if len(unseen) == 1 and re.fullmatch(
        r"(?:climb|crawl|swim|wade) (?:up|down|in|through)", plain(text)
    ):
        number = unseen[0]
    return None if number is None else ways[number]


def _nouns(text: str) -> list[str]:
    return [word for word in matching.words_of(text) if matching.sort_of(word)]


def force(context: PlayContext, turn: AnyTurn, step: steps.Step, way: Exit) -> bool:
    """A way round the bar gets a roll. Failing it leaves the way barred."""
    story = turn.world.story
    name = places.title_in_a_sentence(story.places[way.to].name)
    gain = f"the way to {name} is open"
    gear = {item: (item,) for character in turn.world.party for item in character.gear}
    roll = "normal" if matching.mentioned(step.text, gear, 0.85) else "hard"
    if worked := action.set_piece(context, turn, step.who, step.text, roll, gain, blocks=True):
        context.tell_so_far(turn)
        turn.emit(Learned("way", way_key(story.here, way.to), f"{capital(gain)}."))
        if _THROUGH.search(step.text):
            turn.then(steps.Go(who=step.who, to=way.to))
        else:
            turn.emit(Offered(f"go to {name}", f"/go {way.to}"))
    else:
        progress.lose_time(context, turn)
    return worked
