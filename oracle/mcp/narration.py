"""An assistant's passage: checked whole, and sent back with its fault so that it can be mended."""

from dataclasses import replace

from oracle.engine import limits
from oracle.engine.dice import Stream
from oracle.engine.errors import Refusal
from oracle.engine.telling import printable
from oracle.gm.check.faults import FAULTS
from oracle.gm.check.prose import ProseCheck
from oracle.gm.check.sentences import split
from oracle.gm.protocol import NarrationPreferences
from oracle.play import narration
from oracle.play.context import PlayContext


def narrate(context: PlayContext, prose: str, preferences: NarrationPreferences) -> str:
    """Put `prose` in place of the last line's narration, and return what was kept."""
    if len(prose) > limits.LINE_CHARS:
        raise Refusal(f"A passage holds at most {limits.LINE_CHARS:,} characters.")
    played = narration.last_told(context)
    telling = played and narration.telling_of(context, played)
    if not (played and telling and telling.facts):
        raise Refusal("The last line has nothing to narrate.")
    brief = context.brief(context.world, telling.text, Stream(0, "narrate"), skip=1)
    # Refusing a sentence for being near a secret would tell the assistant that it had guessed one.
    check = ProseCheck(telling, replace(brief, secrets=(), said=()), preferences)
    kept = []
    for sentence in split(printable(prose.encode("utf-8", "replace").decode())):
        fault = check.fault(sentence)
        if fault == "menu":
            break
        if fault and fault not in ("aside", "repeat"):
            raise Refusal(f"Nothing was saved. This sentence {FAULTS[fault]}: {sentence}")
        if not fault:
            kept.append(sentence)
    if not kept:
        raise Refusal("Nothing was saved. That was not a story.")
    if skipped := check.left_out() if preferences.in_english else ():
        raise Refusal(f"Nothing was saved. Tell this too: {' '.join(f.text for f in skipped)}")
    context.session.tell(played, " ".join(kept))
    if trouble := context.session.settle():
        raise Refusal(trouble)
    return played.prose
