"""A turn as markdown: prose as prose, and the mechanics in fenced blocks of Lonelog symbols."""

import json
import re
from collections.abc import Iterable, Mapping
from itertools import groupby

from oracle.engine.telling import Line, printable

# What markdown, GitHub or Obsidian would act on anywhere in a line, and then only at its start.
_INLINE = re.compile(r"[\\`*\[\]<|~$^]|&(?=#?\w+;)|(?<!\w)_|_(?!\w)|#|%(?=%)|=(?==)|:(?=\w+:)")
_OPENING = re.compile(r"^([0-9]*)((?<=[0-9])[.)](?= |$)|(?<![0-9])[-+>=])")


def escape(text: str) -> str:
    """Text that renders as it was typed."""
    lines = (_INLINE.sub(r"\\\g<0>", line.strip()) for line in printable(text).split("\n"))
    return "\n".join(_OPENING.sub(r"\1\\\2", line) for line in lines)


def front_matter(fields: Mapping[str, object]) -> str:
    # A JSON string or list is YAML too, once what YAML takes for a line break is gone.
    rows = (f"{key}: {printable(json.dumps(v, ensure_ascii=False))}\n" for key, v in fields.items())
    return f"---\n{''.join(rows)}---\n"


def prose(text: str) -> str:
    return f"\n{escape(text)}\n" if text.strip() else ""


def mechanics(lines: Iterable[Line]) -> str:
    blocks = []
    for plain, run in groupby(lines, key=lambda line: line.mark in ("#", ">")):
        if plain:
            blocks += [f"\n## {escape(t)}\n" if mark == "#" else prose(t) for mark, t in run]
        else:
            body = "\n".join(map(lonelog, run))
            fence = "`" * max(3, *(len(ticks) + 1 for ticks in re.findall("`*", body)))
            blocks.append(f"\n{fence}\n{body}\n{fence}\n")
    return "".join(blocks)


def lonelog(line: Line) -> str:
    text = printable(line.text)
    return {"@": f"@{text}", "note": f"({text})"}.get(line.mark, f"{line.mark} {text}")
