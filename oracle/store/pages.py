"""A session's history as pages of markdown."""

from collections.abc import Sequence

from oracle.engine.ruleset import AnyRuleset
from oracle.engine.telling import Line
from oracle.store import markdown
from oracle.store.history import Played
from oracle.store.loading import Change
from oracle.store.log import Record
from oracle.store.transcript import Edit


def title_page(header: Record) -> str:
    fields = {
        "title": header["title"],
        "ruleset": header["rules"]["ruleset"],
        "created": header["created"],
        "tags": ["oracle"],
    }
    return markdown.front_matter(fields)


def mechanics(ruleset: AnyRuleset, played: Played) -> str:
    return markdown.mechanics(ruleset.account(played.events))


def clean(
    ruleset: AnyRuleset, header: Record, turns: Sequence[Played], last: int | None = None
) -> str:
    """The transcript, or as many of its last turns as make `last` letters."""
    pages, length = [], 0
    for played in reversed(turns):
        pages.append(mechanics(ruleset, played) + markdown.prose(played.prose))
        length += len(pages[-1])
        if last is not None and length >= last:
            break
    else:
        pages.append(title_page(header))
    return "".join(reversed(pages))


def edit_for(ruleset: AnyRuleset, change: Change) -> Edit:
    old = markdown.prose(change.prose)
    if change.record == "turn":
        return Edit(mechanics(ruleset, change.played))
    if change.record == "prose":
        return Edit(markdown.prose(change.new_prose), old, _note("retold:"))
    secret = any(event.hidden for event in change.played.events)
    undone = "undone" if secret else f"undone: {change.played.text[:200]}"
    return Edit("", mechanics(ruleset, change.played) + old, _note(undone))


def _note(text: str) -> str:
    return markdown.mechanics([Line("note", text)])
