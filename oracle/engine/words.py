"""The words after a slash command."""

import re
from collections.abc import Collection, Iterable, Sequence

from oracle.engine import limits
from oracle.engine.errors import Refusal
from oracle.engine.names import find, hint, match
from oracle.engine.patterns import lazy_regex
from oracle.engine.world import AnyWorld

# Not shlex: an apostrophe in a name, or a backslash, is just text.
_WORD = lazy_regex(r"""(?:(?:^|(?<=[\s=]))(?:"[^"]*"|'[^']*'(?!\w))|\S)+""")


def split(text: str) -> list[str]:
    """Words, where quotes hold several together: `skill="Ancient Lore"` is one."""
    words = _WORD.findall(text.replace("“", '"').replace("”", '"'))
    return [re.sub(r"""^(\w+=)?(["'])(.*)\2$""", r"\1\3", word) for word in words]


def commas(values: Iterable[str]) -> list[str]:
    """The items of flags that may be repeated, or hold several with commas between."""
    return [part.strip() for value in values for part in value.split(",") if part.strip()]


def options(
    words: Sequence[str], keys: Collection[str], flags: Collection[str] = ()
) -> dict[str, str]:
    """`key=value` words and bare flags. A value may run on unquoted: `target=cave horror`."""
    found: dict[str, str] = {}
    open_key = None
    for word in words:
        key, equals, value = word.partition("=")
        if equals:
            open_key = match(key, keys, "option")
            found[open_key] = value
        elif word.lower() in flags:
            found[word.lower()], open_key = "yes", None
        elif open_key:
            found[open_key] += f" {word}"
        else:
            choices = [*(f"{key}=" for key in keys), *flags]
            raise Refusal(f"'{word[:60]}' is not understood here.{hint(word, choices)}")
    return found


def leading(text: str, names: Iterable[str]) -> tuple[str, str] | None:
    """The name that opens `text`, which may be several words, and the rest as typed."""
    choices = list(names)
    words = list(_WORD.finditer(text))[:8]
    for prefix in (False, True):
        for last in words[:1] if prefix else reversed(words):
            typed = text[: last.end()].strip().strip("\"'“”").rstrip(":,")
            if name := find(typed, choices, prefix=prefix):
                return name, text[last.end() :].strip()
    return None


def who_and_rest(world: AnyWorld, text: str) -> tuple[str, str]:
    names = [character.name for character in world.party]
    return leading(text, names) or (match(next(iter(split(text)), ""), names, "character"), "")


def whole(text: str, what: str, low: int = 0, high: int = limits.STAT) -> int:
    typed = text.strip().replace("−", "-")
    if not re.fullmatch(r"[+-]?[0-9]{1,12}", typed) or not low <= int(typed) <= high:
        raise Refusal(f"{what} must be a whole number from {low:,} to {high:,}, not '{text[:30]}'.")
    return int(typed)


def short_name(text: str, what: str) -> str:
    name = " ".join(text.split())
    if not name:
        raise Refusal(f"Name the {what}.")
    if len(name) > limits.NAME_CHARS:
        raise Refusal(f"The {what} has over {limits.NAME_CHARS} characters in its name.")
    return name
