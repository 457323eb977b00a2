"""No number is a GM's: each sum is one that the game has named, or is left to the engine."""

from collections.abc import Collection
from dataclasses import dataclass, replace
from functools import cached_property

from oracle.engine import changes, notation
from oracle.engine.amounts import Sum, amount, numbers_in
from oracle.engine.dice import Stream
from oracle.engine.entities import Thing
from oracle.engine.errors import Refusal
from oracle.engine.story_state import Story
from oracle.world import ledger, purse, reach
from oracle.world.describe import words_in
from oracle.world.rules import is_ours

SIZES = {"little": "1d4", "fair": "3d6", "much": "8d10", "fortune": "8d100"}
_A_PURSE, _A_FORTUNE = 15, 200
"""The sums that SIZES suit."""
_SHARES = {"half": 2, "all": 1}
_FRACTIONS = {"half": 2, "third": 3, "quarter": 4, "fifth": 5, "tenth": 10}
_DIVIDING = {"split", "share", "divide", "halve", *_FRACTIONS}
_MOST_SHARES = 6
_LEAVE_IT = "Give `little`, `fair` or `much`, with the coin, and the engine names the sum."


def left_to_us(asked: changes.Change, made: changes.Change) -> int:
    """The sum that is to be paid, owed or charged, if it is not a number that was given."""
    one, other = (getattr(c, "price", None) or getattr(c, "sum", None) for c in (asked, made))
    return other.count if one and other and (_size(one)[0] or one.count != other.count) else 0


def _size(asked: Sum) -> tuple[str, str]:
    """The word for how much, if it has one, and the coin."""
    word, _, unit = asked.unit.partition(" ")
    is_a_size = asked.count <= 1 and not asked.dice and word in SIZES | _SHARES
    return (word, unit.removeprefix("of ")) if is_a_size else ("", asked.unit)


