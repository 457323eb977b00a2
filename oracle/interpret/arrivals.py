"""The player's own prose, where it has foes attack: "Three wolves leap at us from the trees"."""

import re
from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from oracle.actions import sketches
from oracle.engine import changes
from oracle.engine.amounts import amount
from oracle.engine.entities import HERE
from oracle.engine.keywords import person_called
from oracle.engine.names import find, plural, singular
from oracle.engine.patterns import lazy_regex
from oracle.gm.house.retelling import plain_verb
from oracle.interpret import fixtures, matching, prose, referents, subjects
from oracle.interpret.scene import Part, Scene
from oracle.interpret.thesaurus import entry
from oracle.world import plot, reach, scenery, sorts

_US = r"(?:us|me|(?:the|our) (?:party|camp|group)|PARTY)\b"
_NOBODY_ELSE = (
    rf"(?= {_US}(?! with an? )|\W*$|,| (?:and|with|from|out|in|across|down|up|through|at once)\b)"
)
_ATTACKS = (
    rf"\b(?:(?:attack|charge|ambush|strike|pounce|lunge)(?:e?s|ing)?|opens? fire){_NOBODY_ELSE}"
    rf"|\b(?:jump|rush|surround|swarm|assault|mob|corner|board)(?:e?s)? {_US}"
    r"|\b(?:charge|lunge|leap|spring|fire|shoot|swing|swoop|pounce|firing|shooting)s? "
    rf"(?:\w+ )?(?:at|on) {_US}"
    rf"|\b(?:come|rush)(?:e?s)? (?:\w+ )?at {_US}"
    r"|\bdraws? (?:steel|(?:their |his |her |a )?(?:sword|blade|weapon|kni[fv]e|gun|pistol)s?)"
    r"|\b(?:guns blazing|(?:steel|\w+s) (?:drawn|bared|levell?ed)|(?:to|the) attack"
    r"|swarms? (?:over|aboard)|roll (?:for )?initiative)\b"
)
_HARMLESS = "look|star|glar|glanc|peer|smil|grin|wav|nod|wink|laugh|shout|yell|point|bark|growl"
_CLOSES_IN = (
    r"\b(?:rush|come|fall|drop|set|turn|go|dive|run|fly|flie|bear|close|advance|descend|lurch"
    rf"|shamble|hurl|throw|leap|spring)(?:e?s|ing)?\b[\w ]{{0,40}}? (?:at|on|upon|for) {_US}"
    rf"|^(?!.*\b(?:{_HARMLESS})).* at {_US}"
    r"|\b(?:jump|leap|burst|rush|spring|drop|pour|storm|swarm|crash|charge)s? .*"
    r"(?:!|\b(?:snarling|howling|(?:with|swinging|waving|brandishing) (?:\w+ ){0,2}"
    r"(?:club|cudgel|knive|sword|axe|blade|spear|gun|pistol|rifle|cutlasse|dagger)s?\b))"
)
"""An attack only if it is said of a kind that fights: a messenger may come for us too."""
_SET_UPON = lazy_regex(
    r"(?:we|i)(?: are|['’]re| am|['’]m| get) (?:\w+ly )?"
    r"(?:attacked|ambushed|jumped|set upon|charged|boarded|rushed)(?: \w+){0,4}? by (.+)",
    re.IGNORECASE,
)
_LEAD_IN = lazy_regex(
    r"^(?:(?:suddenly|then|now|and|but|just then|all at once|without warning),? |"
    r"(?:from|out of|through) [\w ]{1,40}? (?:come|burst|step|leap|crawl|pour|charge)s? |"
    r"(?:as|while|when|before|from|out of|with|at|in|on) [^,]{1,60}, )+",
    re.IGNORECASE,
)
_NOT_NOW = lazy_regex(
    r"[?\"“]|\b(?:if|not|never|no|might|may|could|would|will|sometimes|often|usually|always|said"
    r"|says?|about to|ready to|going to|each other)\b|n['’]t\b",
    re.IGNORECASE,
)
_BAND = lazy_regex(
    r"(?:(?:an?|the) (?:\w+ )?(?:pack|band|gang|group|mob|horde|swarm|squad|patrol|crowd|handful"
    r"|bunch|troop|flock|party) of|some|several|a few|more|many) ",
    re.IGNORECASE,
)
_WITH_MORE = lazy_regex(r"^,? with (?:\d+|two|three|four|five|six) ")
_THEY = lazy_regex(r"(?:they|it|he|she) ", re.IGNORECASE)
_FIGHTS_BACK = lazy_regex(r"\b(?:attack|charge|shoot|stab|slash|lunge|punch|opens? fire)")
_MOST, _LONGEST = 30, 800


class Arrival(NamedTuple):
    before: str
    """What the party does first, still to be read."""
    parts: list[Part]


