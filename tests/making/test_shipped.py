import pytest

from oracle.store import adventures
from tests.support import ROOT, run_json

IDS = list(adventures.shipped())


@pytest.mark.parametrize("key", IDS)
def test_a_shipped_adventure_can_be_won_in_more_than_one_way(key):
    checked = adventures.check_adventure(key)
    assert checked.warnings == []
    adventure = checked.adventure
    assert len(adventure.place) >= 12
    assert len(adventure.person) >= 7
    assert len(adventure.clue) >= 30
    assert sum(ending.win for ending in adventure.ending.values()) >= 3
    assert all(trigger.wordings for trigger in adventure.trigger.values() if trigger.fight)


@pytest.mark.parametrize("key", IDS)
def test_a_clue_in_a_place_is_on_something_that_can_be_looked_at(key):
    adventure = adventures.shipped()[key]
    for clue in adventure.clue.values():
        if place := adventure.place.get(clue.at):
            assert set(clue.about) <= {feature.name for feature in place.features}


def test_they_are_listed():
    listed = run_json("adventure", "list")
    assert [row["id"] for row in listed] == IDS
    assert {row["kind"] for row in listed} == {"mystery", "job", "delve"}


def test_the_manuals_example_passes(tmp_path):
    page = (ROOT / "docs" / "adventures.md").read_text(encoding="utf-8")
    (file := tmp_path / "ferry.toml").write_text(page.split("```toml")[1].split("```")[0], "utf-8")
    assert adventures.check_adventure(str(file)).warnings == []
