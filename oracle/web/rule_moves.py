"""The moves of the rules, each with its chance or the reason that it cannot be made."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from typing import Any

from oracle.engine.dice import RealDice, Stream
from oracle.engine.errors import Refusal
from oracle.engine.moves import Move
from oracle.engine.ruleset import AnyRuleset, deed_of
from oracle.engine.turn import AnyTurn, Turn
from oracle.engine.world import AnyWorld
from oracle.gm.house.gm import HouseGM
from oracle.gm.house.reader import read
from oracle.gm.protocol import Brief


def every_move(ruleset: AnyRuleset, world: AnyWorld) -> list[dict[str, Any]]:
    if not world.up or ruleset.waiting(world):
        return []
    moves = (*ruleset.moves(world, read), *_under_any_rules(ruleset, world))
    return [as_json(weighed(ruleset, world, move)) for move in moves]


def at_hand(ruleset: AnyRuleset, world: AnyWorld) -> Iterator[dict[str, Any]]:
    """Those that have a button: the commonest in a fight, and a rest that would do some good."""
    for move in ruleset.moves(world, read):
        if (move.at_hand and not (move := weighed(ruleset, world, move)).barred) or (
            move.command in ("/rest short", "/rest night") and _restores(ruleset, world, move)
        ):
            yield as_json(move)


def _under_any_rules(ruleset: AnyRuleset, world: AnyWorld) -> Iterator[Move]:
    if not world.fight:
        for character in (c for c in world.up if ruleset.profile(c).can_advance):
            about = "A win earns one. At any other time it is by your own say."
            yield Move("Advance", about, character.name, f"/advance {character.name}")
        return
    if world.arena.sparing:
        yield Move("Fight to kill", "Foes who fall from now on die.", command="/spare off")
    elif ruleset.data.get("house", {}).get("knockouts") != "off":
        yield Move("Spare them", "Foes who fall from now on are knocked out.", command="/spare")
    yield Move("End the fight", "By your own say, with no roll.", command="/end")


def as_json(move: Move) -> dict[str, Any]:
    line = move.command or f"/{'parley' if move.parley else 'try'} {move.who}: {move.words}"
    shown = {key: getattr(move, key) for key in ("label", "about", "who", "odds", "barred")}
    return shown | {"line": line, "fold": move.kind}


def weighed(ruleset: AnyRuleset, world: AnyWorld, move: Move) -> Move:
    """With the house GM's ruling on its words, or the rules' refusal of it."""
    if move.barred:
        return move
    try:
        if move.words:
            return _ruled(ruleset, world, move)
        if move.who or not world.fight:
            _trial(ruleset, world, move.command)
    except Refusal as refusal:
        return replace(move, barred=str(refusal))
    return move


def _ruled(ruleset: AnyRuleset, world: AnyWorld, move: Move) -> Move:
    actor = world.named(move.who)
    deed = replace(deed_of(ruleset, world, actor, move.words), parley=move.parley)
    question = ruleset.ruling(world, deed, read(deed))
    ruling = HouseGM().propose(question, Brief(Stream(0, "moves"))).proposal
    effects = [getattr(ruling, part.name) for part in question.fields if part.role == "effect"]
    if move.effect and move.effect not in effects:
        raise Refusal(f"Nothing on {move.who}'s sheet plainly serves. Say how, in your own words.")
    preview = ruleset.preview(world, actor, ruling)
    about = preview.summary if preview.chance else ruling.reason or preview.summary
    return replace(move, about=about, odds=f"{preview.chance:.0%}")


def _trial(ruleset: AnyRuleset, world: AnyWorld, command: str) -> AnyWorld:
    """The world after a rule set's command, on dice that are not the story's. Nothing is kept."""
    name, _, words = command.removeprefix("/").partition(" ")
    dice = Stream(0, "trial")
    turn: AnyTurn = Turn(world.fork(), RealDice([], dice), dice)
    next(each for each in ruleset.commands() if each.name == name).run(turn, words)
    after: AnyWorld = turn.world
    return after


def _restores(ruleset: AnyRuleset, world: AnyWorld, rest: Move) -> bool:
    with suppress(Refusal):
        return (
            ruleset.view(_trial(ruleset, world, rest.command)).status != ruleset.view(world).status
        )
    return False
