"""The fray rules' slash commands."""

import re
from collections.abc import Callable
from functools import partial

from oracle.engine import words
from oracle.engine.names import listed, match, singular
from oracle.engine.ruleset import AnyRuleset, Danger
from oracle.engine.turn import Command
from oracle.engine.world import fight_of
from oracle.rulesets import commands as shared
from oracle.rulesets.fray import actions, characters, ending, frays, opening, overrides, rest
from oracle.rulesets.fray.muster import muster
from oracle.rulesets.fray.round import play_round
from oracle.rulesets.fray.rulebook import Rulebook
from oracle.rulesets.fray.rulings import FrayRuling
from oracle.rulesets.fray.state import Fighter, FrayTurn, State, loyal

_AUTO_ROUNDS = 100


def _fight(book: Rulebook, turn: FrayTurn, text: str) -> None:
    opening.start(book, turn, opening.read_wave(book, turn, text))


def _sized(book: Rulebook, turn: FrayTurn, danger: Danger, kind: str) -> str:
    foes, chance = muster(book, turn.world, turn.picks, danger, "few", kind)
    rounded = round(chance * 20) * 5
    stated = {0: "Under 5%", 100: "Over 95%"}.get(rounded, f"About {rounded}%")
    notice = f"{stated} to win, without special actions."
    if kind and foes.count("lesser ") > foes.count(",") and not kind.startswith("lesser "):
        notice = f"One {singular(kind)} would be too much, so these are lesser ones. {notice}"
    if abs(rounded - 100 * book.dangers[danger]) >= 10:
        notice += f" That is the nearest to {danger} ({book.dangers[danger]:.0%}) that was found."
    turn.notices.append(notice)
    return foes


def _ambush(book: Rulebook, turn: FrayTurn, text: str) -> None:
    aimed = re.fullmatch(r"(.*) on ([^()]+)", text, re.IGNORECASE)
    victim = turn.world.who(aimed[2]) if aimed else None
    opening.ambush(book, turn, opening.read_wave(book, turn, aimed[1] if aimed else text), victim)


def _prefers_advances(given: dict[str, str]) -> bool:
    choices = ("special", "advance")
    return match(given.get("cancel", "special"), choices, "thing to cancel") == "advance"


def _round(book: Rulebook, turn: FrayTurn, text: str) -> None:
    play_round(book, turn, _prefers_advances(words.options(words.split(text), ["cancel"])))


def _auto(book: Rulebook, turn: FrayTurn, text: str) -> None:
    fight_of(turn.world)
    given = words.options(words.split(text), ["cancel"], ["again"])
    habits = _habits(book, turn, "again" in given)
    for _ in range(_AUTO_ROUNDS):
        actions.repeat_actions(book, turn, habits)
        if turn.world.fight:
            play_round(book, turn, _prefers_advances(given))
        if not turn.world.fight:
            return
        if names := in_danger(book, turn.world):
            turn.notices.append(f"Stopping here: one Failure could down {listed(names, 'or')}.")
            return
    turn.notices.append(f"Stopping after {_AUTO_ROUNDS} rounds.")


def _habits(book: Rulebook, turn: FrayTurn, agreed: bool) -> dict[str, FrayRuling]:
    habits = actions.habits(book, turn.world)
    prompt = f"Should {listed(habits)} repeat their last action each round?"
    return habits if habits and (agreed or turn.player.choose(prompt, ["no", "yes"])) else {}


def in_danger(book: Rulebook, world: State) -> list[str]:
    """Who one Failure could down, counting what their conditions will cost in the same round."""
    return [c.name for c in loyal(world) if c.force <= _worst_round(book, world, c)]


def _worst_round(book: Rulebook, world: State, character: Fighter) -> int:
    burns = sum(book.conditions[name].damage for name in character.conditions)
    fray = fight_of(world).stances[character.name].fray
    dmg = frays.opponents(world, fray)[-1].dmg if fray else 0
    # Even a blow that armor stops may let 1 through.
    return burns + (max(dmg - book.armor[character.armor].stops, 1) if dmg else 0)


def commands(rules: AnyRuleset, book: Rulebook) -> list[Command]:
    def own(usage: str, about: str, run: Callable[[Rulebook, FrayTurn, str], None]) -> Command:
        return Command(usage, about, partial(run, book))

    setters = (partial(overrides.set_character, book), partial(overrides.set_foe, book))
    return [
        shared.fight(rules, partial(_fight, book), partial(_sized, book)),
        own("/ambush FOES [on WHO]", "As /fight, but the foes strike first", _ambush),
        own("/reserve FOES", "A wave that a Tactical Advance may bring in", opening.reserve),
        own("/round [cancel=advance]", "Fight one round", _round),
        own("/auto [again]", "Fight on until it ends, or one Failure could down someone", _auto),
        shared.flee(partial(ending.flee, book)),
        shared.end(partial(ending.end, book)),
        own("/rest short|night|haven", "Rest and heal", rest.rest),
        shared.advance("[TAG, TAG]", "Gain a level", partial(characters.gain_level, book)),
        own("/edge WHO +1|-1", "Shift someone's odds this round", overrides.edge),
        own("/split WHO FOES", "Give someone a fray of their own", overrides.split),
        shared.correct(rules, overrides.SET_HELP, *setters),
    ]
