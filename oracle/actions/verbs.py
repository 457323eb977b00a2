"""Each verb's action, and the list of those that can be taken now."""

from collections.abc import Callable, Iterator

from oracle.actions import deeds, fittings, gains, going, handling, looking, talk, trade
from oracle.actions.context import Context, Risk
from oracle.actions.enact import enact
from oracle.engine.action import Action
from oracle.engine.entities import Thing
from oracle.engine.story_state import Story
from oracle.engine.turn import AnyTurn
from oracle.world import plot, purse, reach, ways


def _attack(context: Context, turn: AnyTurn, action: Action) -> None:
    """Foes of several kinds come as a `fight` change, and are sized as one band."""
    if action.effects:
        context.confirm(action, "a fight", "fight")
        enact(context, turn, *action.effects)
    else:
        deeds.attack(context, turn, action)


VERBS: dict[str, Callable[[Context, AnyTurn, Action], bool | None]] = {
    "go": going.go,
    "travel": going.travel,
    "stay": going.stay,
    "approach": going.approach,
    "force": going.force,
    "look": looking.look,
    "search": looking.search,
    "take": handling.take,
    "gain": lambda *_: None,  # The player says so, and `given` does it.
    "drop": handling.drop,
    "put": handling.put,
    "give": handling.give,
    "consume": handling.consume,
    "pay": trade.pay,
    "receive": trade.receive,
    "buy": trade.buy,
    "sell": trade.sell,
    "haggle": trade.haggle,
    "talk": talk.talk,
    "press": talk.press,
    "please": talk.please,
    "recruit": talk.recruit,
    "attempt": deeds.attempt,
    "do": deeds.attempt,
    "parley": deeds.attempt,
    "trigger": deeds.trigger,
    "accuse": deeds.accuse,
    "attack": _attack,
    "wait": deeds.wait,
    "sleep": deeds.sleep,
    **dict.fromkeys(fittings.RULES, fittings.perform),
}
_FITTED = {trait for verb, r in fittings.RULES.items() for trait in r.needs if verb != "hide"}


def perform(context: Context, turn: AnyTurn, action: Action) -> bool | None:
    """Whether it worked, if it could fail. A deed that lays hands on a clue finds it."""
    enact(context, turn, *action.given)
    worked = VERBS[action.verb](context, turn, action)
    story: Story = turn.world.story
    if action.clues and action.verb != "search" and not turn.world.fight:
        clues = [key for key in action.clues if key in plot.clues_at(story, story.here)]
        gains.turn_up(context, turn, clues, Risk(action.who, action.quote or "I look closely"))
    return worked


def applicable(story: Story, place: str = "") -> list[Action]:
    """What can be done here, or could be at a place. Buttons, hints, reader and proof share it."""
    place = place or story.here
    return [
        *(
            Action("trigger", target=k)
            for k, t in plot.triggers_due(story, place).items()
            if t.wordings
        ),
        *_finding(story, place),
        *_handling(story, place),
        *(
            Action("go", target=w.to)
            for w in ways.ways_from(story, place)
            if ways.is_open(story, w)
        ),
        *_accusing(story),
        Action("sleep"),
    ]


def _finding(story: Story, place: str) -> Iterator[Action]:
    clues = plot.open_clues(story)
    yield Action("search")
    yield from (Action("look", clues=(key,)) for key in clues.get(place, ()))
    for person in reach.audience(story, place):
        yield Action("talk", target=person.id, manner="greeting")
        for key, clue in clues.get(person.id, {}).items():
            yield Action("talk", target=person.id, other=key)
            if clue.roll:
                yield Action("press", target=person.id, other=key)


def _handling(story: Story, place: str) -> Iterator[Action]:
    around = reach.around(story, place)
    for thing in (*around, *reach.in_hand(story)):
        yield Action("look", target=thing.id)
        yield from _fitting(story, thing)
    for thing in (thing for thing in around if thing.has("portable")):
        is_affordable = thing.price and purse.can_pay(story, thing.price)
        yield Action("buy" if is_affordable else "take", target=thing.id)


def _fitting(story: Story, thing: Thing) -> Iterator[Action]:
    """Those that its traits invite. Anything may be burnt or broken, so those are not listed."""
    for verb, rule in fittings.RULES.items() if not _FITTED.isdisjoint(thing.traits) else ():
        if thing.has(*rule.needs) and verb != "hide" and not fittings.why_not(story, verb, thing):
            yield Action(verb, target=thing.id)  # type: ignore[arg-type]


def _accusing(story: Story) -> Iterator[Action]:
    if plot.unsolved(story):
        yield from (
            Action("accuse", target=k) for k in story.plot.adventure.person if k in story.seen
        )
