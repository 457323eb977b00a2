"""`oracle export` in each format."""

import os
import re
from html.parser import HTMLParser

import pytest
from markdown_it import MarkdownIt

from oracle.game import open_game
from tests.support import play, run

FORMATS = ("markdown", "story", "html", "bbcode")
MARKUP = '<script>x()</script> [url=http://a.example]b[/url] [/code] *c* {{ 7*7 }} "><i>'
LINES = (
    "/premise A mill town in flood.",
    "/scene The Mill",
    "> The wheel is chained still.",
    "/npc Marta: the miller",
    'Ilse: "Who paid you?" I ask Marta',
    "/note buy milk",
    "/scene The Weir",
    "/fight 9 goblins",
    "/dice 20",
    "Dunna: I swing my axe at the goblins",
    "/round",
)


def exported(form, *flags, lines=LINES):
    with open_game("s", sessions=os.environ["ORACLE_SESSIONS"], party="lantern", seed=1) as game:
        play(game, *lines)
    done = run("export", "s", "--format", form, *flags)
    assert (done.returncode, done.stderr) == (0, "")
    return done.stdout


class Page(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.tags, self.shown, self.folded, self._depth = [], "", "", 0
        self.feed(html)

    def handle_starttag(self, tag, attrs):
        self.tags.append((tag, dict(attrs)))
        self._depth += tag in ("details", "style")

    def handle_endtag(self, tag):
        self._depth -= tag in ("details", "style")

    def handle_data(self, data):
        if self._depth:
            self.folded += data
        else:
            self.shown += data


def test_a_story_has_the_deeds_and_words_once_and_no_mechanics():
    story = exported("story")
    assert re.findall("^#+ (.*)", story, re.MULTILINE) == ["S", "The Mill", "The Weir"]
    for words in ("A mill town", "chained still", "“Who paid you?” Ilse asks Marta.", "her axe at"):
        assert story.count(words) == 1, words
    assert not re.search(r"\d|```|FORCE|buy milk|->", story)


def test_a_page_is_whole_in_itself_with_its_mechanics_folded():
    page = Page(exported("html"))
    ids = {attrs["id"] for _, attrs in page.tags if "id" in attrs}
    links = [attrs[key] for _, attrs in page.tags for key in ("href", "src") if key in attrs]
    assert len(links) >= 3 and all(link[0] == "#" and link[1:] in ids for link in links)
    assert "d20 20" in page.folded and "d20" not in page.shown and "url(" not in page.folded
    cast = page.shown.rpartition("Cast")[2]
    assert all(words in cast for words in ("Dunna", "ferry guard", "Marta", "the miller"))


def test_a_post_closes_its_tags_and_says_how_things_stand():
    post = exported("bbcode")
    opened, closed = re.findall(r"\[([a-z]+)[]=]", post), re.findall(r"\[/([a-z]+)]", post)
    assert sorted(opened) == sorted(closed) and "spoiler" in opened
    assert re.search(r"\[b]Party:\[/b] Dunna \d", post)


@pytest.mark.parametrize("form", FORMATS)
def test_last_keeps_so_many_turns(form):
    text = exported(form, "--last", "2", lines=[f"> Milestone {word}." for word in "ABCD"])
    assert re.findall(r"Milestone (\w)", text) == ["C", "D"]


@pytest.mark.parametrize("form", FORMATS)
def test_no_format_gives_away_a_secret_or_an_undone_turn(form):
    lines = ("/npc Marta: the miller", "/secret Marta: she sank the bell", "> A heron.", "/undo")
    assert not re.search("sank|heron", exported(form, lines=lines))


def hostile(form):
    lines = [f"{start} {MARKUP}" for start in ("/premise", "/scene", ">", "/npc Odo:", "@ I carve")]
    return exported(form, lines=lines)


def test_markup_stays_text_in_a_page():
    page = Page(hostile("html"))
    assert not {"script", "i"} & {tag for tag, _ in page.tags}
    assert page.shown.count(MARKUP) >= 5


def test_markup_stays_text_in_a_story():
    page = Page(MarkdownIt().render(hostile("story")))
    assert {tag for tag, _ in page.tags} == {"h1", "h2", "p"}
    assert page.shown.count(MARKUP) >= 3


def test_markup_stays_text_in_a_post():
    post = hostile("bbcode")
    assert "[url" not in post and post.count("[/code]") == post.count("[code]")
    assert post.replace("\u200b", "").count(MARKUP) >= 3


@pytest.mark.parametrize("flags", [("--format", "pdf"), ("--last", "0")])
def test_a_bad_option_is_bad_usage(flags):
    exported("story", lines=["> Rain."])
    done = run("export", "s", *flags)
    assert done.returncode == 2 and flags[0][2:] in done.stderr


def test_a_page_maps_the_places_that_the_party_knows():
    html = exported("html", lines=("/adventure cold-supper",))
    drawn = Page(html[html.index("<svg") :])
    classes = [attrs["class"] for tag, attrs in drawn.tags if tag == "g"]
    assert classes.count("here") == 1 and "unvisited" in classes
