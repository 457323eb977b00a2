from itertools import chain, islice
from random import Random

import pytest

from oracle.engine.entities import PARTY, Faction
from oracle.engine.keywords import bearing_on, facts_bearing_on, keywords, people_in
from oracle.engine.world import World
from oracle.game import open_game
from oracle.gm.model.full import records
from oracle.gm.model.full.book import Book
from oracle.store import history
from scripts import campaign

PREMISE = "Brack is a town with a mill. The Salt Guild plans to take the mill. Mara is my friend."
LINES = (
    "/thread Who took the bell?",
    "/secret Who took the bell?",
    "> A cart stands in the yard.",
    "/correct cart: states=burning",
    "/rest haven",
    "/forget Mara",
    "/adventure cold-supper",
    "I set fire to the shutters",
    "/undo",
)


def test_what_is_kept_for_speed_is_what_a_search_of_the_world_finds():
    game, found = open_game(seed=3, premise=PREMISE), set()
    first, last = map(game.play, LINES[:6]), map(game.play, LINES[6:])
    for _ in chain(first, islice(campaign.replies(game), 60), last):
        story = game.world.story
        everything = story.entities.values()
        assert story.people == {story.entities[k].name: story.entities[k] for k in story.met}
        assert set(story.burning) == {e.id for e in everything if e.is_("burning")}
        assert story.factions == {e.id for e in everything if isinstance(e, Faction)}
        assert story.secrets == [f for f in story.facts.values() if PARTY not in f.known_by]
        found |= {n for n in ("people", "burning", "factions", "secrets") if getattr(story, n)}
    assert len(found) == 4


def wandering(seed):
    """A game after each of its lines, with runs of undoing and redoing among them."""
    game, rng = open_game(seed=seed, premise=PREMISE), Random(seed)
    first, last = map(game.play, LINES[:6]), map(game.play, LINES[6:])
    for _ in chain(first, islice(campaign.replies(game, seed), 50), last):
        yield game
        if rng.random() < 0.15:
            for line in ["/undo"] * (count := rng.randint(1, 9)) + ["/redo"] * (count - 1):
                game.play(line)
                yield game


@pytest.mark.parametrize("seed", range(3))
def test_worlds_that_share_their_tables_are_each_the_fold_of_their_turns(seed, monkeypatch):
    monkeypatch.setattr(history, "_STRIDE", 4)
    monkeypatch.setattr(history, "_KEPT", 2)
    pairs = []
    for game in wandering(seed):
        folded = World()
        for played in game.session.history.turns:
            for event in played.events:
                event.apply(folded)
        assert game.world == folded
        assert list(game.world.story.seen) == list(folded.story.seen)
        pairs.append((game.world, folded))
    assert all(world == folded for world, folded in pairs), "a later line changed an earlier world"


@pytest.mark.parametrize("seed", range(3))
def test_a_search_by_index_finds_what_reading_everything_finds(seed):
    hits = 0
    for game in wandering(seed):
        story = game.world.story
        texts = [fact.text for fact in story.facts.values() if fact.is_known]
        assert [fact.text for fact in story.last_known(4)] == texts[-4:]
        assert [fact.text for fact in story.known_facts] == texts
        assert story.dead == [name for name, p in story.people.items() if p.fate == "dead"]
        for text in ("Mara and the mill", *texts[-2:]):
            assert facts_bearing_on(story, text, 4) == bearing_on(text, texts, 4)
            assert facts_bearing_on(story, text, 4, latest=3) == bearing_on(text, texts[-3:], 4)
        everyone = people_in(story, " ".join(story.people))
        assert everyone == [p for p in story.people.values() if keywords(p.name)]
        hits += bool(everyone and texts)
    assert hits


@pytest.mark.parametrize("secrets", [False, True])
@pytest.mark.parametrize("seed", range(3))
def test_a_book_that_follows_the_changes_tells_what_comparing_whole_worlds_would(seed, secrets):
    book, was, rng = Book(secrets), {}, Random(seed)
    for game in wandering(seed):
        story = game.world.story
        if rng.random() < 0.3:
            continue
        if rng.random() < 0.2:
            book.note(story, [key := rng.choice(list(story.entities))])
            was[key], book = story.entities[key], book.copy()
        now = records.find(story, records.all_ids(story), secrets=secrets)
        changed = [key for key in now if was.get(key) != now[key]]
        news = book.news(story, "").splitlines()[1:-1]
        told = [line.partition(" [")[0] for line in news if not line.startswith("No longer")]
        assert book.told == now
        if not book.left_out:
            assert told == [key for key in changed if not (key in was and story.is_character(key))]
        assert any(line.startswith("No longer") for line in news) == bool(was.keys() - now.keys())
        was = now
