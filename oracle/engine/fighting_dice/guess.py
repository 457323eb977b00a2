"""The house GM's rulings, from its reading of the player's words and from the fight so far."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Any

from oracle.engine.fighting_dice import equipped, means
from oracle.engine.fighting_dice.book import Book
from oracle.engine.fighting_dice.rulings import Effect, HeroRuling, Prospect
from oracle.engine.fighting_dice.state import (
    BLINDED,
    Feat,
    Hero,
    State,
    fight_of,
    kind_of,
    opponent,
    standing,
)
from oracle.engine.names import capital, the
from oracle.engine.reading import Deed, Intent, Reader, Reading

_ATTACKS: tuple[Intent, ...] = ("brawl", "strike", "sweep", "engage", "challenge")
_OPENINGS: tuple[Intent, ...] = ("trick", "vantage")
_NEVER_BLOWS: tuple[Intent, ...] = ("retreat", "heal", "douse", "trick", "vantage")
_ENDS_IT = re.compile(
    r"\b(truce|peace|surrender|yield|quit|parley|bargain|deal|bribe|spare|mercy|leave|go home"
    r"|let(s)? (us|me)|stand down|back (off|down)|call (it|them) off|give up|in (return|exchange)"
    r"|flee|away|off|begone|one more|stop)\b",
    re.IGNORECASE,
)
_GETS_AWAY = re.compile(r"\b(flee|escape|run|bolt|get (out|away))", re.IGNORECASE)
_ALIKE = 0.6


@dataclass(frozen=True, slots=True)
class _Call:
    """One action in a fight, with all that bears on it."""

    book: Book
    world: State
    hero: Hero
    deed: Deed
    reading: Reading
    read: Reader

    def rulings(self) -> Iterator[HeroRuling]:
        intent = self.reading.intents[0]
        if self.reading.effort == "impossible" and not self.is_a_battle_of_wills():
            yield self.rule("other", "fails", "That is beyond them.")
        if intent in _ATTACKS or self.is_a_battle_of_wills():
            yield from self.attack()
        yield self.anything_else(intent)
        if intent not in _ATTACKS and set(self.reading.intents[:3]) & set(_ATTACKS):
            yield from self.attack()

    @property
    def foe(self) -> str:
        """The one named; else the one that this character was last at; else the largest."""
        feats = reversed(fight_of(self.world).feats)
        earlier = (f.target for f in feats if f.who == self.hero.name and f.target)
        at_hand = next((kind for kind in earlier if kind in self.deed.foes), None)
        attacking = self.reading.intents[0] in _ATTACKS
        return opponent(self.world, self.reading.foe or (at_hand if attacking else None))

    def armed(self, attacking: bool) -> tuple[bool, str | None]:
        """An attack is judged by what it uses. For anything else, all the gear counts."""
        kind = kind_of(self.book, self.world, self.foe)
        used = (self.deed.text, self.reading.item) if attacking else ("", None)
        able, weapon = means.against(self.book, self.hero, self.foe, kind, *used)
        settled = equipped.by_rule(self.book, self.world, self.hero, kind.nature)
        return able if settled is None else settled, weapon

    def rule(self, effect: Effect, prospect: Prospect, reason: str, **more: Any) -> HeroRuling:
        able, weapon = self.armed(attacking=effect == "fight")
        usual = {"equipped": able, "weapon": weapon, "target": self.reading.foe}
        call = {"effect": effect, "prospect": prospect, "reason": reason}
        return HeroRuling.model_validate(call | usual | more)

    def is_a_battle_of_wills(self) -> bool:
        """Against a nightmare or a prejudice, an argument is a blow."""
        nature, intent = standing(self.world)[self.foe].nature, self.reading.intents[0]
        if nature not in self.book.hero.powers or not self.armed(attacking=False)[0]:
            return False
        if nature == "death" and intent == "parley":
            return False
        return intent not in _NEVER_BLOWS and not (self.reading.ally and intent == "aid")

    def attack(self) -> Iterator[HeroRuling]:
        foe, (able, weapon) = self.foe, self.armed(attacking=True)
        if not able:
            reason = self.why_not(weapon)
            yield self.rule("other", "fails", reason, equipped=False, weapon=weapon, target=foe)
        elif not self.hero.fd:
            reason = f"With no FD, {self.hero.name} can fend {the(foe)} off, but not fell it."
            yield self.rule("other", "risky", reason, target=foe)
        else:
            opening = self.opening()
            if opening:
                yield self.rule("fight", "works", opening, target=foe)
            reason = "is dangerous even so" if opening else "fights back"
            yield self.rule("fight", "risky", f"{capital(the(foe))} {reason}.", target=foe)

    def why_not(self, weapon: str | None) -> str:
        foe, kind = the(self.foe), kind_of(self.book, self.world, self.foe)
        if power := self.book.hero.powers.get(kind.nature):
            return f"Nobody can fight {foe} without {equipped.title(power)}."
        bane = means.weaknesses(self.book, self.foe, kind)[:1] if kind.nature == "uncanny" else []
        wanted = f"{capital(bane[0])} might." if bane else "A real weapon would."
        return f"{capital(the(weapon)) if weapon else 'That'} will not hurt {foe}. {wanted}"

    def opening(self) -> str:
        """The established advantage that makes this attack sure, in words, if there is one."""
        fight, foe = fight_of(self.world), self.foe
        if self.reading.effort == "hard" or BLINDED in self.hero.conditions:
            return ""
        if fight.foes[foe].blinded:
            return f"{capital(the(foe))} is blinded."
        helpless = means.mentions(f"{foe} {self.deed.text}", self.book.means.helpless)
        if helpless and not fight.feats:
            return f"{capital(the(foe))} is in no state to fight back."
        for at, feat in reversed(list(enumerate(fight.feats))):
            if feat.effect == "fight":
                break
            fresh = not any(_alike(feat.text, old.text) for old in fight.feats[:at] if old.worked)
            if feat.worked and feat.target in (None, foe) and fresh and self.opens(feat):
                return f"{feat.who} has made an opening."
        return ""

    def opens(self, feat: Feat) -> bool:
        """A risk that was run to wrong-foot the foe. A free action earns nothing."""
        intent = self.read(replace(self.deed, text=feat.text, actor=feat.who)).intents[0]
        return feat.prospect == "risky" and intent in (*_OPENINGS, "aid")

    def anything_else(self, intent: Intent) -> HeroRuling:
        if self.ends_it(intent):
            return self.rule("other", "risky", "If it works, the fighting stops.", ends=True)
        only_words = intent == "aid" and re.match(
            r"(i )?(yell|shout|call|tell|warn)", self.deed.text, re.IGNORECASE
        )
        if only_words or (self.reading.effort == "automatic" and intent != "parley"):
            return self.rule("other", "works", "No foe can stop that.")
        if any(_alike(self.deed.text, f.text) for f in fight_of(self.world).feats if f.worked):
            return self.rule("other", "risky", "They have seen that trick before.")
        sets_up = intent in (*_OPENINGS, "aid")
        reason = "If it works, it makes an opening." if sets_up else "The foes will not stand by."
        return self.rule("other", "risky", reason)

    def ends_it(self, intent: Intent) -> bool:
        """Terms end a fight when they are put to its leader, and flight when nobody stays."""
        if intent == "retreat":
            return len(self.world.up) == 1 and bool(_GETS_AWAY.search(self.deed.text))
        to_leader = self.foe == opponent(self.world, None)
        terms = intent == "scare" or (intent == "parley" and _ENDS_IT.search(self.deed.text))
        return to_leader and bool(terms)


def guesses(
    book: Book, world: State, hero: Hero, deed: Deed, reading: Reading, read: Reader
) -> Iterator[HeroRuling]:
    if standing(world):
        yield from _Call(book, world, hero, deed, reading, read).rulings()
    else:
        yield _at_peace(hero, reading)


def _at_peace(hero: Hero, reading: Reading) -> HeroRuling:
    prospect: Prospect = "risky"
    reason = "It could go either way."
    if reading.effort == "impossible":
        prospect, reason = "fails", "That is beyond them."
    elif reading.effort == "automatic":
        prospect, reason = "works", "Nothing stands in the way."
    elif reading.effort == "easy" and not hero.injuries and (reading.tag or not reading.risky):
        prospect, reason = "works", f"{reading.tag or 'Luck'} favours it."
    danger = reading.risky and prospect == "risky"
    return HeroRuling(
        effect="other", prospect=prospect, weapon=reading.item, danger=danger, reason=reason
    )


def _alike(one: str, other: str) -> bool:
    ours, theirs = (set(re.findall(r"\w{4,}", text.lower())) for text in (one, other))
    return bool(ours and theirs) and len(ours & theirs) >= _ALIKE * min(len(ours), len(theirs))
