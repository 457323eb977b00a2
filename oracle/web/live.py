"""An open session: a thread that plays one line at a time, and the pages that watch it."""

import asyncio
import secrets
import time
from collections.abc import AsyncIterator, Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from threading import Event

from oracle.gm.interrupt import STOP
from oracle.store.folder import Files
from oracle.store.text import WITHIN
from oracle.web.folders import Folders
from oracle.web.player import BrowserPlayer, View

_HEARTBEAT_SECONDS = 20


class Stale(Exception):
    """The page acted on a state that has passed: a second click, or another tab's move."""


class LiveSession:
    """Its methods belong to the event loop."""

    def __init__(self, files: Files, folders: Folders) -> None:
        self._loop = loop = asyncio.get_running_loop()

        def send(view: View) -> None:
            loop.call_soon_threadsafe(self._publish, view)

        self.player = BrowserPlayer(files, folders, send)
        self.view: View = {}
        self.stamp = ""
        """Changes with each move. A move must quote it, so none is made twice."""
        self.stop = Event()
        self.closed = False
        self.used = time.monotonic()
        self._folders = folders
        self._thread = ThreadPoolExecutor(1)
        self._changed = asyncio.Event()
        self._jobs = 0

    @property
    def busy(self) -> bool:
        return self._jobs > 0

    async def move(self, stamp: str, work: Callable[[BrowserPlayer], None]) -> None:
        if self.busy or self.closed or stamp != self.stamp:
            raise Stale
        # A page that goes away in mid-move does not stop the move.
        await asyncio.shield(self.begin(work))

    def begin(self, work: Callable[[BrowserPlayer], None]) -> "asyncio.Task[None]":
        """After any work that is under way."""
        self._jobs += 1
        return self._loop.create_task(self._finish(work))

    async def _finish(self, work: Callable[[BrowserPlayer], None]) -> None:
        view = self.view | {"busy": False}
        try:
            view = await self._loop.run_in_executor(self._thread, self._work, work)
        finally:
            self._jobs -= 1
            self.stamp, self.used = secrets.token_hex(8), time.monotonic()
            self._publish(view)

    def _work(self, work: Callable[[BrowserPlayer], None]) -> View:
        WITHIN.set(self._folders.within_reach)
        STOP.set(self.stop)
        if not self.closed:
            self.stop.clear()
        work(self.player)
        return self.player.view()

    def _publish(self, view: View) -> None:
        self.view = view | {"stamp": self.stamp, "version": time.monotonic()}
        self._changed.set()
        self._changed = asyncio.Event()

    async def first_view(self) -> None:
        while not self.view:
            await self._changed.wait()

    async def watch(self) -> AsyncIterator[View | None]:
        """The view now, and at each change. None says only that the server is still there."""
        sent = None
        while not self.closed:
            self.used = time.monotonic()
            if self.view is not sent:
                yield (sent := self.view)
                continue
            with suppress(TimeoutError):
                await asyncio.wait_for(self._changed.wait(), _HEARTBEAT_SECONDS)
            if self.view is sent:
                yield None
        if self.view is not sent:
            yield self.view

    async def close(self) -> None:
        if not self.closed:
            self.closed = True
            self.stop.set()
            self._changed.set()
            await self._loop.run_in_executor(self._thread, self.player.close)
            self._thread.shutdown(wait=False)
