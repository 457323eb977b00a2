"""Measures made adventures: that all pass the proof, and how alike two mysteries are.

python scripts/adventures.py [COUNT]
"""

import re
import sys
from collections import Counter
from itertools import combinations
from statistics import mean

from oracle.engine.adventure import Adventure
from oracle.engine.dice import Stream
from oracle.shipped import read_folder
from oracle.story.adventure import proof
from oracle.story.adventure.making import maker
from oracle.story.adventure.making.casting import KINDS, Casting

COMPARED = 100


def made(kind: str, seed: int) -> Adventure:
    return maker.make(read_folder("making"), Casting(kind), Stream(seed, "adventure"))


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


def main(count: int) -> None:
    proved, warned = Counter[str](), 0
    for seed in range(count):
        adventure = made(KINDS[seed % len(KINDS)], seed)
        warned += any(proof.doubts(adventure, proof.prove(adventure)))
        proved[adventure.kind] += 1
    print(f"Proved: {dict(proved)}. With a warning: {warned}.")
    shared = shares(COMPARED)
    print(
        f"Clue sentences shared by two of {COMPARED} mysteries: "
        f"mean {mean(shared):.1%}, most {max(shared):.1%}."
    )


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else 1_000)
