"""Reading the speech that changes something: a lie, a promise, a plea for time, a request."""

import re
from dataclasses import replace

from oracle.engine import changes, limits
from oracle.engine.action import Action
from oracle.engine.amounts import Sum, amount
from oracle.engine.entities import PARTY, Person
from oracle.engine.names import bare
from oracle.engine.patterns import lazy_regex
from oracle.engine.story_state import Story
from oracle.interpret import matching, sums
from oracle.interpret.scene import Part
from oracle.interpret.subjects import QUOTED
from oracle.world import describe, ids, ledger, plot, purse, rules, sorts
from oracle.world.describe import name_of

_LYING = {"lie", "lying", "lied", "bluff", "bluffing", "pretend", "pretending", "fib", "falsely"}
_PLEDGING = {"promise", "swear", "vow", "pledge"}
_OFFERING = {"offer", "bribe", "slip", "slide", "tip"}
WILL_PAY = lazy_regex(r"\b(?:i|we)(?:['’]ll| will| can) (?:give|pay) you\b", re.IGNORECASE)
_WOULD_TAKE = lazy_regex(r"\b(?:will|would|could|can) you (?:take|accept|settle for) (.+)", re.I)
_WANTED = lazy_regex(
    r"\b(?:(?:lend|loan|give|spare|hand) (?:me|us)|borrow|(?:i|we) have|asks? \w+(?: \w+)? for)"
    r" (.+?)(?= (?:to|for|so|until|please)\b|[,.?!\"”]|$)",
    re.IGNORECASE,
)
_PLEDGE = lazy_regex(
    r".*?\b(?:promise|swear|vow|pledge)s?\b.*?\b(?:i|we)(?:['’]ll| will| shall) ", re.IGNORECASE
)
_MORE_TIME = ("more time", "extension", "another week", "more days", "extend")
_GRACE = 7
"""Days, where a plea for time names none."""


def read(story: Story, part: Part, person: Person) -> Action | None:
    text = part.text.rstrip(" .")
    outside = QUOTED.sub(" ", text).lower()
    # What follows "that" is what is said, and "you lie" is a charge.
    frame = describe.words_in(re.split(r" that |(?<=promise) |(?<=swear) ", outside)[0])
    is_ours = not frame & {"ask", "accuse", "you", "why", "if", "whether", "is", "was", "stop"}
    debt = ledger.debt_between(story, PARTY, person.id, "")
    if debt and debt.due and any(cue in text.lower() for cue in _MORE_TIME):
        days = sums.days_in(text) or _GRACE
        left = max(debt.due - story.day, 0) + days
        later = changes.Promise(debt.id, PARTY, person.id, debt.text, debt.sum, left)
        gain = f"{name_of(person)} waits until day {story.day + left}"
        return part.action("press", person.id, manner="deal", arguments=gain, effects=(later,))
    if plot.clues_at(story, person.id) or "?" in text:
        return None
    if is_ours and frame & _LYING:
        return part.action("press", person.id, manner="lie", arguments=_what_is_said(text))
    if is_ours and describe.words_in(text) & _PLEDGING and "promise me" not in text.lower():
        pledge = None if QUOTED.search(text) else _PLEDGE.match(text)
        words = text[pledge.end() :] if pledge else _what_is_said(text)
        total = sums.money_in(story, text)
        key, due = ids.fresh(story, "promise"), sums.days_in(text) or None
        made = changes.Promise(key, PARTY, person.id, words, total and replace(total, dice=""), due)
        return part.action("talk", person.id, manner="promise", effects=(made,))
    return None


def _what_is_said(text: str) -> str:
    if quoted := QUOTED.search(text):
        return quoted[0].strip('"“”«» ,')
    for joint in (" that ", "promise to ", "swear to ", " to be "):
        if said := text.partition(joint)[2]:
            return f"the speaker is {said}" if joint == " to be " else said
    return text


def bribe_in(story: Story, part: Part) -> Sum | None:
    is_offered = describe.words_in(part.text) & _OFFERING or WILL_PAY.search(part.text)
    total = sums.money_in(story, part.text) if is_offered else None
    return total if total and not total.dice and "?" not in part.text else None


def held_out(story: Story, part: Part) -> Sum | None:
    """The sum in "would you take ten silver?", which is not paid until the player says so."""
    asked = _WOULD_TAKE.search(part.text)
    return sums.money_in(story, asked[1]) if asked else None


def what_changes_hands(
    story: Story, part: Part, person: Person, manner: str
) -> tuple[changes.Change, ...]:
    """If they agree. A bribe is paid only then, and has to be there to be offered."""
    if part.kind == "press" and (total := bribe_in(story, part)):
        rules.check_funds(story, total)
        return (changes.Pay(PARTY, person.id, total),)
    return _asked_for(story, part, person) if manner == "request" else ()


def _asked_for(story: Story, part: Part, person: Person) -> tuple[changes.Change, ...]:
    """What a yes to "I ask her for a lantern" hands over."""
    wanted = _WANTED.search(part.text)
    found = amount(wanted[1]) if wanted else None
    if not found or found.dice or plot.is_authored(story) or len(found.unit) > limits.NAME_CHARS:
        return ()
    if purse.is_money(found.unit):
        is_lent = describe.words_in(part.text) & {"lend", "loan", "borrow"}
        owed = ledger.debt_between(story, PARTY, person.id, found.unit)
        key = owed.id if owed else ids.fresh(story, "loan")
        total = replace(found, count=found.count + (owed.sum.count if owed and owed.sum else 0))
        due = max(owed.due - story.day, 0) if owed and owed.due else None
        debt = [changes.Promise(key, PARTY, person.id, "", total, due)] if is_lent else []
        return (changes.Pay("", PARTY, found), *debt) if found.count > 1 else ()
    is_a_thing = matching.sort_of(found.unit) == "thing" and not sorts.is_a_service(found.unit)
    if not (
        is_a_thing and len(found.unit.split()) < 4 and "portable" in sorts.traits_of(found.unit)
    ):
        return ()
    label = bare(found.unit) if found.count == 1 else str(found)
    return (changes.Equip(part.who, (label,)),)
