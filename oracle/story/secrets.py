"""Secrets: written once, kept from the player, so that a mystery has one answer."""

from collections.abc import Iterator

from oracle.actions.context import Context
from oracle.engine import changes
from oracle.engine.dice import Stream
from oracle.engine.entities import Fact
from oracle.engine.errors import Refusal
from oracle.engine.keywords import people_in, pick_out
from oracle.engine.names import capital, the
from oracle.engine.question import Field, Proposal, Question
from oracle.engine.reading import Reader
from oracle.engine.ruling import Prose
from oracle.engine.story_events import Happened
from oracle.engine.story_state import Story
from oracle.engine.turn import AnyTurn
from oracle.world import ids
from oracle.world.apply import change


class Secret(Proposal):
    secret: Prose


def kept(story: Story) -> dict[str, Fact]:
    """The unrevealed ones, by the name of the person or the thread that holds each."""
    return {holder_of(story, fact): fact for fact in story.secrets if fact.question}


def holder_of(story: Story, fact: Fact) -> str:
    is_a_persons = fact.question not in story.threads and fact.about
    return story.entities[fact.about[0]].name if is_a_persons else fact.question


def has_had_one(story: Story, holder: str) -> bool:
    return any(f.question == holder and f.id.startswith("secret") for f in story.facts.values())


def keep(context: Context, turn: AnyTurn, text: str) -> None:
    story: Story = turn.world.story
    if not text:
        turn.notices += [f"Has a secret: {holder}" for holder in kept(story)] or [
            "No secret is kept."
        ]
        return
    typed, _, own = text.partition(":")
    holder = pick_out(typed, [*story.people, *story.open_threads], "person or open thread")
    if has_had_one(story, holder):
        raise Refusal(f"A secret is written only once, and '{holder}' has had one.")
    record(turn, holder, own.strip() or turn.ask(_question(context, turn, holder)).secret)


def write(context: Context, turn: AnyTurn, holder: str) -> None:
    record(turn, holder, turn.ask(_question(context, turn, holder)).secret)


def record(turn: AnyTurn, holder: str, text: str) -> None:
    """A person knows their own secret, and whoever a thread's secret names knows that."""
    story: Story = turn.world.story
    own = [story.people[holder]] if holder in story.people else people_in(story, text)[:1]
    keys = tuple(person.id for person in own)
    key = ids.fresh(story, "secret")
    change(turn, changes.Fact(text, key, keys, known_by=keys, question=holder))
    turn.emit(Happened(f"There is a secret behind: {holder}", ""))


def _question(context: Context, turn: AnyTurn, holder: str) -> Question[Secret]:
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
    return Question("story/secret", Secret, (field,), check, guess, {"holder": holder})


def reveal(context: Context, turn: AnyTurn, text: str) -> None:
    secrets = kept(turn.world.story)
    change(turn, changes.Reveal(secrets[pick_out(text, secrets, "holder of a secret")].id))
