"""What the party meets of a plan: a rumour, a closed door, a visitor, a price on their heads.

Each is rolled from the story's own people and places, and is a real change. One that the story
has nothing for returns False.
"""

from dataclasses import replace

from oracle.actions import people
from oracle.actions.context import Context
from oracle.engine import changes
from oracle.engine.entities import Faction, Person, Place
from oracle.engine.events import Offered
from oracle.engine.story_events import Attended, Happened, Seen
from oracle.engine.story_state import Clock, Story
from oracle.engine.turn import AnyTurn
from oracle.story.campaign import whereabouts
from oracle.world import factions, ids, ways
from oracle.world.apply import change
from oracle.world.describe import name_of

Owner = Person | Faction
HUNTING = "hunting the party"


def tell(context: Context, turn: AnyTurn, table: str, *about: Owner | Place, **words: str) -> None:
    """A row of a table, which goes on record with its day."""
    text = context.draw(turn, table, **words)
    context.passage(turn, text)
    dated = f"On day {turn.world.story.day}: {text}"
    change(turn, changes.Fact(dated, "", tuple(e.id for e in about), question="deed", quiet=True))


def agents(story: Story, owner: Owner) -> list[Person]:
    """Those who could go out on the owner's business."""
    theirs = [owner] if isinstance(owner, Person) else factions.members(story, owner)
    return [person for person in theirs if whereabouts.can_go_out(story, person)]


