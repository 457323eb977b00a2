"""The town of a mystery or a job, with the player's own places and people in it."""

from collections.abc import Sequence
from itertools import chain

from oracle.engine.keywords import keywords
from oracle.engine.names import bare
from oracle.story.adventure.making import people
from oracle.story.adventure.making.casting import Figure, Spot
from oracle.story.adventure.making.draft import Draft, Row
from oracle.story.adventure.making.slots import Verbatim

_FIXTURES = ("centre", "inn", "shop", "lonely")


def choose(draft: Draft) -> Row:
    """The town that suits the premise, which settles the age. With no sign of one, it is old."""
    towns = draft.tables["towns"]
    # Every age has docks and mills, so a word or a coin of a later one outweighs them.
    later = [town for town in towns if town["era"] != "old"]
    coins = {town["era"]: draft.tables["eras"][town["era"]]["money"] for town in later}
    if paid_in := [town for town in later if coins[town["era"]] == draft.casting.money]:
        towns = paid_in
    elif (best := max(map(draft.fit, towns))) and best == max(map(draft.fit, later)):
        towns = later
    elif not best:
        towns = [town for town in towns if town["era"] == "old"]
    town = draft.suited("towns", towns)
    era = draft.tables["eras"][town["era"]]
    name = draft.casting.town
    name = name or draft.picks.pick(town["names"])
    draft.cast |= era | {"era": era, "town": Verbatim(name)}
    draft.cast["money"] = Verbatim(draft.casting.money or era["money"])
    # The story's own magistrate may be a suspect, and cannot be the one who comes to judge.
    names = (f"{one.name} {one.role}".lower() for one in draft.casting.people)
    if any(bare(era["law"]) in name for name in names):
        draft.cast["law"] = Verbatim("a judge from the capital")
    return town


class Town:
    def __init__(self, draft: Draft, spots: Sequence[Spot]) -> None:
        self.draft = draft
        town = choose(draft)
        self.unbuilt: list[Row] = draft.picks.shuffled(town["places"])
        self.vacant: list[Row] = []
        """Places that the premise names, where nobody has been put yet."""
        self.scene: Row | None = None
        left = [spot for spot in spots if not spot.is_scene]
        for name in _FIXTURES:
            # In a story that has been to the town, the town itself is the centre.
            own = (spot for spot in left if name == "centre" and spot.sort == "town")
            spot = next(chain(own, (spot for spot in left if _is_like(spot, town[name]))), None)
            left = [other for other in left if other is not spot]
            draft.cast[name] = draft.place(town[name], spot)
        for name in ("inn", "shop"):
            draft.link(draft.cast["centre"], draft.cast[name])
        self._streets: list[Row] = [draft.cast[name] for name in ("inn", "shop")]
        self.vacant = [self._own(spot) for spot in left]
        self.scene = next((self._own(spot) for spot in spots if spot.is_scene), None)
        self._own_fixtures(spots)
        draft.link(draft.picks.pick(self._streets), draft.cast["lonely"])

    def _own_fixtures(self, spots: Sequence[Spot]) -> None:
        """The player's Pier is not to be confused with the house's Quay, also called the pier."""
        names = {bare(spot.name).casefold() for spot in spots}
        for place in self.draft.data["place"].values():
            place["called"] = [word for word in place["called"] if word not in names]

    def _own(self, spot: Spot) -> Row:
        row = next((row for row in self.unbuilt if _is_like(spot, row)), None)
        if row:
            self.unbuilt.remove(row)
        plain = self.draft.draw("plain_places")
        return self._build(row or plain | {"name": spot.name}, spot)

    def _build(self, row: Row, spot: Spot | None = None) -> Row:
        """Each place is a step from the centre, and some have a short cut to a neighbour."""
        draft = self.draft
        place = draft.place(row, spot)
        draft.link(draft.cast["centre"], place)
        if draft.picks.roll(2) == 1:
            draft.link(draft.picks.pick(self._streets), place)
        self._streets.append(place)
        return place

    def workplace(self, figure: Figure | None = None) -> Row:
        """Where someone of that calling would be, or else any place that is free."""
        return self._place_for(figure) or self._free_place()

    def _place_for(self, figure: Figure | None) -> Row | None:
        haunts = (place for place in self._streets if figure and place["title"] == figure.haunt)
        if haunt := next(haunts, None):
            self.vacant = [place for place in self.vacant if place is not haunt]
            return haunt
        words = keywords(f"{figure.role} {figure.about}") if figure else set()

        def suits(row: Row) -> bool:
            return bool(words & keywords(" ".join([row.get("role", ""), *row.get("called", ())])))

        for place in self.vacant:
            if suits(place["row"]) or words & keywords(place["name"]):
                self.vacant.remove(place)
                return place
        if row := next(filter(suits, self.unbuilt), None):
            self.unbuilt.remove(row)
            return self._build(row)
        return next((place for place in self._streets[:2] if suits(place["row"])), None)

    def _free_place(self) -> Row:
        if self.vacant:
            return self.vacant.pop(0)
        if self.unbuilt:
            return self._build(self.unbuilt.pop(0))
        return self.draft.picks.pick(self._streets)

    def settle(self, figures: Sequence[Figure | None]) -> list[Row]:
        """The priest has first claim on the chapel."""
        own = [self._place_for(figure) for figure in figures]
        return [
            people.present(self.draft, figure, place or self._free_place())
            for figure, place in zip(figures, own, strict=True)
        ]

    def staff(self, fixture: str, figure: Figure | None = None, deputy: str = "assistant") -> Row:
        """The innkeeper or the like. If the premise has one already, this is their `deputy`."""
        place = self.draft.cast[fixture]
        keepers = (one for one in self.draft.casting.keepers if one.haunt == place["title"])
        figure = figure or next(keepers, None)
        kept = any(one["at"] == place["id"] for one in self.draft.data["person"].values())
        kept |= fixture == "inn" and place["is_known"]  # Its keeper may be out, or with the party.
        return people.present(self.draft, figure, place, deputy if kept else "")


def _is_like(spot: Spot, row: Row) -> bool:
    names = {bare(name).casefold() for name in (row["name"], *row["called"])}
    name = bare(spot.name).casefold()
    return not names.isdisjoint({name, spot.sort or name.split()[-1]})
