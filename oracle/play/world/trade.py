"""Paying, buying, selling and haggling. Sums are the player's own, a shop's, or the going rate."""

import re
from dataclasses import replace

from oracle.engine import steps
from oracle.engine.errors import Refusal
from oracle.engine.events import Dropped
from oracle.engine.names import bare, capital, the
from oracle.engine.ruleset import deed_of
from oracle.engine.story_events import Declared
from oracle.engine.story_state import Person, Story
from oracle.engine.turn import AnyTurn
from oracle.interpret import matching
from oracle.play import action
from oracle.play.confirm import confirm
from oracle.play.context import PlayContext
from oracle.play.world import items, taking, whom
from oracle.story import answers, people, places, purse, things
from oracle.story.adventure import state
from oracle.story.money import Amount, amount, price

_EACH = re.compile(r" ?\b(?:each|apiece|a piece|per \w+)\b", re.IGNORECASE)
_HAGGLING = re.compile(r"\b(?:haggl|bargain|discount|cheaper|price|too much|knock)", re.IGNORECASE)
_BEATEN = "was beaten down on price"


def _terms(story: Story, step: steps.Handle) -> tuple[list[str], Amount | None]:
    """The goods, and the sum if one is named."""
    goods: list[str] = []
    total = None
    stated = re.findall(r"\bfor (\S+ \w+)", step.text)
    for typed in (*items.objects(story, step), *stated):
        found = amount(_EACH.sub("", typed))
        money = found and (found.unit or typed[0].isdigit()) and purse.is_money(found.unit)
        if money or (found and typed in stated and purse.counter_for(story, found.unit)):
            total = total or found
        elif re.search(rf"\b(?:at|from|in) (?:the )?{re.escape(bare(typed))}", step.text):
            continue
        elif typed not in stated or (not goods and not total):
            goods.append(typed)
    return goods, total


def _stock(story: Story, typed: str) -> str | None:
    return matching.named(
        typed, {key: thing.names for key, thing in places.for_sale(story).items()}
    )


def _as_amount(asked: str) -> Amount:
    count, unit = price(asked) or (0, "")
    return Amount(str(count), unit)


def pay(context: PlayContext, turn: AnyTurn, step: steps.Pay) -> bool | None:
    world, story = turn.world, turn.world.story
    goods, total = _terms(story, step)
    wares = {key: thing.names for key, thing in places.for_sale(story).items()}
    if not total and re.search(r"\bvisit|\ba call\b", step.text, re.IGNORECASE):
        turn.then(steps.Go(who=step.who, text=step.text, to=step.whom, guessed=True))
        return None
    last_priced = None if total else matching.named(story.focus, wares, 0.95)
    if key := matching.mentioned(step.text, wares, 0.85) or last_priced:
        asked = _as_amount(story.things[key].price)
        if total and total.number.isdigit() and int(total.number) < int(asked.number):
            raise Refusal(f"It costs {story.things[key].price}. You could try haggling.")
        turn.then(
            steps.Buy(who=step.who, text=step.text, things=(story.things[key].name,), guessed=True)
        )
        return None
    if not total and goods and (several := items.counted(story, goods[0])):
        total = several
    if not total and story.questing and not re.search(r"\bfor\b", step.text):
        raise Refusal("Say how much.")
    total = total or _as_amount(answers.price_of(context, story, step.text))
    person = whom.listener(world, step.whom, step.text) if step.whom or story.company else None
    confirm(context, step, f"paying {total.number} {total.unit}".strip(), "pay")
    turn.emit(Declared(step.who, step.text))
    purse.spend(turn, purse.rolled(turn, total), total.unit)
    if (
        person
        and person.name in story.people
        and not re.search(r"\bfor (?:an?|the|our) ", step.text)
    ):
        state.mark(turn, "obliged", person.key)
        people.warm(turn, people.remember(turn, person, f"was paid by {step.who}"))
        if any(state.has_mark(story, "holding", key) for key in state.clues_at(story, person.role)):
            turn.then(
                steps.Say(
                    who=step.who,
                    text=f"I ask {the(person.name)} to think again",
                    to=person.name,
                    pressing=True,
                )
            )
    return None


