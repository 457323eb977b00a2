"""How a request can fail, in words that tell the player what to do."""

import json
import math
import re

from oracle.gm.local.catalog import LOCAL
from oracle.gm.model.endpoint import Endpoint
from oracle.gm.model.providers import OWN_KEY

_SHOWN_CHARS = 200
# Gemini and Anthropic report these with a plain 400.
_BAD_KEY = re.compile(r"API_KEY_INVALID|API key (?:not valid|expired)|valid API.key", re.IGNORECASE)
_NO_CREDIT = re.compile(r"insufficient_quota|credit balance is too low")
# Gemini adds its own reason to the usual word, or gives only that.
_FILTER = r"content.?filter|prohibited.content|blocklist|recitation"
_FILTERED_REPLY = re.compile(rf"{_FILTER}|refusal|safety|spii|sensitive", re.IGNORECASE)
_FILTERED_REQUEST = re.compile(
    rf"{_FILTER}|moderation|flagged|content.(?:management.)?policy|request blocked", re.IGNORECASE
)
_OVERFLOW = re.compile(
    r"context[ _](?:length|size|window|limit|overflow)|maximum (?:context|prompt|model len)"
    r"|(?:prompt|input) is too long|too many (?:input )?tokens|input token count.{0,40}exceeds"
    r"|reduce the length of the messages|tokens \+ .max_new_tokens",
    re.IGNORECASE,
)


class Failure(Exception):
    """No usable reply came. `strikes` is how far it counts toward giving up on the server."""

    def __init__(self, message: str, strikes: int = 1) -> None:
        super().__init__(message)
        self.strikes = strikes


class Declined(Failure):
    """A filter or the model refused this one request, which does not count against the server."""

    def __init__(self, message: str) -> None:
        super().__init__(message, 0)


class Overflow(Failure):
    """The messages do not fit in the context. Fewer may."""

    def __init__(self, context: int) -> None:
        super().__init__(f"This request cannot be cut to {context:,} tokens. Raise --context.", 0)


class CutOff(Failure):
    """The reply stopped before its end."""

    def __init__(self) -> None:
        super().__init__("The model's reply was cut off.")


STRIKES = 4
"""Four quick failures in a row, or two timeouts, or one that only the player can mend."""


class ErrorReply(Exception):
    """The server's own error, which may name a part of the request that it does not take."""

    def __init__(self, status: int, body: object, wait: float | None = None) -> None:
        self.status = status
        self.wait = wait
        """The seconds after which the server says that the request may work."""
        self.said = _message(body)
        self.details = body if isinstance(body, str) else json.dumps(body)

    @classmethod
    def in_body(cls, error: object) -> "ErrorReply":
        """An error that comes inside a reply whose status was 200."""
        code = error.get("code") if isinstance(error, dict) else None
        return cls(code if isinstance(code, int) and 400 <= code < 600 else 200, error)


def _message(body: object) -> str:
    for _ in range(3):
        if isinstance(body, list) and body:
            body = body[0]
        if isinstance(body, dict):
            body = body.get("error") or body.get("message") or body.get("detail") or body.get("msg")
    return body if isinstance(body, str) and not body.lstrip().startswith("<") else ""


def printable(text: str, limit: int = _SHOWN_CHARS) -> str:
    line = " ".join("".join(c if c.isprintable() else " " for c in text[: limit * 4]).split())
    return line if len(line) <= limit else f"{line[:limit]}…"


def is_final(error: ErrorReply) -> bool:
    """No other form of the request would fare better."""
    account = _BAD_KEY.search(error.details) or _NO_CREDIT.search(error.details)
    return error.status in (401, 402, 403) or bool(account) or _was_blocked(error)


def _was_blocked(error: ErrorReply) -> bool:
    """A 404 or a 422 may quote the request, whatever words it has."""
    return error.status not in (404, 422) and bool(_FILTERED_REQUEST.search(error.details))


def is_overflow(error: ErrorReply) -> bool:
    if error.status == 429:  # One request may be larger than a whole minute's allowance.
        return "request too large" in error.said.lower()
    return error.status == 413 or bool(_OVERFLOW.search(error.details))


