"""What presses on the party, the most urgent first: for `/next`, a resume, and a lull in play."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from heapq import merge
from itertools import islice

from oracle.actions import trails
from oracle.actions.context import Context
from oracle.engine.entities import PARTY, Person
from oracle.engine.names import capital
from oracle.engine.record import record
from oracle.engine.story_events import Stirred
from oracle.engine.story_state import Clock, Story, until_the_people_change
from oracle.engine.turn import AnyTurn
from oracle.story.campaign import dues, fronts, plans, signs, whereabouts
from oracle.world import factions, ledger, plot
from oracle.world.apply import change, tick
from oracle.world.describe import name_of

_URGENT = 2
_SHOWN = 3
_LONGEST_WAIT = 60
_SOON = 3
"""Days before a promise is due, from which it presses hard."""
_RESTS = 2
"""A matter is not brought again within so many draws from the tables, if anything else will do."""


@record
class Matter:
    key: str
    urgency: float
    line: str
    bring: Callable[[Context, AnyTurn], object]


def matters(story: Story) -> list[Matter]:
    return sorted(_matters(story), key=lambda matter: -matter.urgency)


def _matters(story: Story) -> Iterator[Matter]:
    chased = {clock.about: clock for clock in story.clocks.values() if clock.cause == "debt"}
    for owed in story.promises.values():
        if owed.debtor == PARTY and (creditor := dues.able(story, owed.creditor)):
            line = ledger.in_words(story, owed)
            if clock := chased.get(owed.id):
                yield Matter(clock.id, 6, line, partial(_step, clock=clock))
            else:
                urgency = 1 if not owed.due else 5 if owed.due - story.day <= _SOON else _URGENT
                remind = partial(dues.remind, owed=owed, creditor=creditor)
                yield Matter(f"owed {owed.id} {story.day}", urgency, line, remind)
    for clock in story.clocks.values():
        if clock.cause != "debt" and dues.able(story, clock.owner):
            nearness = _URGENT + 3 * clock.filled / clock.size
            yield Matter(clock.id, nearness, str(clock), partial(_step, clock=clock))
    for owner in plans.the_idle(story):
        yield Matter(f"idle {owner.id}", 1, "", partial(_hatch, owner=owner))
    for person in _the_missing(story):
        line = f"{capital(name_of(person))} is missing. {trails.so_far(story, person)}"
        yield Matter(f"missing {person.id}", _URGENT, line, partial(_word_of, person=person))


@until_the_people_change
def _the_missing(story: Story) -> list[Person]:
    return [person for person in story.living if "missing" in person.states]


def _errands(story: Story, waited: Callable[[str], int]) -> Iterator[Matter]:
    """The one that has waited longest comes first. Of a town's hundreds, few are ever looked at."""
    later = []
    for person in story.living:
        if (person.want or person.has("established")) and whereabouts.can_go_out(story, person):
            errand = Matter(f"errand {person.id}", 0, "", partial(_errand, person=person))
            if waited(errand.key) == _LONGEST_WAIT:
                yield errand
            else:
                later.append(errand)
    yield from sorted(later, key=lambda errand: -waited(errand.key))


def lines(story: Story) -> Iterator[str]:
    found = (m.line.strip().rstrip(".") for m in matters(story) if m.line)
    return (f"Pressing: {line}." for line in islice(found, _SHOWN))


def bring(context: Context, turn: AnyTurn, *, only_urgent: bool = False) -> bool:
    """The most pressing matter that has not only just come up. False if there is none."""
    story: Story = turn.world.story
    if turn.world.fight:
        return False
    ages = {row: len(story.drawn) - at for at, row in enumerate(story.drawn)}

    def waited(key: str) -> int:
        return min(ages.get(key, _LONGEST_WAIT), _LONGEST_WAIT)

    def rank(matter: Matter) -> float:
        """A matter gains on the others for as long as it waits."""
        return -matter.urgency - waited(matter.key) / 10

    found = sorted((m for m in matters(story) if m.urgency >= _URGENT or not only_urgent), key=rank)
    for matter in merge(found, () if only_urgent else _errands(story, waited), key=rank):
        # A reminder is given once in a day.
        age = ages.get(matter.key)
        if age and (matter.key.startswith("owed ") or (only_urgent and age <= _RESTS)):
            continue
        if matter.bring(context, turn) is not False:
            turn.emit(Stirred(matter.key, asked=only_urgent))
            return True
    return False


