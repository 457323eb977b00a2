"""What each job asks of a model: its templates, and the values that fill them."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace

from oracle.engine.question import Field
from oracle.engine.telling import Telling
from oracle.gm.model.briefing import data, tagged
from oracle.gm.model.budget import clip
from oracle.gm.protocol import Brief, NarrationPreferences

_LENGTHS = {
    "short": "one or two sentences",
    "medium": "two to four sentences",
    "long": "five to eight sentences",
}
_LEAN_TURNS, _LEAN_TURN_TOKENS, _LEAN_FACTS = 2, 60, 4


@dataclass(frozen=True, slots=True)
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


def for_question(
    topic: str, about: Mapping[str, str], fields: Sequence[Field], brief: Brief, *, lean: bool
) -> Prompt:
    values = {name: data(value) for name, value in about.items()}
    values["about"] = tagged("about", (f"{name}: {v}" for name, v in values.items() if v))
    whole = {f"{part.name}_options": data(" | ".join(part.options)) for part in fields}
    whole["fields"] = "\n".join(map(_meaning, fields))
    whole["options"] = "\n".join(["Reply with JSON on one line:", *map(_options, fields)])
    topics = (f"lean/{topic}",) * lean + (topic, "question")
    return Prompt(topics, brief, " ".join(about.values()), values, whole)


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
    telling: Telling, brief: Brief, preferences: NarrationPreferences, *, lean: bool
) -> Prompt:
    values = {
        "line": tagged("player", [data(telling.text)]),
        "facts": "\n".join(data(fact.text) for fact in telling.facts if fact.text),
        "speaker": data(telling.speaker) or "the person addressed",
        "wish": f"The player asks for this in the telling: {data(telling.hint)}"
        * bool(telling.hint),
    }
    whole = {"length": _LENGTHS[preferences.length], "language": data(preferences.language)}
    topics = (f"lean/{telling.topic}",) * lean + (telling.topic,)
    if lean:
        brief = _for_a_small_model(brief, talking=telling.topic == "speak")
    return Prompt(topics, brief, f"{telling.speaker} {telling.text}", values, whole)


def _for_a_small_model(brief: Brief, *, talking: bool) -> Brief:
    """Shown earlier prose or a secret, it writes that, and not the facts."""
    lately = brief.recent[-_LEAN_TURNS:] if talking else ()
    return replace(
        brief,
        recent=tuple(clip(turn, _LEAN_TURN_TOKENS) for turn in lately),
        secrets=brief.secrets if talking else (),
        recalled=tuple(fact for fact in brief.recalled if fact not in brief.said)[:_LEAN_FACTS],
    )
