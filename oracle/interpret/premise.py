"""The people, places and question that a premise names, to be cast in a new adventure."""

import re
from collections.abc import Collection, Iterator
from dataclasses import replace
from functools import cache

from oracle.engine.keywords import keywords
from oracle.engine.names import bare, capital
from oracle.engine.patterns import lazy_regex
from oracle.engine.record import record
from oracle.interpret import sides, thesaurus
from oracle.shipped import read_folder
from oracle.story.adventure.making.casting import KINDS, Casting, Figure, Part, Spot

_MOST_CHARS = 4_000
MOST_OF_EACH = 8
_NAME_CHARS, _ABOUT_CHARS = 40, 120
_WORD = r"[^\W\d_][\w-]*(?:['’](?!s\b)\w+)?"
_DETERMINERS = ("a", "an", "the", "his", "her", "their", "its", "our", "my")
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
_TAKEN = (
    r"\b(?:stole|steal|(?<=who )took|(?<=who has )taken|recover|retrieve|theft of"
    r"|destroy(?:ed)?|sabotaged?|plant|seek)"
)
_THING = (
    rf"((?:the|a|an) {_WORD}(?:['’]s)?(?: (?!from|in|at|before|and|out|for|that|to|on)\w+){{0,3}}?)"
)
_PRIZE = lazy_regex(
    rf"{_TAKEN} {_THING}(?= (?:from|in|at|before|and|out|for|that|to|on)\b|[.,;?!]|$)"
    rf"|\b{_THING} (?:was|has been|is) (?:stolen|sabotaged|destroyed)",
    re.IGNORECASE,
)


@cache
def _words(name: str) -> frozenset[str]:
    return frozenset(read_folder("making")["premises"][name].split())


