"""The assistant as the GM that runs the game. A reply that it has yet to give pauses the line."""

import json
from collections.abc import Collection, Sequence

from oracle.engine.errors import Refusal
from oracle.engine.turn import AnyTurn
from oracle.gm.model import templates
from oracle.gm.model.full import instructions
from oracle.gm.model.full.book import Book, block, joined
from oracle.gm.model.full.judge import Case, Fault
from oracle.gm.model.full.reply import Incoming, Unanswered
from oracle.mcp.host import BadDecision, Decision, Undecided
from oracle.play.context import PlayContext
from oracle.play.lead import Cue
from oracle.play.led import briefing, menus
from oracle.store.history import Played

_BOOK_TOKENS = 12_000
_SEEN = "The dice that come next were seen before an /undo, so the house GM played this line."


class HostLead:
    is_ready, judges, streams, summary = True, False, False, ""

    def __init__(
        self,
        context: PlayContext,
        book: Book,
        replies: Sequence[Decision],
        *,
        may_roll: bool,
        trusts_the_line: bool,
    ) -> None:
        self._context, self.book, self._replies = context, book.copy(), list(replies)
        self._may_roll, self._asked = may_roll, 0
        self.knows_secrets, self.trusts_the_line = book.secrets, trusts_the_line
        self.warnings: list[str] = []
        self.dice: tuple[str, ...] = ()
        """This line's prompts. Its reply was written before them, so they serve the next."""

    def begin_line(self) -> None:
        """It serves one line."""

    def ask(self, turn: AnyTurn, cue: Cue) -> Incoming:
        if cue.refusal:
            raise BadDecision(cue.refusal)
        # What came with a command was written before its result.
        self._asked += 1 + (cue.follows_the_engine and not self._asked)
        self.dice += cue.dice
        if self._asked > len(self._replies):
            result = briefing.message(self._context, self.book, turn, cue)
            raise Undecided({"for": "gm", "result": result})
        if (reply := self._replies[self._asked - 1]) is None:
            raise Unanswered
        if not self._may_roll and (reply.get("roll") or reply.get("ask")):
            self.warnings.append(_SEEN)
            raise Unanswered
        self.book.note(turn.world.story, cue.written)
        return Incoming([json.dumps(reply)])

    def fault_in(self, case: Case, passage: str) -> Fault | None:
        raise Refusal("An assistant has no judge.")

    def retell(self, played: Played, hint: str) -> bool:
        return False

    def keep(self, played: Played, written: Collection[str]) -> None:
        self.book.note(self._context.world.story, written)


def how_to_run(context: PlayContext) -> str:
    job = templates.load()["full/system"]
    return instructions.instructions(job, {}, menus.rules(context), context.preferences)


def whole_book(context: PlayContext, book: Book) -> str:
    opening = book.opening(context.ruleset, context.world, _BOOK_TOKENS)
    return joined(opening, latest(context, book))


def latest(context: PlayContext, book: Book, dice: Sequence[str] = ()) -> str:
    return joined(briefing.message(context, book, context.new_turn(), Cue()), block("dice", dice))
