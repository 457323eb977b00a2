"""Speech that is not rolled for."""

from contextlib import suppress

from oracle.engine.errors import Refusal
from oracle.engine.reading import Deed
from oracle.engine.ruleset import AnyRuleset
from oracle.engine.story_events import Declared
from oracle.engine.turn import AnyTurn
from oracle.engine.world import AnyWorld, Character
from oracle.gm.house.reader import read
from oracle.play.context import PlayContext
from oracle.story import people


def is_tactic(ruleset: AnyRuleset, world: AnyWorld, deed: Deed) -> bool:
    """In a fight, a taunt or a shouted warning is an action, if the speaker has one to spend."""
    reading = read(deed)
    with suppress(Refusal):
        tactic = reading.intents[0] in ("challenge", "scare", "trick", "aid")
        if world.fight and (tactic or ruleset.fought_with_words(world)):
            return bool(ruleset.ruling(world, deed, reading))
    return False


def speak(context: PlayContext, turn: AnyTurn, actor: Character, to: str, text: str) -> None:
    if actor.down:
        raise Refusal(f"{actor.name} is down.")
    if not (to and goes_awry(context, turn, actor, to, text)):
        people.speak(context, turn, actor.name, to, text)


def goes_awry(context: PlayContext, turn: AnyTurn, actor: Character, other: str, text: str) -> bool:
    """Whether the rules turn a dealing into something else. The player's words still lead."""
    at = len(turn.events)
    if awry := context.ruleset.dealing(turn, actor, other):
        turn.emit(Declared(actor.name, text))
        turn.events.insert(at, turn.events.pop())
    return awry
