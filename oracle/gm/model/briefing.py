"""A brief as tagged text, cut to fit. Whatever a player or a file wrote is data here."""

import json
import re
from collections.abc import Iterable, Sequence
from functools import lru_cache

from oracle.gm.model.budget import clip, each_of, first_of, shares, tokens
from oracle.gm.protocol import Brief, NarrationPreferences

_TAG_OPENING = re.compile(r"<(?=\s*/|[A-Za-z|!｜])")
_UNSENDABLE = re.compile(r"[\x00-\x08\x0e-\x1f\x7f\ud800-\udfff]")
_SENTENCE_END = re.compile(r"(?<=[.!?])\s+|(?<=[。！？])")
_TAG_TOKENS = 18


def data(text: str) -> str:
    """One line that can close no tag of ours and spell no chat template's marker."""
    return " ".join(_TAG_OPENING.sub("‹", _UNSENDABLE.sub("", text)).split())


def tagged(tag: str, lines: Iterable[str]) -> str:
    body = "\n".join(lines)
    return f"<{tag}>\n{body}\n</{tag}>" if body else ""


def wishes(preferences: NarrationPreferences) -> str:
    lines = {
        "Tone": data(preferences.tone),
        "Write prose in": data(preferences.language),
        "Never include, even in passing": data("; ".join(preferences.lines)),
        "Keep off the page, and cut away from": data("; ".join(preferences.veils)),
    }
    return "\n".join(f"{label}: {wish}" for label, wish in lines.items() if wish)


def world(brief: Brief, room: int) -> str:
    """The part that seldom changes, so that a server can keep it cached."""
    return _world(brief.premise, brief.party, room)


@lru_cache(maxsize=2)
def _world(premise: str, party: tuple[str, ...], room: int) -> str:
    premise, sheets = data(premise), [data(sheet) for sheet in party]
    needs = [tokens(premise), sum(map(tokens, sheets))]
    for_premise, for_party = shares(needs, room - 2 * _TAG_TOKENS)
    return _joined(
        tagged("premise", [clip(premise, for_premise)]),
        tagged("party", each_of(sheets, for_party)),
    )


def lost_lore(brief: Brief, sent: str, text: str) -> list[str]:
    """Sentences cut from the premise and the sheets that bear on `text`, the likeliest first."""
    lost = _lost((brief.premise, *brief.party), sent)
    scores = dict.fromkeys(lost, 0.0)
    for term in _terms(text[-1000:]):
        holders = [sentence for sentence, terms in lost.items() if term in terms]
        for sentence in holders if len(holders) <= 5 else ():
            scores[sentence] += 1 / len(holders)
    return sorted(filter(scores.get, scores), key=scores.__getitem__, reverse=True)[:3]


@lru_cache(maxsize=2)
def _lost(lore: tuple[str, ...], sent: str) -> dict[str, set[str]]:
    sentences = (sentence for part in lore for sentence in _SENTENCE_END.split(data(part)))
    return {sentence: _terms(sentence) for sentence in sentences if sentence not in sent}


def context(brief: Brief, lore: Sequence[str], room: int, *, rulings: bool) -> str:
    """The part that changes. Each section has its own share, so none crowds out the others."""
    precedents = [
        f"{actor}: {text} -> {json.dumps(dict(ruling), ensure_ascii=False, default=str)}"
        for actor, text, ruling in (brief.precedents[-5:] if rulings else ())
    ]
    wanted = {
        "secrets": brief.secrets,
        "remembered": (*brief.recalled, *lore),
        "rulings_the_player_chose": precedents[::-1],
        "recently": brief.recent[::-1],
        "now": brief.situation,
    }
    sections = {tag: [data(line) for line in lines] for tag, lines in wanted.items() if lines}
    needs = [sum(map(tokens, lines)) + _TAG_TOKENS for lines in sections.values()]
    blocks = []
    for (tag, lines), share in zip(sections.items(), shares(needs, room), strict=True):
        kept = first_of(lines, share - _TAG_TOKENS)
        blocks.append(tagged(tag, kept[::-1] if tag == "recently" else kept))
    return _joined(*blocks)


def with_background(context: str, brief: Brief, room: int) -> str:
    """Fill what is left of `room` with the rest of the story. It changes least, so it leads."""
    rest = [line for line in map(data, brief.background()) if line not in context]
    kept = first_of(rest, room - tokens(context) - _TAG_TOKENS)
    return _joined(tagged("earlier", kept[::-1]), context)


def _terms(text: str) -> set[str]:
    return set(re.findall(r"\w{4,}", text.casefold()))


def _joined(*blocks: str) -> str:
    return "\n".join(filter(None, blocks))
