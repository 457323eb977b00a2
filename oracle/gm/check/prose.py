"""Checking a passage, one sentence at a time, against the facts and the cast."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from typing import Literal

from oracle.engine.telling import SAID, NarrationFact, Telling
from oracle.gm.check import agency, form, harm, numbers, outcome
from oracle.gm.check.clauses import MARK, Clause, Parser, Sentence
from oracle.gm.check.secrets import Secrets
from oracle.gm.check.sentences import split
from oracle.gm.check.vocabulary import CONTRAST, HISTORY, MONSTERS, SETBACK, stems, verbs
from oracle.gm.protocol import Brief, NarrationPreferences

Fault = Literal[
    "noise", "aside", "menu", "repeat", "secret", "line", "number",
    "death", "wound", "unharmed", "actor", "outcome", "dead", "absent", "agency", "record",
]  # fmt: skip

_REPLIES = (SAID, "reply")
_WON = re.compile(
    r"\b(?:fight|battle) is (?:over|won|done)|\bvictorious\b|\bvictory is\b|"
    rf"\blast (?:(?:of the )?{MARK}|one|of them) (?:falls|dies|drops|is dead)|"
    rf"{verbs('dispatch finish kill slay fell')}(?: off)? the (?:rest|remainder|others|last one)\b"
)
_GONE = rf"{MARK} (?:all )?(?:{verbs('flee surrender vanish')}|{verbs('run')} (?:away|off))"
_LEFT = re.compile(r"\b(?:fle[ed]|rout|leave|driv|run)")
_REPORTED = re.compile(r"\b(?:dead|died|killed|slain|slew)\b")
_STANDS = rf"{MARK} (?:still stands|(?:is still|stays|remains) (?:standing|alive|up)|survives)"
_WIPED_OUT = rf"\b(?:all|every|last)(?: of)?(?: the)? ({MARK})"
_TURNED = re.compile(r"armou?r|shield|mail|helm|plate|glanc|harmless|deflect|bounc|\bbut\b")
_NOT_PRESENT = re.compile(r"\b(?:like|of|than|for|about)\b(?: \S+){0,2} §")


class ProseCheck:
    """Only claims about tracked characters, foes and rolls are checked."""

    def __init__(
        self,
        telling: Telling,
        brief: Brief,
        preferences: NarrationPreferences,
        *,
        story: bool = True,
    ) -> None:
        """Outside the `story`, as in a ruling's reason, a GM may say "I"."""
        self._telling, self._cast = telling, brief.cast
        self._facts = " ".join(fact.text for fact in telling.facts)
        self._allowed = f"{telling.text} {self._facts}".lower()
        self._fell = {name for fact in telling.facts for name in fact.fell}
        self._hurt = {name for fact in telling.facts for name in (*fact.hurt, *fact.fell)}
        self._worked = {fact.worked for fact in telling.facts if fact.worked is not None}
        self._also_blocked = any(fact.kind in ("blocked", "unharmed") for fact in telling.facts)
        self._standing = {kind for kind, count in self._cast.foes.items() if count}
        self._party = set(self._cast.party)
        self._dead = set(self._cast.down) - self._fell
        self._fighting = bool(self._standing or self._hurt - self._party)
        tracked = {*self._cast.people, *self._cast.down}
        foes = self._standing | (self._hurt - self._party - tracked)
        self._strangers = {*self._cast.bestiary, *MONSTERS} - foes - tracked - self._party
        self._parser = Parser(self._party, foes, tracked | self._strangers)
        self._known = stems(" ".join((self._allowed, *brief.situation)))
        self._secrets = Secrets(brief, self._facts, telling.speaker)
        self._lines = [line for line in map(stems, preferences.lines) if line]
        voice = f"{preferences.tone} {telling.hint}".casefold()
        self._in_third_person = (
            story
            and telling.topic != "speak"
            and preferences.in_english
            and not re.search(r"(?:first|1st).person|diary|journal", voice)
        )
        # A weak model reads its briefing back.
        # But "Yes." may be said twice, and a reply is on record before it is told.
        briefed = _not_replies(split("\n".join((*brief.situation, *brief.recalled))), telling.facts)
        self._earlier = [line for line in briefed if len(line.split()) > 2]
        self._earlier += [said for said in brief.said if len(said.split()) > 4]
        heads = (line.partition(":") for line in brief.situation)
        self._labels = tuple(head + colon for head, colon, _ in heads if colon)
        self._shown: list[tuple[str, Sentence]] = []
        self.in_quote = False
        """The sentences that passed leave a quotation open."""

        self.unattributed = False
        """They end in speech that the next sentence may yet give to someone who is down."""

    def fault(self, text: str) -> Fault | None:
        """What is wrong with the passage's next sentence, if anything."""
        if form.is_noise(text) or form.is_out_of_character(text):
            return "noise"
        quoted = any(re.search('["“”]', shown) for shown, _ in self._shown)
        bare_speech = self._telling.topic == "speak" and not quoted
        if not self.in_quote and form.is_menu(text, spoken=bare_speech):
            return "menu"
        if form.is_aside(text, spoken=self.in_quote or self._telling.topic == "speak"):
            return "aside"
        sentence = self._parser.read(text, speech=self._is_bare_speech(text))
        if fault := next(self._faults(text, sentence), None):
            return fault
        self._earlier.append(text)
        self._shown.append((text, sentence))
        self.in_quote = self._parser.in_quote
        self.unattributed = bool(self._dead and sentence.spoken and not sentence.told)
        return None

    def take_back(self, count: int) -> None:
        """The last sentences that passed were not shown after all."""
        del self._shown[len(self._shown) - count :]
        self.in_quote = self.unattributed = False

    def untold(self) -> tuple[NarrationFact, ...]:
        """The facts that the sentences passed so far have left out."""
        return tuple(fact for fact in self._telling.facts if not self._is_told(fact))

    def left_out(self) -> tuple[NarrationFact, ...]:
        """The facts that a finished passage plainly skips: a failure, or a character's fall."""
        shown = " ".join(text for text, _ in self._shown).replace("’", "'")
        signs = f"{SETBACK}|{CONTRAST}"
        smooth = self._telling.topic == "narrate" and not re.search(signs, shown, re.IGNORECASE)
        blurred = tuple(fact for fact in self._telling.facts if self._is_blurred(fact, shown))
        return blurred or tuple(
            fact
            for fact in self.untold()
            if (fact.worked is False and smooth)
            or any(not stems(name) & stems(shown) for name in self._party.intersection(fact.fell))
        )

    def _is_blurred(self, fact: NarrationFact, shown: str) -> bool:
        """A settled reply has lost its price, or most of its words."""
        if self._telling.topic != "speak" or fact.kind != SAID:
            return False
        spoken = " ".join(re.findall("“([^”]*)”", fact.text))
        words = stems(spoken)
        priced = numbers.given(spoken) <= numbers.given(shown)
        return not priced or len(words & stems(shown)) * 3 < len(words)

    def _is_bare_speech(self, text: str) -> bool:
        own_words = re.search(r"\b(?:I|[Mm]y|me|[Ww]e|[Oo]ur|[Yy]our?)\b", text)
        return self._telling.topic == "speak" and bool(own_words) and not re.search('["“”]', text)

    def _faults(self, text: str, sentence: Sentence) -> Iterator[Fault]:
        if self._secrets.given_away(text):
            yield "secret"
        if any(line <= stems(text) for line in self._lines):
            yield "line"
        if numbers.has_mechanics(text.lower()) and not self._quotes_player(text):
            yield "number"
        if self._telling.speaker in self._dead and sentence.spoken:
            yield "dead"
        if len(self._worked) == 1 and self._verdicts(text, sentence) - self._worked:
            yield "outcome"
        # A line of a script: "Ilse: What now?"
        if ":" in text and (cue := text.partition(":")[0].strip("*_ ")) in self._party:
            yield "dead" if cue in self._dead else "agency"
        if self._in_third_person and agency.impersonates(sentence.told):
            yield "agency"
        for clause in sentence.spoken_clauses:
            # People may threaten anyone, and say what they like of foes and strangers.
            dead = self._who(harm.killed, clause) if _REPORTED.search(clause.real) else []
            if any(self._is_alive(who) and who <= self._party for who in dead):
                yield "death"
        if not re.search(HISTORY, sentence.told) or self._fighting:
            for clause in sentence.clauses:
                yield from self._harm_faults(clause, sentence)
                yield from self._foe_faults(clause)
                yield from self._deed_faults(clause, sentence)
        labelled = text.startswith(self._labels)
        if labelled or any(form.repeats(text, earlier) for earlier in self._earlier):
            yield "repeat"

    def _quotes_player(self, text: str) -> bool:
        given = numbers.given(self._allowed)
        return numbers.has_mechanics(self._allowed) and set() < numbers.given(text) <= given

    def _verdicts(self, text: str, sentence: Sentence) -> set[bool]:
        if self._telling.topic == "answer":
            return outcome.answers(text, self._telling.text)
        attempt = self._allowed + " ask" * (self._telling.topic == "speak")
        return outcome.verdicts(sentence, attempt, self._parser)

    def _who(self, find: Callable[[str], Iterable[str]], clause: Clause) -> list[frozenset[str]]:
        """Outside a fight, "he" is too often a bystander to be held against anyone."""
        marks = [m for m in find(clause.real) if self._fighting or self._parser.is_name(m)]
        return list(map(self._parser.who, marks))

    def _is_alive(self, who: frozenset[str]) -> bool:
        living = (self._party | self._standing | set(self._cast.people)) - self._dead - self._fell
        return who <= living

    def _harm_faults(self, clause: Clause, sentence: Sentence) -> Iterator[Fault]:
        falls = self._who(harm.fallen, clause) if self._fighting else []
        if any(map(self._is_alive, self._who(harm.killed, clause) + falls)):
            yield "death"
        unhurt = (self._party | self._standing) - self._hurt
        blows = self._who(harm.wounded, clause)
        if self._fighting and not _TURNED.search(sentence.told):
            blows += self._who(harm.hit, clause)
        whole = unhurt - set(self._cast.wounded) - self._dead
        lands = bool(self._standing) and not self._hurt - self._party and harm.lands(clause.real)
        if any(who <= unhurt for who in blows) or (
            lands and frozenset() < clause.subject <= self._party
        ):
            yield "wound"
        spared = self._who(harm.unharmed, replace(clause, real=clause.text))
        if any(who <= self._hurt & self._party for who in spared) and not self._also_blocked:
            yield "unharmed"
        if any(who <= whole for who in self._who(harm.scarred, clause)):
            yield "wound"

    def _foe_faults(self, clause: Clause) -> Iterator[Fault]:
        real, given = clause.real, numbers.given(self._allowed)
        dying = {*harm.killed(real), *harm.fallen(real)}
        for count, mark in numbers.counts(real):
            kinds = self._parser.who(mark)
            if count > 1 and count not in given and kinds <= self._parser.foes:
                standing = sum(self._cast.foes.get(kind, 0) for kind in kinds)
                if mark in dying or (count > standing and not kinds & self._fell):
                    yield "number"
        wiped_out = {self._parser.who(mark) for mark in dying & {*re.findall(_WIPED_OUT, real)}}
        if any(who <= self._standing for who in wiped_out) or (
            self._standing and _WON.search(real)
        ):
            yield "death"
        stays = frozenset() < clause.subject <= self._standing and not _LEFT.search(self._facts)
        if stays and re.search(_GONE, real):
            yield "outcome"
        if frozenset() < clause.subject <= self._fell - self._standing and re.search(_STANDS, real):
            yield "outcome"
        if any(self._is_absent(mark, clause) for mark in re.findall(MARK, real)):
            yield "absent"

    def _is_absent(self, mark: str, clause: Clause) -> bool:
        kinds = self._parser.who(mark)
        if not (self._parser.is_name(mark) and kinds <= self._strangers):
            return False
        if any(stems(kind) <= self._known for kind in kinds) or _NOT_PRESENT.search(clause.real):
            return False
        struck = {*harm.killed(clause.real), *harm.wounded(clause.real), *harm.hit(clause.real)}
        if (
            self._standing
            and mark in struck
            and not re.search(r"corpse|dead|lifeless", clause.real)
        ):
            return True
        acting = agency.acts(clause.real) and self._fighting
        return clause.subject == kinds and (acting or agency.menaces(clause.real))

    def _deed_faults(self, clause: Clause, sentence: Sentence) -> Iterator[Fault]:
        subject, real = clause.subject, clause.real
        speakers = {subject} if re.search(rf"{MARK} (?:\w+ly )?{agency.SPEECH}", real) else set()
        if inverted := re.match(rf"{agency.SPEECH} ({MARK})$", real):
            speakers.add(self._parser.who(inverted[1]))
        if label := re.fullmatch(rf"({MARK})\W*", sentence.told):
            speakers.add(self._parser.who(label[1]))
        speakers = {who for who in speakers if who and sentence.spoken}
        if any(who <= self._dead for who in speakers):
            yield "dead"
        if clause.named and subject <= self._dead:
            outright = clause.text in sentence.told
            if agency.acts(real) or (outright and agency.does_anything(real)):
                yield "dead"
        if any(who <= self._party for who in speakers) and self._is_new_speech(sentence):
            yield "agency"
        if subject and subject <= self._party:
            allowed = self._allowed + " arrive" * (self._telling.topic == "scene")
            if agency.decides(real, allowed, fighting=self._fighting):
                yield "agency"
            looks_on = not any(name.lower() in self._allowed for name in (*subject, "party"))
            strikes = any((*harm.killed(real), *harm.wounded(real))) and clause.named
            if looks_on and (strikes if self._fighting else agency.ventures(real)):
                yield "agency"
            if set(numbers.amounts(real)) - numbers.given(self._allowed):
                yield "number"

    def _is_new_speech(self, sentence: Sentence) -> bool:
        spoken = stems(sentence.spoken)
        return len(spoken - stems(self._allowed)) * 2 > len(spoken)

    def _is_told(self, fact: NarrationFact) -> bool:
        clauses = [clause for _, sentence in self._shown for clause in sentence.clauses]

        def named(*finders: Callable[[str], Iterable[str]]) -> set[str]:
            found = (who for f in finders for clause in clauses for who in self._who(f, clause))
            return set[str]().union(*found)

        words = stems(fact.text)
        if any(words and words <= stems(text) for text, _ in self._shown):
            return True
        if fact.fell:
            return set(fact.fell) <= named(harm.killed, harm.fallen)
        if fact.hurt:
            return set(fact.hurt) <= named(harm.wounded, harm.hit, harm.scarred, harm.killed)
        if fact.worked is not None:
            return any(fact.worked in self._verdicts(*shown) for shown in self._shown)
        if self._telling.topic == "speak" and any(sentence.spoken for _, sentence in self._shown):
            return True
        return len(words & stems(" ".join(text for text, _ in self._shown))) > 0.6 * len(words)


def _not_replies(lines: Sequence[str], facts: Sequence[NarrationFact]) -> list[str]:
    replies = (fact.slots.get("gist", fact.text) for fact in facts if fact.kind in _REPLIES)
    said = stems(" ".join(replies))
    return [line for line in lines if len((words := stems(line)) & said) * 2 <= len(words)]
