"""What a One Page Dungeon's note puts in its room. One that fits no form is kept as scenery."""

import re
from dataclasses import dataclass, field

from oracle.engine.amounts import amount
from oracle.engine.names import bare, capital

_KEYHOLES = re.compile(r"\b(\w+) keyholes?\b")
_SCENERY = re.compile(r": | depicting | destroyed by |\b(?:door|gate|entrance)\b(?!,)")
_EFFECT = re.compile(r"(?P<site>.+?)(?:,|\. It) [^,]+ (?:when|if) .+")
_AMBUSH = re.compile(r"(.+), lying in ambush")
# "A strange, whispering helm" is one thing, so its comma ends nothing.
_COMMA = r"(?<!mysterious)(?<!strange)(?<!uncanny)(?<!weird), "
_JOINING = "(?:with|holds|containing|hides|conceals|of|in|on|at|under|among|and)"
# Someone is named in a few plain words, and then comes what they want or the state they are in.
_PERSON = re.compile(
    rf"(An?(?: (?!{_JOINING} )[\w'’-]+)+)"
    rf"(?:\. (?!(?:Its?|The|An?|There)\b)[A-Z].+"
    rf"|{_COMMA}(?:\w+ly )?(?:\w+ing|\w+ed|eager|weak)\b"
    r"(?!.* and .* (?:in|on|at|under|among) )"
    r"(?!.* (?:nearby|close by|close to it|belongings)$).*)"
)
_FINDS = [
    re.compile(form)
    for form in (
        rf"(?P<site>.+?){_COMMA}(?P<things>.+?) (?:nearby|close by|close to it|among \w+ belongings"
        r"|(?:clutched )?in \w+ hands)",
        r"(?P<things>[^.]+?) (?P<hidden>hidden in|tucked under|at the bottom of|under)"
        r" (?P<site>.+)",
        r"(?P<site>.+?) (?P<hidden>containing|holds|hides|conceals|(?<!covered )with)"
        r" (?P<things>[^.]+?)(?: in it| in their hands)?(?:\. .+)?",
        r"(?P<things>.+?) hovering .+",
        r"(?P<things>.+?) (?:in the middle of|(?:locked )?in(?= an? )|on(?= an? )|among)"
        r" (?P<site>.+)",
    )
]
_BETWEEN_THINGS = re.compile(f" and |{_COMMA}")
_AFTER_NOUN = re.compile(r",| (?:of|on|in|with|to|into|depicting|preserved|apparently|is)\b|:")


@dataclass(slots=True)
class Contents:
    scenery: str = ""
    """What anyone sees on coming in."""
    look: str = ""
    """What a closer look at it shows."""
    things: list[str] = field(default_factory=list)
    hidden: bool = False
    person: str = ""
    ambusher: str = ""
    keyholes: int = 0


def read_note(note: str) -> list[Contents]:
    text = " ".join(note.split()).rstrip(".")
    first, _, rest = text.partition(". ")
    if rest and "entrance" in first:
        return [*read_note(first), *read_note(rest)]
    return [_contents(text)] if text else []


def _contents(text: str) -> Contents:
    whole = f"{text}."
    if _SCENERY.search(text):
        locks = _KEYHOLES.search(text)
        counted = amount(locks[1]) if locks else None
        return Contents(whole, whole, keyholes=counted.count if counted else int(bool(locks)))
    if effect := _EFFECT.fullmatch(text):
        return Contents(f"{effect['site']}.", whole)
    if ambush := _AMBUSH.fullmatch(text):
        return Contents(look=whole, ambusher=noun_of(ambush[1]))
    if person := _PERSON.fullmatch(text):
        return Contents(look=whole, person=bare(person[1]))
    if found := next(filter(None, (form.fullmatch(text) for form in _FINDS)), None):
        parts = found.groupdict()
        things = [bare(thing) for thing in _BETWEEN_THINGS.split(parts["things"])]
        scenery = f"{capital(parts['site'])}." if "site" in parts else ""
        return Contents(scenery, whole, things, hidden="hidden" in parts)
    return Contents(whole, whole)


def noun_of(phrase: str) -> str:
    """ "chest", of "A battered chest with a key"."""
    phrase = re.sub(r"^(?:\w+ )?(?:mysterious|strange|uncanny|weird),.* ", "", phrase)
    words = re.findall(r"[\w'’-]+", _AFTER_NOUN.split(phrase)[0])
    return words[-1].lower() if words else "thing"
