"""From a line's clauses to its parts: who does each, in what order, and on what condition."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any

from oracle.engine import stunt_cues
from oracle.engine.clauses import KINDS, TABLE_TALK, WEIGHTY, Clause
from oracle.engine.keywords import person_called
from oracle.engine.names import find
from oracle.engine.patterns import lazy_regex
from oracle.engine.reading import Deed
from oracle.engine.world import AnyWorld
from oracle.gm.house import reader as house
from oracle.interpret import fragments, grammar, matching, referents, spans, subjects
from oracle.interpret.scene import Part, When
from oracle.rulesets import mercy
from oracle.world import reach

_COMMANDS = ("levelup", "yes")
_CONDITIONS: dict[str, When] = {
    "if-no": "failed", "if-yes": "worked", "if-fact": "so", "if-later": "later",
}  # fmt: skip
HARMLESS = (
    *(kind for kind in TABLE_TALK if kind not in WEIGHTY),
    "look", "say", "show", "do", "not", "write", "aside", "open", "go", "search", "yesno",
)  # fmt: skip
_STEPS = KINDS.keys() - _CONDITIONS.keys() - {"skip"}
_BODILY = ("attempt", "attack", "round", "do", "go", "break", "take", "drop", "use", "look", "show")
_OF_A_STUNT = (*_BODILY, "say", "press", "flee", "give")
_AT_THE_FOES = ("strike", "sweep", "trick", "scare")
_PURPOSE = lazy_regex(r"\W*(?:hoping|trying|meaning|so|to|in order)\b")
_SETS_THE_STAGE = lazy_regex(r"\W*(?:while|as|now that|with|before|since)\b", re.IGNORECASE)
_INVOKES = lazy_regex(r"\b(?:calls? (?:up)?on|invokes?|prays?|chants?|channels?)\b")
_LAUNCHES = lazy_regex(r"\b(?:toss|throw|hurl|fling|launch|boost|heave)(?:e?s)? (\w+)[ ,]")
_FOR_GOOD = lazy_regex(r"\b(?:away|flee|for it|retreat|escape|get out)")
_ROUGH = ("overturn", "break", "throw")
_STILL_SAID = ("will", "shall", "can", "need", "want", "have", "am", "are", "mean", "know", "think")
_EXITS = ("leave", "go", "walk out", "walk away", "head out")
_NEARBY = 40
_CALLS = (
    lazy_regex(subjects.BEFORE_A_CALL + r"([^\W\d][\w']*(?: [\w']+)?), "),
    lazy_regex(r"[^.?!]*, (\w+)[.?!]"),
)
_SPOKEN = ("say", "press", "accuse")
_ALONE = ("undo", "retell", "quit")
_KEEPS_THE_FIND = lazy_regex(r"and (?:keep|pocket|take|grab) (?:what|anything)")
_DISMISSED = lazy_regex(
    r"\W*(?:(?:ok|okay|fine|well|oh),? )?(?:forget|never ?mind|scratch|skip|suit yourself)\b"
    r"[\w ]{0,25}[.,!]$",
    re.IGNORECASE,
)
_AN_AIM = lazy_regex(r"(?:I|We)(?: want| need|(?:['’]m| am|['’]re| are) going to find) [^.!]+[.!]")
_ON_THE_WAY = lazy_regex(r"as (?:I|we) (?:go|walk|move|pass|do)\W*")
_LEAVING = lazy_regex(r"(?:I|[Ww]e) (?:all |just )?(?:leave|walk away|walk out)(?:\W*$|,| and )")
_LEAVES_SOMEONE = lazy_regex(r"(\w+ leaves? .+? (?:with|here|behind)\b.*?),? and (\w+ .+)")
_TURNS_IN = lazy_regex(r"(?:sleep|camp|rest) (?:until (?:dawn|morning)|for the night)")
_OF_THE_FOES = lazy_regex(r"(?:that )?(?:they|he|she|you)\b", re.IGNORECASE)
_COMES_FIRST = lazy_regex(r"\bbut first\b|\bbefore that\b|^\W*after(?! that|wards)\b")
_COMES_LAST = lazy_regex(r"^\W*before (?!that)")


def without_a_reader(world: AnyWorld, line: str) -> str:
    """The command for dice, a name asked after, or a one-letter word of old text games."""
    words = line.strip(" .!?")
    if dice := re.fullmatch(r"(?:(?:i )?roll )?([0-9]*d[0-9%][0-9a-z+*! -]{0,30})", words, re.I):
        return f"/roll {dice[1]}"
    asked = re.fullmatch(r"who(?:['’]?s| is| was) (.{1,60})", words, re.IGNORECASE)
    if asked and (person := person_called(world.story, asked[1].title())):
        return f"/npc {person.name}"
    short = {"i": "inventory", "inv": "inventory", "l": "look", "y": "accept"}
    name = short.get(words.lower(), words.lower())
    return f"/{name}" if name in (*short.values(), *TABLE_TALK.keys() - _COMMANDS) else ""


def of_clauses(world: AnyWorld, clauses: Sequence[Clause], who: str = "") -> list[Part]:
    """`who` is the character that the whole line was given to."""
    clauses = _as_one_stunt(
        world, _merged(_as_addressed(world, fragments.rejoined(world, clauses)))
    )
    alone = [clause for clause in clauses if clause.kind in _ALONE and not clause.rivals]
    if len(alone) == len(clauses):
        clauses = alone[:1]
    teller = who or (world.lead().name if world.up else "")
    made: list[tuple[str, Part]] = []
    waits: dict[str, Any] = {}
    actor, we = teller, ""
    for at, clause in enumerate(clauses, 1):
        if _only_leads_in(world, clause, clauses[at:]):
            continue
        text, joint = subjects.trimmed(clause.text), subjects.joining_words(clause.text)
        if clause.kind in _CONDITIONS:
            waits = {"when": _CONDITIONS[clause.kind], "condition": text}
            continue
        named = subjects.subject_of(world, text) or _in_party(world, clause.who)
        if _SETS_THE_STAGE.match(clause.text):  # "While it reels, Tam shoots."
            named = subjects.subject_of(world, clause.text.partition(", ")[2]) or named
        if world.fight and not (named or subjects.is_first_person(text)):  # "No good. Tam runs."
            named = subjects.subject_of(world, re.split(r"(?<=[.!]) ", text)[-1])
        last, actor = actor, named or (teller if subjects.is_first_person(text) else actor)
        apart = actor != last or "while" in joint
        told = text if len(clauses) > 1 else clause.text
        first, *more = _parts(world, replace(clause, text=told), actor)
        if named or subjects.has_a_subject(text):
            we = "".join(re.findall(r"^we(?: all| both)?\b", text.lower()))
        first = replace(first, we=we, apart=apart, joint=joint.lstrip(" ,;.—–-"), **waits)
        made += [(clause.text.lower(), first), *(("", part) for part in more)]
        waits = waits if waits.get("when") in ("so", "later") else {}
    if waits and made and made[-1][1].when == "always":  # "I force it, if it is locked."
        trailing = waits if waits["when"] in ("so", "later") else {}
        made[-1] = (made[-1][0], replace(made[-1][1], **trailing))
    return list(_in_the_order_meant(made))


def _only_leads_in(world: AnyWorld, clause: Clause, later: Sequence[Clause]) -> bool:
    """It waves the last thing away, or says what the walk that follows is for."""
    is_an_aim = _AN_AIM.fullmatch(clause.text) and not (world.fight or world.story.listener)
    is_walked_for = is_an_aim and any(each.kind == "go" for each in later)
    return bool(later and (is_walked_for or _DISMISSED.match(clause.text)))


def _in_party(world: AnyWorld, name: str) -> str:
    return find(name, [character.name for character in world.party], prefix=False) or ""


def _called(world: AnyWorld, said: str) -> str | None:
    """Whose name opens the words, or closes their first sentence."""
    calls = [found[1] for call in _CALLS if (found := call.match(said))]
    # Someone who has not yet come on the scene is wherever they are wanted.
    near = [p for p in world.story.living if p.at in ("", world.story.here)] if calls else []
    here = {p.name: p.names for p in near[-_NEARBY:]}
    return next(filter(None, (matching.named(call, here, 0.85) for call in calls)), None)


def _as_addressed(world: AnyWorld, clauses: Sequence[Clause]) -> Sequence[Clause]:
    """What follows "Nilo, ..." is said to him, up to the next thing that the player does."""
    name = _called(world, " ".join(clause.text for clause in clauses[:2]))
    if not name or world.fight:
        return clauses
    own = (n for n, c in enumerate(clauses) if n and _is_done_now(subjects.trimmed(c.text)))
    end = next((n for n in own if clauses[n].kind not in _SPOKEN), len(clauses))
    kinds = [clause.kind for clause in clauses[:end]]
    if end == 1 and kinds[0] in ("say", "press"):
        return [replace(clauses[0], whom=name), *clauses[1:]]
    if end == 1 and kinds[0] in ("accuse", "buy", "pay", "give", "recruit", "show"):
        return clauses
    kind = next((kind for kind in ("accuse", "press") if kind in kinds), "say")
    speech = Clause(kind, " ".join(clause.text for clause in clauses[:end]), whom=name)
    return [speech, *clauses[end:]]


def _is_done_now(text: str) -> bool:
    """ "I'll fetch it" is still said to them, and "I fetch it" is done."""
    return text.lower().startswith(("i ", "we ")) and text.split()[1] not in _STILL_SAID


def _merged(clauses: Sequence[Clause]) -> list[Clause]:
    """Filler goes with the step beside it, so that none of the player's words are lost."""
    kept: list[Clause] = []
    lead = ""
    for clause in clauses:
        last = kept[-1] if kept else None
        if last and len(kept) > 1 and _is_half_a_condition(last):
            # "I offer it the mule if it | lets us pass" was cut where there was no joint.
            kept[-2:] = [replace(kept[-2], text=f"{kept[-2].text} {last.text} {clause.text}")]
        elif last and last.kind in _CONDITIONS and clause.kind in ("yesno", "open"):
            kept[-1] = replace(clause, text=f"{last.text} {clause.text}")
        elif last and _is_its_tail(last, clause):
            kept[-1] = replace(last, text=f"{last.text} {clause.text}")
        elif clause.kind == "skip":
            lead += f"{clause.text} "
        elif last and last.kind in ("say", "press") and _goes_on_speaking(last, clause):
            kind = "press" if "press" in (last.kind, clause.kind) else "say"
            text, things = f"{last.text} {lead}{clause.text}", last.things + clause.things
            kept[-1], lead = Clause(kind, text, things, last.whom or clause.whom, last.who), ""
        else:
            kept.append(replace(clause, text=lead * _takes_filler(clause) + clause.text))
            lead = ""
    if lead and kept and _takes_filler(kept[-1]):
        kept[-1] = replace(kept[-1], text=f"{kept[-1].text} {lead}".strip())
    return kept or [Clause("do", lead.strip())] * bool(lead)


