"""What has been said and done, searchable. Undone, retold and retracted words drop out."""

from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress
from itertools import takewhile
from math import log

from pydantic_core import from_json, to_json

from oracle.engine import story_events as story
from oracle.engine.entities import Person
from oracle.engine.events import Event, Tried
from oracle.engine.keywords import keywords
from oracle.gm.check.sentences import is_finished, split
from oracle.store.cache import LogCache
from oracle.store.history import History, Played

_RECORDS = (
    story.Found,
    story.ThreadOpened,
    story.ThreadClosed,
    story.Recorded,
    story.Promised,
)
_POSTINGS = 300
"""A word's first few uses and this many of its latest are weighed, so searches stay quick."""
_WORTH_SAVING = 400
"""The index goes to the cache when a session's first search had to add this many turns to it."""


def passages(played: Played) -> Iterator[str]:
    """A turn in sentences. Notes, secrets and the numbers of the rules are left out."""
    for event in played.events:
        if isinstance(event, Tried | story.Spoke | story.Declared) and event.text:
            yield _sentence(f"{event.who}: {event.text}")
        elif isinstance(event, story.Wrote | story.Happened):
            yield from split(event.text)
        elif isinstance(event, story.Asked):
            yield f"{story.as_question(event.text)} {event.verdict}."
        elif isinstance(event, story.Inspired):
            yield event.text
        elif isinstance(event, story.SceneOpened):
            yield f"Scene: {event.title}."
            yield from split(event.look)
        elif isinstance(event, _RECORDS) or _is_of_a_person(event):
            yield from (_sentence(line.text) for line in event.lines())
    yield from split(played.prose)


def _is_of_a_person(event: Event) -> bool:
    return isinstance(event, story.Placed) and any(
        isinstance(e, Person) for e in event.entities[:1]
    )


def _sentence(text: str) -> str:
    return text if is_finished(text) else f"{text}."


class Memory:
    """An index that is built when first searched, and follows the history from then on."""

    def __init__(self, history: History, cache: LogCache | None = None) -> None:
        self._history, self._cache = history, cache
        self._opened = list(history.turns) if cache else []
        """The turns that `cache` speaks for, until the first search."""
        self._tellings = [played.tellings for played in self._opened]
        self._indexed: list[tuple[Played, int, int]] = []
        """Each indexed turn, its count of tellings then, and where its passages start."""
        self._passages: list[tuple[int, str]] = []
        self._postings: dict[str, list[int]] = defaultdict(list)
        self._retractions: list[tuple[int, set[str]]] = []

    @property
    def turns(self) -> int:
        """How many have been played, after the one that set the story up."""
        return len(self._history.turns) - 1

    def recent(self, count: int, skip: int = 0) -> list[str]:
        """The last turns, the oldest first, without the very last `skip`."""
        found: list[str] = []
        retracted: list[set[str]] = []
        for age, played in enumerate(self._history.latest(count)):
            kept = [p for p in passages(played) if not any(r <= keywords(p) for r in retracted)]
            found += [" ".join(kept)] if kept and age >= skip else []
            retracted += _retracted(played)
        return found[::-1]

    def search(self, text: str, most: int, *, skip: int = 0, whole: bool = False) -> list[str]:
        """The passages that bear on `text`, the best first, leaving out the last `skip` turns."""
        if self._cache:
            self._start_from(self._cache)
        self._follow()
        words, before = keywords(text), len(self._indexed) - skip
        scores: dict[int, float] = defaultdict(float)
        for word in words:
            if uses := self._postings.get(word):
                rarity = log(1 + len(self._passages) / len(uses))
                for at in {*uses[:20], *uses[-_POSTINGS:]}:
                    scores[at] += rarity
        found: dict[str, None] = {}
        latest_first = sorted(scores, reverse=True)
        for at in sorted(latest_first, key=scores.__getitem__, reverse=True):
            turn, passage = self._passages[at]
            held = keywords(passage)
            gone = any(turn < when and r <= held for when, r in self._retractions)
            if turn < before and not gone and (words <= held or not whole):
                found[passage] = None
            if len(found) >= most:
                break
        return list(found)

    def _follow(self) -> None:
        turns = self._history.turns
        keep = min(len(self._indexed), len(turns))
        while keep and self._indexed[keep - 1][0] is not turns[keep - 1]:
            keep -= 1
        # `/retell` reaches back only a few turns.
        for at in range(max(keep - 25, 0), keep):
            if self._indexed[at][1] != turns[at].tellings:
                keep = at
                break
        if keep < len(self._indexed):
            self._drop_from(keep, self._indexed[keep][2])
        self._add(turns[keep:])

    def _start_from(self, cache: LogCache) -> None:
        """Index the turns that the session was opened with, from the cache as far as it goes."""
        opened = zip(self._opened, self._tellings, strict=True)
        turns = [each[0] for each in takewhile(lambda each: each[0].tellings == each[1], opened)]
        self._cache, self._opened, self._tellings = None, [], []
        with suppress(OSError, ValueError):
            rows, passages, postings, retractions = map(from_json, cache.read(Memory))
            self._passages, self._postings = passages, defaultdict(list, postings)
            self._retractions = [(at, set(words)) for at, words in retractions]
            for played, (number, tellings, start) in zip(turns, rows, strict=False):
                if (played.number, played.tellings) != (number, tellings):
                    break
                self._indexed.append((played, tellings, start))
            if unfit := rows[len(self._indexed) :]:
                self._drop_from(len(self._indexed), unfit[0][2])
        self._add(new := turns[len(self._indexed) :])
        if len(new) >= _WORTH_SAVING:
            rows = [(played.number, tellings, start) for played, tellings, start in self._indexed]
            parts = (rows, self._passages, self._postings, self._retractions)
            with suppress(OSError, ValueError):
                cache.write(Memory, [to_json(part) for part in parts])

    def _add(self, turns: list[Played]) -> None:
        for at, played in enumerate(turns, len(self._indexed)):
            self._indexed.append((played, played.tellings, len(self._passages)))
            self._retractions += ((at, words) for words in _retracted(played))
            for passage in passages(played):
                for word in keywords(passage):
                    self._postings[word].append(len(self._passages))
                self._passages.append((at, passage))

    def _drop_from(self, keep: int, start: int) -> None:
        """Forget the turns from index `keep` on, whose passages begin at `start`."""
        while len(self._passages) > start:
            for word in keywords(self._passages.pop()[1]):
                self._postings[word].pop()
        del self._indexed[keep:]
        self._retractions = [(at, words) for at, words in self._retractions if at < keep]


def _retracted(played: Played) -> list[set[str]]:
    return [keywords(event.words) for event in played.events if isinstance(event, story.Forgot)]
