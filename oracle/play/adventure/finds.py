"""Finding an adventure's clues and hidden things, by looking and by searching."""

from collections.abc import Collection

from oracle.engine.adventure import Clue, way_key
from oracle.engine.events import Offered
from oracle.engine.names import listed, the
from oracle.engine.story_events import Declared, Learned, Noticed
from oracle.engine.story_state import Story
from oracle.engine.turn import AnyTurn
from oracle.interpret import gist, matching
from oracle.play import action
from oracle.play.adventure import progress
from oracle.play.context import PlayContext
from oracle.story import places
from oracle.story.adventure import gains, state

_ROLLS = ("", "easy", "normal", "hard")


def clues_about(story: Story, words: str, least: float = 0.75) -> list[str]:
    """The clues here that lie in something which the words speak of."""
    return [
        key
        for key, clue in state.clues_at(story, story.here).items()
        if any(matching.mention(words, topic) >= least for topic in clue.about)
    ]


def clues_near(story: Story, words: str) -> list[str]:
    about = {
        key: (clue.about, clue.text) for key, clue in state.clues_at(story, story.here).items()
    }
    return list(filter(None, [gist.nearest(words, about, 0.7)]))


def turn_up(
    context: PlayContext,
    turn: AnyTurn,
    keys: Collection[str],
    who: str,
    text: str,
    by_search: bool = False,
) -> None:
    """One roll does for all of them that need one. Failing it only costs time."""
    clues: dict[str, Clue] = state.quest_of(turn.world.story).adventure.clue
    roll = max((clues[key].roll for key in keys), key=_ROLLS.index, default="")
    for key in (key for key in keys if not clues[key].roll):
        gains.find_clue(context, turn, key, by_search=by_search)
    if not roll:
        return
    worked = action.set_piece(context, turn, who, text, roll, "you find what is there")
    if not worked:
        context.passage(turn, context.draw(turn, "late_finds"))
    for key in (key for key in keys if clues[key].roll):
        gains.find_clue(context, turn, key, by_search=by_search)
    if not worked:
        progress.lose_time(context, turn)


def search(context: PlayContext, turn: AnyTurn, who: str, text: str) -> None:
    """The whole place is searched, unless the words pick out one part that holds something."""
    story = turn.world.story
    turn.emit(Declared(who, text))
    before = len(turn.events)
    particular = clues_about(story, text)
    searched = matching.mentioned(text, {feature: feature.names for feature in story.features}, 0.9)
    if searched and searched.text:
        context.passage(turn, searched.text)
    turn_up(
        context,
        turn,
        particular or list(state.clues_at(story, story.here)),
        who,
        text,
        by_search=True,
    )
    hidden = state.hidden_here(story)
    for key in hidden:
        places.alter(turn, key, hidden=False)
    if hidden:
        found = listed(
            places.one(thing.name) + _on_whom(story, thing.at) for thing in hidden.values()
        )
        context.passage(turn, f"The search turns up {found}.")
        turn.emit(Noticed("", list(hidden.values())[-1].name))
        if loose := [thing.name for thing in hidden.values() if thing.at == story.here]:
            commands = "\n".join(f"/take {name}" for name in loose)
            turn.emit(Offered(f"take {listed(map(the, loose))}", commands))
    for way in story.spot.exits:
        if way.secret and not way.needs and way_key(story.here, way.to) not in places.held(story):
            name = places.title_in_a_sentence(story.places[way.to].name)
            turn.emit(Learned("way", way_key(story.here, way.to), f"A hidden way leads to {name}."))
    if len(turn.events) == before:
        context.passage(turn, context.draw(turn, "nothing_more"))
    if not particular:
        state.mark(turn, "searched", story.here)


def _on_whom(story: Story, holder: str) -> str:
    return next((f", which {p.name} has" for p in story.company if p.key == holder), "")
