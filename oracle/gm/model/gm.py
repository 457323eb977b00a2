"""The GM that asks a model first, and the house GM whenever that fails."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import replace
from typing import Any

from oracle.engine.adventure import Adventure
from oracle.engine.errors import Refusal
from oracle.engine.question import P, Question
from oracle.engine.telling import Telling
from oracle.gm.check.secrets import Secrets
from oracle.gm.house import precedents
from oracle.gm.local.catalog import LOCAL
from oracle.gm.model import author
from oracle.gm.model.briefing import wishes
from oracle.gm.model.failures import STRIKES, Declined, Failure, printable
from oracle.gm.model.full.book import block, joined
from oracle.gm.model.full.voice import Voice
from oracle.gm.model.model import Model
from oracle.gm.model.prompter import Prompter
from oracle.gm.model.ruler import Ruler
from oracle.gm.model.settings import ModelSettings
from oracle.gm.model.styles import default_style
from oracle.gm.model.teller import Teller
from oracle.gm.protocol import GM, Answer, Brief, NarrationPreferences

_INTERRUPTED = "Interrupted."
_SECONDS_FOR_A_PLOT = 900


class ModelGM:
    def __init__(
        self, settings: ModelSettings, house: GM, preferences: NarrationPreferences
    ) -> None:
        self._settings, self._house = settings, house
        self._notices: list[str] = []
        self._strikes = 0
        self._named: set[str] = set()
        """The causes given since the server last answered."""
        self.failure = ""
        """Why the last request failed, if it did."""
        self.decisions = {"model": 0, "house": 0}
        """Who answered the questions that were meant for the model."""
        prompter = Prompter(settings.prompts, preferences, self._notices.append)
        self.model = Model(settings, prompter)
        self.style = settings.style or default_style(settings.label, self.model.endpoint)
        judge = settings.judge or ("same" if self.style == "full" else "none")
        self._judge = None if judge.lower() == "none" else self.model
        if self._judge and judge not in ("same", settings.model):
            self._judge = Model(replace(settings, model=judge), prompter)
        self._voice = Voice(
            self.model, self._judge, prompter, preferences, self._guard, self._notices.append
        )
        self._lean = self.style != "full"
        # The house GM has one language and one tone, and takes no prompt.
        wished = not preferences.in_english or bool(preferences.tone)
        own = prompter.has_own("narrate", "lean/narrate")
        self.retells = self.style != "prose" or wished or own
        self._ruler = Ruler(self.model, house, preferences)
        self._teller = Teller(
            self.model,
            house,
            preferences,
            self._notices.append,
            tells_all=not self._lean,
            retells=self.retells,
            judge=self._judge if settings.judge else None,
            judges_job=self._voice.judges_job,
        )

    def voice(self) -> Voice | None:
        """What a conversation speaks through, while the model can run the game."""
        return None if self._lean or self._given_up else self._voice

    def fall_back_to_lean(self) -> None:
        self._teller.tells_all = False
        self.style, self._lean, self._judge = "lean", True, self._teller.judge
        self._notices.append(
            f"This game does not fit the model's context of {self.model.context:,} tokens, so it "
            "plays in lean style. Give the server a larger context, and --context to match."
        )

    def propose(self, question: Question[P], brief: Brief) -> Answer[P]:
        house = self._house.propose(question, brief) if self._lean else None
        if house and (self.style == "prose" or not _worth_asking(question, brief)):
            return house
        answer = None if self._given_up else self._try_model(question, brief, house)
        answer = answer or house or self._house.propose(question, brief)
        self.decisions["model" if answer.by == "model" else "house"] += 1
        return answer

    def narrate(self, telling: Telling, brief: Brief) -> Iterator[str]:
        if self.model.link.broken and not self._given_up:
            with self._guard():  # Said at once, though this turn may not need the model.
                self.model.link.open()
        if self._given_up:
            return self._house.narrate(telling, brief)
        return self._teller.tell(telling, brief, self._guard)

    def warm(self, brief: Brief) -> None:
        self._teller.warm(brief)

    @property
    def writes_plots(self) -> bool:
        return self.voice() is not None

    def write(
        self,
        wish: str,
        book: str,
        material: Mapping[str, Sequence[str]],
        check: Callable[[dict[str, Any]], Adventure],
        may_spoil: bool = False,
    ) -> tuple[Adventure, list[str]] | None:
        template = self._voice.prompter.template("full/adventure", {"taste"})
        job = template.text.format(taste=wishes(self._voice.preferences)).strip()
        asked = joined(book, *(block(tag, lines) for tag, lines in material.items()), wish)
        # An adventure is many times as long as a turn.
        patient = Model(replace(self._settings, timeout=self._patience), self._voice.prompter)
        writer = self.model if self.model.endpoint.provider == LOCAL else patient
        try:
            with self._guard():
                return author.write(writer, job, asked, check)
        except Refusal as refusal:
            failed = "The model's adventure did not pass the proof, so the house made this one."
            self._notices.append(str(refusal) if may_spoil else failed)
        finally:
            self.model.count_in(patient)
            patient.link.close()
        return None

    @property
    def _patience(self) -> float:
        return max(self._settings.timeout or 0, _SECONDS_FOR_A_PLOT)

    def notices(self) -> list[str]:
        told = list(dict.fromkeys((*self._notices, *self._house.notices())))
        self._notices.clear()
        return told

    def status(self) -> str:
        model = self.model
        decisions = (
            f" Decisions: {self.decisions['model']:,} by the model, "
            f"{self.decisions['house']:,} by the house GM."
        )
        where = ", built in" if model.endpoint.provider == LOCAL else f" at {model.endpoint.host}"
        return (
            f"{model.name}{where}, {self.style} style"
            f"{' (not answering, so the house GM is playing)' * self._given_up}. "
            f"Requests: {model.requests:,}. "
            f"Tokens: {model.spent}."
            f"{decisions * (self._lean or any(self.decisions.values()))}"
            f"{self._judge_status()}"
        )

    def _judge_status(self) -> str:
        if not self._judge or self._judge is self.model:
            return " It judges its own prose." if self._judge else ""
        used = f"tokens {self._judge.spent}"
        return f" The judge is {self._judge.name}: {self._judge.requests:,} requests, {used}."

    def wake(self) -> None:
        self._teller.judge_strikes = 0
        self._answered()

    def _answered(self) -> None:
        self._strikes = 0
        self._named.clear()
        self.failure = ""

    def close(self) -> None:
        for model in {self.model, self._judge or self.model}:
            model.link.close()

    @property
    def _given_up(self) -> bool:
        return self._strikes >= STRIKES

    def _try_model(
        self, question: Question[P], brief: Brief, house: Answer[P] | None
    ) -> Answer[P] | None:
        with self._guard():
            try:
                if house:
                    return self._ruler.lean(question, brief, house)
                return self._ruler.full(question, brief)
            except Refusal as refusal:
                # A refusal may quote the model, so it is held to the same care as prose.
                why = printable(self.model.endpoint.scrub(str(refusal)))
                why = "" if Secrets(brief, "", "").given_away(why) else f" ({why.rstrip('.')})"
                self._notices.append(
                    f"The model's answer was refused twice{why}, so the house GM decided."
                )
        return None

    @contextmanager
    def _guard(self) -> Iterator[None]:
        """Turn a failed or interrupted request into a notice."""
        try:
            yield
        except KeyboardInterrupt:
            self.failure = _INTERRUPTED
            self._notices.append("Interrupted, so the house GM takes this step.")
        except Failure as failure:
            self._strikes += failure.strikes
            lasting = failure.strikes or isinstance(failure, Declined)
            cause = "" if lasting and str(failure) in self._named else f"{failure} "
            self.failure = str(failure)
            self._named.add(self.failure)
            if self._given_up:
                self._notices.append(f"{cause}The house GM plays until you type /retell or /model.")
            else:
                self._notices.append(
                    f"{cause or 'The model failed again. '}The house GM stepped in."
                )
        else:
            self._answered()


def _worth_asking(question: Question[P], brief: Brief) -> bool:
    """In lean style: there is a choice to make, and the player has not made it before."""
    actor, text = question.about.get("actor", ""), question.about.get("text", "")
    if question.topic.endswith("/ruling") and precedents.recall(brief.precedents, actor, text):
        return False
    return any(part.lean and len(part.options) != 1 for part in question.fields)