def rumour(
    context: Context, turn: AnyTurn, owner: Owner, clock: Clock, in_person: bool = True
) -> bool:
    story: Story = turn.world.story
    agent = next(iter(turn.picks.shuffled(agents(story, owner) * in_person)), None)
    haunts = whereabouts.landmarks(story, agent.at if agent else "")
    haunts = [p for p in haunts if not (agent and agent.at == p.id) and not is_shut(p)]
    words = {"who": name_of(owner), "plan": in_a_sentence(clock, agent if haunts else None)}
    if not haunts:
        tell(context, turn, "sign_word", owner, **words)
        return True
    place = next((p for p in haunts if p.id == clock.about), None) or turn.picks.pick(haunts)
    words["place"] = name_of(place)
    if agent:
        whereabouts.send(turn, agent, place.id)
        tell(context, turn, "sign_seen", owner, agent, place, agent=name_of(agent), **words)
    else:
        stage = min(1 + 3 * max(clock.filled - 1, 0) // max(clock.size - 1, 1), 3)
        words["plan"] = in_a_sentence(clock, owner)
        tell(context, turn, f"sign_talk_{stage}", owner, place, **words)
    return True


def in_a_sentence(clock: Clock, beside: Owner | None = None) -> str:
    """A plan's name, without its owner's if that is who is named `beside` it."""
    name = clock.name.rstrip(".")
    if beside and beside.id == clock.owner and " plan to " in name:
        return f"a plan to {name.partition(' plan to ')[2]}"
    return f"the{name[3:]}" if name.startswith("The ") else name


def call_on_the_party(context: Context, turn: AnyTurn, owner: Owner) -> Person | None:
    """The owner or one of their people, now here. None if nobody could come."""
    story: Story = turn.world.story
    theirs = [owner] if isinstance(owner, Person) else factions.members(story, owner)
    free = (p for p in theirs if factions.is_free(p) and whereabouts.is_in_reach(story, p))
    is_findable = whereabouts.is_frequented(story.spot) or not whereabouts.town_of(story)
    caller = next((p for p in free if is_findable or p.at == story.here), None)
    if is_findable and not (caller or theirs) and whereabouts.is_in_reach(story):
        name = people.new_name(context, turn)
        about = f"one of {name_of(owner)}"
        caller = Person(ids.fresh(story, name), name, text=about, serves=owner.id)
        change(turn, changes.Bring((caller,), known=True))
    if caller and caller.at != story.here:
        whereabouts.send(turn, caller, story.here)
        turn.emit(Happened(f"{caller.name} comes here", ""))
        turn.emit(Seen((caller.id,)))
        if not story.listener:
            turn.emit(Attended(caller.id))
    return caller and story.the(caller.id, Person)


def visitor(context: Context, turn: AnyTurn, owner: Owner, clock: Clock) -> bool:
    if not (caller := call_on_the_party(context, turn, owner)):
        return False
    mood = {"devoted": "friendly", "hostile": "wary", "": "neutral"}.get(
        owner.attitude, owner.attitude
    )
    words = {"agent": name_of(caller), "plan": in_a_sentence(clock, caller)}
    tell(context, turn, f"sign_visit_{mood}", owner, caller, **words)
    return True


def is_shut(place: Place) -> bool:
    return any(trait.startswith("shut by ") for trait in place.traits)


def closed_door(context: Context, turn: AnyTurn, owner: Owner, clock: Clock) -> bool:
    """Only a place with one way in is shut, so that nowhere else is cut off."""
    story: Story = turn.world.story
    haunts = whereabouts.haunts(story)
    if any(_mark(clock) in place.traits for place in haunts):
        return False
    ends = [
        p
        for p in whereabouts.landmarks(story)
        if len(p.ways) == 1 and ways.is_open(story, p.ways[0])
    ]
    occupied = {story.entities[key].at for key in (*story.party.values(), owner.id)}
    if not (ends := [place for place in ends if place.id not in occupied]):
        return False
    place = next((p for p in ends if p.id == clock.about), None) or turn.picks.pick(ends)
    words = {"who": name_of(owner), "place": name_of(place)}
    tell(context, turn, "sign_door", owner, place, **words)
    change(
        turn,
        changes.Revise(replace(place, traits=(*place.traits, _mark(clock)))),
        changes.Way(place.ways[0].to, place.id, False, context.draw(turn, "door_shut", **words)),
    )
    return True


def _mark(clock: Clock) -> str:
    return f"shut by {clock.id}"


def reopen(turn: AnyTurn) -> None:
    """A door is shut for only as long as the plan that shut it runs."""
    story: Story = turn.world.story
    running = {_mark(clock) for clock in story.clocks.values()}
    for key in [place.id for place in story.known_places]:
        place = story.the(key, Place)
        if is_shut(place) and running.isdisjoint(place.traits):
            kept = tuple(trait for trait in place.traits if not trait.startswith("shut by "))
            news = f"Open to the party again: {place.name}"
            change(turn, changes.Revise(replace(place, traits=kept), news))
            change(turn, *(changes.Way(way.to, key) for way in place.ways if way.barred))


def price(context: Context, turn: AnyTurn, owner: Owner, clock: Clock) -> bool:
    """The first time it is only posted. After that, someone comes to earn it."""
    if owner.is_(HUNTING):
        return hunters(context, turn, owner)
    tell(context, turn, "sign_price", owner, who=name_of(owner))
    hunting = replace(owner, states=(*owner.states, HUNTING), attitude="hostile")
    change(turn, changes.Revise(hunting, f"A price on the party's heads: {owner.name}"))
    return True


def hunters(context: Context, turn: AnyTurn, owner: Owner) -> bool:
    if not turn.world.up or any(isinstance(event, Offered) for event in turn.events):
        return False
    tell(context, turn, "sign_hunters", owner, who=name_of(owner))
    foes = context.foes(turn, "easy", "few", "bounty hunter")
    turn.emit(Happened(f"Coming closer: {context.offer_fight(turn, foes)}", ""))
    return True


def call_off(turn: AnyTurn, owner: Owner) -> None:
    if owner.is_(HUNTING):
        states = tuple(state for state in owner.states if state != HUNTING)
        news = f"The price on the party's heads is lifted: {owner.name}"
        change(turn, changes.Revise(replace(owner, states=states), news))
