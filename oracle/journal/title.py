"""What a story is called."""

import re
from collections.abc import Sequence
from textwrap import shorten

from oracle.engine.names import capital, listed
from oracle.engine.story_events import AdventureBegan
from oracle.engine.telling import printable
from oracle.engine.world import AnyWorld
from oracle.store import titles
from oracle.store.folder import Files
from oracle.store.history import Played

_DATED = re.compile(r"\d{4}-\d\d-\d\d(-\d+)*")
"""The name of a session that the player did not name."""


def title_of(files: Files, turns: Sequence[Played], world: AnyWorld) -> str:
    """The player's title, or else the opening adventure's, the session's name, or a made one."""
    opening = (event for played in turns[:2] for event in played.events)
    adventure = next((event.title for event in opening if isinstance(event, AdventureBegan)), "")
    if title := titles.given(files) or adventure:
        return printable(title)
    if not _DATED.fullmatch(files.name):
        return capital(re.sub(r"(?<=[^\W\d])[-_](?=\w)", " ", files.name))
    if first_clause := re.split(r"[.,;:!?](?:\s|$)|\n", world.story.premise.strip("# \n"))[0]:
        return capital(shorten(printable(first_clause), 60, placeholder="…"))
    return printable(f"A tale of {listed(character.name for character in world.party)}")
