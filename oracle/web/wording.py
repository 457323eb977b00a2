"""Commands as a player would say them, for a page on which nobody need type one."""

import re

from oracle.engine.names import capital
from oracle.engine.story_state import Story

_VERBS = {
    "go": "go to",
    "look": "look at",
    "talk": "talk to",
    "rest short": "rest a while",
    "rest night": "rest for the night",
    "rest haven": "rest in a haven",
    "advance": "an advance for",
    "next": "what happens next?",
    "round": "fight the round",
    "recap": "the story so far",
    "travel": "travel to",
    "auto": "fight on",
    "table": "draw from",
    "try": "",
    "parley": "",
}
_NAMED = {
    **dict.fromkeys(("correct", "set", "track", "forget"), "A correction"),
    **dict.fromkeys(("npc", "fact", "faction", "clock", "plan", "thread"), "For the record"),
    "answer": "Your answer",
    "note": "A note",
}
"""What these change is shown beside them, so their own words are not."""
_NEEDS_NO_ARTICLE = re.compile(
    r"(?:the|an?|his|her|their|its|my|our|your|this|that|last|next|who\w*|what|where|when|why|how)\b"
    r"|(?:\w+sel(?:f|ves)|life|sleep|time|advice|gossip|money|work|home|business|magic|death)$"
)


def in_words(line: str) -> str:
    """`/go Mill` as "Go to Mill". A line that is no command is left as it is."""
    if not line.startswith("/"):
        return line
    command = line[1:]
    name, _, rest = command.partition(" ")
    if rest and name in _NAMED:
        return _NAMED[name]
    for verb, words in _VERBS.items():
        stands_alone = not words.endswith((" to", " at", " for", " from"))
        if command.startswith(f"{verb} ") or (command == verb and stands_alone and words):
            return capital(f"{words}{command.removeprefix(verb)}".strip())
    return capital(command)


def without_commands(notice: str) -> str:
    """What Hint and Undo say, in the words of the page's buttons."""
    for lead in ("Try: ", "Undone: "):
        if notice.startswith(lead):
            lines = notice.removeprefix(lead).split(", then ")
            if lines[0].startswith("/accept"):
                return "Undone."
            first, *rest = map(in_words, lines)
            return lead + ", then ".join([first, *(each[:1].lower() + each[1:] for each in rest)])
    return notice.replace("/hint again says", "Another hint says")


def with_its_article(label: str, story: Story) -> str:
    """An author's topic is a bare keyword, so "Ask Joss about mules" gains its "the"."""
    asking, about, topic = label.partition(" about ")
    if not (story.quest and about and asking.startswith(("Ask ", "Press "))):
        return label
    is_a_name = topic[:1].isupper() and not _takes_the(topic, story)
    if is_a_name or _NEEDS_NO_ARTICLE.match(topic):
        return label
    return f"{asking} about the {topic}"


def _takes_the(topic: str, story: Story) -> bool:
    """Whether the adventure's own prose puts "the" before it, as with "the Baron"."""
    adventure = story.plot.adventure
    prose = " ".join([adventure.opening, *(clue.text for clue in adventure.clue.values())])
    return bool(re.search(rf"\b[Tt]he {re.escape(topic)}\b", prose))
