"""One character against one foe, beside icepool's exact answer to the rules as written."""

import icepool
import pytest

from oracle.store.party import write_party
from tests.support import new_game, play

# By the column: whether each third of the d6 inflicts damage, and whether it takes any.
THIRDS = {
    1: [(True, True), (True, False), (True, False)],
    0: [(False, True), (True, True), (True, False)],
    -1: [(False, True), (False, True), (True, True)],
}


def exactly(force, dmg, armor, foe_force, foe_dmg):
    """The chances to win and to go down, and the mean rounds."""

    def one_round(mine, theirs):
        if not (mine and theirs):
            return mine, theirs
        column = 0 if abs(mine - theirs) <= 1 else 1 if mine > theirs else -1
        blows = [foe_dmg - armor] if foe_dmg > armor else [0, 1]
        return icepool.Die(
            [
                (max(mine - blow * takes, 0), max(theirs - dmg * inflicts, 0))
                for inflicts, takes in THIRDS[column]
                for blow in blows
            ]
        )

    start = icepool.Die([(force, foe_force)])
    down = start.map(one_round, star=True, repeat="inf").marginals[0].probability(0)
    return (
        float(1 - down),
        float(down),
        float(icepool.mean_time_to_absorb(one_round, start, star=True)),
    )


@pytest.mark.parametrize(
    ("sheet", "numbers", "foe"),
    [
        ({"level": 4}, (8, 4, 0), (8, 4)),
        ({"level": 4, "warrior": True, "armor": "light"}, (10, 6, 1), (13, 4)),
        ({"level": 2, "armor": "heavy"}, (3, 2, 2), (6, 2)),
    ],
)
def test_the_simulation_agrees(tmp_path, sheet, numbers, foe):
    write_party(tmp_path / "party.toml", [{"name": "Una"} | sheet])
    game = new_game(tmp_path / "party.toml")
    play(game, "/fight an ogre (FORCE {}, DMG {})".format(*foe))
    (found,) = game.ruleset.odds(game.world, 1)
    win, down, rounds = exactly(*numbers, *foe)
    assert 0.1 < win < 0.9 and found.margin <= 0.02
    assert found.win == pytest.approx(win, abs=1.5 * found.margin)
    assert found.down["Una"] == pytest.approx(down, abs=1.5 * found.margin)
    assert found.rounds == pytest.approx(rounds, rel=0.02)
