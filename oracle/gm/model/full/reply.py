"""The one reply to every request of play, read as it streams."""

import json
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from functools import cache
from typing import Annotated, Any

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field, ValidationError
from pydantic_core import from_json

from oracle.engine.changes import Id, Proposed
from oracle.engine.errors import Refusal
from oracle.engine.telling import printable

_MOST_CHANGES = 60
_MOST_PROSE = 8000
_NOT_JSON = "Answer with one JSON object, and nothing else."

Phrase = Annotated[str, Field(max_length=300)]
Changes = Annotated[tuple[Proposed, ...], Field(max_length=_MOST_CHANGES)]


def _as_pairs(value: Any) -> Any:
    """ "advance=isolate; who=Ilse", since a strict schema cannot hold keys that vary."""
    if not isinstance(value, str):
        return value
    pairs = (part.partition("=") for part in value.split(";"))
    return {key.strip(): chosen.strip() for key, _, chosen in pairs if chosen}


class _Part(BaseModel):
    # A misspelt key that was passed over would leave the prose telling what was not done.
    model_config = ConfigDict(frozen=True, extra="forbid", defer_build=True)


class Branch(_Part):
    means: Phrase = ""
    changes: Changes = ()


class Roll(_Part):
    who: Id
    deed: Phrase
    to: Id = ""
    ruling: dict[str, str | bool] = {}
    success: Branch = Branch.model_construct()
    failure: Branch = Branch.model_construct()


class Ask(_Part):
    question: Phrase
    odds: str = "even"


class Reply(_Part):
    changes: Changes = ()
    roll: Roll | None = None
    more_rolls: Annotated[tuple[Roll, ...], Field(max_length=3)] = ()
    round: bool = False
    ask: Ask | None = None
    choice: Annotated[dict[str, str], BeforeValidator(_as_pairs, json_schema_input_type=str)] = {}
    prose: Annotated[str, Field(max_length=_MOST_PROSE)] = ""


@cache
def schema(ruling_keys: Sequence[str]) -> dict[str, Any]:
    whole = Reply.model_json_schema()
    keys = {key: {"type": "string", "default": ""} for key in ruling_keys}
    whole["$defs"]["Roll"]["properties"]["ruling"] = {"type": "object", "properties": keys}
    return whole


def accept(given: Any) -> Reply:
    """Raises Refusal, which names the key at fault."""
    try:
        return Reply.model_validate(tidied(given))
    except ValidationError as error:
        faults = (f"{'.'.join(map(str, e['loc']))}: {e['msg'][:300]}." for e in error.errors()[:3])
        raise Refusal(" ".join(faults)) from None
    except RecursionError:
        raise Refusal(_NOT_JSON) from None


def tidied(value: Any) -> Any:
    """A null is a missing key, and no text can move a cursor."""
    if isinstance(value, dict):
        return {key: tidied(each) for key, each in value.items() if each not in (None, {})}
    if isinstance(value, list):
        return [tidied(each) for each in value]
    return printable(value.encode("utf-8", "replace").decode()) if isinstance(value, str) else value


def object_in(text: str) -> dict[str, Any] | None:
    """The first whole JSON object, whatever fence or remark is around it."""
    with suppress(ValueError, RecursionError):
        found: dict[str, Any] = json.JSONDecoder(strict=False).raw_decode(text, text.index("{"))[0]
        return found
    return None


class Unanswered(Exception):
    """There is no answer, and the player has a notice that says why."""


class Incoming:
    """A reply that may still be arriving. Its prose can start once its changes are all there."""

    def __init__(self, pieces: Iterable[str], scrub: Callable[[str], str] = str) -> None:
        self._pieces, self._scrub, self._text = iter(pieces), scrub, ""
        self._head: Reply | Refusal | None = None

    @property
    def text(self) -> str:
        return self._scrub(self._text)

    def head(self) -> Reply:
        """The reply, with as much of its prose as has come. Raises Refusal."""
        if self._head is None:
            while not _has_reached_prose(self._so_far()) and self._read():
                pass
            whole = object_in(self.text)
            try:
                if whole is None and not _has_reached_prose(self._so_far()):
                    raise Refusal(_NOT_JSON)
                self._head = accept(self._so_far() if whole is None else whole)
            except Refusal as refusal:
                self._head = refusal
        if isinstance(self._head, Refusal):
            raise self._head
        return self._head

    def prose(self) -> Iterator[str]:
        """All of it, a piece at a time."""
        given, has_more = "", True
        while has_more:
            prose = tidied((object_in(self.text) or self._so_far()).get("prose", ""))
            if isinstance(prose, str) and (new := prose[len(given) : _MOST_PROSE]):
                given += new
                yield new
            has_more = self._read()

    def drain(self) -> None:
        while self._read():
            pass

    @property
    def is_complete(self) -> bool:
        self.drain()
        return object_in(self.text) is not None

    @property
    def has_afterthoughts(self) -> bool:
        """Something that should have come before its prose came after."""
        with suppress(Refusal):
            whole = accept(object_in(self.text)) if self.is_complete else self.head()
            return whole.model_copy(update={"prose": self.head().prose}) != self.head()
        return True

    def _read(self) -> bool:
        piece = next(self._pieces, None)
        self._text += piece or ""
        return piece is not None

    def _so_far(self) -> dict[str, Any]:
        with suppress(ValueError):
            text = self.text
            found: dict[str, Any] = from_json(
                text[text.index("{") :], allow_partial="trailing-strings"
            )
            return found
        return {}


def _has_reached_prose(given: dict[str, Any]) -> bool:
    keys = list(given)
    return "changes" in keys and keys[-1] == "prose" and bool(given["prose"])
