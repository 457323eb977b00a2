"""Someone who is missing has to be traced: one lead, a second where that points, then the find.

A lead is a fact about the person and a place, rolled from the story's own places and people.
"""

from oracle.actions import people
from oracle.actions.context import Context, Risk
from oracle.engine import changes
from oracle.engine.action import Action
from oracle.engine.changes import Change, Outcome
from oracle.engine.entities import ESTABLISHED, Fact, Person
from oracle.engine.keywords import people_in
from oracle.engine.names import capital
from oracle.engine.story_events import AdventureEnded, Attended, Placed, ThreadClosed
from oracle.engine.story_state import Story, until_the_people_change
from oracle.engine.turn import AnyTurn
from oracle.world import describe, factions, ids
from oracle.world.apply import change
from oracle.world.describe import name_of

_LEADS = 2
_HAS_HEARD = 5
"""On a d6."""


def thread_for(person: Person) -> str:
    return f"Find {name_of(person)}"


def sought(story: Story, action: Action) -> Person | None:
    """The missing person whom a search is for."""
    named = (story.get(action.target, Person), *people_in(story, action.arguments))
    words = describe.words_in(action.arguments)
    is_ours = not words.isdisjoint(("my", "our"))
    kin = [p for p in story.living if words & set(" ".join(p.ties).split())] if is_ours else []
    return next((person for person in (*named, *kin) if person and person.is_("missing")), None)


def leads(story: Story, person: Person) -> list[Fact]:
    found = (fact for fact in story.facts.values() if fact.id.startswith("trail-"))
    return sorted((f for f in found if f.about[0] == person.id), key=lambda fact: fact.id)


def so_far(story: Story, person: Person) -> str:
    known = leads(story, person)
    return f"The trail leads to {name_of(story.entities[known[-1].about[1]])}." if known else ""


def next_lead(turn: AnyTurn, person: Person) -> tuple[Change, ...]:
    story: Story = turn.world.story
    known, who = leads(story, person), name_of(person)
    if len(known) == _LEADS:
        told = f"{capital(who)} has been found, at {name_of(story.spot)}."
        return (
            changes.Set(person.id, drop=("missing",)),
            changes.Move(person.id, story.here),
            changes.Fact(told, about=(person.id,)),
        )
    places = [place for place in story.known_places if not place.has("unnamed")]
    told_of = {key for f in story.known_facts if person.id in f.about for key in f.about}
    others = [p for p in places if p.id != story.here and "town" not in p.called]
    others = [place for place in others if not any(place.id in lead.about for lead in known)]
    others = [place for place in others if place.has(ESTABLISHED)] or others
    said = [] if known else [p for p in places if p.id in told_of and "town" not in p.called]
    place = said[0] if said else turn.picks.pick(others or [story.spot])
    text = f"{capital(who)} was last seen at {name_of(place)}."
    about = [person.id, place.id]
    if known:
        text = f"{capital(who)} went on to {name_of(place)}, keeping out of sight."
        unfriendly = [p for p in story.living if p.attitude not in ("friendly", "devoted")]
        if hunters := [p for p in unfriendly if p.has("established") and factions.is_free(p)]:
            hunter = turn.picks.pick(hunters)
            text = f"The trail of {who} goes on to {name_of(place)}."
            text += f" Someone sent by {name_of(hunter)} has been asking the same questions."
            about.append(hunter.id)
    key = ids.fresh(story, f"trail-{len(known) + 1}-{person.id}")
    return (changes.Fact(text, key, tuple(about)),)


def _is_within(story: Story, key: str) -> bool:
    """The inn's cellar is part of the inn."""
    is_a_room = not story.spot.has(ESTABLISHED) and [way.to for way in story.spot.ways] == [key]
    return key == story.here or is_a_room


def follow(context: Context, turn: AnyTurn, action: Action, person: Person) -> None:
    """A search, or asking around. It gets further only where the last lead points."""
    story: Story = turn.world.story
    known, who = leads(story, person), name_of(person)
    if known and not _is_within(story, known[-1].about[1]):
        asked = story.get(action.other, Person)
        nothing = f"There is no trace of {who} here."
        nothing = f"{capital(name_of(asked))} has no news of {who}." if asked else nothing
        context.passage(turn, f"{nothing} {so_far(story, person)}")
        return
    if action.other:
        _ask(context, turn, action, person)
        return
    gain = f"you find {who}" if len(known) == _LEADS else f"you pick up the trail of {who}"
    success = Outcome(gain, next_lead(turn, person))
    quote = action.quote or f"I look for {who}"
    context.roll(turn, Risk(action.who, quote, success, uncertain=True))
    if not story.the(person.id, Person).is_("missing"):
        turn.emit(Attended(person.id))


def _ask(context: Context, turn: AnyTurn, action: Action, person: Person) -> None:
    """The dice say whether the one who is asked has heard anything. Nobody is found by asking."""
    story: Story = turn.world.story
    asked, who = people.meet(context, turn, action.other), name_of(person)
    name, memory = capital(name_of(asked)), f"was asked about {who}"
    if len(leads(story, person)) == _LEADS:
        context.passage(turn, f"{name} thinks that {who} is close by. It would take a search.")
    elif memory in asked.memory or turn.picks.roll(6) > _HAS_HEARD:
        context.passage(turn, f"{name} has no news of {who}. {so_far(story, person)}".strip())
    else:
        context.passage(turn, f"{name} has heard something of {who}.")
        change(turn, *next_lead(turn, person))
    people.remember(turn, asked.id, memory)


def close_threads(turn: AnyTurn) -> None:
    """However someone was found, there is no more need to find them.

    One whom an adventure had on stage, and whom the party never reached, is missing again.
    """
    story: Story = turn.world.story
    if story.questing or not any(isinstance(e, Placed | AdventureEnded) for e in turn.latest):
        return
    has_failed = any(isinstance(e, AdventureEnded) and not e.won for e in turn.latest)
    for person in _traced(story):
        if not story.threads.get(thread_for(person)):
            continue
        if has_failed and person.present and person.at not in story.visited:
            change(turn, changes.Set(person.id, add=("missing",)), changes.Move(person.id))
        else:
            turn.emit(ThreadClosed(thread_for(person)))


@until_the_people_change
def _traced(story: Story) -> list[Person]:
    people = story.people.values()
    return [p for p in people if ESTABLISHED in p.traits and "missing" not in p.states]
