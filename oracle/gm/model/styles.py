"""How much a model is trusted with, when the player has not said."""

import re

from oracle.gm.local.catalog import LOCAL
from oracle.gm.model.endpoint import Endpoint
from oracle.gm.model.providers import PROVIDERS

_SIZE = re.compile(r"(?<![a-z\d.])(\d+(?:\.\d+)?)([bm])(?![a-z])", re.IGNORECASE)
_SMALL_BILLIONS = 14


def default_style(model: str, endpoint: Endpoint) -> str:
    """By the size in its name, as in "llama3.2:3b". With none, by where it runs."""
    preset = PROVIDERS.get(endpoint.provider)
    small = bool(preset and not preset.key_variable)
    if size := _SIZE.search(model):
        small = size[2] in "mM" or float(size[1]) <= _SMALL_BILLIONS
    if not small:
        return "full"
    return "prose" if endpoint.provider == LOCAL else "lean"
