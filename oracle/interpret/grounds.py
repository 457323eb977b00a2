"""The network's cuts and kinds stand only where the words give grounds for them.

It always names some kind, so a stray phrase would be rolled for, or put to whoever is near. A
clause that lacks the form or the verb for its kind gets a kind that is true whatever it meant:
a plain deed in the player's own words, speech, or the player's own prose.
"""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace

from oracle.engine.clauses import JOINTS, TABLE_TALK, Clause
from oracle.engine.keywords import people_in
from oracle.engine.names import bare
from oracle.engine.patterns import lazy_regex
from oracle.engine.world import AnyWorld
from oracle.gm.house.retelling import plain_verb
from oracle.interpret import prose, referents, subjects
from oracle.interpret.cues import has_cue
from oracle.interpret.forms import (
    calls_someone,
    form_of,
    from_the_verb,
    is_a_verb,
    is_to_someone,
    verb_of,
)
from oracle.story.questions import open_word
from oracle.world import plot, reach

Read = Callable[[str], list[Clause]]
"""The network, for words that it should have cut."""
_SPOKEN = ("say", "press")
_PLAIN = ("do", "attempt")
_COSTLY = ("onward", "undo", "quit", "levelup")
_BY_ITS_VERB = ("look", "search", "go", "rest", "camp")
"""Kinds that tell nothing of the words, and so would lose a deed that was taken for one."""
_TO_COME = lazy_regex(r"\b(?:I|we)(?:['’](?:ll|d|m|re|ve)| will| would| am| are)\b", re.IGNORECASE)
_IN_DOUBT = lazy_regex(
    r"\b(?:if|unless|should|in case|whenever|until|moment|second)\b", re.IGNORECASE
)
_AT_AN_HOUR = lazy_regex(
    r"\W*(?:and )?(?:at|that|after) "
    r"(night|nightfall|dusk|dark|evening|midnight|noon|dawn|sunrise)\W*",
    re.I,
)
_UNDER_WAY = lazy_regex(
    r"(I|[Ww]e)(?:['’]m| am|['’]re| are) (?:going|heading|off)(?= to the .* to )"
)
_GUISE = lazy_regex(r",? ?\b(?:disguised|dressed|dressed up|posing) as ([^,.;]+?)(?=[,.;]| and |$)")
_OFF_TO = lazy_regex(r"(?:^|[.,!] )(?:off|back|on|over|up|down) to ((?:the )?[\w' ]+)", re.I)
_BOUND_FOR = lazy_regex(r"\b(?:to|into|by|for) ((?:the )?[\w'’]+(?: [\w'’]+)?)")
_NEGATED = lazy_regex(r"^\W*(?:\w+\W+){0,3}?(?:not|never|no|refuse|decline|\w+n['’]?t)\b", re.I)
_TURNS_IN = lazy_regex(
    r"\b(?:turns? in|holes? up|lie down|take (?:five|ten)|(?:lights|pass) out|nods? off)\b", re.I
)
_OTHERS_DOING = lazy_regex(r"\b(?:(?:they|he|she|it|who)(?:['’](?:re|s)| is| are)|the) \w+ing\b")
_TO_A_NAME = lazy_regex(r"\w+ (?:(?:out|over|back|up|down|off) )?to ((?:the )?[A-Z][\w'’ ]+)\W*")
_POSTURE = lazy_regex(r"\blies? (?:low|down|flat|still|awake|back|in wait)\b")
_TO_SPEAK = lazy_regex(
    r"(\w+ go(?:es)?) (?:and |to )?(ask|tell|warn) ((?:my|our|the) \w+|[A-Z]\w+(?: [A-Z]\w+)?) "
)
_REPORTS = lazy_regex(r"\b(?:say|tell|warn|announce|claim|explain)s? (?:\w+ ){0,2}that ")
_BIDS = lazy_regex(r"\b(?:ask|tell|order|beg)s? \w+(?: \w+)? to \w")


def borne_out(world: AnyWorld, clauses: Sequence[Clause], read: Read) -> list[Clause]:
    """An adventure weighs a deed against its author's, so there only what costs is vetted."""
    clauses = _with_what_is_bidden(_speeches_whole(world, _in_due_course(clauses)))
    if plot.is_authored(world.story):
        return [_without_a_stray_walk(world, _without_stray_costs(each)) for each in clauses]
    for cut in (_by_sentences, _guise_first, _by_errands):
        clauses = [each for whole in clauses for each in cut(world, whole, read)]
    has_a_deed = any(_is_a_deed(world, clause.text) for clause in clauses)
    kept: list[Clause] = []
    for clause in clauses:
        last = kept[-1] if kept and not _is_closed(kept[-1]) else None
        if last and subjects.trimmed(last.text) in world.story.party:
            kept[-1] = replace(clause, text=f"{last.text} {clause.text}")
        elif last and _is_the_rest(world, last, clause):
            kept[-1] = replace(last, text=f"{last.text} {clause.text}")
        elif not (has_a_deed and _is_an_interjection(world, clause)):
            kept.append(_of_its_form(world, _without_stray_costs(clause)))
    return kept


