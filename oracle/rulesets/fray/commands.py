"""The fray rules' slash commands."""

import re
from functools import partial
from typing import cast

from oracle.engine import words
from oracle.engine.errors import Refusal
from oracle.engine.foes import parse_foes
from oracle.engine.names import bare, find, listed, match, singular
from oracle.engine.ruleset import Danger
from oracle.engine.turn import Command
from oracle.rulesets.fray import actions, characters, ending, frays, opening, overrides, rest
from oracle.rulesets.fray.kinds import known
from oracle.rulesets.fray.muster import muster
from oracle.rulesets.fray.round import play_round
from oracle.rulesets.fray.rulebook import Rulebook
from oracle.rulesets.fray.rulings import FrayRuling
from oracle.rulesets.fray.state import Fighter, FrayTurn, State, fight_of, loyal

_AUTO_ROUNDS = 100


def _fight(book: Rulebook, turn: FrayTurn, text: str) -> None:
    first, _, foe = text.partition(" ")
    # "/fight deadly nightshade" may name a kind.
    names_a_kind = "(" in foe or find(text, known(book, turn.world), prefix=False)
    if first.lower() in book.dangers and not names_a_kind:
        text = _sized(book, turn, cast(Danger, first.lower()), foe.strip())
    opening.start(book, turn, opening.read_wave(book, turn, text))


def _sized(book: Rulebook, turn: FrayTurn, danger: Danger, foe: str) -> str:
    if foe and (len(groups := parse_foes(foe)) > 1 or groups[0].count != "1"):
        raise Refusal(f"/fight {danger} picks the numbers. Name one kind of foe, or none.")
    kind = foe and (find(foe, known(book, turn.world)) or bare(foe))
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


def _flee(book: Rulebook, turn: FrayTurn, text: str) -> None:
    words.options(words.split(text), ())
    ending.flee(book, turn)


def _end(book: Rulebook, turn: FrayTurn, text: str) -> None:
    ending.end(book, turn, "ended", text)


def commands(book: Rulebook) -> list[Command]:
    table = (
        ("/fight FOES", "Start a fight or add foes; or /fight easy|fair|deadly [FOE]", _fight),
        ("/ambush FOES [on WHO]", "As /fight, but the foes strike first", _ambush),
        ("/reserve FOES", "A wave that a Tactical Advance may bring in", opening.reserve),
        ("/round [cancel=advance]", "Fight one round", _round),
        ("/auto [again]", "Fight on until it ends, or one Failure could down someone", _auto),
        ("/flee", "Everyone runs", _flee),
        ("/end REASON", "Close the fight by your say", _end),
        ("/rest short|night|haven", "Rest and heal", rest.rest),
        ("/advance WHO [TAG, TAG]", "Gain a level", characters.gain_level),
        ("/edge WHO +1|-1", "Shift someone's odds this round", overrides.edge),
        ("/split WHO FOES", "Give someone a fray of their own", overrides.split),
        ("/set WHO|FOE CHANGE", overrides.SET_HELP, overrides.correct),
    )
    return [Command(usage, help, partial(run, book)) for usage, help, run in table]
