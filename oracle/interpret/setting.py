"""Who and what a premise names, where it opens, and what it puts in the party's purse."""

import re
from dataclasses import replace
from itertools import pairwise

from oracle.actions import sketches
from oracle.engine import changes, limits
from oracle.engine.amounts import Sum, amount
from oracle.engine.changes import Change
from oracle.engine.entities import ESTABLISHED, SCHEMER, Entity, Faction, Person, Place
from oracle.engine.keywords import people_in, person_called
from oracle.engine.names import bare, capital
from oracle.engine.patterns import lazy_regex
from oracle.engine.standing import as_described
from oracle.engine.story_state import Story
from oracle.interpret import fates, first_person, premise, referents, sides, sums
from oracle.interpret.prose import Additions, sentences
from oracle.story.adventure.making.casting import Figure, Spot
from oracle.world import factions, ids, purse

_KEEPING = "at in runs owns keeps manages tends guards commands aboard".split()  # noqa: SIM905
_TOWN = ("town", "village", "city")
_GAOLS = ("jail", "gaol", "prison", "cells", "dungeon")
_MOST_CAST = 60
_CROOKED = lazy_regex(
    r"\b(?:takes bribes|crooked|corrupt|ruthless|scheming|villain|tyrant|nemesis|hates (?:me|us))\b"
)
_WE = r"\b(?:I|[Ww]e|[Yy]ou|i)"
_OUR = r"(?:[Mm]y|[Oo]ur|[Yy]our)"
_WE_ARE_AT = lazy_regex(
    r"\b(?:(?:begins?|starts?|opens?|wakes? up)"
    r"|(?:I am|I['’]m|(?:[Ww]e|[Yy]ou)(?: are|['’]re))(?: \w+ing| now| stuck)?)"
    r" (?:at|in|inside|aboard) (?:(?:the|an?) )?$"
)
_ELSEWHERE = lazy_regex(
    r"\b(?:to|towards?|for|from|fled|left|beyond)"
    r" (?:(?:the|an?) )?(?:\w+ (?:of|called|named) )?$"
)
_ABOUT = r"(?: only| just| about| exactly)? $"
_WE_HAVE = lazy_regex(
    rf"{_WE}(?:['’]?ve(?: got)?|(?: [^,;]* and)?(?: only| still)? (?:have(?: got)?|got|carry"
    rf"|(?:start|begin|arrive|set out) with)|(?:['’]m|['’]re| am| are) down to){_ABOUT}"
)
_WITH = lazy_regex(rf"^{_WE}(?: am| are| play|['’]?m|['’]re)\b[^;]*(?:with|carrying){_ABOUT}")
_IN_A_PURSE = lazy_regex(
    rf"(?:{_OUR} (?:purse|wallet|pockets?|savings) (?:holds?|has|contains?|is|are|comes? to)"
    rf"|^(?:Starting )?(?i:money|purse|cash|funds|wealth):){_ABOUT}"
)
_ON_US = lazy_regex(
    rf"(?:\S+ ){{1,3}}(?:to {_OUR} names?|between us|[io]n {_OUR} (?:purse|wallet|pocket|chip))"
)
_NOT_OURS = lazy_regex(
    r"\b(?:[Ii]f|owes?|owed|had|stole|lost|needs?|wants?|costs?|charged|who)\b[^,;]*$"
)
_SECOND_PERSON = {
    "my": "your",
    "our": "your",
    "mine": "yours",
    "ours": "yours",
    "I'm": "you're",
    "I’m": "you're",
    "I am": "you are",
    "I was": "you were",
    "I": "you",
    "we": "you",
    "me": "you",
    "us": "you",
}


