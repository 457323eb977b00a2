"""Taking, dropping, putting, giving and using up things."""

from oracle.actions import edges, gains, people, talk
from oracle.actions.context import Context, Risk
from oracle.engine import changes
from oracle.engine.action import Action
from oracle.engine.amounts import Sum, pile
from oracle.engine.changes import Outcome
from oracle.engine.entities import PARTY, Person, Thing
from oracle.engine.errors import AlreadySo, Refusal
from oracle.engine.names import capital
from oracle.engine.story_state import Story
from oracle.engine.turn import AnyTurn
from oracle.world import describe, plot, purse, reach
from oracle.world.apply import change
from oracle.world.describe import name_of

BY_STEALTH, BY_ASKING = "by stealth", "by asking"


def _some(thing: Thing, count: int) -> str:
    """ "3 candles" of ten, but "the 10 candles"."""
    if count == 1 and (thing.count > 1 or thing.unlimited):
        return describe.one(Thing("", thing.name))
    return pile(thing.name, count) if 0 < count < thing.count else name_of(thing)


def take(context: Context, turn: AnyTurn, action: Action) -> bool | None:
    story: Story = turn.world.story
    thing, taker = story.the(action.target, Thing), story.party[action.who]
    holder, name = reach.bearer(story, thing), _some(thing, action.count)
    if thing.at == taker:
        raise AlreadySo(f"{action.who} has {name_of(thing)} already.")
    if not thing.has("portable") or thing.is_("burning"):
        text = describe.close_up(story, thing)
        raise Refusal(f"{capital(name_of(thing))} cannot be carried off. {text}".strip())
    if thing.price and purse.can_pay(story, thing.price) and action.manner != BY_STEALTH:
        raise Refusal(f"{capital(name_of(thing))} costs {thing.price}. /buy {thing.name}")
    move = changes.Move(thing.id, taker, action.count)
    keeper = holder if holder and holder.present and not story.is_character(holder.id) else None
    if thing.price or (keeper and (action.manner == BY_STEALTH or not _is_willing(keeper))):
        return _get_from(context, turn, action, move, keeper)
    if keeper:
        context.passage(turn, f"{capital(name_of(keeper))} hands over {name}.")
    else:
        context.passage(turn, f"{action.who} takes {name}.")
    change(turn, *_taking(story, thing, move))
    return None


def _taking(story: Story, thing: Thing, move: changes.Move) -> tuple[changes.Change, ...]:
    """Money goes into the purse, and a trap comes apart with what it was made of."""
    is_the_authors = thing.origin in story.plot.adventure.thing or thing.has("scenery")
    if purse.is_money(thing.name) and thing.called and not is_the_authors:
        count = move.count or thing.count
        return changes.Remove(thing.id, count), changes.Pay("", PARTY, Sum(count, thing.names[-1]))
    holder = story.entities.get(thing.at)
    return (move, changes.Remove(thing.at)) if holder and holder.has(edges.TRAP) else (move,)


def _is_willing(person: Person) -> bool:
    is_helpless = person.is_("spared", "captive", "unconscious")
    return person.talking or person.attitude in ("friendly", "devoted") or is_helpless


def _get_from(
    context: Context, turn: AnyTurn, action: Action, move: changes.Move, keeper: Person | None
) -> bool | None:
    """From anyone but a friend it takes a roll."""
    story: Story = turn.world.story
    name, owner = name_of(story.entities[move.id]), name_of(keeper) if keeper else "the keeper"
    to = keeper.id if keeper and action.manner != BY_STEALTH else ""
    quote = action.quote or f"I try to get {name} from {owner}"
    risk = Risk(action.who, quote, Outcome(f"you get {name}", (move,)), to=to, uncertain=True)
    if not plot.is_authored(story) or turn.world.fight:
        return context.roll(turn, risk)
    worked = gains.authors_roll(context, turn, risk, "normal", risk.success.means)
    if not worked:
        context.passage(turn, context.draw(turn, "late_takings", name=owner, thing=name))
    change(turn, move)
    if not worked:
        if keeper and action.manner != BY_ASKING:
            people.remember(turn, keeper.id, f"was robbed of {name}", "worse")
        gains.lose_time(context, turn)
    return True


