"""Beginning an adventure and giving one up; its notebook and its hints."""

from oracle.actions import gains, going
from oracle.actions.context import check_peace
from oracle.engine import changes
from oracle.engine.adventure import Adventure
from oracle.engine.errors import Refusal
from oracle.engine.story_events import AdventureEnded, DaysPassed, Happened
from oracle.engine.turn import AnyTurn
from oracle.interpret import content_notes
from oracle.play import recall
from oracle.play.context import PlayContext
from oracle.play.prompts import Declined
from oracle.story.adventure import bending, notebook, staging
from oracle.story.adventure.options import options
from oracle.world import describe, plot, purse, reach, ways
from oracle.world.apply import change

_GIVING_UP = ("leave", "give up", "quit", "abandon", "end")


def begin(
    context: PlayContext, turn: AnyTurn, adventure: Adventure, *, on_our_map: bool = False
) -> None:
    from oracle.story.adventure.shape import purse_of

    story = turn.world.story
    check_free(turn)
    _put_any_clash(context, turn, adventure)
    cast = {role.name for role in adventure.person.values()}
    along = [p.name for p in reach.company(story) if p.is_(going.FOLLOWING) and p.name not in cast]
    staging.stage(turn, adventure, on_our_map=on_our_map)
    change(turn, *(changes.Move(story.people[name].id, adventure.start) for name in along))
    left = story.entities[story.party[turn.world.lead().name]].at
    if days := ways.days_to(story, adventure.start, left):
        turn.emit(DaysPassed(story.day + days))
        turn.emit(Happened(f"The way there takes until day {story.day}", ""))
    context.passage(turn, adventure.opening)
    if adventure.goal:
        turn.emit(Happened(f"Goal: {adventure.goal}", ""))
    has_wares = any(thing.price for thing in adventure.thing.values())
    # A campaign keeps its own money, unless the plot may need more.
    for money in purse_of(adventure) if has_wares or not story.counters else ():
        name = purse.counter_for(story, money.unit) or money.unit
        if money.count > story.counters.get(name, 0):
            if name in story.counters:
                turn.emit(Happened("An advance for expenses", ""))
            change(turn, changes.Count(name, money.count))
    going.arrive(context, turn, adventure.start)
    turn.notices += filter(None, [describe.ways_on(story)])


def _put_any_clash(context: PlayContext, turn: AnyTurn, adventure: Adventure) -> None:
    """With nobody there to ask, it plays on, under the warning."""
    wishes = context.preferences
    if not (warning := content_notes.clash(adventure, wishes.lines, wishes.veils)):
        return
    if not turn.player.attended:
        context.show("notice", warning)
    elif not turn.player.choose(f"{warning} Play it?", ("no, not this one", "yes, play it")):
        raise Declined(f"{adventure.title} was not begun. /adventure lists the others.")


def check_free(turn: AnyTurn) -> None:
    story = turn.world.story
    check_peace(turn, "begin an adventure")
    if story.questing:
        raise Refusal(
            f"{story.questing.adventure.title} is under way. /adventure leave gives it up."
        )


def adventure(context: PlayContext, turn: AnyTurn, text: str) -> None:
    from oracle.store import adventures

    quest = turn.world.story.questing or turn.world.story.open_delve
    if text.lower() in _GIVING_UP:
        if not quest:
            raise Refusal("No adventure is under way.")
        check_peace(turn, "give up", anyone_up=False)
        turn.emit(AdventureEnded(quest.adventure.title, None, False))
    elif text.lower().split()[:1] == ["new"]:
        from oracle.play import new_adventures

        check_free(turn)
        made = new_adventures.made(context, turn, text[3:].strip())
        begin(context, turn, made.adventure, on_our_map=made.by_model)
    elif text:
        check_free(turn)
        begin(context, turn, adventures.read_adventure(text.strip('"')))
    elif quest:
        turn.notices += [f"{quest.adventure.title}: {quest.adventure.goal}".rstrip(": ")]
        turn.notices.append(content_notes.notes_line(quest.adventure))
    else:
        turn.notices += [
            f"/adventure {key}  {each.title}. {each.blurb} {content_notes.notes_line(each)}"
            for key, each in adventures.shipped().items()
        ]
        turn.notices.append("/adventure new [mystery|job|delve]  Make one, from any premise.")


def _clues(context: PlayContext, turn: AnyTurn, text: str) -> None:
    turn.notices += list(notebook.read_out(turn.world.story)) or list(recall.recap(context))


def _nudge(turn: AnyTurn) -> tuple[str, str, str] | None:
    if nudge := notebook.nudges(turn.world):
        return nudge
    bending.bring_back_clues(turn)
    return notebook.nudges(turn.world)


def _hint(context: PlayContext, turn: AnyTurn, text: str) -> None:
    """Gentle at first. Asked again at the same point, it gives the line to type."""
    story = turn.world.story
    if turn.world.fight:
        turn.notices.append("Say what someone tries, or how the party gets away. /odds weighs it.")
    elif not story.questing:
        threads = [f"Still open: {thread}" for thread in story.open_threads[-3:]]
        ideas = (
            "Look around, talk to someone, go somewhere, or ask the oracle. /next moves things on."
        )
        turn.notices += [*threads, ideas, "/adventure begins a story with an end to reach."]
    elif not (nudge := _nudge(turn)):
        turn.notices.append("No way to win is left. Play it out, /undo, or /adventure leave.")
    elif plot.has_mark(story, "hinted", nudge[0]):
        turn.notices.append(f"Try: {nudge[2]}")
    else:
        gains.mark(turn, "hinted", nudge[0])
        turn.notices.append(f"{nudge[1]} /hint again says just what to do.")


def what_next(context: PlayContext, turn: AnyTurn) -> None:
    """An adventure moves on only by what the party does, so `/next` lists that."""
    labels = options(context.ruleset, turn.world)
    lines = [line for line in labels if not line.startswith(("/accuse", "/rest"))]
    turn.notices += [
        f"You could: {'; '.join(labels[line] for line in lines)}.",
        "/hint gives a nudge.",
    ]


COMMANDS = (
    (
        "/adventure [ID|FILE|new [KIND]|leave]",
        "Begin an adventure, list them, or give one up",
        adventure,
    ),
    ("/clues", "What is known so far", _clues),
    ("/hint", "A nudge; ask again for more", _hint),
)
