"""A session on disk. Each change goes to the log first, then to the history and the transcript."""

from collections.abc import Sequence
from contextlib import suppress

from oracle.engine.errors import OracleError
from oracle.engine.events import Event
from oracle.engine.ruleset import AnyRuleset
from oracle.engine.world import AnyWorld
from oracle.game import pages
from oracle.game.history import Counts, History, Played
from oracle.game.loading import Change, Loaded
from oracle.store import codec
from oracle.store.folder import Files
from oracle.store.log import Record, Writer
from oracle.store.transcript import Edit, Transcript


class Session:
    """Until it is given files, it lives only in memory."""

    def __init__(self, ruleset: AnyRuleset, header: Record, loaded: Loaded | None = None) -> None:
        self.ruleset, self.header = ruleset, header
        self.history = loaded.history if loaded else History([])
        self.files: Files | None = None
        self._number = loaded.last_number if loaded else 0
        self._log: Writer | None = None
        self._transcript: Transcript | None = None
        self._unmarked = False
        self._trouble = ""

    @property
    def seed(self) -> int:
        return int(self.header["seed"])

    def pages(self) -> list[str]:
        return pages.pages(self.ruleset, self.header, self.history.turns)

    def create(self, files: Files) -> None:
        """Write a new session, with the turns that set it up."""
        self._log = Writer.create(files.log, self.header, *map(_record, self.history.turns))
        self._attach(files)

    def resume(self, files: Files, loaded: Loaded) -> None:
        self._log = Writer(files.log)
        self._attach(files, loaded)

    def _attach(self, files: Files, loaded: Loaded | None = None) -> None:
        self.files, self._transcript = files, Transcript(files.transcript, self.pages)
        if loaded:
            self._transcript.pending += (pages.edit_for(self.ruleset, c) for c in loaded.unwritten)
            if not loaded.transcript_size:
                self._transcript.pending.insert(0, Edit(pages.title_page(self.header)))
            with suppress(OSError):
                self._transcript.catch_up(loaded.transcript_size)
        self._flush()
        # Opening a session that is up to date leaves its log as it is.
        self._unmarked = not loaded or bool(loaded.unwritten)

    def change_rules(self, content: Sequence[str]) -> None:
        self._append({"record": "rules", "rules": self.ruleset.data, "content": list(content)})

    def commit(self, text: str, events: Sequence[Event], counts: Counts, world: AnyWorld) -> Played:
        played = Played(self._number + 1, text, tuple(events), counts)
        self._append(_record(played))
        self._number += 1
        self.history.add(played, world)
        self._show(Change("turn", played))
        return played

    def tell(self, played: Played, prose: str, named: Sequence[Event]) -> None:
        record = {"record": "prose", "turn": played.number, "text": prose}
        self._append(record | {"events": list(map(codec.dump, named))}, sync=bool(played.prose))
        change, stale = Change("prose", played, played.prose, prose), played.named or named
        played.prose, played.named = prose, tuple(named)
        played.tellings += 1
        if stale:
            turns = self.history.turns
            self.history.refold(next(i for i in reversed(range(len(turns))) if turns[i] is played))
        self._show(change)

    def undo(self) -> Played:
        self._append({"record": "undo", "turn": self.history.turns[-1].number})
        played = self.history.undo()
        self._show(Change("undo", played, played.prose))
        return played

    def settle(self) -> str:
        """After each line: note in the log how far the transcript goes. Returns any trouble."""
        if self._transcript and self._unmarked and not self._transcript.pending:
            with suppress(OracleError, OSError):
                size = self._transcript.path.stat().st_size
                self._append({"record": "written", "size": size}, sync=False)
                self._unmarked = False
        trouble, self._trouble = self._trouble, ""
        return trouble

    def _append(self, record: Record, *, sync: bool = True) -> None:
        if self._log:
            self._log.append(record, sync=sync)

    def _show(self, change: Change) -> None:
        if self._transcript:
            self._transcript.pending.append(pages.edit_for(self.ruleset, change))
            self._unmarked = True
            self._flush()

    def _flush(self) -> None:
        assert self._transcript
        try:
            self._transcript.flush()
        except OSError as error:
            self._trouble = (
                f"Cannot write {self._transcript.path}: {error.strerror}. "
                "The log has everything, and the transcript will catch up."
            )


def _record(played: Played) -> Record:
    return {
        "record": "turn",
        "turn": played.number,
        "text": played.text,
        "counts": played.counts,
        "events": list(map(codec.dump, played.events)),
    }
