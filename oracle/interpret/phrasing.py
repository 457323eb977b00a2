"""How people put things at a table: "Can I…", "see if there's…", "Should we…", "Tam, can you…"."""

import re

from oracle.engine.action import Action
from oracle.engine.entities import Person, Place
from oracle.engine.patterns import lazy_regex
from oracle.gm.house.retelling import plain_verb
from oracle.interpret import grammar, hearers, referents, subjects
from oracle.interpret.scene import Part, Scene
from oracle.interpret.subjects import QUOTED
from oracle.world import plot, reach, ways

_OF_A_DEED = r"(?!(?:see|tell|hear|reach|afford|trust|have|get a|be|make out|remember|do)\b)"
_MAY_I = lazy_regex(
    r"^\W*(?:(?:ok|okay|so|and|well),? )?(?:can|could|may) (i|we) (?:just |please |also )?"
    rf"{_OF_A_DEED}([^?]+)\??$",
    re.IGNORECASE,
)
_IS_THERE = lazy_regex(
    r"(?:(?:ok|okay|so|and),? )?(?:(?:can|could) (?:i|we) |i(?:['’]m| am) (?:going to|gonna) "
    r"|(?:i|we) (?:want to )?|let['’]?s |let me )?(?:see|check|look)(?: around)?(?: to see)?"
    r" (?:if|whether) there(['’]s| is| are) ([^.?!,]+)\W*$",
    re.IGNORECASE,
)
_SEE_IF = lazy_regex(
    r"(?:(?:see|check|look)s?(?: to see)?|finds? out) (?:if|whether) (?!(?:i|we) can\b)(.+)", re.I
)
_BIDDEN = lazy_regex(r"[\w ]{1,30}, (?:can|could|will|would) you (?:please )?([^?]+)\??", re.I)
_MAY_THEY = lazy_regex(rf"(?:Can|Could) (\w+) {_OF_A_DEED}([^?]+)\?")
_TO_A_COMPANION = lazy_regex(r"[A-Z]\w+, [^.!]*\byour?\b[^.!]*\?")
_PLAINER = (
    (lazy_regex(r"^(I |[Ww]e )go (?:and )?(?=buy |sell |rent |hire )"), r"\1"),
    (lazy_regex(r"\bget ((?:the|my|our) \w+(?: \w+)?) ready\b"), r"ready \1"),
    (lazy_regex(r"\btake (?:an? |some )(?:\w+(?:['’]s)? )?(?:rest|break|breather)\b"), "rest"),
    (lazy_regex(r"\b(?:have|get) an?(?:other)? (?:\w+ )?(?:look|peek|glance|gander)\b"), "look"),
    (lazy_regex(r"\bhave a (?:\w+ )?(?:word|chat) with\b"), "talk to"),
)
"""Idioms whose verb would be taken at its word, and what they come to."""
_FETCHES = lazy_regex(
    r"\bgo (?:and |to )?((?:get|fetch|collect|buy) [\w' ]+?) (?:from|at) (the [\w' ]+)(?=[.,!]|$)"
)
_HAS_A_GO = lazy_regex(r"\b(have|has) an?(?:other)? (?:go|try|crack|stab) at (\w+ing)\b")
_TRIES = lazy_regex(r"\b(?:I|[Ww]e)['’]ll try (the [A-Z][\w' ]+)(?=[.,!]|$)")
_WONDERING = lazy_regex(r"I wonder (who|where|why)((?:(?! (?:I|we) )[^.?!])+)\W*")
_MUSING = lazy_regex(
    r"^\W*(?:(?:hm+|so|ok|well|and|but),? )*(?:should (?:i|we)|shall (?:i|we)|ought (?:i"
    r"|we)|what if (?:i|we)"
    r"|(?:do|would) (?:i|we) (?:want|dare|need to|have to)|is it (?:worth|wise|a good idea)"
    r"|would it be"
    r"|what (?:would )?happens? if|maybe (?:i|we)|maybe \w+ .* later|perhaps (?:i|we)|(?:i"
    r"|we) (?:wonder|wish|might|could"
    r"|should probably|consider|think about|thought about|toy with|am tempted|are tempted"
    r"|debate)\b)",
    re.IGNORECASE,
)


