"""What lies on the table beside the story."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import asdict
from pathlib import Path
from typing import Any

from oracle.engine.telling import printable
from oracle.game.game import Game
from oracle.store.tables.library import TableLibrary
from oracle.web import known
from oracle.web.buttons import Button, buttons, next_adventures
from oracle.web.folders import Folders


def table(game: Game, folders: Folders) -> dict[str, Any]:
    ruleset, world, context, state = game.ruleset, game.world, game.context, game.state
    waiting = ruleset.waiting(world)
    moves = buttons(game, folders, (state["story"]["adventure"] or {}).get("labels", {}))
    return {
        "rules": ruleset.name,
        "premise": printable(world.story.premise),
        "state": _without_ids(state),
        "known": known.listing(world.story),
        "promises": known.promises(world.story),
        "asked": game.asked,
        "status": asdict(ruleset.view(world).status),
        "sheets": [
            {
                "name": c.name,
                "about": c.about,
                "line": ruleset.profile(c).line,
                "gear": list(c.gear),
            }
            for c in world.party
        ],
        "lead": world.lead().name if world.up else "",
        "waiting": waiting and waiting.prompt,
        "moves": moves,
        "adventures": [] if world.story.questing else list(next_adventures(game, folders)),
        "on_enter": _on_enter(game, moves),
        "commands": {name: [c.usage, c.help] for name, c in context.commands.items()},
        "faces": list(context.faces),
        "has_model": context.has_model,
    }


def _without_ids(state: dict[str, Any]) -> dict[str, Any]:
    """An author's id for a person or a clue can say more than the party knows."""
    state = {key: value for key, value in state.items() if key != "world"}
    if not (adventure := state["story"]["adventure"]):
        return state
    shown = {key: adventure[key] for key in ("title", "goal", "over", "won")}
    return state | {"story": state["story"] | {"adventure": shown}}


def _on_enter(game: Game, moves: list[Button]) -> Button | None:
    """What Enter plays from an empty box: in a fight, its first move."""
    return moves[0] if moves and game.world.fight and not game.ruleset.waiting(game.world) else None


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
