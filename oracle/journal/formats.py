"""The formats that a session can be exported in."""

from collections.abc import Sequence

from oracle.engine.errors import Refusal
from oracle.engine.names import listed
from oracle.engine.ruleset import AnyRuleset
from oracle.engine.world import AnyWorld
from oracle.journal import bbcode, page, story
from oracle.journal.chapters import last_turns
from oracle.journal.journal import compile_journal
from oracle.store import pages
from oracle.store.history import Played
from oracle.store.log import Record

ENDINGS = {"markdown": ".md", "story": "-story.md", "html": ".html", "bbcode": ".txt"}
"""How the name of a download ends."""
_RENDERERS = {"story": story.render, "html": page.render, "bbcode": bbcode.render}


def export(
    ruleset: AnyRuleset,
    header: Record,
    title: str,
    turns: Sequence[Played],
    world: AnyWorld,
    form: str,
    last: int | None = None,
) -> str:
    if form not in ENDINGS:
        raise Refusal(f"There is no format '{form}'. Choose {listed(ENDINGS, 'or')}.")
    start = last_turns(ruleset, turns, last)
    if form == "markdown":
        return pages.clean(ruleset, header, turns[start:])
    return _RENDERERS[form](compile_journal(ruleset, header, title, turns, world, start))
