"""The player's prompts, as an assistant puts them and answers them."""

from typing import Any

from oracle.engine.errors import Refusal
from oracle.play.prompts import ACCEPT, Card, Choice, Prompt, Value


def is_routine(prompt: Prompt) -> bool:
    """A card with no rival is accepted, as in a pipe: in a chat, asking costs a whole message."""
    return isinstance(prompt, Card) and not prompt.others


def shown(prompt: Prompt) -> dict[str, Any]:
    options = {str(number): label for number, label in enumerate(_options(prompt), 1)}
    if isinstance(prompt, Card):
        question = f"Which is meant by: {prompt.text}"
    else:
        question = getattr(prompt, "question", "")
    return {"for": "player", "question": question, "options": options or "any words"}


def value_of(prompt: Prompt, given: object) -> Value:
    """An option is given by its number or its words."""
    if not (options := _options(prompt)):
        if not (isinstance(given, str) and prompt.allows(given)):
            raise Refusal("Answer with the player's words, as a string.")
        return given
    typed = str(given).strip().casefold()
    for at, label in enumerate(options):
        if typed in (str(at + 1), label.casefold()):
            return (at - 1 if at else ACCEPT) if isinstance(prompt, Card) else at
    raise Refusal(f"Answer with an option's number, from 1 to {len(options)}.")


def _options(prompt: Prompt) -> tuple[str, ...]:
    if isinstance(prompt, Card):
        return (prompt.headline, *prompt.others)
    return prompt.options if isinstance(prompt, Choice) else ()
