"""A line with its subject taken off, ready to be matched."""

import re

from oracle.engine.events import Offered
from oracle.engine.world import AnyWorld, Character
from oracle.interpret.cues import REASON
from oracle.story.mentions import keywords

_SUBJECT = re.compile(
    r"^(?:(?:ok|okay|then|now|so),? )?(?:(?:i|we|let['’]?s|everyone|the party)"
    r"(?:['’]ll| will| all| want to| decide to| should)?,? |time to )?",
    re.IGNORECASE,
)


class Words:
    def __init__(self, world: AnyWorld, actor: Character, text: str, offers: list[Offered]) -> None:
        self.world, self.actor, self.offers = world, actor, offers
        text = re.sub(rf"^{re.escape(actor.name)},? ", "", text, flags=re.IGNORECASE)
        text = text[reason.end() :] if (reason := REASON.match(text)) else text
        self.text = _SUBJECT.sub("", text).strip(" .!")
        self.has_subject = not text.lower().startswith(self.text.lower())
        self.together = bool(re.match(r"(?:we|let|every|the party)", text, re.IGNORECASE))

    def are(self, pattern: str) -> re.Match[str] | None:
        return re.fullmatch(pattern, self.text, re.IGNORECASE) if len(self.text) < 200 else None

    def offered(self, start: str, about: str = "") -> str | None:
        """The command of a standing offer that these words are about."""
        words = keywords(about) - {"all", "everyth", "loot"}
        fitting = (o for o in self.offers if o.command.startswith(start))
        return next((o.command for o in fitting if not words or words & keywords(o.label)), None)
