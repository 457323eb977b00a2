"""The same lines as others might type them. Each pass of training draws new ones."""

import re
from collections import defaultdict
from collections.abc import Iterator
from random import Random
from string import ascii_lowercase

from oracle.engine.clauses import TABLE_TALK
from oracle.gm.house.reader.inflections import forms
from reader_training.examples import PARTY, PEOPLE, SITUATIONS, Example, Step, Templates

DEEDS = {"attempt", "attack", "do", "say", "press", "look", "search", "go", "take", "drop", "give",
         "pay", "buy", "use", "camp", "rest", "travel", "flee", "show", "break", "sell", "spare",
         "accuse", "recruit"}  # fmt: skip
_CONDITIONS = ("if-no", "if-yes", "if-fact", "if-later")
_SPEECH = {"say", "press", "accuse", "recruit"}
_ANYWHERE = {*TABLE_TALK, "aside", "not", "skip", "take", "drop", "give", "use", "attack", "look"}
_NO_VERB = {"am", "have", "was", "will", "would", "could", "should", "want", "think", "know",
            "need", "are", "were", "do", "had", "all", "both", "just", "wanna", "try", "said",
            "can", "describe"}  # fmt: skip
_PAST = dict(
    pair.split(":")
    for pair in """throw:threw run:ran strike:struck swing:swung draw:drew take:took hide:hid
    flee:fled steal:stole swim:swam ride:rode speak:spoke sing:sang creep:crept fight:fought
    hold:held tell:told say:said go:went get:got break:broke catch:caught sit:sat stand:stood
    give:gave buy:bought sell:sold pay:paid make:made leave:left shoot:shot drink:drank eat:ate
    sleep:slept put:put hit:hit cut:cut set:set let:let read:read cast:cast keep:kept""".split()  # noqa: SIM905
)