def _is_closed(clause: Clause) -> bool:
    return clause.text.endswith((*".!?;", '"', "”"))


def _is_a_deed(world: AnyWorld, text: str) -> bool:
    is_ours = form_of(world, text) == "ours" and not _TO_COME.search(text.partition(",")[0])
    is_said = has_cue(verb_of(world, text), "speech") or is_to_someone(world.story, text)
    return is_ours and not is_said


def _in_due_course(clauses: Sequence[Clause]) -> list[Clause]:
    """ "When he leaves" says when a deed is done, and "when does he leave?" is no condition."""
    waits_to_fight = any(clause.kind == "attack" for clause in clauses)
    kept = []
    for clause in clauses:
        if clause.kind.startswith("if") and clause.text.endswith("?"):
            kept.append(replace(clause, kind="open" if open_word(clause.text) else "yesno"))
        elif clause is not clauses[-1] and (hour := _AT_AN_HOUR.fullmatch(clause.text)):
            kept.append(Clause("do", f"I wait until {hour[1]}."))
        elif clause.kind == "if-later" and not (_IN_DOUBT.search(clause.text) or waits_to_fight):
            kept.append(replace(clause, kind="skip"))
        else:
            kept.append(clause)
    return kept


def _could_be_said(world: AnyWorld, clause: Clause) -> bool:
    form, is_aloud = form_of(world, clause.text), is_to_someone(world.story, clause.text)
    if form == "quoted" or subjects.subject_of(world, subjects.trimmed(clause.text)):
        return False
    is_a_move = clause.kind in ("go", "travel", "look", "search", "buy", *TABLE_TALK)
    if is_a_move and not (clause.rivals or is_aloud):
        return False
    return form != "ours" or bool(is_aloud and _TO_COME.search(clause.text))


def _speeches_whole(world: AnyWorld, clauses: Sequence[Clause]) -> list[Clause]:
    """In company, clauses that do nothing are one speech if any of them is put to someone."""
    kept: list[Clause] = []
    run: list[Clause] = []
    for clause in (*clauses, None):
        follows_a_deed = kept and not run and not _is_closed(kept[-1])
        if clause and not follows_a_deed and _could_be_said(world, clause):
            run.append(clause)
            continue
        text = " ".join(each.text for each in run)
        if run[1:] and reach.company(world.story) and is_to_someone(world.story, text):
            kinds = [each.kind for each in run]
            kind = next((kind for kind in ("accuse", "press") if kind in kinds), "say")
            whom = next((each.whom for each in run if each.kind in _SPOKEN and each.whom), "")
            run = [Clause(kind, text, whom=whom)]
        kept += [*run, *filter(None, [clause])]
        run = []
    return kept


def _by_sentences(world: AnyWorld, clause: Clause, read: Read) -> list[Clause]:
    """A sentence in which the party does something is a step, whatever stands before it."""
    pieces = prose.sentences(clause.text)
    is_whole = clause.kind in ("write", "aside") or form_of(world, clause.text) == "quoted"
    if is_whole or is_to_someone(world.story, clause.text):
        return [clause]
    if not any(_is_a_deed(world, piece) for piece in pieces[1:]):
        return [clause]
    return [each for piece in pieces if _is_a_deed(world, piece) for each in read(piece)]


def _guise_first(world: AnyWorld, clause: Clause, read: Read) -> list[Clause]:
    """To go somewhere in disguise is two steps."""
    guise = _GUISE.search(clause.text)
    if not (guise and has_cue(verb_of(world, clause.text), "go")):
        return [clause]
    who = "We disguise ourselves" if re.search(r"(?i)\bwe\b", clause.text) else "I disguise myself"
    walk, *rest = read(_GUISE.sub("", clause.text))
    guised = Clause("attempt", f"{who} as {guise[1]}.", who=clause.who)
    return [guised, replace(walk, text=f"meanwhile {walk.text}"), *rest]


