"""What the world holds, and where. `news` is an event's receipt, if the party sees it happen."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from oracle.engine.changes import Plain
from oracle.engine.entities import AnyEntity, Person, Place, Thing
from oracle.engine.events import Event
from oracle.engine.record import record
from oracle.engine.telling import Line
from oracle.engine.world import AnyWorld


@record
class Placed(Event):
    """Entities as they now are, whether new or changed."""

    type = "entity_placed"
    hidden = ("entities",)
    entities: tuple[AnyEntity, ...]
    news: str = ""

    def apply(self, world: AnyWorld) -> None:
        story, holders = world.story, set()
        for entity in self.entities:
            holders |= {entity.at, story.entities.get(entity.id, entity).at}
            story.put(entity)
        world.restock(holders)

    def lines(self) -> Iterator[Line]:
        return Line.receipt(self.news)


@record
class Moved(Event):
    type = "entity_moved"
    hidden = ("ids", "to")
    ids: tuple[str, ...]
    to: str
    news: str = ""

    def apply(self, world: AnyWorld) -> None:
        moved = (replace(world.story.entities[key], at=self.to) for key in self.ids)
        Placed(tuple(moved)).apply(world)

    def lines(self) -> Iterator[Line]:
        return Line.receipt(self.news)


@record
class Removed(Event):
    type = "entity_removed"
    hidden = ("id",)
    id: str
    news: str = ""

    def apply(self, world: AnyWorld) -> None:
        holder = world.story.entities[self.id].at
        world.story.remove(self.id)
        world.restock({holder})

    def lines(self) -> Iterator[Line]:
        return Line.receipt(self.news)


@record
class Seen(Event):
    """The party comes to know of these, or is reminded of them."""

    type = "entity_seen"
    aside = True
    ids: tuple[str, ...]

    def apply(self, world: AnyWorld) -> None:
        story = world.story
        for key in self.ids:
            if isinstance(story.entities[key], Person) and not story.is_character(key):
                story.meet(key)
            story.see(key)
            story.edit("seen")[key] = story.edit("seen").pop(key)  # It is now the latest.


@record
class Attended(Event):
    """Who "he" or "she" is in the next line, or what "it" is."""

    type = "attended"
    aside = True
    id: str

    def apply(self, world: AnyWorld) -> None:
        if isinstance(world.story.entities[self.id], Person):
            world.story.listener = self.id
        else:
            world.story.focus = self.id


@record
class Entered(Event):
    """Play moves to a place."""

    type = "entered"
    id: str

    def apply(self, world: AnyWorld) -> None:
        story = world.story
        story.came_from, story.here, story.listener = story.here, self.id, ""
        story.see(story.the(self.id, Place).id)
        for key in story.contents.get(self.id, ()) if story.last_seen else ():
            story.edit("last_seen").pop(key, None)
        if self.id not in story.visited:
            story.visited += (self.id,)


@record
class Enlisted(Event):
    """A person is from now on this character."""

    type = "enlisted"
    name: str
    id: str

    def apply(self, world: AnyWorld) -> None:
        world.story.enlist(self.name, self.id)
        world.restock({self.id})


@record
class Rekeyed(Event):
    """Entities and facts give up their ids to an adventure that uses the same ones."""

    type = "rekeyed"
    hidden = ("ids",)
    ids: dict[str, str]

    def apply(self, world: AnyWorld) -> None:
        story = world.story

        def new(key: str) -> str:
            return self.ids.get(key, key)

        def each(keys: tuple[str, ...]) -> tuple[str, ...]:
            return tuple(map(new, keys))

        def rekeyed(entity: AnyEntity) -> AnyEntity:
            entity = replace(entity, id=new(entity.id), at=new(entity.at))
            if isinstance(entity, Thing):
                return replace(entity, key=new(entity.key), part_of=new(entity.part_of))
            if isinstance(entity, Person):
                return replace(entity, serves=new(entity.serves), home=new(entity.home))
            if not isinstance(entity, Place):
                return entity
            ways = (
                replace(way, to=new(way.to), door=new(way.door), needs=each(way.needs))
                for way in entity.ways
            )
            return replace(entity, ways=tuple(ways), shows=each(entity.shows))

        def planned(change: Plain) -> Plain:
            named = [name for name in ("id", "at", "source", "to") if hasattr(change, name)]
            parts: dict[str, Any] = {name: new(getattr(change, name)) for name in named}
            if hasattr(change, "about"):
                parts["about"] = each(change.about)
            return replace(change, **parts)

        story.clocks = {
            key: replace(c, owner=new(c.owner), about=new(c.about), ends=(*map(planned, c.ends),))
            for key, c in story.clocks.items()
        }
        story.entities = {new(key): rekeyed(entity) for key, entity in story.entities.items()}
        story.contents = {new(key): each(held) for key, held in story.contents.items()}
        story.party = {name: new(key) for name, key in story.party.items()}
        story.seen, story.met = (dict.fromkeys(map(new, ids)) for ids in (story.seen, story.met))
        story.here, story.came_from, story.listener, story.focus = each(
            (story.here, story.came_from, story.listener, story.focus)
        )
        story.visited, story.burning = each(story.visited), each(story.burning)
        story.were_secret = each(story.were_secret)
        story.places, story.place_notes = frozenset(map(new, story.places)), {}
        story.factions, story.people_notes = frozenset(map(new, story.factions)), {}
        story.fact_notes = {}
        story.facts = {
            new(key): replace(f, id=new(key), about=each(f.about), known_by=each(f.known_by))
            for key, f in story.facts.items()
        }
        story.promises = {
            key: replace(promise, debtor=new(promise.debtor), creditor=new(promise.creditor))
            for key, promise in story.promises.items()
        }
