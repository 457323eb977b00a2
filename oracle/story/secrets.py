"""Secrets: written once, kept from the player, so that a mystery has one answer."""

from collections.abc import Iterator

from oracle.engine.dice import Stream
from oracle.engine.errors import Refusal
from oracle.engine.names import capital, the
from oracle.engine.question import Field, Proposal, Question
from oracle.engine.reading import Reader
from oracle.engine.ruling import Prose
from oracle.engine.story_events import SecretKept, SecretRevealed
from oracle.engine.story_state import Story
from oracle.engine.turn import AnyTurn
from oracle.story.context import StoryContext
from oracle.story.mentions import people_in, pick_out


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


def tell(turn: AnyTurn, holder: str) -> None:
    turn.emit(SecretRevealed(holder, turn.world.story.secrets[holder]))
