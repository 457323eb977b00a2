"""Reading a deed in a fight for what it does to the place, and an offer for what it costs."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import pairwise

from oracle.actions import sketches
from oracle.engine import changes
from oracle.engine.action import Action
from oracle.engine.changes import Change
from oracle.engine.entities import Thing
from oracle.engine.errors import Refusal
from oracle.engine.names import listed, the
from oracle.engine.reading import Deed
from oracle.engine.ruleset import deed_of
from oracle.engine.story_state import Story
from oracle.gm.house import reader as house
from oracle.gm.house.reader.sentence import parse
from oracle.gm.house.reader.terms import Word
from oracle.interpret import referents, sums
from oracle.interpret.scene import Part, Scene
from oracle.rulesets import mercy
from oracle.world import describe, ids, plot, purse, reach, scenery, sorts

Words = Sequence[Word]
_MOST_KINDS = 100


def read(scene: Scene, part: Part) -> Action | None:
    """None if the deed offers nothing and changes nothing."""
    deed = deed_of(scene.ruleset, scene.world, scene.world.named(part.who), part.text)
    _check_standing(scene, deed)
    if _is_an_offer(scene, deed):
        return offer(scene, part)
    stunt = _Stunt(scene, part.who, parse(deed).words)
    # What is taken, dropped or used on a foe is a stunt, and no mere handling.
    is_aimed = part.kind in ("drop", "take", "use") and any(w.among("$foe") for w in stunt.words)
    if not (stunt.effects or stunt.spent or is_aimed):
        return None
    effects, spent = tuple(stunt.effects), tuple(stunt.spent)
    return part.action("attempt", label=listed(stunt.gains), effects=effects, spent=spent)


def _check_standing(scene: Scene, deed: Deed) -> None:
    """A blow at a foe who has fallen does not land on another."""
    others = [kind for kind in scene.ruleset.bestiary(scene.world) if kind not in deed.foes]
    words = parse(replace(deed, foes=(*deed.foes, *others[-_MOST_KINDS:]))).words
    # "The goblin" is one of the foes, but "a wolf" may be what is summoned.
    pairs = pairwise(words)
    named = [word.name for before, word in pairs if word.among("$foe") and before.text == "the"]
    is_absent = named and not any(word.among("$foe") for word in parse(deed).words)
    if is_absent and house.read(deed).intents[0] in ("strike", "sweep", "brawl"):
        left = listed((the(*each) for each in scene.ruleset.foes(scene.world).items()), "or")
        raise Refusal(f"No {named[0]} is standing. Do you go for {left} instead?")


def _cues(scene: Scene, name: str) -> list[str]:
    return str(scene.tables()["fights"]["stunts"][name]).split()


def _clauses(words: Words) -> Iterator[tuple[Word, Words]]:
    """Each verb, with the words up to the next."""
    verbs = [at for at, word in enumerate(words) if word.is_verb and not word.among("$quote")]
    for at, end in zip(verbs, [*verbs[1:], len(words)], strict=False):
        yield words[at], words[at + 1 : end]


def _cut(words: Words) -> tuple[Words, Words]:
    """A verb's object, and all that follows it: "the torch", and "into the oil"."""
    marks = (n for n, w in enumerate(words) if w.among("$preposition", "to") and w.text != "of")
    at = next((n for n in marks if any(not w.among("$preposition") for w in words[:n])), len(words))
    return words[:at], words[at:]


def _has_a_foe(words: Words) -> bool:
    return any(word.among("$foe", "them", "him") for word in words)


