"""A table to play at, so that tests read like play."""

from types import SimpleNamespace

from tests.support import events, refused

SHEETS = {
    # FORCE 10, DMG 6
    "Bran": {
        "level": 4, "warrior": True, "armor": "heavy", "gear": ["longsword"],
        "skills": {"Swordplay": 5, "Threats": 4},
    },
    # FORCE 8, DMG 4
    "Ysa": {"level": 4, "gear": ["staff"], "skills": {"Smiting": 7, "Medicine": 3}},
    # FORCE 3, DMG 2
    "Tam": {"level": 2, "armor": "light", "gear": ["bow"], "skills": {"Archer": 7, "Medicine": 1}},
    # FORCE 5, DMG 3, with no tag to help a forced roll
    "Pip": {"level": 3, "gear": ["rope"]},
    # FORCE 12, DMG 8, likewise
    "Hulda": {"level": 6},
}  # fmt: skip


class Table:
    def __init__(self, game):
        self.game = game

    def __call__(self, line, dice=""):
        """Play a line that must be accepted. If faces are given, it must roll just those."""
        self.game.play(f"/dice {dice}")
        seeded = self.game.session.history.counts[0]
        self.reply = self.game.play(line)
        assert self.reply.ok, self.reply.error
        assert not self.game.context.faces and "Spare faces" not in self.reply.text
        assert not dice or self.game.session.history.counts[0] == seeded, "it rolled more dice"
        return self.reply

    def refused(self, line):
        return refused(self.game, line)

    def __getitem__(self, name):
        return SimpleNamespace(**next(c for c in self.game.state["party"] if c["name"] == name))

    def last(self, kind, key):
        """One field of each event of a kind in the last line."""
        return [event[key] for event in events(self.reply, kind)]

    @property
    def foes(self):
        """The FORCE of each kind."""
        return {foe["name"]: foe["force"] for foe in self.game.state["foes"]}

    @property
    def frays(self):
        return {" ".join(fray["party"]): fray["foes"] for fray in self.game.state["frays"]}

    @property
    def fighting(self):
        return self.game.state["fight"] is not None