def cast(story: Story, text: str) -> tuple[Change, ...]:
    """A premise's places, people and factions, with what it says of them as facts."""
    made = Additions(story)
    places, people = premise.named_in(text, story.party)
    # With several characters, whose sister she is would be lost in "our".
    alone = list(story.party) if len(story.party) == 1 else []
    as_ours = " ".join(first_person.sentences(sentences(text), alone))
    known = [place.name.casefold() for place in referents.known_of(story, Place)]
    for spot in (
        s for s in places[:_MOST_CAST] if s.name.casefold() not in known and not story.questing
    ):
        made.bring(
            Place(
                "",
                spot.name,
                called=_TOWN if spot.sort == "town" else (spot.sort,) if spot.sort else (),
                text=_look_of(spot, text),
                traits=(ESTABLISHED,) + (() if _look_of(spot, text) else (sketches.UNWRITTEN,)),
            )
        )
    # An inn called the Drover is no drover.
    signs = {bare(spot.name).casefold() for spot in places}
    people = [f for f in people if bare(f.name).casefold() not in signs]
    for figure in (f for f in people[:_MOST_CAST] if f.name and not person_called(story, f.name)):
        others = [each.name for each in people if each.name not in ("", figure.name)]
        person = _of_the_premise(figure, as_ours, others, list(made.named.values()))
        made.bring(replace(person, at=_gaol(made)) if person.is_("captive") else person)
    had = {bare(each.name).casefold() for each in factions.known(story)}
    for name in (name for name in sides.named_in(text) if bare(name).casefold() not in had):
        told = next((s for s in sentences(text) if bare(name) in s), "")
        made.bring(Faction("", name, text=to_the_player(told[:300])))
    cast_ = [*made.named.values(), *people_in(story, text)]
    for number, sentence in enumerate(sentences(text)[: _MOST_CAST * 4], 1):
        about = tuple(e.id for e in cast_ if _is_named_in(e, sentence))
        key = ids.fresh(story, f"premise-{number}")
        text_of_it = to_the_player(sentence)[: limits.LINE_CHARS]
        made.changes.append(changes.Fact(text_of_it, key, about, quiet=True))
    return tuple(made.changes)


def _gaol(made: Additions) -> str:
    """The id of the place where prisoners are kept. It is brought in, if none has been named."""
    places = [e for e in (*made.named.values(), *made.story.known_places) if isinstance(e, Place)]
    if known := next((place for place in places if {*place.called} & {*_GAOLS}), None):
        return known.id
    traits = (ESTABLISHED, sketches.UNWRITTEN)
    made.bring(Place("", "The Lock-Up", called=_GAOLS, traits=traits))
    key = list(made.named)[-1]
    made.changes += [changes.Way(p.id, key) for p in places if "town" in p.called][:1]
    return key


def _look_of(spot: Spot, text: str) -> str:
    """A town is as the premise describes it. Any other place is drawn when the party gets there."""
    told = (s for s in sentences(text) if re.match(rf"{re.escape(spot.name)}(?: is|,) an? ", s))
    return to_the_player(next(told, ""))[:600] if spot.sort == "town" else ""


def _is_named_in(entity: Entity, sentence: str) -> bool:
    surname = entity.name.split()[-1] if isinstance(entity, Person) else bare(entity.name)
    return bool(re.search(rf"\b{re.escape(surname)}\b", sentence, re.IGNORECASE))


def _of_the_premise(figure: Figure, text: str, others: list[str], known: list[Entity]) -> Person:
    name = figure.name
    parts = [part for part in (name, *name.split()[::-1]) if part[0].isupper()]
    own = (part for part in parts if not any(part in other.split() for other in others))
    called = re.compile(rf"\b(?:{'|'.join(map(re.escape, own))})\b")
    told = [re.sub(r"\b(Dr|Mrs?|Ms|St)\.", r"\1", each) for each in sentences(text)]
    said = [(s[: at.start()], at[0], s[at.end() :]) for s in told if (at := called.search(s))]
    for last, sentence in pairwise(told):
        is_of_them = called.match(last) and not any(other in last for other in others)
        if is_of_them and (pronoun := re.match(r"(?:He|She)\b", sentence)):
            said.append(("", "", sentence[pronoun.end() :]))
    if figure.role and (tie := re.search(rf"(?i:{_OUR}|his|her) {re.escape(figure.role)}\b", text)):
        said += [s.partition(tie[0]) for s in told if tie[0] in s and not called.search(s)]
    states = next(filter(None, (fates.of(before, after) for before, _, after in said)), ())
    before, _, after = first = next((each for each in said if each[1] == name), ("", name, ""))
    # In "My client says that her husband Eddie has gone", Eddie is no client.
    lead = re.search(r"(?:\b(?:[Mm]y|[Oo]ur|[Tt]he|[Aa]n?) (?:[\w-]+,? ){1,3}(?:is )?)?$", before)
    rest = min((after.partition(other)[0] for other in others), key=len, default=after)
    homes = (e.id for e in known if isinstance(e, Place) and _is_found_at(rest, e, before))
    described = f"{lead[0] if lead else ''}{name}{rest}"
    is_crooked = _CROOKED.search(described.partition(" who ")[0])
    person = as_described(
        Person(
            "",
            name,
            "" if states else next(homes, ""),
            (figure.role,) if figure.role else (),
            described,
            traits=(ESTABLISHED, SCHEMER) if is_crooked else (ESTABLISHED,),
            states=states,
            pronoun=figure.pronoun,
        )
    )
    want = to_the_player(f"a {person.want}")[2:]
    return replace(person, want=want, text=to_the_player("".join(first)[:300]))