class _Stunt:
    """The changes that a deed's verbs make, each to the thing that follows it."""

    def __init__(self, scene: Scene, who: str, words: Words) -> None:
        self.scene, self.story, self.words = scene, scene.story, words
        self.actor = self.story.party[who]
        self.effects: list[Change] = []
        self.spent: list[Change] = []
        self.gains: list[str] = []
        self.unseen: dict[str, changes.Add] = {}
        self.last: Thing | None = None
        self.spill: changes.Add | None = None
        for verb, rest in _clauses(words):
            self._do(verb, *_cut(rest))
        if self.spill:
            self.effects.append(self.spill)
            self.gains.append(
                f"the {self.spill.name} is {'alight' if self.spill.states else 'underfoot'}"
            )
        self._take_back()

    def _is(self, name: str, *words: Word) -> bool:
        return any(word.among(*_cues(self.scene, name)) for word in words)

    def _named(self, words: Words) -> Thing | None:
        if [word.text for word in words[:1]] == ["it"]:
            return self.last
        if any(word.among("$foe") and not word.text.endswith("'s") for word in words):
            return None  # In "the troll by the table", the table only says which troll.
        text = " ".join(word.text for word in words if not word.name)
        own, around = list(self.story.at(self.actor, Thing)), reach.around(self.story)
        spills = [thing for thing in around if thing.has(scenery.SPILL)]
        if spills and self._is("liquids", *words) and not text.startswith("my "):
            return spills[-1]
        # In "the ropes of the bridge", it is the bridge that suffers.
        whole = referents.mentioned(text.partition(" of ")[2], around)
        among = own if text.startswith(("my ", "her ")) else [*around, *own]
        said = {word.text for word in words if self._is("liquids", word)}
        vessels = (thing for thing in among if said & set(thing.name.split()))
        found = whole or referents.mentioned(text, among) or next(vessels, None)
        return found or self._assumed(text)

    def _assumed(self, text: str) -> Thing | None:
        """In open play, "the tapestry" is there if the player says so and the stunt changes it."""
        noun = text.rpartition(" ")[2]
        is_the_places = text.startswith("the ") and "'" not in text and scenery.is_a_fixture(noun)
        if plot.is_authored(self.story) or not is_the_places:
            return None
        new = sketches.scenery(self.story, noun, self.story.here)
        self.unseen[new.id] = new
        return Thing(id=new.id, name=noun, at=new.at, traits=new.traits)

    def _do(self, verb: Word, direct: Words, rest: Words) -> None:
        thing, goal = self._named(direct), self._named(rest)
        through = any(word.among("through") for word in rest)
        at_a_thing = rest[:1] and rest[0].among("at") and self._is("swings", verb)
        if goal and goal.has("breaks") and (at_a_thing or (through and _has_a_foe(direct))):
            self._set(goal, "broken")
        self.last = thing or self.last
        is_a_light = any("light" in sorts.traits_of(word.text) for word in direct)
        is_flame = self._is("flames", *direct) or is_a_light or bool(thing and thing.has("light"))
        sends = self._is("throws", verb) or self._is("tips", verb)
        sets_fire = verb.among("set") and self._is("flames", *direct, *rest)
        if self._is("burns", verb) or sets_fire:
            self._burn(thing or (goal if is_flame else None), [*direct, *rest])
        elif is_flame and goal and goal.has("burns") and (sends or self._is("applies", verb)):
            self._burn(goal, rest)
        elif self._is("liquids", *direct) and (sends or self._is("pours", verb)):
            self._pour(thing, direct)
        if not thing or any(word.among("$ally") for word in (*direct, *rest)):
            return
        if thing.at == self.actor:
            self._use_own(verb, thing)
        elif self._is("tips", verb) and thing.has("heavy", "light") and not thing.has("door"):
            self._set(thing, "overturned")
            self._pour(thing, direct)
        elif (self._is("drops", verb) and _has_a_foe(rest) and thing.has("breaks")) or (
            self._is("breaks", verb) and not thing.has("proof", scenery.SPILL)
        ):
            self._set(thing, "broken")

    def _set(self, thing: Thing, state: str) -> None:
        if not thing.is_(state, "burnt"):
            if thing.id in self.unseen:
                self.effects.append(self.unseen.pop(thing.id))
            self.effects.append(changes.Set(thing.id, add=(state,)))
            said = describe.is_now(thing, state).rstrip(".")
            self.gains.append(said.replace("The ", "the ", 1))

    def _burn(self, thing: Thing | None, words: Words) -> None:
        is_it = any(word.text == "it" for word in words)
        pools = [each for each in reach.around(self.story) if each.has(scenery.SPILL)]
        if self.spill and (is_it or self._is("liquids", *words)):
            self.spill = replace(self.spill, states=("burning",))
        elif is_it and pools and not thing:
            self._set(pools[-1], "burning")
        elif thing and thing.has("burns") and not (thing.has("light") or thing.at == self.actor):
            self._set(thing, "burning")

    def _pour(self, vessel: Thing | None, words: Words) -> None:
        said = [*(word.text for word in words), *" ".join(vessel.names if vessel else ()).split()]
        liquid = next((word for word in said if word in _cues(self.scene, "liquids")), "")
        if not liquid or self.spill or (vessel and vessel.has(scenery.SPILL)):
            return
        name, states = f"pool of {liquid}", ("burning",) if self._is("alight", *words) else ()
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
        hostages = [each for each in holds if each.is_(scenery.HOSTAGE) and "hostage" in text]
        if found := referents.mentioned(text, holds) or next(iter(hostages), None):
            self.effects.append(changes.Set(found.id, drop=scenery.HOLDS))
            if found.is_(scenery.SEIZED):
                self.effects.append(changes.Move(found.id, self.actor))
            self.gains.append(f"the foes lose {the(found.name)}")


