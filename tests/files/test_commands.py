import json

import pytest

TABLES = "# Ales\n1. Brown\n2. Pale\n# Pies\n1. Eel\n3. [[Pies]]\n"


def objects(result):
    status, out, _ = result
    assert status == 0
    return [json.loads(line) for line in out.splitlines()]


def test_roll_with_real_dice(oracle):
    first, second = objects(oracle("roll", "2d6", "-1,", "d10", "--faces", "3 5 0", "--json"))
    assert (first["total"], first["faces"], second["total"]) == (7, [3, 5], 10)


def test_spare_faces_get_a_notice(oracle):
    assert "not needed: 5" in oracle("roll", "d6", "--faces", "3 5")[2]


def test_a_seed_repeats_the_dice(oracle):
    one, again, other = (oracle("roll", "9d20", "--seed", seed) for seed in "001")
    assert one == again != other


def test_table_looks_up_and_lists(oracle, write):
    write(TABLES, "inn/menu.md")
    for source in (["inn/menu.md", "--name", "ale"], ["ales", "--content", "inn"]):
        (drawn,) = objects(oracle("table", *source, "--roll", "2", "--json"))
        assert (drawn["table"], drawn["roll"], drawn["result"]) == ("Ales", 2, "Pale")
    for source in ("inn", "inn/menu.md"):
        listed = objects(oracle("table", source, "--list", "--json"))
        assert [(each["table"], each["rows"]) for each in listed] == [("Ales", 2), ("Pies", 2)]


def test_check_warns_of_gaps_and_loops(oracle, write):
    (found,) = objects(oracle("check", str(write(TABLES, "menu.md")), "--json"))
    gap, loop = found["warnings"]
    assert found["ok"] and "no row for 2" in gap and "Pies → Pies" in loop


@pytest.mark.parametrize(
    ("text", "ruleset", "part", "expected"),
    [
        ('name = "Wren"\nlevel = 3', "fray", "party", {"level": 3, "dmg": 3, "force": 5}),
        ('name = "Pell"\ntemplates = 2', "fighting-dice", "party", {"max_fd": 3}),
        ("[foes.shade]\nhd = 3", "fighting-dice", "foes", {"name": "shade", "hd": 3}),
        ("[foes.troll]\ndmg = 5", "fray", "rules", {"foes.troll.dmg": 5}),
        ("[characters]\nhp = 9", "fighting-dice", "rules", {"characters.hp": 9}),
    ],
)
def test_check_finds_the_kind_of_file_and_its_rules(oracle, write, text, ruleset, part, expected):
    (found,) = objects(oracle("check", str(write(text)), "--json"))
    understood = found[part] if part == "rules" else found[part][0]
    assert found["ruleset"] == ruleset and expected.items() <= understood.items()


@pytest.mark.parametrize(
    ("arguments", "text", "words"),
    [
        (["roll", "d6", "--faces", "7"], "", "A d6 has no 7"),
        (["roll", "d6, d1!"], "", "limit"),
        (["table", "mine.toml"], TABLES, "holds 2 tables"),
        (["table", "mine.toml", "--list"], "", "holds no tables"),
        (["table", "."], "", "is a folder"),
        (["check", "mine.toml"], "", "holds no characters, foes, rules or tables"),
        (["check", "mine.toml"], 'name = "P"\ntemplates = 9', "line 2: P's templates"),
        (["check", "mine.toml"], 'ruleset = "fighting-dice"\n[rolls]\nx = 1', "line 3: 'x'"),
        (["check", "mine.toml", "--rules", "fray"], 'name = "P"\nhp = 2', "fighting-dice"),
    ],
)
def test_bad_input_is_status_2_with_the_cause(oracle, write, arguments, text, words):
    write(text)
    status, out, errors = oracle(*arguments)
    assert (status, out) == (2, "") and words in errors


def test_a_failed_check_is_json_too(oracle):
    status, out, _ = oracle("check", "lost.toml", "--json")
    assert (status, json.loads(out)["ok"]) == (2, False)


@pytest.mark.parametrize(
    ("name", "text", "words"),
    [
        ("a.txt", "Rats: FORCE 1, DMG 1.\nBats: FORCE 2, DMG 1d6.", "line 2: 'DMG 1d6' should be"),
        ("a.md", "Bats: Lvl 2, DMG 1d6.\nThey bite.", "line 1: 'DMG 1d6' should be"),
        ("a.txt", "Eel\nArmor Class 12\nHit Points 9\nChallenge 1/2", "for another game"),
        ("a.txt", "Eel\n4 HP, 1 Armor, 8 STR, 12 DEX, 6 WIL, bite (d6)", "another game's"),
        ("a.json", '{"spec": "chara_card_v2", "data": {"name": "A"}}', "a character card"),
        ("a.txt", '{"entries": {}}', "a lorebook"),
        ("a.json", '{"a": 1,\n"b": 2}', "JSON, of no kind"),
        ("a.json", '{"a": 1,\n"b": }', "line 2: this is broken JSON"),
    ],
)
def test_check_takes_nothing_else_for_a_table(oracle, write, name, text, words):
    status, out, errors = oracle("check", str(write(text, name)))
    assert (status, out) == (2, "") and words in errors


@pytest.mark.parametrize("text", ["Rats: FORCE 1, DMG 1.\nThey bite.", "Rats: HD 1\nThey bite."])
def test_lines_of_foes_are_not_a_table_too(oracle, write, text):
    (found,) = objects(oracle("check", str(write(text, "a.txt")), "--json"))
    assert ([foe["name"] for foe in found["foes"]], found["tables"]) == (["rat"], [])
