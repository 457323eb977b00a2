"""The world moves on: `/next`, and the random events that the oracle brings."""

import re
from collections.abc import Iterator
from itertools import islice
from typing import Annotated

from pydantic import StringConstraints

from oracle.actions import going, people
from oracle.actions.context import Context, check_peace, happen
from oracle.engine import changes
from oracle.engine.dice import Stream
from oracle.engine.entities import Person
from oracle.engine.errors import Refusal
from oracle.engine.foes import unnumbered
from oracle.engine.keywords import people_in
from oracle.engine.names import bare, capital, find, listed, match, singular, the
from oracle.engine.question import Field, Proposal, Question
from oracle.engine.reading import Reader
from oracle.engine.ruling import Prose
from oracle.engine.story_events import Drew, SceneOpened, ThreadOpened
from oracle.engine.story_state import Story
from oracle.engine.turn import AnyTurn
from oracle.world import ids
from oracle.world.apply import CLOCK_SIZES, change, tick

# For each thing that a GM may propose: the tables of the house GM's name and description,
# and how a model is asked for each.
_NEW = {
    "scene": ("scenes", "sights", "A title for the next scene", "What is seen there"),
    "person": ("names", "strangers", "A new person's name", "Who they are, in a few words"),
    "thread": ("hooks", "news", "A new loose end, in a few words", "How the party learns of it"),
    "clock": ("clocks", "omens", "A danger that will come in time", "Its first sign"),
    "fight": ("foes", "alarms", "One kind of foe, as a singular noun", "How they appear"),
}


class Move(Proposal):
    name: Annotated[str, StringConstraints(strip_whitespace=True, min_length=1, max_length=120)]
    what: Prose = ""
    size: str | None = None


def move_on(context: Context, turn: AnyTurn) -> None:
    """Dice pick what stirs. Anything new is the GM's proposal, which the player confirms."""
    check_peace(turn, "move on")
    story = turn.world.story
    live = {
        "thread_moves": story.open_threads,
        "person_acts": _at_large(story),
        "tick": story.clocks,
    }
    weights = {k: w for k, w in context.tables()["moves"].items() if live.get(k, True)}
    weights["thread"] *= 4 if not story.open_threads else len(story.open_threads) < 6
    weights["clock"] *= len(story.clocks) < 2
    kind = turn.picks.weighted(weights) if story.scene else "scene"
    if kind in _NEW:
        propose(context, turn, kind)
    else:
        _stir(context, turn, kind, "")


def random_event(context: Context, turn: AnyTurn) -> None:
    story = turn.world.story
    live = ["thread_moves"] * bool(story.open_threads) + ["person_acts"] * bool(_at_large(story))
    _stir(context, turn, turn.picks.pick(live or ["chance"]), "Random event. ")


def _at_large(story: Story) -> list[Person]:
    """The latest met of those who could be doing something out of the party's sight."""
    free = (p for p in reversed(story.living) if not p.is_("missing", "captive", "unconscious"))
    away = (person for person in free if person.at != story.here and not person.has("animal"))
    return list(islice(away, 8))[::-1]


def _stir(context: Context, turn: AnyTurn, kind: str, prefix: str) -> None:
    story = turn.world.story
    if kind == "tick":
        context.tell(turn, "omens")
        tick(turn, turn.picks.pick(list(story.clocks.values())))
    elif kind == "thread_moves":
        thread = turn.picks.pick(story.open_threads[-8:])
        development = context.draw(turn, "developments")
        happen(turn, f"{prefix}That bears on: {thread}", development)
    elif kind == "person_acts":
        person = turn.picks.pick(_at_large(story))
        name = capital(the(person.name))
        happen(turn, prefix.strip(), f"{name} {context.draw(turn, 'deeds')}.")
    else:
        happen(turn, prefix.strip(), context.draw(turn, "chances"))


def propose(context: Context, turn: AnyTurn, kind: str, confirm: bool = True) -> None:
    tables, move = context.tables(), turn.ask(_question(context, turn, kind))
    foes = ""
    if kind == "fight":
        danger, shape = tables["bands"][move.size]
        foes = context.foes(turn, danger, shape, move.name)
    shown = unnumbered(foes) or move.name + (f" ({move.size})" if move.size else "")
    # A fight is only offered, so it needs no second yes.
    prompt = f"The GM proposes a {kind}: {shown}"
    if confirm and not foes and turn.player.choose(prompt, ["yes", "no"]):
        raise Refusal("Set aside. Nothing has changed.")
    turn.emit(Drew(move.name))
    turn.emit(Drew(move.what))
    if kind == "scene":
        turn.emit(SceneOpened(move.name, move.what))
    elif kind == "person":
        people.bring_on(turn, move.name, move.what)
        context.tell(turn, "arrivals", name=move.name)
    else:
        if kind == "thread":
            turn.emit(ThreadOpened(move.name))
        elif kind == "clock":
            key = ids.fresh(turn.world.story, move.name)
            change(turn, changes.Clock(key, move.name, "long" if move.size == "long" else "short"))
        label = f"Foes approach: {context.offer_fight(turn, foes)}" if foes else ""
        happen(turn, label, move.what or context.draw(turn, _NEW[kind][1]))


def _question(context: Context, turn: AnyTurn, kind: str) -> Question[Move]:
    world, (names, details, asks_name, asks_what) = turn.world, _NEW[kind]
    sizes = {"clock": CLOCK_SIZES, "fight": context.tables()["bands"]}.get(kind, {})
    party, clocks = [c.name for c in world.party], [c.name for c in world.story.clocks.values()]
    taken = [*party, *world.story.people, *clocks]

    def check(move: Move) -> Move:
        name = " ".join(move.name.split()).rstrip(".")
        alike = (*party, *clocks, *(person.name for person in people_in(world.story, name)))
        if not name or re.search(r"\d", name) or find(name, alike, prefix=False):
            raise Refusal("The name must be a new one, with no numbers.")
        if kind == "fight":
            name = singular(bare(name)).lower()
            if not re.fullmatch(r"[^\W\d]+(?:[ -][^\W\d]+){0,2}", name) or " and " in name:
                raise Refusal("Name one kind of foe, in at most three words.")
        size = match(move.size or "", sizes, "size") if sizes else None
        return move.model_copy(update={"name": name, "size": size})

    def guess(read: Reader, picks: Stream) -> Iterator[Move]:
        what, size = context.suggest(world, picks, details), picks.pick([*sizes] or [""])
        name = context.suggest(world, picks, names)
        if kind == "scene":
            name, _, what = name.partition(" | ")
        # Once a table's names are all taken, they come round again as new people or dangers.
        for again in range(len(taken) + 1):
            yield Move(name=name + " the Younger" * again, what=what, size=size)

    fields = [Field("name", asks_name, lean=True), Field("what", asks_what, lean=True)]
    fields += [Field("size", "How big", dict.fromkeys(sizes, ""))] * bool(sizes)
    rule = f"The name is new: not {listed(taken[-20:], 'or')}."
    if kind == "fight":
        rule += " It is one kind of foe, in at most three words."
    return Question("story/move", Move, tuple(fields), check, guess, {"kind": kind}, rules=(rule,))


def cut_to(context: Context, turn: AnyTurn, name: str, look: str = "") -> None:
    """The story opens on a place, or cuts to one."""
    story = turn.world.story
    if story.spot.has("unnamed"):
        change(turn, changes.Set(story.here, name=name, text=look))
        turn.emit(SceneOpened(name, look))
    else:
        key = ids.fresh(story, name)
        change(turn, changes.Add(key, "place", name, "here", look))
        going.arrive(context, turn, key)
