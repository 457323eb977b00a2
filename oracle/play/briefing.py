"""What a GM is told: the present state, the recent lines, and older facts that bear on this one."""

from collections.abc import Iterator
from functools import partial

from oracle.engine.dice import Stream
from oracle.engine.entities import Person
from oracle.engine.events import Tried
from oracle.engine.keywords import bearing_on, facts_bearing_on, people_in
from oracle.engine.lore import called_up, in_force
from oracle.engine.names import listed
from oracle.engine.ruleset import AnyRuleset
from oracle.engine.story_state import Story
from oracle.engine.telling import Cast
from oracle.engine.world import AnyWorld
from oracle.gm.check.sentences import split
from oracle.gm.protocol import Brief
from oracle.play.background import background
from oracle.play.memory import Memory
from oracle.store.history import History
from oracle.story import secrets
from oracle.story.adventure import notebook
from oracle.world import describe, plot, purse

_RECENT = 8
_SAID = 20


def light_brief(history: History, picks: Stream) -> Brief:
    """All that the house GM needs."""
    said: list[str] = []
    for played in history.latest(200):
        if len(said) >= _SAID:
            break
        said[:0] = split(played.prose)
    precedents = [
        (event.who, event.text, event.ruling)
        for played in history.turns[-300:]
        if isinstance(event := played.events[0], Tried) and event.by == "player" and event.text
    ]
    heard = " ".join(played.prose for played in history.turns[-300:])
    return Brief(picks, said=tuple(said[-_SAID:]), heard=heard, precedents=tuple(precedents))


def full_brief(
    light: Brief, ruleset: AnyRuleset, world: AnyWorld, memory: Memory, text: str, skip: int
) -> Brief:
    """`text` is what the request is about. The last `skip` turns are the one being told."""
    story = world.story
    kept = secrets.kept(story)
    named = people_in(story, text)
    listener = list(filter(None, [story.get(story.listener, Person)]))
    situation = list(_situation(ruleset, world))
    recent = memory.recent(_RECENT + skip, skip)
    entries = in_force(story.lore, memory.turns + 1 - skip, light.picks)
    lately = " ".join([*recent[-2:], story.place])
    lore = tuple(entry.card() for entry in called_up(entries, text, lately))
    recalled = [
        *lore,
        *(_card(person) for person in dict.fromkeys([*named, *listener])),
        *(fact for p in (*named, *listener) for fact in facts_bearing_on(story, p.name, 4)),
        *bearing_on(text, [clue.text for clue in plot.known_clues(story).values()], 4),
        *facts_bearing_on(story, text, 6, latest=2000),
        *(_thread(story, thread) for thread in bearing_on(text, story.threads, 3)),
        *(entry.card() for entry in called_up(entries, lately, text)),
        *memory.search(text, 6, skip=_RECENT + skip),
    ]
    holders = [p.name for p in (*named, *listener)] + bearing_on(text, kept, 2)
    holders += [thread for thread in story.open_threads if thread in kept][-2:]
    # After `/scene The roof`, a small model that is shown the cellar tells of the cellar.
    has_cut_away = bool(story.scene) and story.place.lower() not in story.scene.lower()
    has_cut_away &= not story.questing
    return Brief(
        picks=light.picks,
        premise=" ".join([story.premise, *(e.text for e in entries if e.always)]).strip(),
        party=tuple(
            f"{c.name}: {ruleset.profile(c).portrait}. {c.about}".strip() for c in world.party
        ),
        situation=tuple(situation),
        recent=tuple(recent),
        recalled=tuple(fact for fact in dict.fromkeys(recalled) if fact not in situation),
        secrets=tuple(kept[h].text for h in dict.fromkeys(holders) if h in kept),
        said=light.said,
        heard=light.heard,
        precedents=light.precedents,
        cast=cast_of(ruleset, world),
        place=story.scene if has_cut_away else story.place or story.scene,
        look="" if has_cut_away else describe.text_of(story, story.spot),
        lore=lore,
        background=partial(background, story, memory, _RECENT + skip),
    )


def _card(person: Person) -> str:
    return person.card() if person.fate != "dead" else f"{person.name} is dead. {person.text}"


def _thread(story: Story, text: str) -> str:
    return f"{'Unresolved' if story.threads[text] else 'Resolved'}: {text}"


def _situation(ruleset: AnyRuleset, world: AnyWorld) -> Iterator[str]:
    story = world.story
    yield from ruleset.view(world).situation
    yield from (f"The player asks, out of character: {wish}" for wish in story.wishes[-2:])
    if where := ", ".join(dict.fromkeys(filter(None, (story.scene, story.place)))):
        yield f"Scene: {where}."
    yield from filter(
        None,
        [describe.place(story, fully=True), describe.unmentioned(story), describe.ways_on(story)],
    )
    yield from (f"{c.name} carries: {listed(c.gear[-15:])}." for c in world.up if c.gear)
    if world.fight:
        return
    yield from [f"The party has: {purse.counts(story)}."] if story.counters else []
    yield from (_thread(story, thread) for thread in story.open_threads[-3:])
    for clock in list(story.clocks.values())[-3:]:
        yield f"{'Soon' if clock.filled * 2 >= clock.size else 'Not yet'}: {clock.name}."
    yield from (fact.text for fact in story.last_known(4))
    if story.questing:
        yield from list(notebook.read_out(story))[:4]
    if story.dead:
        yield f"Dead: {listed(story.dead[-6:])}."


def cast_of(ruleset: AnyRuleset, world: AnyWorld) -> Cast:
    return Cast(
        party=tuple(c.name for c in world.party),
        down=(*(c.name for c in world.party if c.down), *world.story.dead),
        wounded=tuple(ruleset.view(world).wounded),
        foes=ruleset.foes(world),
        bestiary=tuple(ruleset.bestiary(world)),
        people=tuple(world.story.people),
    )
