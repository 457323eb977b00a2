"""Applicable actions as lines to type. They are enough to win by, and give no secret away."""

from collections.abc import Iterator, Sequence

from oracle.actions import verbs
from oracle.actions.talk import topic_of
from oracle.engine.action import Action
from oracle.engine.entities import Thing
from oracle.engine.names import capital, the
from oracle.engine.ruleset import AnyRuleset
from oracle.engine.story_state import Story
from oracle.engine.world import AnyWorld
from oracle.story.adventure import rehearsal
from oracle.story.adventure.rehearsal import Move
from oracle.world import plot, reach, ways
from oracle.world.describe import name_of


def options(ruleset: AnyRuleset, world: AnyWorld) -> dict[str, str]:
    """Each line, with a label for a button."""
    story: Story = world.story
    if not story.questing:
        return {}
    if waiting := ruleset.waiting(world):
        return {offer.command: offer.label for offer in waiting.choices.values()}
    if world.fight and ruleset.on_enter(world):
        return {"/round": "Fight a round", "/flee": "Flee"}
    if world.fight:
        blows = (f"I attack {the(foe)}" for foe in ruleset.foes(world))
        return {line: capital(line[2:]) for line in blows} | {"/flee": "Flee"}
    if not world.up:
        return {"/join": "Send in a new party"}
    return dict(line_for(story, a) for a in verbs.applicable(story) if _is_offered(story, a))


def _is_offered(story: Story, action: Action) -> bool:
    """Whether it is worth a button, and the party has had cause to think of it."""
    thing = story.get(action.target, Thing)
    match action.verb:
        case "search":
            is_fruitful = reach.hidden_at(story, story.here) or plot.clues_at(story, story.here)
            return bool(is_fruitful) or not plot.has_mark(story, "searched", story.here)
        case "talk" if not action.other:
            clues = plot.clues_at(story, action.target)
            is_raised = all(plot.has_mark(story, "raised", key) for key in clues)
            return not (is_raised and plot.has_mark(story, "talked", action.target))
        case "talk" | "press":
            is_held_back = plot.has_mark(story, "holding", action.other)
            return plot.has_mark(story, "raised", action.other) and is_held_back == (
                action.verb == "press"
            )
        case "look" if thing and thing.origin in story.plot.adventure.thing:
            is_new = thing.text and not (
                thing.price or plot.has_mark(story, "examined", thing.origin)
            )
            owner = reach.bearer(story, thing)
            is_ours = not owner or story.is_character(owner.id)
            return is_ours and bool(is_new or plot.clues_at(story, thing.origin))
        case "look":
            return bool(thing and plot.clues_at(story, thing.id))
        case "take" | "buy":
            return bool(thing and thing.origin not in plot.held(story) and not thing.has("scenery"))
        case "open":
            return bool(story.contents.get(action.target) and thing and reach.is_shut(thing))
    return action.verb in ("trigger", "go", "accuse", "sleep")


def line_for(story: Story, action: Action) -> tuple[str, str]:
    """The line that plays an action, and its label."""
    adventure, entity = story.plot.adventure, story.entities.get(action.target)
    name, called = (entity.name, name_of(entity)) if entity else ("", "")
    clue = adventure.clue.get(action.other)
    about = f" about {topic}" if clue and (topic := topic_of(story, clue)) else ""
    match action.verb:
        case "trigger":
            wording = adventure.trigger[action.target].wordings[0]
            return wording, capital(wording)
        case "look" if entity:
            return f"/look {name}", f"Examine {called}"
        case "search" | "look":
            return "/search", "Search"
        case "talk":
            return f"/talk {name}{about}", f"Ask {called}{about}" if clue else f"Talk to {called}"
        case "press":
            return f"/press {name}{about}", f"Press {called}{about}"
        case "buy" if isinstance(entity, Thing):
            return f"/buy {name}", f"Buy {called} ({entity.price})"
        case "take" if isinstance(entity, Thing):
            is_kept = entity.price or reach.bearer(story, entity)
            return f"/take {name}", f"{'Try to get' if is_kept else 'Take'} {called}"
        case "go":
            return f"/go {action.target}", f"Go to {called}"
        case "accuse":
            return f"/accuse {name}", f"Accuse {called}"
        case "sleep":
            return "/rest night", "Rest for the night"
    return f"I {action.verb} {called}", f"{capital(action.verb)} {called}"


def walkthrough(world: AnyWorld, moves: Sequence[Move]) -> Iterator[str]:
    """The moves of a proof as lines that a player could type."""
    for move in moves:
        story: Story = world.story
        if not (story.questing and (after := rehearsal.after(world, move))):
            continue
        path = ways.route(story, move.at) or []
        if move.action.verb == "go" and move.action.target != move.at:
            path.append(move.action.target)
        yield from (f"/go {story.entities[key].name}" for key in path)
        if move.action.verb != "go":
            yield line_for(story, move.action)[0]
        world = after