def _is_its_tail(last: Clause, clause: Clause) -> bool:
    keeps = last.kind == "search" and _KEEPS_THE_FIND.match(clause.text)
    return bool(keeps or _ON_THE_WAY.fullmatch(clause.text))


def _is_half_a_condition(clause: Clause) -> bool:
    half = re.fullmatch(r"(?:if|unless) (?:it|he|she|they|you)", clause.text, re.IGNORECASE)
    return clause.kind in _CONDITIONS and bool(half)


def _goes_on_speaking(one: Clause, other: Clause) -> bool:
    """One speech in two sentences. A second question, asked in so many words, is a step."""
    unquoted = not subjects.QUOTED.search(one.text) and not subjects.has_a_subject(other.text[:3])
    if other.kind not in ("say", "press") and not (other.kind == "open" and unquoted):
        return False
    again = re.search(r"\b(?:ask|tell)s?\b", other.text, re.IGNORECASE) and other.kind == "say"
    again = again and not re.search(r""",["”']$""", one.text.strip())
    return (
        not again and (other.whom in ("", one.whom) or not one.whom) and other.who in ("", one.who)
    )


def _takes_filler(clause: Clause) -> bool:
    return clause.kind in ("say", "press", "write", "aside", "do", "not", "attack", "attempt")


