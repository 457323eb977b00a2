"""The turns of phrase by which a line's kind is told."""

import re


def any_of(words: str) -> str:
    """A pattern for any of some words, in which _ stands for a space."""
    return f"(?:{'|'.join(words.split()).replace('_', ' ')})"


def _pattern(*ways: str) -> re.Pattern[str]:
    return re.compile("|".join(ways), re.IGNORECASE)


QUOTED = _pattern(r'["“«][^"“”»]*["”»]?', r"^['‘].*['’](?!\w)")
YOU = _pattern(r"\byou(?:r|rs)?\b")
FIRST_PERSON = _pattern(r"\b(?:i|we)\b")

_AUX = any_of("is are was were does did has can could will would should")
_SUBJECT = any_of(r"the there it this that he she they any\w* some\w* i we a an my our")
ASKING = _pattern(
    rf"{_AUX}(?:n['’]?t)? {_SUBJECT}\b",
    r"(?:do|have|am) (?:i|we|they|you)\b",
    rf"(?:what|who|where|why|how)(?:['’]?s| (?:{_AUX}|do|many|much))\b",
    r"i wonder\b",
)

_SAY = any_of(
    "ask tell say greet thank answer reply whisper shout yell call_out talk speak chat question "
    "introduce apologi[sz]e explain admit warn mutter"
)
_TO_NOBODY = any_of("around about_town myself himself herself a_prayer the_spell")
_RING = any_of("radio phone hail contact message")
_FRIEND = any_of("contact friend boss partner lawyer handler client mother father brother sister")
SAYING = _pattern(
    rf"(?:(?:i|we) )?(?:\w+ly )?(?:(?:turn|go|walk) [\w ]+ and )?{_SAY}(?:e?s)?\b(?! {_TO_NOBODY})",
    r"(?:i )?introduce myself",
    r".+[?!,] i (?:say|ask|shout|yell|whisper|call(?: out)?)$",
    rf"(?:i|we) (?:{_RING}|call(?: up)?(?= (?:my {_FRIEND}|(?-i:[A-Z]))))\b",
    r"(?:i|we) show (?:.+ to )?(?-i:[A-Z])",
    r"(?:hello|hi|hey|greetings|good (?:morning|evening|day|night)|goodbye|sorry|please)\b",
)
_SWAY = any_of(
    "persuad convinc bluff threat brib intimidat haggl deceiv flatter seduc coax plead "
    "interrogat blackmail pretend bargain negotiat"
)
_OR_ELSE = any_of("else (?:i|we|you)['’]ll (?:i|we|you)_will you_die die")
SWAYING = _pattern(
    rf"\b{_SWAY}\w*",
    r"\b(?:i|we) (?:lie|beg|trick|charm)\b(?! down| low| still| in)",
    r", lying\b|\ba lie\W*$",
    rf"\bor {_OR_ELSE}\b",
    r"\btalks? (?:\w+ ){1,3}(?:into|out of)\b|\btalk (?:my|our) way\b",
)

_NAME = r"(?-i:[A-ZÀ-Þ][\w'’-]+(?: [A-ZÀ-Þ][\w'’-]+)?)"
_BEFORE = any_of(r"old young tall first other nearest \w+'s")
_AFTER = any_of("keeper master guard officer man woman captain chief agent clerk driver")
_DIRECTLY = any_of(
    "ask tell greet thank answer question warn persuade convince threaten bribe beg intimidate "
    rf"flatter interrogate bluff call(?:_up)? show(?:_.+_to)? {_RING}"
)
_WITH_TO = any_of(
    "say talk speak chat whisper shout call reply lie myself haggle plead bargain negotiate "
    "apologi[sz]e explain turn"
)
ADDRESSED = _pattern(
    rf"\b(?:{_DIRECTLY}s?|{_WITH_TO}s?(?: out| hello)? (?:to|with|at)) "
    rf"(?P<name>(?:the|a|an|my) (?:{_BEFORE} )?[\w-]+(?: {_AFTER}\b)?|{_NAME})"
)
VOCATIVE = _pattern(
    r"[\"“]?(?:(?:hey|hello|hi|please),? )?([^\W\d][\w'’-]*(?: [\w'’-]+){0,2}), (.+)"
)
NO_NAME = _pattern(
    any_of(
        r"\w+ly \w+ing \w+ed well then now ok okay so yes no next first later meanwhile fine right "
        "wait hmm+ oh ah again still instead alright outside inside sorry look listen please "
        "thanks hello hi hey but and quick damn"
    )
)

_STATE = any_of(
    "am are was were feel felt have had miss hate love hope remember grew used_to never wake woke "
    "dream think(?=_about|_of|_that) ponder reflect don['’]t_(?:trust|like|know)"
)
_DOING = any_of(
    r"going gonna trying to a_look a_go around along for my_way what where how if \w+ing"
)
INNER_LIFE = _pattern(rf"(?:i|we)(?:['’](?:m|ve|re)| {_STATE})\b(?! {_DOING}\b)")
# "I've had enough, I head back" is a deed with its reason.
REASON = _pattern(rf"(?:{INNER_LIFE.pattern})[^,;]{{0,60}}[,;] (?:so )?(?=(?:i|we) (?!{_STATE}\b))")
_OPENING = any_of(
    r"the a an it there this that these those he she they his her their my our some\w* no\w* "
    r"every\w* outside overhead far by in at later meanwhile"
)
_FINITE = any_of(
    r"is are was were has have had [a-z]{2,}(?:[^\Wsu]s|ed) fell came rose went lay hang lie fall"
)
# "Rain hammers the roof" and "Throw stones at the window" differ only in their first word.
_ELEMENTS = any_of(
    "rain wind snow sleet fog mist night dawn dusk morning evening smoke steam darkness silence "
    "sunlight moonlight starlight water blood dust thunder lightning music laughter static neon "
    r"time sweat frost ice [a-z]{3,}[^\Wsu]s"
)
SCENERY = _pattern(
    rf"{_OPENING}\b.{{0,200}}? {_FINITE}\b",
    rf"{_ELEMENTS} (?!the\b|an?\b)\w+",
    r"\w+ (?:is|are|was|were|has|had)\b|(?:it|there)['’]s\b",
)
