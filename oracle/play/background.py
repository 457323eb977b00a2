"""All that the party knows beyond the present scene, for a model with the room to read it."""

from collections.abc import Iterator

from oracle.engine.story_state import Story
from oracle.play.memory import Memory
from oracle.story.adventure import notebook

_RECORDS = 150
_TURNS = 30


def background(story: Story, memory: Memory, skip: int) -> Iterator[str]:
    """What matters most comes first. The last `skip` turns are sent already."""
    yield from notebook.read_out(story)
    yield from (f"Unresolved: {thread}" for thread in story.open_threads[-_RECORDS:])
    yield from (fact.text for fact in reversed(story.last_known(_RECORDS)))
    yield from (person.card() for person in reversed(list(story.people.values())[-_RECORDS:]))
    closed = [thread for thread, is_open in story.threads.items() if not is_open]
    yield from (f"Resolved: {thread}" for thread in reversed(closed[-_RECORDS:]))
    yield from reversed(memory.recent(skip + _TURNS, skip))
