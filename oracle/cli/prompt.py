"""The loop of play on a terminal."""

from oracle.cli.plain_terminal import PlainTerminal
from oracle.engine.errors import OracleError
from oracle.game.game import Game
from oracle.game.warming import load_the_reader
from oracle.play.asking import LEAVE_OPEN
from oracle.play.prompts import Cancelled
from oracle.play.situation import slight_choice

_TYPE = "/"


def play(game: Game, terminal: PlainTerminal) -> None:
    terminal.watch(game)
    load_the_reader()
    while not game.context.over:
        try:
            line = (
                _answer_waiting(game, terminal)
                or _take_the_pen(game, terminal)
                or _read(game, terminal)
            )
        except EOFError:
            return
        try:
            done = game.runner.finish(game.runner.start(line))
            if done.error:
                terminal.show("notice", done.error)
            terminal.give_back(done.taken_back(line) if not line.startswith("/") else "")
        except OracleError as failure:
            terminal.show("notice", f"{failure} Free some space or mend the folder, and try again.")


def _answer_waiting(game: Game, terminal: PlainTerminal) -> str:
    if not (waiting := game.ruleset.waiting(game.world)) or slight_choice(game.context):
        return ""
    terminal.show("notice", waiting.prompt)
    for key, offer in waiting.choices.items():
        terminal.show("status", f"[{key}] {offer.label}")
    try:
        key = terminal.press([*waiting.choices, _TYPE], "  Press a number, or / to type a line.")
    except Cancelled:
        return ""
    return waiting.choices[key].command if key != _TYPE else ""


def _take_the_pen(game: Game, terminal: PlainTerminal) -> str:
    """The house GM has asked the player what is so. A command or a signed line plays on."""
    if not (asked := game.context.asked):
        return ""
    terminal.show("ruling", asked.text)
    if not asked.pen:
        for number, option in enumerate(asked.options, 1):
            terminal.show("offer", f"  [/answer {number}] {option}")
        return ""
    for option in asked.options:
        terminal.show("offer", f"  [Enter] {option}")
    leave = LEAVE_OPEN if asked.options else "Enter"
    terminal.show("detail", f"What you write is true. {leave} leaves it open, and @ starts a deed.")
    line = terminal.line("You say> ").strip() or ("1" if asked.options else LEAVE_OPEN)
    return line if line.startswith(("/", "@")) else f"/answer {line}"


def _read(game: Game, terminal: PlainTerminal) -> str:
    world, offers = game.world, game.context.offers
    in_fight = game.ruleset.on_enter(world) if world.fight else None
    for number, offer in enumerate(offers, 1):
        how = "Enter" if number == 1 and not in_fight else f"/accept {number}"
        terminal.show("offer", f"  [{how}] {offer.label}")

    line = terminal.line(f"{world.lead().name}> " if world.up else "> ").strip()
    if line.startswith("#"):
        return f"/scene {line.lstrip('#').strip()}"
    if line:
        return line
    if in_fight:
        command, reminder = in_fight
        if reminder:
            terminal.show("detail", reminder)
        return command
    if world.fight and not offers:
        terminal.show("notice", "This fight has no rounds. Say what someone does, or /again.")
        return ""
    return "/accept" if offers else "/next"
