"""The slash commands for places, people and things. Each makes the step that plain words would."""

import re

from oracle.engine import steps
from oracle.engine.errors import Refusal
from oracle.engine.names import bare, find, match, the
from oracle.engine.turn import AnyTurn
from oracle.interpret import matching, subjects
from oracle.play.context import PlayContext
from oracle.play.world import delving, gear, looking, whom, writing
from oracle.play.world.adventures import what_next
from oracle.story import delves, journeys, moves, places, things
from oracle.story.adventure import notebook


def _go(context: PlayContext, turn: AnyTurn, text: str) -> None:
    turn.then(steps.Go(to=text.removeprefix("to ")))


def _travel(context: PlayContext, turn: AnyTurn, text: str) -> None:
    if turn.world.story.questing:
        _go(context, turn, text)
    else:
        journeys.travel(context, turn, text)


def _next(context: PlayContext, turn: AnyTurn, text: str) -> None:
    if turn.world.story.delving:
        delves.command(context, turn, "")
    elif turn.world.story.in_a_delve and (ways := delving.unseen(turn.world.story)):
        turn.then(steps.Go(to=ways[0].to))
    elif turn.world.story.questing:
        what_next(context, turn)
    else:
        moves.move_on(context, turn)


def _look(context: PlayContext, turn: AnyTurn, text: str) -> None:
    turn.then(steps.Look(at=text.removeprefix("at ")))


def _search(context: PlayContext, turn: AnyTurn, text: str) -> None:
    turn.then(steps.Search(where=text))


def _speech(turn: AnyTurn, text: str, verb: str, pressing: bool) -> steps.Say:
    typed, about, topic = re.sub(r"^(?:to|with) ", "", text).partition(" about ")
    if not (typed := typed or turn.world.story.listener):
        raise Refusal("Say who: /talk WHO [about TOPIC].")
    words = f"I {verb if about or pressing else 'talk to'} {the(typed)}{about}{topic}"
    return steps.Say(text=words, to=typed, topic=topic, pressing=pressing)


def _talk(context: PlayContext, turn: AnyTurn, text: str) -> None:
    turn.then(_speech(turn, text, "ask", pressing=False))


def _say(context: PlayContext, turn: AnyTurn, text: str) -> None:
    if not text:
        raise Refusal("Write the words after /say.")
    framed = subjects.unframe(context.tables(), turn.world, text)
    turn.then(steps.Say(who=framed.who, text=framed.text))


def _press(context: PlayContext, turn: AnyTurn, text: str) -> None:
    turn.then(_speech(turn, text, "press", pressing=True))


def _try(context: PlayContext, turn: AnyTurn, text: str) -> None:
    if not text:
        raise Refusal("Say what is tried: /try WORDS.")
    framed = subjects.unframe(context.tables(), turn.world, text)
    turn.then(steps.Attempt(who=framed.who, text=framed.text))


def _map(context: PlayContext, turn: AnyTurn, text: str) -> None:
    turn.notices += list(notebook.map_lines(turn.world.story)) or ["Nowhere is mapped yet."]


def _take(context: PlayContext, turn: AnyTurn, text: str) -> None:
    """What is in the scene is picked up. Anything else is the player's to declare."""
    story = turn.world.story
    owner, typed = things.owner_and_item(turn, text)
    seen = {k: names for k, names in looking.in_sight(story).items() if k not in story.carried}
    written = story.questing.adventure.thing if story.questing else {}
    if key := matching.named(typed, seen, 0.85):
        turn.then(steps.Take(who=owner.name, things=(story.things[key].name,)))
    elif matching.named(typed, {key: thing.names for key, thing in written.items()}, 0.85):
        raise Refusal(f"There is no {bare(typed)[:60]} here to take.")
    else:
        things.take(turn, owner, typed)
        if feature := find(typed, story.features_here(), prefix=False):
            places.remove_feature(turn, feature)


def _give(context: PlayContext, turn: AnyTurn, text: str) -> None:
    typed, found, to = text.rpartition(" to ")
    if not found:
        raise Refusal("Say what goes to whom: /give ITEM to WHO.")
    owner, item = things.held(turn, typed)
    party, story = [c.name for c in turn.world.party], turn.world.story
    receiver = find(to, party) or match(to, [*party, *story.people], "character or person")
    if receiver in party:
        things.hand_over(turn, owner, item, receiver)
    else:
        gear.present(context, turn, owner, item, whom.here(story, story.people[receiver]).name)


def _buy(context: PlayContext, turn: AnyTurn, text: str) -> None:
    ware, _, total = text.partition(" for ")
    words = f"I buy {text if total else the(text)}" * bool(text)
    turn.then(steps.Buy(text=words, things=tuple(filter(None, (ware, total)))))


def _sell(context: PlayContext, turn: AnyTurn, text: str) -> None:
    ware, _, total = text.partition(" for ")
    turn.then(steps.Sell(things=tuple(filter(None, (ware, total)))))


PLACES = (
    ("/go PLACE", "Walk somewhere near", _go),
    ("/travel PLACE [N days]", "A journey, with an event for each day", _travel),
    ("/next", "The world moves on; in an adventure, what can be done", _next),
    ("/look [WHAT]", "See the place, or one thing or person", _look),
    ("/search [WHAT]", "Search for what is hidden", _search),
    ("/talk WHO [about TOPIC]", "Talk to someone who is here", _talk),
    ("/press WHO [about TOPIC]", "Persuade or lean on them, with a roll", _press),
    ("/say WORDS", "Have the words taken as speech", _say),
    ("/try WORDS", "Have the words ruled on as a deed", _try),
    ("/premise [TEXT]", "Set the world that you play in", writing.premise),
    ("/map", "Where the party has been, and the ways on", _map),
)
THINGS = (
    ("/take ITEM", "Pick something up; /take WHO: ITEM for someone else", _take),
    ("/drop ITEM", "Put something down", things.drop),
    ("/give ITEM to WHO", "Hand something over", _give),
    ("/buy ITEM [for SUM]", "Buy something", _buy),
    ("/sell ITEM [for SUM]", "Sell something", _sell),
    ("/track NAME +N", "Count coin, torches and the like: +5, -2, +2d6, =10", things.track),
    ("/inventory", "What everyone carries", things.inventory),
)
