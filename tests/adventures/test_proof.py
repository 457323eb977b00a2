"""`oracle check` on an adventure: the proof, and the faults that it names."""

from pathlib import Path
from random import Random

import pytest

from oracle.engine import changes
from oracle.engine.adventure import Adventure
from oracle.engine.entities import Thing
from oracle.engine.errors import Refusal
from oracle.store import adventures
from oracle.story.adventure import bending, proof, rehearsal, shape
from oracle.world import plot

BELL = Path(__file__).with_name("drowned-bell.toml").read_text(encoding="utf-8")


def check(tmp_path, *changes):
    text = BELL
    for old, new in changes:
        assert old in text
        text = text.replace(old, new)
    (path := tmp_path / "changed.toml").write_text(text, encoding="utf-8")
    return adventures.check_adventure(str(path))


def line_of(words):
    return BELL[: BELL.index(words)].count("\n") + 1


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ('start = "green"', 'start = "gren"', "Did you mean green"),
        ('at = "ledger"', 'at = "legder"', "Did you mean ledger"),
        ('culprit = "osric"', 'culprit = "oswald"', "oswald"),
        ('fight = "few skeletons"', 'fight = "skeletons"', "few"),
        ('wants = "her grain kept dry"', 'wnats = "her grain kept dry"', "Did you mean wants"),
        ('attitude = "wary"', 'attitude = "grumpy"', "hostile"),
    ],
)
def test_a_fault_is_named_with_its_line(tmp_path, old, new, cause):
    with pytest.raises(Refusal, match=f"line {line_of(old)}: .*{cause}"):
        check(tmp_path, (old, new))


def test_a_key_behind_its_own_door_is_refused(tmp_path):
    moves = (
        ('[thing.iron-key]\nat = "osric"', '[thing.iron-key]\nat = "crypt"'),
        ('[thing.crowbar]\nat = "mill"', '[thing.crowbar]\nat = "crypt"'),
    )
    with pytest.raises(Refusal, match=r"no way to win.*never be reached.*crypt"):
        check(tmp_path, *moves)


def test_a_loss_that_must_come_first_is_refused(tmp_path):
    with pytest.raises(Refusal, match="a losing ending always comes first"):
        check(tmp_path, ('needs = ["flooded"]', 'needs = ["crypt-quiet"]'))


def test_a_win_that_hangs_on_one_witness_is_warned_of(tmp_path):
    checked = check(tmp_path, ('needs = ["crypt-quiet"]', 'needs = ["crypt-quiet", "loan"]'))
    assert any("one witness, 'marta'" in warning for warning in checked.warnings)


@pytest.mark.parametrize("key", adventures.shipped())
def test_a_shipped_adventure_is_sound_and_fills_an_evening(key):
    checked = adventures.check_adventure(key)
    assert checked.warnings == []
    least = {"place": 10, "person": 6, "clue": 20, "ending": 3}
    assert all(len(getattr(checked.adventure, table)) >= n for table, n in least.items())


def made_up(rng):
    places, things, clues = ([f"{sort}{n}" for n in range(3)] for sort in "ptc")
    ids = [*things, *clues, "deed"]

    def needs(most=1):
        return rng.sample(ids, rng.randint(0, most))

    data = {
        "title": "T",
        "start": "p0",
        "place": {
            key: {"exits": [{"to": rng.choice(places[:n]), "needs": needs()}] if n else []}
            for n, key in enumerate(places)
        },
        "thing": {key: {"at": rng.choice(places)} for key in things},
        "clue": {key: {"at": rng.choice(places + things), "needs": needs()} for key in clues},
        "trigger": {"deed": {"at": rng.choice(places), "needs": needs(2), "try": "do it"}},
        "ending": {
            "lose": {"needs": rng.sample(ids, 2)},
            "win": {"needs": rng.sample(ids, 2), "win": True},
        },
    }
    return shape.completed(Adventure.model_validate(data))


def can_be_won(world, seen):
    """Every order of every move."""
    story = world.story
    if not story.questing or (state := frozenset(plot.held(story))) in seen:
        return proof.is_won(story)
    seen.add(state)
    moves = rehearsal.useful_moves(story, plot.own_ids(story.plot.adventure), lambda clue: True)
    afters = (rehearsal.after(world, move) for move in moves)
    return any(after and can_be_won(after, seen) for after in afters)


def test_the_proof_agrees_with_an_exact_search():
    verdicts = []
    for seed in range(200):
        adventure = made_up(Random(seed))
        verdicts.append(can_be_won(rehearsal.begun(adventure), set()))
        assert (proof.way_to_win(rehearsal.begun(adventure)) is not None) == verdicts[-1], seed
    assert 40 < sum(verdicts) < 160


@pytest.mark.parametrize("name", [*adventures.shipped(), "bell"])
def test_a_loss_that_is_not_rehearsed_is_one_that_the_proof_would_allow(name, monkeypatch):
    bell = str(Path(__file__).with_name("drowned-bell.toml"))
    world = rehearsal.begun(adventures.read_adventure(bell if name == "bell" else name))
    things = [each for each in world.story.entities.values() if isinstance(each, Thing)]
    idle = [thing.id for thing in things if not bending._may_serve(world.story, thing)]
    assert 0 < len(idle) < len(things)
    monkeypatch.setattr(bending, "_may_serve", lambda story, thing: True)
    for key in idle:
        for loss in (changes.Remove(key), changes.Set(key, add=("burnt",))):
            assert not bending.would_strand(world, [loss]), key
