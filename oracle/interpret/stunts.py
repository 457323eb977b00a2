"""Reading a deed in a fight for what it does to the place, and an offer for what it costs."""

from dataclasses import replace
from itertools import pairwise

from oracle.engine import changes, stunt_cues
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
from oracle.interpret import referents, subjects, sums
from oracle.interpret.scene import Part, Scene
from oracle.interpret.stunt_changes import Stunt, Words, clauses, cues
from oracle.rulesets import mercy
from oracle.world import plot, purse, reach, sorts

KINDS = ("attempt", "attack", "do", "break", "drop", "give", "pay", "take", "use")
"""The kinds of step that may turn out to be a stunt."""
_MOST_KINDS = 100


def read(scene: Scene, part: Part) -> Action | None:
    """None if the deed offers nothing and changes nothing."""
    deed = deed_of(scene.ruleset, scene.world, scene.world.named(part.who), part.text)
    check_standing(scene, deed)
    if _is_an_offer(scene, deed):
        return offer(scene, part)
    stunt = Stunt(scene, part.who, parse(deed).words)
    # What is taken, dropped or used on a foe is a stunt, and no mere handling.
    verbs = len(list(clauses(stunt.words)))
    is_handling = part.kind in ("drop", "take", "use") or verbs > 1
    is_handling |= not (plot.is_authored(scene.story) or part.kind in ("give", "pay"))
    is_aimed = is_handling and any(w.among("$foe", "$body", "him") for w in stunt.words)
    is_aimed |= part.kind in ("attempt", "take") and verbs > 1 and not plot.is_authored(scene.story)
    fixtures = (thing for thing in reach.around(scene.story) if thing.has("scenery"))
    used = referents.mentioned(part.text, fixtures) if verbs > 1 else None
    hazard = stunt.hazard() or (used.id if used else "")
    if not (stunt.effects or stunt.spent or is_aimed or hazard):
        return None
    effects, spent = tuple(stunt.effects), tuple(stunt.spent)
    label = listed(dict.fromkeys(stunt.gains))
    return part.action("attempt", hazard, label=label, effects=effects, spent=spent)


def is_no_speech(scene: Scene, part: Part) -> bool:
    """ "Ilse touches her lantern to the tar" may be read as terms, or a gift. It is a deed."""
    if not (part.guessed and part.kind in ("press", "give", "pay", "show", "accuse")):
        return False
    has_a_doer = subjects.subject_of(scene.world, part.text) or part.text.startswith("I ")
    is_said = subjects.QUOTED.search(part.text) or mercy.offers_terms(part.text)
    deed = deed_of(scene.ruleset, scene.world, scene.world.named(part.who), part.text)
    words = parse(deed).words
    is_offered = any(
        verb.among(*cues(scene, "offers"), "pass", "show") for verb, _ in clauses(words)
    )
    is_passed = part.kind == "give" and any(w.among(*cues(scene, "throws")) for w in words[:3])
    is_to_them = any(word.among("you", "your") for word in words)
    if not has_a_doer or is_said or is_offered or is_passed or is_to_them:
        return False
    return house.read(deed).intents[0] not in ("parley", "scare")


def is_a_demand(part: Part) -> bool:
    """A call to surrender is one, whatever leap or flourish goes with it."""
    is_a_stunt = part.guessed and part.kind == "attempt"
    is_to_yield = mercy.offers_terms(part.text) and mercy.terms_in(part.text) == "surrender"
    return is_a_stunt and is_to_yield and not stunt_cues.DRAWS_BLOOD.search(part.text)


def check_standing(scene: Scene, deed: Deed) -> None:
    """A blow at a foe who has fallen does not land on another."""
    others = [kind for kind in scene.ruleset.bestiary(scene.world) if kind not in deed.foes]
    words = parse(replace(deed, foes=(*deed.foes, *others[-_MOST_KINDS:]))).words
    # "The goblin" is one of the foes, but "a wolf" may be what is summoned.
    pairs = pairwise(words)
    named = [word.name for before, word in pairs if word.among("$foe") and before.text == "the"]
    is_absent = named and not any(word.among("$foe") for word in parse(deed).words)
    is_absent = is_absent and not any(named[0] in kind.split() for kind in deed.foes)
    if is_absent and house.read(deed).intents[0] in (
        "strike",
        "sweep",
        "brawl",
        "trick",
        "challenge",
    ):
        left = listed((the(*each) for each in scene.ruleset.foes(scene.world).items()), "or")
        raise Refusal(f"No {named[0]} is standing. Do you go for {left} instead?")


def _is_food(words: Words) -> bool:
    return any("food" in sorts.traits_of(word.text) for word in words)


def _is_an_offer(scene: Scene, deed: Deed) -> bool:
    """Food or money that goes to the foes, and not into their faces."""
    words = parse(deed).words
    if any(word.among("$ally", "$body", *cues(scene, "ruses")) for word in words):
        return False
    parts = list(clauses(words))
    if any(verb.among(*cues(scene, "blows")) for verb, _ in parts):
        return False
    gives = [*cues(scene, "throws"), *cues(scene, "offers")]
    is_hungry = scene.world.arena.band.mind == "animal" or mercy.meets_their_want(
        scene.world.arena, deed.text
    )
    return any(
        verb.among(*gives)
        and (sums.money_in(scene.story, deed.text) or (is_hungry and _is_food(rest)))
        for verb, rest in parts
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
    for verb, rest in clauses([replace(w, forms=w.forms - {"$quote"}) for w in words]):
        is_thrown = verb.among(*cues(scene, "throws"))
        gives = is_thrown or verb.among(*cues(scene, "offers"), "take", "have")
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
