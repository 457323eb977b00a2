import pytest

from oracle.game import open_game
from oracle.store.party import write_party
from tests.fray.table import SHEETS, Table


@pytest.fixture
def sit(tmp_path):
    """`sit("Bran Ysa", "a troll")` seats a party, and starts a fight if foes are named.

    Advances are only story unless `advances="full"`, so that the GM's picks move nobody.
    """
    games = []

    def sit(names, foes="", content=(), seed=1, **house):
        path = tmp_path / f"party-{len(games)}.toml"
        write_party(path, [{"name": name} | SHEETS[name] for name in names.split()])
        switches = [f"{key}={value}" for key, value in ({"advances": "story"} | house).items()]
        games.append(open_game(party=path, house=switches, content=content, seed=seed))
        play = Table(games[-1])
        if foes:
            play(f"/fight {foes}")
        return play

    yield sit
    for game in games:
        game.close()
