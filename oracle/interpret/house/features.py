"""What the network is told of a word besides its meaning. Training and play share this."""

from collections.abc import Iterator, Sequence

from oracle.interpret.house.tokens import Token

_ENDINGS = ("ing", "ed", "ly", "s")


def of_line(tokens: Sequence[Token], situation: str) -> list[list[str]]:
    return [[f"in {situation}", *_of_word(token, at)] for at, token in enumerate(tokens)]


def _of_word(token: Token, at: int) -> Iterator[str]:
    yield token.word
    if token.quoted:
        yield "is quoted"
    if token.capital and at and token.word != "i":
        yield "has capital"
    yield from (f"ends {ending}" for ending in _ENDINGS if token.word.endswith(ending))
