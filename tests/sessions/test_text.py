"""What a player types is shown as typed: on screen, in the log and in rendered markdown."""

import os

import pytest
import yaml
from hypothesis import given, settings
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from oracle.engine.telling import Line, printable
from oracle.game import open_game
from oracle.store import markdown
from tests.support import ORACLE, play, run

RENDERER = MarkdownIt("commonmark").enable(["table", "strikethrough"])
GRUB = 'Grub: the "Tall" | #2'
AWKWARD = [
    "[/COMBAT]", "<script>alert(1)</script>", "---", "```", "a ```` b", "[a rusty key]", ":skull:",
    "*not bold* _nor this_", "1. first", "&amp; \\n", "![x](y)", "~~kept~~", "{name} %s",
]  # fmt: skip
SIGNS = [*"\\`*_[]()<>#+-=!|~&;:.$%^1a \n\t", "```", "---", "    ", "&lt;", "<b>", "é", "\x1b[2J"]
ANY_TEXT = st.lists(st.sampled_from(SIGNS), max_size=12).map("".join) | st.text(max_size=12)


def rendered(text):
    """The words that a reader sees. Any markup but ours fails."""
    shown = []
    for token in RENDERER.parse(text):
        if token.type == "inline":
            assert {child.type for child in token.children} <= {"text", "softbreak"}, text
            shown.append("".join(child.content or "\n" for child in token.children))
        elif token.type == "fence":
            shown.append(token.content)
        else:
            assert token.tag in ("p", "h2"), text
    return "\n".join(shown)


def parts(transcript):
    _, front, body = transcript.split("---\n", 2)
    return yaml.safe_load(front), rendered(body)


@settings(max_examples=600)
@given(ANY_TEXT, st.sampled_from([">", "#", "=>"]))
def test_any_text_renders_as_typed_and_leaves_what_follows_alone(text, mark):
    page = markdown.mechanics([Line(mark, text), Line(">", "After.")])
    words = [*["=>"] * (mark == "=>"), *printable(text).split(), "After."]
    assert rendered(page).split() == words
    assert RENDERER.render(page).endswith("<p>After.</p>\n")


@given(ANY_TEXT)
def test_front_matter_parses_whatever_it_holds(title):
    fields = {"title": printable(title), "tags": ["no", "010"]}
    assert yaml.safe_load(markdown.front_matter(fields)[4:-4]) == fields


@pytest.mark.parametrize("text", AWKWARD)
@pytest.mark.parametrize(
    "form", ["/note {}", "> {}", "/scene {}", "/fact {}", "/say I shout {} twice"]
)
def test_awkward_text_is_shown_as_typed(new, form, text):
    with new.open() as game:
        assert text in play(game, form.format(text)).text
    front, body = parts(new.text())
    assert front["title"] == "s"
    assert text in body
    assert new.play().session.history.turns[-1].text == form.format(text)


@pytest.mark.parametrize(
    ("rules", "numbers"), [("fray", "(level 3)"), ("fighting-dice", "(HD 4, damage d4)")]
)
def test_a_foe_with_an_awkward_name(tmp_path, rules, numbers):
    name = "- it's #1 [yes] & {no}"
    with open_game(name, sessions=tmp_path, rules=rules, seed=1) as game:
        assert GRUB in play(game, f"/fight {GRUB} {numbers}").text
        play(game, "I attack")
    front, body = parts((tmp_path / f"{name}.md").read_text(encoding="utf-8"))
    assert (front["title"], front["ruleset"]) == (name, rules)
    assert GRUB in body


def test_a_terminal_shows_text_as_typed_and_obeys_no_escape_code(new):
    pexpect = pytest.importorskip("pexpect")
    new.play(f"/fight {GRUB} (level 3)", "> [bold]A :skull: [/COMBAT] \x1b[31m\x1b]0;x\x07key.")
    env = os.environ | {"TERM": "xterm", "PROMPT_TOOLKIT_NO_CPR": "1"}
    arguments = [*ORACLE[1:], "play", "s"]
    with pexpect.spawn(ORACLE[0], arguments, env=env, encoding="utf-8", timeout=60) as child:
        child.expect_exact("Broag>")
    assert "[bold]A :skull: [/COMBAT] ]0;xkey." in child.before
    assert GRUB in child.before


def test_no_letter_breaks_a_record_into_two_lines(new):
    new.play("/note a\u2028b\x85c\rd\ne\ud800")
    assert len(new.log.read_text(encoding="utf-8").splitlines()) == new.log.read_bytes().count(
        b"\n"
    )
    assert new.is_clean(new.play())


@pytest.mark.parametrize(
    "locale",
    [
        {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"},
        {"PYTHONIOENCODING": "cp1252"},
    ],
    ids=["ascii", "cp1252"],
)
def test_files_are_utf8_under_any_locale(new, tmp_path, locale):
    hero, env = "Þóra 🐉", os.environ | locale
    party = tmp_path / f"{hero}.toml"
    party.write_text(f'[[character]]\nname = "{hero}"\nlevel = 3', encoding="utf-8")
    lines = ["/fight a goblin", f"{hero}: I sing of 龍", "/round"]
    assert hero in run("play", hero, "--party", party, lines=lines, env=env).stdout
    transcript = (new.folder / f"{hero}.md").read_text(encoding="utf-8")
    assert f"({hero}) I sing of 龍" in transcript
    assert hero in (new.folder / f"{hero}.jsonl").read_text(encoding="utf-8")
    assert run("export", hero, env=env).stdout == transcript
