"""The slash commands that belong to no rule set and no story: undo, help, dice and the like."""

from collections.abc import Iterator
from functools import partial

from oracle.engine import notation, words
from oracle.engine.action import command as as_action
from oracle.engine.dice import split_faces
from oracle.engine.errors import Refusal
from oracle.engine.events import Offered
from oracle.engine.names import hint
from oracle.engine.story_events import Rolled
from oracle.engine.turn import AnyTurn, Command
from oracle.play import (
    adventures,
    asking,
    delving,
    mercy,
    narration,
    recall,
    rolls,
    roster,
    scenes,
    situation,
    status,
)
from oracle.play.context import PlayContext
from oracle.play.prompts import Cancelled, PlayInstead, choose_sign
from oracle.store.rulebook import other_rulesets
from oracle.story import commands as story

_ADVANCE_KEEPS = 40
_HOW_TO_PLAY = (
    ("I kick the brazier over", "An action. `Ilse: ...` picks who"),
    ("Is the door locked?", "Ask the oracle. `likely: ...` sets the odds"),
    ('"Who paid you?" I ask Mara', "Speech"),
    ("> Rain hammers the roof.", "Your own prose: true, as typed"),
    ("Enter", "Fight the round, take what is offered, or move on"),
)


def _undo(context: PlayContext, turn: AnyTurn, text: str) -> None:
    if context.line_was_open:
        raise Cancelled
    if text:
        raise Refusal("/undo takes back one line. Type it again to go further.")
    if len(context.session.history.turns) < 2:
        raise Refusal("There is nothing to undo.")
    played = context.session.undo()
    context.faces = []
    secret = played.text.startswith("/secret")
    context.show("notice", "Undone." if secret else f"Undone: {played.text[:200]}")
    situation.show(context)


def _redo(context: PlayContext, turn: AnyTurn, text: str) -> None:
    if text:
        raise Refusal("/redo brings back one line. Type it again to go further.")
    if not context.session.undone:
        raise Refusal(
            "There is nothing to redo. /redo follows /undo, until another line is played."
        )
    played = context.session.redo()
    context.faces = []
    for line in context.ruleset.account(played.events):
        context.show(line.mark, line.text)
    context.show_all("prose", filter(None, [played.prose]))
    situation.show(context)


def _reread(context: PlayContext, turn: AnyTurn, text: str) -> None:
    if context.line_was_open:
        raise Cancelled
    last = context.session.history.turns[-1].text
    if not last or last.startswith(("/", "(the opening)", "--")):
        raise Refusal("The last line was not plain words, so there is nothing to reread.")
    sign, words = choose_sign(turn.player), last.lstrip(">?@ ")
    raise PlayInstead(f"/say {words}" if sign == '"' else f"{sign} {words}")


def _retell(context: PlayContext, turn: AnyTurn, text: str) -> None:
    played = narration.last_told(context)
    context.gm.wake()
    if played and played.prose and context.lead and context.lead.retell(played, text):
        return
    if not played or not narration.narrate(context, played, text):
        raise Refusal("The last line has no narration to retell.")


def _dice(context: PlayContext, turn: AnyTurn, text: str) -> None:
    context.faces = split_faces(text)
    waiting = f"Waiting for the next roll: {' '.join(context.faces)}."
    turn.notices.append(waiting if context.faces else "No faces are waiting.")


def _roll(context: PlayContext, turn: AnyTurn, text: str) -> None:
    for expression in notation.parse_all(text or "d20"):
        rolled = expression.roll(turn.dice, text)
        what = f"{rolled.detail} {rolled.comment}".strip()
        turn.emit(Rolled(what, rolled.faces, rolled.outcome))


def _table(context: PlayContext, turn: AnyTurn, text: str) -> None:
    if not text:
        turn.notices.append(f"Tables: {', '.join(context.library.names())}.")
        return
    drawn = context.library.roll(text.strip('"'), turn.dice)
    turn.notices += context.library.get(text.strip('"')).warnings
    turn.emit(Rolled(f"{drawn.table} {drawn.roll}", (), drawn.result))


def _accept(context: PlayContext, turn: AnyTurn, text: str) -> None:
    if not (offers := turn.offers or _advance_owed(context)):
        raise Refusal("Nothing is on offer. Say what someone does, or /next.")
    taken = offers[words.whole(text or "1", "The offer", 1, len(offers)) - 1]
    turn.then(*map(as_action, taken.command.split("\n")))
    # An advance does not use up the way to the next adventure.
    for offer in turn.offers if taken.command.startswith("/advance") else ():
        if offer != taken:
            turn.emit(offer)


def _advance_owed(context: PlayContext) -> list[Offered]:
    """A win's advance does not lapse while the player says their goodbyes."""
    for played in context.session.history.latest(_ADVANCE_KEEPS):
        if played.text.startswith(("/accept", "/advance")):
            break
        offers = (event for event in played.events if isinstance(event, Offered))
        if owed := [offer for offer in offers if offer.command.startswith("/advance")]:
            return owed
    return []


