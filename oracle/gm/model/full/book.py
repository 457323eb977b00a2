"""The book that opens a conversation, and the few lines that keep it up to date."""

from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass, field, replace
from itertools import compress
from operator import attrgetter, not_

from oracle.engine.entities import Person, Thing
from oracle.engine.keywords import kept_keywords, keywords
from oracle.engine.ruleset import AnyRuleset
from oracle.engine.story_state import Story
from oracle.engine.world import AnyWorld
from oracle.gm.model.briefing import data, tagged
from oracle.gm.model.budget import clip, tokens
from oracle.gm.model.full import records, truth
from oracle.gm.model.full.records import Record
from oracle.world import purse, reach, ways

_NAMED = 12
_NEWS = 60
_LISTED = 25
_NEWEST = 3
"""Of each character's things. A GM forgets to take back a key that it lent."""


def block(tag: str, lines: Iterable[str]) -> str:
    """Whatever a player, a file or a model wrote is data here."""
    return tagged(tag, (data(line) for line in lines if line))


def joined(*blocks: str) -> str:
    return "\n".join(filter(None, blocks))


@dataclass(slots=True)
class Book:
    """What one GM has been told of the world, so that nothing is sent twice."""

    secrets: bool
    told: dict[str, Record] = field(default_factory=dict)
    left_out: set[str] = field(default_factory=set)
    """What there was no room for. It is sent when it is near, or named."""
    said: set[str] = field(default_factory=set)
    told_of: Story = field(default_factory=Story)
    """The story that `told` was last brought up to, apart from the ids in `noted`."""
    noted: frozenset[str] = frozenset()

    def copy(self) -> "Book":
        return replace(self, told=dict(self.told), left_out=set(self.left_out), said=set(self.said))

    def opening(self, ruleset: AnyRuleset, world: AnyWorld, room: int) -> str:
        """In about `room` tokens, but never without the party, what is near, or the plot."""
        story: Story = world.story
        adventure, self.told_of, self.noted = story.plot.adventure, story.fork(), frozenset()
        self.told = records.find(story, records.all_ids(story), secrets=self.secrets)
        setting = (story.premise, *(entry.text for entry in story.lore if entry.always))
        about = (adventure.title, adventure.setting, adventure.opening, adventure.goal)
        head = joined(
            block("premise", [clip(" ".join(setting).strip(), room // 3)]),
            block("party", self.anew(sheets(ruleset, world))),
            block("adventure", about if story.questing else ()),
            block("hidden_plot", truth.plot_of(adventure) if self.secrets else ()),
            block("last_adventure", _looking_back(story) if self.secrets else ()),
            block("known_already", self._progress(story)),
        )
        needed = {*records.near(story), *story.promises, *story.clocks}
        needed |= {*adventure.place, *adventure.person, *adventure.thing}
        room, lines = room - tokens(head), {}
        for key in (*needed & self.told.keys(), *reversed(self.told)):
            if key not in lines and (key in needed or room > 0):
                lines[key] = records.line(story, self.told[key], secrets=self.secrets)
                room -= tokens(lines[key]) + 1
        self.left_out = self.told.keys() - lines.keys()
        return joined(head, block("world", (lines[key] for key in self.told if key in lines)))

    def _progress(self, story: Story) -> Iterator[str]:
        quest = story.plot
        entries = quest.adventure.clue | quest.adventure.revelation
        if self.secrets and quest.known:
            yield f"The party has: {', '.join(quest.known)}."
        elif quest.known:
            yield from (entries[key].text for key in quest.known if key in entries)
        yield f"The author's clock has taken {quest.time} steps." if quest.time else ""
        yield from self.anew(f"Loose end: {thread}" for thread in story.open_threads[-20:])
        yield from (f"The player asks, out of character: {wish}" for wish in story.wishes[-5:])

    def anew(self, lines: Iterable[str]) -> list[str]:
        """Those that have not been said yet."""
        new = [line for line in dict.fromkeys(lines) if line not in self.said]
        self.said.update(new)
        return new

    def note(self, story: Story, written: Collection[str]) -> None:
        """The GM made these changes, so it need not be told of them."""
        self._take(written, records.find(story, written, secrets=True))
        self.noted = self.noted.union(written)

    def _take(self, keys: Iterable[str], now: dict[str, Record]) -> None:
        for key in keys:
            self.told.pop(key, None)
        self.told |= now

    def news(self, story: Story, about: str) -> str:
        """The records that have changed, and those left out that are now near or in `about`."""
        touched = records.touched(self.told_of, story) | self.noted
        was = {key: self.told[key] for key in touched if key in self.told}
        now = records.find(story, touched, secrets=self.secrets)
        self._take(touched, now)
        self.told_of, self.noted = story.fork(), frozenset()
        changed = records.in_order(story, {key for key in now if was.get(key) != now[key]})
        self.left_out.update(changed[:-_NEWS])
        wanted = [*records.near(story), *self._named(story, about)] if self.left_out else []
        keys = [*changed[-_NEWS:], *(k for k in wanted if k in self.left_out and k in self.told)]
        lines = [
            records.line(
                story, self.told[k], secrets=self.secrets,
                was=None if k in self.left_out else was.get(k),
            )
            for k in dict.fromkeys(keys)
            if not (story.is_character(k) and (k in was or k not in touched))
        ]  # fmt: skip
        self.left_out.difference_update(keys)
        gone = ", ".join(sorted(was.keys() - now.keys())[:_NEWS])
        return block("records", [*lines, gone and f"No longer there: {gone}"])

    def _named(self, story: Story, text: str) -> list[str]:
        if not (words := keywords(text)):
            return []
        names = map(kept_keywords, map(attrgetter("name"), story.entities.values()))
        fitting = compress(story.entities, map(not_, map(words.isdisjoint, names)))
        found = [key for key in fitting if key in self.left_out]
        found.sort(key=lambda key: (not keywords(story.entities[key].name) <= words, key))
        named = set(found[:_NAMED])
        return [*sorted(named), *records.facts_about(story, named, _NAMED)]

    def now(self, ruleset: AnyRuleset, world: AnyWorld) -> str:
        return block("now", _now(ruleset, world, world.story, self.secrets))


def _looking_back(story: Story) -> Iterator[str]:
    """The player may still ask what really happened."""
    if (quest := story.quest) and quest.over:
        yield from (quest.adventure.title, quest.adventure.truth)
        yield from (each.text for each in quest.adventure.revelation.values())


def sheets(ruleset: AnyRuleset, world: AnyWorld) -> Iterator[str]:
    for each in world.party:
        key = world.story.party[each.name]
        yield f"{key}: {each.name}, {ruleset.profile(each).portrait}. {each.about}".strip()


def _now(ruleset: AnyRuleset, world: AnyWorld, story: Story, secrets: bool) -> Iterator[str]:
    def ids(keys: Iterable[str]) -> str:
        return ", ".join(list(keys)[-_LISTED:]) or "none"

    people = story.at(story.here, Person) if secrets else reach.people_at(story, story.here)
    others = (
        p.id + " (hidden)" * (not reach.is_visible(story, p))
        for p in people
        if not (story.is_character(p.id) or p.is_("gone"))
    )
    loose = (
        thing.id + ("" if reach.is_visible(story, thing) else " (hidden)")
        for thing in story.at(story.here, Thing)
        if secrets or reach.is_visible(story, thing)
    )
    onward = (w.to + " (barred)" * (not ways.is_open(story, w)) for w in ways.ways_from(story))
    around = f"People: {ids(others)}. Things: {ids(loose)}. Ways: {ids(onward)}."
    yield f"Day {story.day}, at {story.here}. {around}"
    away = (k for k in story.party.values() if story.entities[k].at != story.here)
    yield ", ".join(f"{key} is at {story.entities[key].at}" for key in away)
    carried = [t.id for key in story.party.values() for t in [*story.at(key, Thing)][-_NEWEST:]]
    yield f"Still carried, among the rest: {', '.join(carried)}." if carried else ""
    yield f"The party has: {purse.counts(story)}." if story.counters else ""
    due = (p.id for p in story.promises.values() if 0 < p.due <= story.day)
    yield f"Due now: {late}." if (late := ", ".join(due)) else ""
    status = ruleset.view(world).status
    shown = (g for g in (*status.party, *status.foes) if world.fight or g.now < g.most)
    yield "; ".join(f"{g.name} {g.now:g}/{g.most:g} {g.note}".strip() for g in shown)
    if world.fight:
        yield from ("A fight is on.", *status.notes)
        unspent = (ruleset.on_enter(world) or ("", ""))[1]
        yield unspent and f"So far in this round: {unspent}"
    if (waiting := ruleset.waiting(world)) and waiting.slight:
        yield f"{waiting.who} is only grazed: tell that in passing, and carry the story on."
    elif waiting:
        yield f"The rules wait on the player: {waiting.prompt}"
        yield from (f"{offer.command}: {offer.label}" for offer in waiting.choices.values())
    yield from truth.within_reach(story, secrets=secrets) if story.questing else ()
