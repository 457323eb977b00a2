"""What each verb of a stunt does to the things of the place, and to the actor's own gear."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from oracle.actions import sketches
from oracle.engine import changes
from oracle.engine.changes import Change
from oracle.engine.entities import Thing
from oracle.engine.names import the
from oracle.gm.house.reader.terms import Word
from oracle.interpret import fixtures, matching, referents
from oracle.interpret.scene import Scene
from oracle.world import describe, ids, plot, reach, scenery, sorts

Words = Sequence[Word]
_UNSORTED = {"portable", "scenery", "container", scenery.PROP}
_TUMBLES = ("roll", "tumble", "slide", "somersault")
_MOVED = "out of place"
_TAKEN_BACK = {
    scenery.VENTING: "{} is shut off",
    scenery.SUMMONING: "no help comes",
    scenery.HOSTAGE: "{} is free",
}


def cues(scene: Scene, name: str) -> list[str]:
    return str(scene.tables()["fights"]["stunts"][name]).split()


def clauses(words: Words) -> Iterator[tuple[Word, Words]]:
    """Each verb, with the words up to the next."""
    verbs = [at for at, word in enumerate(words) if word.is_verb and not word.among("$quote")]
    for at, end in zip(verbs, [*verbs[1:], len(words)], strict=False):
        yield words[at], words[at + 1 : end]


def _cut(words: Words) -> tuple[Words, Words]:
    """A verb's object, and all that follows it: "the torch", and "into the oil"."""
    marks = (n for n, w in enumerate(words) if w.among("$preposition", "$aside", "to", "so"))
    ends = (n for n in marks if words[n].text != "of")
    at = next((n for n in ends if any(not w.among("$preposition") for w in words[:n])), len(words))
    return words[:at], words[at:]


def _has(words: Words, *forms: str) -> bool:
    return any(word.among(*forms) for word in words)


def _has_a_foe(words: Words) -> bool:
    return _has(words, "$foe", "them", "him")


def _is_plain(thing: Thing) -> bool:
    """Nothing is known of its sort, so the player's word for what it can do is taken."""
    return "scenery" in thing.traits and set(thing.traits) <= _UNSORTED


def _can_burn(thing: Thing) -> bool:
    return (
        _is_plain(thing)
        or sorts.holds_fuel(thing.name)
        or (thing.has("burns") and not thing.has("light"))
    )


