"""The story's slash commands."""

from functools import partial

from oracle.actions.context import Context
from oracle.engine import changes
from oracle.engine.entities import PARTY, Place
from oracle.engine.names import listed
from oracle.engine.story_events import SceneOpened
from oracle.engine.turn import AnyTurn, Command
from oracle.story import corrections, lookup, moves, persons, records, secrets
from oracle.story.campaign import editing, pressing
from oracle.world import ways
from oracle.world.apply import change
from oracle.world.describe import name_of


def open_on_a_fight(context: Context, turn: AnyTurn) -> None:
    title, _, look = context.draw(turn, "openings").partition(" | ")
    moves.cut_to(context, turn, title, look)
    foes = context.ruleset.muster(ways.with_those_near(turn.world), turn.picks, "fair", "many")
    context.ruleset.run(turn, "fight", foes)


def open_on_the_premise(context: Context, turn: AnyTurn, start: Place | None) -> None:
    story = turn.world.story
    places = [place for place in story.known_places if place.id != story.here]
    if start:
        change(turn, changes.Move(PARTY, start.id))
        places.remove(start)
    turn.emit(SceneOpened(start.name if start else "The Beginning", story.premise))
    names = [name_of(each) for each in (*story.living, *places) if not each.is_("missing")]
    pressing.open_on_what_presses(context, turn)
    turn.notices += [f"Your aim: {thread}" for thread in story.open_threads[:3]]
    turn.notices += pressing.lines(story)
    if names:
        turn.notices.append(f"You could go and find {listed(names[:8], 'or')}.")


def commands(context: Context) -> dict[str, list[Command]]:
    """By their heading in `/help`."""
    table = {
        "The world": (
            ("/world [WHAT]", "What is known of a person, place or thing", lookup.show),
            (corrections.USAGE, corrections.HELP, corrections.correct),
            (
                "/npc [NAME: TEXT]",
                "Record a person; /npc NAME friendly|dead|... corrects",
                persons.npc,
            ),
            (
                "/thread [TEXT]",
                "Record a loose end; a question gets a secret answer",
                records.thread,
            ),
            ("/clock [NAME N]", "Start a clock of N steps; /clock NAME +1 ticks it", records.clock),
            (
                "/faction [NAME: TEXT]",
                "Record a faction; NAME hostile|gone|has PERSON corrects",
                editing.faction,
            ),
            (
                "/plan [WHO: AIM]",
                "What someone is working toward; WHO +1|-1|off corrects",
                editing.plan,
            ),
            (
                "/close WORDS",
                "Close a thread, a clock or the scene; send a person off",
                records.close,
            ),
            ("/rename OLD to NEW", "Reword a person, thread, clock or this scene", records.rename),
            ("/secret NAME", "The GM writes a secret for a person or thread", secrets.keep),
            ("/reveal NAME", "Learn that secret", secrets.reveal),
            ("/kill NAME", "Record that a person is dead", persons.kill),
            ("/fact [TEXT]", "Pin a truth, or list them", records.fact),
            ("/note TEXT", "A note in the transcript, which the GM never sees", records.note),
        ),
    }
    return {
        heading: [Command(usage, help, partial(run, context)) for usage, help, run in rows]
        for heading, rows in table.items()
    }
