"""A party with a slip in it is read whole, or the slip is named. It is never a table."""

import json

import pytest

from oracle.engine.errors import Refusal
from oracle.game import open_game
from oracle.store.survey import survey
from oracle.store.tables import TableLibrary

ODA = "Oda, Level 2 Hill Dwarf\nSling +3\nGear: sling"
ULF = "Ulf, Level 3 warrior\nMaul +3\nGear: maul"
TOML = '[[character]]\nname = "Oda"\nlevel = 2\n\n[[character]]\nname = "Ulf"\nlevel = 3\n'
HEADS = [
    "Ulf, Levl 3 warrior", "Ulf, Leevl 3", "Ulf, Level three", "Ulf, 3rd level warrior", "Ulf",
    "Ulf, warrior", "Ulf, Human Warrior, Level 3", "Ulf (L3)", "ulf level 3",
    "Ulf\nLevle 3", "Ulf, Level", "Ulf, Niveau 3", "Ulf, Levl 3\nFORCE 8, DMG 4",
    "Ulf, Levl 3\nAfraid of geese", "(Ulf), Level 3", "⚔ Ulf, Level 3",
]  # fmt: skip


def slips(text):
    """The text with each letter in turn left out, doubled, or swapped with the next."""
    for n in range(len(text) - 1):
        yield text[:n] + text[n + 1 :]
        yield text[: n + 1] + text[n:]
        yield text[:n] + text[n + 1] + text[n] + text[n + 2 :]


@pytest.mark.parametrize("gap", ["\n", "\n\n"])
@pytest.mark.parametrize("first", [ODA, ODA.removesuffix("\nGear: sling")])
@pytest.mark.parametrize("head", HEADS)
def test_a_bad_first_line_is_named(party, head, first, gap):
    ulf = ULF.replace("Ulf, Level 3 warrior", head)
    for text in (first + gap + ulf, ulf + gap + first):
        try:
            said = party(text, "a.txt")[1]
        except Refusal as refusal:
            said = [str(refusal)]
        line = text.count("\n", 0, text.index(head)) + 1
        assert f"line {line}:" in " ".join(said), text


@pytest.mark.parametrize(("text", "name"), [(f"{ODA}\n\n{ULF}", "a.txt"), (TOML, "a.toml")])
def test_no_slip_of_one_letter_drops_a_character_in_silence(party, text, name):
    for slipped in set(slips(text)):
        try:
            characters, warnings = party(slipped, name)
        except Refusal:
            continue
        assert len(characters) == 2 or warnings, slipped


@pytest.mark.parametrize(
    "ulf", ["Ulf, Levl 3. Maul +3. Gear: maul.", "Ulf Lvel 3, Maul +3", "Ulf, Wariror 3\nMaul +3"]
)
def test_a_slip_lends_nobody_anothers_skills(party, ulf):
    with pytest.raises(Refusal, match="line 3: 'Ulf"):
        party(f"Oda, Level 2\nSling +3\n{ulf}", "a.txt")


@pytest.mark.parametrize(
    "line",
    [
        "Ulf, Levl 3 warrior.",
        "Ulf, warrior. Maul +3.",
        "Maul 3",
        "Gaer: maul",
        "Maul 3+",
        "+3 Maul",
    ],
)
def test_a_bad_last_line_is_named(party, line):
    (_,), (warning,) = party(f"Ulf, Level 3\nBoats +2\n{line}", "a.txt")
    assert "line 3" in warning


@pytest.mark.parametrize(
    "ulf",
    ["Ulf; Level 3 warrior", "Ulf, Level 3 Human", "Ulf, Level 3\nGear: maul",
     "Name: Ulf\nLevel: 3\nGear: maul\nSkills\nMaul +3"],
)  # fmt: skip
def test_a_character_needs_no_skills(party, ulf):
    characters, warnings = party(f"{ODA}\n\n{ulf}", "a.txt")
    assert ([(c.name, c.level) for c in characters], warnings) == ([("Oda", 2), ("Ulf", 3)], [])


@pytest.mark.parametrize(
    "text",
    [
        *(ULF.replace("Ulf, Level 3 warrior", head) for head in HEADS),
        "Ulf, Levle 3\n- Maul +3\n- Boats +2",
        "Oda Levl 2, Sling +3, Gear: sling\nUlf Levl 3, Maul +3",
        "Name: Pell\nTemplates: 2\nSkill: Athleticism",
        TOML.replace("character", "charcter"),
    ],
)
@pytest.mark.parametrize("name", ["a.txt", "a.md"])
def test_a_party_is_never_a_table(write, tmp_path, text, name):
    path = write(text, name)
    with pytest.raises(Refusal, match=r"line \d|no characters"):
        survey(str(path), None)
    with pytest.raises(Refusal, match="reads as a party"):
        TableLibrary().get(str(path))
    assert TableLibrary([path]).names() == TableLibrary([tmp_path]).names()
    assert "a" not in TableLibrary([path]).names()


@pytest.mark.parametrize(("text", "name"), [("name = Oda\nlevel = 3", "a.txt"), (TOML, "a.md")])
def test_toml_is_a_party_under_any_name(write, text, name):
    assert survey(str(write(text, name)), None).party[0].name == "Oda"


@pytest.mark.parametrize(
    "text",
    ["Hoard\nSword +1\nAxe +2\nRope", "Sword +1\nShield +1\nScroll of level 2",
     "1. Orc chief, level 3 warrior\n2. Gear: a cog", "Orc\nTroll\nA lever, 2 feet long"],
)  # fmt: skip
def test_loot_is_still_a_table(write, text):
    found = survey(str(write(text, "a.txt")), None)
    assert (len(found.tables), found.party, found.warnings) == (1, [], [])


@pytest.mark.parametrize(
    ("text", "name"),
    [("Name,Level,Gear\nOda,2,sling\nUlf,3,maul", "a.csv"), ("Oda, Lvl 2\nUlf, Lvl 3", "a.txt")],
)
def test_what_could_be_either_is_said_to_be(write, text, name):
    assert "could be a party" in survey(str(write(text, name)), None).warnings[-1]


@pytest.mark.parametrize(
    ("text", "name"),
    [
        (f"{TOML}[foes.mirelurk]\nforce = 7\ndmg = 2", "a.toml"),
        ("name = Oda\n[foes.mirelurk]\nforce = 7\ndmg = 2", "a.toml"),
        (f"{ODA}\n\nMirelurks: FORCE 7, DMG 2.", "a.txt"),
    ],
)
def test_the_foes_in_a_party_file_can_be_fought(oracle, write, text, name):
    path = write(text, name)
    assert json.loads(oracle("check", name, "--json")[1])["foes"][0]["name"] == "mirelurk"
    with open_game(party=path) as game:
        assert game.ruleset.data["foes"]["mirelurk"]["force"] == 7
        assert game.play("/fight a mirelurk").ok
    with open_game() as game:
        assert "were not added" in game.play(f"/join {path}").text


def test_a_list_under_a_character_is_still_a_table(write):
    path = write(f"{ODA}\nBoats +2\n## Omens\n- A crow\n- A comet", "a.md")
    assert TableLibrary().get(str(path)).name == "Omens"


def test_a_bad_foe_does_not_keep_its_party_from_playing(oracle, write):
    write(f"{TOML}[foes.mirelurk]\nforse = 7", "a.toml")
    status, _, errors = oracle("odds", "--party", "a.toml", "--foes", "goblin")
    assert status == 0 and "Its foes were left out" in errors
