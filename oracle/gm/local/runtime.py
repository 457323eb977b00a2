"""Starting the built-in model in the background, and stopping it."""

import json
import re
import secrets
import subprocess
import sys
import weakref
from concurrent.futures import Future, wait
from contextlib import suppress
from pathlib import Path
from threading import Thread

from oracle.engine.errors import OracleError
from oracle.engine.telling import printable
from oracle.gm import interrupt
from oracle.gm.local import catalog

_COMMAND = (sys.executable, "-P", "-m", "oracle.gm.local.serve")
_POLL_SECONDS = 0.1
_LOAD_SECONDS = 600
_OUT_OF_MEMORY = re.compile(r"alloc|out of memory|MemoryError", re.IGNORECASE)
_DAMAGED = re.compile(r"error loading model|failed to load model")
_KILLED = -9

_running: "weakref.WeakValueDictionary[tuple[Path, int], Runtime]" = weakref.WeakValueDictionary()


class Runtime:
    """A loaded model. It stops when nothing refers to it any more, or the program ends."""

    def __init__(self, file: Path, context: int) -> None:
        self.key = secrets.token_hex(24)
        self._address: Future[str] = Future()
        # In a session of its own, so that Ctrl-C stops a request and not the model.
        self.process = subprocess.Popen(
            _COMMAND,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            encoding="utf-8",
            errors="replace",
            start_new_session=True,
            creationflags=getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0),
        )
        weakref.finalize(self, _stop, self.process)
        with suppress(OSError):  # It has died already, and _listen will say why.
            orders = {"file": str(file), "key": self.key, "context": context}
            print(json.dumps(orders), file=self.process.stdin, flush=True)
        Thread(target=_listen, args=(self.process, file, self._address), daemon=True).start()

    @property
    def alive(self) -> bool:
        return self.process.poll() is None

    @property
    def loading(self) -> bool:
        return not self._address.done()

    def url(self) -> str:
        """Waits for the model to load. Raises OracleError if it cannot."""
        for _ in range(int(_LOAD_SECONDS / _POLL_SECONDS)):
            if wait([self._address], _POLL_SECONDS).done:
                return f"{self._address.result()}/v1"
            interrupt.check()
        raise OracleError("The built-in model is still loading.")


def start(model: str, cache: Path | None, context: int) -> Runtime:
    """Returns at once. Games that use the same file share one copy. Raises OracleError."""
    file = catalog.file_of(model, cache).resolve()
    if not catalog.installed():
        raise OracleError(catalog.NO_EXTRA)
    if missing := catalog.to_download(model, cache):
        raise OracleError(not_downloaded(missing))
    if not file.is_file():
        raise OracleError(f"There is no model file at {file}.")
    runtime = _running.get((file, context))
    if not (runtime and runtime.alive):
        runtime = _running[file, context] = Runtime(file, context)
    return runtime


def not_downloaded(model: catalog.Listed) -> str:
    return (
        f"{model.name} has not been downloaded. `oracle doctor --provider local "
        f"--model {model.name} --download` fetches its {catalog.gigabytes(model.size)}."
    )


def _listen(process: "subprocess.Popen[str]", file: Path, address: Future[str]) -> None:
    """Reads to the end, since a full pipe would stall the model."""
    assert process.stdout
    log, cause = "", ""
    with process.stdout:
        for line in process.stdout:
            if line.startswith('{"address"'):
                address.set_result(json.loads(line)["address"])
            elif line.startswith('{"error"'):
                cause = json.loads(line)["error"]
            else:
                log = (log + line)[-4000:]
    if not address.done():
        cause = cause or _cause(log, process.wait(), file)
        address.set_exception(OracleError(f"The built-in model did not load: {cause}."))


def _cause(log: str, status: int, file: Path) -> str:
    if status == _KILLED or _OUT_OF_MEMORY.search(log):
        return "there is too little memory. Close other programs, or lower --context"
    if _DAMAGED.search(log):
        return (
            f"{file} is damaged, or is not a GGUF model that this version can run. "
            "Delete it and download it again"
        )
    last = printable(log.strip().rpartition("\n")[2][:200]).rstrip(".")
    return last or f"llama.cpp stopped with status {status}"


def _stop(process: "subprocess.Popen[str]") -> None:
    assert process.stdin
    with suppress(OSError):
        process.stdin.close()
    process.kill()  # It holds nothing that needs saving.
    process.wait()
