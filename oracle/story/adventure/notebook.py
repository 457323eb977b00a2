"""What the party knows of an adventure, and nothing that it does not."""

from collections.abc import Iterator
from typing import Any

from oracle.engine.adventure import Clue
from oracle.engine.names import capital, listed, the
from oracle.engine.ruleset import AnyRuleset
from oracle.engine.story_state import Story
from oracle.engine.world import AnyWorld
from oracle.story import places
from oracle.story.adventure import state
from oracle.story.adventure.options import options
from oracle.story.adventure.proof import way_to_win
from oracle.story.adventure.walk import Move
from oracle.story.adventure.walkthrough import lines


def summary(ruleset: AnyRuleset, world: AnyWorld) -> dict[str, Any] | None:
    story = world.story
    if not (quest := story.quest):
        return None
    adventure, labels = quest.adventure, options(ruleset, world)
    return {
        "title": adventure.title,
        "goal": adventure.goal,
        "place": story.here,
        "present": [person.role for person in story.company if person.role],
        "clues": list(state.known_clues(story)),
        "revelations": [key for key in quest.known if key in adventure.revelation],
        "options": list(labels),
        "labels": labels,
        "over": quest.over,
        "ending": quest.ending,
        "won": bool(quest.ending and adventure.ending[quest.ending].win) if quest.over else None,
    }


def pages(story: Story) -> dict[str, Any] | None:
    if not (quest := story.quest):
        return None
    adventure = quest.adventure
    names = {key: entry.name for _, key, entry in adventure.entries()}
    found = state.known_clues(story).values()
    begun = {shown for clue in found for shown in clue.shows}
    revelations = adventure.revelation.items()
    steps = [step for clock in adventure.clock.values() for step in clock.steps[: quest.time]]
    size = max((len(clock.steps) for clock in adventure.clock.values()), default=0)

    def source(clue: Clue) -> str:
        return ", ".join(filter(None, (names.get(clue.at), state.feature_of(adventure, clue))))

    return {
        "clues": [{"text": c.text or c.name, "source": source(c)} for c in found],
        "known": [r.text or r.name for key, r in revelations if key in quest.known],
        "questions": [
            r.question
            for key, r in revelations
            if r.question and key not in quest.known and (r.culprit or key in begun)
        ],
        "clock": {"filled": min(quest.time, size), "size": size, "steps": [s.text for s in steps]},
    }


def read_out(story: Story) -> Iterator[str]:
    if not (quest := story.quest) or not (book := pages(story)):
        return
    yield from [f"Goal: {quest.adventure.goal}"] * bool(quest.adventure.goal)
    yield from (f"Known: {text}" for text in book["known"])
    yield from (f"Open: {text}" for text in book["questions"])
    yield from (f"{capital(clue['source']) or 'Clue'}: {clue['text']}" for clue in book["clues"])
    yield from ["No clues yet."] * (not book["clues"])
    if (clock := book["clock"])["filled"]:
        yield f"Time: {clock['filled']} of {clock['size']}. {clock['steps'][-1]}"


def in_brief(story: Story) -> list[str]:
    """What is known and what is open, then the latest clues."""
    lines = [line for line in read_out(story) if not line.startswith("Goal: ")]
    main = [line for line in lines if line.startswith(("Known: ", "Open: "))]
    return main + [line for line in lines if line not in main][-4:]


def chart(story: Story) -> dict[str, Any] | None:
    if not story.visited:
        return None
    ways = {
        frozenset((key, way.to)): {
            "from": key, "to": way.to, "barred": not places.is_open(story, key, way),
        }
        for key in story.visited[-60:]
        for way in places.ways_from(story, key)
    }  # fmt: skip
    shown = dict.fromkeys([*story.visited[-60:], *(str(way["to"]) for way in ways.values())])
    visited = set(story.visited)
    return {
        "here": story.here,
        "places": [
            {"id": k, "name": story.places[k].name, "visited": k in visited, "go": f"/go {k}"}
            for k in shown
        ],
        "ways": list(ways.values()),
    }


def map_lines(story: Story) -> Iterator[str]:
    for key in story.visited:
        ways = [
            story.places[way.to].name
            + (" (not yet seen)" * (way.to not in story.visited)) * places.is_open(story, key, way)
            + " (barred)" * (not places.is_open(story, key, way))
            for way in places.ways_from(story, key)
        ]
        people = listed(the(person.name) for person in story.living if person.at == key)
        notes = ", ".join(filter(None, ("you are here" * (key == story.here), people)))
        name = capital(story.places[key].name) + f" [{notes}]" * bool(notes)
        yield f"{name} -> {', '.join(ways)}" if ways else name


def nudges(story: Story) -> tuple[str, str, str] | None:
    """The next move of a way to win: its id, a gentle hint, and the line to type."""
    walk = state.walk_from(story)
    if story.here not in walk.adventure.place or not (moves := way_to_win(walk)):
        return None
    typed = list(lines(walk, moves[:1], story.counters))
    return f"{moves[0].verb} {moves[0].what}", _gently(story, moves[0]), ", then ".join(typed)


def _gently(story: Story, move: Move) -> str:
    adventure = state.quest_of(story).adventure
    there = places.title_in_a_sentence(adventure.place[move.at].name) if move.at else ""
    where = "here" if move.at in ("", story.here) else f"at {there}"
    if move.verb == "ask":
        return f"{capital(the(adventure.person[adventure.clue[move.what].at].name))} knows more."
    return {
        "go": f"There is a way on {where} that you have not taken.",
        "search": f"There is more to be found {where}.",
        "read": "Something that you carry would repay a closer look.",
        "take": f"There is something {where} that you will need.",
        "accuse": "You know enough to name someone. /clues has it all.",
        "try": f"There is something to be done {where}.",
        "wait": "Nothing will change until some time has passed.",
    }[move.verb]