def _owned(story: Story, action: Action) -> tuple[Thing, str]:
    """The thing, and the name of the character who has it."""
    thing = story.the(action.target, Thing)
    owner = reach.bearer(story, thing)
    if not (owner and story.is_character(owner.id)):
        raise Refusal(f"Nobody is carrying {name_of(thing)}. {describe.whereabouts(story, thing)}")
    return thing, owner.name


def drop(context: Context, turn: AnyTurn, action: Action) -> None:
    thing, owner = _owned(turn.world.story, action)
    context.passage(turn, f"{owner} puts down {_some(thing, action.count)}.")
    change(turn, changes.Move(thing.id, "here", action.count))


def put(context: Context, turn: AnyTurn, action: Action) -> None:
    """`manner` is "in", "on", "under" or "behind"."""
    story: Story = turn.world.story
    thing, holder = story.the(action.target, Thing), story.the(action.other, Thing)
    if not thing.has("portable") or thing.price or reach.bearer(story, thing):
        _owned(story, action)
    if action.manner == "in" and holder.is_("locked"):
        raise Refusal(describe.is_now(holder, "locked"))
    if action.manner == "in" and (holder.is_("burning") or holder.name.endswith("fire")):
        turn.then(Action("burn", action.who, thing.id, count=action.count))
        return
    if action.manner == "in" and holder.has("container") and reach.is_shut(holder):
        change(turn, changes.Set(holder.id, add=("open",)))
    # What is on or under a container is not shut in with its contents.
    is_beside = action.manner != "in" and holder.has("container")
    where = f"{action.manner} {name_of(holder)}"
    context.passage(turn, f"{action.who} puts {_some(thing, action.count)} {where}.")
    change(turn, changes.Move(thing.id, holder.at if is_beside else holder.id, action.count))


def give(context: Context, turn: AnyTurn, action: Action) -> None:
    """Someone outside the party keeps it, and remembers."""
    story: Story = turn.world.story
    thing, owner = _owned(story, action)
    receiver, gift = people.at_hand(story, action.other), _some(thing, action.count)
    if thing.at == receiver.id:
        raise AlreadySo(f"{receiver.name} has {name_of(thing)} already.")
    if not story.is_character(receiver.id):
        people.meet(context, turn, receiver.id)
    context.passage(turn, f"{owner} gives {gift} to {name_of(receiver)}.")
    change(turn, changes.Move(thing.id, receiver.id, action.count))
    if story.is_character(receiver.id):
        return
    people.remember(turn, receiver.id, f"was given {gift}")
    if action.manner == "as wanted":
        talk.please(context, turn, Action("please", action.who, receiver.id))
    else:
        gains.mark(turn, "obliged", receiver.id)
        people.warm(turn, receiver.id)


def consume(context: Context, turn: AnyTurn, action: Action) -> None:
    """Eat, drink or use up one of something. A remedy is for `other`, or whoever takes it."""
    world, story = turn.world, turn.world.story
    thing = story.the(action.target, Thing)
    if thing.price or reach.bearer(story, thing):
        _owned(story, action)
    if not thing.has("food", "heals", "spent"):
        raise Refusal(f"{capital(name_of(thing))} cannot be eaten, drunk or used up.")
    patient = world.named(story.entities[action.other].name if action.other else action.who)
    if thing.has("heals") and patient.down:
        raise Refusal(f"{patient.name} is down, and cannot take it.")
    used = changes.Remove(thing.id, action.count or 1)
    context.warn_of(turn, (used,))
    does = action.manner or "uses"
    context.passage(turn, f"{patient.name} {does} {_some(thing, used.count)}.")
    change(turn, used)
    if thing.has("heals"):
        context.ruleset.heal(turn, patient)
