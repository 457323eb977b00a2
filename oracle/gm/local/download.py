"""Fetching a listed model from its publisher. The caller has asked the player first."""

import hashlib
import re
import shutil
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any, Self

from oracle.engine.errors import OracleError
from oracle.gm import interrupt
from oracle.gm.local import catalog
from oracle.gm.local.catalog import Listed, gigabytes

Progress = Callable[[int, int], None]
"""Called with the bytes that are here, and the bytes in all."""

_ANSWER_SECONDS = 15
_PIECE_BYTES = 64 * 1024


def download(model: Listed, cache: Path | None, progress: Progress) -> Path:
    """Raises OracleError with the cause. What was fetched is kept, and the next call goes on."""
    if not catalog.installed():
        raise OracleError(catalog.NO_EXTRA)
    import httpx2
    from filelock import FileLock, Timeout
    from huggingface_hub import errors

    _check_memory(model)
    target = model.path(cache)
    try:
        target.parent.mkdir(parents=True, exist_ok=True)
        with FileLock(f"{target}.lock", timeout=0):
            if not target.is_file():
                _fetch(model, target, progress)
    except Timeout:
        raise OracleError(f"Another oracle is downloading {model.name} already.") from None
    except errors.HfHubHTTPError as error:
        raise OracleError(
            f"The hub did not give {model.repo}/{model.file} ({error.response.status_code}). "
            "Try later, or give a file of your own with --model FILE.gguf."
        ) from None
    except (httpx2.HTTPError, errors.OfflineModeIsEnabled, errors.FileMetadataError):
        raise OracleError(
            f"{model.name} could not be downloaded. Check the network, and start again: "
            "the download goes on from where it stopped."
        ) from None
    except OSError as error:
        cause = error.strerror or "the download ended early"
        raise OracleError(f"{model.name} could not be saved in {target.parent}: {cause}.") from None
    return target


def _check_memory(model: Listed) -> None:
    import psutil

    needed, total = catalog.memory_needed(model.size), psutil.virtual_memory().total
    if total < needed:
        raise OracleError(
            f"{model.name} needs {gigabytes(needed)} of memory, "
            f"and this computer has {gigabytes(total)}."
        )


def _fetch(model: Listed, target: Path, progress: Progress) -> None:
    # hf_hub_download() starts again from nothing in each run, so its two halves are called here.
    from huggingface_hub import constants, errors, get_hf_file_metadata, hf_hub_url, logging
    from huggingface_hub.file_download import http_get
    from huggingface_hub.utils import http_stream_backoff  # type: ignore[attr-defined]

    logging.set_verbosity_error()  # type: ignore[no-untyped-call]
    constants.HF_HUB_DISABLE_TELEMETRY = True
    constants.DOWNLOAD_CHUNK_SIZE = _PIECE_BYTES  # Its 10 MB would freeze the bar on a slow line.
    url = hf_hub_url(model.repo, model.file)
    ask = partial(get_hf_file_metadata, url, token=False, timeout=_ANSWER_SECONDS)
    try:
        found = ask()  # With retries, a computer that is offline would not be told for 23 s.
    except errors.HfHubHTTPError:
        found = ask(retry_on_errors=True)
    size, digest = found.size or model.size, found.etag or ""
    # Named for its version, so that halves of two versions are never joined.
    part = target.with_suffix(f".{hashlib.sha256(digest.encode()).hexdigest()[:12]}.part")
    for stale in set(target.parent.glob(f"{target.stem}.*.part")) - {part}:
        stale.unlink()
    with part.open("ab") as file:
        here, free = file.tell(), shutil.disk_usage(target.parent).free
        if free < size - here:
            raise OracleError(
                f"{model.name} needs {gigabytes(size - here)} of disk in {target.parent}, "
                f"which has {gigabytes(free)} free."
            )
        progress(here, size)
        bar: Any = lambda initial, **_: _Bar(initial, size, progress)  # noqa: E731
        get = partial(http_get, found.location, file, expected_size=found.size, tqdm_class=bar)
        try:
            get(resume_size=here)
        except errors.HfHubHTTPError as error:
            if error.response.status_code < 500:
                raise
            # http_get() waits out a 429 but not a 503, so the library's backoff waits for it.
            with http_stream_backoff("GET", found.location, timeout=_ANSWER_SECONDS):
                pass
            get(resume_size=file.tell())
    if re.fullmatch(r"[0-9a-f]{64}", digest) and _sha256(part) != digest:
        part.unlink()
        raise OracleError(f"{model.name} arrived damaged, and was deleted. Start again to retry.")
    part.replace(target)


def _sha256(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


class _Bar:
    """As much of a tqdm bar as the hub's client uses."""

    def __init__(self, here: int, size: int, progress: Progress) -> None:
        self._here, self._size, self._progress = here, size, progress

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        pass

    def update(self, count: int) -> None:
        interrupt.check()
        self._here += count
        self._progress(self._here, self._size)
