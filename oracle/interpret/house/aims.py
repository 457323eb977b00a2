"""What a sentence is after: a name, a favour, more time to pay. It is learned from `aims.txt`."""

from collections.abc import Collection, Mapping
from functools import cache

from oracle.gm.house.reader.layer import Array
from oracle.interpret.house import network
from oracle.interpret.house.phrases import Phrases
from oracle.interpret.house.tokens import Token, tokens_of
from oracle.shipped import RULES

FILE = RULES / "reading" / "aims.bin"
QUESTIONS = ("name", "want", "wares", "where", "whether", "ask", "own")
DEALINGS = (
    "work", "request", "come", "time", "demand", "collect", "offer", "haggle", "threat", "claim",
    "promise",
)  # fmt: skip
STATEMENTS = ("greeting", "thanks", "accept", "news", "kindness", "insult", "remark")
OF_SPEECH = (*QUESTIONS, *DEALINGS, *STATEMENTS)
OF_THE_GM = ("purse", "have", "debts", "here", "day", "question")
OF_ONESELF = ("thought", "deed")
GROUPS = (OF_SPEECH, OF_THE_GM, OF_ONESELF)
ALL = tuple(aim for group in GROUPS for aim in group)
SURE = 0.6
_LONGEST = 400


@cache
def _shipped() -> Phrases:
    with FILE.open("rb") as file:
        return Phrases(file)


def tokens(sentence: str, names: Mapping[str, str]) -> list[Token]:
    """Speech is after the same thing with quotation marks or without."""
    bare = sentence[:_LONGEST].translate(dict.fromkeys(map(ord, '"“”«»')))
    return tokens_of(bare, names, network.shipped().known)


def in_context(words: list[Token]) -> Array:
    """What the line reader makes of the words, on the scale of their meanings."""
    import numpy as np

    states = network.shipped().states(words, "talk")
    return np.hstack([4 * states.max(axis=0), 4 * states.mean(axis=0)])


def chances(
    sentence: str, names: Mapping[str, str], among: Collection[str], learned: Phrases | None = None
) -> dict[str, float]:
    import numpy as np

    if not (words := tokens(sentence, names)):
        return dict.fromkeys(among, 1 / len(among))
    scores = (learned or _shipped()).scores(words, "", in_context(words))
    scores = scores[[ALL.index(aim) for aim in among]]
    odds = np.exp(scores - scores.max())
    return dict(zip(among, (odds / odds.sum()).tolist(), strict=True))
