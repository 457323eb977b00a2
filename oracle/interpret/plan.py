"""From a line's clauses, whoever read them, to the steps that the runner plays."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any

from oracle.engine import steps
from oracle.engine.clauses import KINDS, TABLE_TALK, Clause
from oracle.engine.names import find
from oracle.engine.steps import Plan, Slash, Step, When
from oracle.engine.world import AnyWorld
from oracle.interpret import matching, subjects
from oracle.story.mentions import person_called

_COMMANDS = {"levelup": "advance", "yes": "accept"}
_CONDITIONS: dict[str, When] = {
    "if-no": "failed", "if-yes": "worked", "if-fact": "so", "if-later": "later",
}  # fmt: skip
_HANDLING: dict[str, type[steps.Handle]] = {
    "take": steps.Take, "drop": steps.Drop, "give": steps.Give, "pay": steps.Pay,
    "buy": steps.Buy, "sell": steps.Sell, "use": steps.Use, "break": steps.Break,
}  # fmt: skip
_HARMLESS = (
    *(kind for kind in TABLE_TALK if kind not in ("undo", "again", "yes", "levelup", "quit")),
    "look", "say", "show", "do", "not", "write", "aside", "open", "go", "search", "yesno",
)  # fmt: skip
_STEPS = KINDS.keys() - _CONDITIONS.keys() - {"skip"}
_NEARBY = 40
_CALLS = (re.compile(r"([^\W\d][\w']*(?: [\w']+)?), "), re.compile(r"[^.?!]*, (\w+)[.?!]"))
_SPOKEN = ("say", "press", "accuse")
_ALONE = ("undo", "retell", "quit")
_COMES_FIRST = re.compile(r"\bbut first\b|\bbefore that\b|^\W*after(?! that|wards)\b")
_COMES_LAST = re.compile(r"^\W*before (?!that)")


def without_a_reader(world: AnyWorld, line: str) -> Step | None:
    """Dice, a name asked after, and the one-letter words of old text games."""
    words = line.strip(" .!?")
    if dice := re.fullmatch(r"(?:(?:i )?roll )?([0-9]*d[0-9%][0-9a-z+*! -]{0,30})", words, re.I):
        return Slash(name="roll", arguments=dice[1])
    asked = re.fullmatch(r"who(?:['’]?s| is| was) (.{1,60})", words, re.IGNORECASE)
    if asked and (person := person_called(world.story, asked[1].title())):
        return Slash(name="npc", arguments=person.name)
    short = {"i": "inventory", "inv": "inventory", "l": "look", "y": "accept"}
    name = short.get(words.lower(), words.lower())
    return Slash(name=name) if name in (*short.values(), *TABLE_TALK.keys() - _COMMANDS) else None


def plan_of(world: AnyWorld, clauses: Sequence[Clause], who: str = "") -> Plan:
    """`who` is the character that the whole line was given to."""
    clauses = _merged(_as_addressed(world, clauses))
    alone = [clause for clause in clauses if clause.kind in _ALONE and not clause.rivals]
    if len(alone) == len(clauses):
        clauses = alone[:1]
    teller = who or (world.lead().name if world.up else "")
    made: list[tuple[str, Step]] = []
    waits: dict[str, Any] = {}
    actor = teller
    for clause in clauses:
        text, joint = subjects.trimmed(clause.text), subjects.joining_words(clause.text)
        if clause.kind in _CONDITIONS:
            waits = {"when": _CONDITIONS[clause.kind], "condition": text}
            continue
        named = subjects.subject_of(world, text) or _in_party(world, clause.who)
        last, actor = actor, named or (teller if subjects.is_first_person(text) else actor)
        apart = actor != last or "while" in joint
        told = text if len(clauses) > 1 else clause.text
        step = _step(world, replace(clause, text=told), actor)
        ties = {"apart": apart, "joint": joint.lstrip(" ,;.—–-")}
        made.append((clause.text.lower(), step.model_copy(update=waits | ties)))
        waits = waits if waits.get("when") in ("so", "later") else {}
    if waits and made and made[-1][1].when == "always":  # "I force it, if it is locked."
        trailing = waits if waits["when"] in ("so", "later") else {}
        made[-1] = (made[-1][0], made[-1][1].model_copy(update=trailing))
    return tuple(_in_the_order_meant(made))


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
    own = (
        n for n, c in enumerate(clauses) if n and subjects.is_first_person(subjects.trimmed(c.text))
    )
    end = next((n for n in own if clauses[n].kind not in _SPOKEN), len(clauses))
    kinds = [clause.kind for clause in clauses[:end]]
    if end == 1 and kinds[0] in (*_SPOKEN, "buy", "pay", "give", "recruit", "show"):
        return clauses
    kind = next((kind for kind in ("accuse", "press") if kind in kinds), "say")
    speech = Clause(kind, " ".join(clause.text for clause in clauses[:end]), whom=name)
    return [speech, *clauses[end:]]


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


def _in_the_order_meant(made: list[tuple[str, Step]]) -> Iterator[Step]:
    for at in range(1, len(made)):
        if _COMES_FIRST.search(made[at][0]) or (_COMES_LAST.search(made[at - 1][0]) and at == 1):
            made[at - 1], made[at] = made[at], made[at - 1]
    return (step for _, step in made)


def _step(world: AnyWorld, clause: Clause, who: str) -> Step:
    if all(reading.kind in _HARMLESS for reading in (clause, *clause.rivals)) or not clause.rivals:
        return step_of(world, clause, who)
    readings = [replace(c, text=clause.text) for c in (clause, *clause.rivals)]
    readings.sort(key=lambda reading: reading.kind not in _HARMLESS)
    named = tuple((KINDS[r.kind], step_of(world, r, who)) for r in readings if r.kind in _STEPS)
    if len(named) < 2:
        return step_of(world, clause, who)
    return steps.Unsure(
        who=who, text=clause.text, readings=named, likeliest=KINDS[clause.kind], guessed=True
    )


def step_of(world: AnyWorld, clause: Clause, who: str) -> Step:
    kind, whom = clause.kind, clause.whom
    thing = next(iter(clause.things), "")
    words: dict[str, Any] = {"who": who, "text": clause.text, "guessed": True}
    if kind in _HANDLING:
        return _HANDLING[kind](things=clause.things, whom=whom, **words)
    if kind in TABLE_TALK:
        name = _COMMANDS.get(kind, kind)
        return Slash(name=name, arguments=who * (kind in ("levelup", "again")), **words)
    week = re.search(r"\b(?:week|haven)\b", clause.text, re.IGNORECASE)
    made: dict[str, Step] = {
        "attempt": steps.Attempt(),
        "attack": steps.Attack(whom=whom or thing),
        "round": steps.Attack() if not world.fight else steps.Round(),
        "do": steps.Do(),
        "say": steps.Say(to=whom, topic=thing),
        "press": steps.Say(to=whom, topic=thing, pressing=True),
        "accuse": steps.Accuse(whom=whom or thing),
        "show": steps.Say(to=whom, showing=thing),
        "look": steps.Look(at=thing or whom),
        "search": steps.Search(where=thing or whom),
        "yesno": steps.Ask(),
        "open": steps.Ask(open=True),
        "go": steps.Go(to=thing or whom),
        "travel": steps.Go(to=thing, far=True),
        "onward": Slash(name="next", label="moving on"),
        "flee": Slash(name="flee", label="flight"),
        "rest": _rest("haven" if week else "short"),
        "camp": _rest("haven" if week else "night"),
        "spare": Slash(name="spare", arguments=whom, label="mercy"),
        "recruit": steps.Recruit(whom=whom),
        "write": steps.Write(),
        "not": steps.Refrain(),
        "aside": steps.Aside(),
    }
    return made[kind].model_copy(update=words)


def _rest(kind: str) -> Slash:
    return Slash(name="rest", arguments=kind, label=f"/rest {kind}")
