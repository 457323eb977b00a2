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
        ("4d6d1", "1 4 3 6", 13),
        ("4d6-L+1", "1 4 3 6", 14),
        ("4d6 - H", "1 4 3 6", 8),
        ("2d6r1", "1 1 4 3", 7),
        ("d6r<3", "2 1 3", 3),
        ("2d6ro<=2", "1 2 5", 7),
        ("4d6r1kh3", "1 2 3 4 5", 12),
        ("4d6kh3r1", "1 2 3 4 5", 12),
        ("d20 reroll 1s once", "1 1", 1),
        ("6d10>=8", "8 7 0 1 9 2", 3),
        ("3d6 > 4 + 1", "4 5 6", 3),
        ("3d6=6", "6 5 6", 2),
        ("3d6cs<=2", "1 2 3", 2),
        ("3d10>=8f1", "1 1 9", -1),
        ("2d10!10>=8", "0 8 3", 2),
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


@pytest.mark.parametrize("text", ["2d6r1", "2d4ro>=3", "3d6>=5f1", "3d4r4d1"])
def test_bounds_are_what_the_dice_can_give(text):
    dice = Stream(1, "test")
    totals = {parse(text).roll(dice).total for _ in range(2000)}
    assert totals == set(range(parse(text).low, parse(text).high + 1))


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
     "7-in-6", "(d6", "d6r7", "d6r<7", "2d6>=7", "3d6<=10", "d20+5>=15", "d6d1", "4d6-Lx", "4dFr1",
     "4d6r1r2", "٣d6", "2 d6"],
)  # fmt: skip
def test_what_is_not_understood_is_refused(text):
    with pytest.raises(Refusal):
        parse(text)
