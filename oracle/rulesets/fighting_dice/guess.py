"""The house GM's rulings, from its reading of the player's words and from the fight so far."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

from oracle.engine.names import capital, the
from oracle.engine.reading import Deed, Intent, Reader, Reading
from oracle.engine.world import fight_of
from oracle.rulesets import fiction
from oracle.rulesets.bestiary import kind_of
from oracle.rulesets.fighting_dice import cues, equipped, means
from oracle.rulesets.fighting_dice.rulebook import FoeKind, Rulebook
from oracle.rulesets.fighting_dice.rulings import Effect, HeroRuling, Prospect
from oracle.rulesets.fighting_dice.state import (
    BLINDED,
    Feat,
    Hero,
    State,
    counts,
    opponent,
    standing,
)

_ATTACKS: tuple[Intent, ...] = ("brawl", "strike", "sweep", "engage", "challenge")
_NO_HEALING = "It eases the pain, but HP comes back only with rest or a potion."
_ONLY_ONE = "One action takes down one foe, however many it is aimed at."
_OPENINGS: tuple[Intent, ...] = ("trick", "vantage", "aid", "challenge")


@dataclass(frozen=True)
class _Call:
    """One action in a fight, with all that bears on it."""

    book: Rulebook
    world: State
    hero: Hero
    deed: Deed
    reading: Reading
    read: Reader

    def rulings(self) -> Iterator[HeroRuling]:
        blow = self.is_an_attack() or self.is_a_battle_of_wills() or self.uses_its_weakness()
        if self.reading.effort == "impossible" and not self.is_a_battle_of_wills():
            yield self.rule("other", "fails", "That is beyond them.")
        if blow:
            yield self.attack()
        # A second ruling is offered only if the words could be taken the other way.
        intents = self.reading.intents[:2]
        more = set(self.reading.intents[:3]) - {*_ATTACKS, "other"}
        mixed = cues.TWO_DEEDS.search(self.deed.text) and more
        if not blow or mixed or intents[0] not in _ATTACKS:
            yield self.anything_else(intents[0])
        if not blow and set(intents) & set(_ATTACKS):
            yield self.attack()

    @cached_property
    def foe(self) -> str:
        """The one named. An attack that names none goes where it last did, or where it can hurt."""
        if self.reading.foe or not self.is_an_attack():
            return opponent(self.world, self.reading.foe)
        feats, foes = reversed(fight_of(self.world).feats), standing(self.world)
        earlier = [f.target for f in feats if f.who == self.hero.name and f.target in foes]
        able = (kind for kind in (*earlier, *foes) if kind and self.armed(kind, attacking=True)[0])
        return opponent(self.world, next(able, None))

    @property
    def kind(self) -> FoeKind:
        return kind_of(self.book, self.world, self.foe)

    def armed(self, foe: str, *, attacking: bool) -> tuple[bool, str | None]:
        """An attack is judged by what it uses. For anything else, all the gear counts."""
        kind, item = kind_of(self.book, self.world, foe), self.reading.item
        used = (self.deed.text, item) if attacking else ("", None)
        able, weapon = means.against(self.book, self.hero, foe, kind, *used)
        if attacking and self.deed.uses_the_place and kind.nature == "mundane":
            able, weapon = True, None  # The place is the weapon.
        settled = equipped.by_rule(self.book, self.world, self.hero, kind.nature)
        drawn = attacking and kind.nature not in self.book.hero.powers
        drawn &= not (self.reading.showy and kind.nature == "mundane")  # A shove needs no sword.
        return able if settled is None else settled, weapon if drawn else item

    def rule(self, effect: Effect, prospect: Prospect, reason: str, **more: Any) -> HeroRuling:
        able, weapon = self.armed(self.foe, attacking=effect == "fight")
        usual = {"equipped": able, "weapon": weapon, "target": self.reading.foe}
        call = {"effect": effect, "prospect": prospect, "reason": reason}
        return HeroRuling.model_validate(call | usual | more)

    def is_an_attack(self) -> bool:
        intent = self.reading.intents[0]
        return intent in _ATTACKS and not (
            intent == "challenge" and cues.BAITS.search(self.deed.text)
        )

    def is_a_battle_of_wills(self) -> bool:
        """Against a nightmare or a prejudice, an argument is a blow."""
        nature, intent = self.kind.nature, self.reading.intents[0]
        if nature not in self.book.hero.powers or not self.armed(self.foe, attacking=False)[0]:
            return False
        if nature == "death":
            return intent in _ATTACKS or (intent == "parley" and not self.ends_it(intent))
        shuns = intent == "retreat" and cues.GETS_AWAY.search(self.deed.text)
        asks_around = intent == "search" and nature == "tide"
        return not (shuns or asks_around or (self.reading.ally and intent in ("aid", "heal")))

    def uses_its_weakness(self) -> bool:
        """Emptying a waterskin is no attack, unless it is over a fire elemental."""
        if self.kind.nature != "uncanny" or self.reading.intents[0] in ("retreat", "search"):
            return False
        banes = means.weaknesses(self.book, self.foe, self.kind)
        aimed = self.reading.foe or re.search(r"\b(at|on|over|onto) it\b", self.deed.text)
        return bool(aimed and means.mentions(self.deed.text, banes))

    def attack(self) -> HeroRuling:
        foe, (able, weapon) = self.foe, self.armed(self.foe, attacking=True)
        if not able:
            reason = self.why_not(weapon)
            return self.rule("other", "fails", reason, equipped=False, weapon=weapon, target=foe)
        if not self.hero.fd:
            reason = f"With no FD, {self.hero.name} can only hinder {the(foe)}."
            return self.rule("other", "risky", reason, target=foe)
        opening = self.opening()
        is_at_many = self.reading.intents[0] == "sweep" and counts(self.world)[foe] > 1
        only_one = f" {_ONLY_ONE}" if is_at_many else ""
        if opening and (hampered := self.hindrance()):
            reason = f"{hampered} So the opening is not enough.{only_one}"
            return self.rule("fight", "risky", reason, target=foe)
        if opening and self.kind.hd <= self.hero.fd:
            return self.rule("fight", "works", opening + only_one, target=foe)
        bodiless = self.kind.nature in self.book.hero.powers
        reason = "will not give way easily" if bodiless else "fights back"
        reason = "is too strong for an opening to be enough" if opening else reason
        return self.rule("fight", "risky", f"{capital(the(foe))} {reason}.{only_one}", target=foe)

    def hindrance(self) -> str:
        """Bad footing hampers an attack too, since here it can make no roll harder."""
        if why := fiction.hindrance(self.world, self.deed, self.reading):
            return why
        mark = self.world.arena.mark_on(self.hero.name)
        if self.deed.answers or (mark and mark.role == "position"):
            return ""
        return fiction.hindrance(self.world, self.deed, replace(self.reading, intents=("trick",)))

    def why_not(self, weapon: str | None) -> str:
        foe, kind = the(self.foe), self.kind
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
        if self.deed.helped:
            return self.deed.helped
        if fight.foes[foe].blinded:
            return f"{capital(the(foe))} is blinded."
        helpless = means.mentions(f"{foe} {self.deed.text}", self.book.means.helpless)
        if helpless and not fight.feats:
            return f"{capital(the(foe))} is in no state to fight back."
        for at, feat in reversed(list(enumerate(fight.feats))):
            if feat.effect == "fight":
                break
            fresh = not any(
                cues.alike(feat.text, old.text) for old in fight.feats[:at] if old.worked
            )
            if feat.worked and feat.target in (None, foe) and fresh and self.opens(feat):
                mark = self.world.arena.mark_on(foe) or self.world.arena.mark_on(self.hero.name)
                marked = mark and f"{fiction.marked(mark, counts(self.world))}."
                return marked or f"{feat.who} has made an opening."
        return ""

    def opens(self, feat: Feat) -> bool:
        """A risk that was run to wrong-foot the foe. A free action earns nothing."""
        intent = self.read(replace(self.deed, text=feat.text, actor=feat.who)).intents[0]
        is_marked = any(mark.role == "foe" for mark in self.world.arena.marks)
        return feat.prospect == "risky" and (intent in _OPENINGS or is_marked)

    def anything_else(self, intent: Intent) -> HeroRuling:
        if intent == "heal":
            patient = self.reading.ally or self.hero.name
            return self.rule("other", "risky", _NO_HEALING, comforts=patient)
        if self.ends_it(intent):
            aim = {} if intent == "retreat" else {"target": self.foe}
            return self.rule("other", "risky", "If it works, the fighting stops.", ends=True, **aim)
        only_words = intent == "aid" and re.match(
            r"(i )?(yell|shout|call|tell|warn)", self.deed.text, re.IGNORECASE
        )
        unopposed = self.reading.effort == "automatic" and intent != "parley"
        if only_words or (unopposed and not self.reading.foe):
            return self.rule("other", "works", "No foe can stop that.")
        if any(cues.alike(self.deed.text, f.text) for f in fight_of(self.world).feats if f.worked):
            return self.rule("other", "risky", "They have seen that trick before.")
        # An opening is worth promising only if someone could use it.
        sets_up = intent in _OPENINGS and any(h.fd >= self.kind.hd for h in self.world.up)
        reason = "It could make an opening." if sets_up else "The foes will not stand by."
        opens = "position" if intent == "vantage" else "trick" if intent in _OPENINGS else None
        if opens == "trick":
            reason = fiction.promise(self.world, self.deed.text, counts(self.world)) or reason
        return self.rule("other", "risky", reason, opens=opens)

    def ends_it(self, intent: Intent) -> bool:
        """Terms end a fight when they are put to its leader, and flight when nobody stays."""
        if intent == "retreat":
            return len(self.world.up) == 1 and bool(cues.GETS_AWAY.search(self.deed.text))
        to_leader = self.foe == opponent(self.world, None)
        can_be_scared = self.world.arena.band.mind != "mindless"
        terms = (intent == "scare" and can_be_scared) or (
            intent == "parley" and cues.ENDS_IT.search(self.deed.text)
        )
        return to_leader and bool(terms)


def guesses(
    book: Rulebook, world: State, hero: Hero, deed: Deed, reading: Reading, read: Reader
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
    ruling = HeroRuling(
        effect="other", prospect=prospect, weapon=reading.item, danger=danger, reason=reason
    )
    if reading.intents[0] == "heal" and prospect != "fails":
        return ruling.model_copy(
            update={"comforts": reading.ally or hero.name, "reason": _NO_HEALING}
        )
    return ruling
