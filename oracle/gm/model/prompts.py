"""What each job asks of a model: its templates, and the values that fill them."""

from collections.abc import Mapping, Sequence
from dataclasses import field, replace
from typing import Any

from oracle.engine.question import Field, Question
from oracle.engine.record import record
from oracle.engine.telling import Telling
from oracle.gm.local.catalog import SLOTS
from oracle.gm.model import cards, roles, shapes
from oracle.gm.model.briefing import data, tagged
from oracle.gm.model.budget import clip
from oracle.gm.model.sharing import Job
from oracle.gm.protocol import Brief, NarrationPreferences

_LENGTHS = {
    "short": "one or two sentences",
    "medium": "two or three sentences",
    "long": "four to six sentences",
}
"""The longer a small model writes, the further it drifts from the facts."""
_CARD_TEMPERATURE = 0.15
_LEAN_LINE_TOKENS, _LEAN_RECORDS = 50, 2
_PROSE_RULE = (
    "Prose is one short sentence with no numbers, secrets or lists. Nothing has been rolled, so "
    "it tells of no outcome, wound or death."
)


@record
class Prompt:
    """A request before it is fitted to a context."""

    topics: tuple[str, ...]
    """The templates that would do, the best first."""
    brief: Brief
    text: str
    """The player's line, by which lore is chosen."""
    values: Mapping[str, str]
    """Variables that may be cut."""
    whole: Mapping[str, str] = field(default_factory=dict)
    """Variables that may not."""
    refused: tuple[str, str] | None = None
    """An earlier answer, and why the engine refused it."""
    systems: tuple[str, ...] = ("system",)
    """The templates that would do for the prefix."""
    preface: "Prompt | None" = None
    """Another job, to be done first in the same reply."""
    role: str = ""
    """The part that the model plays. It ends the prefix."""
    slot: int = 0
    """Which of the built-in model's caches holds its start."""
    temperature: float = 0.7
    """For prose."""
    grammar: str = ""
    """The form to which the built-in model is held."""


def for_question(
    question: Question[Any], fields: Sequence[Field], brief: Brief, *, lean: bool
) -> Prompt:
    topic, about = question.topic, question.about
    values = {name: data(value) for name, value in about.items()}
    values["about"] = tagged("about", (f"{name}: {v}" for name, v in values.items() if v))
    whole = {f"{part.name}_options": data(" | ".join(part.options)) for part in fields}
    whole["fields"] = "\n".join(map(_meaning, fields))
    # A small model's picks are mended by the house GM, so it is spared the rules.
    rules = "" if lean else tagged("rules", map(data, rules_of(question)))
    menu = "\n".join(["Reply with JSON on one line:", *map(_options, fields)])
    whole["options"] = f"{rules}\n{menu}".lstrip()
    topics = (f"lean/{topic}",) * lean + (topic, "question")
    systems = ("lean/referee", "system") if lean and topic.endswith("/ruling") else ("system",)
    return Prompt(topics, brief, " ".join(about.values()), values, whole, systems=systems)


def rules_of(question: Question[Any]) -> list[str]:
    """All that an answer is checked against, beyond its menu."""
    in_prose = any(not part.options and not part.secret for part in question.fields)
    return [*question.rules, _PROSE_RULE] if in_prose else list(question.rules)


def _meaning(part: Field) -> str:
    """What a key is for. It seldom changes, so it goes early, where a server keeps it cached."""
    meanings = (
        f"  {data(option)}: {data(means)}" for option, means in part.options.items() if means
    )
    return "\n".join([f'"{data(part.name)}": {data(part.asks)}', *meanings])


def _options(part: Field) -> str:
    """Local servers enforce a schema without showing it, so the request ends with its options."""
    return f'"{data(part.name)}": ' + (" | ".join(map(data, part.options)) or "brief prose")


def for_telling(
    telling: Telling, brief: Brief, preferences: NarrationPreferences, *, lean: bool = True
) -> Prompt:
    facts = [data(fact.text) for fact in telling.facts]
    values = {
        "line": tagged("player", [data(telling.text)]),
        "facts": "\n".join(filter(None, facts)),
        "speaker": data(telling.speaker) or "the person addressed",
        "wish": f"The player asks for this in the telling: {data(telling.hint)}"
        * bool(telling.hint),
    }
    length = _LENGTHS[preferences.length]
    whole = {"length": length, "language": data(preferences.language)}
    whole["cite"] = ""  # A player's own prompt may still hold it.
    prompt = Prompt((telling.topic,), brief, f"{telling.speaker} {telling.text}", values, whole)
    if not lean:
        return prompt
    return replace(
        prompt,
        topics=(f"lean/{telling.topic}", telling.topic),
        systems=("lean/system", "system"),
        brief=_for_a_small_model(brief, telling),
    )


def for_card(job: Job, telling: Telling, brief: Brief, preferences: NarrationPreferences) -> Prompt:
    """A player's own template for the topic still gets all of its variables."""
    prompt = for_telling(telling, brief, preferences)
    wishes = {
        "Wish": data(telling.hint),
        "Language": "" if preferences.in_english else data(preferences.language),
        "Length": "" if preferences.length == "medium" or job == "look" else prompt.whole["length"],
    }
    card = roles.cue(telling) if job == "speak" else cards.card(job, telling, brief)
    return replace(
        prompt,
        topics=tuple(dict.fromkeys((f"lean/{job}", *prompt.topics))),
        systems=(f"lean/system/{job}", "lean/system", "system"),
        values={**prompt.values, "card": f"{card}\n{cards.labelled(wishes)}"},
        role=roles.role(telling, brief) if job == "speak" else "",
        slot=SLOTS.index(job),
        grammar="" if any(wishes.values()) else shapes.grammar(job, telling),
        temperature=_CARD_TEMPERATURE,
    )


def _for_a_small_model(brief: Brief, telling: Telling) -> Brief:
    """Shown gear, earlier prose or a secret, it writes about that, and not the facts."""
    talking = telling.topic == "speak"
    named = [name for name in brief.cast.people if name in f"{telling.speaker} {telling.text}"]
    records = [line for line in brief.recalled if line.startswith(tuple(named))]

    def short(lines: Sequence[str]) -> tuple[str, ...]:
        return tuple(clip(line, _LEAN_LINE_TOKENS) for line in lines)

    return replace(
        brief,
        situation=(f"Place: {brief.place}.",) if brief.place else (),
        recalled=short([line for line in records if line not in brief.said][:_LEAN_RECORDS]),
        recent=short(brief.recent[-1:] if talking else ()),
        background=tuple,
        secrets=(),
    )