def _is_food(words: Words) -> bool:
    return any("food" in sorts.traits_of(word.text) for word in words)


def _is_an_offer(scene: Scene, deed: Deed) -> bool:
    """Food or money that goes to the foes, and not into their faces."""
    words = parse(deed).words
    if any(word.among("$ally", "$body", *_cues(scene, "ruses")) for word in words):
        return False
    clauses = list(_clauses(words))
    if any(verb.among(*_cues(scene, "blows")) for verb, _ in clauses):
        return False
    gives = [*_cues(scene, "throws"), *_cues(scene, "offers")]
    is_hungry = scene.world.arena.band.mind == "animal" or mercy.meets_their_want(
        scene.world.arena, deed.text
    )
    return any(
        verb.among(*gives)
        and (sums.money_in(scene.story, deed.text) or (is_hungry and _is_food(rest)))
        for verb, rest in clauses
    )


def offer(scene: Scene, part: Part) -> Action:
    """Terms put to the foes. What they name is handed over if the foes agree."""
    story, action = scene.story, part.action("parley")
    if mercy.terms_in(part.text) != "bargain":
        return action
    words = parse(Deed(part.text, part.who)).words
    paid: list[Change] = []
    names = []
    if (money := sums.money_in(story, part.text)) and not any(w.among("your") for w in words):
        if not purse.can_pay(story, money):
            raise Refusal(f"The party does not have {money}. It has: {purse.counts(story)}.")
        if counter := purse.counter_for(story, money.unit):
            paid.append(changes.Count(counter, story.counters[counter] - money.count))
            names.append(f"{money.count} {counter}")
    for verb, rest in _clauses([replace(w, forms=w.forms - {"$quote"}) for w in words]):
        is_thrown = verb.among(*_cues(scene, "throws"))
        gives = is_thrown or verb.among(*_cues(scene, "offers"), "take", "have")
        if gives and (thing := _ours(story, rest)):
            gone = changes.Move(thing.id, count=int(thing.has("food")))
            if is_thrown:
                return replace(action, effects=tuple(paid), spent=(gone,))
            paid.append(gone)
            names.append(the(thing.name))
            break
    return replace(action, effects=tuple(paid), label=f"it costs {listed(names)}" if names else "")


def _ours(story: Story, words: Words) -> Thing | None:
    if any(word.among("your", "their") for word in words):
        return None
    gear = reach.in_hand(story)
    named = referents.mentioned(" ".join(word.text for word in words), gear)
    return named or next((t for t in gear if t.has("food") and _is_food(words)), None)
