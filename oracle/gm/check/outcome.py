"""Whether a sentence says that an attempt worked, or what the oracle answered."""

import re

from oracle.engine.record import record
from oracle.gm.check.clauses import MARK, Clause, Parser, Sentence
from oracle.gm.check.vocabulary import NEGATION, SETBACK, SUPPOSING, stems, verbs


@record
class _Attempt:
    """A kind of attempt, and how its success and its failure sound."""

    tried: str
    works: str
    fails: str
    works_by_denial: str = "(?!)"
    """Success in the negative: "nobody notices"."""


_NOT = r"(?:not|n't|never|cannot|fails? to|failed to|refuses? to|refused to) (?:\w+ )?"
_NOTICE = verbs("notice see spot hear stir detect suspect wake")
_ATTEMPTS = (
    _Attempt(
        "",
        rf"{verbs('succeed')}|success(?:ful|fully)?\b|(?:it|plan|trick|ruse|gambit|attempt) "
        r"(?:works|worked|pays off)|with ease|effortlessly|"
        r"pull(?:s|ed) it off|is a triumph",
        rf"(?:{MARK}|attempt|effort|plan|trick|spell|attack|it) (?:fails|failed|falls short)|"
        r"(?:is|was|ends in) (?:a )?failure|in vain|to no avail|unsuccessful|no use\b",
    ),
    _Attempt(
        verbs("sneak creep hide slip tiptoe steal pickpocket shadow crawl") + "|stealth|quietly",
        r"unnoticed|unseen|undetected|unheard|(?<=\w )(?:oblivious|unaware)|"
        + verbs("slip sneak creep get make glide")
        + r" (?:it |\w+ly )?(?:past|by)\b",
        rf"(?:is|are|was) (?:spotted|seen|caught|noticed)|{verbs('raise sound')} the alarm",
        rf"(?:no ?body|no one|none(?: of the \S+)?|not a \w+|no \S+) (?:\w+ )?{_NOTICE}|"
        rf"{_NOT}{_NOTICE}|none the wiser|no alarm|"
        r"without (?:being \w+|anyone|alerting|waking|raising)",
    ),
    _Attempt(
        verbs("open unlock pick force pry break bash kick hack disarm") + r".*"
        r"(?:lock|door|gate|hatch|chest|box|lid|window|safe|trap|open)",
        verbs("swing click spring creak pop fly burst slide come") + r" open|"
        rf"(?<!to ){verbs('force push pull pry wrench throw heave')} (?:\S+ ){{0,3}}open\b|"
        r"\b(?:opens|opened|unlocks|unlocked|yields|gives way|gave way|disarms)\b|picks the lock",
        rf"{_NOT}(?:budge|open|give|turn|yield)|(?:stays|remains) (?:shut|locked|closed)|"
        r"holds fast",
    ),
    _Attempt(
        verbs("climb scale jump leap swim cross vault swing"),
        rf"{verbs('reach gain make')} (?:it to )?the (?:top|other side|far \w+|ledge|roof|summit)|"
        rf"{verbs('make')} it\b|{verbs('land')} (?:safely|neatly|lightly|on the (?:other|far))|"
        r"clears the|safely (?:across|on|over)",
        rf"{verbs('fall')} short|{verbs('lose')} \S+ grip|{verbs('plummet')}",
    ),
    _Attempt(
        verbs("search look examine inspect track listen investigate study rummage"),
        rf"(?<!to ){verbs('find discover uncover')} (?:an?|the|some) ",
        rf"{verbs('find hear learn')} nothing|empty-handed",
    ),
    _Attempt(
        verbs("persuade convince sway bribe talk bargain haggle lie bluff threaten intimidate ask"),
        r"(?:agrees|agreed|relents|relented|gives in|convinces|persuades|is convinced)\b|"
        r"(?:steps|stands) aside|(?:lets|waves) \S+ (?:pass|through|in)\b|hands (?:\S+ )?over|"
        r"^(?:very well|all right|alright|fine|deal|agreed|of course|certainly)\b|it's a deal|"
        r"you have a deal|here(?:'s| is) the|here you (?:go|are)",
        r"\b(?:refuses|refused|unconvinced|unmoved)\b",
    ),
    _Attempt(
        verbs("heal bind bandage cure mend tend stitch"),
        r"(?:wounds?|flesh|cuts?|gash|skin) (?:\w+ )?(?:closes?|knits?|heals?|mends?)\b|"
        r"bleeding (?:stops|slows)|(?:is|are) healed|\bheals\b|pain (?:fades|eases|subsides)",
        rf"{_NOT}(?:close|heal|knit)",
    ),
    _Attempt(
        verbs("scare frighten rout roar drive intimidate"),
        rf"(?<!to ){verbs('flee scatter bolt')}|{verbs('run')} (?:away|off)",
        rf"{verbs('stand hold')} \S+ ground",
    ),
    _Attempt(
        verbs("hit attack shoot stab strike slash smite throw fire swing"),
        rf"{verbs('find hit')} \S+ (?:mark|target)|{verbs('strike hit')} (?:home|true)|direct hit",
        r"\b(?:misses|missed|goes wide|went wide|flies wide|harmlessly)\b",
    ),
)


def verdicts(sentence: Sentence, attempt: str, parser: Parser) -> set[bool]:
    """What `sentence` says of the attempt described: True that it worked, False that it failed."""
    kinds = [kind for kind in _ATTEMPTS if re.search(rf"\b(?:{kind.tried})", attempt.lower())]
    found = set()
    for clause in (*sentence.clauses, *sentence.spoken_clauses[:1]):
        if re.search(SUPPOSING, clause.text):
            break
        # "She slips past, but trips" takes its first half back.
        _, _, after = sentence.told.partition(clause.text.split(" ", 1)[-1])
        stands = not re.search(rf"\b(?:until|only to|when)\b|\bbut\b.*(?:{SETBACK})", after)
        first = re.search(MARK, clause.text)
        by_foe = bool(first and parser.who(first[0]) <= parser.foes and first.start() < 12)
        by_party = clause.named and clause.subject <= parser.party
        for kind in kinds[by_foe:]:
            if stands and _works(kind, clause, by_party=by_party):
                found.add(True)
            elif stands and not by_foe and re.search(kind.fails, clause.text):
                found.add(False)
    return found


def _works(kind: _Attempt, clause: Clause, *, by_party: bool) -> bool:
    if re.search(rf"\b(?:{kind.works})", clause.real):
        return True
    # "The guard does not see Pike" is a success, and "Pike does not see the bucket" is not.
    denial = re.search(kind.works_by_denial, clause.text)
    return bool(denial and (not by_party or denial[0].startswith("without")))


def answers(text: str, question: str) -> set[bool]:
    """What `text` answers to a yes/no question: "The door is not locked" says no."""
    text = text.lower().replace("’", "'")
    if found := re.match(r"\W*(?:the answer is )?(yes|no)\s*[,.!:;—]", text):
        return {found[1] == "yes"}
    asked = stems(question)
    if len(asked) < 2 or re.search(NEGATION, question.lower()) or re.search(SUPPOSING, text):
        return set()
    # "The miller's home is dark" has the words of "Is the miller at home?" and answers nothing.
    clauses = re.split(r"[,;:—]|\b(?:and|but|though)\b", re.sub(r"\w+'s \w+", "", text))
    return {not re.search(NEGATION, clause) for clause in clauses if asked <= stems(clause)}
