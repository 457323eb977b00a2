"""An adventure being put together: its cast, and the frames added so far."""

import re
from collections import ChainMap, defaultdict
from collections.abc import Callable, Collection, Mapping, Sequence
from typing import Any
from unicodedata import normalize

from oracle.engine import limits
from oracle.engine.adventure import TABLES, Adventure, Ending
from oracle.engine.dice import Stream
from oracle.engine.keywords import keywords
from oracle.engine.names import bare, capital
from oracle.story.adventure import shape
from oracle.story.adventure.making.casting import Casting, Spot
from oracle.story.adventure.making.slots import Slots, Verbatim

_TELLING_CHARS = 30
"""A run of words as long as this is not in two rows by chance."""
Row = dict[str, Any]
"""A row of a table, or a member of the cast, as slots see it."""


class Draft:
    def __init__(
        self,
        tables: Mapping[str, Any],
        casting: Casting,
        picks: Stream,
        barred: Collection[str],
    ) -> None:
        self.tables = tables
        self.casting = casting
        self.picks = picks
        self.cast: Row = {}
        """What slots can name."""
        self.data: Row = {table: {} for table in TABLES}
        self._barred = set(barred)
        self._drawn: dict[str, list[Any]] = defaultdict(list)
        self._premise = set(re.findall(r"[\w-]+", casting.premise.casefold()))
        self._premise |= (
            {"modern"} if re.search(r"\bin (?:19|20)\d\d\b", casting.premise) else set()
        )

    def draw(self, table: str, rows: Sequence[Any] | None = None) -> Any:
        """A row that has not been used, and that touches none of the player's lines and veils."""
        drawn = self._drawn[table]
        house = self.tables[table] if rows is None else rows
        unused = [row for row in house if row not in drawn] or house
        allowed = self._allowed(unused)
        drawn.append(self.picks.pick([row for row in allowed if not self._is_worn(row)] or allowed))
        return drawn[-1]

    def suited(self, table: str, rows: Sequence[Row] | None = None) -> Row:
        """The row whose `keys` the premise uses most."""
        rows = self.tables[table] if rows is None else rows
        if table == "towns" or not self.casting.is_sequel:
            best = max(map(self.fit, rows))
            rows = [row for row in rows if self.fit(row) == best]
        row: Row = self.draw(table, rows)
        return row

    def plot(self, suits: Callable[[Row], bool] = bool) -> Row:
        """One of the shapes that this kind of adventure can take."""
        casting, plots = self.casting, self.tables[f"{self.casting.kind}_plots"]
        fitting = [plot for plot in plots if plot["frame"] == casting.frame]
        fitting = fitting or [plot for plot in plots if suits(plot)]
        fresh = [plot for plot in fitting if plot["tell"] not in casting.played]
        plot: Row = self.picks.branch("plot").pick(fresh or fitting)
        return plot

    def build(self, plot: Row) -> None:
        """A plot's own rooms join the cast."""
        self.cast |= {slot: self.place(row) for slot, row in plot.get("rooms", {}).items()}

    def fit(self, row: Row) -> int:
        return len(self._premise.intersection(row.get("keys", ())))

    def _is_worn(self, row: Any) -> bool:
        if not (played := self.casting.last_played):
            return False
        if isinstance(row, str):
            longest = max(re.split(r"{.*?}", row), key=len)
            return len(longest) > _TELLING_CHARS and longest in played
        parts = row.values() if isinstance(row, dict) else row if isinstance(row, list) else ()
        return any(map(self._is_worn, parts))

    def _allowed(self, rows: Sequence[Any]) -> Sequence[Any]:
        if not self._barred:
            return rows
        return [row for row in rows if self._barred.isdisjoint(keywords(str(row)))] or rows

    def slots(self, **more: Any) -> Slots:
        return Slots(lambda texts: self.draw("wordings", texts), ChainMap(more, self.cast))

    def new_id(self, name: str, table: str) -> str:
        """With its table in front, it cannot be one of a frame's own."""
        letters = normalize("NFKD", bare(name)).encode("ascii", "ignore").decode().lower()
        stem = "-".join([table, *re.findall(r"[a-z0-9]{3,}", letters)[:2]])[:24]
        taken = self.data[table]
        ids = (stem, *(f"{stem}-{n}" for n in range(2, len(taken) + 3)))
        return next(key for key in ids if key not in taken)

    def place(self, row: Row, spot: Spot | None = None) -> Row:
        """A place from a table, under the player's name for it if they have one."""
        name, called = row["name"], list(row.get("called", ()))
        text, features = row["text"], row.get("features", {})
        if spot:
            name, called = capital(spot.name), [Verbatim(spot.sort), *called]
        if spot and spot.text:
            text, features = Verbatim(spot.text), {}
        key = self.new_id(name, "place")
        self.data["place"][key] = {
            "name": name,
            "called": [str(word) for word in called if word],
            "exits": [],
        } | self.slots().filled(
            {"text": text, "features": [{"name": k, "text": v} for k, v in features.items()]}
        )
        return named(name) | {"id": key, "row": row, "is_known": bool(spot and spot.is_known)}

    def link(self, one: Row, other: Row) -> None:
        self.data["place"][one["id"]]["exits"].append({"to": other["id"]})

    def add(self, frame: str | Row, **more: Any) -> None:
        """Fills a frame's slots, and adds all that it holds."""
        parts = self.slots(**more).filled(
            self.tables["frames"][frame] if isinstance(frame, str) else frame
        )
        for key, place in parts.pop("place", {}).items():
            self.data["place"][key] = {"exits": []} | place
        for way in parts.pop("exit", ()):
            self.data["place"][way.pop("from")]["exits"].append(way)
        if chat := parts.pop("chat", None):
            self.data["person"][chat.pop("at")].setdefault("chats", []).append(chat)
        for clue in parts.get("clue", {}).values():
            self._show_feature(clue)
        for name, value in parts.items():
            self.data[name] = self.data[name] | value if name in TABLES else value

    def _show_feature(self, clue: Row) -> None:
        """What a clue is found on has to be there to be looked at."""
        if feature := clue.pop("feature", ""):
            place, sight = self.data["place"][clue["at"]], clue.pop("sight")
            place["text"] += f" {sight}"
            others = [each for each in place["features"] if each["name"] != feature]
            place["features"] = [*others, {"name": feature, "text": sight}]
            clue["about"] = [feature]

    def _filled(self, change: Row) -> Row:
        """The story's own ids are the player's words, in which a brace is only a brace."""
        slots = {f"{{{part}.id}}": row for part, row in self.cast.items()}
        return {
            name: slots[value]["id"] if name in ("id", "to") and value in slots else value
            for name, value in change.items()
        }

    def finished(self, start: str, purse: int) -> Adventure:
        for part, names in self.tables["also_called"].items():
            if part in self.cast:
                self.data["person"][self.cast[part]["id"]]["called"] += names
        # The order of a file shows in `options`, so it must not follow the plot.
        for table in ("person", "clue"):
            entries = self.data[table]
            self.data[table] = {key: entries[key] for key in self.picks.shuffled(list(entries))}
        for clue in self.data["clue"].values():
            clue["about"] = list(dict.fromkeys(filter(None, clue.get("about", ()))))
        opening = (self.casting.lead_in, self.data["opening"], self.casting.hook)
        self.data["opening"] = " ".join(filter(None, opening))
        top = {
            "title": self.data["title"][: limits.NAME_CHARS],
            "start": start,
            "kind": self.casting.kind,
            "purse": f"{purse} {self.cast['money']}",
            "setting": self.casting.premise,
        }
        adventure = shape.completed(Adventure.model_validate(self.data | top))
        # The stakes come last, since they name records of the story that no adventure holds.
        won = Ending.model_validate({"changes": [*map(self._filled, self.casting.won)]}).changes
        endings = {
            key: end.model_copy(update={"changes": (*end.changes, *won)}) if end.win else end
            for key, end in adventure.ending.items()
        }
        return adventure.model_copy(update={"ending": endings})


def named(name: str) -> Row:
    """A name as it stands in a sentence, without its article, and at its shortest."""
    return {
        "name": Verbatim(re.sub(r"^The ", "the ", name)),
        "title": Verbatim(capital(name)),
        "bare": Verbatim(bare(name)),
        "last": Verbatim(capital(name.split()[-1])),
    }
