"""The names and nouns in a premise, each with the words that stand round it."""

import re
from collections.abc import Iterator
from functools import cache

from oracle.engine.keywords import keywords
from oracle.engine.patterns import lazy_regex
from oracle.engine.record import record
from oracle.interpret import thesaurus
from oracle.shipped import read_folder

NAME_CHARS = 40
WORD = r"[^\W\d_][\w-]*(?:['’](?!s\b)\w+)?"
_PARTICLES = ("ibn", "bin", "bint", "al", "de", "del", "da", "di", "du", "van", "von", "la", "le")
_DETERMINERS = ("a", "an", "the", "his", "her", "their", "its", "our", "my")


@cache
def listed_as(name: str) -> frozenset[str]:
    return frozenset(read_folder("making")["premises"][name].split())


_A_TOWN_WITH_AN_OWNER = lazy_regex(
    r"[A-Z]\w+['’]s(?: [A-Z]\w+)+ is an? [^.,]*\b(?:town|village|city|port)\b"
)
_DAYS_OFF = lazy_regex(
    r"(?: of [A-Z][\w-]+)?(?:,| is| are| lies?| stands?)?(?: about| some| only)? "
    r"(?:a few|a couple of|\w+) "
    r"(?:day|week)s?['’]?s? (?:\w+ )?"
    r"(?:away|off|out|into|to the|from|up|down|north|south|east|west)"
)


@record
class Mention:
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


def mentions_in(text: str) -> Iterator[Mention]:
    inside = set(re.findall(rf"(?<=[\w,] ){WORD}", text))
    for sentence in re.split(r"(?<=[.!?])\s+", text):
        words = list(re.finditer(WORD, sentence))
        at = 0
        while at < len(words):
            end = _end_of_name(words, at, sentence, inside)
            is_name = end > at
            if not is_name and (noun := _noun_at(words, at, sentence)):
                at, end = noun
            if end > at:
                start, stop = words[at].start(), words[end - 1].end()
                phrase = sentence[start:stop][:NAME_CHARS]
                yield Mention(phrase, sentence[:start], sentence[stop:], is_name)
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
    if _A_TOWN_WITH_AN_OWNER.match(sentence, words[at].start()):
        return next(n for n in range(end, len(words)) if words[n][0] == "is")
    while _joined(words, end, sentence):
        if words[end][0][0].isupper() and words[end][0] != "I":
            end += 1
        elif (words[end][0] in _PARTICLES and _is_a_name_at(words, end + 1, sentence)) or (
            words[end][0] == "and" and _is_a_sign(words, at, end, sentence)
        ):
            end += 2
        elif words[end][0] == "of" and _joined(words, end + 1, sentence):
            if not words[end + 1][0][0].isupper() or words[end - 1][0].lower() in listed_as(
                "towns"
            ):
                break
            end += 2
        else:
            break
    opens = at == 0 and first not in inside
    return at if opens and _is_plain_word(first.lower(), sentence[words[0].end() :], end) else end


def _is_a_name_at(words: list[re.Match[str]], at: int, sentence: str) -> bool:
    return _joined(words, at, sentence) and words[at][0][0].isupper()


def _is_a_sign(words: list[re.Match[str]], at: int, end: int, sentence: str) -> bool:
    """ "An inn called the Lamp and Ladle" is one name, which "the Gull and Mara" is not."""
    is_named = re.search(r"\b(?:called|named) the $", sentence[: words[at].start()])
    if not (is_named and _joined(words, end + 1, sentence) and words[end + 1][0][0].isupper()):
        return False
    return not _joined(words, end + 2, sentence) or words[end + 2][0] in ("and", "where")


def _is_plain_word(word: str, rest: str, length: int) -> bool:
    """Any word has a capital at the start of a sentence: "Rescue Lio", but "Rose, a cook"."""
    if re.match(
        rf"(?: [A-Z]\w+)* is an? (?:[\w-]+,? ){{0,3}}(?:{'|'.join(listed_as('towns'))})\b", rest
    ):
        return False
    entry = thesaurus.entry(word)
    if is_on_the_map(word):
        return False
    if length > 1:
        is_verb = bool(entry and entry.part[1] > "3") or word in listed_as("verbs")
        is_an_epithet = "-" in word and word.endswith(("ed", "ing"))
        return is_an_epithet or (is_verb and word not in listed_as("titles"))
    described = re.match(r"(?:[,:]| is)? (?:the|an?) (\w+)(?: (\w+),)?", rest)
    is_common = entry or re.search(r"(?:one|body|thing|ly)$", word)
    return bool(is_common) and (
        word in listed_as("verbs") or not (described and is_calling(described[2] or described[1]))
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
        if not keywords(word) or (found and not is_noun(word)):
            break
        if word in listed_as("places") or is_calling(word) or is_far(sentence[words[end].end() :]):
            compound = end > at + 1 and (is_noun(words[end - 1][0]) or word in ("house", "room"))
            found = (end - compound, end + 1)
        elif found and words[end - 1][0] in listed_as("places"):
            return None  # "The reactor fire" and "the mill pond" are not the reactor and the mill.
    return found


def is_far(after: str) -> bool:
    """Whatever is said to lie some days off is a place, though no list has it."""
    return bool(_DAYS_OFF.match(after))


def is_noun(word: str) -> bool:
    entry = thesaurus.entry(word)
    known = word in listed_as("places") or word in listed_as("callings")
    plain = bool(entry and entry.part < "n5" and entry.part[0] == "n" and entry.word == word)
    return known or (plain and word not in listed_as("nobody"))


def is_calling(word: str) -> bool:
    if word in listed_as("nobody") or word in listed_as("places") or word in listed_as("towns"):
        return False
    entry = thesaurus.entry(word)
    is_one = bool(entry and entry.sort == "person" and entry.word == word and entry.part[0] == "n")
    return is_one or word in listed_as("callings")


def is_only_words(name: str) -> bool:
    """Whether capitals are all that make it look like a name: "Strange Lights", "Forged IOUs"."""
    words = name.split()
    is_initials = bool(re.fullmatch(r"[A-Z]{2,}s?", words[-1]))
    return is_initials or all(thesaurus.entry(word.lower()) for word in words)


def is_several(name: str) -> bool:
    """Whether it is plainly plural: "Six Riders" and "Stolen Memories", but not "Tom Graves"."""
    *first, last = name.lower().split()
    entry = thesaurus.entry(last)
    is_plural = last.endswith("s") and (not entry or entry.word != last)
    is_known = entry or re.fullmatch(r"[A-Z]{2,}s", name.split()[-1])
    if not (first and is_plural and is_known) or first[0] in listed_as("titles"):
        return False
    opener = thesaurus.entry(first[0])
    return opener.part[0] != "n" if opener else first[0].endswith(("ed", "olen", "oken", "otten"))


def is_on_the_map(name: str) -> bool:
    """A real city or country is a place, and no kind of anything."""
    entry = thesaurus.entry(name.lower())
    return bool(entry and entry.sort == "place" and not entry.broader and entry.part == "n0")