def other_than_a_deed(scene: Scene, text: str, who: str) -> Part | None:
    """A question for the oracle, a thought or a request, in words that could pass for a deed."""
    is_open_play = not (scene.world.fight or plot.is_authored(scene.story))
    if is_open_play and (asked := _IS_THERE.match(text)):
        verb = "Are" if asked[1].strip().lower() == "are" else "Is"
        return Part("yesno", f"{verb} there {asked[2]}?", who)
    if is_open_play and (asked := _WONDERING.fullmatch(text)):
        return Part("open", f"{asked[1].capitalize()}{asked[2]}?", who)
    if who and _TO_A_COMPANION.fullmatch(text) and is_open_play and not _BIDDEN.fullmatch(text):
        theirs = f"{who} is yours to play. To answer, begin with “{who}:”."
        return Part("say", text, actions=(Action("refrain", quote=text, arguments=theirs),))
    if scene.world.fight and (bystander := _bystander_bidden(scene, text)):
        why = f"{bystander.name} is not one of the party, and takes no part in the fight."
        return Part("say", text, actions=(Action("refrain", quote=text, arguments=why),))
    if _MUSING.match(text):
        return Part("muse", text, who)
    return Part("say", text, who) if is_open_play and _is_a_request(scene, text) else None


def _bystander_bidden(scene: Scene, text: str) -> Person | None:
    """In "Col, hit him!", it is not the speaker who hits anyone."""
    name, _, order = text.strip('"“”').partition(", ")
    person = referents.best(name, reach.company(scene.story)) if name.istitle() else None
    is_a_foe = any(name in foe for foe in scene.ruleset.foes(scene.world))
    is_only_that = not (subjects.says_i_or_we(order) or re.search(r"[.!?] \w", order))
    return person if order and is_only_that and not is_a_foe else None


def _is_a_request(scene: Scene, text: str) -> bool:
    """In the middle of a talk, "can we get half up front?" is put to the other side."""
    story, (may, who, verb, *rest) = scene.story, [*text.lower().split(), "", "", ""]
    is_in_talk = any(person.id == story.listener for person in reach.company(story))
    is_in_talk &= may in ("can", "could", "may") and who in ("i", "we")
    is_a_move = rest[:1] and rest[0] in ("out", "to", "into", "in", "past", "closer", "up", "away")
    is_a_favour = verb in ("get", "have", "stay", "come") and not is_a_move and "look" not in rest
    return is_in_talk and is_a_favour


def bidden(scene: Scene, text: str, who: str) -> str:
    """ "Tam, can you climb it?" or "Can Tam climb it?" as Tam's own deed.

    An adventure's people are spoken to instead.
    """
    if (asked := _MAY_THEY.fullmatch(text)) and asked[1] in scene.story.party:
        return f"{asked[1]} tries to {asked[2]}"
    is_ours = who and not scene.story.the(scene.story.party[who], Person).has("authored")
    found = _BIDDEN.fullmatch(text) if is_ours and not scene.world.fight else None
    return f"I {found[1]}" if found else ""


def as_a_deed(scene: Scene, text: str) -> str:
    """ "Can I climb it?" as "I climb it", unless it is put to someone."""
    if (errand := _FETCHES.search(text)) and referents.best(errand[2], _places(scene), 0.95):
        text = _FETCHES.sub(r"go to \2 and \1", text)
    for idiom, plainly in () if QUOTED.search(text) else _PLAINER:
        text = idiom.sub(plainly, text)
    if (go := _HAS_A_GO.search(text)) and (verb := plain_verb(go[2])):
        text = _HAS_A_GO.sub(f"{'tries' if go[1] == 'has' else 'try'} to {verb}", text)
    if (tried := _TRIES.search(text)) and referents.best(tried[1], _places(scene), 0.95):
        text = f"{text[: tried.start()]}I go to {text[tried.start(1) :]}"
    if not (asked := _MAY_I.match(text)):
        return text
    if "," in text and referents.best(asked[2].rpartition(",")[2], reach.company(scene.story)):
        return text
    is_speech = hearers.addressed(scene.story, text) and not grammar.plain_verb(asked[2].split()[0])
    return text if is_speech and "," in text else f"{'I' if asked[1] in 'iI' else 'we'} {asked[2]}"


def _places(scene: Scene) -> list[Place]:
    return [scene.story.the(key, Place) for key in ways.on_the_map(scene.story)]


def as_a_question(scene: Scene, part: Part) -> Part | None:
    """ "See if the clock is working" asks whether it is. What someone here knows is for them."""
    story = scene.story
    found = _SEE_IF.fullmatch(grammar.from_the_verb(part.text, story.party))
    if not found or scene.world.fight or part.kind == "search":
        return None
    claim = re.sub(r"\b(\w*(?:one|body)|there|it|he|she)['’]s\b", r"\1 is", found[1])
    is_of_company = referents.mentioned(claim, reach.company(story)) or re.match(
        r"(?:he|she|they)\b", claim
    )
    is_written = part.kind == "look" and part.thing and plot.is_authored(story)
    if (part.kind in ("say", "press") and is_of_company) or is_written:
        return None
    turned = re.fullmatch(r"(.+?) (is|are|was|were) (.+)", claim)
    text = f"{turned[2].title()} {turned[1]} {turned[3]}?" if turned else f"Is it so that {claim}?"
    return Part("yesno", text, part.who)
