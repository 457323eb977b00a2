"""Format 1's events as today's. Each keeps its line in the transcript.

Format 1 knew people by name, gear as strings, and features as part of their place.
"""

from collections.abc import Callable
from copy import copy, deepcopy
from dataclasses import replace
from typing import Any, Self

from oracle.actions.sketches import UNWRITTEN
from oracle.engine import changes
from oracle.engine.adventure import Adventure
from oracle.engine.amounts import amount
from oracle.engine.arena_events import FeatureChanged
from oracle.engine.dice import Stream
from oracle.engine.entities import PARTY, Fact, Person, Place, Thing, Way
from oracle.engine.events import Event, Lost
from oracle.engine.names import the
from oracle.engine.story_events import (
    Attended,
    ClockSet,
    ClockStopped,
    Enlisted,
    Entered,
    Forgot,
    Happened,
    Moved,
    Noticed,
    Placed,
    Recorded,
    Removed,
    Seen,
    Tallied,
)
from oracle.engine.story_state import Clock, Story
from oracle.engine.turn import AnyTurn, Turn
from oracle.engine.world import AnyWorld
from oracle.rulesets import belongings
from oracle.store import codec
from oracle.store.migrations.old_delves import OldDelve
from oracle.story.adventure import staging
from oracle.world import gear, ids, sorts
from oracle.world.apply import begin, change, take_in, with_states
from oracle.world.sorts import states_in

Old = dict[str, Any]
_CARRIED, _OPEN = "(party)", "It stands open."


