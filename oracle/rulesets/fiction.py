"""What rule sets have in common when they tell a turn, or show a fight."""

from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import replace

from oracle.engine.arena import Mark
from oracle.engine.arena_events import (
    FeatureChanged,
    FightStaged,
    Finished,
    LeaderLost,
    Marked,
    MarkEnded,
)
from oracle.engine.events import Event, FightEnded, Tried
from oracle.engine.names import bare, capital, counted, the
from oracle.engine.pronouns import pronoun_in
from oracle.engine.reading import Deed, Reading
from oracle.engine.story_events import Placed
from oracle.engine.telling import NarrationFact
from oracle.engine.turn import AnyTurn
from oracle.engine.world import AnyWorld
from oracle.rulesets.stunts import on_a_foe, words_of
from oracle.world import scenery, sorts

FELLS = ("slay", "slay_many", "stun", "stun_many")
"""The kinds of fact in which a round's blow fells someone."""
_NEW_BUSINESS = ("odds_set", "fight_began", "flight_began", "soaked")


def dressed(world: AnyWorld, events: Sequence[Event], fact: NarrationFact) -> NarrationFact:
    """The fact, with what a narrator may add to it: who people are, and how the fight stands."""
    if fact.worked and fact.kind in ("does", "succeeds", "gains_ground"):
        fact = _as_first_aid(events, fact)
    arena, slots, traits = world.arena, dict[str, str](), list(fact.traits)
    pronouns = {c.name: c.pronouns or pronoun_in(c.about) for c in world.party}
    for name in (fact.slots.get("name", ""), fact.slots.get("foe", "")):
        if person := world.story.people.get(name) or world.story.people.get(bare(name)):
            pronouns[name] = person.pronoun or pronoun_in(person.text)
    if actor := next((c for c in world.party if c.name == fact.slots.get("who")), None):
        slots["about"] = actor.about
    if world.fight or any(event.type == "fight_ended" for event in events):
        band = arena.band
        if band.leader:
            like_them = (band.leader, the(band.kind), counted(band.kind, 1))
            pronouns |= dict.fromkeys(like_them, band.pronoun)
        is_one = fact.slots.get("foe") in (counted(band.kind, 1), f"the wounded {band.kind}")
        is_here = arena.leader or any(isinstance(event, LeaderLost) for event in events)
        if band.leader and is_one and is_here and arena.is_leader(words_of(fact.deed)):
            fact = replace(fact, slots={**fact.slots, "foe": band.leader})
        slots |= _scenery(world, events)
        slots["leader"] = arena.leader
        traits += [arena.terrain, band.manner, band.motive, band.mind]
    return replace(
        fact,
        slots=slots | dict(fact.slots),
        traits=tuple(traits),
        pronouns=pronouns | {**fact.pronouns},
    )


def _as_first_aid(events: Sequence[Event], fact: NarrationFact) -> NarrationFact:
    """ "I heal Ilse" is not told back as a cure if the rules gave none."""
    tries = (event for event in events if isinstance(event, Tried) and event.text == fact.deed)
    if not (tried := next(tries, None)) or not (patient := tried.ruling.get("comforts")):
        return fact
    whose = "their own" if patient == tried.who else f"{patient}'s"
    text = f"{tried.who} does what can be done for {whose} hurts. It eases them, and mends nothing."
    return replace(fact, kind="comforts", text=text)


def hindrance(world: AnyWorld, deed: Deed, reading: Reading) -> str:
    """Which of the foes' moves hampers this stunt, in words, if one does."""
    if not world.fight or deed.answers:
        return ""
    return scenery.hindrance(world, deed.actor, reading.intents[0], deed.uses_the_place)


def _scenery(world: AnyWorld, events: Sequence[Event]) -> dict[str, str]:
    """What a blow may be told against. A feature that changes in this turn is left out of it."""
    changing = {event.name for event in events if isinstance(event, FeatureChanged)}
    changing |= {
        each.name
        for event in events
        if isinstance(event, Placed) and event.news
        for each in event.entities
    }
    still = [feature for feature in scenery.at_hand(world) if feature.name not in changing]
    wrecks = (
        (sorts.noun_in(f.name), s)
        for f in still
        for s in f.states
        if s in ("broken", "burnt", "overturned")
    )
    return {
        "feature": "|".join(the(f.name) for f in still if f.has("solid") and scenery.is_whole(f)),
        "fire": "|".join(f"the burning {f.name}" for f in still if f.is_("burning")),
        "wreck": "|".join(f"the {state} {name}" for name, state in wrecks),
    }


def words_tried(turn: AnyTurn) -> str:
    """The player's words for the deed being played. One that `/auto` repeats has none."""
    last = parts(turn.events)[-1][0] if turn.gm else None
    return last.text if isinstance(last, Tried) else ""


def parts(events: Sequence[Event]) -> list[list[Event]]:
    """A turn's events, cut where each deed begins, and where the rounds after a deed do."""
    found: list[list[Event]] = [[]]
    for event in events:
        after_deed = bool(found[-1]) and isinstance(found[-1][0], Tried)
        if isinstance(event, Tried) or (after_deed and event.type in _NEW_BUSINESS):
            found.append([])
        found[-1].append(event)
    return [part for part in found if part]


