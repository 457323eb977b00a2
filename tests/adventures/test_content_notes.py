"""Content notes, and clashes with a player's lines and veils."""

import pytest

from oracle.engine.adventure import Adventure
from oracle.interpret.content_notes import clash, notes_on
from oracle.store.adventures import as_text, read_adventure, shipped
from tests.support import new_game, run_json


def tale(text, **more):
    return Adventure.model_validate(
        {"title": "A Tale", "start": "yard", "place": {"yard": {"text": text}}} | more
    )


def test_each_shipped_adventure_has_notes():
    assert all(each.content_notes for each in shipped().values())


@pytest.mark.parametrize(
    ("key", "subject", "clashes"),
    [
        ("cold-supper", "harm to children", True),
        ("cold-supper", "Child abuse", True),
        ("cold-supper", "kids in danger", True),
        ("cold-supper", "executions", True),
        ("cold-supper", "hanging", True),
        ("cold-supper", "suffocation", True),
        ("cold-supper", "animal death", True),
        ("cold-supper", "spiders, nooses", True),
        ("cold-supper", "spiders", False),
        ("cold-supper", "sexual violence", False),
        ("cold-supper", "self-harm", False),
        ("lot-forty-one", "hanging", False),
        ("lot-forty-one", "violence against children", False),
        ("lot-forty-one", "dogs", True),
        ("lot-forty-one", "graphic violence", True),
        ("nine-hundred-steps", "arachnophobia", True),
        ("nine-hundred-steps", "harm to children", True),
        ("nine-hundred-steps", "hanging", False),
    ],
)
def test_a_subject_is_known_by_other_words(key, subject, clashes):
    assert bool(clash(shipped()[key], [subject], [])) == clashes


def test_a_file_with_no_notes_is_read_for_them():
    grim = tale("A boy lies chained to the gallows, and wolves wait.")
    assert notes_on(grim) == ["harm to children", "hanging", "captivity"]
    assert "your veil “a wolf”" in clash(grim, [], ["a wolf", "gore"])
    assert "gore" not in clash(grim, [], ["a wolf", "gore"])
    assert not notes_on(tale("A boy hangs the washing out."))


def test_an_authors_notes_are_kept_and_do_not_hide_what_they_leave_out(tmp_path):
    noted = tale("Spiders drop from the beams.", content_notes="Dementia, a child in peril")
    assert all(clash(noted, [each], []) for each in ("dementia", "harm to kids", "spiders"))
    (path := tmp_path / "copy.toml").write_text(as_text(shipped()["cold-supper"]), "utf-8")
    assert notes_on(read_adventure(str(path))) == notes_on(shipped()["cold-supper"])


@pytest.mark.parametrize(
    "typed", ["Content Notes = war, grief", 'content-notes = ["war", "grief"]']
)
def test_notes_are_read_as_authors_type_them(tmp_path, typed):
    (path := tmp_path / "tale.toml").write_text(
        f'title = "Out"\nstart = "cell"\n{typed}\n[place.cell]\nexits = ["yard"]\n[place.yard]\n'
        '[ending.free]\nneeds = ["yard"]\nwin = true\n'
    )
    assert notes_on(read_adventure(str(path))) == ["war", "grief"]


def test_a_made_adventure_has_notes():
    assert "violence" in new_game(adventure="new delve").play("/adventure").text


def test_a_pipe_plays_on_with_the_warning_first(tmp_path):
    flags = ("--adventure", "cold-supper", "--line", "harm to children", "--veil", "hanging")
    [reply] = run_json("play", "--sessions", tmp_path, *flags, lines=["/look"])
    assert reply["state"]["story"]["adventure"]
    assert "line “harm to children” and your veil “hanging”" in reply["opening"].splitlines()[0]