def read(scene: Scene, text: str) -> Arrival | None:
    """The prose is kept as written, and the fight begins. In a fight, only more foes can come."""
    world = scene.world
    if plot.is_authored(scene.story) or not world.up or len(text) > _LONGEST:
        return None
    sentences = prose.sentences(text)
    for at, sentence in enumerate(sentences):
        end = at + 1 + bool(_THEY.match("".join(sentences[at + 1 : at + 2])))
        after = " ".join(sentences[end:])
        is_answered = _is_ours(scene, after) and _FIGHTS_BACK.search(after)
        told = " ".join((_LEAD_IN.sub("", sentence), *sentences[at + 1 : end]))
        if not (foes := _attackers(scene, told, bool(is_answered))):
            continue
        before = " ".join(sentences[:at]) if _is_ours(scene, sentences[0]) else ""
        own = " ".join(sentences[at if before else 0 : end if _is_ours(scene, after) else None])
        part = Part("write", own, guessed=False)
        action = part.action("write", given=(*_fixtures(scene, own), changes.Fight(foes)))
        parts = [replace(part, actions=(action,), apart=True)]
        if _is_ours(scene, after):
            who = subjects.subject_of(world, after) or world.lead().name
            parts.append(Part("attempt", after, who, when="fighting", apart=True))
        return Arrival(before, parts)
    return None


def _is_ours(scene: Scene, text: str) -> bool:
    return bool(subjects.subject_of(scene.world, text) or re.match(r"(?i)(?:i|we)\b", text))


def _attackers(scene: Scene, text: str, is_answered: bool) -> tuple[str, ...]:
    """`is_answered` is that the party goes on to attack them."""
    if _NOT_NOW.search(text):
        return ()
    if passive := _SET_UPON.fullmatch(text):
        return tuple(foes_in(scene, passive[1]))
    if scene.world.fight:
        is_more = re.match(r"(?i)(?:\w+ )?(?:more|another)\b", text)
        return tuple(foe for foe in foes_in(scene, text) if _fights(scene, foe)) if is_more else ()
    names = "|".join(map(re.escape, scene.story.party))
    attacks, closes_in = (
        re.search(cue.replace("PARTY", names), text, re.IGNORECASE)
        for cue in (_ATTACKS, _CLOSES_IN)
    )
    if not (attacks or closes_in or is_answered):
        return ()
    foes = tuple(foes_in(scene, text))
    return foes if attacks or is_answered or any(_fights(scene, foe) for foe in foes) else ()


def _fixtures(scene: Scene, text: str) -> Iterator[changes.Add]:
    known = {sorts.noun_in(thing.name) for thing in reach.in_reach(scene.story)}
    for noun, name in {sorts.noun_in(name): name for name in fixtures.named_in(text)}.items():
        if noun not in known and scenery.is_a_fixture(noun):
            yield sketches.scenery(scene.story, name, HERE)


def foes_in(scene: Scene, text: str) -> Iterator[str]:
    """Those that open the sentence: "an ogre and two bandits", each as `changes.Fight` takes it."""
    for phrase in re.split(r",? (?:and|with|led by) |, |\. ", text.strip(" .!")):
        is_a_band = bool(_BAND.match(phrase))
        phrase = _BAND.sub("", phrase, count=1)
        told = amount(phrase)
        words = re.sub(
            r"^(?:the|his|her|its|their|more) ", "", told.unit if told else phrase, flags=re.I
        )
        name, is_last = _name_in(scene, words.split(), is_bare=words == phrase and not is_a_band)
        if not name:
            return
        here = referents.best(name, reach.company(scene.story)) if not told else None
        if person := here or (None if told else person_called(scene.story, name)):
            yield person.id
        elif told and 0 < told.count <= _MOST:
            yield f"{told.count} {singular(name.lower())}"
        else:
            kind = singular(name.lower())
            yield f"{4 if is_a_band else 1 if kind == name.lower() else 3} {kind}"
        if is_last and not _WITH_MORE.search(text.partition(phrase)[2][:20]):
            return


def _fights(scene: Scene, name: str) -> bool:
    word = name.rpartition(" ")[2]
    families = scene.tables()["fights"]["families"].values()
    is_listed = any(singular(word.lower()) in row["words"].split() for row in families)
    return is_listed or bool(find(word, scene.ruleset.bestiary(scene.world), prefix=False))


def _name_in(scene: Scene, words: list[str], is_bare: bool) -> tuple[str, bool]:
    """The words up to a creature's noun, and whether the sentence goes on from there."""

    def is_a_creature(word: str) -> bool:
        is_known = _fights(scene, word) or person_called(scene.story, word)
        return bool(is_known) or matching.sort_of(word) in ("person", "animal")

    length = 0
    for at, word in enumerate(words[:4]):
        is_a_verb = bool(plain_verb(word.lower())) and not word.endswith(("ed", "ing"))
        was_plural = length == at > 0 and singular(words[at - 1]) != words[at - 1]
        is_small = not matching.words_of(word) or word.lower() in ("i", "we", "he", "she", "they")
        if word in scene.story.party or is_small or was_plural or (length and is_a_verb):
            break
        if is_a_creature(word) or (word.isalpha() and not entry(word.lower()) and word.islower()):
            length = at + 1
        elif is_a_verb and (is_bare or at):
            break  # It is an order, or the subject was no creature.
    # The last word of a name is its kind, and the one before says which sort.
    name = " ".join(words[max(length - 2, 0) : length])
    bestiary = scene.ruleset.bestiary(scene.world)
    for each in (name, name.rpartition(" ")[2]) if name else ():
        if kind := find(each, bestiary, prefix=False):
            return plural(kind) if singular(name) != name else kind, len(words) > length
    return name, len(words) > length