class Translator:
    def __init__(self, ruleset: str, world: AnyWorld) -> None:
        self._ruleset = ruleset
        self._turn: AnyTurn = Turn(world, Stream(0, ""), Stream(0, ""))
        self._ids: dict[str, str] = {}
        """Today's id for each old key of a place or a thing."""
        self._loose: dict[str, str] = {}
        """Things on their way into or out of someone's gear, by name."""
        self._characters: dict[str, str] = {}
        """The id of everyone who has been in the party, by name."""
        self._delve: OldDelve | None = None

    @property
    def _story(self) -> Story:
        story: Story = self._turn.world.story
        return story

    def fork(self) -> Self:
        other = copy(self)
        other._turn = replace(self._turn, world=self._turn.world.fork())
        other._ids, other._loose = dict(self._ids), dict(self._loose)
        other._characters, other._delve = dict(self._characters), deepcopy(self._delve)
        return other

    def turn(self, events: list[Old]) -> list[Event]:
        turn = self._turn
        turn.events = []
        if not self._story.here:
            begin(turn)
        for old in events:
            own: Callable[[Old], None] = getattr(self, f"_{old['type']}", self._keep)
            own(old)
        if self._delve:
            self._delve.catch_up(turn)
        take_in(turn)
        return turn.events or [Noticed("")]

    def _keep(self, old: Old) -> None:
        self._turn.emit(codec.load(self._ruleset, [dict(old)])[0])

    def _say(self, news: str) -> None:
        if news:
            self._turn.emit(Happened(news, ""))

    def _quietly(self, *made: changes.Change) -> None:
        start = len(self._turn.events)
        change(self._turn, *made)
        kept = (e for e in self._turn.events[start:] if not isinstance(e, Happened))
        self._turn.events[start:] = [
            replace(e, news="") if isinstance(e, Placed) else e for e in kept
        ]

    # People

    def _person(self, name: str) -> Person | None:
        story = self._story
        cast = (story.the(key, Person) for key in story.plot.adventure.person)
        earlier = story.get(ids.slug(name), Person)
        others = (p for p in (*cast, earlier) if p and not story.is_character(p.id))
        return story.people.get(name) or next((p for p in others if p.name == name), None)

    def _joined(self, old: Old) -> None:
        """Format 1 kept people and characters apart, so one of each could have the same name."""
        self._keep(old)
        story, character = self._story, self._turn.world.party[-1]
        labels, name = list(character.gear), character.name
        key = self._characters.get(name, "")
        person = story.get(key, Person)
        if not (person and person.name == name):
            person = Person(ids.fresh(story, name), name)
        self._characters[name] = person.id
        for key in story.contents.get(person.id, ()):
            self._turn.emit(Moved((key,), ""))
        self._turn.emit(Placed((replace(person, at=story.here, states=()),)))
        self._turn.emit(Enlisted(name, person.id))
        self._turn.emit(Placed(gear.things_for(story, person.id, labels)))

    def _person_recorded(self, old: Old) -> None:
        story, was = self._story, old["person"]
        person = story.get(was.get("role", ""), Person) or self._person(was["name"])
        person = person or Person(ids.fresh(story, was["name"]), was["name"])
        at = self._ids.get(was.get("at", ""), "")
        fate = was.get("fate", "alive")
        kept = {
            k: was[k] for k in ("attitude", "want", "pronoun", "strength", "talking") if k in was
        }
        lists: dict[str, Any] = {key: tuple(was.get(key, ())) for key in ("called", "memory")}
        person = replace(person, at=at, text=was.get("about", ""), **kept, **lists)
        person = replace(person, name=was["name"], states=() if fate == "alive" else (fate,))
        self._turn.emit(Placed((person,), old["change"]))
        self._turn.emit(Seen((person.id,)))
        if old.get("met"):
            self._turn.emit(Attended(person.id))

    def _spoke(self, old: Old) -> None:
        self._keep(old)
        if person := self._story.people.get(old["to"]):
            self._turn.emit(Attended(person.id))

    _pressed = _spoke

    def _tried(self, old: Old) -> None:
        ruling = {
            key: value for key, value in old["ruling"].items() if key not in ("finds", "found")
        }
        self._keep(old | {"ruling": ruling})

    # Gear

    def _took(self, old: Old) -> None:
        story, holder = self._story, self._story.party[old["who"]]
        loose = story.get(self._loose.pop(old["item"], ""), Thing)
        thing = (
            replace(loose, at=holder) if loose else gear.things_for(story, holder, [old["item"]])[0]
        )
        self._turn.emit(Placed((thing,), f"{old['who']} now has: {old['item']}"))

    def _dropped(self, old: Old) -> None:
        who, item, how = old["who"], old["item"], old.get("how", "drops")
        thing, news = gear.find(self._story, who, item), f"{who} {how}: {item}"
        assert thing
        if how == "loses":
            self._turn.emit(Lost(who, item))
        if thing.id in self._ids.values():
            self._loose[item] = thing.id
            self._turn.emit(Moved((thing.id,), "", news))
        else:
            self._turn.emit(Removed(thing.id, news))

    def _stolen(self, old: Old) -> None:
        self._keep(old)
        belongings.steal(self._turn, old["who"], old["item"])

    def _reclaimed(self, old: Old) -> None:
        self._keep(old)
        story, item = self._story, old["item"]
        stolen = (t for t in story.entities.values() if isinstance(t, Thing) and t.is_("stolen"))
        thing = next(t for t in stolen if item.startswith(t.label))
        belongings.give_back(
            self._turn, old["who"], thing.label, item[len(thing.label) :].strip(" ()")
        )

    def _broke(self, old: Old) -> None:
        self._keep(old)
        belongings.break_one(self._turn, old["who"], old["item"])

    # Places and things

    def _id(self, key: str) -> str:
        if key not in self._ids:
            self._ids[key] = ids.fresh(self._story, key, self._ids.values())
        return self._ids[key]

    def _thing_set(self, old: Old) -> None:
        story, key, was = self._story, self._id(old["key"]), old["thing"]
        thing = story.get(key, Thing)
        if not was:
            self._turn.emit(Removed(key))
            return
        thing = thing or Thing(key, was["name"], traits=(*sorts.traits_of(was["name"]), "portable"))
        at = was["at"]
        if at == _CARRIED:
            at = thing.at if story.is_character(thing.at) else ""
            self._loose |= {} if at else {was["name"]: key}
        elif at:
            owners = (p.id for p in story.people.values() if at.lower() == p.name.lower())
            at = self._ids.get(at) or next(owners, "")
        states = ("hidden",) if was["hidden"] else ()
        price = amount(was["price"])
        thing = replace(
            thing, at=at, text=was["text"], states=states, price=price, unlimited=bool(price)
        )
        self._turn.emit(Placed((thing,)))

    def _place_set(self, old: Old) -> None:
        story, key, was = self._story, self._id(old["key"]), old["place"]
        place = story.get(key, Place) or Place(key, was["name"])
        ways = {way.to: way for way in place.ways}
        for way in was["exits"]:
            ways.setdefault(to := self._id(way["to"]), Way(to))
        traits = ("unnamed",) if was["name"] == "Where it began" else ()
        traits += () if was["text"] or key in story.visited else (UNWRITTEN,)  # type: ignore[assignment]
        called, exits = tuple(was["called"]), tuple(ways.values())
        self._turn.emit(
            Placed((replace(place, called=called, text=was["text"], traits=traits, ways=exits),))
        )
        features = {feature["name"]: feature["text"] for feature in was["features"]}
        for thing in list(story.at(key, Thing)):
            if (
                thing.has("scenery")
                and not thing.has("drawn")
                and features.keys().isdisjoint(thing.names)
            ):
                self._turn.emit(Removed(thing.id))
        for name, text in features.items():
            thing = self._feature(name, key)
            now = replace(thing, states=("open",)) if text == _OPEN else replace(thing, text=text)
            if now != story.entities.get(now.id):
                self._turn.emit(Placed((now,)))

    def _feature(self, name: str, at: str, *traits: str) -> Thing:
        story = self._story
        if known := next((thing for thing in story.at(at, Thing) if name in thing.names), None):
            return known
        key = ids.fresh(story, f"{at}.{ids.slug(name)}")
        # Format 1 had no states, so a chest that was locked was a "locked chest".
        plain, states = states_in(name)
        traits = (*sorts.traits_of(plain), "scenery", *traits)
        called = (name,) if states else ()
        return Thing(key, plain, at, called, traits=traits, states=with_states((), states, ()))

    def _go(self, key: str) -> None:
        place = self._story.the(key, Place)
        if place.has(UNWRITTEN):
            self._turn.emit(Placed((replace(place, traits=()),)))
        self._turn.emit(Moved(tuple(self._story.party.values()), key))
        self._turn.emit(Entered(key))

    def _entered(self, old: Old) -> None:
        story = self._story
        met = (key for key in story.contents.get(story.here, ()) if key in story.met)
        if old.get("cut") and (unplaced := tuple(met)):
            self._turn.emit(Moved(unplaced, ""))
        self._go(self._id(old["key"]))

    def _arrived(self, old: Old) -> None:
        """The first release knew a place only by its name."""
        story, name = self._story, old["place"]
        if name == story.place or (self._delve and name == self._delve.state["name"]):
            return
        key = (
            self._id(f"(place) {name}")
            if f"(place) {name}" in self._ids
            else ids.fresh(story, name or "somewhere")
        )
        if key not in story.entities:
            self._ids[f"(place) {name}"] = key
            self._turn.emit(
                Placed((Place(key, name or "Where it began", traits=() if name else ("unnamed",)),))
            )
        self._go(key)

    def _fight_staged(self, old: Old) -> None:
        labels = []
        for feature in old["features"]:
            uses = ("light" if use == "flame" else use for use in feature["uses"])
            thing = self._feature(feature["name"], self._story.here, "drawn", *uses)
            name, state = feature["name"], feature["state"]
            self._turn.emit(Placed((replace(thing, states=(state,)) if state else thing,)))
            labels.append(f"{name} ({state})" if state else name)
        self._keep(old | {"features": labels})

    def _feature_changed(self, old: Old) -> None:
        name, state = old["feature"]["name"], old["feature"]["state"]
        thing = self._feature(name, self._story.here, "drawn")
        self._turn.emit(FeatureChanged(name, state, old["cause"], old.get("source", "")))
        thing = replace(thing, states=(state,), traits=(*thing.traits, "altered"))
        self._turn.emit(Placed((thing,), f"Now {state}: {the(name)}"))

    # Adventures and delves

    def _adventure_began(self, old: Old) -> None:
        adventure = Adventure.model_validate(old["adventure"])
        staging.stage(self._turn, adventure)
        self._ids = {key: key for key in (*adventure.place, *adventure.thing, *adventure.person)}
        self._loose = {}
        if self._delve:
            self._delve.staged = False

    def _learned(self, old: Old) -> None:
        if old["what"] != "way":
            return self._keep(old)
        self._quietly(changes.Way(*old["key"].split(" | ")))
        return self._say(old["news"])

    def _marked(self, old: Old) -> None:
        self._turn.emit(Tallied(tuple(old["marks"]), tuple(old["given"])))
        for mark in old["marks"]:
            if (
                mark.startswith("gone ")
                and (person := self._story.get(mark[5:], Person))
                and person.present
            ):
                self._turn.emit(Placed((replace(person, states=("gone",)),)))

    def _delve_began(self, old: Old) -> None:
        self._delve = OldDelve(old["delve"])

    def _delve_changed(self, old: Old) -> None:
        if self._delve:
            self._delve.change(old)

    def _delve_ended(self, old: Old) -> None:
        if self._delve:
            self._delve.end(self._turn, old["done"])
        self._delve = None

    # Records

    def _record(self, text: str, news: str = "") -> None:
        self._turn.emit(Recorded(Fact(self._story.fact_id(), text, known_by=(PARTY,)), news))

    def _fact_set(self, old: Old) -> None:
        self._record(old["text"], "" if old.get("quiet") else f"Fact: {old['text']}")

    def _found(self, old: Old) -> None:
        self._keep(old)
        if old["kind"] != "thing":
            self._record(f"A {old['kind']}: {old['text']}")

    def _inspired(self, old: Old) -> None:
        self._keep(old)
        said = old.get("answer") or f"The oracle said: {', '.join(old['words'])}."
        self._record(f"{old['text']} {said}")

    def _secret_of(self, holder: str) -> Fact | None:
        person = self._story.people.get(holder)
        kept = (fact for fact in self._story.secrets if fact.question)
        return next(
            (f for f in kept if f.question == holder or (person and f.about == (person.id,))), None
        )

    def _secret_kept(self, old: Old) -> None:
        holder, person = old["holder"], self._story.people.get(old["holder"])
        keys = (person.id,) if person else ()
        secret = Fact(ids.fresh(self._story, "secret"), old["secret"], keys, keys, question=holder)
        self._turn.emit(Recorded(secret, f"There is a secret behind: {holder}"))

    def _secret_revealed(self, old: Old) -> None:
        secret = self._secret_of(old["holder"])
        assert secret
        told = replace(secret, known_by=(*secret.known_by, PARTY))
        self._turn.emit(Recorded(told, f"Revealed: {old['text']}"))

    def _clock_id(self, name: str) -> str:
        clocks = self._story.clocks.values()
        return next((clock.id for clock in clocks if clock.name == name), "") or ids.fresh(
            self._story, name
        )

    def _clock_set(self, old: Old) -> None:
        self._turn.emit(ClockSet(Clock(self._clock_id(old["clock"]["name"]), **old["clock"])))

    def _clock_stopped(self, old: Old) -> None:
        self._turn.emit(ClockStopped(self._clock_id(old["name"]), old["name"]))

    def _renamed(self, old: Old) -> None:
        if old["what"] != "person":
            return self._keep(old)
        person = self._story.people[old["old"]]
        news = f"The person {old['old']} is now: {old['new']}"
        self._turn.emit(Placed((replace(person, name=old["new"]),), news))
        return self._turn.emit(Seen((person.id,)))

    def _forgot(self, old: Old) -> None:
        story, holders = self._story, old["holders"]
        facts = [key for key, fact in story.facts.items() if fact.text in old["facts"]]
        facts += [secret.id for secret in map(self._secret_of, holders) if secret]
        threads = tuple(name for name in holders if name in story.threads)
        people = tuple(story.people[name].id for name in holders if name in story.people)
        self._turn.emit(
            Forgot(old["words"], tuple(facts), threads, people, (*old["facts"], *holders))
        )
