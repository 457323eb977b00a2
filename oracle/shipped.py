"""Where the rules and prompts that come with the program are."""

from pathlib import Path

_PACKAGE = Path(__file__).parent
# A wheel holds them inside the package; a checkout holds them beside it.
_ROOT = _PACKAGE if (_PACKAGE / "rules").is_dir() else _PACKAGE.parent

RULES = _ROOT / "rules"
PROMPTS = _ROOT / "prompts"
