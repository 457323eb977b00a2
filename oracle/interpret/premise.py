"""The people, places and question that a premise names, to be cast in a new adventure."""

import re
from collections.abc import Collection
from dataclasses import replace

from oracle.engine.keywords import keywords
from oracle.engine.names import bare, capital
from oracle.engine.patterns import lazy_regex
from oracle.interpret import fates, sides, thesaurus
from oracle.interpret.mentions import (
    NAME_CHARS,
    WORD,
    Mention,
    is_calling,
    is_far,
    is_noun,
    is_on_the_map,
    is_only_words,
    is_several,
    listed_as,
    mentions_in,
)
from oracle.shipped import read_folder
from oracle.story.adventure.making.casting import KINDS, Casting, Figure, Part, Spot

_MOST_CHARS = 4_000
MOST_OF_EACH = 8
_ABOUT_CHARS = 120
_HARMED = (
    "murdered|killed|poisoned|stabbed|strangled|drowned|shot|slain|dead|died|missing|vanished"
    "|disappeared|kidnapped|abducted|robbed|imprisoned|held"
)
_HARMS = "killed|murdered|poisoned|stabbed|strangled|drowned|shot|kidnapped|abducted|robbed"
_AFTER = r"(?:,[^,.]*,| the \w+)? (?:(?:is|was|has|had|been|lies|found|gone|went|turned|up) )*"
# What comes before or after someone, by the part that it gives them.
_PARTS: dict[Part, tuple[str, str]] = {
    "victim": (
        rf"(?:{_HARMS}|(?:murder|death|body|killing|disappearance) of|happened to|where is|rescue)",
        rf"{_AFTER}(?:{_HARMED}|washed)\b(?! (?:the|a|an) )|['’]s (?:body|corpse|murder|death)",
    ),
    "patron": (
        r"(?:hired by|work(?:s|ing)? for|sent by|asked by|client is)",
        rf"{_AFTER}(?:hire[sd]|ask(?:s|ed)|begg?(?:s|ed)|wants|pays|paying|sent) (?:us|me|you|the)",
    ),
    "villain": (
        r"(?:(?:held|guarded|ruled|owned|kept|haunted|led) by|lair of|defeat|against|stop)",
        rf"{_AFTER}(?:holds|holding|keeps|rules|guards|lurks)\b",
    ),
}
_TO_A_PERSON = r"(?:owes?|owed to|hired by|married to|works? for)"
_OF_A_PERSON = lazy_regex(r" (?:owes|wants|hates|hired|says|plans|leads|works|thinks)\b")
_IS_OUR_FRIEND = lazy_regex(
    r"(?:(?:,| and) [A-Z]\w+)* (?:is|are) (?:my|our) (?:\w+ )?(?:friends?|rivals?|enemy|ally)\b"
)
_INTRODUCED = r"(?:I am|I['’]?m|I play|we are|we play|you are|you['’]re|you play|my name is)"
_OF_A_PLACE = r"(?:of|to|from|over|on|across|through|toward|towards|beyond|under|for|past|around)"
_TAKEN = (
    r"\b(?:stole|steal|(?<=who )took|(?<=who has )taken|recover|retrieve|theft of"
    r"|destroy(?:ed)?|sabotaged?|plant|seek)"
)
_THING = (
    rf"((?:the|a|an) {WORD}(?:['’]s)?(?: (?!from|in|at|before|and|out|for|that|to|on)\w+){{0,3}}?)"
)
_PRIZE = lazy_regex(
    rf"{_TAKEN} {_THING}(?= (?:from|in|at|before|and|out|for|that|to|on)\b|[.,;?!]|$)"
    rf"|\b{_THING} (?:was|has been|is) (?:stolen|sabotaged|destroyed)",
    re.IGNORECASE,
)


def kind_of(premise: str) -> str | None:
    """The kind of adventure that a premise asks for, if it asks."""
    words = set(re.findall(r"\w+", premise.lower()))
    keys = read_folder("making")["premises"]["kinds"]
    scores = {kind: len(words & set(keys[kind].split())) for kind in KINDS}
    scores["mystery"] += 2 * _question(premise).startswith("Who")
    return max(KINDS, key=scores.__getitem__) if any(scores.values()) else None


