"""One line between a GM and the engine: each reply is applied whole, and its result goes back."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from functools import partial

from oracle.actions import going
from oracle.actions.enact import enact
from oracle.engine import changes, story_events
from oracle.engine.action import Action
from oracle.engine.amounts import numbers_in
from oracle.engine.changes import Change
from oracle.engine.dice import BadFace, Stream
from oracle.engine.errors import Refusal
from oracle.engine.events import Event, FightEnded, Tried
from oracle.engine.names import capital, is_proper, listed
from oracle.engine.question import P, Question
from oracle.engine.turn import AnyTurn
from oracle.engine.world import AnyWorld
from oracle.gm.model.full.reply import Ask, Incoming, Reply, Roll, Unanswered
from oracle.play import asking, plans, rewording
from oracle.play.context import PlayContext
from oracle.play.lead import Cue
from oracle.play.led import chance, menus, results, rolling, sums, trial, vetting
from oracle.play.led.limits import Grounds, Limits
from oracle.play.prompts import Cancelled
from oracle.play.replay import Pause
from oracle.story import questions
from oracle.world import reach
from oracle.world.describe import words_in

_MOST_ROLLS = 4
_MOST_REPLIES = 10
_MOST_DECISIONS = 3
_QUOTED_TURNS, _NAMING_TURNS = 12, 60
_A_LONG_LINE = 15
_BY_THE_ENGINE = (changes.Accuse, changes.Command, changes.Fight, changes.Trigger)
_LASTING = (
    changes.Add, changes.Move, changes.Set, changes.Remove, changes.Fact, changes.Way,
    changes.Clock,
)  # fmt: skip
_CHOOSE = 'Answer with "choice": "key=value; key=value".'
_NOT_YET = (
    "The round is not fought yet, since one blow can fell {}. Tell what has happened and that "
    "danger, and stop there for the player."
)
_TELL = "Tell it now, or make the line's next roll."
_ONLY_TELL = "Tell it now. There are no more rolls in this line."


class Exchange:
    def __init__(
        self,
        context: PlayContext,
        turn: AnyTurn,
        line: str,
        *,
        free: bool = False,
        follows_the_engine: bool = False,
    ) -> None:
        assert context.lead
        self.context, self.turn, self.lead, self.line = context, turn, context.lead, line
        self.final: Incoming | None = None
        """The reply whose prose ends the line."""
        self.is_vetted = False
        self.written: set[str] = set()
        self._told: list[str] = []
        self._vet = vetting.Vet(context, turn, line, self.record)
        self.has_played = False
        """A reply has been applied, so the line is no longer the house GM's to play."""
        self.start = start = context.world.story
        self._was_fighting = bool(context.world.fight)
        quoted = " ".join(played.prose for played in context.session.history.latest(_QUOTED_TURNS))
        self._picks = Stream(
            context.session.seed, f"prompts/{context.session.history.turns[-1].number}"
        )
        money = sums.Sums(line, quoted, start, self._picks.branch("sums"))
        commands = list(menus.commands(context.ruleset))
        is_private = self.lead.knows_secrets and self.lead.trusts_the_line
        self._limits = Limits(start, money, commands, is_private)
        self._free, self._is_open = free and self.lead.trusts_the_line, False
        self._follows_the_engine = follows_the_engine
        self.reported = 0
        """How many of the turn's events the GM knows of."""
        self._rolls = self._decisions = 0
        self._notes: list[str] = []
        self._needs_a_die = False
        self._house, turn.gm = turn.gm, self._decide

    def run(self, wish: str = "") -> bool:
        """Whether the GM saw the line through. What it had rolled by then stands either way."""
        refusals: list[Refusal] = []
        for _ in range(_MOST_REPLIES):
            self._needs_a_die = bool(refusals) and not isinstance(refusals[-1], vetting.Unsound)
            try:
                incoming = self._ask(Cue(wish=wish, refusal=str(refusals[-1]) if refusals else ""))
                with self._whole_or_not_at_all(incoming):
                    if self._play(incoming):
                        self.final = incoming
                        return True
            except (Cancelled, BadFace):
                raise
            except Unanswered:
                return False
            except Refusal as refusal:
                # The judge and the engine each send a reply back once. The house GM would misread
                # a long line, so for that a reply with a new fault goes back again.
                earlier = [str(each) for each in refusals if type(each) is type(refusal)]
                is_long = len(self.line.split()) > _A_LONG_LINE and not self.has_played
                if len(earlier) > (is_long and str(refusal) not in earlier):
                    self.turn.notices.append(vetting.gave_up(refusal))
                    return False
                refusals.append(refusal)
            else:
                refusals, self.has_played = [], True
                wish = _TELL if self._rolls < _MOST_ROLLS else _ONLY_TELL
        self.turn.notices.append("The model never told the turn, so the house GM did.")
        return False

    def record(self) -> list[str]:
        """All that has come of the line."""
        return [*self._told, *self._unreported()]

    def _unreported(self) -> list[str]:
        events = self.turn.events[self.reported :]
        return [*results.of(self.context.ruleset, self.turn.world, events), *self._notes]

    def _ask(self, cue: Cue) -> Incoming:
        context, turn = self.context, self.turn
        if not self._is_open:
            is_plain = self.line and not (self._free or self._follows_the_engine)
            quiet = chance.is_a_lull(context.session.history)
            dice = tuple(chance.prompts(context, turn, self._picks, quiet)) if is_plain else ()
            dice += (self._limits.sums.in_advance(),)
            follows, self._is_open = self._follows_the_engine, True
            cue = replace(cue, line=self.line, dice=dice, follows_the_engine=follows)
        cue = replace(cue, result=tuple(self._unreported()), written=frozenset(self.written))
        self._told += cue.result
        self.reported, self._notes = len(turn.events), []
        self.written = set()

        def answer() -> Incoming | None:
            with context.thinking():
                return vetting.answer_to(self.lead, turn, cue, vetting.is_held(context, turn.world))

        if incoming := context.player.once(answer):
            return incoming
        raise Unanswered

    @contextmanager
    def _whole_or_not_at_all(self, incoming: Incoming) -> Iterator[None]:
        turn, limits, written = self.turn, self._limits.copy(), set(self.written)
        world, events, notices = turn.world.fork(), len(turn.events), len(turn.notices)
        try:
            yield
        except Pause:
            incoming.drain()  # A server would not hold the rest while the player thinks.
            raise
        except (Refusal, Unanswered):
            turn.world, turn.further, self._limits = world, [], limits
            self.written, self._notes = written, []
            self.reported = min(self.reported, events)
            del turn.events[events:], turn.notices[notices:]
            raise

    def _play(self, incoming: Incoming) -> bool:
        """Whether its prose ends the line."""
        reply, start = incoming.head(), len(self.turn.events)
        were_up, was_fighting = {c.name for c in self.turn.world.up}, bool(self.turn.world.fight)
        time = self.turn.world.story.plot.time
        if reply.more_rolls and not reply.roll:
            raise Refusal("Give the first of the rolls as `roll`.")
        if not (reply.changes or reply.roll or reply.ask or reply.round or reply.prose.strip()):
            raise Refusal("That reply is empty. Give `prose`.")
        if (reply.roll or reply.ask) and self._rolls >= _MOST_ROLLS:
            raise Refusal(_ONLY_TELL)
        if reply.roll and reply.ask:
            raise Refusal("Give a `roll` or an `ask`, and the other after its result.")
        self._limits.has_fought |= any(isinstance(e, FightEnded) for e in self.turn.events)
        named = self._change(reply.changes)
        is_over = self.start.questing and not self.turn.world.story.questing
        if reply.ask:
            self._consult(reply.ask)
        elif reply.roll and not (is_over or self._is_held_up(reply.roll)):
            if was_fighting and any(isinstance(each, changes.Command) for each in reply.changes):
                self._if_it_still_can(
                    incoming, capital(reply.roll.deed), partial(self._roll, reply.roll)
                )
            else:
                self._roll(reply.roll)
        self._go_on(incoming)
        has_fallen = any(c.down and c.name in were_up for c in self.turn.world.party)
        is_unknown = not self.lead.knows_secrets and any(
            isinstance(each, changes.Reveal) for each in reply.changes
        )
        if (
            has_fallen
            or is_unknown
            or (named and not named <= numbers_in("".join(incoming.prose())))
            or _needs_a_result(reply, self.turn.events[start:], time)
        ):
            if reply.prose.strip():
                self._notes.append("(Your prose came before this result, and was not shown.)")
            return False
        if vetting.is_held(self.context, self.turn.world):
            self._vet.hold(incoming)
            self.is_vetted = True
        return True

    def _go_on(self, incoming: Incoming) -> None:
        """The reply's other rolls, and then the round. Dice that have fallen are not taken back."""
        reply, was_fighting = incoming.head(), bool(self.turn.world.fight)
        ruleset = self.context.ruleset
        played = [
            self._if_it_still_can(incoming, capital(roll.deed), partial(self._roll_too, roll))
            for roll in reply.more_rolls
        ]
        world = self.turn.world
        if not (reply.round and was_fighting and world.fight):
            return
        # Nobody falls before the player has seen the numbers, or for want of a deed that they gave.
        is_unready = not (self._was_fighting and all(played))
        if is_unready and (imperilled := ruleset.view(world).imperilled):
            self._notes.append(_NOT_YET.format(listed(imperilled, "or")))
        elif (entered := ruleset.on_enter(world)) and not ruleset.waiting(world):
            fought = partial(self._change, [changes.Command(entered[0])])
            self._if_it_still_can(incoming, "The round", fought)

    def _roll_too(self, roll: Roll) -> None:
        if self._is_held_up(roll):
            raise Refusal("The rules wait on the player first.")
        self._roll(roll)

    def _is_held_up(self, roll: Roll) -> bool:
        """The deeds of a line happen together, so one's wound does not stop another's stunt."""
        world = self.turn.world
        if not (waiting := self.context.ruleset.waiting(world)):
            return False
        is_of_this_line = not self.context.ruleset.waiting(self.context.world) or self._rolls
        return not is_of_this_line or waiting.who in ("", rolling.roller(world, roll))

    def _if_it_still_can(self, incoming: Incoming, what: str, work: Callable[[], object]) -> bool:
        world, notes = self.turn.world, list(self._notes)
        has_changed = (self._was_fighting and not world.fight) or (
            self.start.questing and not world.story.questing
        )
        try:
            with self._whole_or_not_at_all(incoming):
                if has_changed:
                    raise Refusal("Things had already gone past that.")
                work()
        except (Cancelled, BadFace):
            raise
        except Refusal as refusal:
            self._notes = [*notes, f"{what}: not played. {refusal}"]
            return False
        return True

    def _change(self, proposed: Sequence[Change]) -> set[int]:
        """Returns the sums that the engine named."""
        if not proposed:
            return set()
        context, turn = self.context, self.turn
        why = Grounds(fighting=bool(turn.world.fight), free=self._free)
        trial.check_foes_stay(context, turn, proposed)
        planned = trial.checked(context, turn, self._limits, proposed, why)
        self._confirm(planned)
        with plans.as_a_step(context, turn):
            enact(context, turn, *planned)
            _leave_the_signs_to_the_gm(turn, planned)
        self._note(planned)
        return set(map(sums.left_to_us, proposed, planned)) - {0}

    def _confirm(self, planned: Sequence[Change]) -> None:
        context, story = self.context, self.turn.world.story
        steps = listed(trial.commitments(story, planned))
        if steps and self.line and context.player.attended:
            context.card(Action("attempt", quote=self.line), f"this: {steps}", "do it")
        harmful = (changes.Set, changes.Remove)
        context.warn_of(self.turn, [each for each in planned if isinstance(each, harmful)])

    def _note(self, planned: Sequence[Change]) -> None:
        texts = {each.text for each in planned if isinstance(each, changes.Fact) and not each.id}
        latest = list(self.turn.world.story.facts.values())[-len(planned) :] if texts else ()
        self.written |= {getattr(each, "id", "") for each in planned} - {""}
        self.written |= {fact.id for fact in latest if fact.text in texts and fact.is_known}

    def _consult(self, ask: Ask) -> None:
        odds = questions.read_odds(self.context.tables(), ask.odds)
        question = ask.question if self._vet.can_show(ask.question) else "A question of the GM's"
        self._limits.once("ask", ask.question.lower(), "The dice have answered that.")
        odds = asking.odds_confirmed(self.context, Action("ask", quote=question), odds)
        asked = questions.roll_answer(self.context.tables(), self.turn.dice, question, odds)
        self.turn.emit(asked)
        self._rolls += 1

    def _roll(self, roll: Roll) -> None:
        context, turn = self.context, self.turn
        if self._rolls >= _MOST_ROLLS:
            raise Refusal(_ONLY_TELL)
        names = {key: name for name, key in turn.world.story.party.items()}
        if roll.who in names and not turn.world.fight:
            going.turn_to(turn, names[roll.who])
        # Told that something needs a roll, a model tends to give one that cannot fail.
        least = "easy" if self._needs_a_die and not turn.world.fight else ""
        wager = rolling.prepared(context, turn, self._limits, roll, least)
        wager = rolling.without_names(wager, self._strangers())
        words = (roll.deed, wager.answer.proposal.reason, roll.success.means, roll.failure.means)
        card = "A card before a roll. Deed: {} Reason: {} If it works: {} If it fails: {}"
        if not self._vet.can_show(card.format(*words)):
            wager = rolling.unspoken(wager, turn.world.story)
        if wager.is_certain:
            self._confirm(wager.risk.success.changes)
        with plans.as_a_step(context, turn):
            worked = rolling.roll(context, turn, wager)
        self._rolls += 1
        if worked is None:
            self._notes.append("Nothing was rolled: it was not tried, or cannot be done.")
            return
        if own := rewording.what_stood(turn, wager.risk, worked):
            verdict = "SUCCESS" if worked else "FAILURE"
            self._notes.append(f"{capital(roll.deed)}: {verdict}. In place of your branch: {own}")
            if not worked:
                self._limits.fail(roll.success.changes, ())
            return
        self._limits, branch = wager.limits[worked], roll.success if worked else roll.failure
        self._note(branch.changes)
        late = " The party gets it even so, late: tell that." * (wager.risk.late and not worked)
        verdict, means = ("SUCCESS", wager.gain) if worked else ("FAILURE", branch.means)
        if worked and wager.is_certain and wager.gain and turn.world.fight:
            verdict = "no roll, so it hurts nobody: only a round or a stunt can"
        self._notes.append(f"{capital(roll.deed)}: {verdict}. {means}{late}")

    def _strangers(self) -> list[str]:
        """Those at hand whom the story has not lately named. The GM knows more than it has told."""
        story, lately = self.turn.world.story, self.context.session.history.latest(_NAMING_TURNS)
        told = [self.line, story.premise, story.plot.adventure.opening]
        told += [text for played in lately for text in (played.text, played.prose)]
        names = (person.name for person in reach.company(story) if is_proper(person.name))
        return [n for n in names if all(words_in(n).isdisjoint(words_in(text)) for text in told)]

    def _decide(self, question: Question[P], world: AnyWorld) -> P:
        """A choice that the rules put to the GM. An advance comes with changes that make it so."""
        assert self._house
        if question.topic.startswith("story/"):
            return self._house(question, world)
        self._decisions += 1
        about = (f"{name}: {value}" for name, value in question.about.items())
        keys = (menus.key_line(part, part.options) for part in question.fields)
        cue = Cue(decide=(*about, *keys, *question.rules), wish=_CHOOSE)
        for _ in range(2 * (self._decisions <= _MOST_DECISIONS)):
            try:
                return self._chosen(question, self._ask(cue).head())
            except Unanswered:
                break
            except Refusal as refusal:
                cue = Cue(refusal=str(refusal))
        return self.context.propose(question, world, house=True).proposal

    def _chosen(self, question: Question[P], reply: Reply) -> P:
        if not reply.choice or any(not isinstance(each, _LASTING) for each in reply.changes):
            raise Refusal("Give `choice`, and no changes but to the place and who is in it.")
        answer = menus.completed(question, reply.choice)
        if "how" in answer and not (answer["how"] and self._vet.can_show(answer["how"])):
            answer["how"] = (
                "They press on."  # With none, the house GM would add a change of its own.
            )
        chosen, why = question.accept(answer), Grounds(rolled=True, fighting=True)
        if question.topic.endswith("/advance"):
            planned = trial.checked(self.context, self.turn, self._limits, reply.changes, why)
            enact(self.context, self.turn, *planned)
            self._note(planned)
        return chosen

    @property
    def has_rolled(self) -> bool:
        """A die or a round has decided something, which prose could get wrong."""
        decided = (Tried, story_events.Asked)
        of_the_rules = self.context.ruleset.events if self._was_fighting else {}
        return any(isinstance(e, decided) or e.type in of_the_rules for e in self.turn.events)


def _leave_the_signs_to_the_gm(turn: AnyTurn, planned: Sequence[Change]) -> None:
    """It ticks a clock as it tells why, so the engine need not ask it for a sign of that."""
    clocks = turn.world.story.clocks
    for clock in (clocks.get(each.id) for each in planned if isinstance(each, changes.Clock)):
        if clock and clock.cause == "aim" and not clock.steps and clock.filled < clock.size:
            turn.emit(story_events.ClockSet(replace(clock, met=clock.filled), quiet=True))


def _needs_a_result(reply: Reply, events: Sequence[Event], time: int) -> bool:
    """Whether the engine has added anything that the reply's prose could not have known."""
    if reply.roll or reply.ask or reply.round or not reply.prose.strip():
        return True
    if any(isinstance(each, _BY_THE_ENGINE) for each in reply.changes):
        return True
    return any(
        (isinstance(event, story_events.Learned) and event.what == "trigger")
        or (isinstance(event, story_events.Happened) and bool(event.text))
        or (isinstance(event, story_events.Progressed) and event.time > time)
        or isinstance(event, story_events.AdventureEnded | Tried)
        for event in events
    )