class Variations:
    def __init__(self, lines: list[Example], templates: Templates, rng: Random) -> None:
        self._lines, self._templates, self._rng = lines, templates, rng
        opening = [(kind, text) for _, steps in lines for kind, text in steps if kind in DEEDS]
        found = (re.match(r"(?:I|i|we|We) ([a-z]+)\b(?!')", text) for _, text in opening)
        self._verbs = {verb[1] for verb in found if verb and not verb[1].endswith(("ed", "ly"))}
        self._verbs |= {
            text.split()[0]
            for _ in range(5)
            for _, ((kind, text), *_) in templates.draw(rng)
            if kind in DEEDS - _SPEECH - {"look"} or re.match(r"[a-z]+ (\w+ )?[<{]", text)
        }
        self._verbs -= _NO_VERB | {past for verb, past in _PAST.items() if past != verb}
        self._objects: dict[tuple[str, str], list[str]] = defaultdict(list)
        for kind, text in opening:
            for span in re.findall(r"\{.*?\}|<.*?>", text):
                if " " in span:
                    self._objects[kind, span[0]].append(span)

    def draw(self) -> Iterator[Example]:
        rng = self._rng
        lines = [*self._lines, *self._templates.draw(rng)]
        deeds: dict[str, list[Step]] = defaultdict(list)
        whole: dict[str, list[Step]] = defaultdict(list)
        for situation, steps in lines:
            if len(steps) == 1:
                if bare := self._bare(steps[0]):
                    deeds[situation].append((steps[0][0], bare))
                if steps[0][0] in {*DEEDS, "yesno", "open", "write", "not"}:
                    whole[situation].append(steps[0])
        for situation, steps in lines:
            yield self._typed(self._moved(situation, steps), [self._reworded(steps[0]), *steps[1:]])
        for situation, _ in rng.sample(lines, len(lines) // 3):
            yield self._typed(situation, self._chain(deeds[situation], whole[situation]))

    def _fill(self, slot: str) -> str:
        return self._templates.fill(slot, self._rng)

    def _moved(self, situation: str, steps: list[Step]) -> str:
        kinds = {kind for kind, _ in steps}
        asks = any(re.match(r"(?i)wh|how|is |are ", text) for _, text in steps)
        if self._rng.random() < 0.65:
            return situation
        if kinds <= _ANYWHERE - {"again"} and not (asks and "look" in kinds):
            return self._rng.choice(SITUATIONS)
        if situation != "fight" and not kinds & {
            "say",
            "press",
            "yesno",
            "open",
            "accuse",
            "write",
        }:
            return "talk" if situation == "calm" else "calm"
        if situation == "talk" and re.search(r'"|\b(ask|tell|persuade|convince)', steps[0][1]):
            return "calm"
        return situation

    def _bare(self, step: Step) -> str:
        """A deed from its verb on, if it can be had: "climb the wall"."""
        kind, text = step
        subject = re.match(rf"(?:I|i|we|We|({'|'.join(PARTY)})) ", text)
        verb, _, rest = text[subject.end() if subject else 0 :].rstrip(".!").partition(" ")
        if subject and subject[1] and verb.endswith("s"):
            verb = min(forms(verb) & self._verbs, default="")
        elif not subject and kind in _SPEECH:
            # With no subject these are often the very words that are spoken.
            verb = verb if verb == "ask" or re.match(r"(\w+ )?<", rest) else ""
        plain = kind in DEEDS and verb in self._verbs and not re.search(r"[?.]", rest)
        return f"{verb} {rest}".strip() if plain else ""

    def _acted(self, kind: str, bare: str) -> str:
        rng, (verb, _, rest) = self._rng, bare.partition(" ")
        roll = rng.random()
        if roll < 0.22:
            return bare
        if roll < 0.55:
            return f"{self._fill('$subject')} {bare}"
        if roll < 0.72:
            return f"{self._fill('$lead')} {bare}"
        if roll < 0.78 and kind in ("attempt", "press", "attack", "search", "flee"):
            return f"{self._fill('$trying')} {bare}"
        if roll < 0.84:
            return f"I {self._fill('$adverb')} {bare}"
        if roll < 0.87:
            past = _PAST.get(verb) or verb.removesuffix("e") + "ed"
            return f"{rng.choice(['I', 'We', *PARTY])} {past} {rest}"
        third = f"{_third(verb)} {re.sub(r'^my | my ', ' her ', rest)}".strip()
        return f"*{third}*" if roll < 0.89 else f"{rng.choice(PARTY)} {third}"

    def _reworded(self, step: Step) -> Step:
        kind, text = step
        if self._rng.random() < 0.6 and (bare := self._bare(step)):
            text = self._acted(kind, bare) + text[len(text.rstrip(".!")) :]
        return kind, text

    def _chain(self, deeds: list[Step], whole: list[Step]) -> list[Step]:
        rng, roll = self._rng, self._rng.random()
        kind, bare = rng.choice(deeds)
        steps = [(kind, self._acted(kind, bare))]
        if roll < 0.13:
            steps = [("not", f"{self._fill('$refusal')} {re.sub('[{}<>]', '', bare)}")]
            if roll < 0.07:
                return steps
            kind, bare = rng.choice(deeds)
            return _joined(steps, kind, self._fill("$instead") + bare)
        if roll < 0.23:
            return [("skip", self._fill("$filler")), rng.choice([steps[0], rng.choice(whole)])]
        if roll < 0.26:
            return _joined(steps, "skip", self._fill("$because"))
        if roll < 0.36:
            joint, (kind, bare) = rng.choice(_CONDITIONS), rng.choice(deeds)
            before = steps if joint in ("if-no", "if-yes") or roll < 0.27 else []
            words = rng.choice(["", ", ", ". ", "and "]) * bool(before)
            words += self._fill(f"${joint.replace('-', '')}") + rng.choice(["", ","])
            then = (kind, self._acted(kind, bare))
            return [*_joined(before, joint, words), then] if before else [(joint, words), then]
        if roll < 0.48:
            kind, text = rng.choice(whole)
            ended = text if text[-1] in '.?!"*)' else text + ".?"[kind in ("yesno", "open")]
            return [(kind, ended), rng.choice(whole)]
        for _ in range(rng.choice([1, 1, 1, 1, 2, 2, 3])):
            kind, bare = rng.choice(deeds)
            verb, _, rest = bare.partition(" ")
            if rng.random() < 0.15:
                words = f"{self._fill('$meanwhile')}{rng.choice(PARTY)} {_third(verb)} {rest}"
            elif steps[0][1].startswith(tuple(PARTY)):
                words = f"{self._fill('$joint')}{_third(verb)} {rest}"
            else:
                words = self._fill("$joint") + rng.choice(["", "", "", "", "I ", "we "]) + bare
            steps = _joined(steps, kind, words)
        return steps

    def _typed(self, situation: str, steps: list[Step]) -> Example:
        rng, careless, typed = self._rng, self._rng.random() < 0.4, []
        for kind, text in steps:
            if rng.random() < 0.3:
                text = re.sub(r"\{.*?\}|<.*?>", lambda span, k=kind: self._swap(k, span[0]), text)
            if rng.random() < 0.3:
                text = re.sub("|".join(PEOPLE), self._fill("$stranger"), text)
            if rng.random() < 0.12:
                text = self._mistyped(text)
            typed.append((kind, text.lower().replace("'", "") if careless else text))
        kind, text = typed[-1]
        if rng.random() < 0.3:
            ended = text.rstrip(".?!")
            asks = kind in ("yesno", "open") or re.match(r"(?i)(wh|how|can |is |are |do you)", text)
            if ended == text and text[-1] not in '"*)':
                ended += "?" if asks else rng.choice("....!")
            typed[-1] = kind, ended or text
        return Example(situation, typed)

    def _swap(self, kind: str, span: str) -> str:
        others = self._objects.get((kind, span[0]))
        # What is used, or where one goes, is often all that tells the kind.
        return (
            self._rng.choice(others)
            if others and " " in span and kind not in ("use", "go", "travel")
            else span
        )

    def _mistyped(self, text: str) -> str:
        rng, words = self._rng, list(re.finditer(r"[a-z]{3,}", text))
        if not words:
            return text
        word = rng.choice(words)
        at = rng.randrange(word.start() + 1, word.end() - 1)
        one, other = text[at : at + 2]
        slip = rng.choice(
            [
                other + one,
                other + one,
                other,
                one,
                one * 2 + other,
                rng.choice(ascii_lowercase) + other,
            ]
        )
        return text[:at] + slip + text[at + 2 :]


def _third(verb: str) -> str:
    if re.search(r"[^aeiou]y$", verb):
        return verb[:-1] + "ies"
    return verb + ("es" if verb.endswith(("s", "sh", "ch", "x", "o")) else "s")


def _joined(steps: list[Step], kind: str, words: str) -> list[Step]:
    """A mark that opens the new words belongs to the step before."""
    mark = words[0] if words[0] in ",.;" else ""
    return [*steps[:-1], (steps[-1][0], steps[-1][1] + mark), (kind, words[len(mark) :].strip())]
