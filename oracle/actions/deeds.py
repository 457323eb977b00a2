"""Deeds that are no standard action, and those that an adventure or the rules have an answer to."""

from oracle.actions import going, people, progress
from oracle.actions.context import Context, Risk, check_peace
from oracle.actions.prompts import prompt
from oracle.engine import changes
from oracle.engine.action import Action, Pen, command
from oracle.engine.amounts import amount
from oracle.engine.changes import Outcome
from oracle.engine.entities import GROUP, Person
from oracle.engine.errors import Refusal
from oracle.engine.families import family_of
from oracle.engine.foes import parse_foes, unnumbered
from oracle.engine.names import counted, find, singular
from oracle.engine.ruleset import Danger, Shape
from oracle.engine.story_events import Attended
from oracle.engine.story_state import Story
from oracle.engine.turn import AnyTurn
from oracle.world import describe, plot, reach, ways
from oracle.world.apply import change
from oracle.world.describe import name_of

NOTHING_NEW = "That is on record, but it opens nothing new by itself. /next lists what might."
_MOST_TOLD = 30
_DANGERS: dict[str, Danger] = {"weak": "easy", "fair": "fair", "mighty": "deadly"}


def attempt(context: Context, turn: AnyTurn, action: Action) -> bool | None:
    """An improvised deed. What it gains goes on record, to weigh in later rulings."""
    story: Story = turn.world.story
    effects, at_peace = action.effects, not turn.world.fight
    if at_peace:
        about = tuple(filter(None, (action.target, story.here)))
        done = f"{action.who} did this: {action.quote}"
        effects += (changes.Fact(done, "", about, question="deed", quiet=True),)
    if story.get(action.target, Person):
        turn.emit(Attended(action.target))
    if action.tool:
        turn.emit(Attended(action.tool))
    effort = "automatic" if action.verb == "do" else None
    is_uncertain = action.guessed and at_peace and not effort
    risk = Risk(
        action.who, action.quote, Outcome(action.label, effects), None, effort,  # type: ignore[arg-type]
        about=action.target, improvised=at_peace, uncertain=is_uncertain,
        parley=action.verb == "parley",
    )  # fmt: skip
    worked = context.roll(turn, risk)
    change(turn, *action.spent)
    if worked and action.manner == "to learn":
        context.hand_over(
            turn,
            Pen(
                f"What does {action.who} learn?",
                lead=prompt(context, turn, "why"),
                asked=action.quote,
            ),
        )
    if worked and not (effort or action.effects) and at_peace and plot.is_authored(story):
        turn.notices.append(NOTHING_NEW)
    return None if effort else worked


def trigger(context: Context, turn: AnyTurn, action: Action) -> None:
    story: Story = turn.world.story
    coded = plot.coded_triggers(story) if action.manner == "by its code" else {}
    if action.target not in plot.triggers_due(story) | coded:
        raise Refusal("That cannot be done here and now.")
    wordings = story.plot.adventure.trigger[action.target].wordings
    progress.spring(context, turn, action.target, action.who, action.quote or wordings[0])


def accuse(context: Context, turn: AnyTurn, action: Action) -> bool | None:
    """The party must face them, or tell someone."""
    story: Story = turn.world.story
    accused = story.the(action.target, Person)
    if not plot.unsolved(story):
        raise Refusal("There is nothing left to accuse anyone of.")
    if accused.id not in story.seen:
        raise Refusal("Name someone whom you have met: /accuse WHO.")
    is_away = accused.at != story.here and accused.present
    path = ways.route(story, accused.at) if is_away else None
    if is_away and action.guessed and not reach.company(story):
        there = describe.whereabouts(story, accused)
        raise Refusal(f"There is nobody here to hear it. {there} Face them, or tell someone.")
    context.confirm(action, f"accusing {name_of(accused)}", "accuse")
    theirs = (key for key, culprit in plot.unsolved(story).items() if culprit == accused.id)
    if path and (not action.guessed or any(plot.is_proven(story, key) for key in theirs)):
        going.walk(context, turn, path, [c.id for c in reach.characters_here(story)])
    if turn.world.fight or not story.questing:
        return None
    return progress.charge(context, turn, story.the(accused.id, Person), action.who)


def foes_for(context: Context, turn: AnyTurn, person: Person) -> str:
    """A person as `/fight` reads them."""
    if find(person.name, context.ruleset.bestiary(turn.world), prefix=False):
        return person.name
    if person.fights_as:
        return f"{person.name} (as {person.fights_as})"
    kind = person.name.removeprefix(GROUP)
    if singular(kind) != kind and not kind[:1].isupper():
        foes = context.foes(turn, _DANGERS[person.strength], "few", singular(kind))
        return _as_many_as(_told_count(person.text, kind), foes)
    return context.foes(turn, _DANGERS[person.strength], "one", person.name)


def _told_count(text: str, kind: str) -> int:
    """How many they were said to be, as in "shaken down by three raiders". Else 0."""
    before = text.partition(f" {kind}")[0].split()[-2:] if f" {kind}" in text else []
    told = (amount(f"{word} {kind}") for word in reversed(before))
    return next((each.count for each in told if each and 1 < each.count <= _MOST_TOLD), 0)


def _as_many_as(count: int, foes: str) -> str:
    """The player's own count stands. Only their numbers are the GM's to find."""
    if not count:
        return foes
    group = parse_foes(foes)[0]
    return counted(group.new_name(), count) + (f" ({', '.join(group.stats)})" * bool(group.stats))


def attack(context: Context, turn: AnyTurn, action: Action) -> None:
    """Violence outside a fight starts one: with a person, with listed foes, or with a new kind."""
    story: Story = turn.world.story
    foes = action.arguments
    if action.target:
        person = people.at_hand(story, action.target)
        context.warn_of(turn, (changes.Set(person.id, add=("dead",)),))
        foes = foes_for(context, turn, person)
        people.remember(turn, person.id, f"was attacked by {action.who}")
        people.revise(turn, person.id, attitude="hostile", talking=False, at=story.here)
        for witness in (p for p in reach.company(story) if p.has("authored") and p.id != person.id):
            people.remember(turn, witness.id, f"saw {name_of(person)} attacked", "worse")
    elif action.manner in ("one", "few"):
        # One robber is no stronger for being alone, but one ogre is a match for a party.
        is_common = family_of(context.tables()["fights"]["families"], foes) in ("person", "goblin")
        shape: Shape = "one" if action.manner == "one" and not is_common else "few"
        foes = context.foes(turn, "easy", shape, foes)
        foes = _as_many_as(1 if action.manner == "one" else action.count, foes)
    context.confirm(action, f"a fight with {unnumbered(foes)}", "fight")
    turn.then(command(f"/fight {foes}"))


def wait(context: Context, turn: AnyTurn, action: Action) -> None:
    """For `count` days, or for some hours."""
    check_peace(turn, "wait")
    if action.count and not turn.world.story.questing:
        change(turn, changes.Time("days", action.count))
    else:  # Each day is a step of the author's clock.
        change(turn, *[changes.Time("day")] * action.count or [changes.Time("hours")])


def sleep(context: Context, turn: AnyTurn, action: Action) -> None:
    nights = action.count or 1
    context.confirm(action, "/rest night" + (f", {nights} times" if nights > 1 else ""), "do it")
    for _ in range(nights):
        if turn.world.up and not turn.world.fight:
            context.sleep(turn)