def _in_the_order_meant(made: list[tuple[str, Part]]) -> Iterator[Part]:
    for at in range(1, len(made)):
        if _COMES_FIRST.search(made[at][0]) or (_COMES_LAST.search(made[at - 1][0]) and at == 1):
            made[at - 1], made[at] = made[at], made[at - 1]
    return (part for _, part in made)


def _parts(world: AnyWorld, clause: Clause, who: str) -> Iterator[Part]:
    rivals = (rival for rival in clause.rivals if rival.kind in _STEPS)
    others = tuple(Part(r.kind, clause.text, who, r.things, r.whom) for r in rivals)
    party = [character.name for character in world.party]
    is_a_deed = clause.kind not in (*_SPOKEN, "write", "aside", "not") and not world.fight
    first, *more = grammar.split(clause.text, party) if is_a_deed else [clause.text]
    said, _, exit_ = clause.text.rstrip(".").rpartition(" and ")
    if clause.kind == "say" and exit_ in _EXITS and " to " not in said and not world.fight:
        yield Part("say", said, who, clause.things, clause.whom)
        yield Part("go", "leave", who, joint="and ")
        return
    walk, _, stay = clause.text.rpartition(" and ")
    going = next((c for c in (clause, *clause.rivals) if c.kind in ("go", "travel")), None)
    if going and walk and spans.lasting(stay) and not world.fight:
        yield Part("go", walk, who, going.things, going.whom)
        yield Part("do", stay, who, joint="and ")
        return
    if going and (parting := _LEAVES_SOMEONE.match(clause.text)) and not world.fight:
        yield Part("do", parting[1], who)
        yield Part("go", parting[2], who, going.things, going.whom, joint="and ")
        return
    if walk and clause.kind in ("do", "attempt") and _TURNS_IN.match(stay) and not world.fight:
        yield Part(clause.kind, walk, who)
        yield Part("camp", stay, who, joint="and ", apart=True)
        return
    if world.fight and _LEAVING.match(clause.text):
        yield Part("flee", clause.text, who)
        return
    yield Part(clause.kind, first, who, clause.things, clause.whom, others)
    yield from (Part("do", text, who, joint="and ") for text in more)


