"""A line in the player's own words. Each guess is shown, and one key changes it."""

from collections.abc import Mapping
from typing import TYPE_CHECKING

from oracle.engine.names import the
from oracle.engine.ruleset import deed_of
from oracle.engine.story_events import Declared, Wrote
from oracle.engine.turn import AnyTurn
from oracle.game import action, plain, talk
from oracle.game.action import REREAD, Misread
from oracle.game.lines import Kind, Said, read_as, read_line
from oracle.game.screen import ENTER, Cancelled
from oracle.story import questions

if TYPE_CHECKING:
    from oracle.game.game import Game

_KINDS: dict[Kind, str] = {
    "action": "an action, to be ruled on",
    "question": "a question to the oracle",
    "speech": "speech",
    "prose": "your own prose: true, as typed",
}


def play(game: "Game", turn: AnyTurn, line: str) -> None:
    said = read_line(game.stage, turn.world, line)
    while True:
        try:
            return _play(game, turn, said)
        except Misread:
            kind = list(_KINDS)[game.screen.choose("Read it as", list(_KINDS.values()))]
            said = read_as(turn.world, Said(kind, said.text, said.who, forced=True), kind)


def _play(game: "Game", turn: AnyTurn, said: Said) -> None:
    if said.kind == "question":
        return _ask(game, turn, said)
    if said.kind == "prose":
        _confirm(game, said, "your own prose", "keep it")
        return turn.emit(Wrote(said.text))
    world = turn.world
    actor = world.named(said.who) if said.who else world.lead()
    deed = deed_of(game.ruleset, world, actor, said.text)
    offered = None if said.forced else game.ruleset.command_for(world, deed)
    if not said.forced and said.kind == "action":
        offered = offered or plain.command_for(world, actor, said.text, list(turn.offers))
    if offered:
        _confirm(game, said, offered.label, "do it")
        turn.emit(Declared(actor.name, said.text))
        return game.run(turn, offered.command)
    if said.kind == "action" or (not said.forced and talk.is_tactic(game.ruleset, world, deed)):
        return action.attempt(game, turn, deed, said.listener)
    _confirm(game, said, f"speech to {the(said.listener)}" if said.listener else "speech", "say it")
    return talk.speak(game, turn, actor, said)


def _confirm(
    game: "Game", said: Said, reading: str, yes: str, more: Mapping[str, str] | None = None
) -> str:
    if said.forced and not more:
        return ENTER
    game.show("ruling", f"Read as {reading}")
    key = game.screen.key({ENTER: yes, **(more or {}), **REREAD})
    if key == "r":
        raise Misread
    if key == "n":
        raise Cancelled
    return key


def _ask(game: "Game", turn: AnyTurn, said: Said) -> None:
    stage = game.stage
    if not said.odds and questions.open_word(said.text):
        _confirm(game, said, "an open question to the oracle", "draw")
        return questions.inspire(stage, turn, said.text)
    table = stage.tables()["odds"]
    odds = said.odds or turn.ask(questions.odds_question(stage, turn.world.story, said.text)).odds
    while not said.odds:
        reading = f"a question to the oracle · {odds} · {table[odds]['chance']}%"
        if _confirm(game, said, reading, "roll", {"o": "odds"}) == ENTER:
            break
        labels = [f"{name} ({row['chance']}%)" for name, row in table.items()]
        odds = list(table)[game.screen.choose("A yes is", labels, list(table).index(odds))]
    return questions.ask(stage, turn, said.text, odds)
