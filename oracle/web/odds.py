"""The odds of the fight in hand, simulated in another process so that no line waits for them."""

from dataclasses import asdict, replace
from typing import Any

from anyio import Lock, to_process

from oracle.engine.errors import Refusal
from oracle.engine.ruleset import load
from oracle.engine.story_state import Story
from oracle.engine.world import AnyWorld
from oracle.game.game import Game


async def fight_odds(game: Game, one_at_a_time: Lock) -> dict[str, Any] | None:
    """None if the rules give no odds, or play has moved on since they were asked for."""
    world = game.world
    async with one_at_a_time:
        if world is not game.world or not world.fight:
            return None
        # With no last actions there is one forecast, of plain rounds, and it is the quick one.
        bare = replace(world, story=Story(), last_tries={})
        return await to_process.run_sync(
            _forecast, game.ruleset.data, bare, game.session.seed, cancellable=True
        )


def _forecast(rules: dict[str, Any], world: AnyWorld, seed: int) -> dict[str, Any] | None:
    try:
        return asdict(load(rules).odds(world, seed)[0])
    except Refusal:
        return None
