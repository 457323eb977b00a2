"""The SDK's own client, as an assistant uses it."""

from contextlib import contextmanager
from types import SimpleNamespace

from anyio.from_thread import start_blocking_portal
from mcp import Client


class Refused(Exception):
    pass


@contextmanager
def connected(server):
    with (
        start_blocking_portal() as portal,
        portal.wrap_async_context_manager(Client(server)) as client,
    ):

        def call(tool, **arguments):
            result = portal.call(client.call_tool, tool, arguments)
            if result.is_error:
                raise Refused(result.content[0].text)
            return result.structured_content

        def play(line, **more):
            """To the end, with the house GM's answers and the player's first option."""
            result = call("play", line=line, **more)
            while result["paused"]:
                options = result["question"].get("options")
                result = call("answer", value=options and (1 if "1" in options else ""))
            return result

        yield SimpleNamespace(call=call, play=play, client=client, run=portal.call)
