"""What a failure outside a fight costs, where the deed has not fixed that itself."""

from collections.abc import Iterator
from dataclasses import replace
from typing import TypeVar

from oracle.actions import people
from oracle.actions.context import Context, Risk
from oracle.engine import changes
from oracle.engine.changes import Change, Outcome
from oracle.engine.dice import Stream
from oracle.engine.entities import Person, Thing
from oracle.engine.errors import Refusal
from oracle.engine.keywords import bearing_on
from oracle.engine.names import capital, the
from oracle.engine.question import Field, Question
from oracle.engine.reading import Reader, Reading
from oracle.engine.ruling import Cost, Ruling
from oracle.engine.story_state import Clock, Story, backwards
from oracle.engine.turn import AnyTurn
from oracle.engine.world import AnyWorld
from oracle.world import ids, plot, reach
from oracle.world.describe import name_of

R = TypeVar("R", bound=Ruling)
COSTS: dict[Cost, str] = {
    "clock": "a clock ticks",
    "thread": "there is trouble",
    "item": "an item is lost",
    "person": "a person sours",
    "fight": "a fight is offered",
}
_CROWDED = 3
"""With this many people here, the house GM brings on no more."""


def _witness(story: Story, risk: Risk) -> Person | None:
    """Whom a failure would sour. It is never someone who is elsewhere."""
    here = {person.id: person for person in reach.company(story)}
    return story.get(risk.to, Person) or here.get(story.listener)


def _gear(story: Story, risk: Risk) -> list[Thing]:
    return list(story.at(story.party[risk.who], Thing))


def with_stakes(
    context: Context,
    world: AnyWorld,
    question: Question[R],
    risk: Risk,
    reading: Reading,
    reason: str = "",
) -> Question[R]:
    """A rule set's question, with the story's own fields added outside a fight.

    `reason` stands in for the house GM's own, where something on record has moved the odds.
    """
    story: Story = world.story
    failure = risk.failure
    if not failure and plot.is_authored(story) and not world.fight:
        failure = Outcome("time passes")
    barred = {"item": not _gear(story, risk), "person": not _witness(story, risk)}
    is_open = not (world.fight or failure or risk.effort)
    costs = {cost: means for cost, means in COSTS.items() if is_open and not barred.get(cost)}

    def check(ruling: R) -> R:
        if not costs:
            ruling = ruling.model_copy(
                update={"cost": None, "stakes": failure.means if failure else ""}
            )
        if ruling.cost and ruling.cost not in costs:
            raise Refusal(
                f"The cost cannot be '{ruling.cost}' here. Choose from {', '.join(costs)}."
            )
        gain = risk.success.means or (ruling.gain if costs else "")
        return question.check(ruling.model_copy(update={"gain": "" if ruling.comforts else gain}))

    def guess(read: Reader, picks: Stream) -> Iterator[R]:
        added = _suggest(context, world, picks, risk, reading) if costs else {}
        added |= {"reason": reason} if reason else {}
        return (ruling.model_copy(update=added) for ruling in question.guess(read, picks))

    fields = (
        Field("cost", "What a failure costs", {str(c): m for c, m in costs.items()}, key="c"),
        Field("stakes", "That cost in the story, in one short sentence. It is never an injury"),
        Field("gain", "What is true afterwards if it works, in one short sentence"),
    )
    return replace(
        question, fields=question.fields + (fields if costs else ()), check=check, guess=guess
    )


