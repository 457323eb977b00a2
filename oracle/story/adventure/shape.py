"""Checking that an adventure's parts fit together, and filling in what its author left out."""

import re
from collections.abc import Collection, Iterator
from typing import Any

from oracle.engine.adventure import TABLES, Adventure, Entry, Exit, Place, alternatives
from oracle.engine.amounts import Sum, amount
from oracle.engine.errors import Refusal
from oracle.engine.names import bare, hint
from oracle.world import ids, ways

Where = tuple[str | int, ...]
BANDS = ("few", "many", "mighty")
_SPARE_MONEY = 20


class Fault(Refusal):
    """What is wrong with an adventure, and at which key."""

    def __init__(self, where: Where, cause: str) -> None:
        super().__init__(cause)
        self.where = where


def completed(adventure: Adventure) -> Adventure:
    """With every name, both sides of each exit, and a purse. Raises Fault."""
    _check_ids(adventure)
    _check_values(adventure)
    tables: dict[str, Any] = {table: {} for table in TABLES}
    for table, key, entry in adventure.entries():
        tables[table][key] = entry.model_copy(update={"name": _name(table, key, entry)})
    tables["place"] = _both_ways(tables["place"])
    purse = adventure.purse or _purse(adventure)
    return adventure.model_copy(update=tables | {"purse": purse})


def _name(table: str, key: str, entry: Entry) -> str:
    spaced = re.sub(r"[-_]", " ", key)
    if table == "thing":
        return bare(entry.name) or spaced
    return entry.name or (spaced.title() if table == "person" else spaced)


def _both_ways(places: dict[str, Place]) -> dict[str, Place]:
    exits: dict[str, dict[str, Exit]] = {key: {} for key in places}
    written = [(key, way) for key, place in places.items() for way in place.exits if way.to != key]
    for key, way in written:
        exits[key][way.to] = way
    for key, way in written:
        # A bar that is written on one side is there on the other too.
        back = exits[way.to].get(key)
        if not back or (way.needs and not back.needs):
            back = way.model_copy(update={"to": key, "direction": back.direction if back else ""})
        direction = back.direction or ways.OPPOSITE.get(way.direction, "")
        shared = {"direction": direction, "door": back.door or way.door}
        exits[way.to][key] = back.model_copy(update=shared)
    return {k: p.model_copy(update={"exits": tuple(exits[k].values())}) for k, p in places.items()}


def _purse(adventure: Adventure) -> str:
    """Enough for all that is for sale, in each kind of money."""
    totals: dict[str, int] = {}
    for price in filter(None, (_price(thing.price) for thing in adventure.thing.values())):
        unit = price.unit.lower() or next(iter(totals), "silver")
        totals[unit] = totals.get(unit, 0) + price.count
    totals = totals or {"silver": 0}
    return " and ".join(f"{max(total, _SPARE_MONEY)} {unit}" for unit, total in totals.items())


def purse_of(adventure: Adventure) -> list[Sum]:
    parts = (_price(part) for part in re.split(r",? and |, ", adventure.purse))
    return [Sum(each.count, each.unit or "silver") for each in filter(None, parts)]


def _price(text: str) -> Sum | None:
    return found if (found := amount(text)) and not found.dice else None


def given_words(adventure: Adventure) -> set[str]:
    steps = [step for clock in adventure.clock.values() for step in clock.steps]
    triggers = adventure.trigger.values()
    return {
        word for gives in [s.gives for s in steps] + [t.gives for t in triggers] for word in gives
    }


def _check_ids(adventure: Adventure) -> None:
    tables: dict[str, str] = {}
    for table, key, _ in adventure.entries():
        if (first := tables.setdefault(key, table)) != table:
            raise Fault((table, key), f"the id '{key}' is taken already, by a {first}.")
    for where, typed, what, known in _references(adventure):
        if typed not in known:
            cause = f"there is no {what} '{typed[:60]}'." if typed else f"say which {what}."
            raise Fault(where, cause + hint(typed, sorted(known)))