def is_filtered(finish_reason: str) -> bool:
    return bool(_FILTERED_REPLY.search(finish_reason))


def explain(error: ErrorReply, endpoint: Endpoint, model: str) -> Failure:
    host, status = endpoint.host, error.status
    said = printable(endpoint.scrub(error.said))
    quoted = f' It said: "{said}"' if said else ""
    if status == 401 or _BAD_KEY.search(error.details):
        return Failure(_unauthorised(endpoint, status), STRIKES)
    if status == 402 and (error.wait is not None or "in_flight_budget" in error.details):
        return Failure(f"{host} asks for a wait, while earlier requests are paid for (402).")
    if status == 402 or _NO_CREDIT.search(error.details):
        return Failure(f"The account at {host} is out of credit ({status}).", STRIKES)
    if _was_blocked(error):
        return Declined(f"The content filter at {host} blocked the request.{quoted}")
    if status == 403:
        return Failure(f"{host} does not allow this key or this request (403).{quoted}", STRIKES)
    if status == 404:
        return Failure(
            f"{host} has no model '{model}', or the base URL is wrong (404). "
            f"`oracle doctor` lists its models.{quoted}",
            STRIKES,
        )
    if status == 429:
        return Failure(f"{host} is limiting the rate of requests (429).")
    if 300 <= status < 400:
        return Failure(
            f"{host} redirects elsewhere ({status}), and redirects are not followed. "
            "Give the final address as the base URL.",
            STRIKES,
        )
    verb = "refused the request" if 400 <= status < 500 else "reported an error"
    code = "" if status == 200 else f" ({status})"
    # By now a 400 has been tried in every form.
    return Failure(f"{host} {verb}{code}.{quoted}", STRIKES // 2 if status in (400, 422) else 1)


def _unauthorised(endpoint: Endpoint, status: int) -> str:
    if endpoint.key:
        return f"{endpoint.host} refused the key in {endpoint.key_variable} ({status})."
    wants = f"{endpoint.host} wants a key ({status})."
    if not endpoint.key_variable:
        return f"{wants} Give its address with --base-url, and the key in {OWN_KEY}."
    note = " OPENAI_API_KEY is sent only to OpenAI." * (endpoint.key_variable == OWN_KEY)
    return f"{wants} Set {endpoint.key_variable}.{note}"


def resting(endpoint: Endpoint, seconds: float) -> Failure:
    return Failure(f"{endpoint.host} asked for no requests for {math.ceil(seconds)} s more.", 0)


def declined(endpoint: Endpoint, reason: str) -> Declined:
    if said := printable(endpoint.scrub(reason)):
        return Declined(f'The model refused this request. It said: "{said}"')
    return Declined(f"The content filter at {endpoint.host} blocked the reply.")


def empty(endpoint: Endpoint) -> Failure:
    return Failure(
        f"The reply from {endpoint.host} was empty. Some servers do that when a request overflows "
        "their context: raise theirs, or lower --context.",
        STRIKES // 2,
    )


def thought_too_long() -> Failure:
    return Failure(
        "The model spent its whole reply on thinking. Lower --reasoning-effort or raise --context.",
        STRIKES // 2,
    )


def timed_out(endpoint: Endpoint) -> Failure:
    return Failure(
        f"The request to {endpoint.host} timed out after {endpoint.timeout:g} s. "
        "--timeout allows longer.",
        STRIKES // 2,
    )


def unreachable(endpoint: Endpoint) -> Failure:
    if endpoint.provider == LOCAL:
        return Failure("The built-in model stopped answering.", STRIKES // 2)
    advice = "Is the server running?" if endpoint.local else "Check the address and the network."
    return Failure(f"The connection to {endpoint.host} failed. {advice}", STRIKES // 2)


def not_a_chat_reply(endpoint: Endpoint) -> Failure:
    return Failure(
        f"{endpoint.host} sent something other than a chat reply. A base URL usually ends in /v1."
    )
