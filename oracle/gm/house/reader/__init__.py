"""The house GM's reading of a player's words: word lists, weighed by what the ruler has learned."""

from collections.abc import Mapping
from functools import lru_cache

from oracle.engine import stunt_cues
from oracle.engine.patterns import lazy_regex
from oracle.engine.reading import Deed, Effort, Intent, Reading
from oracle.gm.house.reader import ruler, tags, targets
from oracle.gm.house.reader.evidence import Evidence, is_many

__all__ = ["read"]

_POSSIBLE, _SURE, _CLEARLY = 0.04, 0.55, 0.2
_SURE_OF_AN_AIM = 0.62
_ANY_FOE = ("them", "him", "her", "his", "their", "one", "pack", "mob", "crowd", "lot", "rest")
_WRAPS_A_THING = lazy_regex(r"\b(?:wrap|pack|tie|cover|roll)s? (?:it|them) (?:up )?in\b")
_OPENINGS: tuple[Intent, ...] = ("trick", "aid")
_OVERRULES: Mapping[Effort, float] = {
    "normal": 0.5, "easy": 0.8, "hard": 0.55, "automatic": 0.65, "impossible": 0.65,
}  # fmt: skip
"""How likely an effort must be to overrule the word lists."""


@lru_cache(maxsize=32)
def read(deed: Deed) -> Reading:
    return read_with(ruler.shipped(), deed)


def read_with(learned: ruler.Ruler, deed: Deed) -> Reading:
    evidence = Evidence(deed)
    sentence, attempt = evidence.sentence, evidence.attempt
    if not sentence.words:
        return Reading(("other",), effort=deed.effort or "normal", sure=False)
    aims, efforts = learned.judge(evidence)
    intents = [name for name, chance in aims.items() if chance >= _POSSIBLE]
    # What the words say nearly as plainly stays possible, whatever the ruler makes of it.
    plain = 0.85 * max(evidence.aims.values())
    intents += [aim for aim, sign in evidence.aims.items() if sign >= plain and aim not in intents]
    intents = intents if deed.foes else list(evidence.aims)
    if _WRAPS_A_THING.search(deed.text):
        intents = [each for each in intents if each != "heal"] or ["other"]
    if aim := deed.aim or _stated(evidence, intents[0]):
        intents = [aim, *(other for other in intents if other != aim)]
    intent = intents[0]

    fits: Mapping[str | None, float] = learned.tags(evidence, intent) if deed.tags else {None: 1.0}
    if deed.foes:
        end = "parley" if deed.parley else intent
        suited = [t for t in deed.tags if tags.suits(t, deed, sentence.words, evidence.said, end)]
        fits = {tag: chance for tag, chance in fits.items() if tag in (None, *suited)}
    tag = _tag(evidence.fits(intent), fits) if evidence.is_understood() else None
    if deed.foes and (bodily := tags.for_the_body(deed, sentence.words, intent, tag)):
        tag, fits = bodily, {bodily: 1.0}
    if deed.aim == "sweep":  # A fire does harm, whoever lights it, and harm takes a tag.
        tag = tag or next(filter(None, fits), None)
    effort = deed.effort or _effort(evidence, efforts)
    if (deed.uncertain or deed.uses_the_place) and effort == "automatic":
        effort = "normal"
    alike = _OPENINGS if intent in _OPENINGS else (intent,)
    sure_of_intent = aim or not deed.foes or sum(aims[each] for each in alike) >= _SURE_OF_AN_AIM
    is_unarmed = bool(deed.foes) and intent in ("strike", "sweep") and not tag
    needs_no_tag = effort in ("automatic", "impossible") or intent in ("brawl", "engage")
    return Reading(
        intents=tuple(intents),
        tag=tag,
        nearest_tag=next(filter(None, (*fits, *deed.tags)), None),
        effort=effort,
        foe=targets.foe(sentence, deed, intent),
        ally=targets.ally(sentence, deed, intent),
        everyone=targets.everyone(sentence, intent, effort),
        item=targets.item(sentence, deed, evidence.said),
        agile=bool(attempt.shows("agile")) and not (deed.foes and intent in ("scare", "parley")),
        showy=sentence.has("into", "onto", "off", "over", "through", "under", "down")
        or bool(stunt_cues.FEIGNS.search(deed.text))
        or stunt_cues.is_a_capture(deed.text),
        risky=bool(attempt.shows("risky")),
        sure=bool(sure_of_intent) and (needs_no_tag or (fits[tag] >= _SURE and not is_unarmed)),
    )


def _stated(evidence: Evidence, likeliest: Intent) -> Intent | None:
    """What the words leave no doubt of. A capture and a barrier are told as such, too."""
    deed = evidence.deed
    if not deed.foes or deed.parley or likeliest == "heal":
        return None
    if stunt_cues.is_a_capture(deed.text):
        return "strike"
    if stunt_cues.BARRIER.search(deed.text):
        return "aid" if evidence.sentence.has("$ally") else "vantage"
    ending = " ".join(w.text for w in evidence.words if w.clause == evidence.words[-1].clause)
    is_bloodless = not stunt_cues.DRAWS_BLOOD.search(ending) and likeliest == "strike"
    if is_bloodless and stunt_cues.DISARMS.search(ending) and " at " not in ending:
        return "trick"
    last = [word for word in evidence.words if word.is_verb and not word.among("$quote")][-1:]
    if last and last[0].among("$hinder", "$bind") and likeliest in ("strike", "sweep"):
        return None if evidence.sentence.has("$peril", "$hot", "into", "off") else "trick"
    is_soft = any(word.among("$cloth") for word in evidence.words if word.role == "main")
    is_flung = last and last[0].among("drop", "throw", "fling", "toss", "pull", "drape")
    if is_soft and is_flung and not evidence.sentence.has("$peril", "$hot", "$blade", "$missile"):
        return "trick"
    # A blow at the furniture is a trick if no foe is in its way, and a sweep if many are.
    if not deed.uses_the_place or likeliest not in ("strike", "sweep"):
        return None
    main = [word for word in evidence.words if word.role != "aside"]
    if not any(word.among("$foe", "$greatest", "$party", *_ANY_FOE) for word in main):
        return "trick"
    foes = [word for word in main if word.among("$foe")]
    is_at_many = foes and all(map(is_many, foes)) and not evidence.sentence.has("one", "$single")
    return "sweep" if is_at_many else None


def _tag(scores: Mapping[str, float], chances: Mapping[str | None, float]) -> str | None:
    """The word lists' choice, unless another is clearly likelier."""
    listed = next(
        (tag for tag, score in scores.items() if score >= tags.FITS and tag in chances), None
    )
    likeliest = next(iter(chances))
    return likeliest if chances[likeliest] - chances[listed] > _CLEARLY else listed


def _effort(evidence: Evidence, chances: Mapping[Effort, float]) -> Effort:
    """The word lists know what a character lacks, and when a player is giving orders."""
    likeliest, chance = next(iter(chances.items()))
    is_ordered = evidence.sentence.dictated and likeliest in ("easy", "automatic")
    is_their_magic = likeliest == "impossible" and evidence.is_their_magic()
    if evidence.effort == "impossible" or is_ordered or is_their_magic:
        return evidence.effort
    if chance < _OVERRULES[likeliest]:
        return evidence.effort
    # What is easy or hard is most often fair as normal too, so that says little against them.
    is_a_nuance = likeliest == "normal" and evidence.effort in ("easy", "hard")
    return evidence.effort if is_a_nuance and chances[evidence.effort] > 0.15 else likeliest