class Stunt:
    """The changes that a deed's verbs make, each to the thing that follows it."""

    def __init__(self, scene: Scene, who: str, words: Words) -> None:
        self.scene, self.story, self.words = scene, scene.story, words
        self.actor, self.around = self.story.party[who], reach.around(self.story)
        self.effects: list[Change] = []
        self.spent: list[Change] = []
        self.gains: list[str] = []
        self.unseen: dict[str, changes.Add] = {}
        self.last: Thing | None = None
        self.spill: changes.Add | None = None
        for verb, rest in clauses(words):
            self._do(verb, *_cut(rest))
        if self.spill:
            self.effects.append(self.spill)
            self.gains.append(
                f"the {self.spill.name} is {'alight' if self.spill.states else 'underfoot'}"
            )
        self._take_back()

    def hazard(self) -> str:
        """The id of what an earlier deed has set up, if this one uses it."""
        changed = [thing for thing in self.around if scenery.payoff(self.story, thing.id)]
        found = referents.mentioned(" ".join(w.text for w in self.words if not w.name), changed)
        nouns = [word for word in self.words if not word.is_verb]
        fires = (t for t in changed if t.is_("burning") and _has(nouns, "$flame", "blaze"))
        spills = (t for t in changed if t.has(scenery.SPILL) and _has(nouns, *sorts.FUELS))
        found = found or next(fires, None) or next(spills, None)
        is_undone = any(isinstance(each, changes.Set) and each.drop for each in self.effects)
        return found.id if found and not is_undone else ""

    def _is(self, name: str, *words: Word) -> bool:
        return _has(words, *cues(self.scene, name))

    def _named(self, words: Words) -> Thing | None:
        if [word.text for word in words[:1]] == ["it"]:
            return self.last
        if any(word.among("$foe") and not word.text.endswith("'s") for word in words):
            return None  # In "the troll by the table", the table only says which troll.
        text = " ".join(word.text for word in words if not word.name)
        own = list(self.story.at(self.actor, Thing))
        spills = [thing for thing in self.around if thing.has(scenery.SPILL)]
        if spills and _has(words, *sorts.FUELS) and not text.startswith("my "):
            return spills[-1]
        # In "the ropes of the bridge", it is the bridge that suffers.
        whole = referents.mentioned(text.partition(" of ")[2], self.around)
        among = own if text.startswith(("my ", "her ")) else [*self.around, *own]
        said = {word.text for word in words if word.among(*sorts.FUELS)}
        vessels = (thing for thing in among if said & set(thing.name.split()))
        found = whole or referents.mentioned(text, among) or next(vessels, None)
        return found or self._assumed(words, text)

    def _assumed(self, words: Words, text: str) -> Thing | None:
        """In open play, "the tapestry" is there if the player says so and the stunt changes it."""
        is_a_foes = _has(words, "$foe", "$body", "his", "its", "their", "her", "my")
        if plot.is_authored(self.story) or is_a_foes or not _has(words, "the"):
            return None
        noun = text.rpartition(" ")[2]
        name = next(reversed(list(fixtures.named_in(text))), "")
        if not name and (noun == "lights" or "burns" in sorts.traits_of(noun)):
            name = noun
        elif not name and sorts.traits_of(noun) == ("portable",) and text == f"the {noun}":
            is_arms = _has(
                words, "$blade", "$missile", "$shooter", "shield", "$flame", *sorts.FUELS
            )
            name = noun if matching.sort_of(noun) == "thing" and not is_arms else ""
        if not name:
            return None
        new = sketches.scenery(self.story, name, self.story.here)
        self.unseen[new.id] = new
        return Thing(id=new.id, name=name, at=new.at, traits=new.traits)

    def _do(self, verb: Word, direct: Words, rest: Words) -> None:
        thing, goal = self._named(direct), self._named(_cut(rest)[0]) or self._named(rest)
        if _has(direct[:1], "from", "on", "onto", "behind", "under", "toward", "along"):
            thing, goal = None, None  # In "I drop from the beam", nothing is done to the beam.
        if verb.among(*_TUMBLES) and _has(direct[:1], "over", "across") and not _has_a_foe(rest):
            thing, goal = None, None  # To roll over a bench is not to roll it over.
        self.last = thing or self.last
        if self._puts_out(verb, thing, goal, [*direct, *rest]):
            return
        self._with_fire(verb, thing, goal, direct, rest)
        is_at_it = rest[:1] and rest[0].among("at") and self._is("swings", verb)
        is_through_it = _has(rest, "through") and _has_a_foe(direct)
        is_shot = _has(direct, "$missile") and _has(rest[:1], "in", "into", "through", "at")
        if goal and (is_at_it or is_through_it or is_shot) and self._is_frail(goal):
            self._set(goal, "broken")
            self._pour(goal, ())
        if not thing or _has([*direct, *rest], "$ally"):
            return
        if thing.at == self.actor:
            self._use_own(verb, thing)
        elif state := self._state_after(verb, thing, direct, rest):
            if state != _MOVED or not self.effects:
                self._set(thing, state)
            if state in ("overturned", "broken"):
                self._pour(thing, direct)
        is_in_the_way = _has(rest[:2], "against", "across", "front") and thing.has("heavy")
        if goal and goal.has("door", "narrow") and is_in_the_way:
            self._set(goal, "barricaded")

    def _state_after(self, verb: Word, thing: Thing, direct: Words, rest: Words) -> str:
        """What becomes of a thing of the place."""
        if thing.has("door", "narrow") and self._is("bars", verb):
            return "barricaded"
        is_swung = self._is("shuts", verb) or verb.among("open")
        if thing.has("door") and is_swung and _has(self.words, "$foe", "them", "him", "one"):
            return "open" if verb.among("open") else "closed"
        goes_over = self._is("shoves", verb) and _has(
            [*direct, *rest], "over", "down", "onto", "on"
        )
        is_hung = thing.has("breaks") and not thing.has("heavy", "burns")
        if (self._is("tips", verb) or goes_over) and not (
            is_hung or thing.has("door", "deep", "footing")
        ):
            return (
                "overturned"
                if _is_plain(thing) or thing.has("heavy", "light", "burns", "solid")
                else ""
            )
        comes_down = _has(self.words, "fall", "drop", "crash", "collapse", "down")
        if self._is("drops", verb) and thing.has("breaks") and (comes_down or _has_a_foe(rest)):
            return "broken"
        is_aimed_at = self._is("hits", verb) and not _has(direct[:1], "from", "through", "over")
        if is_aimed_at and self._is_frail(thing):
            return "broken"
        if _has(rest[:1], "round", "around"):
            return ""  # A towel that is snapped round a wrist is still whole.
        if self._is("breaks", verb) and not thing.has("proof", "deep", scenery.SPILL):
            return "cut loose" if _has([*direct, *rest], "loose", "free") else "broken"
        return _MOVED if self._is("shoves", verb) and thing.has("heavy") else ""

    def _puts_out(self, verb: Word, thing: Thing | None, goal: Thing | None, words: Words) -> bool:
        """A fire, or a light."""
        is_wetted = self._is("quenchers", *words) and not _has_a_foe(words)
        is_out = self._is("quenches", verb) or (
            self._is("outs", verb) and _has(words, "out", "off")
        )
        fires = [each for each in self.around if each.is_("burning")]
        fire = next((each for each in (thing, goal) if each in fires), None)
        is_the_places = _has(words, "$flame") and not _has(words, "$ally", "my", "myself", "me")
        if (is_out or is_wetted) and (out := [fire] if fire else fires if is_the_places else []):
            self.effects += [changes.Set(each.id, ("scorched",), ("burning",)) for each in out]
            self.gains.append("the fire is out")
            return True
        is_theirs = thing and thing.has("light") and thing.at != self.actor
        if (
            thing
            and is_theirs
            and (is_out or (verb.among("kill", "cut") and not thing.has("breaks")))
        ):
            self._set(thing, "unlit")
            return True
        return False

    def _with_fire(
        self, verb: Word, thing: Thing | None, goal: Thing | None, direct: Words, rest: Words
    ) -> None:
        """Starting one, or spilling something to feed it."""
        is_a_light = any("light" in sorts.traits_of(word.text) for word in direct)
        is_flame = self._is("flames", *direct) or is_a_light or bool(thing and thing.has("light"))
        is_flame |= bool(thing and thing.is_("burning"))
        sends = any(self._is(name, verb) for name in ("throws", "tips", "shoves", "breaks"))
        sets_fire = verb.among("set") and self._is("flames", *direct, *rest)
        if self._is("burns", verb) or sets_fire:
            is_the_means = is_flame and goal and not (thing and thing.has("burns"))
            self._burn(goal if is_the_means else thing, [*direct, *rest])
        elif is_flame and (sends or self._is("applies", verb)):
            self._burn(goal, rest if goal or self.spill else ())
        elif _has(direct, *sorts.FUELS) and (sends or self._is("pours", verb)):
            self._pour(thing, direct)

    def _set(self, thing: Thing, state: str) -> None:
        is_new = changes.Set(thing.id, add=(state,)) not in self.effects
        if is_new and not thing.is_(state, "burnt"):
            if thing.id in self.unseen:
                self.effects.append(self.unseen.pop(thing.id))
            self.effects.append(changes.Set(thing.id, add=(state,)))
            said = describe.is_now(thing, state).rstrip(".")
            self.gains.append(said.replace("The ", "the ", 1))

    def _burn(self, thing: Thing | None, words: Words) -> None:
        is_it = any(word.text == "it" for word in words)
        pools = [each for each in self.around if each.has(scenery.SPILL)]
        if self.spill and (is_it or _has(words, *sorts.FUELS)):
            self.spill = replace(self.spill, states=("burning",))
        elif is_it and pools and not thing:
            self._set(pools[-1], "burning")
        elif thing and _can_burn(thing) and thing.at != self.actor:
            self._set(thing, "burning")

    def _is_frail(self, thing: Thing) -> bool:
        is_frail = thing.has("breaks", "vents", "fragile", "rings") or sorts.holds_fuel(thing.name)
        return is_frail and thing.at != self.actor and not thing.has(scenery.SPILL)

    def _fuel_in(self, vessel: Thing | None, words: Words = ()) -> str:
        said = [*(word.text for word in words), *" ".join(vessel.names if vessel else ()).split()]
        return next((word for word in said if word in sorts.FUELS), "")

    def _pour(self, vessel: Thing | None, words: Words) -> None:
        liquid = self._fuel_in(vessel, words)
        if not liquid and vessel and vessel.has("container"):
            liquid = self._fuel_in(None, self.words)  # "I tip the vat, so that the oil runs out."
        if not liquid or self.spill or (vessel and vessel.has(scenery.SPILL)):
            return
        is_lit = self._is("alight", *words) or bool(vessel and vessel.has("light"))
        name, states = f"pool of {liquid}", ("burning",) if is_lit else ()
        key, traits = ids.fresh(self.story, name), (scenery.SPILL, "scenery", "burns")
        self.spill = changes.Add(key, "thing", name, "here", states=states, traits=traits)

    def _use_own(self, verb: Word, thing: Thing) -> None:
        """What is thrown or smashed is out of hand, whether or not it hits."""
        sent = any(self._is(name, verb) for name in ("throws", "pours", "breaks"))
        if not sent or self.spent:
            return
        if thing.has("fragile"):
            self.spent.append(changes.Remove(thing.id, 1))
        elif self._is("throws", verb) and not self._is("kept", *self.words):
            states = (*thing.states, scenery.thrown_by(self.story.entities[self.actor].name))
            lying = changes.Revise(replace(thing, at=self.story.here, states=states))
            self.spent.append(lying if thing.count == 1 else changes.Move(thing.id, "here", 1))

    def _take_back(self) -> None:
        """A deed that names what the foes hold is a try at it."""
        text = " ".join(word.text for word in self.words)
        holds = scenery.held(self.story, *scenery.HOLDS)
        roles = self.scene.tables()["fights"]["holds"]
        by_role = (
            e for e in holds for s in e.states if _has(self.words, *roles.get(s, "").split())
        )
        if found := referents.mentioned(text, holds) or next(by_role, None):
            self.effects.append(changes.Set(found.id, drop=scenery.HOLDS))
            if found.is_(scenery.SEIZED):
                self.effects.append(changes.Move(found.id, self.actor))
            gains = (_TAKEN_BACK[state] for state in found.states if state in _TAKEN_BACK)
            self.gains.append(next(gains, "the foes lose {}").format(the(found.name)))
