from itertools import chain, islice

from oracle.engine.entities import PARTY, Faction
from oracle.game import open_game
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
