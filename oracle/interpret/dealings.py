"""Reading the speech that changes something: a lie, a promise, an offer, a demand, a request."""

import re
from collections.abc import Callable
from dataclasses import replace

from oracle.actions import going, sketches
from oracle.engine import changes, limits
from oracle.engine.action import Action
from oracle.engine.amounts import Sum, amount
from oracle.engine.entities import CLOSED_DOWN, PARTY, Person
from oracle.engine.keywords import people_in
from oracle.engine.names import bare, listed
from oracle.engine.patterns import lazy_regex
from oracle.engine.story_state import Story
from oracle.interpret import forms, matching, referents, spans, speech, sums
from oracle.interpret.cues import has_cue
from oracle.interpret.samples import has_phrase
from oracle.interpret.scene import Part, Scene
from oracle.interpret.subjects import QUOTED
from oracle.world import describe, factions, ids, ledger, plot, purse, reach, rules, sorts
from oracle.world.describe import name_of

_WANTED = lazy_regex(
    r"\b(?:(?:lend|loan|give|spare|hand) (?:me|us)|hand over|borrow|(?:i|we) have"
    r"|asks? \w+(?: \w+)? for)"
    r" (.+?)(?= (?:to|for|so|until|please|like|as)\b|[,.?!\"”]|$)",
    re.IGNORECASE,
)
_PAY_UP = lazy_regex(r"(?:^|[.,!\"“] ?|\bto )[Pp]ay (?:up|me|us|what you owe)\b")
_WAS_PROMISED = lazy_regex(
    r"\b(?:as|like|what) (?:I |we )?(?:promised|swore|said (?:I|we) would)"
    r"|\bkept (?:my|our) (?:promise|word|oath|side)|\b(?:promise|word|oath) (?:is|has been) kept",
    re.IGNORECASE,
)
_MORE_TIME = lazy_regex(
    r"\b(?:me|us) (?:another|an extra|\w+ more) (?:day|week|month|fortnight)s?\b"
)
_SAID_AFTER = (
    " that ", " i'll ", " i’ll ", " i will ", " we'll ", " we will ", "promise to ", "swear to ",
)  # fmt: skip
_WHO_WE_ARE = (" to be ", " i'm ", " i’m ", " i am ", " we're ", " we are ", " myself as ")
_NOW = ("now", "advance", "front", "upfront", "deposit", "beforehand", "first", "expenses", "down")
_FOR_PAY = (
    "for money", "for coin", "for a few coins", "paid work",
    "paying work", "for silver", "for cash",
)  # fmt: skip
_NOT_SO = lazy_regex(r"\?|n['’]t\b|\b(?:not|will|shall|you)\b|['’]ll\b")
_AGAINST = ("give up", "gives up", "off", "out of", "not to", "stay away", "keep away")
_ARRESTS = ("under arrest", "my prisoner", "our prisoner", "taking you in", "come quietly")
_FORGIVING = (
    "forgive", "forgives", "cancel", "cancels", "write off", "tear up", "strike out", "strike off",
    "wipe out", "waive",
)  # fmt: skip
_TO_US = tuple(f"{verb} {whom}" for verb in ("pay", "give", "lend") for whom in ("me", "us"))
_A_LIVING = ("keep", "living", "wage", "money")
_GRACE = 7
"""Days, where a plea for time names none."""
_POCKET_MONEY = 20
"""As much as anyone hands over on the spot, where no fee is on record."""


def read(scene: Scene, part: Part, person: Person) -> list[Action]:
    """Nothing if the words are no dealing, or there is nothing of that kind to deal in."""
    if not scene.world.fight and (
        settled := _kept(scene, part, person)
        or _called_off(scene, part, person)
        or _put_right(scene, part, person)
    ):
        return [settled]
    is_free_game = not (scene.world.fight or plot.is_cast(scene.story, person))
    if is_free_game and has_phrase(part.text, _ARRESTS) and "?" not in part.text:
        held = changes.Set(person.id, ("captive",))
        return [_deal(part, person, f"{name_of(person)} is your captive", held)]
    is_for_time = _MORE_TIME.search(part.text) and not scene.world.fight
    if is_for_time and (plea := _more_time(scene, part, person)):
        return [plea]
    point = speech.point(scene.story, part.text)
    has_terms = has_phrase(part.text, ("if", "unless", "call it"))
    has_terms &= point.aim in ("demand", "request", "collect", "offer")
    if has_terms and ledger.debt_between(scene.story, person.id, PARTY, ""):
        return [_deal(part, person, f"{name_of(person)} agrees to those terms")]
    is_for_money = point.aim in ("demand", "request") and sums.money_in(scene.story, point.text)
    if (
        (is_for_money or _PAY_UP.search(part.text))
        and not scene.world.fight
        and (owed := _collect(scene, part, person))
    ):
        return [owed]
    is_a_fee = has_phrase(part.text, ("pay me", "pay us")) and has_phrase(
        part.text, ("if", "to", "for")
    )
    if is_a_fee and sums.money_in(scene.story, part.text) and not scene.world.fight:
        return [_demand(scene, part, person)]
    if scene.world.fight or not point.is_sure:
        return []
    if point.aim == "offer":
        return _offer(scene, part, person)
    action = _READERS[point.aim](scene, part, person) if point.aim in _READERS else None
    return [action] if action else []


