"""Which model plays, and where it is served."""

import math
from pathlib import Path
from urllib.parse import urlsplit

from oracle.engine.errors import Refusal
from oracle.engine.limits import NAME_CHARS
from oracle.engine.names import hint
from oracle.engine.record import record
from oracle.gm.local import catalog
from oracle.gm.model.providers import OWN_KEY, PROVIDERS

STYLES = ("full", "lean", "prose")
EFFORTS = ("none", "minimal", "low", "medium", "high", "xhigh", "max")
MIN_CONTEXT = 1024
MAX_TIMEOUT = 3600


@record
class ModelSettings:
    """The player's choices; None leaves one to its default. Keys are never among them."""

    model: str
    base_url: str | None = None
    provider: str | None = None
    timeout: float | None = None
    """Seconds for one whole request."""
    context: int | None = None
    """Tokens for one request and its reply."""
    style: str | None = None
    prompts: Path | None = None
    """A folder of templates that override the shipped ones."""
    cache: Path | None = None
    """A folder in which to remember what a server refused, and to keep downloaded models."""
    reasoning_effort: str | None = None
    judge: str | None = None
    """A model on the same server, "same" or "none". In full style the default is "same"."""
    keyless: bool = False
    """The key for a server of the player's own is not meant for this one."""

    @property
    def label(self) -> str:
        """The model's name, without the folders of a file."""
        return Path(self.model).name if self.provider == catalog.LOCAL else self.model

    def __post_init__(self) -> None:
        if self.provider == catalog.LOCAL:
            object.__setattr__(self, "model", self.model or catalog.DEFAULT)
            catalog.check_name(self.model)
            if self.base_url:
                raise Refusal("--provider local runs the model here, so it takes no base URL.")
        else:
            _check_model(self.model)
        if self.judge is not None:
            _check_model(self.judge)
            if self.provider == catalog.LOCAL and self.judge not in ("same", "none", self.model):
                raise Refusal("The built-in model can be judged only by itself: --judge same.")
        _check_choice(self.reasoning_effort, "reasoning effort", EFFORTS)
        _check_choice(self.provider, "provider", tuple(PROVIDERS))
        _check_choice(self.style, "style", STYLES)
        if self.base_url is not None:
            _check_url(self.base_url)
        if self.timeout is not None and not _within(self.timeout, 0.001, MAX_TIMEOUT):
            raise Refusal(f"The timeout is a number of seconds above 0, at most {MAX_TIMEOUT}.")
        if self.context is not None and not (
            isinstance(self.context, int) and _within(self.context, MIN_CONTEXT, math.inf)
        ):
            raise Refusal(f"The context is a whole number of tokens, at least {MIN_CONTEXT}.")
        if self.prompts is not None and not self.prompts.is_dir():
            raise Refusal(f"There is no folder of prompts at {self.prompts}.")


def _within(value: object, least: float, most: float) -> bool:
    return isinstance(value, int | float) and not isinstance(value, bool) and least <= value <= most


def _check_model(name: object) -> None:
    if not (isinstance(name, str) and name.strip() and name.isprintable()):
        raise Refusal("Name the model as its server lists it.")
    if len(name) > NAME_CHARS:
        raise Refusal(f"A model's name has at most {NAME_CHARS} characters.")


def _check_choice(value: object, what: str, choices: tuple[str, ...]) -> None:
    if value is not None and value not in choices:
        raise Refusal(f"There is no {what} '{str(value)[:60]}'.{hint(str(value), choices)}")


def _check_url(url: object) -> None:
    # No message repeats the address, since a bad one may hold a key.
    malformed = Refusal("The base URL must look like http://localhost:8000/v1.")
    if not isinstance(url, str) or not url.isprintable() or " " in url:
        raise malformed
    try:
        parts = urlsplit(url)
        if parts.scheme not in ("http", "https") or not parts.hostname or parts.port == 0:
            raise malformed
    except ValueError:
        raise malformed from None
    if "@" in parts.netloc or parts.query or parts.fragment:
        raise Refusal(f"The base URL cannot hold a password or a query. A key goes in {OWN_KEY}.")
