"""A job: a guarded place with three ways in, a deed to do there, and a client with a secret."""

from oracle.engine.adventure import Adventure
from oracle.story.adventure.making import people
from oracle.story.adventure.making.casting import Figure
from oracle.story.adventure.making.draft import Draft, named
from oracle.story.adventure.making.town import Town

_ROOMS = ("gate", "back", "hall", "service", "office", "passage", "ante", "keep")
_DRAWN = {
    "front": "fronts",
    "rear": "rears",
    "bypass": "bypasses",
    "weakness": "weaknesses",
    "lock": "locks",
    "twist": "twists",
}
_PURSE = 16


def make(draft: Draft) -> Adventure:
    casting = draft.casting
    town = Town(draft, [spot for spot in casting.places if not spot.is_scene])
    aim, hold = draft.suited("aims"), draft.suited("holds")
    target = next((spot.name for spot in casting.places if spot.is_scene), "")
    draft.cast |= {slot: draft.draw(table) for slot, table in _DRAWN.items()} | {
        "job": draft.tables["job"],
        "aim": aim,
        "hold": named(target or draft.picks.pick(hold["names"])),
        "prize": named(casting.prize or f"the {draft.picks.pick(aim.get('prizes', ['prize']))}"),
    }
    draft.cast |= {room: draft.place(hold[room]) for room in _ROOMS}
    draft.data["place"][draft.cast["gate"]["id"]]["called"].append(draft.cast["hold"]["bare"])
    _cast(draft, town)
    draft.add("job")
    draft.add(aim["frame"])
    people.bring_back_loose_ends(draft, draft.cast["insider"], draft.cast["office"])
    return draft.finished(draft.cast["centre"]["id"], _PURSE)


def _cast(draft: Draft, town: Town) -> None:
    """An old enemy is the mark, if the premise names none. Old friends help: clients lie."""
    casting, cast = draft.casting, draft.cast
    spare = sorted(casting.playing(""), key=lambda one: not people.is_friend(one))
    enemies = [one for one in spare if one.returning and one.attitude == "hostile"]
    marks, clients = [*casting.playing("villain"), *enemies][:1], casting.playing("patron")[:1]
    captives = casting.playing("victim")[:1] if cast["aim"].get("captive") else []
    rest = (one for one in (*spare, *casting.people) if one not in (*marks, *clients, *captives))
    waiting = list({id(one): one for one in rest}.values())

    def first(figures: list[Figure]) -> Figure | None:
        return figures.pop(0) if figures else None

    cast["client"] = people.present(draft, first(clients), cast["centre"], "go-between")
    cast["mark"] = people.present(draft, first(marks), cast["hall"], "owner", "mark_manners")
    cast["expert"] = town.settle([first(waiting)])[0]
    cast["insider"] = people.present(draft, first(waiting), cast["inn"], "former clerk")
    cast["trader"] = town.staff("shop")
    cast["servant"] = people.present(draft, None, cast["service"], "cook")
    cast["sentry"] = people.present(draft, None, cast["passage"], "sentry", "sentry_manners")
    if cast["aim"].get("captive"):
        cast["victim"] = people.present(
            draft, first(captives), cast["keep"], "prisoner", "captive_manners"
        )
    for onlooker in town.settle(waiting):
        draft.add("onlooker", s=onlooker)