def _as_one_stunt(world: AnyWorld, clauses: Sequence[Clause]) -> Sequence[Clause]:
    """In a fight, "I swing from the rope and kick the troll" is one deed, whatever its verbs."""
    kept: list[Clause] = []
    for clause in clauses if world.fight else ():
        if kept and _ends_the_terms(kept[-1], clause):
            last = kept.pop()
            text = f"{last.text} {clause.text}"
            if kept and last.kind in _CONDITIONS:
                last, text = kept[-1], f"{kept.pop().text} {text}"
            clause = replace(last, kind="press", text=text)
        kept.append(clause)
        while kept[1:] and (kind := _as_one_deed(world, *kept[-2:])):
            first, last = kept[-2:]
            who = first.who or (last.who if _SETS_THE_STAGE.match(first.text) else "")
            kept[-2:] = [Clause(kind, f"{first.text} {last.text}", whom=last.whom, who=who)]
    return kept or clauses


def _ends_the_terms(first: Clause, second: Clause) -> bool:
    """ "I offer it the mule if it lets us | pass" is one offer."""
    apart = mercy.offers_terms(first.text) or mercy.offers_terms(second.text)
    return not apart and mercy.offers_terms(f"{first.text} {second.text}")


def _as_one_deed(world: AnyWorld, first: Clause, second: Clause) -> str:
    """The kind of the one step that two clauses make. They make one unless there is cause."""
    words = subjects.trimmed(second.text)
    if _PURPOSE.match(second.text) and first.kind in (*_BODILY, "say", "press"):
        return first.kind if first.kind in _SPOKEN else "attempt"
    if _SETS_THE_STAGE.match(first.text) and not _has_an_actor(world, first.text):
        return "attempt" if second.kind in _BODILY else ""
    is_anothers = subjects.subject_of(world, words) or re.match(r"\W*(?:mean)?while\b", second.text)
    if is_anothers or not {first.kind, second.kind} <= {*_OF_A_STUNT}:
        return ""
    if stunt_cues.FEIGNS.search(first.text):
        return "attempt"
    if second.kind == "flee" and not re.match(r"\W*\w+ing\b", second.text):
        # "And they had better run" is a threat, and no flight of ours.
        is_said = first.kind == "press" and not subjects.has_a_subject(words)
        return "press" if is_said or _OF_THE_FOES.match(words) else ""
    if mercy.offers_terms(second.text) or second.kind == "press":
        is_a_spell = first.kind in _BODILY and _INVOKES.search(first.text)
        is_a_blow = first.kind == "attack" and stunt_cues.DRAWS_BLOOD.search(first.text)
        return "attempt" if is_a_spell else "" if is_a_blow else "press"
    return "" if _stands_alone(world, first, second) else "attempt"


def _stands_alone(world: AnyWorld, first: Clause, second: Clause) -> bool:
    """Terms, flight, a gift and plain handling are steps of their own."""
    if mercy.offers_terms(first.text) or (first.kind == "flee" and _FOR_GOOD.search(first.text)):
        return True
    if any(c.kind == "give" and _in_party(world, c.whom) for c in (first, second)):
        return not _throws_a_friend(world, first.text)
    if subjects.QUOTED.search(first.text):
        return second.kind in _SPOKEN
    if {first.kind, second.kind} <= {"do", "go", "take", "drop", "look", "say", "flee"}:
        # A clause's kind is a poor guide to a stunt, so the two are judged together.
        whole = Deed(f"{first.text} {second.text}", first.who, foes=(world.arena.band.kind,))
        if house.read(whole).intents[0] not in _AT_THE_FOES:
            return not any(p.verb in _ROUGH for p in grammar.parses(first.text, ()))
    # What is really there to be picked up or put down is, unless the stunt goes on to use it.
    near = reach.in_reach(world.story)
    loose = [thing for thing in near if thing.has("portable") and not thing.has("scenery")]
    is_handled = first.kind in ("take", "drop") and referents.mentioned(first.text, loose)
    return bool(is_handled) and not re.search(r"\b(?:it|them|at)\b", second.text)


def _throws_a_friend(world: AnyWorld, text: str) -> bool:
    """ "I toss Tam off my shield" gives him nothing, as "I toss Tam my shield" does."""
    found = _LAUNCHES.search(text)
    goes = found and re.match(r"\W*(?:off|from|up|over|across|at|onto)\b", text[found.end() :])
    return bool(found and goes and _in_party(world, found[1]))


def _has_an_actor(world: AnyWorld, text: str) -> bool:
    return bool(subjects.subject_of(world, subjects.trimmed(text)) or re.search(r"\bI\b", text))
