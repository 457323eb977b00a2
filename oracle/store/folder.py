"""The folder of sessions: their names, their files, and the lock on an open one."""

import os
import re
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from itertools import count
from pathlib import Path

from oracle.engine.errors import OracleError, Refusal
from oracle.engine.names import hint
from oracle.engine.patterns import lazy_regex
from oracle.engine.record import record
from oracle.engine.telling import printable

# What any of Linux, macOS and Windows forbids, so that a session can move between them.
_FORBIDDEN = lazy_regex(r'[/\\:*?"<>|\x00-\x1f\x7f\ud800-\udfff]|^[. ]|[. ]$')
_DEVICES = lazy_regex(r"(?:con|prn|aux|nul|com[0-9]|lpt[0-9])(?:\..*)?", re.IGNORECASE)
_NAME_BYTES = 200
ALL_UPLOADS = "uploads"
"""Names the folder that version 0.1 put, whole, into every story that a browser opened."""
EXAMPLES = ("example-delve", "example-fighting-dice", "example-model")
"""The sessions that come with a checkout."""


@record
class Files:
    folder: Path
    name: str

    @classmethod
    def named(cls, folder: Path, typed: str) -> "Files":
        name = re.sub(r"\.(?:md|jsonl)\Z", "", typed)
        unfit = _FORBIDDEN.search(name) or _DEVICES.fullmatch(name) or printable(name) != name
        if not name or unfit:
            raise Refusal(
                f"{typed[:60]!r} cannot name a session. Use a plain file name with none of "
                '/ \\ : * ? " < > |, and --sessions DIR for another folder.'
            )
        if len(name.encode()) > _NAME_BYTES:
            raise Refusal(f"A session's name has at most {_NAME_BYTES} bytes.")
        return cls(folder, name)

    @classmethod
    def existing(cls, folder: Path, typed: str) -> "Files":
        files = cls.named(folder, typed)
        if not files.log.is_file():
            names = [session.name for session in sessions_in(folder)]
            raise Refusal(f"There is no session '{typed}' in {folder}.{hint(typed, names)}")
        return files

    @classmethod
    def unused(cls, folder: Path, stem: str) -> "Files":
        names = (cls(folder, stem if n == 1 else f"{stem}-{n}") for n in count(1))
        return next(f for f in names if not any(map(os.path.lexists, (f.log, f.transcript))))

    @property
    def log(self) -> Path:
        return self.folder / f"{self.name}.jsonl"

    @property
    def transcript(self) -> Path:
        return self.folder / f"{self.name}.md"

    @contextmanager
    def locked(self) -> Iterator[None]:
        """The system drops the lock if the program dies, so none goes stale."""
        from filelock import FileLock, Timeout

        # Beside the log itself, so that a link to it leads to the same lock.
        log = Path(os.path.realpath(self.log))
        path = log.with_name(f".{log.stem}.lock")
        lock = FileLock(path, timeout=0, thread_local=False)
        try:
            self.folder.mkdir(parents=True, exist_ok=True)
            lock.acquire()
            # The last holder may have removed the file between our opening it and locking it.
            while not path.exists():
                lock.release()
                lock.acquire()
        except Timeout:
            raise Refusal(f"The session '{self.name}' is open in another `oracle play`.") from None
        except FileExistsError:
            raise Refusal(f"{self.folder} is a file, not a folder for sessions.") from None
        except OSError as error:
            raise OracleError(f"Cannot write in {self.folder}: {error.strerror}.") from None
        try:
            yield
        finally:
            with suppress(OSError):
                path.unlink()
            lock.release()


def name_of(path: Path) -> str:
    """What a player calls one of the files or folders that a story uses."""
    return ALL_UPLOADS if path.parts[-2:] == ("uploads", "tables") else path.name


def sessions_in(folder: Path) -> list[Files]:
    """The latest first. Hidden files, such as the `._NAME.jsonl` that macOS leaves, are none."""
    logs = [path for path in folder.glob("[!.]*.jsonl") if path.is_file()]
    return [Files(folder, p.stem) for p in sorted(logs, key=lambda p: -p.stat().st_mtime)]


def own_sessions_in(folder: Path) -> list[Files]:
    """Those to offer for carrying on. An example is opened only by its name."""
    return [files for files in sessions_in(folder) if files.name not in EXAMPLES]
