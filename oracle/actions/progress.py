"""An adventure's rules at work: triggers, revelations, accusations and the ending."""

from oracle.actions import gains, people
from oracle.actions.context import Context, Risk
from oracle.engine import changes
from oracle.engine.entities import PARTY, Person
from oracle.engine.events import FightEnded, Offered
from oracle.engine.names import listed, singular, the
from oracle.engine.speech import said_by
from oracle.engine.story_events import AdventureEnded, Happened, Learned, ThreadClosed
from oracle.engine.story_state import Quest, Story
from oracle.engine.turn import AnyTurn
from oracle.world import absences, ledger, plot
from oracle.world.describe import name_of

_WARM = ("friendly", "devoted")


def settle(context: Context, turn: AnyTurn) -> None:
    """All that follows from what now holds."""
    world = turn.world
    story: Story = world.story
    beaten = any(
        isinstance(event, FightEnded) and event.outcome in ("flight", "defeat")
        for event in turn.events
    )
    while (quest := story.questing) and not world.fight:
        for key, revelation in quest.adventure.revelation.items():
            if not (key in story.plot.known or revelation.culprit) and plot.is_proven(story, key):
                gains.reveal(turn, key)
        if ending := quest.adventure.ending_for(plot.held(story)):
            return _end(context, turn, story.plot, ending)
        if overtaken := plot.triggers_overtaken(story):
            complete(context, turn, overtaken[0])
            continue
        due = plot.triggers_due(story).items() if world.up else ()
        key = next((k for k, t in due if not t.wordings and not (beaten and t.fight)), "")
        if not key:
            break
        spring(context, turn, key, world.lead().name)
    return None


def spring(context: Context, turn: AnyTurn, key: str, who: str, quote: str = "") -> None:
    """A trigger happens, with its roll. `quote` is the player's words, if they set it off."""
    trigger = turn.world.story.plot.adventure.trigger[key]
    is_told, worked = bool(trigger.roll and not quote), True
    if is_told:
        context.passage(turn, trigger.text)
    if trigger.roll:
        deed = trigger.wordings[0].removeprefix("I ") if trigger.wordings else ""
        risk = Risk(who, quote or "I keep my head and get through it")
        gain = f"you {deed}" if deed else "no time is lost"
        worked = gains.authors_roll(context, turn, risk, trigger.roll, gain)
    if not worked:
        context.passage(turn, trigger.fails or context.draw(turn, "late"))
    come_to_pass(context, turn, key, tell=not is_told)
    if not worked:
        gains.lose_time(context, turn)


def come_to_pass(context: Context, turn: AnyTurn, key: str, *, tell: bool = True) -> None:
    """A trigger happens, with any roll behind it."""
    trigger = turn.world.story.plot.adventure.trigger[key]
    is_moot = absences.takes_the_dead(turn.world.story, trigger)
    context.passage(turn, trigger.text if tell and not is_moot else "")
    if not trigger.fight:
        complete(context, turn, key)
        return
    size, _, kind = trigger.fight.partition(" ")
    gains.move_on(turn, fighting=key)
    danger, shape = context.tables()["bands"][size.lower()]
    context.start_fight(turn, danger, shape, singular(kind))


def complete(context: Context, turn: AnyTurn, key: str) -> None:
    trigger = turn.world.story.plot.adventure.trigger[key]
    turn.emit(Learned("trigger", key))
    gains.carry_out(turn, trigger.changes)
    gains.send_away(turn, trigger.removes)
    gains.give(context, turn, trigger.gives)


def after_the_fight(context: Context, turn: AnyTurn, won: bool) -> None:
    """What a trigger gives waits for a victory in its fight."""
    if key := turn.world.story.plot.fighting:
        gains.move_on(turn, fighting="")
        if won:
            complete(context, turn, key)


def charge(context: Context, turn: AnyTurn, accused: Person, who: str) -> bool:
    """An accusation sticks only on the evidence. A false one and an unproven one read alike."""
    story: Story = turn.world.story
    theirs = (key for key, culprit in plot.unsolved(story).items() if culprit == accused.id)
    if proven := [key for key in theirs if plot.is_proven(story, key)]:
        is_dead = accused in absences.dead(story)
        if context.describes and not is_dead:
            context.passage(turn, context.draw(turn, "proven", name=name_of(accused)))
        for key in proven:
            gains.reveal(turn, key)
        if is_dead and not plot.unsolved(story):
            # Every ending that the author wrote has the culprit alive.
            context.passage(turn, f"The truth is out, and {name_of(accused)} is past answering.")
            endings = story.plot.adventure.ending.items()
            _close(context, turn, story.plot, [key for key, end in endings if end.win][-1])
        return True
    faces_us = accused.at == story.here and accused.present and not story.is_character(accused.id)
    if context.describes:
        context.passage(turn, context.draw(turn, "unproven", name=name_of(accused)))
        if faces_us and (denial := story.plot.adventure.person[accused.id].denies):
            context.passage(turn, said_by(accused.name, denial))
    else:
        turn.emit(Happened(f"The charge against {name_of(accused)} does not stick", ""))
    if faces_us:
        people.remember(turn, accused.id, f"was accused by {who}", "worse")
    gains.step_the_clock(context, turn)
    turn.notices.append(
        "A charge needs things found or heard that point at the culprit: clearing the others is "
        "not enough. /clues has what you know, and /hint says where there is more."
    )
    return False


def _end(context: Context, turn: AnyTurn, quest: Quest, key: str) -> None:
    ending = quest.adventure.ending[key]
    context.passage(turn, absences.still_so(turn.world.story, ending.text))
    gains.carry_out(turn, ending.changes)
    for payer in {each.source for each in ending.changes if isinstance(each, changes.Pay)}:
        if rise := ledger.debt_between(turn.world.story, payer, PARTY, ""):
            gains.carry_out(turn, [changes.Pay(payer, PARTY, rise.sum, rise.id)])
    _close(context, turn, quest, key)


def _close(context: Context, turn: AnyTurn, quest: Quest, key: str) -> None:
    ending, world = quest.adventure.ending[key], turn.world
    if world.story.threads.get(quest.adventure.goal):
        turn.emit(ThreadClosed(quest.adventure.goal))
    turn.emit(AdventureEnded(quest.adventure.title, key, ending.win))
    turn.emit(Happened(_epilogue(world.story, quest), ""))
    if rising := [c.name for c in world.up if ending.win and context.can_advance(c)]:
        commands = "\n".join(f"/advance {name}" for name in rising)
        turn.emit(Offered(f"an advance for {listed(rising)}", commands))
    turn.emit(Offered("another adventure", "/adventure new"))


def _epilogue(story: Story, quest: Quest) -> str:
    met = [person for person in story.people.values() if person.id in quest.adventure.person]
    guilty = {each.culprit for each in quest.adventure.revelation.values()}
    guilty |= {key for key, role in quest.adventure.person.items() if "the boss" in role.called}
    warm = (p for p in met if p.attitude in _WARM and p.id not in guilty)
    groups = {
        "Friends made": [p for p in warm if p.present and p.memory],
        "Grudges left": [p for p in met if p.present and p.memory and p.attitude == "hostile"],
        "Dead": [p for p in met if p.fate == "dead"],
    }
    fates = (
        f" {title}: {listed(the(p.name) for p in them)}." for title, them in groups.items() if them
    )
    found = f"{len(plot.known_clues(story))} of {len(quest.adventure.clue)} clues found"
    seen = sum(key in story.visited for key in quest.adventure.place)
    return f"{found}, and {seen} of {len(quest.adventure.place)} places seen.{''.join(fates)}"