def told(
    world: AnyWorld,
    events: Sequence[Event],
    tell: Callable[[list[Event], list[Event]], Iterable[NarrationFact]],
) -> Iterator[NarrationFact]:
    """A turn's facts. `tell` is given each of its parts, and the events that follow that part."""
    later, blows = list(events), {e.who: e.text for e in events if isinstance(e, Finished)}
    for part in parts(events):
        del later[: len(part)]
        # If the party strikes as a fight begins, nobody squares up or makes a speech first.
        is_sudden = any(isinstance(event, Tried) for event in later)
        for fact in tell(part, later):
            if fact.kind in FELLS and (deed := blows.get(fact.slots["who"])):
                fact = replace(fact, kind=f"action_{fact.kind}", deed=deed)
            if not (is_sudden and fact.kind in ("fight_begins", "foes_want")):
                yield dressed(world, events, fact)


def opening(
    world: AnyWorld, events: Sequence[Event], crowd: Mapping[str, int]
) -> Iterator[NarrationFact]:
    """The start of a fight, once the foes are seen. `crowd` is how many there are of each kind."""
    staged = next((event for event in events if isinstance(event, FightStaged)), None)
    if not staged or not staged.terrain:
        return
    if (band := staged.band).want:
        foe = the(band.kind, crowd.get(band.kind, 1))
        wants = "want" if crowd.get(band.kind, 1) > 1 else "wants"
        led = f" The leader is {band.leader}, who is {band.manner}." if band.leader else ""
        slots = {"foe": foe, "leader": band.leader, "species": band.kind}
        yield NarrationFact("foes_want", f"{capital(foe)} {wants} {band.want}.{led}", slots)


def someone(world: AnyWorld, later: int = 0, fallen: Collection[str] = ()) -> dict[str, str]:
    """A character to be seen at the start or the end. They take turns, fight by fight."""
    able = [character for character in world.up if character.name not in fallen]
    actor = able[(world.arena.number + later) % len(able)] if able else None
    return {"who": actor.name, "gear": "|".join(actor.gear)} if actor else {}


def victory(world: AnyWorld, ended: FightEnded, fallen: Collection[str] = ()) -> NarrationFact:
    """With one of the party to be seen in the quiet after it."""
    (fact,) = ended.narration()
    slots = someone(world, 1, fallen)
    return replace(fact, slots=slots, traits=("bloody",) if ended.slain else ("bloodless",))


def with_new_mark(
    fact: NarrationFact, events: Sequence[Event], crowd: Mapping[str, int]
) -> NarrationFact:
    """A deed's fact, with the mark that the deed left."""
    mark = next((event.mark for event in events if isinstance(event, Marked)), None)
    if not mark:
        return fact
    slots, bearer = {**fact.slots, "mark": mark.state}, mark.on
    if mark.role == "foe":
        bearer = the(mark.on, max(crowd.get(mark.on, 1), 1)) if mark.every else counted(mark.on, 1)
        slots["foe"] = bearer
    elif mark.role == "boon" and bearer != slots.get("who"):
        slots.setdefault("ally", bearer)
    text = f"{fact.text} It leaves {bearer} {mark.state}."
    return replace(fact, text=text, slots=slots, traits=(*fact.traits, *_traits(mark)))


def with_marks(fact: NarrationFact, marks: dict[str, Mark], foe: str) -> NarrationFact:
    """A blow's fact, with a mark that stood on the kind of foe, or else on the character.

    It is taken out of `marks`, since once in a paragraph is enough.
    """
    mark = marks.pop(foe, None) or marks.pop(fact.slots["who"], None)
    if not mark:
        return fact
    slots = {**fact.slots, "mark": mark.state}
    return replace(fact, slots=slots, traits=(*fact.traits, *_traits(mark)))


def _traits(mark: Mark) -> tuple[str, ...]:
    return f"{mark.role}_mark", mark.state.replace(" ", "_")


def marks_in_force(
    world: AnyWorld, events: Sequence[Event], later: Sequence[Event]
) -> dict[str, Mark]:
    """Those that stood when these events began, by whom they are on."""
    ended = (event.mark for event in (*events, *later) if isinstance(event, MarkEnded))
    made = [event.mark for event in (*events, *later) if isinstance(event, Marked)]
    return {
        mark.on: mark
        for mark in (*world.arena.marks, *ended)
        if mark not in made and mark.role != "cornered"
    }


def marked(mark: Mark, crowd: Mapping[str, int]) -> str:
    """ "The goblins are blinded", or "A goblin is blinded" if it is on only one of them."""
    count = crowd.get(mark.on, 1)
    if count > 1 and not mark.every:
        return f"{capital(counted(mark.on, 1))} is {mark.state}"
    return f"{capital(the(mark.on, count))} {'are' if count > 1 else 'is'} {mark.state}"


def promise(world: AnyWorld, text: str, crowd: Mapping[str, int]) -> str:
    """What a trick would do to the foes, so that the player sees how it was taken."""
    mark = on_a_foe(world.arena, text, crowd)
    if not mark:
        return ""
    whom = the(mark.on, crowd[mark.on]) if mark.every else counted(mark.on, 1)
    return f"It would leave {whom} {mark.state}."
