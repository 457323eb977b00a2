"""Speech that is not rolled for."""

from contextlib import suppress
from typing import TYPE_CHECKING

from oracle.engine.errors import Refusal
from oracle.engine.reading import Deed
from oracle.engine.ruleset import AnyRuleset
from oracle.engine.story_events import Declared
from oracle.engine.turn import AnyTurn
from oracle.engine.world import AnyWorld, Character
from oracle.game.lines import Said
from oracle.gm.house.reader import read
from oracle.story import people

if TYPE_CHECKING:
    from oracle.game.game import Game


def is_tactic(ruleset: AnyRuleset, world: AnyWorld, deed: Deed) -> bool:
    """In a fight, a taunt or a shouted warning is an action, if the speaker has one to spend."""
    reading = read(deed)
    with suppress(Refusal):
        tactic = reading.intents[0] in ("challenge", "scare", "trick", "aid")
        if world.fight and (tactic or ruleset.fought_with_words(world)):
            return bool(ruleset.ruling(world, deed, reading))
    return False


def speak(game: "Game", turn: AnyTurn, actor: Character, said: Said) -> None:
    if actor.down:
        raise Refusal(f"{actor.name} is down.")
    if not (said.listener and goes_awry(game, turn, actor, said.listener, said.text)):
        people.speak(game.stage, turn, actor.name, said.listener, said.text)


def goes_awry(game: "Game", turn: AnyTurn, actor: Character, other: str, text: str) -> bool:
    """Whether the rules turn a dealing into something else. The player's words still lead."""
    at = len(turn.events)
    if awry := game.ruleset.dealing(turn, actor, other):
        turn.emit(Declared(actor.name, text))
        turn.events.insert(at, turn.events.pop())
    return awry
