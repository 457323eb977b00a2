"""Measures made adventures: the proof, random play, and how alike two mysteries are.

python scripts/adventures.py [PROVED [PLAYED]]
"""

import random
import re
import sys
from collections import Counter
from itertools import combinations
from statistics import mean
from typing import NamedTuple

from oracle.engine.adventure import Adventure
from oracle.engine.dice import Stream
from oracle.game import open_game
from oracle.shipped import read_folder
from oracle.story.adventure import proof, rehearsal
from oracle.story.adventure.making import maker
from oracle.story.adventure.making.casting import KINDS, Casting

COMPARED = 100
REPORTED = 25
RULES = ("fray", "fighting-dice")
MOST_LINES = 3_000


class Wandered(NamedTuple):
    adventure: Adventure
    lines: int
    ending: str | None
    fault: str = ""


def wander(kind: str, rules: str, seed: int) -> Wandered:
    """Pick among `options` at random, with fights ended by the player's say.

    A night's rest and an accusation only run down the clock, so they are seldom picked.
    """
    game, chance = open_game(rules=rules, seed=seed, adventure=f"new {kind}"), random.Random(seed)
    quest, known, fault, lines = game.world.story.quest, game.state, "no end", 0
    while lines < MOST_LINES and game.world.story.questing:
        options = known["story"]["adventure"]["options"]
        lines += 1
        if game.world.fight and not game.ruleset.waiting(game.world):
            options = ["/end they yield"]
        weights = [0.02 if line.startswith(("/rest", "/accuse")) else 1 for line in options]
        if not options:
            fault = "no options"
            break
        if not (reply := game.play(line := chance.choices(options, weights)[0])).ok:
            fault = f"'{line}' was refused: {reply.error}"
            break
        known, story = reply.state, game.world.story
        checked = lines % 25 == 0 and story.questing and not game.world.fight
        if checked and not proof.can_be_won(rehearsal.from_play(game.world)):
            fault = "no way to win is left"
            break
    ending = game.world.story.quest.ending
    return Wandered(quest.adventure, lines, ending, "" if ending else fault)


def made(kind: str, seed: int, frame: str = "") -> Adventure:
    return maker.make(read_folder("making"), Casting(kind, frame=frame), Stream(seed, "adventure"))


def clue_sentences(adventure: Adventure) -> set[str]:
    """With every capitalised name, and every run of names, made the same."""
    names = {
        word
        for entry in (*adventure.person.values(), *adventure.place.values())
        for word in re.findall(r"[A-Z]\w+", entry.name)
    } | set(
        re.findall(r"(?<=[a-z,] )[A-Z][a-z]+", " ".join(c.text for c in adventure.clue.values()))
    )
    name = rf"(?:[Tt]he )?(?:{'|'.join(sorted(names - {'The'}))})\b"
    run = re.compile(rf"{name}(?:(?:,| and| at)? {name})*")
    texts = (run.sub("X", clue.text) for clue in adventure.clue.values())
    return {sentence for text in texts for sentence in re.split(r"(?<=[.!?]) ", text)}


def shares(count: int) -> list[float]:
    """For each pair of mysteries, the part of the smaller one's sentences that both have."""
    mysteries = [clue_sentences(made("mystery", seed)) for seed in range(count)]
    return [len(a & b) / min(len(a), len(b)) for a, b in combinations(mysteries, 2)]


def prove_all(count: int) -> None:
    warned = 0
    for seed in range(count):
        adventure = made(KINDS[seed % len(KINDS)], seed)
        moves = proof.prove(adventure)
        warned += seed < COMPARED and any(proof.doubts(adventure, moves))
    print(f"{count} proved. Of the first {min(count, COMPARED)}, {warned} have a warning.")


def play_all(count: int) -> None:
    outcomes, lines = Counter[str](), 0
    for seed in range(count):
        kind, rules = KINDS[seed % len(KINDS)], RULES[seed % len(RULES)]
        adventure, played, ending, fault = wander(kind, rules, seed)
        outcomes["stranded" if fault else "won" if adventure.ending[ending].win else "lost"] += 1
        lines += played
        if fault:
            print(f"{kind}, {rules}, seed {seed}: {fault}")
        if (seed + 1) % REPORTED == 0 or seed + 1 == count:
            print(f"{seed + 1} played, in {lines:,} random lines: {dict(outcomes)}.")


def same_plot(count: int) -> float:
    """The share of pairs of mysteries that have one plot."""
    tells = {plot["tell"] for plot in read_folder("making")["mystery_plots"]}
    plots = [tells & set(made("mystery", seed).trigger) for seed in range(count)]
    return mean(a == b for a, b in combinations(plots, 2))


def main(proved: int = 1_000, played: int = 1_000) -> None:
    shared = shares(COMPARED)
    print(
        f"Of two of {COMPARED} mysteries, {same_plot(COMPARED):.1%} have the same plot. "
        f"Clue sentences shared: mean {mean(shared):.1%}, most {max(shared):.1%}."
    )
    prove_all(proved)
    play_all(played)


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
