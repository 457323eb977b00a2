"""What the engine did, in words: for the GM to tell, and for the judge to hold the telling to."""

from collections.abc import Iterator, Sequence

from oracle.engine import story_events as story_event
from oracle.engine.entities import Person
from oracle.engine.events import Event, FightEnded, Offered
from oracle.engine.names import listed
from oracle.engine.ruleset import AnyRuleset
from oracle.engine.story_state import Story
from oracle.engine.telling import SHOWN
from oracle.engine.world import AnyWorld, Character
from oracle.gm.model.full import truth
from oracle.gm.model.full.judge import Case
from oracle.play.context import facts_to_tell
from oracle.world import describe, purse, reach

_BEFORE_CHARS = 600
_ENDING = (
    "That is the ending. Tell the deed that brings it, in full, as fits what the party really did. "
    "Sum up nothing that follows: the reckonings, rewards and farewells in the author's text are "
    "scenes for the player to play in the next turns, so end as the first of them begins. Leave "
    "out whatever it assumes that they chose."
)
_CONCLUSION = (
    "What they 'now know' is only what the evidence adds up to. Unless the player has said it, "
    "tell the evidence and let them work it out."
)
_UNSTRUCK = " No blow has been struck yet."


def of(ruleset: AnyRuleset, world: AnyWorld, events: Sequence[Event]) -> Iterator[str]:
    for mark, text in ruleset.account(events):
        if mark == ">":
            yield f"The player has been shown this, so do not repeat it: {text}"
        elif mark not in ("@", "note"):
            yield f"Now at: {text}" if mark == "#" else text
    facts = facts_to_tell(ruleset, world, events)
    # These events may be only the tail of a round whose blows were reported already.
    told = (fact.text for fact in facts if fact.kind not in (SHOWN, "lull") and fact.text)
    # Whether a fall is a death is the GM's to say, and blows may follow in the same line.
    yield from (text.replace(" kills ", " fells ").replace(_UNSTRUCK, "") for text in told)
    if any(isinstance(event, FightEnded) for event in events):
        beaten = [p.name for p in reach.people_at(world.story, world.story.here) if p.is_("beaten")]
        if beaten:
            yield f"Beaten, and alive unless you `set` them dead: {listed(beaten)}."
    mended = {getattr(event, "who", "") for event in events if event.type == "healed"}
    gauges = ruleset.view(world).status.party if mended else ()
    yield from (f"{g.name} is fit again." for g in gauges if g.name in mended and g.now >= g.most)
    has_fled = any(isinstance(e, FightEnded) and e.outcome == "flight" for e in events)
    if has_fled and not any(isinstance(event, story_event.Entered) for event in events):
        yield "`move` the party to where it runs."
    if any(isinstance(event, story_event.AdventureEnded) for event in events):
        yield _ENDING
    elif any(isinstance(e, story_event.Learned) and e.what == "revelation" for e in events):
        yield _CONCLUSION
    yield from (f"On offer: {each.label}" for each in events if isinstance(each, Offered))


def has_a_secret(story: Story) -> bool:
    return bool(any(truth.answers(story.plot.adventure, story.plot.known)) or truth.to_keep(story))


def readable(story: Story, events: Sequence[Event], before: Story) -> Iterator[str]:
    """The GM's other words that the player can now read, in `/world` or `/fact`."""
    for event in events:
        if isinstance(event, story_event.Recorded) and event.fact.is_known:
            yield event.fact.text if event.fact.id not in before.facts else ""
        elif isinstance(event, story_event.Placed):
            for new in (each for each in event.entities if reach.is_visible(story, each)):
                old = before.entities.get(new.id)
                if not old or (old.name, old.text, old.states) != (new.name, new.text, new.states):
                    text = new.text if not old or old.text != new.text else ""
                    yield f"{' '.join((new.name, *new.states))}. {text}"
        elif isinstance(event, story_event.ClockSet) and event.clock.id not in before.clocks:
            yield event.clock.name
        elif isinstance(event, story_event.Promised):
            yield event.news


def case(
    ruleset: AnyRuleset, world: AnyWorld, line: str, record: Sequence[str], before: str
) -> Case:
    story: Story = world.story
    quest = story.questing
    dead = [p.name for p in story.people.values() if p.is_("dead")][-12:]
    situation = [
        f"The party: {listed(_one_of_us(story, c) for c in world.party)}.",
        *(f"{c.name} carries: {listed(c.gear[-15:])}." for c in world.party if c.gear),
        f"They have: {purse.counts(story)}." if story.counters else "",
        f"They are at {story.spot.name}." if story.place else "",
        *(_here(each) for each in reach.people_at(story, story.here)[-10:]),
        *(describe.one(t) for t in reach.around(story)[-20:] if t.states),
        f"Dead: {listed(dead)}." if dead else "",
        f"Foes standing: {dict(ruleset.foes(world))}" if world.fight else "",
    ]
    secrets = list(dict.fromkeys([*truth.to_keep(story), *(f.text for f in story.secrets[-12:])]))
    known = [f"Of what is hidden: {', '.join(quest.known) or 'nothing yet'}."] if quest else []
    if quest or secrets:
        known += [fact.text for fact in story.last_known(6)]
    answers = tuple(truth.answers(quest.adventure)) if quest else ()
    return Case(line, record, situation, answers, secrets, known, before[-_BEFORE_CHARS:])


def _one_of_us(story: Story, character: Character) -> str:
    there = story.entities[story.entities[story.party[character.name]].at]
    notes = ("down or dead" * character.down, f"at {there.name}" * (there.id != story.here))
    return (
        f"{character.name} ({said})" if (said := ", ".join(filter(None, notes))) else character.name
    )


def _here(person: Person) -> str:
    return f"Here: {person.name}" + (f" ({', '.join(person.states)})" if person.states else "")
