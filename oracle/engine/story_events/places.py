"""Where the party is, and where things are."""

from dataclasses import replace

from oracle.engine.adventure import Place, Thing
from oracle.engine.events import Event
from oracle.engine.record import record
from oracle.engine.world import AnyWorld


@record
class PlaceSet(Event):
    """A place as it now is. An adventure's may have ways that are still secret."""

    type = "place_set"
    hidden = ("place",)
    key: str
    place: Place

    def apply(self, world: AnyWorld) -> None:
        world.story.places[self.key] = self.place


@record
class ThingSet(Event):
    """A thing as it now is, or None once it is no more."""

    type = "thing_set"
    hidden = ("thing",)
    key: str
    thing: Thing | None

    def apply(self, world: AnyWorld) -> None:
        world.story.set_thing(self.key, self.thing)


@record
class Entered(Event):
    type = "entered"
    key: str
    cut: bool = False
    """The story cut to it, which leaves it open who came along."""

    def apply(self, world: AnyWorld) -> None:
        story = world.story
        for person in story.company if self.cut else ():
            story.people[person.name] = replace(person, at="")
        story.came_from, story.here = story.here, self.key
        if self.key not in story.visited:
            story.visited += (self.key,)