def _by_errands(world: AnyWorld, clause: Clause, read: Read) -> Iterator[Clause]:
    """In "I go to the store | to buy a lamp" and "I find Col | and offer him work", both count."""
    if under_way := _UNDER_WAY.match(clause.text):
        clause = replace(clause, text=f"{under_way[1]} go{clause.text[under_way.end() :]}")
    is_a_walk = has_cue(verb_of(world, clause.text), "go") and _is_a_deed(world, clause.text)
    if is_a_walk and (errand := _TO_SPEAK.match(clause.text)):
        sought = referents.person(world.story, errand[3])
        if sought and sought.present:
            yield Clause("go", f"{errand[1]} to {errand[3]}", whom=sought.name, who=clause.who)
            yield Clause("say", f"and {clause.text[errand.start(2) :]}", whom=sought.name)
            return
    for joint in re.finditer(r"( and| to|,) ([a-z]+)( up| out)?", clause.text) if is_a_walk else ():
        walk, verb = clause.text[: joint.start()], joint[2]
        is_more = {
            " and": clause.kind in _SPOKEN and has_cue(verb, "speech"),
            " to": plain_verb(verb) == verb or joint[3] or is_a_verb(verb),
            ",": verb.endswith("ing") and is_a_verb(verb),
        }[joint[1]]
        is_bound = joint[1] == " and" or _BOUND_FOR.search(walk)
        # In "I send Col to warn her | to stay in", the staying is not the party's.
        is_anothers = joint[1] == " to" and (
            verb_of(world, walk) in ("send", "sends") or _BIDS.search(clause.text[: joint.end()])
        )
        if is_more and is_bound and not is_anothers and verb not in ("see", "find", "meet", "wait"):
            yield from read(walk)
            yield from read(f"and {clause.text[joint.start(2) :]}")
            return
    yield clause


def _is_the_rest(world: AnyWorld, last: Clause, clause: Clause) -> bool:
    """The clause has no subject, and belongs to the one before it."""
    form, verb = form_of(world, clause.text), verb_of(world, clause.text)
    if subjects.trimmed(clause.text) in world.story.party:
        return False
    if form not in ("order", "manner", "scrap") or {last.kind, clause.kind} & JOINTS.keys():
        return False
    if last.kind == "write" or (form != "order" and last.kind in (*_PLAIN, "use")):
        return not (form == "scrap" and subjects.joining_words(clause.text))
    if last.kind in _PLAIN and last.text[-1].isalpha() and not subjects.joining_words(clause.text):
        return True  # "I help the old man | pick up his bowls" has no joint.
    if form == "order" and last.kind in _SPOKEN and clause.kind in _PLAIN:
        return _is_bidden_too(last, clause)
    # In "I watch who comes | and goes", it is not the speaker who goes.
    is_inflected = verb.endswith("s") and plain_verb(verb) not in ("", verb)
    return is_inflected and bool(re.search(r"\b(?:who|he|she|that|which)\b", last.text))


def _is_bidden_too(last: Clause, clause: Clause) -> bool:
    """In "I tell him to go | and stretch his legs", the legs are not the speaker's."""
    goes_on = clause.text.startswith("and ") and "then" not in clause.text
    # Nor is it the speaker who framed anyone, in "I say that Odo took him | and framed her".
    verb = clause.text.split()[1] if goes_on else ""
    is_not_now = plain_verb(verb) != verb or "going to" in last.text
    is_told_of = is_not_now and _REPORTS.search(last.text)
    return goes_on and bool(is_told_of or _BIDS.search(last.text))


def _with_what_is_bidden(clauses: Sequence[Clause]) -> list[Clause]:
    kept: list[Clause] = []
    for clause in clauses:
        last = kept[-1] if kept and kept[-1].kind in _SPOKEN else None
        could_be = last and (clause.kind in _PLAIN or _REPORTS.search(last.text))
        is_ours = subjects.has_a_subject(clause.text[4:])
        if last and could_be and not is_ours and _is_bidden_too(last, clause):
            kept[-1] = replace(last, text=f"{last.text} {clause.text}")
        else:
            kept.append(clause)
    return kept


def _is_an_interjection(world: AnyWorld, clause: Clause) -> bool:
    """Beside a deed, "Footsteps!" or "Time to see my cousin." is no step."""
    if clause.kind == "skip":
        return _is_closed(clause) or len(clause.text.split()) < 2
    if clause.kind not in (*_PLAIN, "go", "onward"):
        return False
    is_a_goal = clause.kind == "go" and referents.mentioned(
        clause.text, world.story.known_places[-40:]
    )
    is_a_name = subjects.trimmed(clause.text) in world.story.party
    return form_of(world, clause.text) == "scrap" and not (is_a_goal or is_a_name)


def _without_stray_costs(clause: Clause) -> Clause:
    """No fight, rest, cut of the scene or undoing comes without a word for it."""
    unfounded = {} if has_cue(clause.text, "violence") else {"attack": "attempt"}
    if not (has_cue(_OTHERS_DOING.sub("", clause.text), "repose") or _TURNS_IN.search(clause.text)):
        unfounded |= {"rest": "do", "camp": "do"}
    unfounded |= {kind: "do" for kind in _COSTLY if not has_cue(clause.text, kind)}
    for kind in ("help", "status") if "?" in clause.text else ():
        if not has_cue(clause.text, kind):
            unfounded[kind] = "open" if open_word(clause.text) else "yesno"
    rivals = tuple(rival for rival in clause.rivals if rival.kind not in unfounded)
    return replace(clause, kind=unfounded.get(clause.kind, clause.kind), rivals=rivals)


