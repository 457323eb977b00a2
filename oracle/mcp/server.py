"""The tools and the prompt that an assistant sees."""

from collections.abc import Iterator
from contextlib import contextmanager
from threading import Lock
from typing import Annotated, Any

from mcp.server import MCPServer
from mcp.server.mcpserver.exceptions import ToolError
from mcp.types import CallToolResult, ContentBlock, TextContent, ToolAnnotations
from pydantic import Field
from pydantic_core import to_json, to_jsonable_python

from oracle import __version__
from oracle.engine.errors import OracleError
from oracle.mcp.table import Table
from oracle.shipped import PROMPTS

_ADDS = ToolAnnotations(destructive_hint=False, open_world_hint=False)
_REPLACES = ToolAnnotations(destructive_hint=True, open_world_hint=False)
"""A line may undo a turn, and a telling takes the place of another."""
_READS = ToolAnnotations(read_only_hint=True, open_world_hint=False)


_Result = Annotated[CallToolResult, dict[str, Any]]


def _result(view: dict[str, Any]) -> CallToolResult:
    """A refused line is a tool's error, like any other refusal. It still has all its keys."""
    error = view.get("error")
    text = error or to_json(view, indent=2).decode()
    content: list[ContentBlock] = [TextContent(type="text", text=text)]
    return CallToolResult(
        content=content, structured_content=to_jsonable_python(view), is_error=bool(error)
    )


def make_server(table: Table) -> MCPServer:
    job = (PROMPTS / "mcp.md").read_text(encoding="utf-8")
    server = MCPServer("oracle", instructions=job, version=__version__, log_level="WARNING")
    one_at_a_time = Lock()

    @contextmanager
    def call() -> Iterator[None]:
        with one_at_a_time:
            try:
                yield
            except OracleError as error:
                raise ToolError(str(error)) from None

    def result(view: dict[str, Any]) -> CallToolResult:
        return _result(view | {"warnings": table.warnings()})

    @server.prompt(title="Be my game master")
    def game_master() -> str:
        """Run a solo roleplaying game, with oracle keeping the rules and the dice."""
        return f"{job}\nBegin now: call `state`, and ask me which game to play."

    @server.tool(annotations=_ADDS)
    def open_session(
        name: str,
        rules: Annotated[str | None, Field(description="fray or fighting-dice")] = None,
        party: Annotated[str | None, Field(description="One that `state` lists")] = None,
        premise: Annotated[str, Field(description="The setting, in the player's words")] = "",
        adventure: Annotated[str, Field(description="One that `state` lists")] = "",
    ) -> _Result:
        """Resume the session of this name, or start it. A name alone is enough, and a session
        that exists takes nothing else. If `paused`, settle its `question` with `answer`."""
        with call():
            return result(table.open(name, rules, party, premise, adventure))

    @server.tool(annotations=_REPLACES)
    def play(
        line: Annotated[str, Field(description="Exactly as the player typed it")],
        reply: Annotated[
            dict[str, Any] | None,
            Field(description="Your `changes`, `roll`, `ask` and `prose`, as `how_to_run` says"),
        ] = None,
    ) -> _Result:
        """Play the player's line with your reply. If `paused`, settle its `question` with `answer`.
        With no reply, tell its `facts` with `narrate`. A refused line changes nothing."""
        with call():
            return result(table.play(line, reply))

    @server.tool(annotations=_REPLACES)
    def answer(value: dict[str, Any] | int | str | None = None) -> _Result:
        """Answer the open question, and get what `play` gives. For the gm: after a `result`, your
        next reply; for `fields`, an object of them; null leaves it all to the house GM. For
        the player: the number of the option that they chose, or their words; null backs out."""
        with call():
            return result(table.answer(value))

    @server.tool(annotations=_REPLACES)
    def narrate(prose: str) -> _Result:
        """Check your telling of the last line's facts, and add it to the transcript. If it is
        refused, mend the fault and call again. Show the player only prose that was accepted."""
        with call():
            return result(table.narrate(prose))

    @server.tool(annotations=_READS)
    def state() -> _Result:
        """All that the party knows. With no session open: sessions, parties and adventures."""
        with call():
            return result(table.state())

    return server
