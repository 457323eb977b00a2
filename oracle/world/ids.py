"""Ids share one namespace. `party` and `here` are ids too."""

from collections.abc import Container
from itertools import count

from oracle.engine.entities import HERE, PARTY
from oracle.engine.names import bare
from oracle.engine.story_state import Story
from oracle.world import plot


def slug(name: str) -> str:
    return "-".join(bare(name).casefold().split())[:60] or "thing"


def is_taken(story: Story, key: str) -> bool:
    records = (story.entities, story.facts, story.promises, story.clocks, (PARTY, HERE))
    if any(key in record for record in records):
        return True
    return bool(story.quest) and key in plot.own_ids(story.quest.adventure)  # type: ignore[union-attr]


def fresh(story: Story, name: str, taken: Container[str] = ()) -> str:
    """An id like the name, which is neither in use nor `taken`."""
    key = slug(name)
    keys = (f"{key}-{number}" if number > 1 else key for number in count(1))
    return next(key for key in keys if key not in taken and not is_taken(story, key))
