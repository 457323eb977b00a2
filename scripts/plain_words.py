"""Play adventures from fixed scripts in a player's own words, and count the lines that work.

python scripts/plain_words.py [--misses] FOLDER_OR_SCRIPT...

NAME.txt is the script for NAME.toml. A row is `wording | wording | wording => id id`: ways to type
one step, and what must hold after it. `seen:ID` is a hidden thing uncovered, and `nothing` marks a
decoy, which must bring no clue, thing, move or trigger.
"""

import argparse
from collections import Counter
from pathlib import Path

from oracle.game import open_game
from oracle.world import reach


def rows_of(script):
    for row in script.read_text(encoding="utf-8").splitlines():
        if "=>" in row:
            wordings, _, ids = row.rpartition("=>")
            yield (
                [each.strip() for each in wordings.split(" | ")],
                [key for key in ids.split() if key != "nothing"],
            )


def holding(game):
    story = game.world.story
    adventure = story.quest.adventure
    hidden = {key for key, entity in story.entities.items() if entity.is_("hidden")}
    seen = {f"seen:{key}" for key in adventure.thing.keys() - hidden}
    known = {key for _, key, _ in adventure.entries()} & set(story.quest.known)
    carried = {thing.origin for thing in reach.carried(story)} & adventure.thing.keys()
    return {story.here, *carried, *known, *seen}


def is_right(game, before, ids):
    now, adventure = holding(game), game.world.story.quest.adventure
    if game.world.fight or not ids:
        return not game.world.fight and now <= before
    deeds = {key for key, trigger in adventure.trigger.items() if trigger.wordings}
    return ids <= now and not (now - before - ids) & (deeds | adventure.place.keys())


def commands_for(game, key):
    """The step in the file's own terms, so that one miss does not spoil the rows after it."""
    adventure = game.world.story.quest.adventure
    if key.startswith("seen:"):
        return ["/search"]
    if key in adventure.place:
        return [f"/go {key}"]
    if thing := adventure.thing.get(key):
        return ["/search"] * thing.hidden + [f"/buy {thing.name}", f"/take {thing.name}"]
    if trigger := adventure.trigger.get(key):
        return trigger.wordings[:1]
    if revelation := adventure.revelation.get(key):
        culprit = adventure.person.get(revelation.culprit)
        return [f"/accuse {culprit.name}"] if culprit else []
    if not (clue := adventure.clue.get(key)):
        return []
    topic = clue.about[0] if clue.about else ""
    if person := adventure.person.get(clue.at):
        return [f"/{'press' if clue.roll else 'talk'} {person.name} about {topic}"]
    thing = adventure.thing.get(clue.at)
    return [f"/look {thing.name if thing else topic}", "/search"]


def catch_up(game, ids):
    for key in ids:
        for command in commands_for(game, key):
            if key not in holding(game):
                game.play(command)


def tried(script):
    """For each wording: whether it is a decoy, whether it worked, the line and the reply."""
    game = open_game(adventure=str(script.with_suffix(".toml")), seed=1)
    turns = game.session.history.turns
    for wordings, ids in rows_of(script):
        before, length = holding(game), len(turns)
        for line in wordings:
            reply = game.play(line)
            yield not ids, is_right(game, before, set(ids)), f"{line} => {' '.join(ids)}", reply
            while len(turns) > length:
                game.play("/undo")
        catch_up(game, ids)


def wins(script, tries):
    """Whether the wordings alone win, when a line that fails may be followed by the next one."""
    game = open_game(adventure=str(script.with_suffix(".toml")), seed=1)
    for wordings, ids in rows_of(script):
        for line in (wordings[1:] + wordings[:1])[:tries]:
            game.play(line)
            if set(ids) <= holding(game):
                break
    return bool(game.state["story"]["adventure"]["won"])


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("paths", nargs="+", type=Path)
    parser.add_argument("--misses", action="store_true", help="Show each line that failed.")
    options = parser.parse_args()
    scripts = [s for p in options.paths for s in (sorted(p.glob("*.txt")) if p.is_dir() else [p])]
    tally = Counter()
    for script in scripts:
        for decoy, right, line, reply in tried(script):
            tally[decoy, right] += 1
            tally["asked"] += bool(reply.asked) and not decoy
            if options.misses and not right:
                kinds = ",".join(step["kind"] for step in reply.steps)
                print(f"{script.stem} {line} [{kinds}]\n    {' '.join(reply.text.split())[:130]}")
    for decoy, what in enumerate(("Steps done", "Decoys that did nothing")):
        print(f"{what}: {tally[decoy, True]} of {tally[decoy, True] + tally[decoy, False]}")
    print(f"Steps that asked a question: {tally['asked']}")
    for tries in (1, 3):
        won = sum(wins(script, tries) for script in scripts)
        print(f"Won with {tries} wording{'s' * (tries > 1)} a step: {won} of {len(scripts)}")


if __name__ == "__main__":
    main()
