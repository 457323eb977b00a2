"""The journal as a forum post: the story, the dice in spoilers, and how things now stand."""

import re
from collections.abc import Iterable

from oracle.engine.telling import printable
from oracle.engine.views import Gauge
from oracle.journal.journal import Journal
from oracle.store.markdown import lonelog


def escape(text: str) -> str:
    """Forums share no escape, but none of them reads a tag that has a zero-width space in it."""
    return re.sub(r"\[(?!\d)", "[\u200b", printable(text))


def render(journal: Journal) -> str:
    blocks = [f"[i]{escape(journal.premise)}[/i]"] if journal.premise else []
    for chapter in journal.chapters:
        if chapter.title:
            blocks.append(f"[b]{escape(chapter.title)}[/b]")
        for passage in chapter.passages:
            blocks += map(escape, passage.paragraphs)
            if passage.ends:
                blocks.append("[i]The End[/i]")
        if lines := [lonelog(line) for passage in chapter.passages for line in passage.mechanics]:
            body = escape("\n".join(lines))
            blocks.append(f"[spoiler=Mechanics][code]{body}[/code][/spoiler]")
    sides = {"Party": journal.status.party, "Foes": journal.status.foes}
    rows = [f"[b]{name}:[/b] {escape(_gauges(side))}" for name, side in sides.items() if side]
    return "\n\n".join(filter(None, (*blocks, "\n".join(rows)))) + "\n"


def _gauges(gauges: Iterable[Gauge]) -> str:
    return ", ".join(
        f"{g.name} {g.now:g}/{g.most:g}" + (f" ({g.note})" if g.note else "") for g in gauges
    )
