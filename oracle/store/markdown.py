"""A turn as markdown: prose as prose, and the mechanics in fenced blocks of Lonelog symbols."""

import json
import re
from collections.abc import Iterable, Mapping
from itertools import groupby

from oracle.engine.patterns import lazy_regex
from oracle.engine.telling import Line, printable

# What markdown, GitHub or Obsidian would act on anywhere in a line. "2 * 3" and "#2" are safe.
_INLINE = lazy_regex(
    r"[\\`\[]|<(?! )|&(?=#?\w+;)|(?<![^ ])\*(?! )|(?<=[^ ])\*|(?<![^\W_])_|_(?![^\W_])"
    r"|(?<!\w)#(?![0-9]+\b)|%(?=%)|=(?==)|(?<!\w):(?=[a-z+-][\w+-]*:)|\^(?=[\w-]+$)"
)
# These mean nothing alone: a table needs two lines, and maths or a strike two signs.
_PAIRED = {"|": "\n", "$": "$", "~": "~"}
_OPENING = lazy_regex(r"^([0-9]*)((?<=[0-9])[.)](?=\s|$)|(?<![0-9])(?:[-+*>=]|:(?=-)))")


def escape(text: str) -> str:
    """Text that renders as it was typed."""
    text = printable(text).strip()
    lines = (_INLINE.sub(r"\\\g<0>", line.strip()) for line in text.split("\n"))
    escaped = "\n".join(_OPENING.sub(r"\1\\\2", line) for line in lines)
    for sign, partner in _PAIRED.items():
        if partner in text.replace(sign, "", 1):
            escaped = escaped.replace(sign, f"\\{sign}")
    return escaped


def front_matter(fields: Mapping[str, object]) -> str:
    # A JSON string or list is YAML too, once what YAML takes for a line break is gone.
    rows = (f"{key}: {printable(json.dumps(v, ensure_ascii=False))}\n" for key, v in fields.items())
    return f"---\n{''.join(rows)}---\n"


def heading(text: str) -> str:
    return "\n## " + escape(text.replace("\n", " ")) + "\n"


def prose(text: str) -> str:
    escaped = escape(text) if text else ""
    return escaped and f"\n{escaped}\n"


def mechanics(lines: Iterable[Line]) -> str:
    blocks = []
    for plain, run in groupby(lines, key=lambda line: line.mark in ("#", ">")):
        if plain:
            blocks += [heading(text) if mark == "#" else prose(text) for mark, text in run]
        else:
            body = "\n".join(map(lonelog, run))
            fence = "`" * max([3, *(len(ticks) + 1 for ticks in re.findall("`+", body))])
            blocks.append(f"\n{fence}\n{body}\n{fence}\n")
    return "".join(blocks)


def lonelog(line: Line) -> str:
    text = printable(line.text)
    return {"@": f"@{text}", "note": f"({text})"}.get(line.mark, f"{line.mark} {text}")
