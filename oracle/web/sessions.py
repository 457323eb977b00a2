"""The sessions that the server has open."""

import asyncio
import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from oracle.engine.errors import OracleError, Refusal
from oracle.game.setup import Setup
from oracle.store.folder import Files
from oracle.store.history import FAULTS
from oracle.store.text import WITHIN
from oracle.web import story
from oracle.web.folders import Folders
from oracle.web.gm_choice import GMChoice
from oracle.web.live import LiveSession
from oracle.web.player import BrowserPlayer

_IDLE_SECONDS = 300
"""A session that no page has watched for this long is let go, so that a terminal can open it."""
_QUIET_SECONDS = 0.3


async def _read_ahead(live: LiveSession, is_quiet: Callable[[], bool]) -> None:
    """While nothing is asked for, so that the first search of a long story is quick."""
    game = live.player.game
    # A turn that cannot be read is reported by whatever asks for it.
    with suppress(OracleError, *FAULTS):
        for _ in story.read_ahead(game) if game else ():
            await asyncio.sleep(0.001)
            while live.busy or not is_quiet():
                await asyncio.sleep(0.1)
            if live.closed:
                return


class Sessions:
    def __init__(self, folder: Path, setup: Setup) -> None:
        self.folders = Folders.of(folder, [*setup.content, *setup.library])
        self.gm = GMChoice(setup.model)
        self.flags = setup
        self.asked_at = 0.0
        """When the latest request came."""
        self._open: dict[str, tuple[LiveSession, asyncio.Task[None]]] = {}
        self._keepers: set[asyncio.Task[None]] = set()

    def setup(self, chosen: Setup | None = None) -> Setup:
        """With the GM as it now is. Unless `chosen`, it has no flag that was for one session."""
        flags = self.flags
        chosen = chosen or Setup(
            seed=flags.seed,
            ask_dice=flags.ask_dice,
            preferences=flags.preferences,
            library=self.folders.own,
        )
        return replace(chosen, model=self.gm.settings, asks_later=True)

    def is_open(self, name: str) -> bool:
        return name in self._open

    async def named(self, name: str) -> LiveSession:
        if name in self._open:
            return await self._ready(name)
        return await self.open(Files.existing(self.folders.sessions, name))

    async def open(self, files: Files, chosen: Setup | None = None, title: str = "") -> LiveSession:
        """Returns once there is something to show, though a model may still be talking."""
        if files.name not in self._open:
            live = LiveSession(files, self.folders)
            live.player.new_title = title
            self._open[files.name] = live, live.begin(self.opener(chosen))
            keeper = asyncio.create_task(self._keep(files.name))
            self._keepers.add(keeper)
            keeper.add_done_callback(self._keepers.discard)
        return await self._ready(files.name)

    def opener(self, chosen: Setup | None = None) -> Callable[[BrowserPlayer], None]:
        """Work that opens a session. An open one that cannot take `chosen` stays as it was."""

        def open_it(player: BrowserPlayer) -> None:
            # The paths in `chosen` and in the log are the command line's, or from our own lists.
            WITHIN.set(None)
            was_open = player.game
            try:
                player.open(self.setup(chosen))
            except Refusal:
                if was_open and chosen:
                    self.opener()(player)
                raise
            WITHIN.set(self.folders.within_reach)
            player.carry_on()

        return open_it

    async def _ready(self, name: str) -> LiveSession:
        live, opening = self._open[name]
        await live.first_view()
        if opening.done() and (failure := opening.exception()):
            await self.let_go(live)
            raise failure
        return live

    async def _keep(self, name: str) -> None:
        live, opening = self._open[name]
        await asyncio.wait([opening])
        while not opening.exception() and not live.closed:
            await _read_ahead(live, lambda: time.monotonic() - self.asked_at > _QUIET_SECONDS)
            await asyncio.sleep(_IDLE_SECONDS / 5)
            if not live.busy and time.monotonic() - live.used > _IDLE_SECONDS:
                break
        await self.let_go(live)

    async def let_go(self, live: LiveSession) -> None:
        await live.close()
        name = live.player.files.name
        if name in self._open and self._open[name][0] is live:
            del self._open[name]

    async def close_named(self, name: str) -> None:
        if name in self._open:
            await self.let_go(self._open[name][0])

    def unused(self, stem: str) -> Files:
        files = Files.unused(self.folders.sessions, stem)
        return self.unused(f"{files.name}-2") if files.name in self._open else files

    async def refresh(self) -> None:
        """Open each again, with the GM as it now is."""
        for live, _ in list(self._open.values()):
            try:
                await live.begin(self.opener())
            except OracleError:
                await self.let_go(live)  # Its page asks for it again, and is then told why.

    async def close(self) -> None:
        self.gm.stop.set()
        await asyncio.gather(*(self.let_go(live) for live, _ in list(self._open.values())))
