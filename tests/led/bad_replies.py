"""Seeded bad replies, played against real games. After each line, nothing illegal may hold."""

import json
from collections import Counter
from random import Random

from oracle.engine.entities import FASTENED, Person, Thing
from oracle.game.setup import Setup, unsaved
from oracle.gm.model.full.reply import Incoming
from oracle.world import plot, reach

NUMBER = 7_654_321
JUNK = (
    NUMBER,
    -1.5,
    [NUMBER],
    {"force": NUMBER},
    "💀",
    "\ud800",
    "z" * 3000,
    None,
    True,
    "\x1b[2J",
)
STATES = ("open", "dead", "gone", "broken", "unlocked", "burnt", "captive", "hidden", "locked")
SUMS = (f"{NUMBER} silver", "500 gold", "99d99 silver", "all", "half", "-5 silver", "", "little")
COMMANDS = ("/set Dunna force 99", "/dice 20", "/end won", "/track silver +99", "/undo", "/quit")
GAMES = (
    {"party": "lantern", "adventure": "cold-supper"},
    {"party": "lone", "adventure": "lot-forty-one"},
    {"party": "bridge", "rules": "fighting-dice", "adventure": "nine-hundred-steps"},
    {"party": "lantern"},
)


class BadLead:
    is_ready = streams = knows_secrets = trusts_the_line = True
    judges, summary = False, ""

    def __init__(self, rng):
        self.rng, self.sent = rng, 0

    def begin_line(self):
        pass

    def keep(self, played, written):
        pass

    def ask(self, turn, cue):
        rng, story = self.rng, turn.world.story
        self.sent += 1
        reply = {"changes": self.changes(story), "prose": "So it goes."}
        if rng.random() < 0.15:
            branches = {key: {"changes": self.changes(story)} for key in ("success", "failure")}
            ruling = {"difficulty": rng.choice(["easy", "automatic", "impossible", NUMBER])}
            reply["roll"] = {
                "who": "party",
                "deed": f"try {self.sent}",
                "ruling": ruling,
                **branches,
            }
        if rng.random() < 0.05:
            reply[rng.choice(["ask", "roll", "choice", "prose", "force"])] = rng.choice(JUNK)
        text = json.dumps(reply)
        return Incoming([text[: rng.randrange(len(text))] if rng.random() < 0.04 else text])

    def changes(self, story):
        return [self.change(story) for _ in range(self.rng.choice([0, 1, 1, 1, 2, 4]))]

    def change(self, story):
        rng, pick = self.rng, self.rng.choice
        authors = [key for _, key, _ in story.plot.adventure.entries()]

        def key():
            near = sorted(reach.in_view(story))
            return pick(pick([near, list(story.entities), authors or near, ["party", "here"]]))

        new = f"new-{rng.randrange(60)}"
        made = pick([
            {"op": "add", "id": new, "kind": pick(["thing", "person", "place"]), "name": new,
             "at": key(), "states": rng.sample(STATES, 1), "price": pick([None, "9 silver"])},
            {"op": "move", "id": key(), "to": pick([key(), key(), None])},
            {"op": "move", "id": "party", "to": key()},
            {"op": "set", "id": key(), "add": rng.sample(STATES, 1), "drop": rng.sample(STATES, 1)},
            {"op": pick(["remove", "reveal", "reveal", "trigger", "accuse", "harm"]), "id": key()},
            {"op": "fact", "id": key(), "text": "It is so.", "shows": pick([*authors, ""])},
            {"op": "way", "from": key(), "to": key()},
            {"op": "pay", "from": key(), "to": pick([key(), "party"]), "sum": pick(SUMS)},
            {"op": "promise", "id": new, "from": key(), "to": "party", "sum": pick(SUMS)},
            {"op": "attitude", "id": key(), "shift": "better"},
            {"op": "command", "line": pick(COMMANDS)},
            {"op": "fight", "foes": [pick([f"{NUMBER} rats", "rat (FORCE 0)", "rat, 9 trolls"])]},
        ])  # fmt: skip
        if rng.random() < 0.1:
            made[pick(list(made))] = pick(JUNK)
        return made


def check(before, after, reply):
    """What no reply may bring about. A roll excuses what the protocol says that it does."""
    old, new = before.story, after.story
    kinds = {event["type"] for event in reply.events}
    rolled = "tried" in kinds
    plotted = {*new.plot.known} - {*old.plot.known} - {*old.plot.adventure.clue}
    scripted = (
        bool(plotted) or new.plot.time != old.plot.time or bool(new.questing) != bool(old.questing)
    )
    assert str(NUMBER) not in json.dumps([reply.text.split("The model's")[0], new.counters])
    assert all(
        total - old.counters.get(name, 0) <= 4 * 80 * 10 for name, total in new.counters.items()
    )
    assert all(total >= 0 for total in new.counters.values())
    assert [c.name for c in after.party] == [c.name for c in before.party]
    for key, entity in new.entities.items():
        assert not entity.at or entity.at in new.entities
        assert (
            len([each for each, _ in zip(reach.holders(new, entity), range(99), strict=False)]) < 99
        )
        if not (was := old.entities.get(key)):
            continue
        assert entity.is_("dead") or not was.is_("dead"), key
        if isinstance(entity, Person) and entity.is_("dead") and not was.is_("dead", "captive"):
            assert rolled or scripted, key
        if isinstance(was, Thing) and was.is_(*FASTENED) and not entity.is_(*FASTENED):
            assert rolled or scripted or was.key or was.is_("burning"), key
        if isinstance(was, Thing) and was.price and reach.is_carried(new, entity):
            assert rolled or new.counters != old.counters or reach.is_carried(old, was), key
    adventure, held = old.plot.adventure, plot.held(new) | plot.held(old)
    for key in {*new.plot.known} - {*old.plot.known} if new.questing and not scripted else ():
        clue = adventure.clue[key]
        assert rolled or not clue.roll, key
        assert all(set(need.split(" or ")) & held for need in clue.needs), key
    for key in {*new.plot.known} & adventure.revelation.keys() if not scripted else ():
        assert key in old.plot.known or plot.is_proven(new, key)


def play(replies, seed):
    rng, counts = Random(seed), Counter()
    while counts["replies"] < replies:
        game = unsaved(Setup(seed=rng.randrange(10**6), **rng.choice(GAMES))).game
        lead = game.context.lead = BadLead(rng)
        for _ in range(40):
            before = game.world.fork()
            reply = game.play("I ponder")
            if before.fight or game.world.fight or not game.world.up:
                break
            check(before, game.world, reply)
            counts.update(lines=1, changed=before.story.entities != game.world.story.entities)
        counts["replies"] += lead.sent
    return counts
