"""Reading a wait, a sleep, or any deed that goes on for a time."""

import re
from dataclasses import replace

from oracle.engine.action import Action
from oracle.engine.patterns import lazy_regex
from oracle.engine.words import whole
from oracle.interpret import forms, spans, subjects
from oracle.interpret.cues import has_cue
from oracle.interpret.grammar import Parse
from oracle.interpret.scene import Part, Scene
from oracle.world import plot

_LONGEST = 30
_A_HAVEN = 7
_LATER_TODAY = r"\b(?:dark|dusk|nightfall|midnight|evening|noon)\b|^(?:to)?night$"
_TOMORROW = r"\b(?:morning|dawn|tomorrow|sunrise)\b"
_LATER = lazy_regex(
    r"(?:(?P<morning>(?:early )?(?:the )?(?:next|following) (?:morning|day)|(?:in the|come) morning"
    r"|at (?:dawn|first light|sunrise|daybreak))"
    r"|(?:that|later that) (?:night|evening)|at (?:dusk|nightfall|midnight|sunset)|after dark"
    r"|(?P<span>(?:\w+ ){1,3}(?:days?|weeks?|hours?)) later),? (?P<rest>.+)",
    re.IGNORECASE,
)


def wait(scene: Scene, part: Part, parse: Parse) -> list[Action] | None:
    """For a time that is given, or until an hour."""
    if scene.world.fight:
        return None
    span = next(spans.spans_in(parse.thing), None)
    if span and (span.days or "hour" in parse.thing):
        is_a_rest = parse.verb == "sleep" and (not span.days or "week" in parse.thing)
        return None if is_a_rest else [_passing(part, span.days, asleep=parse.verb == "sleep")]
    if parse.verb == "wait" and re.search(_TOMORROW, parse.thing):
        return [part.action("wait", count=1)]
    is_today = parse.verb == "wait" and (span or re.search(_LATER_TODAY, parse.thing))
    return [part.action("wait")] if is_today else None


def skipped_first(scene: Scene, line: str, has_just_woken: bool) -> tuple[list[Part], str] | None:
    """The wait in "Next morning we set out", and the rest of the line."""
    world, found = scene.world, _LATER.fullmatch(line)
    if world.fight or not (found and world.up):
        return None
    rest, part = (
        found["rest"],
        Part("do", line[: found.start("rest")].strip(", "), world.lead().name),
    )
    if not (subjects.is_first_person(rest) or subjects.subject_of(world, rest)):
        return None
    if found["morning"] and has_just_woken:
        return [], rest
    days = 1 if found["morning"] else spans.days_in(found["span"] or "")
    return [replace(part, actions=(_passing(part, days, asleep=False),))], rest


def _passing(part: Part, days: int, *, asleep: bool) -> Action:
    whole(str(days), "The days", 0, _LONGEST)
    return part.action("sleep" if asleep else "wait", count=days)


def as_time_goes_by(scene: Scene, part: Part) -> tuple[Part | None, Action] | None:
    """A deed of the party's that lasts: what is done meanwhile, if anything, and the wait."""
    world, text = scene.world, part.text
    if world.fight or plot.is_authored(scene.story) or not (span := spans.lasting(text)):
        return None
    verb = forms.verb_of(world, text)
    is_a_deed = forms.form_of(world, text) in ("ours", "order") or verb == "let"
    if not is_a_deed or has_cue(text[: span.start], "speech") or has_cue(verb, "timeless"):
        return None
    is_a_stay = has_cue(verb, "lodging") or (verb == "spend" and "night" in text[: span.end])
    is_idle = not re.search(r"\w{3}ing\b", text[span.end :])
    if is_a_stay and is_idle and (span.days <= 1 or span.days >= _A_HAVEN):
        return None  # Those are the rules' own rests.
    passing = _passing(part, span.days, asleep=is_a_stay and is_idle)
    if has_cue(verb, "idling") or is_a_stay:
        return (None if is_idle else replace(part, kind="do", rivals=(), things=())), passing
    rest = re.sub(r"(?: for| over)? $", "", text[: span.start]) + text[span.end :]
    return replace(part, text=rest), passing
