"""Whether what is on record says yes or no to a question, so that no die can contradict it."""

from itertools import islice

from oracle.engine.entities import Fact
from oracle.engine.keywords import kept_keywords, keywords, people_in
from oracle.engine.story_state import Story
from oracle.world.describe import words_in

_LATEST = 400
_DENIALS = frozenset({"no", "not", "never", "nobody", "nothing", "without"})
_HEDGES = frozenset(
    "say said claim think believe rumour rumor suspect wonder want hope fear may might maybe "  # noqa: SIM905
    "perhaps if whether unless who whoever once used allegedly supposedly".split()
)
_PASSING = frozenset(
    "it anyone anybody someone somebody anything now yet still again today tonight he she they "  # noqa: SIM905
    "him her them we i us me".split()
)
"""A question with one of these may be about something else, or have a new answer, each time."""
_SOME = frozenset({"any", "really", "world", "exist", "ever"})


def by_the_record(story: Story, question: str) -> bool | None:
    asked, is_denied = _terms(question)
    same = keywords(question)
    premise = (
        fact for fact in islice(story.facts.values(), _LATEST) if fact.id.startswith("premise")
    )
    for fact in reversed([*premise, *story.latest_facts(_LATEST)] if asked else ()):
        if fact.question and same == kept_keywords(fact.question):
            return _as_before(story, fact, question)
        if (
            not (fact.question or fact.lie or same.isdisjoint(kept_keywords(fact.text)))
            and (said := _stated(fact.text, asked, question)) is not None
        ):
            return said != is_denied
    return None


def _as_before(story: Story, fact: Fact, question: str) -> bool | None:
    if words_in(question) & _PASSING or not (
        story.here in fact.about or people_in(story, question)
    ):
        return None
    return {" Yes.": True, " No.": False}.get(fact.text.removeprefix(fact.question))


def _terms(text: str) -> tuple[list[str], bool]:
    """The words that count, in order, and whether they are denied."""
    words = text.lower().replace("n't", " not").replace("n’t", " not").replace("?", " ").split()
    words = [word.strip(".,!:;") for word in words]
    kept = (word for word in words if word not in _DENIALS | _SOME)
    terms = [term for word in kept for term in sorted(keywords(word))]
    return terms, sum(word in _DENIALS for word in words) % 2 == 1


def _stated(text: str, asked: list[str], question: str) -> bool | None:
    """Only a plain statement counts, with the same words together and in the same order."""
    if words_in(text) & _HEDGES or any(mark in text for mark in '"“?'):
        return None
    first, *more = text.replace(" but ", " and ").replace("; ", " and ").split(" and ")
    subject = [term for word in first.split()[:2] if word[0].isupper() for term in keywords(word)]
    is_a_sorting = question.lower().startswith(("is ", "are ", "was ")) and len(asked) == 2
    for clause, lead in ((first, []), *((each, subject) for each in more)):
        terms, is_denied = _terms(clause)
        # "Hask runs the cutter and takes bribes" says that Hask takes bribes.
        terms = [*(lead if clause[:1].islower() else ()), *terms]
        runs = [terms[at : at + len(asked)] for at in range(len(terms))]
        is_there = asked in runs or (is_a_sorting and asked[::-1] in runs)
        if is_there and (len(asked) > 1 or (terms == asked and "there" in words_in(question))):
            return not is_denied
    return None
