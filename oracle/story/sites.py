"""A new delve, drawn whole from the tables before its first room is shown."""

from typing import Any

from oracle.engine.names import capital
from oracle.engine.story_state import Delve, Room
from oracle.engine.turn import AnyTurn
from oracle.story.context import StoryContext, draw_from


def in_a_sentence(name: str) -> str:
    return name.replace("The ", "the ", 1)


def design(context: StoryContext, turn: AnyTurn) -> Delve:
    tables, story = context.tables(), turn.world.story
    sites = {k: s for k, s in tables["sites"].items() if s["any_setting"] == bool(story.premise)}
    site = sites[draw_from(turn, list(sites))]

    def draw(table: str) -> str:
        return draw_from(turn, site[table] or ["Unknown | Something is here."])

    name, master, prize = draw("names"), draw("masters"), draw("prizes")
    hook, _, goal = context.draw(turn, "quests").partition(" | ")
    words = {
        "name": in_a_sentence(name),
        "master": f"the {master}",
        "prize": f"the {prize}",
    }
    kinds: list[Any] = draw_from(turn, tables["plans"]).split()
    forks = turn.picks.shuffled(range(len(kinds)))[: tables["side_ways"]["count"]]
    rooms = []
    for number, kind in enumerate(kinds):
        title, _, look = draw("rooms").partition(" | ")
        detail = {"hazard": "hazards", "stranger": "strangers"}.get(kind)
        side = context.draw(turn, "sides") if number in forks else ""
        rooms.append(Room(kind, title, look, draw(detail) if detail else "", side))
    title, _, look = draw("lairs").partition(" | ")
    return Delve(
        name=name,
        hook=f"{capital(hook.format_map(words))} {draw('doors')}",
        goal=capital(goal.format_map(words)),
        prize=prize,
        dwellers=tuple(site["dwellers"] or ["lurker"]),
        master=master,
        rooms=(*rooms, Room("climax", title, look)),
        outside=story.place,
    )
