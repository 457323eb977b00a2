"""The learned reader. `scripts/train-reader --trial` measures how often it is right."""

import re
from io import BytesIO
from random import Random
from struct import pack

import pytest

from oracle.engine.clauses import JOINTS, KINDS, Clause, Situation
from oracle.gm.house.reader.layer import Layer
from oracle.interpret.house import network
from oracle.interpret.house.choice import FAMILY, likeliest
from oracle.interpret.house.reader import read
from oracle.interpret.house.tokens import NPC, PC, masks, tokens_of

NAMES = masks(["Brannoch", "Wren"], ["Sella Marsh", "Will"])


def kinds(line: str, situation: Situation = "calm") -> list[str]:
    return [clause.kind for clause in read(line, situation, NAMES) if clause.kind != "skip"]


def words(line: str) -> list[str]:
    return [token.word for token in tokens_of(line, NAMES, network.shipped().known)]


@pytest.mark.parametrize(
    ("situation", "line", "expected"),
    [
        ("calm", "Wren clambers up the granary wall", ["attempt"]),
        ("calm", "I'm not going to clamber up the granary wall", ["not"]),
        ("calm", "i unbutton my waistcoat", ["do"]),
        ("calm", "inspect the sundial", ["look"]),
        ("calm", "is the sundial cracked", ["yesno"]),
        ("calm", "we lock the shed, then go to sleep", ["do", "camp"]),
        ("calm", "no wait, undo that one", ["undo"]),
        ("talk", "ask sella who keeps the bees", ["say"]),
        ("talk", "blackmail Sella into signing", ["press"]),
        ("talk", "I ask for the deed. If she refuses, I threaten her", ["say", "if-no", "press"]),
        ("fight", "Brannoch clubs the harpy and Wren trips the satyr", ["attack", "attempt"]),
        ("fight", "we all run for the boats", ["flee"]),
    ],
)
def test_kinds(situation: Situation, line: str, expected: list[str]) -> None:
    assert kinds(line, situation) == expected


def test_objects_are_the_players_own_words() -> None:
    assert read("I pick up the Pewter Jug and hand it to Wren", "calm", NAMES) == [
        Clause("take", "I pick up the Pewter Jug", ("the Pewter Jug",)),
        Clause("give", "and hand it to Wren", ("it",), "Wren"),
    ]


def test_names_are_masked_but_leave_common_words_alone() -> None:
    assert words("wren will greet Will and Sella Marsh") == [PC, "will", "greet", NPC, "and", NPC]


def test_slips_are_mended() -> None:
    assert words("serach teh room and attakc") == ["search", "the", "room", "and", "attack"]


@pytest.mark.parametrize(
    "line",
    ["", "  ", "?", '"', "'", "… 🎲", "\ud800", "9" * 900, "go, " * 900, "if", "-", "我开门"],
)
def test_no_word_of_an_odd_line_is_lost(line: str) -> None:
    clauses = read(line, "talk", NAMES)
    assert "".join("".join(clause.text for clause in clauses).split()) == "".join(line.split())
    assert all(clause.kind in KINDS for clause in clauses)


def test_kindred_kinds_pool_their_chances() -> None:
    chances = {"attempt": 0.35, "do": 0.3, "go": 0.2, "write": 0.15}
    assert likeliest(chances, "calm", alone=True) == ["do"]


def test_rivals_are_offered_only_when_a_wrong_guess_would_cost() -> None:
    assert likeliest({"attempt": 0.5, "do": 0.45, "look": 0.05}, "calm", True) == ["attempt", "do"]
    assert likeliest({"attempt": 0.9, "do": 0.1}, "calm", True) == ["attempt"]
    assert likeliest({"look": 0.5, "do": 0.45, "attempt": 0.05}, "calm", True) == ["look"]


def test_kinds_that_cannot_apply_are_passed_over() -> None:
    assert likeliest({"flee": 0.9, "go": 0.1}, "calm", alone=True) == ["go"]
    assert likeliest({"skip": 0.9, "do": 0.1}, "calm", alone=True) == ["do"]


def test_a_layer_multiplies_as_a_matrix_does() -> None:
    rng = Random(1)
    weights, inputs = rng.randbytes(300 * 4), [rng.uniform(-3, 3) for _ in range(300)]
    scales, biases = [0.01, 0.02, 0.03, 0.04], [1.0, -1.0, 0.0, 2.0]
    expected = [
        sum((byte - 128) * value for byte, value in zip(weights[at::4], inputs, strict=True))
        * scales[at]
        + biases[at]
        for at in range(4)
    ]
    layer = Layer(BytesIO(pack("<8f", *scales, *biases) + weights), 300, 4)
    assert layer(inputs) == pytest.approx(expected, abs=0.001)
    assert layer([0.0] * 300).tolist() == biases


def test_the_shipped_network_has_learned_the_shipped_examples() -> None:
    """This fails if the vectors, the tokens or the features change and it is not trained again."""
    names = masks(["Dunna", "Tam", "Ilse", "Kel"], ["Mara", "Odo", "Hale", "Jory", "Vex", "Anneke"])
    lines = (network.FILE.parent / "examples" / "exploring-1.txt").read_text("utf-8").splitlines()
    single = [found for line in lines if (found := re.fullmatch(r"\[([a-z]+)\] ([^\[]+)", line))]
    right = [
        FAMILY[read(re.sub("[{}<>]", "", found[2]), "calm", names)[-1].kind] == FAMILY[found[1]]
        for found in single
        if found[1] not in JOINTS
    ]
    assert sum(right) > 0.9 * len(right) > 100
