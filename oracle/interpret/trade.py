"""Reading sums, and what is bought, sold and paid for."""

import re
from collections.abc import Sequence
from dataclasses import replace

from oracle.actions import sketches
from oracle.engine.action import Action
from oracle.engine.amounts import Sum, amount
from oracle.engine.entities import PARTY, Person, Thing
from oracle.engine.errors import Refusal
from oracle.engine.names import bare, singular
from oracle.engine.patterns import lazy_regex
from oracle.engine.story_state import Story
from oracle.engine.words import short_name
from oracle.interpret import grammar, hearers, matching, referents, spans
from oracle.interpret.grammar import Parse
from oracle.interpret.scene import Doubt, Part, Scene
from oracle.interpret.sums import money_in
from oracle.world import describe, ledger, plot, purse, reach, sorts
from oracle.world.describe import name_of

_EACH = lazy_regex(r"\b(?:each|apiece|a piece|per \w+)\b", re.IGNORECASE)
_AND = lazy_regex(r",? and |, ")
_TOGETHER = lazy_regex(r"^both |,? (?:together|both|in all|all told)\W*$")
_OF_A_DEBT = describe.words_in("debt debts loan owe owed off")
_FOR_OUR_DEBT = lazy_regex(r"\b(?:(?:my|our|the) (?:debt|loan)|what (?:I|we) owe)\b")
_SLID = lazy_regex(r"(?:slide|push|toss|flick|flip)(?:e?s)? (.+?) (?:across|over|along) the ")
_FOR = lazy_regex(r"\bfor (.+)", re.IGNORECASE)


def pay(scene: Scene, part: Part, parse: Parse) -> list[Action] | None:
    story, words = scene.story, f"{parse.thing}{parse.tail}"
    total, goods = money_in(story, words), _FOR.search(words)
    if scene.world.fight:
        return None
    wares = reach.wares(story)
    listed = _TOGETHER.sub("", goods[1]) if goods else ""
    named_wares = [
        referents.thing(story, referents.counted(x)[0], wares) for x in _AND.split(listed)
    ]
    if any(named_wares) and (any(named_wares[1:]) or listed != (goods and goods[1])):
        return buy(scene, part, parse._replace(thing=listed, tail=f" for {total}" if total else ""))
    focus = None if total or goods else referents.thing(story, "it", wares)
    if ware := focus or referents.thing(
        story, referents.counted(goods[1])[0] if goods else "", wares
    ):
        count = referents.counted(goods[1])[1] if goods else 0
        return [part.action("buy", ware.id, count=count, sum=total)]
    box = re.search(r"\b(?:in|into|under|on|at) ((?:the|an?) [\w ]+)", words)
    is_to_someone = part.whom or re.search(r"\b(?:him|her|to)\b", words)
    if total and box and _is_no_hand(box[1]) and not is_to_someone:
        return [part.action("pay", sum=total, manner="for something")]
    named = re.search(r"\bto (\w+(?: \w+)?)", words)
    payee = referents.mentioned(words, [*reach.company(story), *story.living[-40:]])
    payee, given = (
        (payee, ())
        if payee
        else hearers.addressee(scene, part, part.whom or (named[1] if named else ""))
    )
    payee = payee or (referents.in_hand(story) if {"him", "her"} & set(words.split()) else None)
    if not (payee or goods):
        creditors = (p for p in reach.company(story) if ledger.debt_between(story, PARTY, p.id, ""))
        payee = next(creditors, None) if describe.words_in(words) & _OF_A_DEBT else None
    if not payee and {"him", "her"} & set(parse.thing.lower().split()[:1]):
        raise Refusal("There is nobody here to pay.")
    owed = payee and ledger.debt_between(story, PARTY, payee.id, "")
    is_of_money = total or describe.words_in(words) & _OF_A_DEBT or purse.is_money(parse.thing)
    if owed and not (is_of_money or goods) and matching.sort_of(parse.thing) == "thing":
        return None  # To tip one's hat to a creditor pays nothing.
    if not (total or owed or part.kind == "pay") or (
        not total
        and matching.sort_of(parse.thing) == ""
        and not (goods or owed)
        and parse.thing.startswith(("a ", "my ", "att"))
    ):
        return None
    if not (total or owed or goods) and re.search(r"\b(?:a|my|our) \w+", words) and part.guessed:
        return None  # One pays a visit, or one's respects.
    is_a_purchase = goods and not re.match(
        r"(?:his|her|their|the) (?:trouble|time|help|silence)|info", goods[1]
    )
    if (
        is_a_purchase
        and goods
        and matching.sort_of(goods[1]) == "thing"
        and not sorts.is_a_service(goods[1])
        and (not goods[1].startswith("the ") or sketches.listed_rate(scene.tables(), goods[1]))
    ):
        return buy(
            scene, part, parse._replace(thing=goods[1], tail=f" for {total}" if total else "")
        )
    if not (total or owed) and goods:
        total = sketches.going_rate(scene.tables(), story, goods[1])
    manner = "for something" if is_a_purchase and not owed else ""
    return [part.action("pay", payee.id if payee else "", sum=total, manner=manner, given=given)]


def handed_over(scene: Scene, part: Part) -> Action | None:
    """Coins that are slid across a bar are paid, whatever they are meant to get."""
    story, payee = scene.story, referents.in_hand(scene.story)
    slid = _SLID.match(grammar.from_the_verb(part.text, story.party))
    total = money_in(story, slid[1]) if slid and not scene.world.fight else None
    return part.action("pay", payee.id, sum=total) if payee and total and total.unit else None


def _is_no_hand(phrase: str) -> bool:
    """Coins on a counter are for whoever is behind it. Those in a poor box are nobody's."""
    return matching.head(phrase) not in ("counter", "bar", "table", "desk", "hand", "palm")


