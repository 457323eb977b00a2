"""A delve.

The first plot has two wings that meet again at the last door, a way across, and a hidden way round.
The others are wholly in `rules/making/delve-plots.toml`.
"""

from itertools import pairwise

from oracle.engine.adventure import Adventure
from oracle.engine.names import bare, counted, plural
from oracle.story.adventure.making import people, town
from oracle.story.adventure.making.casting import Figure
from oracle.story.adventure.making.draft import Draft, Row, named
from oracle.story.adventure.making.slots import Verbatim

_DRAWN = {
    "quest": "quests",
    "history": "histories",
    "bane": "banes",
    "seal": "seals",
    "crack": "cracks",
    "treasure": "treasures",
}
_PURSE = 12
_OUTSIDE: Row = {"id": "outside", "row": {}}


def make(draft: Draft) -> Adventure:
    site = _site(draft)
    spots = [spot for spot in draft.casting.places if not spot.is_scene]

    def room() -> Row:
        row = draft.draw("rooms", site["rooms"])
        if not spots:
            return draft.place(row)
        return draft.place(draft.draw("plain_rooms") | {"name": spots[0].name}, spots.pop(0))

    # One plot makes a rogue of whoever keeps the camp.
    has_a_patron = bool(draft.casting.playing("patron"))
    plot = draft.plot(lambda plot: not (has_a_patron and plot["frame"] == "bait"))
    if "draws" in plot:
        draft.cast |= {slot: room() for slot in plot["draws"]}
        _follow(draft, site, plot)
        return _finished(draft)
    first = room()
    left, right = ([room() for _ in range(1 + draft.picks.roll(2))] for _ in range(2))
    wings = left + right
    draft.cast |= {slot: draft.draw(table) for slot, table in _DRAWN.items()} | {
        "first": first,
        "last": room(),
        "hoard": room(),
        "lair": draft.place(draft.draw("lairs", site["lairs"])),
        # The key and the master's bane lie in different wings, so both are worth seeing.
        "key_room": draft.picks.pick(left),
        "bane_room": draft.picks.pick(right),
        "warning_room": draft.picks.pick(left),
        "past_room": draft.picks.pick(right),
        "postern": draft.picks.pick((left[-1], right[-1])),
        "fork": draft.picks.pick(wings),
    }
    _cast(draft, site, wings)
    draft.add("delve")
    _join(draft, site, *draft.picks.shuffled([left, right]))
    people.bring_back_loose_ends(draft, draft.cast["trader"], draft.cast["last"])
    return _finished(draft)


def _finished(draft: Draft) -> Adventure:
    """A site on the story's own map is the way in, so it is as far from home as it was."""
    for spot in (spot for spot in draft.casting.places if spot.is_scene and spot.is_known):
        outside = draft.data["place"]["outside"]
        outside |= {"name": spot.name, "called": [outside["name"].lower(), *outside["called"]]}
    return draft.finished("outside", _PURSE)


def _follow(draft: Draft, site: Row, plot: Row) -> None:
    cast = draft.cast
    cast |= {slot: draft.draw(table) for slot, table in _DRAWN.items()}
    cast["lair"] = draft.place(draft.draw("lairs", site["lairs"]))
    cast["bane_room"] = cast[plot.get("bane_room", "hoard")]
    _cast(draft, site, [cast[plot["stray"]]], plot.get("stray_is", ""))
    draft.add("the_camp")
    draft.add(plot["frame"])
    _bar(draft, site, [(frame, (cast[near], cast[far])) for frame, near, far in plot["bars"]])
    for one, other in plot["ways"]:
        draft.link(cast[one], cast[other])
    people.bring_back_loose_ends(draft, cast["trader"], cast["hoard"])


def _bar(draft: Draft, site: Row, bars: list[tuple[str, tuple[Row, Row]]]) -> None:
    for number, (frame, (near, far)) in enumerate(bars, 1):
        row = draft.draw("posts") if frame == "guards" else draft.draw("hazards", site["hazards"])
        draft.add(frame, n=str(number), near=near, far=far, post=row, hazard=row)


def _site(draft: Draft) -> Row:
    """A premise gets a site of goblins and wraiths only by asking for one."""
    casting, sites = draft.casting, draft.tables["sites"]
    is_old = town.choose(draft)["era"] == "old"
    if casting.premise:
        sites = [s for s in sites if not s.get("fantasy") or (is_old and draft.fit(s))]
    else:
        sites = [site for site in sites if site.get("fantasy")]
    name = next((spot.name for spot in casting.places if spot.is_scene), "")
    own = [site for site in sites if set(name.lower().split()) & set(site["keys"])]
    site = draft.suited("sites", own or sites)  # A mine has no boat deck.
    draft.cast |= {
        "delve": draft.tables["delve"],
        "site": named(name or draft.picks.pick(site["names"])) | {"doors": site["doors"]},
        "prize": named(casting.prize or f"the {draft.draw('prizes', site['prizes'])}"),
        "dwellers": Verbatim(plural(draft.draw("dwellers", site["dwellers"]))),
    }
    return site


def _cast(draft: Draft, site: Row, wings: list[Row], stray_is: str = "") -> None:
    casting, cast = draft.casting, draft.cast
    title = draft.draw("masters", site["masters"])
    master = next(iter(casting.playing("villain")), Figure(f"The {title.title()}"))
    foe = Verbatim(bare(master.role or title))
    cast["master"] = people.present(draft, master, cast["lair"], manners="master_manners")
    cast["master"]["foe"] = foe
    draft.data["person"][cast["master"]["id"]]["strength"] = "mighty"
    others = [one for one in casting.people if one is not master]
    patron = next((one for one in others if one.part == "patron"), None)
    campers = [one for one in others if one is not patron]
    cast["trader"] = people.present(draft, patron, _OUTSIDE, "pedlar")
    role, _, plight = draft.draw("strangers", site["strangers"]).partition(" | ")
    stray = Figure(role=stray_is or role, about="" if stray_is else f"{counted(role, 1)} {plight}")
    if campers and not (stray_is or campers[0].is_known):
        stray = campers.pop(0)
    cast["stray"] = people.present(draft, stray, draft.picks.pick(wings))
    for camper in campers:
        draft.add("camper", s=people.present(draft, camper, _OUTSIDE, "traveller"))


def _join(draft: Draft, site: Row, guarded: list[Row], risky: list[Row]) -> None:
    """One wing is held by dwellers, and the other is dangerous in itself."""
    cast = draft.cast
    held, unsafe = (list(pairwise([cast["first"], *w, cast["last"]])) for w in (guarded, risky))
    across = (draft.picks.pick(guarded), draft.picks.pick(risky))
    bars = [
        ("guards", held.pop(draft.picks.roll(2) - 1)),
        ("hazard", unsafe.pop(draft.picks.roll(2) - 1)),
        ("guards", unsafe.pop()),
        ("hazard", held.pop()),
    ]
    _bar(draft, site, bars)
    for one, other in (*held, *unsafe, across):
        draft.link(one, other)
