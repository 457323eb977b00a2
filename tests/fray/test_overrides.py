import pytest


@pytest.mark.parametrize("line", ["/edge Pip +1", "/split Pip a troll", "/set Pip force 2"])
def test_each_is_marked_as_an_override(sit, line):
    assert f"override: {line}" in sit("Pip Ysa", "2 trolls")(line).text


def test_split_takes_the_least_hurt(sit):
    play = sit("Pip Ysa", "2 trolls")
    play("/set troll force 2")
    assert "Pip against a troll. FORCE 5 vs 8" in play("/split Pip a troll").text


@pytest.mark.parametrize(
    ("change", "key", "value"),
    [
        ("force 2", "force", 2),
        ("max 3", "force", 3),
        ("dmg 9", "dmg", 9),
        ("armor heavy", "armor", "heavy"),
        ("skill Rope Tricks 2", "skills", {"Rope Tricks": 2}),
        ("gear -rope", "gear", []),
        ("+wounded", "conditions", ["wounded"]),
    ],
)
def test_set_corrects_a_sheet(sit, change, key, value):
    play = sit("Pip")
    play(f"/set Pip {change}")
    assert getattr(play["Pip"], key) == value


@pytest.mark.parametrize(
    ("line", "reason"),
    [
        ("/edge Pip", "which way"),
        ("/split Pip 3 trolls", "Only 2"),
        ("/split Pip a goblin", "no standing foe"),
        ("/set Pip force 6", "0 to 5"),
        ("/set Pip skill Archer 8", "0 to 7"),
        ("/set Pip +sleepy", "no condition"),
        ("/set troll force 9", "at most FORCE 8"),
    ],
)
def test_a_bad_override_changes_nothing(sit, line, reason):
    assert reason in sit("Pip Ysa", "2 trolls").refused(line)
