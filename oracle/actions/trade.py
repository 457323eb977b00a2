"""Paying, buying, selling and haggling. Sums are the player's own, a shop's, or the going rate."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from oracle.actions import gains, people, sketches
from oracle.actions.context import Context, Risk
from oracle.engine import changes, notation
from oracle.engine.action import Action
from oracle.engine.amounts import Sum, pile
from oracle.engine.changes import Outcome
from oracle.engine.entities import PARTY, Person, Thing
from oracle.engine.errors import Refusal
from oracle.engine.names import capital
from oracle.engine.story_events import Attended, Rolled
from oracle.engine.story_state import Story
from oracle.engine.turn import AnyTurn
from oracle.world import describe, ledger, plot, purse, reach, rules, sorts
from oracle.world.apply import change
from oracle.world.describe import name_of

BEATEN_DOWN = "was beaten down on price"


def _rolled(turn: AnyTurn, asked: Sum) -> Sum:
    if not asked.dice:
        return asked
    result = notation.parse(asked.dice).roll(turn.dice, asked.unit)
    turn.emit(Rolled(result.detail, result.faces, str(result.total)))
    return Sum(result.total, asked.unit)


def pay(context: Context, turn: AnyTurn, action: Action) -> None:
    """With no sum, it is all that is owed. `manner` is "for something" if it is no gift."""
    story: Story = turn.world.story
    payee = people.at_hand(story, action.target) if action.target else None
    if payee and story.is_character(payee.id) and action.manner != "from stores":
        turn.notices.append("The party has one purse, so any of them can spend it.")
        return
    unit = action.sum.unit if action.sum else ""
    debt = ledger.debt_between(story, PARTY, action.target, unit) if not action.manner else None
    asked = action.sum or (debt.sum if debt else None)
    if not asked:
        raise Refusal("Say how much.")
    context.confirm(action, f"paying {asked}", "pay")
    paid = _rolled(turn, asked)
    rules.check_funds(story, paid)
    does = "pays" if action.manner != "from stores" else "gives" if payee else "uses up"
    context.passage(turn, f"{action.who} {does} {f'{name_of(payee)} ' if payee else ''}{paid}.")
    change(turn, changes.Pay(PARTY, action.target, paid, debt.id if debt else ""))
    if not payee or story.is_character(payee.id):
        return
    turn.emit(Attended(payee.id))
    if action.manner or debt:
        return
    people.meet(context, turn, payee.id)
    gains.mark(turn, "obliged", payee.id)
    people.remember(turn, payee.id, f"was paid by {action.who}")
    people.warm(turn, payee.id)
    for key in [k for k in plot.clues_at(story, payee.id) if plot.has_mark(story, "holding", k)][
        :1
    ]:
        quote = f"I ask {name_of(payee)} to think again"
        turn.then(Action("press", action.who, payee.id, key, quote=quote))


def receive(context: Context, turn: AnyTurn, action: Action) -> None:
    """Money or counted stores that the player says are there for the taking."""
    assert action.sum
    change(turn, changes.Pay("", PARTY, _rolled(turn, action.sum)))


def buy(context: Context, turn: AnyTurn, action: Action) -> None:
    """With no target, it is goods that the player names where no shop has been stocked."""
    story: Story = turn.world.story
    if turn.world.fight:
        raise Refusal("Nobody is selling anything during a fight.")
    ware, count = story.get(action.target, Thing), action.count or 1
    name = ware.name if ware else action.arguments
    each = ware.price if ware else sketches.going_rate(context.tables(), story, name)
    if not each:
        raise Refusal(f"{capital(name_of(story.entities[action.target]))} is not for sale.")
    total = replace(each, count=each.count * count)
    if action.sum and not ware:
        total = action.sum
    elif action.sum and not action.sum.dice and action.sum.count < total.count:
        raise Refusal(f"That costs {total}. You could try haggling.")
    goods = pile(name, count) if count > 1 else describe.one(Thing("", name))
    got = _delivery(story, action, name, count)
    for each_change in (*got, *([changes.Pay(PARTY, "", total)] if total.count else [])):
        rules.check(story, each_change)
    context.confirm(action, f"buying {goods} for {total}", "buy")
    total = _rolled(turn, total)
    context.passage(turn, f"{action.who} buys {goods} for {total}.")
    change(turn, *([changes.Pay(PARTY, "", total)] if total.count else []), *got)


def _delivery(story: Story, action: Action, name: str, count: int) -> list[changes.Change]:
    is_used_there = sorts.is_a_service(name) or action.manner == "at the table"
    if is_used_there and action.target not in story.plot.adventure.thing:
        return []
    if counter := purse.counter_for(story, name):
        return [changes.Count(counter, story.counters[counter] + count)]
    if action.target:
        return [changes.Move(action.target, story.party[action.who], count)]
    return [changes.Equip(action.who, (pile(name, count),))]


def fetches(tables: Mapping[str, Any], story: Story, thing: Thing, count: int) -> Sum:
    stock = story.get(thing.part_of, Thing)
    going = (stock and stock.price) or sketches.going_rate(tables, story, thing.name)
    return replace(going, count=max(going.count // 2, 1) * count)


def sell(context: Context, turn: AnyTurn, action: Action) -> None:
    """It fetches half the going rate, unless the player says otherwise where nobody has written."""
    story: Story = turn.world.story
    thing = story.the(action.target, Thing)
    if turn.world.fight or (plot.is_authored(story) and not reach.company(story)):
        raise Refusal("There is nobody here to buy it.")
    if not reach.is_carried(story, thing):
        raise Refusal(f"Nobody is carrying {name_of(thing)}.")
    count = action.count or thing.count
    total = fetches(context.tables(), story, thing, count)
    if action.sum and not plot.is_authored(story):
        total = action.sum
    # Whoever buys it has it, so that it can be got back.
    sellers = {ware.at for ware in reach.wares(story)}
    buyers = (p.id for p in reach.company(story) if p.id in sellers or not (sellers or p.states))
    buyer = action.other or next(buyers, "")
    sold = (
        changes.Move(thing.id, buyer, count) if buyer else changes.Remove(thing.id, count, "sells")
    )
    rules.check(story, sold)
    context.warn_of(turn, (sold,))
    context.confirm(action, f"selling {name_of(thing, count)} for {total}", "sell")
    total = _rolled(turn, total)
    context.passage(turn, f"{action.who} sells {name_of(thing, count)} for {total}.")
    change(turn, sold, changes.Pay(buyer, PARTY, total))


def haggle(context: Context, turn: AnyTurn, action: Action) -> bool | None:
    story: Story = turn.world.story
    if BEATEN_DOWN in story.the(action.target, Person).memory:
        raise Refusal("That is the lowest price already.")
    cheaper = tuple(
        changes.Revise(replace(ware, price=replace(price, count=max(price.count * 2 // 3, 1))))
        for ware in reach.wares(story)
        if (price := ware.price)
    )
    success = Outcome("prices fall by a third", cheaper)
    if action.sum and (ware := story.get(action.other, Thing)) and ware.price:
        least = (ware.price.count + 1) // 2
        price = replace(ware.price, count=max(action.sum.count, least))
        lowered = changes.Revise(replace(ware, price=price))
        success = Outcome(f"the price of {name_of(ware)} comes down to {price}", (lowered,))
    risk = Risk(action.who, action.quote, success, to=action.target, uncertain=True)
    if worked := context.roll(turn, risk):
        people.remember(turn, action.target, BEATEN_DOWN)
        turn.notices.append(describe.for_sale(story))
    return worked
