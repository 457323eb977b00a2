"""Fitting text into a number of tokens, with no tokenizer to ask.

The estimate errs high, since some servers cut a long prompt without a word.
"""

import math
import re
from collections.abc import Sequence
from functools import lru_cache

_WORD = re.compile(r"[A-Za-z]+")
_COMMON = frozenset(
    {"the", "and", "of", "to", "that", "with", "it", "or", "for", "are", "you", "they", "not"}
    | {"what", "who", "his", "her", "their", "from", "has", "one", "this", "but", "if", "is"}
)
_LONGEST_WORD = 14
_CUT = " […]"
_SCRAP = 12
"""Fewer tokens than this say nothing."""


def tokens(text: str) -> int:
    return sum(_line_tokens(line) + 1 for line in text.split("\n")) if text else 0


@lru_cache(maxsize=1024)  # Most lines of a request were in the last one too.
def _line_tokens(line: str) -> int:
    """Tokenizers know English words best, and may spend a token on each byte of anything else."""
    words = _WORD.findall(line)
    english = sum(word.lower() in _COMMON for word in words) * 10 >= len(words)
    letters = 3.2 if english else 2.0
    spelled = sum(max(1, len(w) / letters) if len(w) <= _LONGEST_WORD else len(w) for w in words)
    rest = len(line.encode(errors="replace")) - sum(map(len, words))
    joined_spaces = len(re.findall(r" [A-Za-z]", line))
    return math.ceil(spelled) + rest - joined_spaces


def clip(text: str, room: int) -> str:
    """As much of the start of `text` as fits."""
    if len(text) <= room * 5 and tokens(text) <= room:
        return text
    kept = text[: max(room, 0) * 5]
    while kept and (cost := tokens(kept + _CUT)) > room:
        kept = kept[: min(len(kept) * room // cost, len(kept) - 1)]
    return kept + _CUT if kept else ""


def clip_middle(text: str, room: int) -> str:
    """Both ends of `text`: a long line ends with the deed, and a long fight with its outcome."""
    if tokens(text) <= room:
        return text
    return f"{clip(text, room // 3)} {clip(text[::-1], room // 2)[::-1].removeprefix(_CUT[::-1])}"


def shares(needs: Sequence[int], room: int) -> list[int]:
    """Divide `room` evenly, passing what one does not need to the others."""
    given = [0] * len(needs)
    for done, index in enumerate(sorted(range(len(needs)), key=needs.__getitem__)):
        given[index] = min(needs[index], max(room, 0) // (len(needs) - done))
        room -= given[index]
    return given


def each_of(lines: Sequence[str], room: int) -> list[str]:
    """The start of every line, so that one long backstory does not push out another sheet."""
    lines = lines[: room // _SCRAP]
    rooms = shares([tokens(line) for line in lines], room)
    return [kept for kept in map(clip, lines, rooms) if kept]


def first_of(lines: Sequence[str], room: int) -> list[str]:
    """The first lines that fit. A long one is cut, so that it leaves room for the next."""
    from langchain_core.messages import HumanMessage, trim_messages

    if sum(map(tokens, lines)) <= max(room, 0):
        return list(lines)
    longest = max(room // min(len(lines), 2), _SCRAP)
    messages = [HumanMessage(clip(line, longest)) for line in lines[: max(room, 0) // 2]]
    kept = trim_messages(
        messages,
        max_tokens=room,
        token_counter=lambda some: sum(tokens(message.text) for message in some),
        strategy="first",
    )
    return [message.text for message in kept]
