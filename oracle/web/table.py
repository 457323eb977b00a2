"""What lies on the table beside the story, and the moves that are one touch away."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import asdict
from pathlib import Path
from typing import Any

from oracle.engine.names import capital, the
from oracle.engine.telling import printable
from oracle.game.game import Game
from oracle.store.tables.library import TableLibrary

_FOE_BUTTONS = 4


def table(game: Game) -> dict[str, Any]:
    ruleset, world, context, state = game.ruleset, game.world, game.context, game.state
    waiting = ruleset.waiting(world)
    return {
        "rules": ruleset.name,
        "premise": printable(world.story.premise),
        "state": _without_ids(state),
        "status": asdict(ruleset.status(world)),
        "sheets": [
            {"name": c.name, "about": c.about, "line": ruleset.sheet_line(c), "gear": list(c.gear)}
            for c in world.party
        ],
        "lead": world.lead().name if world.up else "",
        "waiting": waiting and waiting.prompt,
        "moves": [{"label": capital(label), "line": line} for label, line in _moves(game, state)],
        "commands": {name: [c.usage, c.help] for name, c in context.commands.items()},
        "faces": list(context.faces),
        "has_model": context.has_model,
    }


def _without_ids(state: dict[str, Any]) -> dict[str, Any]:
    """An author's id for a person or a clue can say more than the party knows."""
    if not (adventure := state["story"]["adventure"]):
        return state
    shown = {key: adventure[key] for key in ("title", "goal", "over", "won")}
    return state | {"story": state["story"] | {"adventure": shown}}


def _moves(game: Game, state: dict[str, Any]) -> Iterator[tuple[str, str]]:
    ruleset, world = game.ruleset, game.world
    if waiting := ruleset.waiting(world):
        yield from ((offer.label, offer.command) for offer in waiting.choices.values())
        return
    if world.fight and world.up:
        yield from _fight_moves(game)
    offers = game.context.offers
    yield from ((offer.label, f"/accept {n}") for n, offer in enumerate(offers, 1))
    adventure = state["story"].get("adventure") or {}
    options = adventure.get("options", [])
    if not world.up:
        yield "bring in a new party", "/join"
    elif not world.fight:
        yield from ((adventure["labels"][line], line) for line in options)
        if not (offers or options):
            yield "what happens next?", "/next"
        if ruleset.wounded(world):
            yield "rest a while", "/rest short"


def _fight_moves(game: Game) -> Iterator[tuple[str, str]]:
    if next_round := game.ruleset.on_enter(game.world):
        yield "fight the round", next_round[0]
    else:
        for foe in list(game.ruleset.foes(game.world))[:_FOE_BUTTONS]:
            yield f"attack {the(foe)}", f"I attack {the(foe)}"
    if "auto" in game.context.commands:
        yield "fight on", "/auto"
    yield "flee", "/flee"


def at_hand(game: Game) -> dict[str, Any]:
    """For the oracle and the tables."""
    chances = {name: row["chance"] for name, row in game.context.tables()["odds"].items()}
    return {"odds": chances, "tables": list(_tables(game.context.library))}


def _tables(library: TableLibrary) -> Iterator[str]:
    """A name for each that `/table` takes. Two with one title are told apart by their files."""
    tables = library.tables()
    titles = Counter(table.name.casefold() for table in tables)
    stems = Counter((Path(table.source).stem.casefold(), table.name.casefold()) for table in tables)
    for table in tables:
        file, title = Path(table.source), table.name.casefold()
        where = file.name if stems[file.stem.casefold(), title] > 1 else file.stem
        yield f"{where}#{table.name}" if titles[title] > 1 else table.name
