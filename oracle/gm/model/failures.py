"""How a request can fail, in words that tell the player what to do."""

import json
import re

from oracle.gm.model.endpoint import Endpoint
from oracle.gm.model.providers import OWN_KEY

_SHOWN_CHARS = 200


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


def explain(error: ErrorReply, endpoint: Endpoint, model: str) -> Failure:
    host, status = endpoint.host, error.status
    said = printable(endpoint.scrub(error.said))
    quoted = f' It said: "{said}"' if said else ""
    if status == 401:
        return Failure(_unauthorised(endpoint), STRIKES)
    if status == 402 or (status == 429 and re.search("insufficient_quota", error.details)):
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
    return Failure(f"{host} {verb}" + f" ({status})" * (status != 200) + f".{quoted}")


def _unauthorised(endpoint: Endpoint) -> str:
    if endpoint.key:
        return f"{endpoint.host} refused the key in {endpoint.key_variable} (401)."
    wants = f"{endpoint.host} wants a key (401)."
    if not endpoint.key_variable:
        return f"{wants} Give its address with --base-url, and the key in {OWN_KEY}."
    note = " OPENAI_API_KEY is sent only to OpenAI." * (endpoint.key_variable == OWN_KEY)
    return f"{wants} Set {endpoint.key_variable}.{note}"


def timed_out(endpoint: Endpoint) -> Failure:
    return Failure(
        f"The request to {endpoint.host} timed out after {endpoint.timeout:g} s. "
        "--timeout allows longer.",
        STRIKES // 2,
    )


def unreachable(endpoint: Endpoint) -> Failure:
    advice = "Is the server running?" if endpoint.local else "Check the address and the network."
    return Failure(f"The connection to {endpoint.host} failed. {advice}", STRIKES // 2)


def not_a_chat_reply(endpoint: Endpoint) -> Failure:
    return Failure(
        f"{endpoint.host} sent something other than a chat reply. A base URL usually ends in /v1."
    )