@dataclass
class Sums:
    """Where a line's sums may come from."""

    line: str
    quoted: str
    """The latest prose, in which someone may have named a price."""
    start: Story
    picks: Stream
    """The line's own, so that its sums are the same however often they are asked for."""

    @cached_property
    def worth(self) -> dict[str, int]:
        """What each word comes to in this line."""
        rolled = {word: notation.parse(dice).roll(self.picks, "") for word, dice in SIZES.items()}
        return {word: roll.total * self.scale for word, roll in rolled.items()}

    def in_advance(self) -> str:
        """A GM that knows them can tell a payment in the reply that makes it."""
        return "Sums in this turn: " + ", ".join(f"{w} {n}" for w, n in self.worth.items())

    @cached_property
    def typed(self) -> set[int]:
        return numbers_in(self.line)

    @cached_property
    def told(self) -> set[int]:
        return numbers_in(self.quoted)

    @cached_property
    def written(self) -> set[int]:
        """The sums of money in the premise, and in an author's words."""
        adventure = self.start.plot.adventure
        texts = (self.start.premise, adventure.opening, *(e.text for *_, e in adventure.entries()))
        words = " ".join(texts).split()
        coins = (at for at, word in enumerate(words) if _is_a_coin(self.start, word))
        return {n for at in coins for n in numbers_in(" ".join(words[max(at - 6, 0) : at + 1]))}

    @cached_property
    def scale(self) -> int:
        """Where a purse holds hundreds of francs, a little is more than ten silver would be."""
        quest = self.start.quest  # The land's money is the same after its adventure.
        if purses := numbers_in(quest.adventure.purse if quest else ""):
            return max(max(purses) // _A_PURSE, 1)
        return max(max(self.written, default=0) // _A_FORTUNE, 1)

    def named(self, story: Story, asked: Sum, owed: Sum | None = None) -> Sum:
        """The sum with its number, if it was left to the engine."""
        word, unit = _size(asked)
        unit = unit or (owed.unit if owed else purse.coin(story)) or "coins"
        if word in _SHARES:
            whole = (
                owed.count if owed else story.counters.get(purse.counter_for(story, unit) or "", 0)
            )
            return Sum(whole // _SHARES[word], unit)
        if word:
            return Sum(self.worth[word], unit)
        if asked.dice or not asked.count:
            raise Refusal(f"That is no sum. {_LEAVE_IT}")
        return Sum(asked.count, unit)

    def payment(
        self,
        story: Story,
        pay: changes.Pay,
        beside: Collection[changes.Change],
        *,
        free: bool,
        won: bool,
    ) -> changes.Pay:
        """`beside` is the rest of the reply. With `free`, any sum that the player typed stands."""
        if not pay.sum:
            raise Refusal(f"A payment needs its sum. {_LEAVE_IT}")
        word, unit = _size(pay.sum)
        debt = story.promises.get(pay.toward) or ledger.debt_between(
            story, pay.source, pay.to, unit
        )
        is_a_purchase = bool(_prices(story, beside, buying=True)) and not pay.toward
        debt = debt if debt and debt.sum and not is_a_purchase else None
        paid = self.named(story, pay.sum, debt.sum if debt else None)
        pays, gains = is_ours(story, pay.source), is_ours(story, pay.to)
        is_owed = bool(
            debt
            and debt.sum
            and paid.count <= debt.sum.count
            and purse.is_same_money(paid.unit, debt.sum.unit)
            and is_ours(story, debt.creditor) == gains
        )
        if word in _SHARES and gains and not is_owed:
            raise Refusal(f"Nothing is owed to the party, to have {word} of. {_LEAVE_IT}")
        _check_any_fortune(word, is_earned=free or won or not gains)
        if not debt and (fee := self._in_words(story, pay, paid)):
            return replace(pay, sum=paid, toward=fee)
        if word or is_owed or pays == gains:
            is_sound = True
        elif pays:
            on_sale = {thing.price.count for thing in reach.wares(story) if thing.price}
            sources = on_sale | _prices(story, beside, buying=True) | self.typed
            is_sound = paid.count in sources or paid.count in self._named | self._shares
        else:
            is_sound = paid.count in _prices(story, beside, buying=False)
            is_sound |= free and paid.count in self.typed | self.written
            is_haggled = paid.count in self.typed | self._shares and paid.count <= self._most_won()
            is_sound |= won and (is_haggled or paid.count in self.written)
            is_sound |= self._was_offered(paid)
        if not is_sound:
            agreed = " If it was agreed before, give its `promise` first." * gains
            raise Refusal(
                f"Nobody has named the sum {paid}, and it is no price or debt. {_LEAVE_IT}{agreed}"
            )
        return replace(pay, sum=paid, toward=debt.id if debt and is_owed else "")

    @property
    def _named(self) -> set[int]:
        return self.told | self.written

    @property
    def _shares(self) -> set[int]:
        """The parts of a named sum, if the player divides something."""
        ways = range(2, _MOST_SHARES + 1) if words_in(self.line) & _DIVIDING else ()
        return {whole // parts for whole in self._named | self.typed for parts in ways}

    def _was_offered(self, gain: Sum) -> bool:
        return gain.count in self.told and gain.count <= _MOST_OFFERED * self.scale

    def _in_words(self, story: Story, pay: changes.Pay, paid: Sum) -> str:
        """The promise that this keeps, such as "fifty if she lives" or "a tenth of the haul"."""
        for owed in ledger.promises_between(story, pay.source, pay.to):
            if owed.id not in self.start.promises:
                continue
            cuts = (parts for word, parts in _FRACTIONS.items() if word in words_in(owed.text))
            sums = {whole // parts for parts in cuts for whole in self.told}
            is_its_sum = paid.count in sums | numbers_in(owed.text)
            is_a_wage = not words_in(owed.text).isdisjoint(("day", "week", "month", "each"))
            if is_its_sum and not is_a_wage and paid.count <= _MOST_OFFERED * self.scale:
                return owed.id
        return ""

    @property
    def _balances(self) -> set[int]:
        """What is left of "eight thousand, and a hundred down"."""
        return {whole - part for whole in self.typed for part in self.typed if part < whole}

    def _most_won(self, owed: int = 0) -> int:
        """Haggling can win a better sum, but no fortune."""
        return max(
            _MOST_WON * self.scale,
            *(2 * n for n in (*self.told, *self.written, owed)),
        )

    def promise(
        self, story: Story, promise: changes.Promise, *, free: bool, won: bool
    ) -> changes.Promise:
        if not promise.sum:
            return promise
        old = story.promises.get(promise.id)
        owed = self.named(story, promise.sum, old.sum if old else None)
        word = _size(promise.sum)[0]
        _check_any_fortune(word, is_earned=free or won or not is_ours(story, promise.to))
        is_sound = bool(word) or owed.count in self.written
        was = old.sum.count if old and old.sum else 0
        is_same = old and old.sum and is_ours(story, old.creditor) == is_ours(story, promise.to)
        is_sound |= bool(is_same and old and old.sum and owed.count == old.sum.count)
        if is_ours(story, promise.to):
            is_asked = owed.count in self.typed | self._balances | self._shares
            is_sound |= is_asked and (free or (won and owed.count <= self._most_won(was)))
            is_sound |= owed.count in self.typed and owed.count <= _A_WAGE * self.scale
            is_sound |= self._was_offered(owed)
        elif is_ours(story, promise.source):
            named = self.typed | self.told
            is_sound = is_sound or not named.isdisjoint((owed.count, abs(was - owed.count)))
        else:
            is_sound = True
        if not (is_sound or self.line):  # A world that is being set up is not worth a refusal.
            return replace(promise, sum=self.named(story, Sum(0, f"much {owed.unit}")))
        if not is_sound:
            raise Refusal(f"The sum {owed} is not yours to name. {_LEAVE_IT}")
        return replace(promise, sum=owed)


_A_WAGE, _MOST_WON, _MOST_OFFERED = 18, 80, 800
"""The most that `fair`, `much` and `fortune` can come to."""


def _check_any_fortune(word: str, *, is_earned: bool) -> None:
    if word == "fortune" and not is_earned:
        raise Refusal("A `fortune` comes to the party only on a success.")


def _is_a_coin(story: Story, word: str) -> bool:
    bare = word.strip(".,;:!?\"'“”()")
    return word[:1] in "$£€¥" or bool(bare and (purse.is_money(bare) or bare in story.counters))


def _prices(story: Story, beside: Collection[changes.Change], *, buying: bool) -> set[int]:
    """What the things that change hands cost, each and all together."""
    added = {each.id: each for each in beside if isinstance(each, changes.Add)}
    costs = [
        each.price.count * each.count
        for each in added.values()
        if buying and each.price and is_ours(story, each.at)
    ]
    for move in (each for each in beside if isinstance(each, changes.Move)):
        thing, is_bought = story.get(move.id, Thing), is_ours(story, move.to)
        if buying and is_bought and (ware := thing or added.get(move.id)) and ware.price:
            costs.append(ware.price.count * (move.count or 1))
        elif not (buying or is_bought) and thing and reach.is_carried(story, thing):
            authored = story.plot.adventure.thing.get(thing.origin)
            if price := amount(authored.price) if authored else None:
                costs += [price.count * (move.count or thing.count)]
    return {*costs, sum(costs)} - {0}