def is_a_dun(story: Story, part: Part) -> bool:
    """ "Pay us now" pays nobody."""
    return bool(reach.company(story) and _PAY_UP.match(part.text) and not part.joint)


def _deal(part: Part, person: Person, gain: str, *effects: changes.Change) -> Action:
    return part.action("press", person.id, manner="deal", arguments=gain, effects=effects)


def _kept(scene: Scene, part: Part, person: Person) -> Action | None:
    """Only the player knows that a deed which was promised has been done."""
    if not _WAS_PROMISED.search(part.text) or _NOT_SO.search(part.text):
        return None
    ours = (
        p for p in scene.story.promises.values() if (p.debtor, p.creditor) == (PARTY, person.id)
    )
    deeds = [each for each in ours if not each.sum]
    if not (owed := max(deeds, key=lambda p: matching.shared(p.text, part.text), default=None)):
        return (
            None
            if sums.money_in(scene.story, part.text)
            else part.action("talk", person.id, manner="kindness")
        )
    return part.action("talk", person.id, manner="kept", effects=(changes.Remove(owed.id),))


def _called_off(scene: Scene, part: Part, person: Person) -> Action | None:
    """Whoever is talked out of their plan gives it up."""
    story, words = scene.story, describe.words_in(part.text)
    is_against = has_cue(part.text, "against") or has_phrase(part.text, _AGAINST)
    is_against &= "?" not in part.text and "why" not in words
    for clock in factions.plans_of(story, person.id) if is_against else ():
        target = story.entities.get(clock.about)
        aim = bare(target.name) if target else clock.name.partition(" plan to ")[2]
        is_named = "plan" in words or matching.shared(aim, part.text)
        if clock.cause == "aim" and is_named:
            gain = f"{name_of(person)} gives up the plan"
            return _deal(part, person, gain, changes.Remove(clock.id))
    return None


def _put_right(scene: Scene, part: Part, person: Person) -> Action | None:
    """Whoever is talked into undoing a thing on record, such as a closing or a debt, undoes it."""
    story, text = scene.story, part.text
    if part.kind != "press" or "?" in text:
        return None
    shut = [place for place in story.known_places if place.is_(CLOSED_DOWN)]
    if has_cue(text, "reopening") and (place := referents.mentioned(text, shut)):
        opened = changes.Set(place.id, drop=(CLOSED_DOWN,))
        return _deal(part, person, f"{name_of(place)} is open again", opened)
    if not _is_for_the_debt(text) or has_phrase(text, ("if", "offer")):
        return None
    creditors = (person, *people_in(story, text))
    debts = (ledger.debt_between(story, PARTY, each.id, "") for each in creditors)
    if not (debt := next(filter(None, debts), None)):
        return None
    return _deal(part, person, "the debt is written off", changes.Remove(debt.id))


def _more_time(scene: Scene, part: Part, person: Person) -> Action | None:
    """A part payment that goes with the plea is made if they agree."""
    story = scene.story
    if not ((debt := ledger.debt_between(story, PARTY, person.id, "")) and debt.due):
        return None
    left = max(debt.due - story.day, 0) + (spans.days_in(part.text) or _GRACE)
    later = changes.Promise(debt.id, PARTY, person.id, debt.text, debt.sum, left)
    gain = f"{name_of(person)} waits until day {story.day + left}"
    total = sums.money_in(story, part.text)
    if not (total and has_phrase(part.text, _NOW)):
        return _deal(part, person, gain, later)
    rules.check_funds(story, total)
    paid = changes.Pay(PARTY, person.id, total, debt.id)
    return _deal(part, person, f"{gain}, for {total} now", later, paid)


def _claim(scene: Scene, part: Part, person: Person) -> Action | None:
    """What a character says of their own calling is no lie."""
    said, about = _what_is_said(part.text), scene.world.named(part.who).about
    if said.startswith("the speaker is") and matching.shared(matching.head(said), about):
        return None
    return part.action(
        "press", person.id, manner="lie", arguments=said.replace("the speaker", part.who, 1)
    )


