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


class Failure(Exception):
    """No usable reply came. `strikes` is how far it counts toward giving up on the server."""

    def __init__(self, message: str, strikes: int = 1) -> None:
        super().__init__(message)
        self.strikes = strikes


STRIKES = 4
"""Four quick failures in a row, or two timeouts, or one that only the player can mend."""


class ErrorReply(Exception):
    """The server's own error, which may name a part of the request that it does not take."""

    def __init__(self, status: int, body: object) -> None:
        self.status = status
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


def is_about_the_account(error: ErrorReply) -> bool:
    said = error.details
    return error.status in (401, 402) or bool(_BAD_KEY.search(said) or _NO_CREDIT.search(said))


def explain(error: ErrorReply, endpoint: Endpoint, model: str) -> Failure:
    host, status = endpoint.host, error.status
    said = printable(endpoint.scrub(error.said))
    quoted = f' It said: "{said}"' if said else ""
    if status == 401 or _BAD_KEY.search(error.details):
        return Failure(_unauthorised(endpoint, status), STRIKES)
    if status == 402 or _NO_CREDIT.search(error.details):
        return Failure(f"The account at {host} is out of credit ({status}).", STRIKES)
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


def declined(endpoint: Endpoint, reason: str) -> Failure:
    """It is about this one request, so it does not count against the server."""
    if said := printable(endpoint.scrub(reason)):
        return Failure(f'The model refused this request. It said: "{said}"', 0)
    return Failure(f"The content filter at {endpoint.host} blocked the reply.", 0)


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