def cast(premise: str, kind: str, party: Collection[str] = ()) -> Casting:
    """The members of the `party` are left out: they are the ones who play it."""
    text = _as_sentences(premise)
    prize = _prize(text, kind)
    town, places, people = _sorted(text, kind, party, prize)
    return _casting(premise, text, kind, prize, town, places, people)


def named_in(premise: str, party: Collection[str]) -> tuple[list[Spot], list[Figure]]:
    """Its places, the town first, and its people. Quoted speech names neither."""
    text = re.sub(r'["“][^"“”]*["”]', "They", _as_sentences(premise))
    town, places, people = _sorted(text, "mystery", party, "")
    # A fort that the premise opens on, and that has other places in it, serves as the town.
    if not town and places[2:] and text.startswith(f"{places[0].name} is a"):
        town = places.pop(0).name
    return ([Spot(town, "town")] if town else []) + places, people


def unsorted_in(premise: str, party: Collection[str]) -> list[str]:
    """The names of which it does not say enough to tell a person from a place or anything else."""
    text = re.sub(r'["“][^"“”]*["”]', "They", _as_sentences(premise))
    places, people = named_in(premise, party)
    known = [spot.name for spot in places] + [figure.name for figure in people]
    taken = _ours(text, party).union(*map(keywords, known))
    names = (each.words for each in mentions_in(text) if each.is_name)
    return list(dict.fromkeys(n for n in names if not (is_only_words(n) or keywords(n) & taken)))


def as_prose(premise: str) -> str:
    """Headings, list items and labelled lines become sentences."""
    ends = r"(?m)(?<=[^\s.!?:,;])\s*\n\s*(?=[-*#\n]|[A-Z]\w+:)"
    text = re.sub(r"(?m)^(#.*[^\s.!?:])\s*$", r"\1.", premise)
    return " ".join(re.sub(r"(?m)[*#_]|^\s*- ", "", re.sub(ends, ".\n", text)).split())


def _as_sentences(premise: str) -> str:
    text = re.sub(r"\b(Dr|Mrs?|Ms|St)\.", r"\1", as_prose(premise))[:_MOST_CHARS]
    return sides.masked(text)


def _ours(text: str, party: Collection[str]) -> set[str]:
    """The words of the party's names, and of any that the player goes by."""
    own = (m.words for m in mentions_in(text) if m.is_name and m.follows(_INTRODUCED))
    return {word for name in (*party, *own) for word in keywords(name)} - listed_as("titles")


def _sorted(
    text: str, kind: str, party: Collection[str], prize: str
) -> tuple[str, list[Spot], list[Figure]]:
    ours = _ours(text, party)
    town, places, people = "", list[Spot](), list[Figure]()
    for mention in mentions_in(text):
        if _is_ours(mention, ours) or (prize and prize.endswith(mention.words)):
            continue
        if _describes_us(mention, ours):
            continue
        if mention.is_name and _is_town(mention):
            if town and town != mention.words and is_far(mention.after):
                _add_place(places, Spot(mention.words))
            town = town or mention.words
        elif _only_says_what_it_is(mention, [town, *(spot.name for spot in places)]):
            continue
        elif spot := _as_place(mention, kind):
            _add_place(places, spot)
        elif mention.words in (town, *(bare(spot.name) for spot in places)):
            continue
        elif figure := _as_person(mention, kind):
            _add_person(people, figure)
    return town, places, people


def _only_says_what_it_is(mention: Mention, known: list[str]) -> bool:
    """Neither "Frostgate is a border fort" nor "the ruins of Ubar" is two places."""
    if any(name.endswith(f" of {mention.words}") for name in known):
        return True
    subject = re.fullmatch(r"(.+?) is an? (?:(?!an? |the )[\w-]+,? ){0,3}", mention.before)
    return bool(subject and not mention.is_name and subject[1] in known)


