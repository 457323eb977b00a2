"""How often a ready-made party comes through a delve, by playing many through the real game.

    python scripts/delves.py [DELVES]

The player is plain: fights everything, never flees, takes no side way and tries nothing clever,
and has one short rest after a fight that leaves anyone at half strength or less.
"""

import sys
from math import sqrt

from oracle.game import Game, open_game

PARTIES = (
    ("fray", "lone"),
    ("fray", "lantern"),
    ("fray", "veterans"),
    ("fighting-dice", "errant"),
    ("fighting-dice", "bridge"),
)


def health(character: dict) -> float:
    if "force" in character:
        return character["force"] / character["max_force"]
    return character["hp"] / character["max_hp"]


def blow(game: Game, number: int) -> str:
    if "round" in game.context.commands:
        return "/round"
    up = [character["name"] for character in game.state["party"] if not character["down"]]
    return f"{up[number % len(up)]}: I attack"


def delve(rules: str, party: str, seed: int) -> tuple[bool, float]:
    """Whether someone came out with the prize, and the share of the party that is still up."""
    game = open_game(rules=rules, party=party, seed=seed)
    reply, rested, number = game.play("/delve"), True, 0
    while game.world.story.questing and game.world.up:
        number += 1
        if waiting := game.ruleset.waiting(game.world):
            line = waiting.choices["1" if "1" in waiting.choices else "0"].command
        elif game.world.fight:
            line, rested = blow(game, number), False
        elif not rested and any(0 < health(each) <= 0.5 for each in reply.state["party"]):
            line, rested = "/rest short", True
        else:
            line = "/delve"
        if not (reply := game.play(line)).ok:
            sys.exit(f"{rules} {party}, seed {seed}: '{line}' was refused: {reply.error}")
    done = bool(reply.state["story"]["adventure"]["won"])
    return done and bool(game.world.up), len(game.world.up) / len(game.world.party)


def main(count: int) -> None:
    print("| rules | party | finished | characters still up |\n|---|---|---|---|")
    for rules, party in PARTIES:
        results = [delve(rules, party, seed) for seed in range(count)]
        done, alive = (sum(column) / count for column in zip(*results, strict=True))
        margin = 196 * sqrt(done * (1 - done) / count)
        print(f"| {rules} | {party} | {done:.0%} ±{margin:.0f} | {alive:.0%} |", flush=True)


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else 200)