@record
class _Mention:
    """A name, or a noun after "the", with the rest of its sentence on either side."""

    words: str
    before: str
    after: str
    is_name: bool

    @property
    def head(self) -> str:
        return self.words.partition(" of ")[0].split()[-1].lower()

    @property
    def has_article(self) -> bool:
        return self.before.lower().endswith("the ")

    @property
    def owns(self) -> bool:
        return self.after.startswith(("'", "’"))

    def follows(self, pattern: str) -> bool:
        article = "|".join(_DETERMINERS)
        return bool(
            re.search(rf"\b{pattern} (?:(?:{article}) (?:\w+ )?)?$", self.before, re.IGNORECASE)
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
    return ([Spot(town, "town")] if town else []) + places, people


def _as_sentences(premise: str) -> str:
    text = " ".join(re.sub(r"(?m)(?<=[^\s.!?:,;])\s*\n\s*(?=[-*#\n])", ". ", premise).split())
    text = re.sub(r"\b(Dr|Mrs?|Ms|St)\.", r"\1", re.sub(r"[*#_]|(?<= )- ", "", text))[:_MOST_CHARS]
    return sides.masked(text)


def _sorted(
    text: str, kind: str, party: Collection[str], prize: str
) -> tuple[str, list[Spot], list[Figure]]:
    ours = {word for name in party for word in keywords(name)}
    town, places, people = "", list[Spot](), list[Figure]()
    for mention in _mentions(text):
        if keywords(mention.words) <= ours or (prize and prize.endswith(mention.words)):
            continue
        if _describes_us(mention, ours):
            continue
        if mention.is_name and _is_town(mention):
            town = town or mention.words
        elif spot := _as_place(mention, kind):
            _add_place(places, spot)
        elif mention.words != town and (figure := _as_person(mention, kind)):
            _add_person(people, figure)
    return town, places, people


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
        if not _is_calling(head) and ("seek" not in found[0] or head not in _words("places")):
            return f"the {name}"[:_NAME_CHARS]
    return ""


def figure_of(name: str, about: str) -> Figure:
    """Someone who is on record, with as much of their description as says what they are."""
    about = re.split(r"(?<=[.!?;])\s", about.strip())[0][:_ABOUT_CHARS]
    callings = [word for word in re.findall(_WORD, about.lower()) if _is_calling(word)]
    return Figure(name, _sort_in(about, callings), about)


def _describes_us(mention: _Mention, ours: set[str]) -> bool:
    """ "I am Dunna, a disgraced officer" casts no officer."""
    lead = re.search(r"(\w+)(?:,| is| am| are| play| as)? an? (?:\w+ ){0,2}$", mention.before)
    if mention.follows("(?:I am|I['’]m|I play|we are|we play)"):
        return True
    return bool(lead and (lead[1].lower() in ("i", "we", "m") or ours & keywords(lead[1])))


def _question(text: str) -> str:
    asked = re.search(r"\b((?:who|what happened to|where is) [^.?!,;:]{3,80})\?", text, re.I)
    told = re.search(
        r"\b(?:out|learn|discover|know) ((?:who|what happened) [^.?!,;:]{3,80})", text, re.I
    )
    found = asked or told
    vague = found and re.search(r"\b(?:it|him|her|them)\b", found[1])
    return f"{capital(found[1])}?" if found and not vague else ""


def _mentions(text: str) -> Iterator[_Mention]:
    inside = set(re.findall(rf"(?<=[\w,] ){_WORD}", text))
    for sentence in re.split(r"(?<=[.!?])\s+", text):
        words = list(re.finditer(_WORD, sentence))
        at = 0
        while at < len(words):
            end = _end_of_name(words, at, sentence, inside)
            is_name = end > at
            if not is_name and (noun := _noun_at(words, at, sentence)):
                at, end = noun
            if end > at:
                start, stop = words[at].start(), words[end - 1].end()
                phrase = sentence[start:stop][:_NAME_CHARS]
                yield _Mention(phrase, sentence[:start], sentence[stop:], is_name)
            at = max(end, at + 1)


def _joined(words: list[re.Match[str]], at: int, sentence: str) -> bool:
    """Whether this word goes on from the last, with no comma or the like between."""
    return at < len(words) and sentence[words[at - 1].end() : words[at].start()] == " "


def _end_of_name(words: list[re.Match[str]], at: int, sentence: str, inside: set[str]) -> int:
    first = words[at][0]
    is_a_pronoun = re.match(r"(?:I|We|You|They|He|She|It)['’]", first)
    if (
        not first[0].isupper()
        or not keywords(first)
        or first.lower() in _DETERMINERS
        or is_a_pronoun
    ):
        return at
    end = at + 1
    while _joined(words, end, sentence):
        if words[end][0][0].isupper() and words[end][0] != "I":
            end += 1
        elif words[end][0] == "and" and _is_a_sign(words, at, end, sentence):
            end += 2
        elif words[end][0] == "of" and _joined(words, end + 1, sentence):
            if not words[end + 1][0][0].isupper() or words[end - 1][0].lower() in _words("towns"):
                break
            end += 2
        else:
            break
    opens = at == 0 and first not in inside
    return at if opens and _is_plain_word(first.lower(), sentence[words[0].end() :], end) else end


def _is_a_sign(words: list[re.Match[str]], at: int, end: int, sentence: str) -> bool:
    """ "An inn called the Lamp and Ladle" is one name, which "the Gull and Mara" is not."""
    is_named = re.search(r"\b(?:called|named) the $", sentence[: words[at].start()])
    if not (is_named and _joined(words, end + 1, sentence) and words[end + 1][0][0].isupper()):
        return False
    return not _joined(words, end + 2, sentence) or words[end + 2][0] in ("and", "where")


def _is_plain_word(word: str, rest: str, length: int) -> bool:
    """Any word has a capital at the start of a sentence: "Rescue Lio", but "Rose, a cook"."""
    if re.match(
        rf"(?: [A-Z]\w+)* is an? (?:[\w-]+,? ){{0,3}}(?:{'|'.join(_words('towns'))})\b", rest
    ):
        return False
    entry = thesaurus.entry(word)
    if length > 1:
        is_verb = bool(entry and entry.part[1] > "3") or word in _words("verbs")
        is_an_epithet = "-" in word and word.endswith(("ed", "ing"))
        return is_an_epithet or (is_verb and word not in _words("titles"))
    described = re.match(r"(?:[,:]| is)? (?:the|an?) (\w+)", rest)
    is_common = entry or re.search(r"(?:one|body|thing|ly)$", word)
    return bool(is_common) and (
        word in _words("verbs") or not (described and _is_calling(described[1]))
    )


def _noun_at(words: list[re.Match[str]], at: int, sentence: str) -> tuple[int, int] | None:
    """After "the" or "his": the last of the next few words that is a calling or a place."""
    owned = at > 0 and sentence[: words[at].start()].endswith(("'", "’"))
    if words[at][0].lower() not in _DETERMINERS and not owned:
        return None
    found = None
    for end in range(at + 1, at + 4):
        if not _joined(words, end, sentence) or not words[end][0].islower():
            break
        word = words[end][0]
        if not keywords(word) or (found and not _is_noun(word)):
            break
        if word in _words("places") or _is_calling(word):
            compound = end > at + 1 and (_is_noun(words[end - 1][0]) or word in ("house", "room"))
            found = (end - compound, end + 1)
        elif found and words[end - 1][0] in _words("places"):
            return None  # "The reactor fire" and "the mill pond" are not the reactor and the mill.
    return found


def _is_noun(word: str) -> bool:
    entry = thesaurus.entry(word)
    known = word in _words("places") or word in _words("callings")
    plain = bool(entry and entry.part < "n5" and entry.part[0] == "n" and entry.word == word)
    return known or (plain and word not in _words("nobody"))


def _is_calling(word: str) -> bool:
    if word in _words("nobody") or word in _words("places") or word in _words("towns"):
        return False
    entry = thesaurus.entry(word)
    is_one = bool(entry and entry.sort == "person" and entry.word == word and entry.part[0] == "n")
    return is_one or word in _words("callings")


def _description(mention: _Mention) -> str:
    """ "a fence who owes everyone", from "Mara, a fence who owes everyone, says..."."""
    found = re.match(
        r"(?:,| is| was|:| [-–—]| ?\()? ?((?:an?|the|his|her|their|our|my) [^,.;:()?!]+)",
        mention.after,
    )
    return found[1].strip() if found else ""


def _sort_in(description: str, sorts: Collection[str]) -> str:
    opening = re.split(r" (?:who|that|with|of|in|on|at|and|where|by) ", description.lower())[0]
    return next((word for word in opening.split()[:5][::-1] if word in sorts), "")


def _is_town(mention: _Mention) -> bool:
    towns = _words("towns")
    lower = mention.words.lower().split()
    named = re.search(rf"\b(?:{'|'.join(towns)})(?: of| called| named|,)? $", mention.before)
    alone = not re.search(r"[^\W\d]{2}", mention.before + mention.after)
    if named or _sort_in(_description(mention), towns) or (lower[1:] and towns & set(lower)):
        return True
    plain = not (_words("places") | _words("titles")) & set(lower) and not mention.has_article
    return plain and (alone or mention.follows("in")) and not mention.owns


def _as_place(mention: _Mention, kind: str) -> Spot | None:
    if not mention.is_name:
        if mention.head not in _words("places"):
            return None
        return Spot(f"The {mention.words.title()}", mention.head, is_scene=_is_scene(mention, kind))
    if not mention.has_article and (
        mention.follows(_TO_A_PERSON) or _OF_A_PERSON.match(mention.after)
    ):
        return None  # Juno Park is no park.
    sort = _sort_of_place(mention)
    if (
        not sort
        and _is_noun("".join(mention.after.split()[:1]).rstrip(".,"))
        and mention.has_article
    ):
        return None  # "The Revenue cutter" is no place called the Revenue.
    is_where = mention.follows("(?:at|in|into|near)") and not (mention.owns or _calling_of(mention))
    is_where &= mention.words.split()[0].lower() not in _words("titles")
    if not (sort or is_where or (mention.has_article and mention.follows("(?:runs|owns)"))):
        return None
    name = f"The {mention.words}" if mention.has_article else mention.words
    return Spot(name, sort, is_scene=_is_scene(mention, kind))


def _sort_of_place(mention: _Mention) -> str:
    """From "Castle Dread", "the Salt Lantern tavern" or "a tavern called the Salt Lantern"."""
    first = mention.words.split()[0].lower()
    if first in _words("titles") and not mention.has_article:
        return ""
    earlier = re.sub(r"(?:,| called| named)? the $", "", mention.before).split()[-1:]
    beside = [*re.findall(r"^ (\w+)", mention.after), *earlier] if mention.has_article else []
    told = _sort_in(_description(mention), _words("places"))
    # "Jonas Hall, a clerk" is not a hall.
    own = [] if _calling_of(mention) else [mention.head, first]
    return next((word for word in (told, *beside, *own) if word in _words("places")), "")


def _is_scene(mention: _Mention, kind: str) -> bool:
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


def _calling_of(mention: _Mention) -> tuple[str, str] | None:
    """Someone's calling, and the words that describe them."""
    earlier = re.search(rf"({_WORD}) $", mention.before)
    if earlier and _is_calling(earlier[1].lower()):
        return earlier[1].lower(), ""
    about = _description(mention)
    callings = [word for word in re.findall(_WORD, about.lower()) if _is_calling(word)]
    # In a list of people, "Ysolde, the smuggler Corvin" does not make her one.
    if (role := _sort_in(about, callings)) and not re.search(rf"{role} [A-Z]", about):
        return role, about
    if (earlier := re.search(rf"({_WORD}), $", mention.before)) and _is_calling(earlier[1]):
        return earlier[1].lower(), ""
    return None


def _as_person(mention: _Mention, kind: str) -> Figure | None:
    name, role, about = "", mention.words, ""
    if mention.is_name and mention.has_article:
        if not _is_calling(mention.head):
            return None  # A guild, a ship or a war.
        name, role = f"The {mention.words}", mention.head
    elif mention.is_name:
        name, title = mention.words, mention.words.split()[0].lower()
        role, about = _calling_of(mention) or (title if _is_calling(title) else "", "")
    elif mention.owns and not re.match(_PARTS["victim"][1], mention.after):
        return None
    part: Part = "villain" if kind != "mystery" and role in _words("villains") else ""
    for each, (before, after) in _PARTS.items():
        if mention.follows(before) or re.match(after, mention.after, re.IGNORECASE):
            part = part or each
    if kind == "job" and not part and mention.follows("from"):
        part = "villain"
    words = {*name.lower().split()[:1], *role.split()}
    pronoun = next((each for each in ("she", "he") if words & _words(each)), "")
    return Figure(name, role, about[:_ABOUT_CHARS], part, pronoun)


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
