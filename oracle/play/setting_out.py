"""A premise becomes a world: what the reader is sure of, and then what the player adds or mends."""

from collections.abc import Callable, Iterator
from dataclasses import replace

from oracle.actions.sketches import UNWRITTEN
from oracle.engine import changes, limits
from oracle.engine.amounts import amount
from oracle.engine.entities import ESTABLISHED, AnyEntity, Faction, Person, Place
from oracle.engine.errors import Refusal
from oracle.engine.names import bare, capital, listed
from oracle.engine.story_events import ClockSet, ClockStopped, Forgot, Promised, ThreadOpened
from oracle.engine.story_state import Story
from oracle.engine.turn import AnyTurn
from oracle.engine.words import short_name
from oracle.interpret import affairs, first_answers, premise, prose, setting, sides
from oracle.play.context import PlayContext
from oracle.story.campaign import editing, plans
from oracle.story.commands import open_on_the_premise
from oracle.world import factions, ids, ledger, purse
from oracle.world.apply import change, where_possible

_MOST_FACTIONS, _MOST_ASKED = 6, 4
_ANSWERS = ("yes, begin", "add something", "leave something out", "one is the wrong kind of thing")
_NOTHING = ("no", "none", "nobody", "no one", "nothing", "skip")
_KINDS: dict[str, type[Person | Place | Faction]] = {
    "a person": Person,
    "a place": Place,
    "a faction": Faction,
}


def cast(turn: AnyTurn, text: str) -> None:
    text = premise.as_prose(text)
    change(turn, *setting.cast(turn.world.story, text))
    take_affairs(turn, text)


def begin(context: PlayContext, turn: AnyTurn) -> None:
    talk_it_over(context, turn)
    open_on_the_premise(context, turn, setting.start_of(turn.world.story))


def take_factions(turn: AnyTurn, text: str, about: str = "") -> list[Faction]:
    """The factions that the text names, if they are new. A lorebook gives its first few."""
    story: Story = turn.world.story
    had = [bare(each.name) for each in factions.known(story)]
    names = [name for name in sides.named_in(text) if bare(name) not in had]
    for name in names[: max(_MOST_FACTIONS - len(had), 0)]:
        new = Faction(ids.fresh(story, name), name, text=" ".join(about.split())[:300])
        change(turn, changes.Bring((new,), known=True))
    return factions.known(story)[len(had) :]


def take_affairs(turn: AnyTurn, text: str, subject: Person | Faction | None = None) -> None:
    """The debts, aims and plans of those who are on record. `subject` is who the text is of."""
    story: Story = turn.world.story
    for affair in affairs.read(story, text, subject):
        if isinstance(affair, affairs.Thread):
            if affair.text not in story.threads:
                turn.emit(ThreadOpened(affair.text))
        elif not isinstance(affair, affairs.Plan):
            where_possible(turn, [affair])
        elif not factions.plans_of(story, affair.owner):
            owner = story.entities[affair.owner]
            assert isinstance(owner, Person | Faction)
            clock = plans.drawn_up(
                story, owner, affair.aim, story.get(affair.about, Place), affair.days
            )
            turn.emit(ClockSet(replace(clock, about=affair.about)))


def _cast_of(story: Story) -> list[AnyEntity]:
    known = (story.entities[key] for key in story.seen if not story.is_character(key))
    return [each for each in known if each.kind != "thing" and not each.has("unnamed")]


def _in_brief(story: Story, each: AnyEntity) -> str:
    notes = list(each.states)
    if isinstance(each, Person):
        side = factions.side_of(story, each)
        notes += [*(each.ties or each.called[:1]), *([f"of {side.name}"] if side else [])]
    if isinstance(each, Person | Faction) and each.attitude not in ("", "neutral"):
        notes.append(each.attitude)
    return f"{each.name} ({', '.join(notes)})" if notes else each.name


def lines(story: Story) -> Iterator[str]:
    known = _cast_of(story)
    rows = {
        "Places": [_in_brief(story, e) for e in known if isinstance(e, Place)],
        "People": [_in_brief(story, e) for e in known if isinstance(e, Person)],
        "Factions": [_in_brief(story, e) for e in known if isinstance(e, Faction)],
        "Money": [purse.counts(story)] if story.counters else [],
    }
    yield from (f"{label}: {listed(names)}." for label, names in rows.items() if names)
    yield from (f"Owed: {ledger.in_words(story, owed)}." for owed in story.promises.values())
    yield from (f"Afoot: {clock.name}." for clock in story.clocks.values())
    yield from (f"Aim: {thread}" for thread in story.open_threads)


def talk_it_over(context: PlayContext, turn: AnyTurn) -> None:
    """Ask what the premise leaves open, and show the cast to correct.

    A pipe is asked nothing, and nor is a player whose premise is only a mood, such as "A starship".
    """
    story: Story = turn.world.story
    if not (turn.player.attended and _cast_of(story)):
        return
    _ask_what_names_are(turn)
    _ask_what_is_missing(context, turn)
    while shown := list(lines(story)):
        context.show_all("notice", ["The world so far:", *(f"  {line}" for line in shown)])
        if not (answer := turn.player.choose("Is that right?", _ANSWERS)):
            return
        try:
            (_add, _leave_out, _sort_again)[answer - 1](turn)
        except Refusal as refusal:
            if type(refusal) is not Refusal:
                raise
            context.show("notice", str(refusal))


