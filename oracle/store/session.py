"""A session on disk. Each change goes to the log first, then to the history and the transcript."""

from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from oracle.engine.errors import OracleError
from oracle.engine.events import Event
from oracle.engine.ruleset import AnyRuleset
from oracle.engine.world import AnyWorld
from oracle.store import checkpoints, codec, pages
from oracle.store.disk import uninterrupted
from oracle.store.folder import Files, name_of
from oracle.store.history import Counts, History, Played
from oracle.store.loading import Change, Loaded
from oracle.store.log import Record, Writer
from oracle.store.transcript import Edit, Transcript


class Session:
    """Until it is given files, it lives only in memory."""

    def __init__(self, ruleset: AnyRuleset, header: Record, loaded: Loaded | None = None) -> None:
        self.ruleset, self.header = ruleset, header
        self.history = loaded.history if loaded else History([])
        self.content: list[str] = list(header["content"])
        """The paths of the player's files that this story uses."""
        self.undone: list[Played] = list(loaded.undone) if loaded else []
        """The turns that `redo` can bring back, the next one last. Any other change drops them."""
        self.files: Files | None = None
        self._number = loaded.last_number if loaded else 0
        self._uncovered = loaded.records - loaded.covered if loaded else 0
        """How many of the log's records came after its checkpoint."""
        self.cache = loaded.cache if loaded else None
        """For what is worked out from the turns that the log held when it was opened."""
        self._log: Writer | None = None
        self._transcript: Transcript | None = None
        self._unmarked = False
        self._transcript_size = loaded.transcript_size if loaded else 0
        self._behind_since: int | None = None
        """The transcript's size when last in step with the log, until it has caught up."""
        self._trouble: dict[str, str] = {}

    @property
    def seed(self) -> int:
        return int(self.header["seed"])

    @property
    def file_names(self) -> list[str]:
        return [name_of(Path(path)) for path in self.content]

    def _clean(self, last: int | None) -> str:
        return pages.clean(self.ruleset, self.header, self.history.turns, last)

    @uninterrupted()
    def create(self, files: Files) -> None:
        """Write a new session, with the turns that set it up."""
        self._log = Writer.create(files.log, self.header, *map(turn_record, self.history.turns))
        self.files, self._transcript = files, Transcript(files.transcript, self._clean)
        self._unmarked = True
        self._flush()

    @uninterrupted()
    def resume(self, files: Files, loaded: Loaded, held: bytes = b"") -> None:
        """`held` is the log's bytes, if they are still as they were read."""
        self._log = Writer(files.log, loaded.records, loaded.upgraded, held)
        edits = [pages.edit_for(self.ruleset, change) for change in loaded.unwritten]
        if not loaded.transcript_size:
            edits.insert(0, Edit(pages.title_page(self.header)))
        self.files = files
        self._transcript = Transcript(
            files.transcript, self._clean, edits, had_text=bool(loaded.transcript_size)
        )
        self._behind_since = loaded.transcript_size
        # Opening a session that is up to date leaves its log as it is.
        self._unmarked = bool(edits)
        self._flush()

    @uninterrupted()
    def change_rules(self, content: Sequence[str]) -> None:
        self._append({"record": "rules", "rules": self.ruleset.data, "content": list(content)})
        self.undone = []

    @uninterrupted()
    def commit(self, text: str, events: Sequence[Event], counts: Counts, world: AnyWorld) -> Played:
        played = Played(self._number + 1, text, tuple(events), counts)
        self._add(played, turn_record(played), world)
        self.undone = []
        return played

    @uninterrupted()
    def redo(self) -> Played:
        """Save the turn that was last undone again, under a new number, with its narration."""
        old, world = self.undone[-1], self.history.world.fork()
        for event in old.events:
            event.apply(world)
        played = Played(self._number + 1, old.text, old.events, old.counts)
        self._add(played, turn_record(played) | {"redone": old.number}, world)
        self.undone.pop()
        if old.prose:
            self.tell(played, old.prose)
        return played

    def _add(self, played: Played, record: Record, world: AnyWorld) -> None:
        self._append(record)
        self._number += 1
        self.history.add(played, world)
        self._show(Change("turn", played))

    @uninterrupted()
    def tell(self, played: Played, prose: str) -> None:
        try:
            self._append(prose_record(played.number, prose), sync=bool(played.prose))
        except OracleError as error:
            self._trouble["prose"] = (
                f"{error} The turn was saved and stands, but this narration was not. "
                "/retell tells it again."
            )
            return
        change = Change("prose", played, played.prose, prose)
        played.prose = prose
        self.undone = [] if played.tellings else self.undone
        played.tellings += 1
        self._show(change)

    @uninterrupted()
    def undo(self) -> Played:
        self._append({"record": "undo", "turn": self.history.turns[-1].number})
        self.undone.append(played := self.history.undo())
        self._show(Change("undo", played, played.prose))
        return played

    @uninterrupted()
    def settle(self) -> str:
        """After each line: note in the log how far the transcript goes. Returns any trouble."""
        if self._transcript and (self._transcript.pending or self._behind_since is not None):
            self._flush()
        if self._transcript and self._unmarked and "transcript" not in self._trouble:
            with suppress(OracleError, OSError):
                size = self._transcript.path.stat().st_size
                self._append({"record": "written", "size": size}, sync=False)
                self._unmarked, self._transcript_size = False, size
        trouble, self._trouble = self._trouble, {}
        return " ".join(trouble.values())

    def close(self) -> None:
        """After a long sitting, make the next opening quick."""
        if self.files and self._uncovered >= checkpoints.WORTH_SAVING:
            checkpoints.refresh(self.files.log)
            self._uncovered = 0

    def reopen(self) -> bool:
        """Go on after `close`, unless the log has been touched and must be read again."""
        if self._unmarked or not (self._log and self._log.is_untouched):
            return False
        self._behind_since = self._transcript_size  # The player may have edited the transcript.
        self.cache = None  # It speaks only for the log as that was first opened.
        return True

    def _append(self, record: Record, *, sync: bool = True) -> None:
        self._uncovered += 1
        if self._log and self._log.append(record, sync=sync):
            self._trouble["log"] = (
                f"{self._log.path} had been removed, or replaced by an older copy. "
                "The missing turns were written again, and none is lost."
            )
            # Whatever did that may have done the same to the transcript.
            self._behind_since = self._transcript_size

    def _show(self, change: Change) -> None:
        if self._transcript:
            self._transcript.pending.append(pages.edit_for(self.ruleset, change))
            self._unmarked = True
            self._flush()

    def _flush(self) -> None:
        assert self._transcript
        try:
            if self._behind_since is not None:
                self._transcript.catch_up(self._behind_since)
                self._behind_since = None
            self._transcript.flush()
            self._trouble.pop("transcript", None)
            if self._transcript.news:
                self._trouble["put back"], self._transcript.news = self._transcript.news, ""
        except OSError as error:
            self._trouble["transcript"] = (
                f"Cannot write {self._transcript.path}: {error.strerror}. "
                "The log has everything, and the transcript will catch up."
            )


def turn_record(played: Played) -> Record:
    return {
        "record": "turn",
        "turn": played.number,
        "text": played.text,
        "counts": played.counts,
        "events": list(map(codec.dump, played.events)),
    }


def prose_record(turn: int, prose: str) -> Record:
    return {"record": "prose", "turn": turn, "text": prose}
