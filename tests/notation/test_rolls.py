import pytest

from oracle.engine.dice import RealDice, Stream
from oracle.engine.errors import Refusal
from oracle.engine.notation import parse, parse_all


def roll(text, faces=""):
    dice = RealDice(faces.split(), Stream(1, "test"))
    rolled = parse(text).roll(dice)
    assert dice.rolled == len(faces.split())
    return rolled


@pytest.mark.parametrize(
    ("text", "faces", "total"),
    [
        ("7", "", 7),
        ("-2", "", -2),
        ("d20", "13", 13),
        ("1D6+2", "4", 6),
        ("d%", "37", 37),
        ("d100", "00", 100),
        ("d10", "0", 10),
        ("4d6kh3", "6 4 3 1", 13),
        ("4d6dl1", "1 4 3 6", 13),
        ("4d6 drop lowest", "1 4 3 6", 13),
        ("4d6dh", "1 4 3 6", 8),
        ("2d20kl1", "9 4", 4),
        ("d66", "3 5", 35),
        ("d666", "3 5 1", 351),
        ("2d6!", "6 6 2 3", 17),
        ("d6!>4", "5 6 4", 15),
        ("4dF+1", "1 2 3 3", 2),
        ("1d4 × 10", "3", 30),
        ("1d4x10+2*3", "3", 36),
        ("(d6 + 1) / 2", "4", 2),
        ("d20+3 adv", "3 18", 21),
        ("d20 with disadvantage", "3 18", 3),
        ("d4+d20 Advantage", "1 3 18", 19),
        ("d8 − 2", "5", 3),
        ("10-d4-1", "2", 7),
    ],
)
def test_totals(text, faces, total):
    assert roll(text, faces).total == total


def test_the_detail_shows_every_face():
    rolled = roll("4d6kh3+1", "6 4 3 1")
    assert (rolled.detail, rolled.faces) == ("4d6kh3 [6 4 3 (1)] + 1", (6, 4, 3, 1))


@pytest.mark.parametrize(("face", "success"), [("2", True), ("3", False)])
def test_a_chance_in_six(face, success):
    assert roll("2-in-6", face).success is success


@pytest.mark.parametrize("tail", [" # to hit", "#to hit", " to hit", " [to hit]", " (to hit)"])
def test_a_trailing_comment(tail):
    rolled = roll("d20+1" + tail, "4")
    assert (rolled.total, rolled.comment) == (5, "to hit")


@pytest.mark.parametrize(
    ("text", "span"),
    [("2d6+1", (3, 13)), ("d66", (11, 66)), ("4dF", (-4, 4)), ("5-d4*2", (-3, 3)), ("3", (3, 3))],
)
def test_bounds(text, span):
    assert (parse(text).low, parse(text).high) == span


def test_several_rolls():
    assert [each.text for each in parse_all("d20+2,d20+2 # a, d6")] == ["d20+2", "d20+2"]


@pytest.mark.parametrize(
    "text",
    ["d1!", "d6!>0", "999999999d6", "(" * 5000 + "1" + ")" * 5000, "-" * 5000 + "1",
     "d" + "9" * 5000, "d9999999", "*".join(["d1000"] * 9), "1+" * 30000],
    ids=lambda text: text[:12],
)  # fmt: skip
def test_limits_are_named(text):
    with pytest.raises(Refusal, match="limit"):
        parse(text)


@pytest.mark.parametrize(
    "text",
    ["", "d", "0d6", "d0", "d20+", "d20+2,d20+2", "d20 3", "d20 plus three", "2d6 fire + d4 cold",
     "d20 advantge", "d20 adv dis", "2d6 adv", "2d6kh3", "d6/0", "d6/(d2-1)", "1.5", "d1,000",
     "7-in-6", "(d6", "d6r1", "٣d6", "2 d6"],
)  # fmt: skip
def test_what_is_not_understood_is_refused(text):
    with pytest.raises(Refusal):
        parse(text)
