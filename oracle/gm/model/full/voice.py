"""A large model and its judge, as a conversation uses them. A failure becomes a notice."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import AbstractContextManager
from dataclasses import dataclass

from oracle.engine.errors import Refusal
from oracle.engine.names import listed
from oracle.gm.model.briefing import data
from oracle.gm.model.failures import Failure
from oracle.gm.model.full import instructions, judge, reply
from oracle.gm.model.full.judge import Case, Fault
from oracle.gm.model.full.reply import Incoming, Unanswered
from oracle.gm.model.model import Model
from oracle.gm.model.prompter import Prompter
from oracle.gm.protocol import NarrationPreferences

Messages = Sequence[Mapping[str, str]]
_REPLY_TOKENS = 4000
_TEMPERATURE = 0.8


@dataclass(slots=True)
class Voice:
    model: Model
    judge: Model | None
    prompter: Prompter
    preferences: NarrationPreferences
    guard: Callable[[], AbstractContextManager[None]]
    notify: Callable[[str], None]
    ruling_keys: tuple[str, ...] = ()

    @property
    def _limit(self) -> int:
        return min(_REPLY_TOKENS, self.model.context // 6)

    def system(self, rules: instructions.Rules) -> str:
        job = self.prompter.template("full/system", instructions.VARIABLES)
        return instructions.instructions(job, self.prompter.own, rules, self.preferences)

    def refusal(self, reason: str) -> str:
        return (
            self.prompter.template("retry", {"refusal"}).text.format(refusal=data(reason)).strip()
        )

    def spare(self, messages: Messages) -> int:
        """The tokens that they could still grow by."""
        with self.guard():
            return self.model.spare(messages, reply.schema(self.ruling_keys), self._limit)
        raise Unanswered

    def send(self, messages: Messages) -> Incoming:
        def pieces() -> Iterator[str]:
            has_begun, shape = False, reply.schema(self.ruling_keys)
            with self.guard():
                for piece in self.model.chat(sent, shape, self._limit, temperature=_TEMPERATURE):
                    has_begun = True
                    yield piece
            if not has_begun:
                raise Unanswered

        sent = list(messages)
        return Incoming(pieces(), self.model.endpoint.scrub)

    def judges_job(self) -> str:
        job = self.prompter.template("full/judge", set()).text.format().strip()
        lines = data(listed(self.preferences.lines))
        return f"{job}\n\nThe table never includes: {lines}." if lines else job

    def fault_in(self, case: Case, passage: str) -> Fault | None:
        """Raises Unanswered."""
        assert self.judge
        try:
            return judge.judge(self.judge, self.judges_job(), case, passage)
        except (Failure, Refusal) as error:
            without = "To play without a judge, start with `--judge none`."
            self.notify(f"The judge could not check that. {error} {without}")
        except KeyboardInterrupt:
            self.notify("Interrupted, so the judge did not check that.")
        raise Unanswered
