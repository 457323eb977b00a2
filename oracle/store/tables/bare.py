"""Lines with no numbers or headings, which may be a table, or have a title, or be no table."""

import re
from collections.abc import Sequence
from statistics import median

from oracle.store.tables.dice import die_in
from oracle.store.tables.draft import Draft

COULD_BE_PREMISE = (
    "could be a premise, to give with --premise. As a table it has a result on each line, and "
    "numbering them says so"
)
_FEW = 6
_ENDED = re.compile(r"[.!?…。][\"'”’)*_]*$")
_TWO_SENTENCES = re.compile(r"\w[.!?][\"”]? [A-Z]")
_SAYS_TITLE = re.compile(r"(?:^(?:random|list of|table)\b|\b(?:table|list|generator)$)", re.I)
_MAY_BE_TITLE = re.compile(
    r"\b(?:names?|encounters?|rumou?rs?|events?|hooks?|omens?|loot|weather|complications?"
    r"|trinkets?|npcs?|quirks?|traits|items|monsters|results|finds|treasures)$",
    re.IGNORECASE,
)


def _is_prose(lines: Sequence[str]) -> bool:
    """A few sentences, or paragraphs, or text that was wrapped in mid-sentence."""
    ended = [bool(_ENDED.search(line)) for line in lines]
    if not lines or median(len(line.split()) for line in lines) < (3 if all(ended) else 5):
        return False
    paragraphs = sum(bool(_TWO_SENTENCES.search(line)) for line in lines) * 2 > len(lines)
    wrapped = any(ended) and sum(line[:1].islower() for line in lines) * 3 > len(lines)
    return len(lines) <= _FEW or paragraphs or wrapped


def settle(draft: Draft, stem: str, *, may_be_premise: bool) -> None:
    """Take a first row that is plainly a title for one, and name whatever stays in doubt."""
    first, *rest = texts = [entry.cells[0] for entry in draft.entries]
    if not (draft.name or any(draft.heads)) and len(rest) > 1 and _is_short(first):
        unlike = all(len(text.split()) > max(len(first.split()), 3) for text in rest)
        unlike = unlike or (first.isupper() and not any(map(str.isupper, rest)))
        is_stem = _letters(first) == _letters(stem)
        named = is_stem or bool(_MAY_BE_TITLE.search(first))
        counted = die_in(first).removeprefix("1") == f"d{len(rest)}"
        if _SAYS_TITLE.search(first) or counted or first[0] == "#" or (named and unlike):
            draft.name, texts = first.strip("#: "), rest
            del draft.entries[0]
        elif named or unlike:
            doubt = f"takes '{first}' for a result. If it is a title, put an empty line under it"
            draft.faults.append((draft.line, doubt))
    if may_be_premise and not die_in(draft.name) and _is_prose(texts):
        draft.faults.append((draft.line, COULD_BE_PREMISE))


def _is_short(text: str) -> bool:
    return 0 < len(text.split()) <= 6 and len(text) <= 80 and not _ENDED.search(text)


def _letters(text: str) -> str:
    return re.sub(r"[\W_]", "", text.casefold())