def _casting(
    premise: str,
    text: str,
    kind: str,
    prize: str,
    town: str,
    places: list[Spot],
    people: list[Figure],
) -> Casting:
    scene = next((spot for spot in places if spot.is_scene), None)
    if kind == "delve" and not scene:
        scene = next(iter(places), None)
    people.sort(key=lambda figure: not figure.part)
    return Casting(
        kind,
        premise,
        _question(text) if kind == "mystery" else "",
        town,
        prize,
        tuple(people[:MOST_OF_EACH]),
        tuple(replace(spot, is_scene=spot is scene) for spot in places[:MOST_OF_EACH]),
    )


def _prize(text: str, kind: str) -> str:
    # In a mystery, whoever "keeps the books" has stolen nothing yet.
    kept = re.sub(r"\b(?:keeps|guards|hoards)\b", "seek", text) if kind != "mystery" else text
    for found in _PRIZE.finditer(kept):
        name = bare(found[1] or found[2])
        head = name.split()[-1].lower()
        if not is_calling(head) and ("seek" not in found[0] or head not in listed_as("places")):
            return f"the {name}"[:NAME_CHARS]
    return ""


def figure_of(name: str, about: str) -> Figure:
    """Someone who is on record, with as much of their description as says what they are."""
    about = re.split(r"(?<=[.!?;])\s", about.strip())[0][:_ABOUT_CHARS]
    callings = [word for word in re.findall(WORD, about.lower()) if is_calling(word)]
    return Figure(name, _sort_in(about, callings), about)


def _is_ours(mention: Mention, ours: set[str]) -> bool:
    words = keywords(mention.words)
    return not words or bool(words & ours and words <= ours | listed_as("titles"))


def _describes_us(mention: Mention, ours: set[str]) -> bool:
    """ "I am Dunna, a disgraced officer" casts no officer."""
    lead = re.search(r"(\w+)(?:,| is| am| are| play| as)? an? (?:\w+ ){0,2}$", mention.before)
    if mention.follows(_INTRODUCED):
        return True
    if mention.follows("(?:at|in|of|from)"):
        return False
    return bool(lead and (lead[1].lower() in ("i", "we", "m") or ours & keywords(lead[1])))


def _question(text: str) -> str:
    asked = re.search(r"\b((?:who|what happened to|where is) [^.?!,;:]{3,80})\?", text, re.I)
    told = re.search(
        r"\b(?:out|learn|discover|know) ((?:who|what happened) [^.?!,;:]{3,80})", text, re.I
    )
    found = asked or told
    vague = found and re.search(r"\b(?:it|him|her|them)\b", found[1])
    return f"{capital(found[1])}?" if found and not vague else ""


def _description(mention: Mention) -> str:
    """ "a fence who owes everyone", from "Mara, a fence who owes everyone, says..."."""
    found = re.match(
        r"(?:,| is| was|:| [-–—]| ?\()? ?((?:an?|the|his|her|their|our|my) [^,.;:()?!]+)",
        mention.after,
    )
    return found[1].strip() if found else ""


def _sort_in(description: str, sorts: Collection[str]) -> str:
    opening = re.split(r" (?:who|that|with|of|in|on|at|and|where|by) ", description.lower())[0]
    return next((word for word in opening.split()[:5][::-1] if word in sorts), "")


def _is_town(mention: Mention) -> bool:
    towns = listed_as("towns")
    lower = mention.words.lower().split()
    named = re.search(rf"\b(?:{'|'.join(towns)})(?: of| called| named|,)? $", mention.before)
    alone = not re.search(r"[^\W\d]{2}", mention.before + mention.after)
    if named or _sort_in(_description(mention), towns) or (lower[1:] and towns & set(lower)):
        return True
    others = listed_as("places") | listed_as("titles") | listed_as("times")
    plain = others.isdisjoint(lower) and not mention.has_article
    alone |= is_on_the_map(mention.words) and mention.follows("(?:ruins|streets|heart) of")
    return plain and (alone or mention.follows("in")) and not mention.owns


