"""Play whole fights by the house GM, to read them or to count repeated sentences.

python scripts/fights.py [--rules fighting-dice] [--fights 10] [--seed 1] [--count]
"""

import argparse
import re
from random import Random

from oracle.game import open_game
from oracle.gm.check.sentences import split
from oracle.world.scenery import at_hand

FOES = {
    "fray": [
        "6 goblins", "a troll", "4 norkers", "3 bandits (level 2)", "a vile pile and 2 goblins",
        "3 wolves (level 2)", "a dark charmer", "7 skeletons (level 1)", "a cave horror",
        "a troll and 2 goblins",
    ],
    "fighting-dice": [
        "3 bandits", "2 wolves", "an ogre", "a boar", "a toll reeve and 2 bandits",
        "an armored knight", "4 goblins (HD 1)", "a barrow wraith", "3 skeletons (HD 1)", "a wolf",
    ],
}  # fmt: skip
PLACES = [
    "The Old Mine", "A Ford at Dusk", "The Crypt", "The Market", "Deep in the Forest", "The Inn",
    "The Ruined Temple", "A Cave", "The North Road", "The Marsh",
]  # fmt: skip
DEEDS = [
    "I swing my {item} at the {foe}", "I throw a handful of salt in the {foe}'s eyes",
    "I attack the {foe}", "I trip the {foe} with my {item}", "I climb onto the {feature}",
    "I shove the {feature} into the {foe}", "I shoot the {foe}", "I stab it",
    "I charge the {foe} and strike it hard", "I feint left to distract the {foe}",
    "I scorch the {foe} with a bolt of white fire", "I pray for {ally}", "I behead the {foe}",
    "With a roar I smash the {foe}", "/parley Drop your weapons, and you can live",
    "/parley I offer them our silver", "/spare",
]  # fmt: skip


def lines_of_a_fight(game, rules, number, random):
    yield f"/scene {PLACES[number % len(PLACES)]} {number + 1}"
    yield f"/fight {FOES[rules][number % len(FOES[rules])]}"
    for _ in range(40):
        if game.state.get("soak"):
            yield f"/soak {random.choice((0, 1, 1))}"
            continue
        if not game.state["fight"]:
            break
        if rules == "fray" and random.random() < 0.5:
            yield "/round"
            continue
        actor, features = random.choice(game.world.up), at_hand(game.world)
        deed = random.choice(DEEDS).format(
            item=(actor.gear or ["fist"])[0],
            foe=random.choice(game.state["foes"])["name"],
            feature=random.choice(features).name if features else "rock",
            ally=random.choice([c.name for c in game.world.party if c is not actor] or ["luck"]),
        )
        yield deed if deed.startswith("/") else f"{actor.name}: {deed}"
    yield from ("/soak 0", "/end enough")
    key = "force" if rules == "fray" else "hp"
    for character in game.state["party"]:
        yield f"/set {character['name']} {key} {character['max_' + key]}"
    yield "/rest haven"


def fights(rules, count, seed):
    """Each accepted line of each fight, with its prose. The words of rests are left out."""
    random = Random(seed)
    game = open_game(rules=rules, seed=seed, house=["zero_force=out"] if rules == "fray" else [])
    for number in range(count):
        for line in lines_of_a_fight(game, rules, number, random):
            turns = len(game.session.history.turns)
            game.play(line)
            told = len(game.session.history.turns) > turns
            if told and not line.startswith(("/scene", "/rest", "/set")):
                yield game, line, game.session.history.turns[-1].prose


def repeats(rules, count, seed):
    """How many sentences there were, and how many had been heard before, apart from names."""
    shapes, names = [], set()
    for game, _, prose in fights(rules, count, seed):
        arena = game.world.arena
        names |= {c.name for c in game.world.party} | {arena.band.leader, *game.world.story.people}
        names |= {foe["name"] for foe in game.state["foes"]} | {"wolves"}
        named = "|".join(map(re.escape, sorted(filter(None, names), key=len, reverse=True)))
        someone = rf"\b(?:(?:the|an?|another) )?(?:{named})s?\b|\b(?:he|she|him|her|his)\b"
        shapes += [re.sub(someone, "X", each, flags=re.IGNORECASE) for each in split(prose)]
    return len(shapes), len(shapes) - len(set(shapes))


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--rules", default="fray", choices=list(FOES))
    parser.add_argument("--fights", type=int, default=10)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--count", action="store_true", help="Count repeated sentences.")
    options = parser.parse_args()
    given = (options.rules, options.fights, options.seed)
    if options.count:
        told, repeated = repeats(*given)
        print(f"{repeated} of {told} sentences repeat: {repeated / told:.1%}")
        return
    for _, line, prose in fights(*given):
        print("\n" * line.startswith("/fight") + f"> {line}\n{prose}".strip())


if __name__ == "__main__":
    main()
