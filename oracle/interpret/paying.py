"""The steps of a line that speak of money, and do not plainly move it."""

import re
from collections.abc import Sequence
from dataclasses import replace

from oracle.engine import changes
from oracle.engine.action import Action
from oracle.engine.amounts import Sum, amount
from oracle.engine.entities import PARTY, Thing
from oracle.engine.errors import Refusal
from oracle.engine.names import capital
from oracle.engine.patterns import lazy_regex
from oracle.engine.story_state import Story
from oracle.interpret import grammar, phrasing, plain_questions, referents, sums
from oracle.interpret.scene import Doubt, Part, Scene
from oracle.interpret.subjects import QUOTED
from oracle.world import describe, purse, reach
from oracle.world.describe import name_of

_PAID_FOR = lazy_regex(r"(.+?) (?:that |which )?(?:I|we)(?:['’]ve| have)? (?:\w+ )?(?:paid|bought)")
_FOR_THE_SAME = lazy_regex(r"(?!.*\bfor (?!it\b|them\b|that\b|both\b))pays?\b", re.IGNORECASE)
_COUNTER = lazy_regex(
    r"\b(?:give you|offer(?: you)?|make it|how about|call it|do|down to) "
    r"(\w+)(?: \w+)?(?:\W*$|,| and )",
    re.I,
)
_COUNTING = lazy_regex(r"counts? (?!out\b|on\b)(?:up )?(?:my |our |the |what['’]?s )?(\w+)", re.I)


def once(scene: Scene, parts: Sequence[Part]) -> list[Part]:
    """To buy a thing is to pay for it, and to count a thing is not to take it."""
    story, kept = scene.story, list[Part]()
    if parts and parts[0].kind == "take":
        _check_not_bought(story, " ".join(part.text for part in parts[:2]))
    for part in parts:
        last, said = kept[-1] if kept else None, grammar.from_the_verb(part.text, story.party)
        if last and last.kind == "buy" and _pays_for(story, last, part, said):
            total = sums.money_in(story, said)
            bought = phrasing.as_a_deed(scene, last.text).rstrip(".")
            kept[-1] = replace(last, text=f"{bought} for {total}") if total else last
        elif last and last.kind in ("buy", "take") and _haggles_for(story, last, part):
            haggle = replace(part, text=f"{last.text}, but {part.text}", when="always")
            kept[-1:] = [haggle, replace(last, kind="buy", when="worked", condition="the haggling")]
        elif part.kind == "sell" and (wanted := _in_exchange(story, part)):
            raise Refusal(f"There is no barter: sell the one, then buy {name_of(wanted)}.")
        elif offer := plain_questions.what_it_fetches(scene, part.text):
            kept.append(_answered(part, offer))
        elif (counted := _COUNTING.match(said)) and not scene.world.fight:
            kept.append(_counting(story, part, counted[1]))
        else:
            kept.append(part)
    return kept


def _haggles_for(story: Story, bought: Part, part: Part) -> bool:
    """In "I'll take it, but I talk her down to twenty", the haggling comes first."""
    both = replace(part, text=f"{bought.text}, {part.text}")
    return part.kind in ("press", "say") and bool(counter_offer(story, both))


def _in_exchange(story: Story, sold: Part) -> Thing | None:
    return referents.mentioned(sold.text.partition(" for ")[2], reach.wares(story))


def _pays_for(story: Story, bought: Part, part: Part, said: str) -> bool:
    if part.kind != "pay" or re.search(r"\b(?:back|off|owe|debt|to \w+ \w+)\b", said):
        return False
    is_named = bought.thing and f"for {bought.thing.split()[-1]}" in said.replace(" the ", " ")
    is_the_seller = not part.whom.istitle() or part.whom == bought.whom
    is_a_price = is_the_seller or not sums.money_in(story, said)
    return bool(is_named or (_FOR_THE_SAME.match(said) and is_a_price))


def _counting(story: Story, part: Part, what: str) -> Part:
    is_ours = purse.is_money(what) or purse.counter_for(story, what)
    if is_ours and not referents.thing(story, what, reach.around(story)):
        name = purse.counter_for(story, what)
        answer = (
            f"The party has {story.counters[name]} {name}."
            if name
            else f"Nobody is counting the {what}. /track {what} =N starts to."
        )
        return _answered(part, answer)
    return replace(part, kind="look", rivals=()) if part.kind == "take" else part


def _answered(part: Part, answer: str) -> Part:
    return replace(part, actions=(part.action("ask", manner="known", arguments=answer),))


def _check_not_bought(story: Story, text: str) -> None:
    """Picking up "the rope that I paid for" never buys one."""
    if not (paid := _PAID_FOR.match(text)):
        return
    if not (ware := referents.mentioned(paid[1], reach.wares(story))):
        return
    if held := referents.best(ware.name, reach.in_hand(story), 0.99):
        raise Refusal(describe.whereabouts(story, held))
    raise Refusal(f"{capital(name_of(ware))} has not been bought. {describe.for_sale(story)}")


def counter_offer(story: Story, part: Part) -> Action | None:
    """ "Five for a crowbar is robbery. I'll give you three" names no coin, and buys nothing yet."""
    found = _COUNTER.search(part.text)
    wares = reach.wares(story) if found else []
    ware = referents.mentioned(part.text, wares) or referents.thing(story, "it", wares)
    offer = amount(found[1]) if found else None
    seller = ware and reach.bearer(story, ware)
    if not (ware and ware.price and offer and seller) or offer.count >= ware.price.count:
        return None
    return part.action("haggle", seller.id, ware.id, sum=Sum(offer.count, ware.price.unit))


def is_no_plain_purchase(story: Story, part: Part, buying: Action) -> bool:
    """A sum that is only held out, or is under the price, has to be haggled over."""
    total, price = sums.money_in(story, part.text), story.the(buying.target, Thing).price
    named = [ware for ware in reach.wares(story) if referents.mentioned(part.text, [ware])]
    is_enough = not named[1:] and total and price and not total.dice and total.count >= price.count
    return bool(total) and not (is_enough and "?" not in part.text)


def check_accounted_for(story: Story, part: Part, actions: Sequence[Action]) -> None:
    """Raises Doubt if a deed with a sum in it would be told as done, and move no money."""
    deed, *rest = actions
    is_idle = deed.verb in ("do", "attempt") and not any(
        isinstance(each, changes.Pay | changes.Count | changes.Equip | changes.Add)
        for each in (*deed.given, *deed.effects, *deed.spent)
    )
    total = sums.money_in(story, QUOTED.sub("", part.text)) if is_idle else None
    if not (total and total.unit and purse.counter_for(story, total.unit)) or total.dice:
        return
    flows = {f"take in {total}": changes.Pay("", PARTY, total)}
    if purse.can_pay(story, total):
        flows = {f"part with {total}": changes.Pay(PARTY, "", total)} | flows
    readings = [
        (label, [replace(deed, effects=(*deed.effects, flow)), *rest])
        for label, flow in flows.items()
    ]
    asked = f"“{part.text.rstrip('.')}”: do you mean to"
    raise Doubt(asked, [*readings, ("leave the purse as it is", actions)])
