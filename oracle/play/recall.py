"""Looking back, with no model: `/recap`, `/recall` and `/forget`."""

from collections.abc import Iterator

from oracle.actions import people
from oracle.engine import changes
from oracle.engine.errors import Refusal
from oracle.engine.keywords import keywords, people_in
from oracle.engine.lore import called_up
from oracle.engine.names import find, listed
from oracle.engine.story_events import AdventureEnded, Forgot
from oracle.engine.turn import AnyTurn
from oracle.gm.check.sentences import split
from oracle.play import status
from oracle.play.context import PlayContext
from oracle.story import secrets
from oracle.story.adventure import notebook
from oracle.story.campaign import pressing
from oracle.world import describe
from oracle.world.apply import change

_BRIEFLY, _LOOKED_BACK = 300, 500


def _clipped(text: str) -> str:
    return text if len(text) <= _BRIEFLY else text[:_BRIEFLY].rsplit(" ", 1)[0] + " …"


def recap(context: PlayContext) -> Iterator[str]:
    story = context.world.story
    yield from pressing.lines(story)
    events = (e for p in context.session.history.turns[-_LOOKED_BACK:] for e in p.events)
    ended = [e for e in events if isinstance(e, AdventureEnded) and e.ending]
    # Once the story has had a chapter, the premise's debts and dangers are old news.
    if story.premise:
        yield _clipped(split(story.premise)[0] if ended else story.premise)
    yield from (f"Behind you: {e.title}, {'won' if e.won else 'lost'}." for e in ended[-3:])
    if fallen := [character.name for character in context.world.party if character.down]:
        yield f"Fallen: {listed(fallen)}."
    yield from status.whereabouts(context.world)
    if story.questing:
        yield from map(_clipped, notebook.in_brief(story))
        yield from filter(None, [describe.place(story, fully=False), describe.ways_on(story)])
        return
    yield from (f"Person: {_clipped(p.card())}" for p in story.latest_people(5))
    yield from (f"Settled: {_clipped(fact.text)}" for fact in story.settled[-5:])
    yield from (f"Lately: {_clipped(turn)}" for turn in context.memory.recent(10)[-3:])


def recall(context: PlayContext, turn: AnyTurn, text: str) -> None:
    if not keywords(text):
        raise Refusal("Give a word or a name to look for, such as /recall ferryman.")
    cards = [f"Person: {person.card()}" for person in people_in(turn.world.story, text)]
    lore = [f"Lore: {entry.card()}" for entry in called_up(turn.world.story.lore, text)]
    found = context.memory.search(text, 10, whole=True) or context.memory.search(text, 5)
    found = [passage for passage in found if not (cards and passage.startswith("Person: "))]
    turn.notices += [*cards, *lore, *found] or ["Nothing like that is remembered."]


def forget(context: PlayContext, turn: AnyTurn, text: str) -> None:
    story, words = turn.world.story, keywords(text)
    if not words:
        raise Refusal("Give words from what is to be retracted, such as /forget red door.")
    facts = [fact for fact in story.known_facts if words <= keywords(fact.text)]
    threads = tuple(thread for thread in story.threads if words <= keywords(thread))
    gone = [story.people[name] for name in filter(None, [find(text, story.people, prefix=False)])]
    for person in list(story.people.values()):
        parts = [part for sentence in split(person.text) for part in sentence.split("; ")]
        kept = [part for part in parts if not words <= keywords(f"{person.name} {part}")]
        if kept != parts and not words <= keywords(person.name):
            person = people.revise(turn, person.id, text="; ".join(kept).replace(".;", "."))
            change(turn, changes.Revise(person, f"Person: {person.card()}"))
    if not (facts or threads or gone or turn.events or context.memory.search(text, 1, whole=True)):
        raise Refusal("Nothing that is remembered holds all those words.")
    shown = (*(fact.text for fact in facts), *threads, *(person.name for person in gone))
    facts += [secret for holder, secret in secrets.kept(story).items() if holder in shown]
    turn.emit(Forgot(text, tuple(f.id for f in facts), threads, tuple(p.id for p in gone), shown))
