"""Finds that the dice give: after a victory, or on the road."""

from dataclasses import replace

from oracle.actions.context import Context
from oracle.engine import changes, limits, notation
from oracle.engine.amounts import Sum
from oracle.engine.events import Offered
from oracle.engine.names import bare, the
from oracle.engine.story_events import Attended, Found
from oracle.engine.turn import AnyTurn
from oracle.world import ids, purse, sorts
from oracle.world.apply import change


def turn_up(turn: AnyTurn, found: str) -> changes.Add:
    """It is here now."""
    name = bare(found)[: limits.NAME_CHARS]
    key, traits = ids.fresh(turn.world.story, name), (*sorts.traits_of(name), "portable")
    turn.emit(Found("thing", found))
    added = changes.Add(key, "thing", name, "here", traits=tuple(dict.fromkeys(traits)))
    change(turn, added)
    if key in turn.world.story.entities:
        turn.emit(Attended(key))
    return added


def offer_loot(context: Context, turn: AnyTurn) -> None:
    """A thing, or money of the kind that the party already counts."""
    tables, story = context.tables(), turn.world.story
    money = purse.coin(story) or ("" if story.premise else tables["coin"])
    if money and turn.picks.roll(2) == 1:
        amount = notation.parse(tables["purse"]).roll(turn.picks).total
        turn.emit(Found("thing", f"{amount} {money}"))
        coins = purse.as_coins(Sum(amount, money), story.here)
        change(turn, changes.Bring((replace(coins, id=ids.fresh(story, coins.name)),), known=True))
        turn.emit(Offered(f"take the {amount} {money}", f"/take {coins.name}"))
    else:
        name = turn_up(turn, context.draw(turn, "things")).name
        turn.emit(Offered(f"take {the(name)}", f"/take {name}"))
