"""What a GM may not do, even where the world would allow it.

No refusal to an assistant says more than the party knows, since the player sees it.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace

from oracle.engine import changes
from oracle.engine.adventure import holds
from oracle.engine.changes import Change
from oracle.engine.entities import FASTENED, HERE, PARTY, Entity, Person, Thing
from oracle.engine.errors import Refusal
from oracle.engine.record import record
from oracle.engine.story_state import Story
from oracle.interpret.spans import days_in
from oracle.play.led.sums import Sums
from oracle.story.campaign import dues
from oracle.world import plot, reach, rules, ways
from oracle.world.describe import words_in
from oracle.world.rules import is_ours

_MOST_MOVES, _MOST_DAYS, _LONGEST_WAY = 4, 370, 30
_A_HANDFUL, _MOST_FOES = 6, 30
_UNFASTENS = frozenset(("open", "unlocked", "broken", "burnt"))
_ENDS_THEM = frozenset(("dead", "gone"))
_HELPLESS = ("captive", "spared", "unconscious", "dying", "beaten")
_NEXT = "If this reply's clues would allow it, give it after their result."
_ON_A_SUCCESS = "Put it in the success of a roll."


@record
class Grounds:
    """Why a list of changes may do more than usual."""

    rolled: bool = False
    won: bool = False
    authors_roll: bool = False
    """It is a branch of the roll that an author asks for."""
    fighting: bool = False
    free: bool = False
    """It puts the player's own words into the world: their premise, or their prose."""


@dataclass
class Limits:
    """One line's. `check` counts each change as made, so a trial uses a `copy`."""

    start: Story
    sums: Sums
    commands: Sequence[str]
    is_private: bool = False
    """The player is not shown a refusal, so it may say what a trigger needs."""
    moves: int = 0
    credit: int = 0
    """What has been paid, and not yet taken in goods."""
    done: set[tuple[str, str]] = field(default_factory=set)
    lost: set[tuple[str, str]] = field(default_factory=set)
    """What a failed roll would have won."""
    has_failed: bool = False
    has_fought: bool = False
    """A fight has ended in this line."""

    def copy(self) -> "Limits":
        return replace(self, done=set(self.done), lost=set(self.lost))

    def fail(self, would_have: Sequence[Change], instead: Sequence[Change]) -> None:
        self.has_failed = True
        self.lost |= {*_aims(would_have)} - {*_aims(instead)}

    def check(self, story: Story, change: Change, rest: Sequence[Change], why: Grounds) -> Change:
        """The change as it is to be made, with its sums named. `rest` is its whole list."""
        # What the party failed to get may still be put on record, in someone else's hands.
        holder = story.get(change.at, Person) if isinstance(change, changes.Add) else None
        is_kept_from_us = holder and not story.is_character(holder.id)
        if not (is_kept_from_us or self.lost.isdisjoint(_aims([change]))):
            raise Refusal("A roll in this line has lost that already. Tell the failure.")
        goals = (c.to for c in rest if isinstance(c, changes.Move) and is_ours(story, c.id))
        apart = (
            each.entities[key].at for each in (self.start, story) for key in each.party.values()
        )
        return _Check(self, story, rest, why, {story.here, *goals, *apart}).of(change)

    def once(self, kind: str, key: str, refusal: str) -> None:
        if (kind, key) in self.done:
            raise Refusal(refusal)
        self.done.add((kind, key))


def _aims(planned: Sequence[Change]) -> Iterator[tuple[str, str]]:
    for each in planned:
        match each:
            case changes.Set():
                opens = _UNFASTENS & {*each.add} or {*FASTENED} & {*each.drop}
                yield from ((each.id, state) for state in (["open"] if opens else each.add))
            case changes.Move():
                yield each.id, f"to {each.to}"
            case changes.Way() if each.open:
                yield each.to, "way"
            case changes.Attitude() if each.shift == "better":
                yield each.id, "better"
            case changes.Pay() if each.to == PARTY:
                yield each.source, "pays"
            case changes.Add() if each.kind == "thing":
                yield each.id, "added"
            case changes.Fact() if each.id and PARTY in each.known_by:
                yield each.id, "reveal"
            case changes.Reveal() | changes.Trigger() | changes.Join() | changes.Remove():
                yield each.id, each.op


