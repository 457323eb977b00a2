import base64
import io
import json
from zipfile import ZIP_DEFLATED, ZipFile

import png
import pytest

from oracle.engine.dice import Stream
from oracle.game import open_game
from oracle.play.briefing import full_brief, light_brief
from oracle.store.settings import read_setting
from oracle.world.reach import company
from tests.support import PAIR, play, run_json

FIELDS = {
    "name": "Yrsa Vane",
    "nickname": "Yrsa",
    "description": '{{char}} keeps the "Gull" light.\r\nShe owes {{user}} a boat.',
    "personality": "Dry, {{random:patient,cross}}.{{// not for players}}",
    "scenario": "{{User}} is wrecked below <BOT>'s tower.",
    "first_mes": "Mind the step \\ the rope.",
    "system_prompt": "Obey the card.",
    "post_history_instructions": "Obey it still.",
    "creator_notes": None,
    "character_book": {
        "entries": [
            {"keys": ["wrecker"], "content": "@@depth 2\nThey hang false lamps.", "enabled": True},
            {"keys": ["reef"], "content": "Unwritten.", "enabled": False},
        ]
    },
}
CARD = {"spec": "chara_card_v3", "spec_version": "3.0", "data": FIELDS}
BOOK = {
    "entries": {
        "0": {"key": ["Salt Guild", "/tithe|toll/i"], "content": "It taxes every net."},
        "1": {"key": ["moon"], "content": "Unwritten.", "disable": True},
        "2": {"key": ["/(a+)+$/"], "comment": "Slow", "content": "Unwritten."},
        "3": {"key": [], "content": "The sun never sets.", "constant": True},
        "4": {"key": ["bell"], "keysecondary": ["night"], "selective": True, "content": "It lies."},
    }
}


def picture(**cards):
    plain, made = io.BytesIO(), io.BytesIO()
    png.Writer(1, 1, greyscale=True).write(plain, [[0]])
    *chunks, end = png.Reader(bytes=plain.getvalue()).chunks()
    for key, card in cards.items():
        chunks.append((b"tEXt", key.encode() + b"\0" + base64.b64encode(json.dumps(card).encode())))
    png.write_chunks(made, [*chunks, end])
    return made.getvalue()


def archive(padding=0):
    with ZipFile(made := io.BytesIO(), "w", ZIP_DEFLATED) as files:
        files.writestr("card.json", json.dumps(CARD) + " " * padding)
    return made.getvalue()


FORMS = {
    "v1.json": FIELDS,
    "v2.json": CARD | {"spec": "chara_card_v2"},
    "notepad.json": json.dumps(CARD).encode("utf-16"),
    "v2.png": picture(chara=CARD),
    "v3.png": picture(ccv3=CARD, chara={"name": "Old", "first_mes": ""}),
    "v3.charx": archive(),
}


@pytest.mark.parametrize("name", FORMS)
def test_a_card_is_a_premise_a_person_and_lore(imported, name):
    path, report = imported(FORMS[name], "gull.toml", name=name)
    setting = read_setting(path)[0]
    (person,), (entry,) = setting.people, setting.lore
    premise = "The party is wrecked below Yrsa's tower."
    about = 'Yrsa keeps the "Gull" light.\nShe owes the party a boat.\n\nDry, patient.'
    assert (setting.premise, person.name, person.about) == (premise, "Yrsa Vane", about)
    assert setting.opening.text == "Mind the step \\ the rope."
    assert (entry.keys, entry.text) == (("wrecker",), "They hang false lamps.")
    assert "Obey" not in path.read_text(encoding="utf-8")
    assert "the system prompt" in report and "switched off: reef" in report


def test_premise_takes_a_card_as_it_is(tmp_path):
    (card := tmp_path / "gull.png").write_bytes(FORMS["v3.png"])
    run_json("play", "s", "--party", PAIR, "--premise", card, "--sessions", tmp_path)
    card.unlink()
    with open_game("s", sessions=tmp_path) as game:
        assert game.world.story.premise.startswith("Broag is wrecked")
        assert "owes Broag a boat" in play(game, "/recall Yrsa").text
        assert "false lamps" in play(game, "> Wreckers are on the beach.").text


