"""The journal as a file to download."""

from oracle.engine.errors import Refusal
from oracle.game.game import Game
from oracle.store import pages

ENDINGS = {"markdown": ".md"}


def export(game: Game, form: str) -> tuple[str, str]:
    """The text, and the ending of its file's name."""
    if form not in ENDINGS:
        raise Refusal(f"The formats are {', '.join(ENDINGS)}.")
    session = game.session
    return pages.clean(game.ruleset, session.header, session.history.turns[:]), ENDINGS[form]
