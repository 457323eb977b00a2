"""Looking, which costs nothing, and searching."""

from oracle.actions import gains, sketches, trails
from oracle.actions.context import Context, Risk
from oracle.actions.prompts import prompt
from oracle.engine import changes
from oracle.engine.action import Action, Pen
from oracle.engine.changes import Outcome
from oracle.engine.entities import WRECKED, Person, Place, Thing
from oracle.engine.errors import Refusal
from oracle.engine.events import Offered
from oracle.engine.names import capital, listed
from oracle.engine.story_events import Attended, Noticed, SceneOpened
from oracle.engine.story_state import Story
from oracle.engine.turn import AnyTurn
from oracle.world import describe, plot, reach, ways
from oracle.world.apply import change
from oracle.world.describe import name_of

_FRUITLESS = Outcome("hours go by with nothing to show", (changes.Time("hours"),))


def look(context: Context, turn: AnyTurn, action: Action) -> None:
    story: Story = turn.world.story
    seen = story.entities.get(action.target)
    if action.manner == "inside" and isinstance(seen, Thing):
        _look_inside(context, turn, seen)
    elif isinstance(seen, Thing | Person):
        _look_at(context, turn, action, seen)
    elif isinstance(seen, Place) and seen.id != story.here:
        way = ways.way_to(story, seen.id)
        is_open = way and ways.is_open(story, way)
        barred = (way and way.text) or f"The way to {name_of(seen)} is barred."
        context.passage(turn, f"The way to {name_of(seen)} is open." if is_open else barred)
    elif action.manner == "at the foes":
        turn.notices += context.ruleset.view(turn.world).situation
    elif action.manner == "at those here":
        moods = (describe.is_now(p, p.attitude or "hard to read") for p in reach.company(story))
        context.passage(turn, " ".join(moods))
    elif action.manner == "at what is unnamed":
        context.hand_over(turn, Pen(f"What does {action.who} see?", (story.here,)))
    elif action.manner == "at nothing":
        context.passage(turn, context.draw(turn, "plain_things", name=f"the {action.arguments}"))
    elif not action.clues:
        _look_around(context, turn)


def _unless_just_told(turn: AnyTurn, text: str) -> str:
    """Without what was shown on arriving, earlier in the same line."""
    for shown in (event.look for event in turn.events if isinstance(event, SceneOpened)):
        text = "" if text in shown else text.removeprefix(shown).strip()
    return text


def _look_around(context: Context, turn: AnyTurn) -> None:
    story: Story = turn.world.story
    if (
        story.spot.has(sketches.UNWRITTEN)
        and context.describes
        and not (story.spot.text or turn.world.fight)
    ):
        sketches.fill_in(context, turn, story.here)
    seen = f"{describe.place(story, fully=True)} {describe.unmentioned(story)}".strip()
    turn.emit(Noticed(""))
    context.passage(turn, _unless_just_told(turn, seen))
    if not turn.world.fight:
        turn.notices += filter(None, [describe.ways_on(story)])
    if not (story.spot.text or plot.is_authored(story) or turn.world.fight or story.spot.states):
        sketches.ask_the_player(context, turn)


def _look_at(context: Context, turn: AnyTurn, action: Action, seen: Thing | Person) -> None:
    story: Story = turn.world.story
    turn.emit(Attended(seen.id))
    origin = seen.origin if isinstance(seen, Thing) else ""
    clues = () if turn.world.fight else tuple(plot.clues_at(story, origin))
    text = describe.close_up(story, seen)
    turn.emit(Noticed(""))
    context.passage(turn, _unless_just_told(turn, text) if clues or action.clues else text)
    if isinstance(seen, Thing):
        gains.mark(turn, "examined", origin)
        turn.notices += [f"It costs {seen.price}."] if seen.price else []
    if clues:
        gains.turn_up(
            context, turn, clues, Risk(action.who, action.quote or f"I examine {name_of(seen)}")
        )
    elif not action.clues and _waits_on_more(story, seen):
        context.passage(turn, "You can make nothing of it yet. It may mean more later.")
    elif not (text or action.clues) or _is_unread(story, seen):
        if plot.is_authored(story) or turn.world.fight:
            context.passage(turn, context.draw(turn, "plain_things", name=name_of(seen)))
        else:
            asks = (
                "What is written in {}?"
                if seen.has("writing")
                else "What is there to notice about {}?"
            )
            context.hand_over(turn, Pen(asks.format(name_of(seen)), (seen.id,), describes=True))


def _waits_on_more(story: Story, seen: Thing | Person) -> bool:
    """The author has put a clue in it, which needs something else to be known first."""
    left = (c for k, c in story.plot.adventure.clue.items() if k not in story.plot.known)
    return seen.has("scenery") and any(
        clue.at == story.here and clue.needs and clue.about[:1] == (seen.name,) for clue in left
    )


def _is_unread(story: Story, seen: Thing | Person) -> bool:
    return seen.has("writing") and not (seen.text or plot.is_authored(story) or seen.is_(*WRECKED))


