"""One conversation with a large model. It only grows at its end, so that a server's cache holds."""

from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace

from oracle.engine.adventure import Adventure
from oracle.engine.errors import Refusal
from oracle.engine.lore import called_up, in_force
from oracle.engine.story_events import Noted, SceneOpened, Summed
from oracle.engine.turn import AnyTurn
from oracle.gm.model.budget import clip_middle, tokens
from oracle.gm.model.full.book import Book, block, joined
from oracle.gm.model.full.judge import Case, Fault
from oracle.gm.model.full.reply import Incoming, Unanswered
from oracle.gm.model.full.voice import Voice
from oracle.play.context import PlayContext
from oracle.play.lead import Cue
from oracle.play.led import briefing, menus, telling
from oracle.store.history import Played

_UNDO_REACH = 8
"""So many turns can be undone, or played without the model, before the book is written afresh."""
_FOR_A_LINE = 2000
"""Tokens that one line's exchange may need."""
_MOST_BOOK, _MOST_RECENT = 16_000, 5_000
_SUMMARY_REACH = 3000
_SUMMARISE = (
    "This conversation is about to start afresh. In `prose`, sum up the whole story so far for "
    "yourself, in at most 400 words: what the party is after, what has happened, who is who to "
    "them, what was promised, and what is pressing. The player will not see it."
)

Message = Mapping[str, str]


@dataclass(slots=True)
class _State:
    book: Book
    adventure: Adventure
    premise: str
    messages: tuple[Message, ...]
    is_cut: bool
    """Earlier turns are not in it, and are searched for what bears on a line."""


