"""The Python API. These names, and what docs/python.md says of them, are kept stable."""

from oracle.engine.errors import OracleError, Refusal
from oracle.game.game import Game, Reply
from oracle.game.setup import open_game

__all__ = ["Game", "OracleError", "Refusal", "Reply", "open_game"]
