"""How near `/fight easy|fair|deadly` comes to its chance: `python -m tests.odds.measure_sizing`."""

import re
from itertools import product
from statistics import median

from oracle.rulesets.fray.odds import Trial
from tests.support import PAIR, PLAYTEST, new_game, play

PARTIES = [
    ("lantern", ()),
    ("lone", ()),
    ("veterans", ()),
    (PAIR, ()),
    (PLAYTEST, ()),
    ("lone", ("/set Maren force 3",)),
    (PAIR, ("/set Broag force 2", "/set Kel force 1")),
    (PLAYTEST, ("/set Ardvan force 4", "/set Osk +wounded", "/set Koth force 0")),
]
FIGHTS = 2000


def sized(danger, foes):
    """For each party and foe: the chance aimed at, the one stated, and the one found afresh."""
    for seed, ((party, hurts), foe) in enumerate(product(PARTIES, foes)):
        game = new_game(party, seed)
        text = play(game, *hurts, f"/fight {danger} {foe}").text
        trial = Trial(game.ruleset.book, game.world, seed=1000 + seed)
        trial.play(FIGHTS, 10**9)
        stated = int(re.search(r"(\d+)% to win", text)[1])
        yield 100 * game.ruleset.book.dangers[danger], stated, 100 * trial.win


def main():
    print(
        "| command | fights sized | median miss | worst miss | worst error in the stated chance |"
    )
    print("|---|---|---|---|---|")
    for label, foes in (("", ["", "", ""]), (" FOE", ["goblins", "trolls", "bandits"])):
        for danger in ("easy", "fair", "deadly"):
            rows = list(sized(danger, foes))
            misses = [abs(found - aim) for aim, _, found in rows]
            error = max(abs(found - stated) for _, stated, found in rows)
            figures = f"{len(rows)} | {median(misses):.0f} | {max(misses):.0f} | {error:.0f}"
            print(f"| `/fight {danger}{label}` | {figures} |", flush=True)


if __name__ == "__main__":
    main()
