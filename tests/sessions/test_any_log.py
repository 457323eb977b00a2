"""Any bytes in a log give a session or one of our errors, and a refusal changes no file."""

import tempfile
from contextlib import suppress
from copy import deepcopy
from functools import cache
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from oracle.game import OracleError, open_game
from oracle.game.recovery import recover
from oracle.store import loading
from oracle.store.folder import Files
from oracle.store.log import Damage, Reader, decode, encode
from tests.support import play

LINES = (
    "/npc Mara: a smuggler", "/clock Flood 4", "/fight 3 {foes}", "/dice 4", "I shove one over",
    "/retell", "/end truce", "/take rope", "/undo", "Is it dark?", "/delve",
)  # fmt: skip
FOES = {"fray": "goblins", "fighting-dice": "rats (HD 1, damage d4)"}
ODD = [None, True, -1, 0, 2, 10**30, 1.5, float("inf"), "", "x", "\0", [], [1], [[]], {}, {"a": 1}]
each_rule_set = pytest.mark.parametrize("rules", FOES)


@cache
def sound(rules):
    with tempfile.TemporaryDirectory() as folder:
        with open_game("s", sessions=folder, rules=rules, seed=1) as game:
            for line in LINES:
                play(game, line.format(foes=FOES[rules]))
                if game.ruleset.waiting(game.world):
                    play(game, "/soak 0")
        return Path(folder, "s.jsonl").read_bytes(), game.session.history.turns


def opened(log):
    """The turns, or None if the log is refused."""
    with tempfile.TemporaryDirectory() as folder:
        files = Files(Path(folder), "s")
        files.log.write_bytes(log)
        try:
            with open_game("s", sessions=folder) as game:
                game.play("/status")
                return game.session.history.turns
        except OracleError as error:
            assert (list(files.folder.iterdir()), files.log.read_bytes()) == ([files.log], log)
            copy = None
            if isinstance(error, Damage):
                with suppress(OracleError):
                    copy = recover(files, Reader(files.log))
            assert not copy or loading.load(Reader(copy.files.log)).history.turns
    return None


@given(st.binary(max_size=200) | st.sampled_from([b"[" * 100_000, b'{"format":1}', b"\n\n"]))
def test_bytes_that_are_no_log_are_refused(held):
    assert opened(held) is None


@each_rule_set
@settings(max_examples=60)
@given(st.randoms(use_true_random=True), st.binary(max_size=4))
def test_spliced_bytes_never_pass_for_a_turn(rules, random, noise):
    log, turns = sound(rules)
    at = random.randrange(len(log))
    cut = random.choice((0, 1, 1, 40, 2000, len(log)))
    found = opened(log[:at] + noise + log[at + cut :]) or []
    played = {turn.number: turn.events for turn in turns}
    assert all(turn.events == played[turn.number] for turn in found if turn.text != "/take rope")


def places(value):
    """Every container within `value`, with each of its keys."""
    if isinstance(value, dict | list):
        for key in value if isinstance(value, dict) else range(len(value)):
            yield value, key
            yield from places(value[key])


@each_rule_set
@settings(max_examples=100)
@given(st.randoms(use_true_random=True))
def test_a_wrong_value_under_a_good_checksum_is_no_crash(rules, random):
    records = [decode(line) for line in sound(rules)[0].splitlines()]
    holder, key = random.choice(list(places(random.choice(records))))
    holder[key] = deepcopy(random.choice(ODD))
    if random.random() < 0.1:
        del holder[key]
    turns = opened(b"".join(encode(record, n) for n, record in enumerate(records, 1)))
    assert turns is None or turns[0].number == 1


@pytest.mark.parametrize("key", ["format", "title", "created", "seed", "content", "rules"])
def test_a_wrong_value_in_the_header_is_no_crash(key):
    header, party = map(decode, sound("fray")[0].splitlines()[:2])
    for odd in ODD:
        turns = opened(encode(header | {key: odd}, 1) + encode(party, 2))
        assert turns is None or len(turns) == 1