def _as_place(mention: Mention, kind: str) -> Spot | None:
    if not mention.is_name:
        lies_off = is_far(mention.after) and not is_calling(mention.head)
        lies_off &= mention.head not in listed_as("towns") or not mention.after.startswith(" of ")
        if not (mention.head in listed_as("places") or lies_off):
            return None
        named = re.match(r" of [A-Z][\w-]+", mention.after) if lies_off else None
        name = f"The {mention.words.title()}{named[0] if named else ''}"
        return Spot(name, mention.head, is_scene=_is_scene(mention, kind))
    if not mention.has_article and (
        mention.follows(_TO_A_PERSON) or _OF_A_PERSON.match(mention.after)
    ):
        return None  # Juno Park is no park.
    if not mention.has_article and re.match(r" (?:can|will|won['’]t|has sent|sent)", mention.after):
        return None  # Nor is Scotland Yard a yard, when it cannot come.
    sort = _sort_of_place(mention)
    if (
        not sort
        and is_noun("".join(mention.after.split()[:1]).rstrip(".,"))
        and mention.has_article
    ):
        return None  # "The Revenue cutter" is no place called the Revenue.
    is_where = mention.follows("(?:at|in|into|near)") and not (mention.owns or _calling_of(mention))
    is_where &= mention.words.split()[0].lower() not in listed_as("titles") | listed_as("times")
    is_where |= is_far(mention.after) and not _calling_of(mention)
    is_where &= not re.search(r"\b(?:off|away|sailed|flew|drove|fled) in the $", mention.before)
    if not (sort or is_where or (mention.has_article and mention.follows("(?:runs|owns)"))):
        return None
    name = f"The {mention.words}" if mention.has_article else mention.words
    return Spot(name, sort, is_scene=_is_scene(mention, kind))


def _sort_of_place(mention: Mention) -> str:
    """From "Castle Dread", "the Salt Lantern tavern" or "a tavern called the Salt Lantern"."""
    first = mention.words.split()[0].lower()
    is_kin = re.search(r"(?i)\b(?:my|our|his|her) (?:\w+ ){1,2}$", mention.before)
    if not mention.has_article and (
        first in listed_as("titles") or (is_kin and _calling_of(mention))
    ):
        return ""
    earlier = re.sub(r"(?:,| is| called| named)? the $", "", mention.before).split()[-1:]
    beside = [*re.findall(r"^ (\w+)", mention.after), *earlier] if mention.has_article else []
    told = _sort_in(_description(mention), listed_as("places"))
    # "Jonas Hall, a clerk" is not a hall.
    own = [] if _calling_of(mention) else [mention.head, first]
    # In "an inn called the Log, a mill and a shrine", the mill is the next in a list.
    called = earlier if re.search(r" (?:called|named) the $", mention.before) else []
    return next(
        (word for word in (*called, told, *beside, *own) if word in listed_as("places")), ""
    )


def _is_scene(mention: Mention, kind: str) -> bool:
    if kind != "mystery" and mention.follows("(?:explore|enter|infiltrate|rob|into)"):
        return True
    deed = rf"{_HARMED}|stolen|body|murder" if kind == "mystery" else "steal|rescue|break|held|rob"
    there = mention.follows("(?:at|in|on|under|beneath|behind|off|inside|from|into|outside)")
    return there and bool(re.search(deed, mention.before, re.IGNORECASE))


def _add_place(places: list[Spot], spot: Spot) -> None:
    """ "a tavern called the Salt Lantern" is one place."""
    for number, known in enumerate(places):
        plain = [bare(one.name).lower() == one.sort for one in (known, spot)]
        if known.name == spot.name or (known.sort == spot.sort and any(plain)):
            better = spot if plain[0] else known
            places[number] = replace(better, is_scene=known.is_scene or spot.is_scene)
            return
    places.append(spot)


def _calling_of(mention: Mention) -> tuple[str, str] | None:
    """Someone's calling, and the words that describe them."""
    earlier = re.search(rf"({WORD}) $", mention.before)
    if earlier and is_calling(earlier[1].lower()):
        return earlier[1].lower(), ""
    about = _description(mention)
    callings = [word for word in re.findall(WORD, about.lower()) if is_calling(word)]
    # In a list of people, "Ysolde, the smuggler Corvin" does not make her one.
    if (role := _sort_in(about, callings)) and not re.search(rf"{role} [A-Z]", about):
        return role, about
    if (earlier := re.search(rf"({WORD}), $", mention.before)) and is_calling(earlier[1]):
        return earlier[1].lower(), ""
    return None


