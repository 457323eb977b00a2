import pytest

from oracle.engine.dice import RealDice, Stream
from oracle.engine.errors import Refusal
from oracle.store.tables import TableLibrary


@pytest.fixture
def draw(tmp_path):
    def draw(first, faces, number=None):
        (tmp_path / "loot.md").write_text(
            f"# Loot\n|d4|Find|\n|-|-|\n|1|{first}|\n|2|Rope|\n|3|Salt|\n\n"
            "# Gems\n1. Jet\n2. Opal\n3. [[Loot]]\n\n^stones\n",
            encoding="utf-8",
        )
        (tmp_path / "Old Coins.csv").write_text("1,Groat\n2,Mark\n")
        dice = RealDice(faces.split(), Stream(0, "test"))
        drawn = TableLibrary([tmp_path]).roll("loot", dice, number)
        assert dice.rolled == len(faces.split())
        return drawn

    return draw


@pytest.mark.parametrize(
    ("text", "faces", "result"),
    [
        ("2d6 rats", "3 4", "7 rats"),
        ("1d4 × 1,000gp and d6+1 gems!", "3 2", "3000gp and 3 gems!"),
        ("`dice: 1d4` eggs", "2", "2 eggs"),
        ("`dice: 2d4\\|noform` eggs", "2 3", "5 eggs"),
        ("`dice-mod: 4dF\\|nodice`", "3 3 3 2", "3"),
        ("`dice: [](loot.md#^stones)`", "2", "Opal"),
        ("`dice: 2[[loot^stones]]\\|noform`", "2 1", "Opal; Jet"),
        ("`dice: 1d2[[loot]]^stones`", "1 2", "Opal"),
        ("Roll a d6 for luck", "5", "Roll a d6 (5) for luck"),
        ("Room D4, a d0, an odd1 thing", "", "Room D4, a d0, an odd1 thing"),
        ("Roll twice", "2 1 3", "Rope; Salt"),
        ("Roll twice on this table, ignoring this result.", "3 3", "Salt; Salt"),
        ("A sack, and roll again", "2", "A sack, and roll again → Rope"),
        ("Cursed: they roll twice for damage", "", "Cursed: they roll twice for damage"),
        ("A ring of [[Gems]]", "2", "A ring of Opal"),
        ("[[#Gems|a gem]]", "1", "Jet"),
        ("`dice: [[loot#^stones]]`", "1", "Jet"),
        ("[coins](Old%20Coins.csv)", "2", "Mark"),
        ("Roll twice on the Gems table", "1 2", "Jet; Opal"),
        ("It lies on the gems table", "", "It lies on the gems table"),
        ("[[Mara|her]] [map](maps/none)", "", "her map"),
    ],
)
def test_results(draw, text, faces, result):
    assert draw(text, f"1 {faces}").result == result


@pytest.mark.parametrize(
    "text",
    [
        "Sword (1d8 damage)", "Dagger (d6)", "Spear (D6+1, bulky)", "Claws (2d4)",
        "A potion that heals 2d4+2", "Heal d8 HP", "A salve (restores 1d8 hit points)",
        "Darts deal 1d4 piercing damage", "Take 2d6 points of fire damage", "Axe, damage: 1d10",
        "Save or take 3d6.", "Lose 1d4 STR", "Flame tongue, +2d6 fire", "+1d4 to saves",
        "A trap that deals 7 (2d6) damage", "It burns for 1d6 each round", "Ogre, HD 4d8",
        "Regains 1d6+1 charges daily", "Arrows (d8 usage)", "Mace, 1d6 dmg", "Gain 1d10 temp HP",
        "Club: 1d4 bludgeoning", "It does 1d6 on a hit", "Add a d4 to the roll",
    ],
)  # fmt: skip
def test_dice_that_describe_an_effect_stay_as_written(draw, text):
    assert draw(text, "1").result == text


@pytest.mark.parametrize(
    "text",
    [
        "Wolves (#)", "# fire beetles", "# healing potions", "# damaged shields", "Lose # coins",
        "It takes # hours", "Blind for # rounds", "Gems worth # gp each", "Gold: #", "#",
        "# rats dealing damage", "# Strength potions", "Tribesmen (#), asleep", "A gang of #",
        "A knife (1d4 damage) and # arrows", "# wolves (bite 1d6)", "# orcs, 1d8 hp each",
    ],
)  # fmt: skip
def test_dice_that_count_are_rolled(draw, text):
    assert draw(text.replace("#", "2d6"), "1 3 4").result == text.replace("#", "7")


def test_dice_that_are_marked_are_always_rolled(draw):
    assert draw("Take [[1d6]] damage and `dice: 1d4` fire", "1 5 2").result == (
        "Take 5 damage and 2 fire"
    )


def test_a_gap_is_rolled_again(draw):
    drawn = draw("Tar", "4 3")
    assert (drawn.table, drawn.roll, drawn.result) == ("Loot", 3, "Salt")


def test_a_number_is_looked_up(draw):
    assert draw("Tar", "", number=2).result == "Rope"
    with pytest.raises(Refusal, match="no row for 4"):
        draw("Tar", "", number=4)


def test_a_loop_is_refused(draw):
    with pytest.raises(Refusal, match="Loot → Gems → Loot"):
        draw("[[Gems]]", "1 3")


@pytest.mark.parametrize(
    "text",
    [
        "# T0\n1. Roll twice\n2. Roll again",
        "".join(f"# T{n}\n1-2. [[T{n + 1}]]\n" for n in range(30)),
        "".join(f"# T{n}\n1-2. " + f"[[T{n + 1}]] " * 9 + "\n" for n in range(12)),
    ],
    ids=["endless", "deep", "wide"],
)
def test_runaway_tables_meet_a_limit(tmp_path, text):
    (tmp_path / "web.md").write_text(text)
    with pytest.raises(Refusal, match="limit"):
        TableLibrary([tmp_path]).roll("T0", Stream(0, "test"))
