"""The way through a delve."""

from collections.abc import Iterator
from dataclasses import fields, replace

from oracle.engine.events import Event
from oracle.engine.record import record
from oracle.engine.story_state import Delve
from oracle.engine.telling import Line
from oracle.engine.world import AnyWorld


@record
class DelveBegan(Event):
    type = "delve_began"
    hidden = ("delve",)
    delve: Delve

    def apply(self, world: AnyWorld) -> None:
        world.story.delve = self.delve


@record
class DelveChanged(Event):
    type = "delve_changed"
    depth: int
    inside: bool
    obstacle: str
    foes: str
    restocked: int
    alert: bool = False
    side: str = ""
    weakness: bool = False

    def apply(self, world: AnyWorld) -> None:
        if delve := world.story.delve:
            progress = {field.name: getattr(self, field.name) for field in fields(self)}
            world.story.delve = replace(delve, **progress)


@record
class DelveEnded(Event):
    type = "delve_ended"
    name: str
    done: bool

    def apply(self, world: AnyWorld) -> None:
        world.story.delve = None

    def lines(self) -> Iterator[Line]:
        yield Line("->", f"{self.name} is {'done' if self.done else 'given up'}.")
