"""Secrets: written once, kept from the player, so that a mystery has one answer."""

import re
from collections.abc import Iterator

from oracle.engine.dice import Stream
from oracle.engine.errors import Refusal
from oracle.engine.names import capital, the
from oracle.engine.question import Field, Proposal, Question
from oracle.engine.reading import Reader
from oracle.engine.ruling import Prose
from oracle.engine.story_events import SecretKept, SecretRevealed
from oracle.engine.story_state import Person, Story
from oracle.engine.turn import AnyTurn
from oracle.story.context import StoryContext
from oracle.story.mentions import keywords, people_in, pick_out

_WHO_DID_IT = re.compile(
    r"\b(?:who (?:was|did) it|(?:did|do|done|behind) it|culprit|guilty|murder\w*)\b", re.IGNORECASE
)


class Secret(Proposal):
    secret: Prose


def has_had_one(story: Story, holder: str) -> bool:
    return holder in story.secrets or holder in story.revealed


def keep(context: StoryContext, turn: AnyTurn, text: str) -> None:
    story = turn.world.story
    if not text:
        turn.notices += [f"Has a secret: {h}" for h in story.secrets] or ["No secret is kept."]
        return
    typed, _, own = text.partition(":")
    holder = pick_out(typed, [*story.people, *story.open_threads], "person or open thread")
    if has_had_one(story, holder):
        raise Refusal(f"A secret is written only once, and '{holder}' has had one.")
    if own.strip():
        turn.emit(SecretKept(holder, own.strip()))
    else:
        write(context, turn, holder)


def write(context: StoryContext, turn: AnyTurn, holder: str) -> None:
    world = turn.world

    def check(proposal: Secret) -> Secret:
        if len(proposal.secret.split()) < 3:
            raise Refusal("The secret must be a whole sentence.")
        return proposal

    def guess(read: Reader, picks: Stream) -> Iterator[Secret]:
        if holder in world.story.people:
            yield Secret(
                secret=f"{capital(the(holder))} {context.suggest(world, picks, 'secrets')}."
            )
        named = people_in(world.story, holder)
        suspects = [the(p.name) for p in world.story.living if p not in named]
        culprit = picks.pick([*suspects[-6:], context.suggest(world, picks, "culprits")])
        motive = context.suggest(world, picks, "motives")
        yield Secret(secret=f"{capital(culprit)} is behind it, {motive}.")

    asks = "The hidden truth, in one specific sentence that fits all that is settled"
    field = Field("secret", asks, lean=True, secret=True)
    question = Question("story/secret", Secret, (field,), check, guess, {"holder": holder})
    turn.emit(SecretKept(holder, turn.ask(question).secret))


def reveal(context: StoryContext, turn: AnyTurn, text: str) -> None:
    tell(turn, pick_out(text, turn.world.story.secrets, "holder of a secret"))


def _is_about(text: str, thread: str) -> bool:
    """ "Is Jory the killer?" is about "Who killed Voss?"."""
    asked, own = (
        {word[:4] for word in keywords(words) if len(word) > 3} for words in (text, thread)
    )
    names = {word.lower()[:4] for word in thread.split()[1:] if word[:1].isupper()}
    bare_question = thread.lower().startswith("who") and _WHO_DID_IT.search(text)
    return bool(asked & (own - names) or bare_question)


def bearing_on_question(story: Story, text: str, person: Person | None = None) -> str:
    """The holder of the secret that would answer a question."""
    threads = [holder for holder in story.secrets if holder not in story.people]
    about = [thread for thread in threads[::-1] if _is_about(text, thread)]
    return next(iter(about), person.name if person and person.name in story.secrets else "")


def _told(story: Story) -> dict[str, str]:
    """The answers to threads that have been revealed."""
    found = (re.fullmatch(r"The truth behind '(.+\?)': (.+)", fact) for fact in story.facts[-200:])
    return {told[1]: told[2] for told in found if told}


def known_answer(story: Story, text: str) -> str:
    return next((truth for thread, truth in _told(story).items() if _is_about(text, thread)), "")


def settles(story: Story, text: str) -> bool | None:
    """Whether it is so, if the question is whether some person did what only one person did."""
    kept = {holder: truth for holder, truth in story.secrets.items() if holder not in story.people}
    for thread, truth in (kept | _told(story)).items():
        suspects = [p for p in people_in(story, text) if p not in people_in(story, thread)]
        named = [p.name for p in suspects] or re.findall(r"(?<=.\s)[A-Z]\w+", text)
        named = [name for name in named if name not in thread]
        if named and thread.lower().startswith("who") and _is_about(text, thread):
            culprit = re.split(r" (?:is|was|did|because)\b|,", truth)[0]
            return bool(keywords(named[0]) & keywords(culprit))
    role = re.fullmatch(r"(?i:is|was) ([A-Z].*?) (the \w+)\W*", text)
    for fact in story.facts[-200:] if role else ():
        earlier = re.fullmatch(r"(?:Is|Was) ([A-Z].*?) (the \w+)\? Yes\.", fact)
        if role and earlier and earlier[2] == role[2]:
            return bool(keywords(earlier[1]) & keywords(role[1]))
    return None


def let_out(turn: AnyTurn, person: Person, text: str) -> bool:
    """Someone who has given way tells the secret that they were asked for, if there is one."""
    if holder := bearing_on_question(turn.world.story, text, person):
        tell(turn, holder)
    return bool(holder)


def confess(turn: AnyTurn, person: Person) -> None:
    for holder, truth in list(turn.world.story.secrets.items()):
        if truth.startswith(capital(the(person.name))):
            tell(turn, holder)


def tell(turn: AnyTurn, holder: str) -> None:
    turn.emit(SecretRevealed(holder, turn.world.story.secrets[holder]))