class Conversation:
    streams = knows_secrets = trusts_the_line = True

    def __init__(
        self, context: PlayContext, voice: Callable[[], Voice | None], too_small: Callable[[], None]
    ) -> None:
        """`voice` gives None while the model cannot lead. `too_small` says that it never will."""
        self._context, self._voice, self._too_small = context, voice, too_small
        self._kept: list[tuple[Played, _State]] = []
        self._state: _State | None = None
        self._reply: Incoming | None = None
        self.summary = ""

    @property
    def is_ready(self) -> bool:
        return self._voice() is not None

    @property
    def judges(self) -> bool:
        return bool((voice := self._voice()) and voice.judge)

    def begin_line(self) -> None:
        self._state, self._reply, self.summary = None, None, ""

    def ask(self, turn: AnyTurn, cue: Cue) -> Incoming:
        if not (voice := self._voice()):
            raise Unanswered
        head = ""
        if self._state:
            self._take_the_reply(self._state)
        else:
            self._state, head = self._resumed(voice, turn)
        state = self._state
        text = joined(head, self._message(voice, state, turn, cue))
        state.messages += ({"role": "user", "content": text},)
        self._reply = voice.send(state.messages)
        return self._reply

    def fault_in(self, case: Case, passage: str) -> Fault | None:
        if not (voice := self._voice()):
            raise Unanswered
        return voice.fault_in(case, passage)

    def retell(self, played: Played, hint: str) -> bool:
        if self.is_ready and not telling.retell(self._context, played, hint):
            raise Refusal("The model gave no sound telling, so the last one stands.")
        return self.is_ready

    def keep(self, played: Played, written: Collection[str]) -> None:
        if state := self._state:
            self._take_the_reply(state)
            state.book.note(self._context.world.story, written)
            self._kept = [*self._kept[-_UNDO_REACH:], (played, state)]
        self.begin_line()

    def _take_the_reply(self, state: _State) -> None:
        if reply := self._reply:
            with suppress(Unanswered):
                reply.drain()
            state.messages += ({"role": "assistant", "content": reply.text.strip() or "{}"},)
        self._reply = None

    def _message(self, voice: Voice, state: _State, turn: AnyTurn, cue: Cue) -> str:
        if cue.refusal:
            return voice.refusal(cue.refusal)
        remembered = self._remembered(state, turn, cue.line)
        return briefing.message(self._context, state.book, turn, cue, remembered)

    def _remembered(self, state: _State, turn: AnyTurn, line: str) -> Iterator[str]:
        story, memory = turn.world.story, self._context.memory
        if line and story.lore:
            entries = in_force(story.lore, memory.turns + 1, turn.picks.branch("lore"))
            lately = " ".join([*memory.recent(2), story.place])
            called = (*called_up(entries, line, lately), *called_up(entries, lately, line))
            yield from (entry.card() for entry in called)
        if line and state.is_cut:
            told = "".join(message["content"] for message in state.messages[1:])
            yield from (each for each in memory.search(line, 3, skip=2) if each not in told)

    def _resumed(self, voice: Voice, turn: AnyTurn) -> tuple[_State, str]:
        """The conversation as the last turn that still stands left it, and what passed since."""
        since = list(self._context.session.history.latest(_UNDO_REACH))
        while self._kept and not any(self._kept[-1][0] is played for played in since):
            self._kept.pop()
        if not self._kept:
            return self._afresh(voice, turn)
        (last, state), story = self._kept[-1], turn.world.story
        spare = voice.spare(state.messages)
        is_a_new_scene = any(isinstance(event, SceneOpened) for event in since[0].events)
        is_full = spare < (voice.model.context // 8 if is_a_new_scene else 0) + _FOR_A_LINE
        is_new = story.questing and state.adventure != story.plot.adventure
        if is_full or is_new or state.premise != story.premise:
            self._summarise(voice, state, spare)
            return self._afresh(voice, turn)
        missed = since[: next(at for at, played in enumerate(since) if played is last)]
        meanwhile = block(
            "meanwhile", (line for each in missed[::-1] for line in self._recap(each))
        )
        return replace(state, book=state.book.copy()), meanwhile

    def _summarise(self, voice: Voice, state: _State, spare: int) -> None:
        would_be_lost = sum(tokens(each["content"]) for each in state.messages[2:]) > _FOR_A_LINE
        if would_be_lost and spare > tokens(_SUMMARISE):
            with suppress(Refusal, Unanswered):
                reply = voice.send((*state.messages, {"role": "user", "content": _SUMMARISE}))
                reply.drain()
                self.summary = reply.head().prose.strip()

    def _afresh(self, voice: Voice, turn: AnyTurn) -> tuple[_State, str]:
        context, story = self._context, turn.world.story
        voice.ruling_keys = voice.ruling_keys or menus.ruling_keys(context, turn.world)
        system = {"role": "system", "content": voice.system(menus.rules(context))}
        room, book = voice.spare([system]) - 2 * _FOR_A_LINE, Book(secrets=True)
        opening = book.opening(context.ruleset, turn.world, min(room // 2, _MOST_BOOK))
        if (room := room - tokens(opening)) < 0:
            self._too_small()
            raise Unanswered
        summary = clip_middle(self.summary or self._last_summary(), room // 3)
        recent, is_cut = self._recent(min(room // 3, _MOST_RECENT))
        state = _State(book, story.plot.adventure, story.premise, (system,), is_cut)
        return state, joined(opening, block("summary", [summary]), block("story_so_far", recent))

    def _last_summary(self) -> str:
        latest = self._context.session.history.latest(_SUMMARY_REACH)
        return next((p.events[-1].text for p in latest if isinstance(p.events[-1], Summed)), "")

    def _recent(self, room: int) -> tuple[Sequence[str], bool]:
        """The latest turns that fit, and whether any were left out."""
        lines: list[str] = []
        for played in self._context.session.history.latest(_SUMMARY_REACH):
            recap = list(self._recap(played))
            if (room := room - sum(map(tokens, recap))) < 0:
                return lines, True
            lines[:0] = recap
        return lines, False

    def _recap(self, played: Played) -> Iterator[str]:
        # A note is for the transcript alone.
        if not played.text or any(isinstance(e, Noted) and not e.wish for e in played.events):
            return
        yield f"Player: {played.text}"
        shown = self._context.ruleset.account(played.events)
        yield " / ".join(text for mark, text in shown if mark not in ("@", "?", "note"))
        yield played.prose and f"GM: {played.prose}"
