"""A table to play at, so that tests read like play."""

from types import SimpleNamespace

import pytest

from oracle.game import open_game
from oracle.store.party import write_party

SHEETS = {
    "Ysolde": {
        "templates": 4, "potential": "firestoker", "power": "challenge death",
        "skill": "Chivalry", "armor": "medium", "gear": ["greatsword", "lantern"],
    },
    "Pim": {"gear": ["torch"]},
    "Gorse": {
        "templates": 1, "potential": "spit blood", "skill": "Disobedience",
        "gear": ["hatchet", "silver knife"],
    },
    "Bram": {
        "templates": 3, "potential": "iron fist", "power": "battle inside the mind",
        "skill": "Athleticism",
    },
    "Sefa": {
        "templates": 3, "potential": "iron fist", "power": "fight the tide",
        "skill": "Disobedience", "gear": ["rapier"],
    },
}  # fmt: skip


class Table:
    def __init__(self, game):
        self.game = game

    def __call__(self, line, dice=""):
        """Play a line with these faces. It must be accepted, and leave no face spare."""
        self.game.play(f"/dice {dice}")
        reply = self.game.play(line)
        assert reply.ok, reply.error
        assert not self.game.context.faces and "Spare faces" not in reply.text
        return reply

    def refused(self, line):
        before = self.game.state
        reply = self.game.play(line)
        assert not reply.ok and reply.state == before
        return reply.error

    def __getitem__(self, name):
        return SimpleNamespace(**next(c for c in self.game.state["party"] if c["name"] == name))

    @property
    def foes(self):
        return {foe["name"]: foe["standing"] for foe in self.game.state["foes"]}

    @property
    def waiting(self):
        return self.game.state["soak"]

    @property
    def story(self):
        return self.game.world.story


@pytest.fixture
def sit(tmp_path):
    """`sit("Pim Gorse", "an ogre")` seats a party, and starts a fight if foes are named."""
    games = []

    def sit(names, foes="", session=None, **changes):
        path = tmp_path / f"party-{len(games)}.toml"
        write_party(path, [{"name": name} | SHEETS[name] | changes for name in names.split()])
        games.append(
            open_game(session, sessions=tmp_path, rules="fighting-dice", party=path, seed=1)
        )
        play = Table(games[-1])
        if foes:
            play(f"/fight {foes}")
        return play

    yield sit
    for game in games:
        game.close()