def _status(context: PlayContext, turn: AnyTurn, text: str) -> None:
    for line in (
        *status.sheets(context.ruleset, turn.world),
        *status.whereabouts(turn.world),
        *(f"Uses the file {name}." for name in context.session.file_names),
        context.gm.status(),
    ):
        context.show("notice", line)
    for line in status.situation(context.ruleset, turn.world):
        context.show("status", line)


def _odds(context: PlayContext, turn: AnyTurn, text: str) -> None:
    world = turn.world
    if text:
        # A fight that has not begun is tried on a turn that is never kept.
        trial = context.trial(turn)
        context.ruleset.run(trial, "fight", text)
        world = trial.world
    with context.screen.waiting():
        forecasts = context.ruleset.odds(world, context.session.seed)
    for line in (line for forecast in forecasts for line in status.chart(forecast)):
        context.show("status", line)


def _recap(context: PlayContext, turn: AnyTurn, text: str) -> None:
    turn.notices += recall.recap(context)


def _model(context: PlayContext, turn: AnyTurn, text: str) -> None:
    context.gm.wake()
    turn.notices.append(context.gm.status())


def _save(context: PlayContext, turn: AnyTurn, text: str) -> None:
    files = context.session.files
    turn.notices.append(f"Every line is saved to {files.transcript}" if files else "Not saved.")


def _quit(context: PlayContext, turn: AnyTurn, text: str) -> None:
    context.over = True


def _help(context: PlayContext, turn: AnyTurn, text: str) -> None:
    for line in _help_lines(context, text.strip("/").lower()):
        context.show("status", line)


def _help_lines(context: PlayContext, topic: str) -> Iterator[str]:
    if topic and topic != "all":
        command = lookup(context, topic)
        yield from (command.usage, f"    {command.help}.")
        return
    yield from (f"{example:28}{means}" for example, means in _HOW_TO_PLAY)
    for heading, commands in context.groups.items():
        if topic:
            yield from ("", heading, *(f"{c.usage:27} {c.help}" for c in commands))
        else:
            yield f"{heading}: {' '.join('/' + command.name for command in commands)}"
    if not topic:
        yield "/help NAME explains one command, and /help all explains them all."


def lookup(context: PlayContext, typed: str) -> Command:
    name = typed.lower()
    if name in context.commands:
        return context.commands[name]
    for other in other_rulesets(context.ruleset.name):
        if any(command.name == name for command in other.commands()):
            ours = context.ruleset.name
            raise Refusal(f"/{name} belongs to the {other.name} rules; this game plays {ours}.")
    if len(begun := [known for known in context.commands if known.startswith(name)]) == 1:
        return context.commands[begun[0]]
    close = hint(f"/{name}", [f"/{known}" for known in context.commands])
    raise Refusal(f"There is no command /{typed[:60]}.{close} /help lists them.")


def groups(context: PlayContext) -> dict[str, list[Command]]:
    """Every command in play, by its heading in `/help`."""
    table = {
        "Places and people": scenes.PLACES,
        "Things": scenes.THINGS,
        "Adventures": (*adventures.COMMANDS, *scenes.ACCUSE, *delving.COMMANDS),
        "Actions": (
            (context.ruleset.act_usage, "Make the ruling yourself", rolls.own_ruling),
            ("/again [WHO]", "Repeat a last action and its ruling", rolls.again),
            (
                "/parley [WHO:] WORDS",
                "In a fight: demand surrender, or make an offer",
                mercy.parley,
            ),
            (
                "/spare [WHO|off]",
                "Knock foes out instead of killing; or spare a person",
                mercy.spare,
            ),
            ("/accept [N]", "Take up what the GM has offered", _accept),
            (
                "/answer N|TEXT",
                "Answer what the GM has asked; /answer ? leaves it open",
                asking.answer,
            ),
            ("/odds [FOES]", "The chances in this fight, or against FOES", _odds),
            (
                "/join [FILE|PRESET|NAME]",
                "Add to the party; NAME level=3 ... builds one",
                roster.join,
            ),
            ("/leave WHO", "Someone leaves the party", roster.leave),
        ),
        "Dice": (
            ("/dice FACES", "Real dice, for the next line that rolls", _dice),
            ("/roll EXPR", "Roll dice, such as 2d6+1", _roll),
            ("/table [NAME]", "Roll on a table, or list them", _table),
        ),
        "The session": (
            ("/status", "Sheets, place, threads and tokens used", _status),
            ("/undo", "Take back the last line", _undo),
            ("/redo", "Bring back what /undo took", _redo),
            ("/reread", "Take back the last line, and say what kind it was", _reread),
            ("/retell [HINT]", "New narration for the last line", _retell),
            ("/recap", "The story so far", _recap),
            ("/recall WORDS", "Search the past", recall.recall),
            ("/forget WORDS", "Retract whatever holds these words", recall.forget),
            ("/model", "Who the GM is; tries a failed server again", _model),
            ("/help [NAME|all]", "This help", _help),
            ("/save", "Says where the session is. Every line is saved", _save),
            ("/quit", "Stop. Everything is saved already", _quit),
        ),
    }
    own = {
        heading: [Command(usage, help, partial(run, context)) for usage, help, run in rows]
        for heading, rows in table.items()
    }
    return {"Fights": list(context.ruleset.commands())} | story.commands(context) | own
