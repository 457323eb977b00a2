"""What a premise says is afoot, once its names are on record: sides, debts, coin, aims and plans.

Only a plain statement is taken. Whatever is passed over is still a fact, in the player's words.
"""

import re
from collections.abc import Iterator
from dataclasses import replace

from oracle.actions import trails
from oracle.engine import changes
from oracle.engine.amounts import Sum, amount
from oracle.engine.changes import Change
from oracle.engine.entities import PARTY, AnyEntity, Faction, Person, Place
from oracle.engine.names import bare
from oracle.engine.patterns import lazy_regex
from oracle.engine.record import record
from oracle.engine.story_state import Story
from oracle.interpret import first_person, spans, sums
from oracle.interpret.prose import sentences
from oracle.interpret.setting import purse_in, to_the_player
from oracle.world import ids, purse, ways

_MOST_SENTENCES = 240
_A_SUM_OF_MONEY = 20
"""A debt of fewer of something unknown may be in goats."""
_REST = r"((?:(?!,| but | because | so that | and (?:is|are|has|have|the|[A-Z]))[^.;:!?]){3,120})"
_BE = r"(?:(?:is|are|has been|have been) )?(?:secretly |quietly |now |still )?"
_DONE_TO_A_PLACE = (
    "take", "seize", "control", "buy", "own", "get", "capture", "rule",
    "close", "shut", "burn", "destroy", "wreck", "rob",
)  # fmt: skip
_PLANS = lazy_regex(
    rf"\b{_BE}(?:(?:plans?|plots?|means?|intends?|wants?|aims?|schemes?|seeks?|threatens?|trying"
    rf"|planning|plotting|scheming|working|out|about|preparing) to {_REST}"
    rf"|(?:planning|plotting|plans?|plots?) (?=an? ){_REST}|wants? (?=(?:my|our) ){_REST}"
    r"|((?:hunting|hunts?|after|chasing|looking for) (?:us|me)\b|wants? (?:us|me) dead))"
)
_TERM = lazy_regex(r" (?:(?:in|within) (?:\w+ ){1,3}(?:day|week)s?(?:['’] time)?|tomorrow)$")
_WANTS = lazy_regex(rf"\b(?:wants?|needs?) {_REST}")
_FEELS = lazy_regex(
    r"\b(?:(?P<hostile>hates? (?:us|me)|(?:is|are) (?:my|our) (?:\w+ )?enem(?:y|ies))"
    r"|(?P<wary>(?:distrusts?|suspects?) (?:us|me))"
    r"|(?P<friendly>(?:protects?|trusts?|shelters?) (?:us|me)|(?:is|are) (?:my|our) all(?:y|ies)))"
)
_SERVES = lazy_regex(
    r"\b(?:leads|heads|runs|commands|serves|works for|belongs to|speaks for"
    r"|(?:is )?(?:an?|the) (?:\w+ ){1,2}(?:of|in|for)|(?:head|leader|boss|captain|chief) of) $"
)
_AIM = lazy_regex(
    r"\b(?:(?:I|[Ww]e) (?:must|(?:want|need|have|mean|hope|intend|swore|have sworn|came here) to"
    r"|(?:am|are) (?:here|trying|out) to)|(?:I['’]m|[Ww]e['’]re) (?:here|trying|out) to"
    r"|(?:[Mm]y|[Oo]ur) (?:aim|goal|job|quest|mission) is to|(?:hired|asked|sent) (?:me|us) to"
    r"|(?:I|[Ww]e) (?:have been|were|was) (?:hired|asked|sent)(?: by [^.;]{3,50}?)? to) "
    r"([^.;:!?]{3,120})"
)
_OUR_DEBT = lazy_regex(
    r"\b(?:(?:[Mm]y|[Oo]ur) debt of|(?:I|[Ww]e|and)(?: still)? owe|until (?:I|we) pay) "
)
_A_LOAN = lazy_regex(
    r"\b(?:holds? (?:an?|the|our|my) (?:\w+ )?(?:note|mortgage|marker|lien|bond|IOU|debt)"
    r"|(?:lent|loaned|advanced) (?:me|us)|(?:I|[Ww]e)(?: have)? borrowed"
    r"|(?:I am|I['’]m|[Ww]e are|[Ww]e['’]re) (?=.*\bin (?:debt|hock) to\b))"
)
_THEIR_DEBT = lazy_regex(r"\b(?:still )?owes? (?:me|us) ")
_PENNILESS = lazy_regex(r"\b(?:I|[Ww]e)(?: have no money| (?:am|are) (?:broke|penniless))[.,]")
_COIN = lazy_regex(r"\b(?:pays? in|(?:money|coin|currency)(?: here)? is(?: the)?) ([a-z]+)\b")
_FAR = lazy_regex(
    r"(\S+ (?:day|week)s?)(?:['’]s?)? (?:\w+ )?"
    r"(?:away|off|out|into|to the|from|up|down|north|south|east|west)"
)
_OUT_OF_TOWN = lazy_regex(
    r"\b(?:up|down)(?:river|stream)|\b(?:beyond|distant|far|miles|days?|north|south|east|west)\b"
)
Side = Person | Faction


