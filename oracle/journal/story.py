"""The journal as markdown that reads as fiction."""

from oracle.journal.journal import Journal
from oracle.store import markdown


def render(journal: Journal) -> str:
    blocks = [f"# {markdown.escape(journal.title)}\n", markdown.prose(journal.premise)]
    for chapter in journal.chapters:
        if chapter.title:
            blocks.append(markdown.heading(chapter.title))
        for passage in chapter.passages:
            blocks += map(markdown.prose, passage.paragraphs)
            if passage.ends:
                blocks.append("\n*The End*\n")
    return "".join(blocks)
