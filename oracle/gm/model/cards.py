"""A small model's job as a few labelled lines, like those of the examples in `prompts/lean/`.

It writes about whatever it is shown, so a card holds no secret, no earlier prose, and only the gear
that the deed calls for.
"""

from collections.abc import Iterable, Iterator, Mapping

from oracle.engine.telling import NarrationFact, Telling
from oracle.gm.check.vocabulary import stems
from oracle.gm.model.briefing import data
from oracle.gm.model.budget import clip
from oracle.gm.model.sharing import Job
from oracle.gm.protocol import Brief

_STORY_TOKENS, LINE_TOKENS = 110, 90
_RECORDS = 2
_VERDICTS = {
    "yes": "Yes.",
    "no": "No.",
    "yes_and": "Yes, very much so.",
    "no_and": "No, far from it.",
    "yes_but": "Yes, with a catch.",
    "no_but": "No, with one comfort.",
}


def card(job: Job, telling: Telling, brief: Brief) -> str:
    """What changes least comes first, so that it stays cached."""
    lines = {"answer": _answer, "deed": _deed, "look": _look}[job](telling, brief)
    return with_story("Story", brief, lines)


def with_story(label: str, brief: Brief, lines: Iterable[tuple[str, str]]) -> str:
    """The premise under `label`, and then `lines`, each cut short."""
    head = {label: clip(data(brief.premise), _STORY_TOKENS)}
    return labelled(head | {name: clip(data(text), LINE_TOKENS) for name, text in lines})


def labelled(lines: Mapping[str, str]) -> str:
    return "\n".join(f"{label}: {text}" for label, text in lines.items() if text)


def records(telling: Telling, brief: Brief) -> list[str]:
    """What is known of the people who are named, the speaker aside."""
    named = [n for n in brief.cast.people if n in telling.text and n != telling.speaker]
    cards = (line for line in brief.recalled if line.partition(":")[0] in named)
    return [*brief.lore, *cards][:_RECORDS]


def _answer(telling: Telling, brief: Brief) -> Iterator[tuple[str, str]]:
    yield "Place", _place(brief)
    yield "Known", " ".join(records(telling, brief))
    yield "Question", telling.text
    for fact in telling.facts[-1:]:
        ideas = ", ".join(fact.slots.values())
        yield "Answer", _VERDICTS.get(fact.kind) or f"Make one up from these ideas: {ideas}."


def _deed(telling: Telling, brief: Brief) -> Iterator[tuple[str, str]]:
    yield "Place", _place(brief)
    yield "Known", " ".join(records(telling, brief))
    for fact in telling.facts[:1]:
        who = fact.slots["who"]
        yield "Hero", f"{who} ({pronoun})" if (pronoun := fact.pronouns.get(who)) else who
        yield "With", ", ".join(_gear_for(fact))
        yield "Deed", fact.deed
        result = " ".join(each.text for each in telling.facts)
        yield "Result", result.replace(f"{who} succeeds", "It works")


def _gear_for(fact: NarrationFact) -> list[str]:
    """The lockpicks for a lock, and the bow for "my bow"."""
    words = tuple(stems(fact.deed))
    gear = fact.slots.get("gear", "").split("|")
    return [item for item in gear if any(stem.startswith(words) for stem in stems(item))]


def _look(telling: Telling, brief: Brief) -> Iterator[tuple[str, str]]:
    yield "Place", _place(brief)
    yield "Describe", "two things seen there, with no people"


def _place(brief: Brief) -> str:
    return f"{brief.place}. {brief.look}" if brief.look else brief.place