@record
class Plan:
    owner: str
    aim: str
    """It goes on from "to"."""
    about: str = ""
    days: int = 0


@record
class Thread:
    text: str


Affair = Change | Plan | Thread


def read(story: Story, text: str, subject: Side | None = None) -> Iterator[Affair]:
    """Each is read against `story` as the last has left it. `subject` is who the text is of."""
    for sentence in first_person.sentences(sentences(text)[:_MOST_SENTENCES], story.party):
        sentence = re.sub(r'["“][^"“”]*["”]', "", sentence)
        said = _Sentence(story, sentence, subject)
        yield from said.sides()
        yield from said.plans()
        yield from said.money()
        yield from said.ways()
        if (aim := _AIM.search(sentence)) and not any(
            each.is_("missing") and "find" in aim[1] for *_, each in said.named
        ):
            yield Thread(to_the_player(aim[1].strip()))
        subject = said.opener or subject
    if _PENNILESS.search(text) and not purse.coin(story):
        yield changes.Count(purse.coin_of_the_land(story) or "coins", 0)
    for person in story.living:
        if person.is_("missing") and trails.thread_for(person) not in story.threads:
            yield Thread(trails.thread_for(person))


def _mentions(story: Story, text: str) -> list[tuple[int, int, AnyEntity]]:
    """Where each known person, faction and place is named, in order."""
    found: list[tuple[int, int, AnyEntity]] = []
    known = (story.entities[key] for key in story.seen if not story.is_character(key))
    for each in sorted((e for e in known if e.kind != "thing"), key=lambda e: -len(e.name)):
        name = bare(each.name)
        short = [] if isinstance(each, Place) else name.split()[-1:]
        names = "|".join(map(re.escape, (name, *(word for word in short if word[0].isupper()))))
        flags = re.IGNORECASE if isinstance(each, Place) else re.NOFLAG
        for at in re.finditer(rf"\b(?:[Tt]he )?(?:{names})\b", text, flags):
            if all(at.end() <= start or at.start() >= end for start, end, _ in found):
                found.append((at.start(), at.end(), each))
    return sorted(found, key=lambda mention: mention[0])


