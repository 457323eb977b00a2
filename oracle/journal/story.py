"""The journal as markdown that reads as fiction."""

from oracle.journal.journal import Journal
from oracle.store import markdown


def render(journal: Journal) -> str:
    blocks = [f"# {markdown.escape(journal.title)}\n", markdown.prose(journal.premise)]
    for chapter in journal.chapters:
        if chapter.title:
            blocks.append(markdown.heading(chapter.title))
        blocks += [markdown.prose(p) for passage in chapter.passages for p in passage.paragraphs]
    return "".join(blocks)