def _ask_what_names_are(turn: AnyTurn) -> None:
    story: Story = turn.world.story
    for name in premise.unsorted_in(story.premise, story.party)[:_MOST_ASKED]:
        if at := turn.player.choose(f"What is {name}?", ["something else", *_KINDS]):
            _sort_as(turn, name, list(_KINDS.values())[at - 1])


def _ask_what_is_missing(context: PlayContext, turn: AnyTurn) -> None:
    story: Story = turn.world.story

    def ask(question: str, read: Callable[[str], str] = str, wanted: str = "") -> str:
        while typed := turn.player.write(f"{question} (Enter skips)").strip(" ."):
            if typed.lower() in _NOTHING:
                break
            if answer := read(typed):
                return answer[: limits.NAME_CHARS]
            context.show("notice", f"Play has not begun yet. Give {wanted}.")
        return ""

    an_aim = (first_answers.aim_in, "an aim, such as: clear my name")
    a_name = (first_answers.name_in, "only a name, such as: Captain Roe")
    if not story.open_threads and (aim := ask("What are you after?", *an_aim)):
        turn.emit(ThreadOpened(setting.to_the_player(aim)))
    if not story.clocks and (who := ask("Who stands in your way? Give a name.", *a_name)):
        try:
            owner = editing.owner_called(story, who)
        except Refusal:
            kinds = ("a person", "a faction")
            _bring(turn, who, _KINDS[kinds[turn.player.choose(f"What is {who}?", kinds)]])
            owner = editing.owner_called(story, who)
        if owner.attitude != "hostile":
            change(turn, changes.Revise(replace(owner, attitude="wary")))
        if aim := ask(f"What is {owner.name} trying to do?", *an_aim):
            editing.set_afoot(turn, owner, aim)
    if not story.counters and (typed := ask("What money do you have, such as 20 silver?")):
        held = amount(typed)
        if held and held.count <= purse.MOST:
            name = held.unit[:30] or purse.coin_of_the_land(story) or "coins"
            change(turn, changes.Count(name, held.count))
        else:
            context.show("notice", "That is no sum. /track silver =20 sets one later.")


def _add(turn: AnyTurn) -> None:
    if text := turn.player.write("Say it in a sentence, such as: Mara runs the ferry."):
        cast(turn, text)


def _leave_out(turn: AnyTurn) -> None:
    story: Story = turn.world.story
    known = {each.name: each for each in _cast_of(story)}
    clocks = {clock.name: clock for clock in story.clocks.values()}
    debts = {ledger.in_words(story, owed): owed for owed in story.promises.values()}
    names = [*known, *clocks, *debts, *story.open_threads]
    at = turn.player.choose("Which?", ["none of them", *names])
    if not at:
        return
    if (name := names[at - 1]) in known:
        _forget(turn, known[name])
    elif name in clocks:
        turn.emit(ClockStopped(clocks[name].id, name))
    elif name in debts:
        turn.emit(Promised(debts[name], kept=True))
    else:
        turn.emit(Forgot(name, threads=(name,), shown=(name,)))


def _forget(turn: AnyTurn, each: AnyEntity) -> None:
    story: Story = turn.world.story
    if each.id == story.here:
        raise Refusal(f"The party is at {each.name}.")
    for clock in factions.plans_of(story, each.id):
        turn.emit(ClockStopped(clock.id, clock.name))
    for owed in [p for p in story.promises.values() if each.id in (p.debtor, p.creditor)]:
        turn.emit(Promised(owed, kept=True))
    for place in [story.the(way.to, Place) for way in getattr(each, "ways", ())]:
        kept = tuple(way for way in place.ways if way.to != each.id)
        change(turn, changes.Revise(replace(place, ways=kept)))
    for person in list(story.at(each.id, Person)):
        change(turn, changes.Move(person.id))
    turn.emit(Forgot("", entities=(each.id,), shown=(each.name,)))


def _sort_again(turn: AnyTurn) -> None:
    story: Story = turn.world.story
    known = _cast_of(story)
    if at := turn.player.choose("Which?", ["none of them", *(each.name for each in known)]):
        each = known[at - 1]
        kinds = [label for label, kind in _KINDS.items() if not isinstance(each, kind)]
        kind = _KINDS[kinds[turn.player.choose(f"What is {each.name}?", kinds)]]
        _forget(turn, each)
        _sort_as(turn, each.name, kind)


def _sort_as(turn: AnyTurn, name: str, kind: type[Person | Place | Faction]) -> None:
    _bring(turn, name, kind)
    sentences = prose.sentences(premise.as_prose(turn.world.story.premise))
    take_affairs(turn, " ".join(each for each in sentences if bare(name) in each))


def _bring(turn: AnyTurn, name: str, kind: type[Person | Place | Faction]) -> None:
    name = capital(short_name(name, "name"))
    traits = (ESTABLISHED, *([UNWRITTEN] if kind is Place else []))
    new = kind(ids.fresh(turn.world.story, name), name, traits=traits)
    change(turn, changes.Bring((new,), known=True))
