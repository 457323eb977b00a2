"""All that a phrase may say about one fact: its slots, and the traits that choose phrases."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from oracle.engine import stunt_cues
from oracle.engine.dice import Stream
from oracle.engine.families import family_of
from oracle.engine.names import bare, is_proper, plural, singular
from oracle.engine.patterns import lazy_regex
from oracle.engine.pronouns import pronoun_in
from oracle.engine.reading import Deed
from oracle.engine.telling import NarrationFact
from oracle.gm.house import grammar
from oracle.gm.house.mentions import Noun, is_plural
from oracle.gm.house.reader import read
from oracle.gm.house.retelling import Retold, plain_verb, retell
from oracle.shipped import read_folder
from oracle.world import scenery

_NOUNS = (
    "who", "foe", "ally", "enemy", "other", "leader", "name", "feature", "source", "fire", "wreck",
)  # fmt: skip
_ONE_OF = ("attack", "feature", "fire", "wreck")
_BARE_PRONOUNS = {"her": "she", "him": "he", "them": "they", "it": "it"}
_ROLE = lazy_regex(r"(?:An?|The) ((?:[a-z-]+ ){0,2}?[a-z-]+)(?:[,.]|$| (?:who|with|in|from|and)\b)")
_SINGLED_OUT = lazy_regex(r"\b(?:one|nearest|closest|him|its)\b")
_ONE_AMONG = lazy_regex(
    r"\b(?:one of|first|last|\w+est|leader|past|between|among|dodges?|ignores?)\b"
)
_SOCIAL = ("talking", "threats", "accusing", "taunting")
_STRUCK = ("slay", "stun", "wound")
_HARMLESS = ("edge_self", "gains_ground")
_DECISIVE = ("strike", "sweep", "scare")
_TACKLE = ("rope", "chain", "cable", "line", "wire")
_SHORT = 70


@dataclass(slots=True)
class Material:
    slots: dict[str, str | Noun]
    traits: set[str]
    retold: Retold = field(default_factory=Retold)


class Gatherer:
    """One for each paragraph, so that "the troll" is the same noun throughout it."""

    def __init__(self, words: Mapping[str, Any], picks: Stream) -> None:
        self._words, self._picks = words, picks
        self._nouns: dict[str, Noun] = {}

    def gather(self, fact: NarrationFact) -> Material:
        given = dict(fact.slots)
        for name in _ONE_OF:
            given[name] = self._picks.pick(given[name].split("|")) if given.get(name) else ""
        others = [f for f in fact.slots.get("feature", "").split("|") if f != given["feature"]]
        given["cover"] = others[0] if others else ""
        given["claim"] = grammar.claim(given.get("question", ""), given.get("answer") == "yes")
        found = Material({k: v for k, v in given.items() if v}, {*fact.traits, fact.kind})
        for name in _NOUNS:
            if given.get(name):
                found.slots[name] = self._noun(given[name], fact, found if name == "foe" else None)
        if isinstance(met := found.slots.get("name"), Noun):
            met.pronoun = fact.pronouns.get(met.text) or fact.pronouns.get(bare(met.text), "")
        if isinstance(who := found.slots.get("who"), Noun):
            self._add_weapon(found, given.get("gear", ""))
            _add_about(found, who, given)
            self._add_deed(found, fact, who)
        return found

    def _noun(self, text: str, fact: NarrationFact, foe_of: Material | None) -> Noun:
        is_many, pronoun = is_plural(text), fact.pronouns.get(text, "" if is_proper(text) else "it")
        if foe_of:
            foe_of.traits.add("many" if is_many else "one")
        if foe_of and " and " not in text:
            families = read_folder("story")["fights"]["families"]
            family = family_of(families, text)
            foe_of.traits |= {family, *families[family]["traits"].split()}
            if family == "person" and text not in fact.pronouns:
                stated = pronoun_in(f"{text} {fact.deed}")
                pronoun = stated or ("" if is_proper(text) else "he")
        if foe_of and not is_many and _SINGLED_OUT.search(fact.deed):
            text = re.sub("^an? ", "the ", text)
        noun = Noun(text, is_many, pronoun, distinct=fact.kind.startswith(_STRUCK))
        noun.one_of_many = bool(fact.deed and foe_of and re.match("an? ", text) and not is_many)
        definite = is_proper(text) or text.startswith("the ")
        return self._nouns.setdefault(text, noun) if definite else noun

    def _add_weapon(self, found: Material, gear: str) -> None:
        for item in (item for item in gear.split("|") if item and "(broken)" not in item):
            words = [singular(word) for word in re.findall(r"\w+", item.lower())]
            if "shield" in words:
                found.slots["shield"] = bare(item)
            for family, names in self._words["weapons"].items():
                if (
                    "weapon" not in found.slots
                    and words[-1:]
                    and words[-1].endswith(tuple(names.split()))
                ):
                    found.slots["weapon"] = bare(item)
                    found.traits |= set(family.split())

    def _add_deed(self, found: Material, fact: NarrationFact, who: Noun) -> None:
        text = _with_the_foe_named(fact.deed, found.slots.get("foe"))
        if found.slots.get("foe") and not fact.fell:
            # "So they slide off the roof" is what the player hoped for, and the dice say less.
            text = re.sub(r",? so (?:that )?(?:they|he|she|it) (?!can\b).*", "", text)
        if stunt_cues.is_a_capture(text):
            found.traits.add("capture")
        if fact.kind in _HARMLESS and _means_more(fact.deed, who, found.slots.get("foe")):
            found.traits.add("falls_short")
        if _is_at_many(text, found.slots.get("foe")):
            found.traits.add("overreach")
        retold = found.retold = retell(text, who.text, who.pronoun)
        talks = set(retold.verbs) & set(self._words["english"]["talking"].split())
        if fact.kind.startswith("parley") and not (talks or text.startswith(f"{who.text} ")):
            # The words after `/parley` are the terms themselves.
            speech = fact.deed.strip(' "“”')
            closed = speech + ("" if speech.endswith((".", "!", "?")) else "!")
            found.slots |= {"speech": closed[:1].upper() + closed[1:]} if speech else {}
            found.traits |= {"spoken"} if speech else set()
            found.retold = Retold()
            return
        if not retold.does:
            if words := fact.deed.strip(' ."“”'):
                found.slots["words"] = words
                found.traits.add("verbatim")
                if who.text in words and not re.search(r"(?i)\b(?:i|my|me|we|our|us)\b", words):
                    found.traits.add("third_person")
            return
        found.slots["told"] = retold.does
        if retold.deed:
            found.slots["deed"] = retold.deed
        if not retold.head and not retold.everyone and retold.deed and ". " not in retold.does:
            found.slots["does"] = retold.does
        simple = len(retold.does) < _SHORT and not re.search(r",| and | then ", retold.does)
        found.traits.add("short" if simple and "does" in found.slots else "long")
        if "“" in retold.head + retold.does:
            found.traits.add("spoken")
        arrives = re.search(r"\b(?:onto|into|through|across|over|off|down)\b", retold.does)
        if set(retold.verbs) <= set(self._words["english"]["efforts"].split()) and not arrives:
            found.traits.add("effort")
        self._add_kind_of_deed(found, retold)

    def _add_kind_of_deed(self, found: Material, retold: Retold) -> None:
        """The last verb says what the deed is: to draw and fire is to shoot."""
        said = f" {retold.deed or retold.does} ".lower()
        if re.search(self._words["english"]["final"], said):
            found.traits.add("final")
        lit = [word for word in ("alight", "fire") if word in said]
        verb, thing = retold.verbs[-1], retold.objects[-1]
        noun = singular(thing.lower().rpartition(" ")[2])
        for kind, cues in self._words["deeds"].items():
            if {verb, *(f"{verb}:{word}" for word in (noun, *lit))} & set(cues.split()):
                found.traits.add(_as_done_to(kind, noun, said.rpartition(verb)[2], found))
                if thing:
                    found.slots["thing"] = _thing(thing, kind in _SOCIAL)
                return


def _means_more(text: str, who: Noun, foe: str | Noun | None) -> bool:
    kinds = (singular(bare(foe.text)),) if isinstance(foe, Noun) else ()
    return bool(kinds) and read(Deed(text, who.text, foes=kinds)).intents[0] in _DECISIVE


def _is_at_many(text: str, foe: str | Noun | None) -> bool:
    """The deed was aimed at several of a kind, and the dice speak of one."""
    if not isinstance(foe, Noun) or foe.plural or is_proper(foe.text):
        return False
    kind = foe.text.rpartition(" ")[2]
    many = re.search(rf"\b{re.escape(plural(kind))}\b(?!['’])", text)
    return bool(many) and plural(kind) != kind and not _ONE_AMONG.search(text)


def _as_done_to(kind: str, noun: str, rest: str, found: Material) -> str:
    """To throw a foe is to grapple, and to strike or shoot the furniture is to break it."""
    if kind == "casting" and (noun in _TACKLE or noun == "net"):
        return "throwing"
    sides = (found.slots.get(name) for name in ("foe", "enemy", "leader"))
    named = " ".join(side.text for side in sides if isinstance(side, Noun))
    if not named:
        return kind
    foes = {*map(singular, named.lower().split()), "him", "one", "leader"} - {
        "the",
        "a",
        "an",
        "and",
    }
    if noun in foes or rest.startswith((" one ", "s one ")):
        return "grappling" if kind in ("throwing", "forcing") else kind
    aimed_at = map(singular, re.findall(r"\w+", re.split(r" (?:so|to|while) ", rest)[0]))
    if kind == "throwing" and noun in ("lever", "switch", "bolt"):
        return "forcing"
    is_wielded = rest.startswith((" his ", " her ", " my ", " their "))
    if (
        foes.isdisjoint(aimed_at)
        and not is_wielded
        and (scenery.is_a_fixture(noun) or noun in _TACKLE)
    ):
        return {"striking": "breaking", "shooting": "sniping"}.get(kind, kind)
    return kind


def _thing(text: str, person: bool) -> Noun:
    if text in _BARE_PRONOUNS:
        return Noun(text, text == "them", _BARE_PRONOUNS[text])
    return Noun(text, is_plural(text), "" if person or is_proper(text) else "it")


def _with_the_foe_named(text: str, foe: str | Noun | None) -> str:
    """ "I stab it" as "I stab the troll", since a paragraph cannot open on "it"."""
    has_its_noun = (
        r"\b(?:the|an?|my|his|her|some|two|three|both)\b.*\b(?:it|him|them)\b|\bwith (?:it|them)\b"
    )
    if not isinstance(foe, Noun) or re.search(has_its_noun, text):
        return text
    pronouns = "them(?! all)" if foe.plural else "it|him"
    return re.sub(rf"^([^\"“]*?\w) (?:{pronouns})\b(?!['’])", lambda m: f"{m[1]} {foe.text}", text)


def _add_about(found: Material, who: Noun, given: Mapping[str, str]) -> None:
    """ "A ferry guard who never runs." gives a role, and an aside to follow the name."""
    about = re.split(r"(?<=[.!?;])\s", given.get("about", "").strip())[0].rstrip(".!;")
    first = about.partition(" ")[0].lower()
    if not about or len(about) > 90 or re.search(r"\b(?:I|my|me)\b|\d", about):
        return
    aside = about[0].lower() + about[1:]
    if first in ("a", "an", "the", "once"):
        found.slots["aside"] = aside
    elif first == grammar.agreeing(plain_verb(first) or "be"):
        found.slots["aside"] = f"who {aside}"
    role = _ROLE.match(about)
    if role and role[1].split()[-1] not in f"{given.get('foe')} {given.get('enemy')}":
        who.role = f"the {role[1]}"
