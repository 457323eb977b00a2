"""Listening: on loopback, and on the home network only when asked."""

import asyncio
import secrets
import socket
from collections.abc import Callable
from ipaddress import ip_address
from pathlib import Path
from urllib.parse import urlencode

import uvicorn

from oracle.engine.errors import Refusal
from oracle.game.setup import Setup
from oracle.store.folder import Files
from oracle.web.app import make_app
from oracle.web.guards import LOOPBACK
from oracle.web.sessions import Sessions

USUAL_PORT = 7420


def home_addresses() -> list[str]:
    """This machine's private addresses, with the kind that home routers give out first."""
    from ifaddr import get_adapters

    found = [ip_address(str(ip.ip)) for each in get_adapters() for ip in each.ips if ip.is_IPv4]
    private = [str(a) for a in found if a.is_private and not (a.is_loopback or a.is_link_local)]
    if not private:
        raise Refusal("This machine is on no home network, so --lan has nothing to listen on.")
    return sorted(private, key=lambda a: (not a.startswith("192.168."), a.startswith("172.")))


def listen(port: int | None, others: list[str]) -> list[socket.socket]:
    """With no port named: the usual one, or else any that is free."""
    try:
        first = socket.create_server((LOOPBACK, USUAL_PORT if port is None else port))
        return [first, *(socket.create_server((a, first.getsockname()[1])) for a in others)]
    except OSError as error:
        if port is None:
            return listen(0, others)
        cause = (error.strerror or "").partition(" (")[0]
        raise Refusal(f"Cannot listen on port {port}: {cause}. Choose another --port.") from None


class Server(uvicorn.Server):
    def __init__(self, folder: Path, setup: Setup, sockets: list[socket.socket]) -> None:
        self.sessions = Sessions(folder, setup)
        self._first_setup, self._sockets = setup, sockets
        for each in sockets:
            # asyncio does not set this on our sockets, and a reply's body would wait for an ACK.
            each.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        self._token = secrets.token_urlsafe(24)
        port = sockets[0].getsockname()[1]
        self._hosts = [f"{each.getsockname()[0]}:{port}" for each in sockets]
        names = [*self._hosts, f"localhost:{port}"]
        app = make_app(
            self.sessions, self._token, [*names, *(n.removesuffix(":80") for n in names)]
        )
        super().__init__(
            uvicorn.Config(
                app,
                ws="none",
                lifespan="off",
                log_level="critical",
                proxy_headers=False,
                server_header=False,
                timeout_graceful_shutdown=1,
            )
        )

    def play(self, first: Files | None, announce: Callable[[list[str]], None]) -> None:
        """Open `first`, announce an address for each socket, and serve until stopped."""
        asyncio.run(self._play(first, announce))

    async def _play(self, first: Files | None, announce: Callable[[list[str]], None]) -> None:
        query = {"token": self._token}
        try:
            if first:
                await self.sessions.open(first, self._first_setup)
                query["session"] = first.name
            announce([f"http://{host}/?{urlencode(query)}" for host in self._hosts])
            await self.serve(self._sockets)
        finally:
            await self.sessions.close()

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        # The pages' streams end with their sessions, and would otherwise be waited for.
        await self.sessions.close()
        await super().shutdown(sockets)
