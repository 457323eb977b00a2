"""Foes as players list them: "2 trolls, 2d3 goblins and an ogre (FORCE 9, DMG 5)"."""

import re
from collections.abc import Iterable, Iterator

from oracle.engine import limits, notation
from oracle.engine.amounts import amount
from oracle.engine.errors import Refusal
from oracle.engine.names import find, from_index, is_proper, match, plural, singular
from oracle.engine.patterns import lazy_regex
from oracle.engine.record import record
from oracle.engine.turn import AnyTurn

_DICE = r"[0-9]*d[0-9]+(?:[+-][0-9]+)?"
_COUNT = lazy_regex(rf"({_DICE}|-?[0-9]+)(?: ?[x×])? (?:more )?", re.IGNORECASE)
_NO_COUNT = lazy_regex(r"(?i)(?:the|my|our|his|her|their|those|these) |[\W\d]")
_TIMES = lazy_regex(r" [x×] ?([0-9]+)$", re.IGNORECASE)
_JOINT = lazy_regex(r"[()]|[,;] ?(?:and )?| (?:and|&|plus) ", re.IGNORECASE)
_NAME_ENDS = r"(?= ?(?:$|[,;(&]|and |plus |[x×] ?\d))"
_KEPT_COMMA = "\0"
"""Stands for a comma in a kind's own name, while the list is split at the others."""
EXAMPLE = "2 trolls, 2d3 goblins and a vile pile"


@record
class Group:
    count: str
    """A number or a dice expression."""
    name: str
    stats: tuple[str, ...] = ()
    """What stood in brackets, split at the commas."""
    counted: bool = True
    """False for "the guards", which says nothing of how many."""

    def kind_among(self, known: Iterable[str]) -> str | None:
        """The known kind that is meant. With numbers given, only its whole name means it."""
        return find(self.name, known, prefix=not self.stats)

    def modelled_on(self, known: Iterable[str]) -> str | None:
        """The known kind in "Nessa (as bandit)"."""
        word, _, kind = ", ".join(self.stats).partition(" ")
        return match(kind, known, "kind of foe") if word.lower() == "as" else None

    def new_name(self) -> str:
        """The singular name of a kind that is not known yet."""
        one = self.count == "1" and (self.counted or is_proper(self.name))
        return self.name if one else singular(self.name)

    def roll_count(self, turn: AnyTurn) -> int:
        count = notation.parse(self.count).roll(turn.dice, f"how many {self.name}").total
        if count < 1 and "d" not in self.count.lower():
            raise Refusal(f"There must be at least one of '{self.name}', not {self.count}.")
        check_crowd(count)
        return max(count, 1)


def check_crowd(count: int) -> None:
    if count > limits.FOES:
        raise Refusal(f"A fight holds at most {limits.FOES:,} foes, and this makes {count:,}.")


def parse_foes(text: str, known: Iterable[str] = ()) -> list[Group]:
    """One of the `known` kinds may be named as an index would: "2 ape, white"."""
    groups = [_group(part) for part in _parts(_turned_round(" ".join(text.split()), known)) if part]
    if not groups:
        raise Refusal(f"Name the foes, such as: {EXAMPLE}.")
    check_crowd(len(groups))
    return groups


def _turned_round(text: str, known: Iterable[str]) -> str:
    """Each known kind that is typed with a comma, in one piece."""
    for name in sorted(known, key=len, reverse=True) if "," in text else ():
        words = from_index(name).split()
        for cut in range(1, len(words)):
            kind, noun = " ".join(words[:cut]), " ".join(words[cut:])
            nouns = f"{re.escape(noun)}|{re.escape(plural(noun))}"
            typed = rf"(?<![\w-])(?:{nouns}), ?{re.escape(kind)}s?{_NAME_ENDS}"
            text = re.sub(
                typed,
                name.replace("\\", r"\\").replace(",", _KEPT_COMMA),
                text,
                flags=re.IGNORECASE,
            )
    return text


def _parts(text: str) -> Iterator[str]:
    depth = start = 0
    for joint in _JOINT.finditer(text):
        depth += {"(": 1, ")": -1}.get(joint[0], 0)
        if not 0 <= depth <= 1:
            break
        if not depth and joint[0] != ")":
            yield text[start : joint.start()].strip()
            start = joint.end()
    if depth:
        raise Refusal("The brackets in the list of foes do not pair up.")
    yield text[start:].strip()


def _in_digits(name: str) -> str:
    """ "a dozen rats" as "12 rats". "The Nine Riders" is a name, and one foe."""
    found = None if _NO_COUNT.match(name) else amount(name)
    return f"{found.count} {found.unit}" if found and found.unit and not found.dice else name


def _group(text: str) -> Group:
    name, _, rest = text.replace(_KEPT_COMMA, ",").partition("(")
    inside, _, after = rest.partition(")")
    name = re.sub(r"^the (?=[0-9])", "", name.strip(), flags=re.IGNORECASE) + after.rstrip(" .")
    count = "1"
    name = _in_digits(name)
    if lead := _COUNT.match(name):
        count, name = lead[1], name[lead.end() :]
    elif times := _TIMES.search(name):
        count, name = times[1], name[: times.start()]
    name = re.sub(r"^the ", "", name, flags=re.IGNORECASE).strip()
    if not name or name.isdigit() or "(" in name:
        raise Refusal(f"'{text[:60]}' does not name a foe. Write them like: {EXAMPLE}.")
    if len(name) > limits.NAME_CHARS:
        raise Refusal(f"A foe's name has at most {limits.NAME_CHARS} characters.")
    stats = tuple(s.strip() for s in re.split("[,;]", inside) if s.strip())
    return Group(count, name, stats, counted=bool(lead))


def unnumbered(foes: str) -> str:
    """A list of foes without the numbers in its brackets."""
    return re.sub(r" \([^()]*\)", "", foes)
