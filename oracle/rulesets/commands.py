"""The commands that every rule set has. Each reads the player's words, and calls the rules."""

from collections.abc import Callable, Collection, Iterable
from copy import copy
from typing import Any, cast, get_args

from oracle.engine import words
from oracle.engine.errors import Refusal
from oracle.engine.events import Overrode
from oracle.engine.foes import parse_foes
from oracle.engine.names import bare, find
from oracle.engine.ruleset import AnyRuleset, Danger
from oracle.engine.shared_rules import setting
from oracle.engine.turn import AnyTurn, Command
from oracle.engine.world import fight_of
from oracle.world import ways


def fight(
    rules: AnyRuleset,
    start: Callable[[AnyTurn, str], None],
    size: Callable[[AnyTurn, Danger, str], str] | None = None,
) -> Command:
    """`start` takes a list of foes. `size` picks one for a danger and a kind, as `muster` would."""

    def run(turn: AnyTurn, text: str) -> None:
        first, _, foe = text.partition(" ")
        known = rules.bestiary(turn.world)
        # "/fight deadly nightshade" may name a kind.
        if first.lower() in get_args(Danger) and not (
            "(" in foe or find(text, known, prefix=False)
        ):
            danger = cast(Danger, first.lower())
            kind = _one_kind(danger, foe.strip(), known)
            near = copy(turn)
            near.world = ways.with_those_near(turn.world)
            if size:
                text = size(near, danger, kind)
            else:
                text = rules.muster(near.world, turn.picks, danger, "few", kind)
        turn.world.lead()  # It refuses if nobody is up.
        start(turn, text)

    about = "Start a fight or add foes; or /fight easy|fair|deadly [FOE]"
    return Command("/fight FOES", about, run)


def _one_kind(danger: Danger, foe: str, known: Iterable[str]) -> str:
    if foe and (len(groups := parse_foes(foe)) > 1 or groups[0].count != "1"):
        raise Refusal(f"/fight {danger} picks the numbers. Name one kind of foe, or none.")
    return foe and (find(foe, known) or bare(foe))


def flee(run_away: Callable[[AnyTurn], None], about: str = "Everyone runs") -> Command:
    def run(turn: AnyTurn, text: str) -> None:
        words.options(words.split(text), ())
        fight_of(turn.world)
        run_away(turn)

    return Command("/flee", about, run)


def end(close: Callable[..., None]) -> Command:
    """`close` takes the turn, the outcome and the reason."""
    about = "Close the fight by your say"
    return Command("/end REASON", about, lambda turn, reason: close(turn, "ended", reason))


def advance(choices: str, about: str, grow: Callable[[AnyTurn, Any, str], None]) -> Command:
    """`grow` takes the character, and whatever was typed after their name."""

    def run(turn: AnyTurn, text: str) -> None:
        name, rest = words.who_and_rest(turn.world, text) if text else (turn.world.lead().name, "")
        grow(turn, turn.world.named(name), rest)

    return Command(f"/advance WHO {choices}", about, run)


def correct(
    rules: AnyRuleset,
    about: str,
    set_character: Callable[[AnyTurn, Any, str, str], None],
    set_foe: Callable[[AnyTurn, str, str, str], None] | None = None,
) -> Command:
    """`/set`. Each function takes whom it is about, the key and the value."""

    def run(turn: AnyTurn, text: str) -> None:
        world = turn.world
        foes: Collection[str] = rules.foes(world) if set_foe else ()
        found = words.leading(text, [*(character.name for character in world.party), *foes])
        if not found or not found[1]:
            whom = "a character or a standing foe" if set_foe else "a character"
            raise Refusal(f"Name {whom}, and the change. {about}.")
        turn.emit(Overrode(f"/set {text}"))
        if set_foe and found[0] in foes:
            set_foe(turn, found[0], *setting(found[1]))
        else:
            set_character(turn, world.named(found[0]), *setting(found[1]))

    return Command(f"/set {'WHO|FOE' if set_foe else 'WHO'} CHANGE", about, run)