def _without_a_stray_walk(world: AnyWorld, clause: Clause) -> Clause:
    """ "I time the sliding cargo" has neither a verb of going nor a place."""
    if clause.kind != "go" or form_of(world, clause.text) != "ours":
        return clause
    places = (world.story.entities[key] for key in world.story.plot.adventure.place)
    is_a_walk = has_cue(clause.text, "go") or referents.mentioned(clause.text, places, 0.75)
    return clause if is_a_walk else replace(clause, kind="do", rivals=())


def _of_its_form(world: AnyWorld, clause: Clause) -> Clause:
    kind, text = clause.kind, clause.text
    form, verb = form_of(world, text), verb_of(world, text)
    if kind in (*_SPOKEN, "do") and form == "ours" and (posture := _POSTURE.search(text)):
        is_a_wait = text[posture.end() :].startswith((" for ", " until "))
        return Clause("do", _POSTURE.sub("wait", text) if is_a_wait else text, who=clause.who)
    if kind in ("write", "open", "yesno") and calls_someone(world.story, text):
        return Clause("say", text)
    if kind in JOINTS or kind in TABLE_TALK or form in ("quoted", "question"):
        return clause
    if is_to_someone(world.story, text):
        rivals = tuple(rival for rival in clause.rivals if rival.kind != "write")
        is_said = kind == "write" and bool(world.story.listener)
        return Clause("say", text) if is_said else replace(clause, rivals=rivals)
    if kind == "attempt" and form == "scrap" and has_cue(text, "state"):
        return Clause("do", text)  # It says how things may stand, and tries nothing.
    goes_on = bool(subjects.joining_words(text)) or text[:1].islower()
    is_unheard = kind in _SPOKEN and not world.story.listener
    if form == "theirs" and (
        kind in (*_PLAIN, "go", "take", "give", "look") or goes_on or is_unheard
    ):
        return Clause("write", text)
    if kind in _SPOKEN and (bound := _OFF_TO.search(text)):
        return Clause("go", text, (re.split(r" (?:for|to|and) ", bound[1])[0],))
    if form == "manner" and goes_on and kind in (*_SPOKEN, "attempt", "go"):
        is_said = kind in _SPOKEN and has_cue(verb, "speech") and verb != "pretending"
        return clause if is_said else replace(clause, kind="do", rivals=())
    is_a_deed = _is_a_deed(world, text) or (form == "order" and subjects.joining_words(text))
    if not is_a_deed or has_cue(verb, "speech"):
        return clause
    if kind in (*_SPOKEN, "do", "not", "buy") and (walk := _as_a_walk(world, clause, verb)):
        return walk
    is_a_risk = "attempt" in (kind, *(rival.kind for rival in clause.rivals))
    if is_a_risk and has_cue(verb, "plain_going") and (goal := _named_goal(world, text)):
        return Clause("go", text, (goal,), who=clause.who)
    is_groundless = (
        kind in _SPOKEN
        or (kind in _BY_ITS_VERB and not has_cue(verb, kind))
        or (kind == "not" and not _NEGATED.match(text) and verb not in ("ignore", "keep", "hold"))
    )
    if is_groundless:
        return replace(clause, kind="attempt" if kind == "press" else "do", rivals=())
    return clause


def _named_goal(world: AnyWorld, text: str) -> str:
    """The place in "I ride out to Hangman's Ford", where the words say nothing more."""
    found = _TO_A_NAME.fullmatch(from_the_verb(world, text))
    is_a_name = found and all(word[0].isupper() for word in bare(found[1]).split())
    return found[1] if found and is_a_name and not people_in(world.story, found[1]) else ""


def _as_a_walk(world: AnyWorld, clause: Clause, verb: str) -> Clause | None:
    """A verb of going, with a known place or someone who is elsewhere."""
    story = world.story
    if not has_cue(verb, "going") or _NEGATED.match(clause.text):
        return None
    places = [place for place in story.known_places[-40:] if place.id != story.here]
    for typed in _BOUND_FOR.findall(clause.text):
        if place := referents.mentioned(typed, places):
            return Clause("go", clause.text, (place.name,), who=clause.who)
    away = (p for p in people_in(story, clause.text.partition(",")[0]) if p.at != story.here)
    sought = next((person for person in away if not story.is_character(person.id)), None)
    return Clause("go", clause.text, whom=sought.name, who=clause.who) if sought else None
