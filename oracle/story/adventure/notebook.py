"""What the party knows of an adventure, and nothing that it does not."""

from collections.abc import Iterator, Sequence
from operator import attrgetter
from typing import Any

from oracle.actions.gains import feature_of
from oracle.engine.adventure import Clue
from oracle.engine.entities import Person
from oracle.engine.names import capital, listed, the
from oracle.engine.ruleset import AnyRuleset
from oracle.engine.story_state import Story
from oracle.engine.world import AnyWorld
from oracle.story.adventure import proof, rehearsal
from oracle.story.adventure.options import options, walkthrough
from oracle.story.adventure.rehearsal import Move
from oracle.story.adventure.staging import STAGED
from oracle.world import plot, reach, ways
from oracle.world.describe import name_of


def summary(ruleset: AnyRuleset, world: AnyWorld) -> dict[str, Any] | None:
    story = world.story
    if not (quest := story.quest):
        return None
    adventure, labels = quest.adventure, options(ruleset, world)
    return {
        "title": adventure.title,
        "goal": adventure.goal,
        "place": story.here,
        "present": [p.id for p in reach.company(story) if p.id in adventure.person],
        "clues": list(plot.known_clues(story)),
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
    found = plot.known_clues(story).values()
    begun = {shown for clue in found for shown in clue.shows}
    revelations = adventure.revelation.items()
    steps = [step for clock in adventure.clock.values() for step in clock.steps[: quest.time]]
    size = max((len(clock.steps) for clock in adventure.clock.values()), default=0)

    def source(clue: Clue) -> str:
        return ", ".join(filter(None, (names.get(clue.at), feature_of(adventure, clue))))

    def on(shows: Sequence[str]) -> list[str]:
        """The questions that it bears on, or their answers once those are known."""
        pairs = ((key, adventure.revelation.get(key)) for key in shows)
        said = (r.text or r.name if key in quest.known else r.question for key, r in pairs if r)
        return list(filter(None, said))

    return {
        "clues": [{"text": c.text or c.name, "source": source(c), "on": on(c.shows)} for c in found]
        + [
            {"text": fact.text, "source": "", "on": on(fact.shows)}
            for fact in filter(attrgetter("shows"), story.known_facts)
        ],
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
    if quest.adventure.goal:
        yield f"Goal: {quest.adventure.goal}"
    yield from (f"Known: {text}" for text in book["known"])
    yield from (f"Open: {text}" for text in book["questions"])
    yield from (f"{capital(clue['source']) or 'Clue'}: {clue['text']}" for clue in book["clues"])
    if not book["clues"]:
        yield "No clues yet."
    if (clock := book["clock"])["filled"]:
        yield f"Time: {clock['filled']} of {clock['size']}. {clock['steps'][-1]}"


def in_brief(story: Story) -> list[str]:
    """What is known and what is open, then the latest clues."""
    lines = [line for line in read_out(story) if not line.startswith("Goal: ")]
    main = [line for line in lines if line.startswith(("Known: ", "Open: "))]
    return main + [line for line in lines if line not in main][-4:]


def chart(story: Story) -> dict[str, Any] | None:
    visited = [key for key in story.visited[-60:] if _is_mapped(story, key)]
    if not visited:
        return None
    links = {
        frozenset((key, way.to)): {
            "from": key, "to": way.to, "barred": not ways.is_open(story, way),
        }
        for key in visited
        for way in ways.ways_from(story, key)
    }  # fmt: skip
    shown = dict.fromkeys([*visited, *(str(way["to"]) for way in links.values())])
    been = set(story.visited)
    spots = {name: story.entities[key].at for name, key in story.party.items()}
    is_split = len(set(spots.values())) > 1
    return {
        "here": story.here,
        "places": [
            {
                "id": k,
                "name": story.entities[k].name,
                "visited": k in been,
                "go": f"/go {k}",
                "states": list(story.entities[k].states) if k in been else [],
                "party": [name for name, at in spots.items() if at == k] if is_split else [],
            }
            for k in shown
        ],
        "ways": list(links.values()),
    }


def _is_mapped(story: Story, key: str) -> bool:
    return not story.entities[key].has("unnamed") or bool(ways.ways_from(story, key))


def map_lines(story: Story) -> Iterator[str]:
    for key in (key for key in story.visited if _is_mapped(story, key)):
        names = []
        for way in ways.ways_from(story, key):
            # An adventure counts visits afresh, though the party may know its town's places well.
            is_known = way.to in story.visited or story.entities[way.to].has(STAGED)
            unseen = "" if is_known else " (not yet seen)"
            note = unseen if ways.is_open(story, way) else " (barred)"
            names.append(story.entities[way.to].name + note)
        place = story.entities[key]
        away = [p for p in story.at(key, Person) if story.is_character(p.id) and key != story.here]
        met = [person for person in reach.company(story, key) if person.id in story.seen]
        people = listed(the(person.name) for person in (*away, *met))
        notes = ", ".join(
            filter(None, ("you are here" if key == story.here else "", *place.states, people))
        )
        name = capital(place.name) + (f" [{notes}]" if notes else "")
        yield f"{name} -> {', '.join(names)}" if names else name


def nudges(world: AnyWorld) -> tuple[str, str, str] | None:
    """The next move of a way to win: its id, a gentle hint, and the line to type."""
    start = rehearsal.from_play(world)
    if not (moves := proof.way_to_win(start)):
        return None
    action = moves[0].action
    key = " ".join((action.verb, action.target, action.other, *action.clues, moves[0].at))
    return key, _gently(world.story, moves[0]), ", then ".join(walkthrough(start, moves[:1]))


def _gently(story: Story, move: Move) -> str:
    action = move.action
    where = "here" if move.at == story.here else f"at {name_of(story.entities[move.at])}"
    if action.verb in ("talk", "press"):
        return f"{capital(name_of(story.entities[action.target]))} knows more."
    if action.verb == "look" and action.target:
        return f"Something {where} would repay a closer look."
    return {
        "go": f"There is a way on {where} that you have not taken.",
        "take": f"There is something {where} that you will need.",
        "buy": f"There is something {where} that you will need.",
        "accuse": "You know enough to name someone. /clues has it all.",
        "trigger": f"There is something to be done {where}.",
        "sleep": "Nothing will change until some time has passed.",
    }.get(action.verb, f"There is more to be found {where}.")