def _suggest(
    context: Context, world: AnyWorld, picks: Stream, risk: Risk, reading: Reading
) -> dict[str, str]:
    story: Story = world.story
    witness, is_social = _witness(story, risk), risk.to or reading.intents[0] in ("parley", "scare")
    # What is being used is what gets lost, and only in a deed that is dangerous.
    used = [t for t in _gear(story, risk)[1:] if reading.risky and t.label == reading.item]
    is_furtive = (reading.agile and not reading.risky) or _is_a_break_in(risk)
    can_be_caught = (is_social or is_furtive) and len(reach.company(story)) < _CROWDED
    weights: dict[Cost, int] = {
        "clock": 4 if story.clocks else 2,
        "thread": 3 * can_be_caught,
        "item": 6 * bool(used),
        "fight": int(is_furtive),
    }
    cost = "person" if witness and is_social else picks.weighted(weights)
    stakes = ""
    if cost == "clock":
        running = (clock.name for clock in backwards(story.clocks.values()) if _can_slip(clock))
        kind = "furtive" if is_furtive else "social" if is_social else "other"
        stakes = next(running, None) or context.tables()["failure_clocks"][kind]
    elif cost == "thread":
        stakes = context.suggest(world, picks, "troubles" if is_social else "setbacks")
    elif cost == "item":
        stakes = f"{risk.who} loses {the(used[0].label)}."
    elif cost == "person" and witness:
        stakes = f"{capital(name_of(witness))} takes it badly."
    return {"cost": cost, "stakes": stakes}


def _can_slip(clock: Clock) -> bool:
    """A run of bad rolls may give a plan its start. Only time and the plotter see it through."""
    return not clock.owner or (clock.cause == "aim" and clock.filled < clock.size // 2)


def _is_a_break_in(risk: Risk) -> bool:
    return any("open" in getattr(each, "add", ()) for each in risk.success.changes)


def threat(ruling: Ruling) -> str:
    """What the player is told that a failure would cost."""
    if not ruling.cost:
        return ruling.stakes
    return f"{COSTS[ruling.cost]}: {ruling.stakes}" if ruling.stakes else COSTS[ruling.cost]


def cost_of(context: Context, turn: AnyTurn, risk: Risk, ruling: Ruling) -> tuple[Change, ...]:
    """The changes that a failure will make, fixed before the die."""
    story: Story = turn.world.story
    if risk.failure and risk.improvised and ruling.cost:
        return (changes.Fact(ruling.stakes, about=("here",)),)
    if risk.failure or turn.world.fight or risk.effort:
        return risk.failure.changes if risk.failure else ()
    if plot.is_authored(story):
        return tuple(changes.Clock(key) for key in list(story.plot.adventure.clock)[:1])
    gear, witness = _gear(story, risk), _witness(story, risk)
    if ruling.cost == "item" and gear:
        named = bearing_on(ruling.stakes, (thing.label for thing in gear), 1)
        lost = next((thing for thing in gear if thing.label in named), None) or turn.picks.pick(
            gear
        )
        return (changes.Move(lost.id),)
    if ruling.cost == "person" and witness:
        return (changes.Attitude(witness.id, "worse"),)
    if ruling.cost == "thread":
        return _trouble(
            context, turn, ruling.stakes or context.suggest(turn.world, turn.picks, "troubles")
        )
    if ruling.cost == "fight":
        return ()
    clocks = {
        c.name: c.id for c in story.clocks.values() if _can_slip(c) or c.name == ruling.stakes
    }
    if clocks:
        return (changes.Clock(clocks[(bearing_on(ruling.stakes, clocks, 1) or list(clocks))[-1]]),)
    name = ruling.stakes.rstrip(".") if 0 < len(ruling.stakes) < 60 else ""
    name = name or context.suggest(turn.world, turn.picks, "clocks")
    key = ids.fresh(story, name)
    return changes.Clock(key, name), changes.Clock(key)


def _trouble(context: Context, turn: AnyTurn, stakes: str) -> tuple[Change, ...]:
    """It arrives at once. The house's own troubles come in person."""
    fact = changes.Fact(stakes, about=("here",))
    if not (about := context.tables()["comers"].get(stakes)):
        return (fact,)
    name = people.new_name(context, turn)
    key = ids.fresh(turn.world.story, name)
    comer = changes.Add(key, "person", name, "here", about, attitude="wary", want="an explanation")
    return comer, changes.Fact(
        f"That brings {name}, {about}, who wants an explanation.", about=(key,)
    )