def _promise(scene: Scene, part: Part, person: Person) -> Action | None:
    """Only its own sentence is the promise. To promise what is owed already adds nothing."""
    story, text = scene.story, part.text
    if speech.points(story, text)[1:]:
        text = speech.point(story, text).text
    is_of_money = has_phrase(text, ("pay", "money", "debt", "every penny", "it back"))
    if ledger.debt_between(story, PARTY, person.id, "") and (
        is_of_money or sums.money_in(story, text)
    ):
        return None
    total, due = sums.money_in(story, text), spans.days_in(text) or None
    key, words = ids.fresh(story, "promise"), _what_is_said(text)
    made = changes.Promise(key, PARTY, person.id, words, total and replace(total, dice=""), due)
    return part.action("talk", person.id, manner="promise", effects=(made,))


def _what_is_said(text: str) -> str:
    if quoted := QUOTED.search(text):
        return quoted[0].strip('"“”«» ,')
    lower = text.lower()
    found = [
        (lower.index(joint), joint) for joint in (*_SAID_AFTER, *_WHO_WE_ARE) if joint in lower
    ]
    at, joint = min(found, default=(0, ""))
    said = text[at + len(joint) :].rstrip(" .")
    return f"the speaker is {said}" if joint in _WHO_WE_ARE else said