def start_of(story: Story) -> Place | None:
    """Where the premise says that play begins, or else the place it opens with, or its town."""
    text = premise.as_prose(story.premise)
    known = (place for place in story.known_places if place.id != story.here)
    named = (
        (at.start(), place)
        for place in known
        for at in re.finditer(rf"\b{re.escape(bare(place.name))}\b", text, re.IGNORECASE)
    )
    ranked: list[tuple[int, int, Place]] = []
    for at, place in named:
        before = sentences(f"{text[:at]}…")
        lead, opens = before[-1].removesuffix("…"), len(before) == 1
        signs = (
            _WE_ARE_AT.search(lead),
            opens and lead.lower() in ("", "the ", "a ", "an "),
            "town" in place.called and not _ELSEWHERE.search(lead),
            opens and not _ELSEWHERE.search(lead),
        )
        ranked += [(rank, at, place) for rank, sign in enumerate(signs) if sign]
    return min(ranked, key=lambda each: each[:2])[2] if ranked else None


def purse_in(story: Story, sentence: str) -> Sum | None:
    """The money that a sentence says the party has. A price, a debt or a reward is none of it."""
    if labelled := re.fullmatch(r"(\w+): ?(\d[\d,]*)\.?", sentence):
        is_money = purse.is_money(labelled[1])
        return amount(f"{labelled[2]} {labelled[1].lower()}") if is_money else None
    for word in re.finditer(r"(?<![^\s(])[^\s(]", sentence[: limits.LINE_CHARS]):
        before, rest = sentence[: word.start()], sentence[word.start() :]
        is_pocketed = _IN_A_PURSE.search(before) or _ON_US.match(rest)
        is_held = _WE_HAVE.search(before) or _WITH.search(before)
        if not (is_pocketed or is_held) or _NOT_OURS.search(before):
            continue
        words = re.split(r"[;)]|, |\.(?: |$)", rest)[0].split()[:5]
        if not (found := amount(" ".join(words))) or re.match(r".*\b(?:debts?|owed)\b", found.unit):
            continue
        held = sums.money_in(story, " ".join(words))
        if held and held.unit and held.count == found.count:
            return held
        if is_pocketed and found.unit and words[0][0].isdigit():
            return replace(found, unit=found.unit.split()[0])
    return None


def _is_found_at(said: str, place: Place, before: str) -> bool:
    """ "Runs the clinic" or "drinks at the Bell", but not "blames the reactor"."""
    name = bare(place.name).lower()
    # "The livery" is the livery stable.
    names = "|".join(map(re.escape, (name, name.split()[0], name.split()[-1])))
    is_theirs = re.search(rf"\b(?:{names}),? (?:is )?(?:run|kept|owned) by $", before.lower())
    if is_theirs or (re.match(r" (?:runs|keeps|owns) it\b", said) and name in before.lower()):
        return True
    found = re.search(rf"\b(?:{names})\b", said.lower().partition(" who ")[0])
    lead_in = found.string[: found.start()] if found else ""
    return any(word in _KEEPING for word in lead_in.split()[-2:])


def to_the_player(sentence: str) -> str:
    words = "|".join(word for word in _SECOND_PERSON if word != "mine")
    # "The old mine" is a place.
    pattern = rf"\b(?:{words}|My|Our|We|(?:(?<=\bof )|(?<=\bis )|(?<=\bwas )|(?<=\bare ))mine)\b"
    return capital(
        re.sub(
            pattern,
            lambda word: _SECOND_PERSON.get(word[0]) or _SECOND_PERSON[word[0].lower()],
            sentence,
        )
    )
