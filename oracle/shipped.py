"""Where the rules and prompts that come with the program are."""

from functools import cache
from pathlib import Path
from typing import Any

import tomli

_PACKAGE = Path(__file__).parent
# A wheel holds them inside the package; a checkout holds them beside it.
_ROOT = _PACKAGE if (_PACKAGE / "rules").is_dir() else _PACKAGE.parent

RULES = _ROOT / "rules"
PROMPTS = _ROOT / "prompts"


@cache
def read_folder(name: str) -> dict[str, Any]:
    """The TOML files of one folder of `rules/`, as one table. Those of one name are joined."""
    merged: dict[str, Any] = {}
    for path in sorted((RULES / name).glob("*.toml")):
        for key, value in tomli.loads(path.read_text(encoding="utf-8")).items():
            merged[key] = _joined(merged[key], value) if key in merged else value
    return merged


def _joined(one: Any, other: Any) -> Any:
    return one | other if isinstance(one, dict) else one + other
