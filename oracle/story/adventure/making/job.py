"""A job: a deed to do in a guarded place.

The first plot has three ways in, and a client with a secret. The others are wholly in
`rules/making/job-plots.toml`.
"""

from oracle.engine.adventure import Adventure
from oracle.story.adventure.making import people
from oracle.story.adventure.making.casting import Figure
from oracle.story.adventure.making.draft import Draft, Row, named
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
_PURSE, _FEE = 16, 30


def make(draft: Draft) -> Adventure:
    casting = draft.casting
    town = Town(draft, [spot for spot in casting.places if not spot.is_scene])
    settled = [aim for aim in draft.tables["aims"] if aim["key"] == casting.case]
    aim, hold = draft.suited("aims", settled or None), draft.suited("holds")
    target = next((spot.name for spot in casting.places if spot.is_scene), "")
    draft.cast |= {slot: draft.draw(table) for slot, table in _DRAWN.items()} | {
        "job": draft.tables["job"],
        "aim": aim,
        "hold": named(target or draft.picks.pick(hold["names"])),
        "prize": named(casting.prize or f"the {draft.picks.pick(aim.get('prizes', ['prize']))}"),
    }
    is_ours = any(one.is_known for one in casting.playing("patron"))

    def suits(plot: Row) -> bool:
        clashes = (is_ours and plot.get("wrongs_the_client")) or (target and "hold" in plot)
        return not clashes and aim["key"] in plot.get("aims", [aim["key"]])

    plot = draft.plot(suits)
    if "hold" in plot:
        draft.cast["hold"] = named(plot["hold"])
    draft.build(plot if "rooms" in plot else {"rooms": {room: hold[room] for room in _ROOMS}})
    draft.data["place"][draft.cast["gate"]["id"]]["called"].append(draft.cast["hold"]["bare"])
    _cast(draft, town, plot)
    if "rooms" in plot:
        draft.add("the_job")
    draft.add(plot["frame"])
    draft.add(aim["frame"])
    if plot.get("wrongs_the_client"):
        draft.add(aim.get("warning", {}))
    people.bring_back_loose_ends(draft, draft.cast["insider"], draft.cast["office"])
    for ending in draft.data["ending"].values() if aim.get("is_handed_over") else ():
        if ending.get("win") and "report" in " ".join(ending["needs"]):
            ending["changes"] = [*ending.get("changes", ()), {"op": "remove", "id": "prize"}]
    _pay(draft)
    return draft.finished(draft.cast["centre"]["id"], _PURSE)


def _pay(draft: Draft) -> None:
    """The fee is named at the start, and paid at any ending that the client does not cheat."""
    client, money = draft.cast["client"]["id"], draft.cast["money"]
    draft.data["goal"] += f" The fee is {_FEE} {money}."
    terms = {"about": ["fee", "pay", "reward", "money"], "text": f"{_FEE} {money}, when it's done."}
    draft.data["person"][client].setdefault("chats", []).append(terms)
    for key, ending in draft.data["ending"].items():
        share = draft.cast["twist"].get("pays", 1) if key in ("clean", "seen") else key != "unpaid"
        if ending.get("win") and share:
            paid = {"op": "pay", "from": client, "to": "party", "sum": f"{_FEE * share:g} {money}"}
            ending["changes"] = [*ending.get("changes", ()), paid]


def _cast(draft: Draft, town: Town, plot: Row) -> None:
    """An old enemy is the mark, if the premise names none. Old friends help: clients lie."""
    casting, cast = draft.casting, draft.cast
    spare = sorted(casting.playing(""), key=lambda one: not people.is_friend(one))
    enemies = [one for one in spare if one.returning and one.attitude == "hostile"]
    marks, clients = [*casting.playing("villain"), *enemies][:1], casting.playing("patron")[:1]
    captives = casting.playing("victim")[:1] if cast["aim"].get("captive") else []
    free = (one for one in casting.people if not (one.is_known and one.part == "victim"))
    rest = (one for one in (*spare, *free) if one not in (*marks, *clients, *captives))
    waiting = list({id(one): one for one in rest}.values())

    def first(figures: list[Figure]) -> Figure | None:
        return figures.pop(0) if figures else None

    cast["client"] = people.present(draft, first(clients), cast["centre"], "go-between")
    posts = plot.get("posts", {"mark": "hall"})
    cast["mark"] = people.present(draft, first(marks), cast[posts["mark"]], "owner", "mark_manners")
    cast["expert"] = town.settle([first(waiting)])[0]
    insider = None if waiting and waiting[0].is_known else first(waiting)
    cast["insider"] = people.present(draft, insider, cast["inn"], "former clerk")
    cast["trader"] = town.staff("shop")
    if "hand" in plot:
        cast["hand"] = people.present(draft, None, cast[posts["hand"]], plot["hand"])
    else:
        cast["servant"] = people.present(draft, None, cast["service"], "cook")
        cast["sentry"] = people.present(draft, None, cast["passage"], "sentry", "sentry_manners")
    if cast["aim"].get("captive"):
        cast["victim"] = people.present(
            draft, first(captives), cast["keep"], "prisoner", "captive_manners"
        )
    for onlooker in town.settle(waiting):
        draft.add("onlooker", s=onlooker)