def _demand(scene: Scene, part: Part, person: Person) -> Action:
    """A share of a fee that is on record is paid at once. Anything else becomes their promise."""
    story, text, name = scene.story, part.text, name_of(person)
    named, is_now = sums.money_in(story, text), has_phrase(text, _NOW)
    theirs = (f.text for f in story.facts.values() if person.id in f.known_by and not f.question)
    fee = next(filter(None, (sums.money_in(story, fact) for fact in theirs if "fee" in fact)), None)
    asked = named or (Sum(fee.count // 2, fee.unit) if fee and has_phrase(text, ["half"]) else None)
    key = ids.fresh(story, f"{person.id} deal")
    if asked and is_now and asked.count <= (fee.count if fee else _POCKET_MONEY):
        paid = Sum(asked.count, asked.unit or (fee.unit if fee else purse.coin_of_the_land(story)))
        if not ledger.debt_between(story, PARTY, person.id, paid.unit):
            advance = changes.Promise(key, PARTY, person.id, "an advance on the fee", paid)
            pays = changes.Pay(person.id, PARTY, paid)
            return _deal(part, person, f"{name} pays {paid}", pays, advance)
    if named and (agreed := plot.fee_from(story, person.id)):
        more = replace(agreed, count=named.count - agreed.count)
        raised = changes.Promise(key, person.id, PARTY, "the rise in the fee", more)
        return _deal(part, person, f"the fee is {named}", *[raised] * (more.count > 0))
    promised = changes.Promise(key, person.id, PARTY, text, named)
    return _deal(part, person, f"{name} promises {named or 'it'}", promised)


def _collect(scene: Scene, part: Part, person: Person) -> Action | None:
    """A debt that is due is paid for the asking, unless the debtor bears a grudge."""
    story = scene.story
    if not ((debt := ledger.debt_between(story, person.id, PARTY, "")) and debt.sum):
        return None
    if plot.fee_from(story, person.id):  # It is paid when the job is done.
        return part.action("talk", person.id, debt.id)
    paid = changes.Pay(person.id, PARTY, debt.sum, debt.id)
    if debt.due > story.day or person.attitude == "hostile":
        return _deal(part, person, f"{name_of(person)} pays {debt.sum}", paid)
    return part.action("talk", person.id, manner="settling", effects=(paid,))


def _offer(scene: Scene, part: Part, person: Person) -> list[Action]:
    """Money for a ware buys it, if it is taken. Other money is a bribe, and is read as one."""
    story, name = scene.story, name_of(person)
    total = sums.money_in(story, part.text)
    wares = [each for each in reach.wares(story) if referents.mentioned(part.text, [each])]
    prices = [each.price for each in wares if each.price]
    if prices and total and not total.dice:
        if total.count >= sum(price.count for price in prices) and "?" not in part.text:
            return [part.action("buy", each.id) for each in wares]
        paid = replace(prices[0], count=total.count)
        rules.check_funds(story, paid)
        sold = (changes.Move(each.id, story.party[part.who], 1) for each in wares)
        gain = f"{name} sells {listed(map(name_of, wares))} for {paid}"
        return [_deal(part, person, gain, changes.Pay(PARTY, "", paid), *sold)]
    if not _is_for_the_debt(part.text) and (total or plot.clues_at(story, person.id)):
        return []
    terms = changes.Promise(
        ids.fresh(story, "deal"),
        PARTY,
        person.id,
        f"to keep to “{_what_is_said(part.text) if QUOTED.search(part.text) else part.text}”",
    )
    # Unless the words pledge the party to something, all that is sure is that it was agreed.
    stated = re.sub(r"[^.!?]*\?", "", part.text)  # "Will you help?" pledges nothing.
    is_pledged = has_cue(stated, "promise") or has_phrase(part.text, ("offer to", "offers to"))
    return [_deal(part, person, f"{name} agrees to those terms", *[terms] * is_pledged)]


def _is_for_the_debt(text: str) -> bool:
    return has_phrase(text, _FORGIVING)


def _haggle(scene: Scene, part: Part, person: Person) -> Action | None:
    return part.action("haggle", person.id) if reach.wares(scene.story) else None


def _work(scene: Scene, part: Part, person: Person) -> Action:
    """Work that is asked for with a wage is done on the spot. Any other is the player's to name."""
    story, named = scene.story, sums.money_in(scene.story, part.text)
    is_paid = named or any(map(purse.is_money, matching.words_of(part.text)))
    if not is_paid or plot.is_authored(story):
        return part.action("talk", person.id, manner="work")
    wage = sketches.going_rate(scene.tables(), story, "work")
    wage = named if named and named.unit and 1 < named.count <= wage.count else wage
    paid = changes.Time("hours"), changes.Pay(person.id, PARTY, wage)
    return _deal(part, person, f"{name_of(person)} pays {wage} for some hours' work", *paid)


def labour(scene: Scene, part: Part) -> Action | None:
    """Working for pay, or looking for such work, with nobody asked for it."""
    story, text = scene.story, part.text
    verb = forms.verb_of(scene.world, text)
    form = forms.form_of(scene.world, text)
    is_ours = (form == "ours" or (form == "order" and part.joint)) and not has_cue(verb, "speech")
    is_paid_for = verb in ("pay", "give", "hire", "buy", "offer", "bribe", "hand") or not is_ours
    if scene.world.fight or plot.is_authored(story) or is_paid_for:
        return None
    earned = matching.words_of(text.partition(" earn ")[2])
    is_earning = any(purse.is_money(word) or word in _A_LIVING for word in earned)
    days = spans.days_in(text)
    # Any deed is work if it is done for wages. One can also sell or beg for money.
    is_earning |= has_phrase(text, ("for wages", "for a wage", "for pay"))
    is_a_job = has_phrase(text, _FOR_PAY) or (days and has_phrase(text, ("work as", "working as")))
    if not (is_earning or (has_cue(text, "labour") and is_a_job)):
        return None
    rate = sketches.going_rate(scene.tables(), story, "work")
    wage = replace(rate, count=rate.count * max(days, 1))
    spent = changes.Time("days", days) if days else changes.Time("hours")
    gain = f"there is work, and it pays {wage}"
    return part.action("attempt", label=gain, effects=(spent, changes.Pay("", PARTY, wage)))


def _come(scene: Scene, part: Part, person: Person) -> Action | None:
    if plot.is_cast(scene.story, person):
        return None
    follows = changes.Set(person.id, (going.FOLLOWING,))
    return part.action("talk", person.id, manner="come", effects=(follows,))


_READERS: dict[str, Callable[[Scene, Part, Person], Action | None]] = {
    "time": _more_time, "claim": _claim, "promise": _promise, "demand": _demand,
    "collect": _collect, "haggle": _haggle, "work": _work, "come": _come,
}  # fmt: skip


def bribe_in(story: Story, part: Part) -> Sum | None:
    total = None if "?" in part.text else _sum_offered(story, part)
    return total if total and not total.dice else None


def held_out(story: Story, part: Part) -> Sum | None:
    """The sum in "would you take ten silver?", which is not paid until the player says so."""
    is_asked_for = has_phrase(part.text, _TO_US)
    return _sum_offered(story, part) if "?" in part.text and not is_asked_for else None


def _sum_offered(story: Story, part: Part) -> Sum | None:
    total = sums.money_in(story, part.text)
    is_offered = total and not _is_for_the_debt(part.text)
    return total if is_offered and speech.is_after(story, part.text, "offer") else None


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
    is_theirs = (
        wanted and wanted[1].startswith("the ") and not referents.elsewhere(story, wanted[1])
    )
    found = amount(f"a {bare(wanted[1])}" if is_theirs else wanted[1]) if wanted else None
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
