"""What an adventure hands over: clues, given words, and the steps of its clock."""

from collections.abc import Collection, Iterable
from dataclasses import replace

from oracle.actions import people
from oracle.actions.context import Context, Risk
from oracle.engine import changes
from oracle.engine.adventure import Adventure, Clue
from oracle.engine.changes import Outcome
from oracle.engine.entities import PARTY, Person
from oracle.engine.names import capital, the
from oracle.engine.speech import said_by
from oracle.engine.story_events import Happened, Learned, Noticed, Progressed, Tallied
from oracle.engine.story_state import Story
from oracle.engine.turn import AnyTurn
from oracle.world import absences, ledger, plot
from oracle.world.apply import change, where_possible

_ROLLS = ("", "easy", "normal", "hard")
LATE = Outcome("you get there late, and time passes")


def mark(turn: AnyTurn, *words: str) -> None:
    if turn.world.story.questing and not plot.has_mark(turn.world.story, *words):
        turn.emit(Tallied((" ".join(words),)))


def move_on(turn: AnyTurn, **parts: int | str) -> None:
    quest = replace(turn.world.story.plot, **parts)
    turn.emit(Progressed(quest.time, quest.idle, quest.fighting))


def feature_of(adventure: Adventure, clue: Clue) -> str:
    """What it was found on, where its words would not say: "It is still damp"."""
    place = adventure.place.get(clue.at)
    names = (feature.name for feature in (place.features if place else ()))
    name = next((name for name in names if name in clue.about[:1]), "")
    return "" if name.casefold() in clue.text.casefold().partition(". ")[0] else name


def find_clue(context: Context, turn: AnyTurn, key: str, *, by_search: bool = False) -> None:
    story: Story = turn.world.story
    clue = story.plot.adventure.clue[key]
    text, holder = clue.text or f"{capital(clue.name)}.", story.entities.get(clue.at)
    is_moved = key in dict(story.plot.moved)
    if is_moved and isinstance(holder, Person):
        text = f"{capital(the(holder.name))} had written this down: “{text.strip('“”')}”"
    elif is_moved:
        text = f"This much has survived: {text}"
    elif by_search and (feature := feature_of(story.plot.adventure, clue)):
        text = f"The search comes to {the(feature)}. {text}"
    is_speech = isinstance(holder, Person) and holder.at == story.here and not is_moved
    if context.describes and is_speech and holder:
        context.voice(turn, said_by(holder.name, text))
    elif context.describes:
        context.passage(turn, text)
    else:
        turn.emit(Noticed(said_by(holder.name, text) if is_speech and holder else text))
    # A small model may garble it, so the author's words are kept in the mechanics.
    is_retold = context.describes and is_speech and context.retells
    noted = "Clue noted." if context.describes else _noted(story, clue)
    turn.emit(Learned("clue", key, f"Clue: {text}" if is_retold else noted))


def _noted(story: Story, clue: Clue) -> str:
    holder = story.entities.get(clue.at)
    where = "from" if isinstance(holder, Person) else "at"
    topic = f": {clue.about[0]}" if clue.about else ""
    return f"Clue noted {where} {the(holder.name)}{topic}" if holder else "Clue noted."


def turn_up(
    context: Context, turn: AnyTurn, keys: Collection[str], risk: Risk, *, by_search: bool = False
) -> None:
    """Clues in a place or on a thing. One roll does for all that need one."""
    clues: dict[str, Clue] = turn.world.story.plot.adventure.clue
    for key in (key for key in keys if not clues[key].roll):
        find_clue(context, turn, key, by_search=by_search)
    if not (roll := max((clues[key].roll for key in keys), key=_ROLLS.index, default="")):
        return
    worked = authors_roll(context, turn, risk, roll, "you find what is there")
    if not worked:
        context.passage(turn, context.draw(turn, "late_finds"))
    for key in (key for key in keys if clues[key].roll):
        find_clue(context, turn, key, by_search=by_search)
    if not worked:
        lose_time(context, turn)


def authors_roll(context: Context, turn: AnyTurn, risk: Risk, roll: str, gain: str) -> bool:
    """Its caller gives the gain either way, and calls `lose_time` if it failed."""
    risk = replace(risk, success=Outcome(gain), failure=LATE, effort=roll, late=True)  # type: ignore[arg-type]
    return context.roll(turn, risk) is not False


def give(context: Context, turn: AnyTurn, words: Iterable[str]) -> None:
    story: Story = turn.world.story
    adventure = story.plot.adventure
    for word in words:
        if word in plot.held(story):
            continue
        if word in adventure.clue:
            find_clue(context, turn, word)
        elif word in adventure.revelation:
            reveal(turn, word)
        elif word in adventure.thing and word in story.entities and turn.world.up:
            change(turn, changes.Move(word, PARTY))
        else:
            turn.emit(Tallied(given=(word,)))


def reveal(turn: AnyTurn, key: str) -> None:
    revelation = turn.world.story.plot.adventure.revelation[key]
    turn.emit(Learned("revelation", key, f"You now know: {revelation.text or revelation.name}"))


def _as_agreed(story: Story, change: changes.Change) -> changes.Change:
    """An author's fee gives way to the terms that the party has made since."""
    if not (isinstance(change, changes.Pay) and change.source and change.sum):
        return change
    debt = ledger.debt_between(story, change.source, change.to, change.sum.unit)
    return replace(change, sum=debt.sum, toward=debt.id) if debt and debt.sum else change


def carry_out(turn: AnyTurn, written: Iterable[changes.Change]) -> None:
    """An author's changes. The dead do nothing more, and a fee is paid less what was advanced."""
    story: Story = turn.world.story
    for each in written:
        dead = {person.id for person in absences.dead(story)}
        parties = {getattr(each, part, "") for part in ("id", "source", "to")}
        if parties & dead and not (isinstance(each, changes.Set) and "dead" in each.drop):
            continue
        where_possible(turn, [_as_agreed(story, each)])
        if isinstance(each, changes.Pay) and each.source and each.sum:
            owed = ledger.debt_between(story, each.to, each.source, each.sum.unit)
            if owed:
                where_possible(turn, [changes.Pay(each.to, each.source, owed.sum, owed.id)])


def send_away(turn: AnyTurn, roles: Iterable[str]) -> None:
    story: Story = turn.world.story
    for key in roles:
        person = story.the(key, Person)
        if person.present and not story.is_character(key):
            people.revise(turn, key, states=(*person.states, "gone"))
            people.leave_belongings(turn, key)


def step_the_clock(context: Context, turn: AnyTurn) -> None:
    """All of the opposition's clocks take their next step."""
    if not (quest := turn.world.story.questing):
        return
    move_on(turn, time=quest.time + 1, idle=0)
    for clock in quest.adventure.clock.values():
        for step in clock.steps[quest.time : quest.time + 1]:
            context.passage(turn, absences.still_so(turn.world.story, step.text))
            turn.emit(Happened(f"Time passes: {quest.time + 1} of {len(clock.steps)}", ""))
            carry_out(turn, step.changes)
            send_away(turn, step.removes)
            give(context, turn, step.gives)


def lose_time(context: Context, turn: AnyTurn) -> None:
    """The cost of failing one of the file's rolls, unless what it gained has ended the story."""
    story: Story = turn.world.story
    if not story.plot.adventure.ending_for(plot.held(story)):
        step_the_clock(context, turn)