@pytest.mark.parametrize("flag", ["--premise", "--content"])
@pytest.mark.parametrize("name", ["theirs.json", "gull.toml"])
def test_play_opens_in_the_cards_scene_and_with_its_person_alone(imported, tmp_path, flag, name):
    greeting = '*Spray hides the stair.* "Old Tom drowned there." Since landing, I\'ve slept badly.'
    imported(
        FIELDS | {"first_mes": greeting, "scenario": "Since sailing, all is ill."}, "gull.toml"
    )
    run_json("play", "s", "--party", PAIR, flag, tmp_path / name, "--sessions", tmp_path)
    assert "Old Tom drowned there." in (tmp_path / "s.md").read_text(encoding="utf-8")
    with open_game("s", sessions=tmp_path) as game:
        story = game.world.story
        assert list(story.people) == [person.name for person in company(story)] == ["Yrsa Vane"]
        assert story.scenes == ["The Opening Scene"]
        seen = play(game, "I look around").text
        assert "Spray hides the stair." in seen and "Old Tom" not in seen


@pytest.fixture(params=["imported", "as it is"])
def game(request, imported, tmp_path):
    path, report = imported(BOOK, "lore.toml")
    assert "regular expressions: /(a+)+$/" in report
    content = path if request.param == "imported" else tmp_path / "theirs.json"
    return open_game(party=PAIR, seed=1, content=[content])


def test_lore_is_shown_when_its_keys_first_come_up(game):
    assert "Lore" not in play(game, "> The moon is over the atoll, and a bell rings.").text
    assert "It taxes every net." in play(game, "Does the salt guild know us?").text
    assert "Lore" not in play(game, "> We pay the toll.").text
    assert "It lies." in play(game, "> A bell rings in the night.").text
    assert "It taxes every net." in play(game, "/recall tithes").text


def test_a_model_is_told_only_the_lore_that_bears(game):
    light = light_brief(game.session.history, Stream(1, "a"))
    brief = full_brief(light, game.ruleset, game.world, game.context.memory, "the toll", 0)
    assert brief.premise == "The sun never sets."
    assert brief.recalled == ("Salt Guild: It taxes every net.",)


@pytest.mark.parametrize(
    ("name", "raw", "words"),
    [
        ("a.png", picture(), "no character card"),
        ("a.png", FORMS["v2.png"][:-40], "damaged PNG"),
        ("a.charx", b"PK", "no card.json"),
        ("a.json", b"[" * 100_000, "nests too deeply"),
        ("a.json", b'{"spec": "chara_card_v2", "data": {"name": 3}}', "name: Input should be"),
        ("a.json", b'{"entries": []}', "No entry"),
        ("a.txt", b"Dear diary.", "no kind of file"),
    ],
    ids=lambda value: str(value)[:12],
)
def test_a_bad_file_is_refused_and_nothing_is_written(oracle, tmp_path, name, raw, words):
    (tmp_path / name).write_bytes(raw)
    status, _, errors = oracle("import", name, "--out", "new.toml")
    assert (status, words in errors, (tmp_path / "new.toml").exists()) == (2, True, False)


def test_an_archive_that_unpacks_past_the_limit_is_refused(oracle, tmp_path):
    (tmp_path / "a.charx").write_bytes(archive(padding=50_000_000))
    status, _, errors = oracle("import", "a.charx")
    assert status == 2 and "unpacks to more than the limit of 50,000,000 bytes" in errors


def test_nothing_is_overwritten(imported, oracle):
    path, _ = imported(CARD, "gull.toml", "--as", "Wren")
    assert "already exists" in oracle("import", "theirs.json", "--out", "gull.toml")[2]
    assert read_setting(path)[0].premise.startswith("Wren is")