def send_word(context: Context, turn: AnyTurn) -> bool:
    """While an adventure holds the stage, news still comes. It moves nobody, and ends no plan."""
    story: Story = turn.world.story
    ages = {row: at for at, row in enumerate(story.drawn)}
    news: dict[str, Callable[[], object]] = {}
    for clock in story.clocks.values():
        if clock.cause == "aim" and (owner := dues.able(story, clock.owner)):
            news[clock.id] = partial(_talk_of, context, turn, owner, clock)
    for owed in story.promises.values():
        creditor = dues.able(story, owed.creditor) if owed.debtor == PARTY and owed.sum else None
        if creditor and not plot.fee_from(story, creditor.id):
            news[f"owed {owed.id}"] = partial(
                dues.remind, context, turn, owed, creditor, calls=False
            )
    for side in (each for each in factions.known(story) if not factions.plans_of(story, each.id)):
        news[f"idle {side.id}"] = partial(_hatch, context, turn, side)
    for key in sorted(news, key=lambda key: ages.get(key, -1)):
        if news[key]() is not False:
            turn.emit(Stirred(key))
            return True
    return False


def _talk_of(context: Context, turn: AnyTurn, owner: signs.Owner, clock: Clock) -> None:
    if clock.filled < clock.size // 2:
        clock = replace(clock, met=clock.filled + 1, moved=turn.world.story.day)
        tick(turn, clock)
        clock = turn.world.story.clocks[clock.id]
    signs.rumour(context, turn, owner, clock, in_person=False)


def open_on_what_presses(context: Context, turn: AnyTurn) -> None:
    """A first scene has someone in it who wants something: a creditor, a friend or a plotter."""
    story: Story = turn.world.story
    for owed in story.promises.values():
        if owed.debtor == PARTY and (creditor := dues.able(story, owed.creditor)):
            dues.remind(context, turn, owed, creditor)
            turn.emit(Stirred(f"owed {owed.id} {story.day}"))
            return
    for friend in (person for person in story.living if person.attitude == "friendly"):
        if signs.call_on_the_party(context, turn, friend):
            signs.tell(context, turn, "friend_calls", friend, who=name_of(friend))
            return
    for clock in story.clocks.values():
        owner = dues.able(story, clock.owner)
        if owner and signs.agents(story, owner) and signs.visitor(context, turn, owner, clock):
            turn.emit(Stirred(clock.id))
            return


def _step(context: Context, turn: AnyTurn, clock: Clock) -> bool:
    if clock.filled + 1 == clock.size and turn.world.story.day < clock.due:
        return False
    tick(turn, replace(clock, moved=turn.world.story.day))
    fronts.meet_the_results(context, turn)
    return True


def _hatch(context: Context, turn: AnyTurn, owner: signs.Owner) -> bool:
    plans.roll_one(turn, owner)
    for clock in factions.plans_of(turn.world.story, owner.id):
        signs.tell(context, turn, "plan_hatched", owner, plan=signs.in_a_sentence(clock))
        return True
    return False


def _word_of(context: Context, turn: AnyTurn, person: Person) -> bool:
    """The first lead comes by itself. The rest have to be looked for."""
    if trails.leads(turn.world.story, person):
        return False
    found = trails.next_lead(turn, person)
    context.passage(turn, context.draw(turn, "word_of_the_missing", who=name_of(person)))
    change(turn, *found)
    return True


def _errand(context: Context, turn: AnyTurn, person: Person) -> bool:
    """Someone comes to ask for what they want, or goes elsewhere."""
    story: Story = turn.world.story
    asks = person.want and turn.picks.roll(2) == 1
    if asks and signs.call_on_the_party(context, turn, person):
        signs.tell(context, turn, "errand_call", person, who=name_of(person), want=person.want)
        return True
    haunts = whereabouts.landmarks(story, person.at)
    haunts = [p for p in haunts if p.id != person.at and not signs.is_shut(p)]
    if not haunts or trails.thread_for(person) in story.threads:  # The rescued stay where put.
        return False
    place = turn.picks.pick(haunts)
    whereabouts.send(turn, person, place.id)
    words = {"who": name_of(person), "place": name_of(place)}
    signs.tell(context, turn, "errand_gone", person, place, **words)
    return True
