"""The events that keep facts, money and promises. `apply.change` has checked each first."""

from dataclasses import replace

from oracle.engine import changes
from oracle.engine.entities import HERE, PARTY, Fact, Promise
from oracle.engine.names import capital, the
from oracle.engine.story_events import Counted, Drew, Promised, Recorded
from oracle.engine.story_state import Story
from oracle.engine.turn import AnyTurn
from oracle.engine.words import short_name
from oracle.world import purse, rules

_UNCOUNTED = "uncounted money"
"""Among what was said lately, so that the advice is not given at every purchase."""


def record(turn: AnyTurn, change: changes.Fact) -> None:
    story: Story = turn.world.story
    about = tuple(story.here if key == HERE else key for key in change.about)
    knowers = (PARTY if story.is_character(key) else key for key in change.known_by)
    key = change.id or story.fact_id()
    old = story.facts.get(key)
    fact = old or Fact(key, change.text, about, (), change.lie, change.shows, change.question)
    fact = replace(fact, known_by=tuple(dict.fromkeys((*fact.known_by, *knowers))))
    # A lie that the party is told looks like any other fact.
    news = "" if old and old.is_known else f"{'Revealed' if old else 'Fact'}: {fact.text}"
    turn.emit(Recorded(fact, news if fact.is_known and not change.quiet else ""))


def count(turn: AnyTurn, name: str, total: int) -> None:
    turn.emit(Counted(name, total - turn.world.story.counters.get(name, 0), total))


def pay(turn: AnyTurn, payment: changes.Pay) -> None:
    story: Story = turn.world.story
    assert payment.sum
    unit, paid = payment.sum.unit, payment.sum.count
    sign = rules.is_ours(story, payment.to) - rules.is_ours(story, payment.source)
    name = purse.counter_for(story, unit)
    if sign < 0 and not name:
        unit = unit or "coins"
        if _UNCOUNTED not in story.drawn:
            turn.notices.append(f"Nobody is counting the {unit}. /track {unit} =N starts to.")
            turn.emit(Drew(_UNCOUNTED))
    elif sign:
        name = name or short_name(unit or "coins", "counter")
        total = changes.Count(name, story.counters.get(name, 0) + sign * paid)
        rules.check(story, total)
        count(turn, name, total.total)
    if (debt := story.promises.get(payment.toward)) and not debt.sum:
        settle(turn, debt)
    elif debt and debt.sum:
        left = replace(debt, sum=replace(debt.sum, count=max(debt.sum.count - paid, 0)))
        if paid >= debt.sum.count:
            settle(turn, left)
        else:
            turn.emit(Promised(left, news=f"Still owed: {in_words(story, left)}"))


def promises_between(story: Story, debtor: str, creditor: str) -> list[Promise]:
    both = [PARTY if rules.is_ours(story, key) else key for key in (debtor, creditor)]
    return [owed for owed in story.promises.values() if [owed.debtor, owed.creditor] == both]


def debt_between(story: Story, debtor: str, creditor: str, unit: str) -> Promise | None:
    """The promise that such a payment would pay off."""
    debts = promises_between(story, debtor, creditor)
    return next((p for p in debts if p.sum and purse.is_same_money(p.sum.unit, unit)), None)


def promise(turn: AnyTurn, change: changes.Promise) -> None:
    story: Story = turn.world.story
    debtor, creditor = (PARTY if rules.is_ours(story, k) else k for k in (change.source, change.to))
    due = 0 if change.due is None else story.day + change.due
    made = Promise(change.id, debtor, creditor, change.text, change.sum, due)
    news = f"Promise: {in_words(story, made)}" if PARTY in (debtor, creditor) else ""
    turn.emit(Promised(made, news=news))


def settle(turn: AnyTurn, kept: Promise) -> None:
    ours = PARTY in (kept.debtor, kept.creditor)
    words = kept.text or f"the debt to {name_of(turn.world.story, kept.creditor)}"
    turn.emit(Promised(kept, kept=True, news=f"Settled: {words}" if ours else ""))


def name_of(story: Story, key: str) -> str:
    return the(story.entities[key].name) if key in story.entities else "the party"


def in_words(story: Story, owed: Promise) -> str:
    debtor, creditor = (name_of(story, key) for key in (owed.debtor, owed.creditor))
    what = f"{owed.sum}" if owed.sum else f"this: {owed.text.rstrip('.')}"
    late = "overdue since" if owed.due < story.day else "by"
    return f"{capital(debtor)} owes {creditor} {what}" + (
        f", {late} day {owed.due}" if owed.due else ""
    )