def buy(context: PlayContext, turn: AnyTurn, step: steps.Buy) -> None:
    story = turn.world.story
    if turn.world.fight:
        raise Refusal("Nobody is selling anything during a fight.")
    others = {key: (place.name,) for key, place in story.places.items() if key != story.here}
    shop = (
        matching.mentioned(step.text, others, 1) if step.guessed and " at " in step.text else None
    )
    goods, offered = _terms(story, step)
    if shop:
        turn.then(steps.Go(who=step.who, text=step.text * (not goods), to=shop))
        turn.then(*[step.model_copy(update={"guessed": False})] * bool(goods))
        return
    wares = {thing.name: thing.names for thing in places.for_sale(story).values()}
    unstocked = not any(_stock(story, typed) for typed in goods)
    if unstocked and (ware := matching.mentioned(step.text, wares, matching.SAME)):
        goods = [ware]
    if offered and not goods:
        turn.then(steps.Pay(**step.model_dump()))
        return
    if not goods:
        raise Refusal(f"Say what to buy. {places.wares(story)}".strip())
    bill = [_priced(context, story, typed, offered, step.text) for typed in goods]
    if offered and not _EACH.search(step.text) and not any(key for _, key, _, _ in bill):
        bill = [
            (name, key, count, offered if not n else Amount("0", offered.unit))
            for n, (name, key, count, _) in enumerate(bill)
        ]
    sums = ", ".join(f"{name} for {total.number} {total.unit}" for name, _, _, total in bill)
    confirm(context, step, f"buying {sums}", "buy")
    if step.text:
        turn.emit(Declared(step.who, step.text))
    for name, key, count, total in bill:
        if cost := purse.rolled(turn, total):
            purse.spend(turn, cost, total.unit)
        if items.is_kind(context, name, "services"):
            continue
        if count > 1 or purse.counter_for(story, name):
            purse.gain(turn, count, name)
        else:
            # An author's thing is the only one. A shop made in play has more.
            taking.receive(context, turn, step.who, name, key if story.questing else None)


def _priced(
    context: PlayContext, story: Story, typed: str, offered: Amount | None, text: str
) -> tuple[str, str | None, int, Amount]:
    """A ware's name, its id if it is in stock, how many, and what they cost in all."""
    several = price(typed)
    count, name = several if several and several[1] else (1, bare(typed))
    if key := _stock(story, name):
        each = _as_amount(story.things[key].price)
        count = 1 if story.questing else count
        name = story.things[key].name
    elif story.questing and not (story.company and items.is_kind(context, name, "services")):
        raise Refusal(f"Nobody here sells {typed[:60]}. {places.wares(story)}".strip())
    else:
        each = offered or _as_amount(answers.price_of(context, story, name))
    total = str(int(each.number) * count) if each.number.isdigit() else each.number
    return name, key, count, Amount(total, each.unit)


def sell(context: PlayContext, turn: AnyTurn, step: steps.Sell) -> None:
    world, story = turn.world, turn.world.story
    goods, asked = _terms(story, step)
    if world.fight or (story.questing and not story.company):
        raise Refusal("There is nobody here to buy it.")
    owner, item = items.must_carry(world, step.who, next(iter(goods), story.focus))
    if state.is_needed(story, things.key_of(story, item) or ""):
        raise Refusal(f"{capital(the(item))} may matter yet, so {owner.name} keeps it.")
    going = _as_amount(answers.price_of(context, story, item))
    total = (
        asked
        if asked and not story.questing
        else Amount(str(max(int(going.number) // 2, 1)), going.unit)
    )
    confirm(context, step, f"selling {the(item)} for {total.number} {total.unit}", "sell")
    if step.text:
        turn.emit(Declared(step.who, step.text))
    turn.emit(Dropped(owner.name, item, "sells"))
    purse.gain(turn, purse.rolled(turn, total), total.unit)


def is_haggling(story: Story, seller: Person, text: str) -> bool:
    return bool(_HAGGLING.search(text) and places.for_sale(story)) and _BEATEN not in seller.memory


def haggle(context: PlayContext, turn: AnyTurn, step: steps.Say, seller: Person) -> bool | None:
    world = turn.world
    deed = deed_of(context.ruleset, world, world.named(step.who), step.text)
    deed = replace(deed, uncertain=True, gain="prices fall by a third")
    if worked := action.attempt(context, turn, deed, seller.name):
        for key, thing in places.for_sale(world.story).items():
            count, unit = price(thing.price) or (1, "")
            places.alter(turn, key, price=f"{max(count * 2 // 3, 1)} {unit}".strip())
        people.remember(turn, world.story.people[seller.name], _BEATEN)
        turn.notices.append(places.wares(world.story))
    return worked