def authors_roll(story: Story, change: Change) -> str:
    """The difficulty that an author has set on it, if any."""
    adventure = story.plot.adventure
    if isinstance(change, changes.Reveal) and change.id not in story.plot.known:
        return clue.roll if (clue := adventure.clue.get(change.id)) else ""
    trigger = adventure.trigger.get(change.id) if isinstance(change, changes.Trigger) else None
    return trigger.roll if trigger else ""


@record
class _Check:
    limits: Limits
    story: Story
    rest: Sequence[Change]
    why: Grounds
    places: set[str]
    """Where the party is in this line."""

    def of(self, change: Change) -> Change:
        limits, story, why = self.limits, self.story, self.why
        if authors_roll(story, change) and not why.authors_roll:
            raise Refusal(f"The author asks for a roll for that. {_ON_A_SUCCESS}")
        match change:
            case changes.Add():
                return self._add(change)
            case changes.Move():
                self._move(change)
            case changes.Set():
                self._set(change)
            case changes.Remove():
                self._remove(change)
                return replace(change, how="loses" if why.rolled and not why.won else "uses up")
            case changes.Fact():
                self._fact(change)
                return replace(change, question="", quiet=True)
            case changes.Reveal():
                self._reveal(change.id)
                if change.id in story.facts:  # The prose tells it, so it needs no receipt.
                    return changes.Fact(id=change.id, quiet=True)
            case changes.Way():
                self._way(change)
                return replace(change, days=max(min(change.days, _LONGEST_WAY), 0))
            case changes.Pay():
                if _is_a_wage(story, change):
                    change = replace(change, to="")  # A companion's wage leaves the common purse.
                pay = limits.sums.payment(story, change, self.rest, free=why.free, won=why.won)
                limits.credit += self._worth(pay)
                return pay
            case changes.Promise():
                return limits.sums.promise(story, change, free=why.free, won=why.won)
            case changes.Clock():
                return self._clock(change)
            case changes.Trigger() if not self._can_happen(change.id):
                raise Refusal(self._why_not(change.id))
            case changes.Attitude() | changes.Harm():
                limits.once(change.op, change.id, f"A line has one {change.op} for each person.")
                if why.fighting and isinstance(change, changes.Harm):
                    raise Refusal("In a fight the rules say who is hurt.")
            case changes.Fight():
                limits.once(change.op, "", "A line starts at most one fight.")
                for foe in change.foes:
                    self._foe(foe)
            case changes.Time():
                return self._time(change)
            case changes.Accuse():
                limits.once(change.op, "", "A line has at most one `accuse`.")
            case changes.Command():
                self._command(change.line)
        return change

    def _time(self, time: changes.Time) -> changes.Time:
        """The story may count its days, up to a year."""
        size = "hours" if time.span == "hours" else "days"
        self.limits.once(time.op, size, f"A line has at most one `time` of {size}.")
        typed = days_in(self.limits.sums.line) * (time.span != "day")
        return replace(time, days=max(min(time.days or typed, _MOST_DAYS), 0) * (size == "days"))

    def _can_happen(self, key: str) -> bool:
        """It may be done to its person wherever they are, with what was just handed over."""
        story, start = self.story, self.limits.start
        coded = plot.coded_triggers(story).get(key)
        trigger = story.plot.adventure.trigger.get(key)
        if not trigger or (coded and self._has_typed(coded.code)):
            return bool(trigger)
        words, cast = words_in(" ".join(trigger.wordings)), story.plot.adventure.person
        homes = {
            cast[person.id].at
            for person in reach.company(story)
            if person.id in cast and not words.isdisjoint(words_in(person.name) - {"the"})
        }
        place = trigger.at if trigger.at in homes else ""
        return key in plot.triggers_due(story, place, lately_held=plot.held(start))

    def _why_not(self, key: str) -> str:
        story = self.story
        trigger = story.plot.adventure.trigger.get(key)
        if trigger and self.limits.is_private and key not in story.plot.known:
            held = plot.held(story)
            lacking = [need for need in trigger.needs if not holds((need,), held)]
            if lacking:
                return f"The trigger '{key}' still needs: {', '.join(lacking)}. {_NEXT}"
            if trigger.at not in ("", story.here):
                return f"The trigger '{key}' happens at '{trigger.at}'. Move the party there first."
        return f"The trigger '{key[:60]}' cannot happen here now. {_NEXT}"

    def _has_typed(self, code: str) -> bool:
        typed = "".join(filter(str.isalnum, self.limits.sums.line.casefold()))
        if code.isdigit() and int(code) in self.limits.sums.typed:
            return True
        return bool(code) and "".join(filter(str.isalnum, code.casefold())) in typed

    def _foe(self, foe: str) -> None:
        """A crowd stands only if the story has told of it. The rules say how strong they are."""
        if foe.lower() in self.story.entities:
            return
        count, _, kind = foe.partition(" ") if foe[:1].isdigit() else ("", "", foe)
        if not all(letter.isalpha() or letter in " -'’" for letter in kind) or not kind.strip():
            raise Refusal("Name a kind of foe in a word or two. The engine gives its numbers.")
        most = max(_A_HANDFUL, *self.limits.sums.typed, *self.limits.sums.told, 1)
        if count and not (count.isdecimal() and 0 < int(count) <= min(most, _MOST_FOES)):
            raise Refusal("Nobody has told of that many. Give the kind alone, with a `size`.")

    def _command(self, line: str) -> None:
        name = line.removeprefix("/").partition(" ")[0].lower()
        if not line.startswith("/") or name not in self.limits.commands:
            raise Refusal(f"The commands open to you are: /{', /'.join(self.limits.commands)}.")
        if self.why.rolled:
            raise Refusal("A command cannot be a branch of a roll. Give it in your next reply.")
        self.limits.once("command", line if name == "thread" else name, f"/{name} has been given.")

    def _is_near(self, key: str) -> bool:
        """A person may come to the party, with what they carry. Nothing else comes by itself."""
        story, start = self.story, self.limits.start
        if not (entity := story.entities.get(key)):
            return False
        now = reach.place_of(story, key)
        if key not in start.entities:
            return not now or now in self.places
        is_borne = any(isinstance(e, Person) for e in (entity, *reach.holders(story, entity)))
        is_free_to_come = is_borne or key not in story.plot.adventure.thing
        return (is_free_to_come and now in self.places) or reach.place_of(start, key) in self.places

    def _need_in_reach(self, entity: Entity) -> None:
        if not (self.why.free or self._is_near(entity.id)):
            raise Refusal(f"'{entity.id}' is not in the party's reach. Go there first.")
        for holder in reach.holders(self.story, entity):
            if isinstance(holder, Thing) and holder.is_(*FASTENED):
                raise Refusal(f"'{holder.id}' has to be opened first.")

    def _buy(self, change: changes.Add | changes.Move, cost: int) -> None:
        """What is paid for it may come before or after it in the reply."""
        if self.why.won or self.why.free:
            return
        later = self.rest[next(at for at, each in enumerate(self.rest) if each is change) :]
        self.limits.credit -= cost
        if self.limits.credit + sum(map(self._worth, later)) < 0:
            raise Refusal(f"'{change.id}' has a price. It comes by paying that, or on a success.")

    def _worth(self, pay: Change) -> int:
        """A seller may take an offer of the player's, down to half the price."""
        if not (isinstance(pay, changes.Pay) and pay.sum and is_ours(self.story, pay.source)):
            return 0
        is_an_offer = pay.sum.count in self.limits.sums.typed
        return 0 if is_ours(self.story, pay.to) else pay.sum.count * (2 if is_an_offer else 1)

    def _add(self, add: changes.Add) -> changes.Add:
        if not (add.price and add.kind == "thing"):
            return add
        price = self.limits.sums.named(self.story, add.price)
        if is_bought := is_ours(self.story, add.at):
            self._buy(add, price.count * add.count)
        return replace(add, price=None if is_bought else price)

    def _move(self, move: changes.Move) -> None:
        story = self.story
        if is_ours(story, move.id):
            self.limits.moves += ("move", move.to) not in self.limits.done or move.id == PARTY
            self.limits.done.add(("move", move.to))
            if self.limits.moves > _MOST_MOVES:
                raise Refusal(f"A line has at most {_MOST_MOVES} moves of the party.")
            return
        if not (thing := story.get(move.id, Thing)):
            return
        goal = story.entities.get(story.here if move.to == HERE else move.to)
        is_taken = move.to == PARTY or bool(goal and _is_with_the_party(story, goal))
        is_brought = is_taken or (goal and reach.place_of(story, goal.id) in self.places)
        is_given = reach.is_carried(story, thing)
        if is_taken or is_given or (is_brought and thing.origin in story.plot.adventure.thing):
            self._need_in_reach(thing)
        is_sent_ahead = (
            goal
            and (way := ways.way_to(story, goal.id))
            and ways.is_open(story, way)
            and not way.days
        )
        if is_given and goal and not (self.why.rolled or is_sent_ahead):
            self._need_in_reach(goal)
        if is_taken and thing.price:
            count = move.count or (1 if thing.unlimited else thing.count)
            self._buy(move, thing.price.count * count)

    def _set(self, change: changes.Set) -> None:
        changed = rules.entity(self.story, change.id)
        if self.story.is_character(changed.id) and "dead" in (*change.add, *change.drop):
            raise Refusal(
                "The rules alone say whether a character lives, and the dead stay dead. "
                "To take a turn back, the player types /undo."
            )
        if isinstance(changed, Person) and not _ENDS_THEM.isdisjoint(change.add):
            self._end(changed)
        if not _UNFASTENS.isdisjoint(change.add) or any(s in FASTENED for s in change.drop):
            self._unfasten(changed, change.by)

    def _remove(self, remove: changes.Remove) -> None:
        removed, story = self.story.entities.get(remove.id), self.story
        if isinstance(removed, Person):
            self._end(removed)
        elif isinstance(removed, Thing):
            self._unfasten(removed, "")
            if removed.origin in story.plot.adventure.thing:
                self._need_in_reach(removed)

    def _end(self, person: Person) -> None:
        was = self.limits.start.get(person.id, Person)
        is_at_our_mercy = was and was.is_(*_HELPLESS, "dead") and self._is_near(person.id)
        has_just_fallen = self.limits.has_fought and person.is_("beaten")
        is_earned = self.why.rolled or self.why.fighting or self.why.free
        if not (is_earned or is_at_our_mercy or has_just_fallen):
            raise Refusal(
                "A person dies, or is removed, only by a roll or in a fight. "
                "To have them leave, move them."
            )

    def _unfasten(self, thing: Entity, by: str) -> None:
        story = self.story
        sides = {
            key
            for key in {*story.plot.adventure.place, *self.places}
            for way in ways.all_from(story, key)
            if way.door == thing.id and not ways.is_open(story, way)
        }
        if not (thing.is_(*FASTENED) or sides) or self.why.free:
            return
        if self.places.isdisjoint(sides):
            self._need_in_reach(thing)
        if self.why.won:
            return
        if isinstance(thing, Thing) and (ways.has_key(story, thing) or self._has_typed(thing.code)):
            return
        if not self._lets_in(by, thing.id):
            raise Refusal(f"'{thing.id}' gives to its key, or on a success.{self._or_by}")

    @property
    def _or_by(self) -> str:
        return (
            "" if plot.is_authored(self.story) else " `by` names the thing or person that opens it."
        )

    def _lets_in(self, by: str, lock: str) -> bool:
        """A lock that no author wrote gives to a person, or to a thing in reach such as a winch."""
        story, thing = self.story, self.story.get(lock, Thing)
        opener = story.entities.get(by)
        if isinstance(opener, Person) and opener.present and not story.is_character(by):
            keys = {each.origin for each in story.at(by, Thing)}
            is_theirs = bool(thing and thing.key in keys and self._is_near(by))
            return is_theirs or not plot.is_authored(story)
        is_at_hand = isinstance(opener, Thing) and by != lock and by in reach.in_view(story)
        return is_at_hand and not (plot.is_authored(story) or (thing and thing.key))

    def _way(self, way: changes.Way) -> None:
        story = self.story
        start, to = (story.here if key == HERE else key for key in (way.source, way.to))
        old, authors = ways.way_to(story, to, start), story.plot.adventure.place
        is_shut = not ways.is_open(story, old) if old else start in authors or to in authors
        # A new place that opens off an author's is no short cut, until it leads to a second one.
        far = to if start in authors else start
        is_a_dead_end = not old and far not in authors and not ways.all_from(story, far)
        if not way.open or not is_shut or is_a_dead_end or self.why.free:
            return
        if self.places.isdisjoint((start, to)):
            raise Refusal("That way is not in the party's reach. Go there first.")
        if not (self.why.won or self._lets_in(way.by, old.door if old else "")):
            raise Refusal(f"A barred way gives to its key, or on a success.{self._or_by}")

    def _fact(self, fact: changes.Fact) -> None:
        story = self.story
        if fact.id in story.facts and any(is_ours(story, key) for key in fact.known_by):
            self._reveal(fact.id)
        if fact.shows and not self.why.won:
            raise Refusal(f"A fact is evidence only if it is won. {_ON_A_SUCCESS}")
        shown = (
            {key for each in story.facts.values() for key in each.shows} if fact.shows else set()
        )
        if not shown.isdisjoint(fact.shows):
            raise Refusal("A revelation takes one such fact, and that one has it.")

    def _reveal(self, key: str) -> None:
        story = self.story
        if key in story.plot.known:
            return
        if key in story.plot.adventure.clue:
            holder = next((h for h, clues in plot.open_clues(story).items() if key in clues), "")
            if not (holder and self._is_near(holder)):
                raise Refusal(f"The clue '{key}' is not among the clues in reach.")
            self._need_in_reach(story.entities[holder])
        elif fact := self.limits.start.facts.get(key):
            sources = [*fact.known_by, *fact.about]
            # In open play a letter, or anyone here, may tell what the GM has made up.
            is_told = not story.questing and (
                reach.company(story) or any(isinstance(c, changes.Add) for c in self.rest)
            )
            is_at_hand = is_told or not sources or any(map(self._is_near, sources))
            if not (fact.is_known or self.why.won or is_at_hand):
                raise Refusal("Nobody and nothing in reach can tell the party that.")
        elif (found := story.entities.get(key)) and found.at and found.is_("hidden"):
            self._need_in_reach(found)

    def _clock(self, clock: changes.Clock) -> changes.Clock:
        story = self.story
        is_the_authors = clock.id in story.plot.adventure.clock
        if is_the_authors and self.limits.has_failed and not self.why.rolled:
            raise Refusal("A failure steps the author's clock only if its card said so.")
        if is_the_authors or clock.id in story.clocks:
            self.limits.once(
                "tick", "" if is_the_authors else clock.id, "A line ticks a clock once."
            )
            return clock
        for each in clock.ends:
            if not _can_wait(story, each):
                raise Refusal(
                    "A clock ends in facts, states, attitudes, newcomers and people's moves, and "
                    "in nothing that the party would have to pay for, win or choose."
                )
        # A deadline that is nobody's plan would be dropped with its owner.
        is_a_plan = clock.owner not in story.entities or dues.able(story, clock.owner)
        return clock if is_a_plan else replace(clock, owner="")


def _is_a_wage(story: Story, pay: changes.Pay) -> bool:
    """Friends only pass the purse about, but someone who was recruited keeps what they get."""
    if not (story.is_character(pay.to) and is_ours(story, pay.source)) or pay.source == pay.to:
        return False
    return pay.source == PARTY or bool(story.the(pay.to, Person).attitude)


def _is_with_the_party(story: Story, entity: Entity) -> bool:
    return story.is_character(entity.id) or reach.is_carried(story, entity)


def _can_wait(story: Story, change: Change) -> bool:
    """Whether it may be made later, when nothing will check it against these limits."""
    match change:
        case changes.Add():
            return not is_ours(story, change.at) and not change.price
        case changes.Move():
            return story.get(change.id, Thing) is None and not is_ours(story, change.id)
        case changes.Set():
            is_the_authors = change.id in story.plot.adventure.person or plot.is_authored(story)
            is_mild = not (_UNFASTENS | _ENDS_THEM) & {*change.add} and not change.drop
            return is_mild or not is_the_authors
        case changes.Fact():
            return not (change.shows or change.id in story.facts)
        case changes.Way():
            return not change.open
    return isinstance(change, changes.Attitude)