def _look_inside(context: Context, turn: AnyTurn, thing: Thing) -> None:
    """On opening something."""
    story: Story = turn.world.story
    if held := [describe.one(t) for t in story.at(thing.id, Thing) if reach.is_visible(story, t)]:
        context.passage(turn, f"Inside: {listed(held)}.")
        return
    is_known = plot.is_authored(story) or thing.id in story.contents or thing.has("searched")
    if thing.has("container") and is_known and not plot.is_authored(story):
        context.passage(turn, f"There is nothing of note in {name_of(thing)}.")
    elif thing.has("container") and not (is_known or turn.world.fight):
        suggestion = capital(context.suggest(turn.world, turn.picks, "things"))
        context.hand_over(
            turn, Pen(f"What is in {name_of(thing)}?", (thing.id,), suggestion=suggestion)
        )


def search(context: Context, turn: AnyTurn, action: Action) -> None:
    """Whatever is or is not found, the next step can still be taken."""
    story: Story = turn.world.story
    searched = story.entities.get(action.target)
    quote = action.quote or f"I search {name_of(searched) if searched else 'the place'}"
    if isinstance(searched, Thing):
        if searched.is_("locked"):
            raise Refusal(describe.is_now(searched, "locked"))
        if searched.has("container") and reach.is_shut(searched):
            change(turn, changes.Set(searched.id, add=("open",)))
        turn.emit(Attended(searched.id))
    if plot.is_authored(story) and not turn.world.fight:
        _search_what_is_written(context, turn, action, Risk(action.who, quote))
        return
    if not turn.world.fight and (missing := trails.sought(story, action)):
        trails.follow(context, turn, action, missing)
        return
    finds = (*(changes.Reveal(t.id) for t in reach.hidden_at(story, story.here)), *action.effects)
    finds = () if action.manner == "by asking" else finds
    gain = f"you find {action.arguments if action.effects else 'what there is to find'}"
    gain = "you hear something" if action.manner == "by asking" else gain
    success = Outcome(gain, finds)
    # With no danger counting down, a search that finds nothing has only taken time.
    failure = None if story.clocks or turn.world.fight else _FRUITLESS
    risk = Risk(action.who, quote, success, failure, searching=True, uncertain=True)
    worked = context.roll(turn, risk)
    for met in (story.get(getattr(find, "id", ""), Person) for find in finds if worked):
        if met:
            context.passage(turn, f"{capital(name_of(met))} is here.")
            turn.emit(Attended(met.id))
    if worked and not finds and not turn.world.fight:
        about = (action.target or story.here,)
        drawn = (
            "" if action.arguments else capital(context.suggest(turn.world, turn.picks, "things"))
        )
        question = f"What does {action.who} find" + (
            f", in looking for {action.arguments}?" if action.arguments else "?"
        )
        pen = Pen(question, about, suggestion=drawn)
        if action.manner == "by asking":
            question = f"What does {action.who} hear" + (
                f" about {action.arguments}?" if action.arguments else "?"
            )
            pen = Pen(question, lead=prompt(context, turn, "why"), asked=question)
        context.hand_over(turn, pen)
    elif worked:
        found = (story.get(getattr(find, "id", ""), Thing) for find in finds)
        _offer(turn, list(dict.fromkeys(filter(None, found))))


def _search_what_is_written(context: Context, turn: AnyTurn, action: Action, risk: Risk) -> None:
    """The whole place is searched, unless the words pick out one part that holds something."""
    story: Story = turn.world.story
    before, searched = len(turn.events), story.get(action.target, Thing)
    if (person := story.get(action.target, Person)) and person.present:
        _search_someone(context, turn, person)
        return
    if searched:
        context.passage(turn, describe.close_up(story, searched))
    if action.arguments:
        context.passage(turn, f"There is no sign of {action.arguments}.")
        return
    own = tuple(plot.clues_at(story, searched.origin)) if searched else ()
    particular = (*own, *action.clues)
    clues = particular or tuple(plot.clues_at(story, story.here))
    gains.turn_up(context, turn, clues, risk, by_search=True)
    if hidden := reach.hidden_at(story, story.here):
        found = listed(describe.one(thing) + _on_whom(story, thing) for thing in hidden)
        context.passage(turn, f"The search turns up {found}.")
        change(turn, *(changes.Reveal(thing.id) for thing in hidden))
        _offer(turn, hidden)
    for way in (way for way in story.spot.ways if way.secret and not way.needs):
        context.passage(turn, f"A hidden way leads to {name_of(story.entities[way.to])}.")
        change(turn, changes.Reveal(way.to))
    if len(turn.events) == before:
        context.passage(turn, context.draw(turn, "nothing_more"))
    if not particular:
        gains.mark(turn, "searched", story.here)


def _search_someone(context: Context, turn: AnyTurn, person: Person) -> None:
    has = list(turn.world.story.at(person.id, Thing))
    found = listed(map(describe.one, has)) or "nothing that matters"
    context.passage(turn, f"{capital(name_of(person))} has {found}.")
    change(turn, *(changes.Reveal(thing.id) for thing in has if thing.is_("hidden")))


def _on_whom(story: Story, thing: Thing) -> str:
    holder = story.entities[thing.at]
    if isinstance(holder, Person):
        return f", which {holder.name} has"
    return f", in {name_of(holder)}" if isinstance(holder, Thing) else ""


def _offer(turn: AnyTurn, found: list[Thing]) -> None:
    story: Story = turn.world.story
    if found:
        turn.emit(Attended(found[-1].id))
    if loose := [t for t in found if t.has("portable") and not reach.bearer(story, t)]:
        commands = "\n".join(f"/take {thing.name}" for thing in loose)
        turn.emit(Offered(f"take {listed(map(name_of, loose))}", commands))
