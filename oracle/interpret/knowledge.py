"""Finding what is on record that answers a question. A fact that is only near it is no answer."""

import re

from oracle.engine.entities import REPLY, Entity, Fact, Person
from oracle.engine.keywords import kept_keywords, keywords, people_in
from oracle.engine.patterns import lazy_regex
from oracle.engine.story_events import as_question
from oracle.engine.story_state import Story
from oracle.interpret import matching, referents
from oracle.world import describe
from oracle.world.describe import words_in

_LATEST = 400
_ENOUGH = 0.6
_ASKS = {"what", "where", "why", "when", "how", "who", "whose", "which"}
_FILLER = frozenset("know knows heard hear tell think say said happened happen ask news".split())  # noqa: SIM905
_WHO_DID_IT = lazy_regex(
    r"\b(?:who (?:was|did) it|(?:did|do|done|behind) it|culprit|guilty|murder\w*)\b", re.IGNORECASE
)
_SIGNS_OF = {
    "why": r"\b(?:because|since|so that|in order|for|until|to)\b",
    "when": r"\d|\b(?:ago|last|since|before|after|during|at|\w*(?:day|night)s?|weeks?|years?)\b",
    "where": r"\b(?:at|in|into|on|under|behind|near|to|from|by|beyond|inside)\b",
    "how": r"\d|\b(?:one|two|three|four|five|six|seven|eight|nine|ten|twelve|\w+teen|\w+ty"
    r"|dozen|hundred|thousand)\b",
}
_SOMEONES_KIN = lazy_regex(
    r"\b[A-Z]\w+['’]s (brother|sister|son|daughter|father|mother|wife|husband|cousin|friend|men)\b"
)


def coverage(question: str, text: str) -> float:
    """The share of a question's words that a text has too."""
    asked = set(matching.words_of(question)) - _FILLER
    words = matching.words_of(text)
    return sum(matching.heard(word, words) >= matching.SAME for word in asked) / max(len(asked), 1)


def answering(facts: list[Fact], subject: str, question: str) -> Fact | None:
    """The latest that was given for the same question, or else one that covers its words."""
    if repeat := next(
        (fact for fact in reversed(facts[-_LATEST * 5 :]) if _asks_the_same(fact, question)), None
    ):
        return repeat
    words = keywords(subject)
    told = (
        f for f in reversed(facts[-_LATEST:]) if f.question != "deed" and not f.id.startswith(REPLY)
    )
    near = [
        fact
        for fact in told
        if len(words & kept_keywords(fact.text)) >= min(len(words - _FILLER) or 1, 2)
    ]
    best = max(near, key=lambda fact: coverage(subject, fact.text), default=None)
    return best if best and coverage(subject, best.text) >= _ENOUGH else None


def could_answer(text: str, question: str) -> bool:
    """Whether it holds the kind of thing that is asked for: a name for "who", a cause for "why"."""
    asks = re.search(r"\b(?:whose|who|why|when|where|how (?:much|many))\b", question.lower())
    if re.search(r"\bwhat(?:['’]s| is| was) in(?:side)?\b", question, re.IGNORECASE):
        return bool(re.search(r"\b(?:in|inside|holds?|contains?|full of)\b", text))
    if not asks:
        return True
    if not asks[0].startswith("who"):
        return bool(re.search(_SIGNS_OF[asks[0].split()[0]], text, re.IGNORECASE))
    if re.search(r"\b(?:some|no) ?(?:one|body)\b", text, re.IGNORECASE):
        return False
    new = (word for word in re.findall(r"\w+", text) if word.lower() not in words_in(question))
    return any(
        matching.sort_of(word) == "person" or (word.istitle() and matching.words_of(word))
        for word in new
    )


def _asks_the_same(fact: Fact, question: str) -> bool:
    """ "When did the last child vanish?" after "I ask him when the last child vanished"."""
    words, earlier = kept_keywords(question), kept_keywords(fact.question)
    if words.isdisjoint(earlier) or words_in(question) & _ASKS != words_in(fact.question) & _ASKS:
        return False
    is_open = len(words) > 2 and words_in(question) & _ASKS and not fact.id.startswith(REPLY)
    return words == earlier or bool(is_open and coverage(question, fact.question) >= 0.75)


def is_all_of_it(fact: Fact, subject: str, question: str) -> bool:
    """Whether the fact is the answer, and does not merely bear on the same subject."""
    if _asks_the_same(fact, question):
        return True
    asked = set(matching.words_of(subject)) - _FILLER
    is_after_more = words_in(question) & (_ASKS - {"what"})
    return not is_after_more and len(asked) > 1 and coverage(subject, fact.text) == 1


def known_to(story: Story, person: Person, subject: str, question: str) -> Fact | None:
    """From their own knowledge, the answer to a thread that is asked after, or the premise."""
    if secret := secret_behind(story, question):
        return secret if not secret.known_by or person.id in secret.known_by else None
    facts = [
        fact
        for key, fact in story.facts.items()
        if person.id in fact.known_by or ("premise" in key and _is_heard_of(fact, person))
    ]
    asked = as_question(question)
    fitting = [f for f in facts if could_answer(f.text, question) or _asks_the_same(f, asked)]
    return answering(fitting, subject, asked)


def _is_heard_of(fact: Fact, person: Person) -> bool:
    """Anyone knows the premise, but the party's own affairs only if they are kin or have a part."""
    if not fact.id.startswith("premise"):
        return False
    is_private = words_in(fact.text) & {"you", "your"}
    return bool(person.ties or person.id in fact.about or not is_private)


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
        f for f in story.once_secret if f.id.startswith("secret") and f.question in story.threads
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
    for fact in story.latest_facts(_LATEST) if role else ():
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
        and (not e.has("authored") or describe.whereabouts(story, e))
    ]


def sought_in(story: Story, text: str, but: str = "") -> Entity | None:
    """Whoever or whatever the words ask after. A first name will do."""
    known = whereabouts_known(story, but)
    text = _SOMEONES_KIN.sub(r"\1", text)  # Pell's brother is not Pell.
    named = (person for person in people_in(story, text) if person in known)
    return referents.mentioned(text, known) or next(named, None)