def check_owed(story: Story, part: Part, actions: Sequence[Action]) -> None:
    """What is meant for a debt goes to nobody who is not owed it."""
    is_in_debt = any(each.debtor == PARTY and each.sum for each in story.promises.values())
    if not (is_in_debt and _FOR_OUR_DEBT.search(part.text)):
        return
    for payee in (story.get(each.target, Person) for each in actions if each.verb == "pay"):
        if payee and not ledger.debt_between(story, PARTY, payee.id, ""):
            raise Refusal(f"The party owes {name_of(payee)} nothing. Say whom you pay.")


def goods_among(marked: tuple[str, ...]) -> tuple[str, ...]:
    """A sum that follows a ware is its price, and a name is whom it is for."""
    more = (each for each in marked[1:] if not (purse.is_money(each.split()[-1]) or each.istitle()))
    return (*marked[:1], *more)


def buy(scene: Scene, part: Part, parse: Parse) -> list[Action] | None:
    story, wares = scene.story, reach.wares(scene.story)
    offered = money_in(story, parse.tail)
    # "I buy everyone a round", or "I buy Hobbs a drink".
    treated, _, goods = parse.thing.partition(" ")
    if (
        amount(goods)
        and (matching.is_pronoun(treated) or treated.istitle())
        and not amount(treated)
    ):
        parse = parse._replace(thing=goods)
    whole = referents.best(parse.thing, wares, 0.99) or (
        (n := amount(parse.thing)) and " and " not in n.unit and "," not in n.unit
    )
    actions: list[Action] = []
    for typed in [parse.thing] if whole else _AND.split(parse.thing):
        phrase, count = referents.counted(typed)
        total = offered
        if offered and _EACH.search(parse.tail):
            total = replace(offered, count=offered.count * (count or 1))
        elif offered and actions:
            total = None if plot.is_authored(story) else replace(offered, count=0, dice="")
        if ware := referents.thing(story, phrase, wares):
            actions.append(
                part.action(
                    "buy", ware.id, count=count, sum=total if total and total.count else None
                )
            )
        elif near := referents.near_thing(story, phrase, wares):
            reading = (
                f"buy {name_of(near)} for {near.price}",
                [part.action("buy", near.id, count=count)],
            )
            raise Doubt(f"Nobody here sells {typed[:60]}. Did you mean to:", [reading])
        elif phrase.casefold() in referents.IT or phrase.endswith((" one", " ones")):
            raise Refusal(f"Say what to buy. {describe.for_sale(story)}".strip())
        elif plot.is_authored(story) and not (reach.company(story) and sorts.is_a_service(phrase)):
            there = referents.elsewhere(story, phrase)
            more = (there and describe.whereabouts(story, there)) or describe.for_sale(story)
            raise Refusal(f"Nobody here sells {typed[:60]}. {more}".strip())
        elif typed.startswith("the ") and (held := referents.best(phrase, reach.in_hand(story))):
            return [part.action("refrain", arguments=describe.whereabouts(story, held))]
        elif phrase.casefold() in ("time", "some time", "us time", "us some time"):
            return None
        else:
            name = short_name(bare(phrase), "item")
            total = total or _rent(scene, part, name)
            actions.append(
                part.action(
                    "buy",
                    count=count,
                    sum=total,
                    arguments=singular(name) if count > 1 else name,
                    manner="at the table" if _is_ordered(story, part, name) else "",
                )
            )
    if offered and actions[1:] and not (offered.dice or _EACH.search(parse.tail)):
        _check_enough(story, offered, actions)
    return actions


def _rent(scene: Scene, part: Part, name: str) -> Sum | None:
    """A tenth of its price for each week. A room or a passage is priced as it is let."""
    if describe.words_in(part.text).isdisjoint(("rent", "hire")) or sorts.is_a_service(name):
        return None
    price = sketches.going_rate(scene.tables(), scene.story, name)
    return replace(price, count=max(price.count // 10, 1) * max(spans.days_in(part.text) // 7, 1))


def _is_ordered(story: Story, part: Part, name: str) -> bool:
    """Food or drink that is ordered where meals are served goes in nobody's pack."""
    is_served = any(sorts.is_a_service(ware.name) for ware in reach.wares(story))
    return is_served and "order" in describe.words_in(part.text) and "bottle" not in name


def _check_enough(story: Story, offered: Sum, purchases: list[Action]) -> None:
    """One sum for several wares has to cover them all."""
    wares = ((story.get(each.target, Thing), each.count or 1) for each in purchases)
    cost = sum(ware.price.count * count for ware, count in wares if ware and ware.price)
    if offered.count < cost:
        raise Refusal(f"Together they cost {replace(offered, count=cost)}. You could try haggling.")


def _could_buy(story: Story, phrase: str) -> bool:
    is_someone = phrase.lower() in ("him", "her", "them") or matching.sort_of(phrase) == "person"
    return is_someone or bool(referents.best(phrase, reach.company(story)))


def sell(scene: Scene, part: Part, parse: Parse) -> list[Action] | None:
    story = scene.story
    if parse.other and not _could_buy(story, parse.other):
        return None  # In "sell silver ring", nobody is called Silver.
    phrase, count = referents.counted(parse.thing)
    if not (thing := referents.thing(story, phrase, reach.in_hand(story))):
        raise referents.no_such_thing(story, phrase, carried=True)
    asked = money_in(story, parse.tail)
    if asked and _EACH.search(parse.tail):
        asked = replace(asked, count=asked.count * (count or thing.count))
    buyer = referents.mentioned(f"{parse.other} {parse.tail}", reach.company(story))
    return [part.action("sell", thing.id, buyer.id if buyer else "", count=count, sum=asked)]