def _as_person(mention: Mention, kind: str) -> Figure | None:
    name, role, about = "", mention.words, ""
    if mention.is_name and mention.follows("(?:ship|boat|barge|freighter|vessel|schooner),?"):
        return None
    has_a_title = " " in mention.words and mention.words.split()[0].lower() in listed_as("titles")
    if mention.is_name and mention.has_article and not (has_a_title and not is_noun(mention.head)):
        if not is_calling(mention.head):
            return None  # A guild, a ship or a war.
        name, role = f"The {mention.words}", mention.head
    elif mention.is_name:
        name, title = mention.words, mention.words.split()[0].lower()
        role, about = _calling_of(mention) or (title if is_calling(title) else "", "")
    elif not is_calling(mention.head) or (
        mention.owns and not re.match(_PARTS["victim"][1], mention.after)
    ):
        return None
    part: Part = "villain" if kind != "mystery" and role in listed_as("villains") else ""
    for each, (before, after) in _PARTS.items():
        if mention.follows(before) or re.match(after, mention.after, re.IGNORECASE):
            part = part or each
    if mention.is_name and not _is_someone(mention, role, part):
        return None
    if kind == "job" and not part and mention.follows("from"):
        part = "villain"
    words = {*name.lower().split()[:1], *role.split()}
    pronoun = next((each for each in ("she", "he") if words & listed_as(each)), "")
    return Figure(name, role, about[:_ABOUT_CHARS], part, pronoun)


def _is_someone(mention: Mention, role: str, part: Part) -> bool:
    """A capital letter proves nothing. It takes a calling, a deed of a person's, or a full name."""
    words = mention.words.lower().split()
    if (is_several(mention.words) and not role) or words[0] in ("saint", "st"):
        return False
    if role or (words[1:] and words[0] in listed_as("titles")) or mention.follows(_TO_A_PERSON):
        return True
    verb = re.match(r"(?:,[^,]*,|,? who)? (?:\w+ly |also |still |does not )?(\w+)", mention.after)
    is_cast = re.search(r"(\w+) (?:is|was|named|called) $", mention.before)
    if verb and not {verb[1], f"{verb[1]}s"}.isdisjoint(listed_as("doings")):
        return not mention.follows(_OF_A_PLACE) or not is_only_words(mention.words)
    if is_cast and re.search(r"\bowe\b.* (?:named|called) $", mention.before):
        return True
    if is_cast:
        return is_calling(is_cast[1].lower()) or is_cast[1] in ("friend", "victim", "suspect")
    if re.search(
        r"\b(?:[Ss]uspects|(?:[Mm]y|[Oo]ur) (?:\w+ )?(?:friend|rival|enemy),? $)", mention.before
    ):
        return True
    if _IS_OUR_FRIEND.match(mention.after):
        return True
    if not listed_as("times").isdisjoint(words) or re.match(r" is (?:an?|the|my) ", mention.after):
        return False
    if part or any(fates.of(mention.before, mention.after)):
        return not (words[1:] and is_only_words(mention.words))
    last = thesaurus.entry(words[-1])
    is_a_surname = bool(words[1:]) and not (last and last.sort in ("", "place"))
    return is_a_surname and not (is_only_words(mention.words) or mention.follows(_OF_A_PLACE))


def _add_person(people: list[Figure], figure: Figure) -> None:
    """ "the harbourmaster", "Edric Vane, the harbourmaster" and "Vane" are one person."""
    for number, known in enumerate(people):
        names = [set(one.name.split()) for one in (known, figure)]
        by_name = all(names) and (names[0] <= names[1] or names[1] <= names[0])
        roles = [one.role.split()[-1:] for one in (known, figure)]
        if by_name or (not all(names) and roles[0] and roles[0] == roles[1]):
            people[number] = Figure(
                max(known.name, figure.name, key=len),
                max(known.role, figure.role, key=len),
                known.about or figure.about,
                known.part or figure.part,
                known.pronoun or figure.pronoun,
            )
            return
    people.append(figure)
