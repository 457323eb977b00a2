"""Finding what is on record that answers a question. A fact that is only near it is no answer."""

import re

from oracle.engine.entities import Entity, Fact, Person
from oracle.engine.keywords import keywords, people_in
from oracle.engine.story_events import as_question
from oracle.engine.story_state import Story
from oracle.interpret import matching, referents
from oracle.world import describe
from oracle.world.describe import words_in

_LATEST = 400
_ENOUGH = 0.6
_FILLER = frozenset("know knows heard hear tell think say said happened happen ask news".split())  # noqa: SIM905
_WHO_DID_IT = re.compile(
    r"\b(?:who (?:was|did) it|(?:did|do|done|behind) it|culprit|guilty|murder\w*)\b", re.IGNORECASE
)


def coverage(question: str, text: str) -> float:
    """The share of a question's words that a text has too."""
    asked = set(matching.words_of(question)) - _FILLER
    words = matching.words_of(text)
    return sum(matching.heard(word, words) >= matching.SAME for word in asked) / max(len(asked), 1)


def answering(facts: list[Fact], subject: str, question: str) -> Fact | None:
    """The latest that was given for the same question, or else one that covers its words."""
    same = keywords(question)
    if repeat := next(
        (f for f in reversed(facts) if same and f.question and keywords(f.question) == same), None
    ):
        return repeat
    words = keywords(subject)
    near = [
        f for f in reversed(facts[-_LATEST:]) if f.question != "deed" and words & keywords(f.text)
    ]
    best = max(near, key=lambda fact: coverage(subject, fact.text), default=None)
    return best if best and coverage(subject, best.text) >= _ENOUGH else None


def is_all_of_it(fact: Fact, subject: str, question: str) -> bool:
    """Whether the fact is the answer, and does not merely bear on the same subject."""
    if fact.question and keywords(fact.question) == keywords(question):
        return True
    asked = set(matching.words_of(subject)) - _FILLER
    is_after_more = words_in(question) & {"where", "why", "when", "how", "who"}
    return not is_after_more and len(asked) > 1 and coverage(subject, fact.text) == 1


def known_to(story: Story, person: Person, subject: str, question: str) -> Fact | None:
    """From their own knowledge, the answer to a thread that is asked after, or the premise."""
    if secret := secret_behind(story, question):
        return secret if not secret.known_by or person.id in secret.known_by else None
    facts = [
        f for f in story.facts.values() if person.id in f.known_by or f.id.startswith("premise")
    ]
    return answering(facts, subject, as_question(question))


def secret_of(story: Story, person: Person) -> Fact | None:
    return next((f for f in story.secrets if f.question and f.about == (person.id,)), None)


def is_about(text: str, thread: str) -> bool:
    """ "Is Jory the killer?" is about "Who killed Voss?"."""
    asked, own = ({w[:4] for w in keywords(words) if len(w) > 3} for words in (text, thread))
    names = {word.lower()[:4] for word in thread.split()[1:] if word[:1].isupper()}
    return bool(
        asked & (own - names) or (thread.lower().startswith("who") and _WHO_DID_IT.search(text))
    )


def secret_behind(story: Story, text: str) -> Fact | None:
    """The answer to one of the player's threads, revealed or not, if the words ask after it."""
    answers = (
        f for f in story.facts.values() if f.id.startswith("secret") and f.question in story.threads
    )
    return next((fact for fact in reversed(list(answers)) if is_about(text, fact.question)), None)


def settles(story: Story, text: str) -> bool | None:
    """Whether it is so, if the question is whether some person did what only one person did."""
    if (secret := secret_behind(story, text)) and secret.question.lower().startswith("who"):
        victims = people_in(story, secret.question)
        named = [p.name for p in people_in(story, text) if p not in victims]
        named = named or [
            n for n in re.findall(r"(?<=.\s)[A-Z]\w+", text) if n not in secret.question
        ]
        culprit = re.split(r" (?:is|was|did|because)\b|,", secret.text)[0]
        if named:
            return bool(keywords(named[0]) & keywords(culprit))
    role = re.fullmatch(r"(?i:is|was) ([A-Z].*?) (the \w+)\W*", text)
    for fact in story.known_facts[-_LATEST:] if role else ():
        earlier = re.fullmatch(r"(?:Is|Was) ([A-Z].*?) (the \w+)\? Yes\.", fact.text)
        if role and earlier and earlier[2] == role[2]:
            return bool(keywords(earlier[1]) & keywords(role[1]))
    return None


def whereabouts_known(story: Story, but: str = "") -> list[Entity]:
    """People and things that the party could be told the way to."""
    known = {e.id: e for e in (*referents.cast(story), *referents.known_of(story, Entity)[:80])}
    others = (e for key, e in known.items() if key != but and not story.is_character(key))
    return [
        e
        for e in others
        if (e.at or isinstance(e, Person))
        and (describe.whereabouts(story, e) or not e.has("authored"))
    ]