def _references(a: Adventure) -> Iterator[tuple[Where, str, str, Collection[str]]]:
    """Each use of an id: where it is, the id, what it must be, and all that it may be."""
    needable = {*a.place, *a.thing, *a.clue, *a.revelation, *a.trigger, *given_words(a)}
    what = "place, thing, clue, revelation, trigger or given word"
    things = {
        *a.thing,
        *(f"{k}.{ids.slug(f.name)}" for k, p in a.place.items() for f in p.features),
    }
    holders = {
        "person": ("place", {"", *a.place}),
        "trigger": ("place", {"", *a.place}),
        "thing": ("place, person or container", {"", *a.place, *a.person, *things}),
        "clue": ("place, person or thing", {"", *a.place, *a.person, *things}),
    }
    yield ("start",), a.start, "place", a.place
    for table, key, entry in a.entries():
        parts: list[tuple[Where, Any]] = [((table, key), entry)]
        for name in ("exits", "steps", "features"):
            parts += [((table, key, name, n), p) for n, p in enumerate(getattr(entry, name, ()))]
        for where, part in parts:
            for need in getattr(part, "needs", ()):
                yield from (((*where, "needs"), one, what, needable) for one in alternatives(need))
            for name, kind in (("removes", "person"), ("shows", "revelation")):
                for one in getattr(part, name, ()):
                    yield (*where, name), one, kind, getattr(a, kind)
            if isinstance(part, Exit):
                yield where, part.to, "place", a.place
            for name in ("door", "key"):
                if thing := getattr(part, name, ""):
                    yield (*where, name), thing, "thing", things
            if culprit := getattr(part, "culprit", ""):
                yield (*where, "culprit"), culprit, "person", a.person
        yield from _in_changes(a, parts, things)
        if table in holders:
            yield (table, key, "at"), getattr(entry, "at", ""), *holders[table]


def _in_changes(
    a: Adventure, parts: list[tuple[Where, Any]], things: set[str]
) -> Iterator[tuple[Where, str, str, Collection[str]]]:
    entries = (part for *_, entry in a.entries() for part in (entry, *getattr(entry, "steps", ())))
    made = (each for part in entries for each in getattr(part, "changes", ()))
    known: set[str] = set()
    for where, part in parts:
        for each in getattr(part, "changes", ()):
            new = (m.id for m in made if m.op in ("add", "fact", "promise"))
            known = known or {"", "party", "here", *a.place, *a.person, *things, *new}
            named = [getattr(each, name, "") for name in ("id", "to", "at", "source")]
            for one in (*named, *getattr(each, "about", ()), *getattr(each, "known_by", ())):
                yield (*where, "changes"), one, "place, person or thing", known


def _check_values(adventure: Adventure) -> None:
    if adventure.purse and not purse_of(adventure):
        raise Fault(("purse",), 'write the purse like "20 silver".')
    for key, thing in adventure.thing.items():
        if thing.price and not _price(thing.price):
            raise Fault(("thing", key, "price"), 'write a price like "3 silver".')
        inside = [key]
        while (holder := adventure.thing.get(inside[-1])) and holder.at not in inside:
            inside.append(holder.at)
        if holder:
            raise Fault(("thing", key, "at"), "a thing cannot be inside itself.")
    for key, trigger in adventure.trigger.items():
        band, _, noun = trigger.fight.partition(" ")
        if trigger.fight and not (band.lower() in BANDS and re.fullmatch(r"[^\d(),]+", noun)):
            cause = 'write few, many or mighty and a noun, with no numbers: "few bandits".'
            raise Fault(("trigger", key, "fight"), cause)
    for key, ending in adventure.ending.items():
        if not ending.needs:
            raise Fault(("ending", key), "an ending with no needs would end it before it begins.")
    if not any(ending.win for ending in adventure.ending.values()):
        raise Fault(("ending",), "no ending has win = true, so there is no way to win.")