class _Sentence:
    def __init__(self, story: Story, text: str, subject: Side | None) -> None:
        self.story, self.text, self.named = story, text, _mentions(story, text)
        self.subject = subject
        self.sides_named = [(a, b, e) for a, b, e in self.named if isinstance(e, Person | Faction)]
        first = next((e for start, _, e in self.sides_named if len(text[:start].split()) < 3), None)
        self.opener = subject if re.match(r"(?:He|She|They|It) ", text) else first

    def doer(self, at: int) -> Side | None:
        """Whose verb begins here: the name just before it, or the sentence's own after "and"."""
        before = self.text[:at]
        _, end, last = next((m for m in self.sides_named[::-1] if m[1] <= at), (0, 0, None))
        if last and re.fullmatch(
            r"(?:,[^,]*,|,(?: an? [^,]*)? who| who| also| the [a-z]+|,)? ", before[end:]
        ):
            found: Side | None = last
        else:
            is_its_own = re.search(r"(?:^(?:He|She|They|It)|\band|\bbut) $", before)
            found = self.opener if is_its_own else None
        now = self.story.entities[found.id] if found else None
        return now if isinstance(now, Person | Faction) else None

    def sides(self) -> Iterator[Change]:
        for start, _, side in self.sides_named:
            joins = _SERVES.search(self.text[:start]) if isinstance(side, Faction) else None
            beside = (e for _, end, e in self.sides_named if joins and end + 2 == joins.start())
            member = joins and (self.doer(joins.start()) or next(beside, None))
            if isinstance(member, Person):
                yield changes.Revise(replace(member, serves=side.id))
        for feels in _FEELS.finditer(self.text):
            if who := self.doer(feels.start()):
                yield changes.Revise(replace(who, attitude=feels.lastgroup or ""))
        for wants in _WANTS.finditer(self.text):
            if (who := self.doer(wants.start())) and not who.want:
                yield changes.Set(who.id, want=_to_you(wants[1]))

    def plans(self) -> Iterator[Change | Plan]:
        for found in _PLANS.finditer(self.text):
            if not (owner := self.doer(found.start())) or owner.is_("dead", "missing"):
                continue
            deed, event, ours, hunt = found.groups()
            if hunt:
                yield changes.Revise(replace(owner, attitude="hostile"))
                yield Plan(owner.id, "hunt the party down", PARTY)
                continue
            aim = deed or (f"bring about {event}" if event else f"get {ours}")
            inside = (e for start, _, e in self.named if found.start() <= start < found.end())
            is_aimed = aim.split()[0] in _DONE_TO_A_PLACE
            # "The inn" is the Drover.
            by_sort = (p for p in self.story.known_places if set(p.called[:1]) & set(aim.split()))
            places = (e.id for e in (*inside, *by_sort) if isinstance(e, Place))
            about = next(places, "") if is_aimed else ""
            term = _TERM.search(aim)
            days = spans.days_in(term[0]) if term else 0
            aim = aim[: term.start()] if term and days else aim
            if isinstance(self.subject, Person) and self.subject.id != owner.id:
                aim = self.subject.name.join(re.split(r"\bhim\b|\bher$", aim))
            yield Plan(owner.id, _to_you(aim), about, days)

    def money(self) -> Iterator[Change]:
        story, text = self.story, self.text
        if (held := purse_in(story, text)) and not purse.counter_for(story, held.unit):
            yield changes.Count(held.unit, held.count)
            if not purse.coin_of_the_land(story):
                yield _as_the_coin(held.unit)
        if (owed := _OUR_DEBT.search(text)) and self.sides_named:
            after = (e for start, _, e in self.sides_named if start >= owed.end())
            is_held = "debt" in owed[0] and self.opener
            creditor = self.opener if is_held else next(after, self.sides_named[-1][2])
            yield from self._debt(PARTY, creditor.id if creditor else "", text[owed.end() :])
        elif owed and self.opener:
            yield from self._debt(PARTY, self.opener.id, text[owed.end() :])
        elif (lent := _A_LOAN.search(text)) and len(self.sides_named) == 1:
            yield from self._debt(PARTY, self.sides_named[0][2].id, text[lent.end() :])
        if (owed := _THEIR_DEBT.search(text)) and (debtor := self.doer(owed.start())):
            yield from self._debt(debtor.id, PARTY, text[owed.end() :])
        if (coin := _COIN.search(text)) and purse.COIN not in story.facts:
            yield _as_the_coin(coin[1])

    def _debt(self, debtor: str, creditor: str, rest: str) -> Iterator[Change]:
        total = sums.money_in(self.story, rest) or _any_sum(rest)
        if total and not total.unit:
            total = replace(total, unit=purse.coin_of_the_land(self.story))
        owed = ((p.debtor, p.creditor) for p in self.story.promises.values() if p.sum == total)
        if total and total.count and (debtor, creditor) not in owed:
            term = re.search(r"\b(?:due|by|in|within)\b.*", rest)
            words = re.sub(r"\b(?:next|the end of the|the) (?=week|month)", "one ", rest)
            days = spans.days_in(words) if term and " ago" not in rest else 0
            key = ids.fresh(self.story, "debt")
            yield changes.Promise(key, debtor, creditor, "", total, days or None)
            if total.count >= _A_SUM_OF_MONEY and not purse.coin_of_the_land(self.story):
                yield _as_the_coin(total.unit)
            if (lender := self.story.get(creditor, Person)) and not lender.attitude:
                yield changes.Revise(replace(lender, attitude="neutral"))

    def ways(self) -> Iterator[Change]:
        """A place is a walk from the town, unless the words put it some way off."""
        story = self.story
        known = (story.entities[key] for key in story.seen)
        town = next((e for e in known if isinstance(e, Place) and "town" in e.called), None)
        far = _FAR.search(self.text)
        for *_, place in self.named if town else ():
            is_new = town and isinstance(place, Place) and not ways.all_from(story, place.id)
            if town and is_new and place.id != town.id:
                if far and (days := spans.days_in(far[1])):
                    yield changes.Way(town.id, place.id, days=days)
                elif not _OUT_OF_TOWN.search(self.text):
                    yield changes.Way(town.id, place.id)


def _as_the_coin(unit: str) -> Change:
    return changes.Fact(unit, purse.COIN, question="What is the money?", quiet=True)


def _any_sum(text: str) -> Sum | None:
    """A sum in a money that only this setting has, such as "40 shells"."""
    found = re.search(r"\b\d[\d,]* [a-z]+", text)
    total = amount(found[0]) if found else None
    return None if not total or spans.days_in(str(total)) else total


def _to_you(words: str) -> str:
    return to_the_player(f"a {words.strip()}")[2:]
