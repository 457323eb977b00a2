"""Where requests go, and the one key that may go with them."""

import os
import re
from contextlib import suppress
from dataclasses import field
from ipaddress import ip_address
from urllib.parse import urlsplit

from oracle.engine.errors import Refusal
from oracle.engine.record import record
from oracle.gm.local.catalog import LOCAL
from oracle.gm.model.providers import OWN_KEY, PROVIDERS
from oracle.gm.model.settings import ModelSettings

_TELLING_PART = 8
"""This many characters of a key are too many to show."""
_HOSTED_CONTEXT, _OWN_CONTEXT = 32_768, 4096
_HOME_DOMAINS = (".local", ".lan", ".home", ".home.arpa", ".internal", ".localhost", ".ts.net")


@record
class Endpoint:
    url: str
    provider: str
    """A preset's name, or "" for a server that is known only by its address."""
    key_variable: str
    key: str = field(repr=False)
    local: bool
    hosted: bool
    """It is a service on the internet, and not a computer of the player's."""
    timeout: float
    context: int
    """The player's choice, or the least that such a server has."""

    @property
    def host(self) -> str:
        return "the built-in model" if self.provider == LOCAL else urlsplit(self.url).netloc

    @property
    def api(self) -> str:
        """The module that speaks to it. Each is slow to import, so only that one is."""
        return f"oracle.gm.model.{'anthropic' if self.provider == 'anthropic' else 'openai'}_api"

    def scrub(self, text: str) -> str:
        """`text` without the key, which servers quote in their errors, whole or in part."""
        size = _TELLING_PART
        if len(self.key) < size:
            return text  # A stand-in such as "x" or "ollama" is no secret.
        parts = {self.key[at : at + size] for at in range(len(self.key) - size + 1)}
        text = text.replace(self.key, "[key]")
        if not any(part in text for part in parts):
            return text
        return re.sub(r"[\w*+/=-]+", lambda w: _hidden(w[0], parts), text)


def _hidden(word: str, parts: set[str]) -> str:
    # A key made of words must not take "standing" out of the story.
    return "[key]" if not word.isalpha() and any(part in word for part in parts) else word


def resolve(settings: ModelSettings) -> Endpoint:
    if settings.provider == LOCAL:
        timeout, context = settings.timeout or 300, settings.context or _OWN_CONTEXT
        return Endpoint("", LOCAL, "", "", True, False, timeout, context)
    url = settings.base_url or PROVIDERS[settings.provider or "openai"].url
    url = url.rstrip("/").removesuffix("/chat/completions")
    if settings.provider == "anthropic":
        url = url.removesuffix("/messages").removesuffix("/v1") + "/v1"
    owner = next((p for p in PROVIDERS.values() if p.url and _serves(p.url, url)), None)
    if owner and not urlsplit(url).path:
        url += urlsplit(owner.url).path
    variable = owner.key_variable if owner else ""
    if not variable and settings.base_url and not settings.keyless:
        variable = OWN_KEY
    key = os.environ.get(variable, "").strip() if variable else ""
    if not re.fullmatch(r"[!-~]*", key):
        raise Refusal(f"{variable} holds a space or a character that no key has.")
    host, preset = urlsplit(url).hostname or "", PROVIDERS.get(settings.provider or "", owner)
    hosted = bool(preset.key_variable) if preset else _is_on_the_internet(host)
    return Endpoint(
        url=url,
        provider=settings.provider or (owner.name if owner else ""),
        key_variable=variable,
        key=key,
        local=_is_local(host),
        hosted=hosted,
        timeout=settings.timeout or (60 if hosted else 120),
        context=settings.context or (_HOSTED_CONTEXT if hosted else _OWN_CONTEXT),
    )


def _serves(preset: str, url: str) -> bool:
    """Whether `url` is at the preset's server. A key follows the address, never `--provider`."""
    ours, theirs = urlsplit(preset), urlsplit(url)
    host = (theirs.hostname or "").replace("localhost", "127.0.0.1")
    same_host = host == ours.hostname or host.endswith(f".{ours.hostname}")
    return same_host and (ours.scheme, ours.port or 443) == (theirs.scheme, theirs.port or 443)


def _is_on_the_internet(host: str) -> bool:
    with suppress(ValueError):
        return ip_address(host).is_global
    return "." in host and not host.endswith(_HOME_DOMAINS)


def _is_local(host: str) -> bool:
    with suppress(ValueError):
        return ip_address(host).is_loopback
    return host == "localhost"
