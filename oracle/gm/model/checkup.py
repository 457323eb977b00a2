"""A short trial of a model: whether it answers, and whether its judgement earns `full` style."""

import time
from collections.abc import Callable, Iterator
from dataclasses import replace
from statistics import median

from oracle.engine.dice import Stream
from oracle.engine.errors import OracleError
from oracle.engine.names import hint, listed, match
from oracle.engine.question import Field, Proposal, Question
from oracle.engine.record import record
from oracle.engine.telling import Cast, NarrationFact, Telling
from oracle.gm.local.catalog import LOCAL
from oracle.gm.model.failures import Failure, printable
from oracle.gm.model.full.audition import audition
from oracle.gm.model.gm import ModelGM
from oracle.gm.model.model import Model
from oracle.gm.model.prompter import Prompter
from oracle.gm.model.quirks import MEANINGS
from oracle.gm.model.settings import ModelSettings
from oracle.gm.protocol import GM, Brief, NarrationPreferences

_DIFFICULTIES = ("automatic", "easy", "normal", "hard", "impossible")
# Weak models can pick a skill but not a difficulty, so difficulty is what tells them apart.
_DEEDS = {
    "I pick up my own hat from the table": ("automatic",),
    "I leap the mile-wide gorge on foot": ("impossible",),
    "I walk a wet rope between two towers in a gale": ("hard",),
    "I sneak past a guard who is fast asleep": ("easy", "automatic"),
    "I talk a bored gatekeeper into letting us in after hours": ("normal", "easy"),
}
_SLOW_SECONDS = 15
_BRIEF = Brief(Stream(0, "doctor"), party=("Ilse: a thief.",), cast=Cast(party=("Ilse",)))
_FAILURE = NarrationFact("fails", "Ilse fails. The guard sees her.", {"who": "Ilse"}, worked=False)


class _Judgement(Proposal):
    difficulty: str


@record
class Report:
    style: str
    fair: int
    rulings: int
    seconds: float


def checkup(
    settings: ModelSettings,
    house: GM,
    preferences: NarrationPreferences,
    say: Callable[[str], None],
) -> Report:
    """Says each finding as it comes. Raises OracleError if the model does not answer."""
    gm = ModelGM(replace(settings, style="full"), house, preferences)
    gm.model.memory.forget()
    endpoint = gm.model.endpoint
    key = f"the key in {endpoint.key_variable}" if endpoint.key else "no key"
    if built_in := endpoint.provider == LOCAL:
        say(f"Loading {settings.label}, and trying it.")
    else:
        say(f"Trying {settings.model} at {endpoint.url}, with {key}.")
        for line in _listing(settings):
            say(line)
    fair, seconds = _trial(gm)
    say(f"Rulings: {fair} of {len(_DEEDS)} were fair, in about {seconds:.1f} s each.")
    runs = list(audition(voice)) if (voice := gm.voice()) else []
    for job, is_done in runs:
        say(f"Running a game: it {'can' if is_done else 'cannot'} {job}.")
    say("Narration: " + " ".join(gm.narrate(Telling((_FAILURE,), "I sneak in"), _BRIEF)))
    for notice in gm.notices():
        say(notice)
    if quirks := gm.model.memory.quirks:
        say(f"Allowed for: it {listed(MEANINGS[quirk] for quirk in sorted(quirks))}.")
    say(f"Requests are cut to {gm.model.context:,} tokens; --context changes that.")
    style, why = _advice(fair, seconds, bool(runs) and all(is_done for _, is_done in runs))
    if built_in and style == "lean":
        style, why = "prose", "This model talks and narrates, and the house GM rules."
    gm.close()
    say(f"Recommended: --style {style}. {why}")
    return Report(style, fair, len(_DEEDS), round(seconds, 2))


def models_at(server: ModelSettings) -> list[str]:
    """The names that a server lists, or none if it does not answer."""
    model = Model(replace(server, timeout=10), Prompter(None, NarrationPreferences(), print))
    try:
        return [printable(model.endpoint.scrub(name), 80) for name in model.listed()]
    except Failure:
        return []


def _trial(gm: ModelGM) -> tuple[int, float]:
    """Fair rulings, and the median seconds: the first request also loads the model."""
    fair, seconds = 0, []
    for deed, right in _DEEDS.items():
        start = time.monotonic()
        answer = gm.propose(_question(deed), _BRIEF)
        seconds.append(time.monotonic() - start)
        if gm.failure:
            raise OracleError(gm.failure)
        fair += answer.by == "model" and answer.proposal.difficulty in right
    return fair, median(seconds)


def _listing(settings: ModelSettings) -> Iterator[str]:
    """Not every server lists its models, and the trial will name any real fault."""
    names, wanted = models_at(settings), settings.model.removesuffix(":latest")
    if wanted.casefold() in map(str.casefold, names):
        yield "The server lists it."
    elif names:
        yield "The server does not list it." + (
            hint(wanted, names) or f" It has {', '.join(names[:10])} and more."
        )


def _question(deed: str) -> Question[_Judgement]:
    field = Field("difficulty", "How hard the action is", dict.fromkeys(_DIFFICULTIES, ""))
    return Question(
        "doctor",
        _Judgement,
        (field,),
        check=lambda it: _Judgement(difficulty=match(it.difficulty, _DIFFICULTIES, "difficulty")),
        guess=lambda read, picks: [_Judgement(difficulty="normal")],
        about={"actor": "Ilse", "action": deed},
    )


def _advice(fair: int, seconds: float, can_lead: bool) -> tuple[str, str]:
    if fair < len(_DEEDS) - 1:
        return "lean", "This model misjudges difficulty, which the house GM then supplies."
    if not can_lead:
        return "lean", "This model rules fairly, but cannot run a game by itself."
    if seconds > _SLOW_SECONDS:
        return "lean", "This model judges well, but is slow, and lean asks less of it."
    return "full", "This model judges well, and can run the game."
