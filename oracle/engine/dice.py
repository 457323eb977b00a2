"""Sources of faces: seeded streams, and real dice that the player rolled."""

from collections.abc import Callable, Mapping, Sequence
from hashlib import blake2b
from typing import Protocol, TypeVar

from oracle.engine.errors import Refusal

T = TypeVar("T")


class BadFace(Refusal):
    """It refuses the whole line, so that the faces can be typed again."""


class Dice(Protocol):
    def roll(self, sides: int, why: str = "", /) -> int:
        """One face, from 1 to `sides`. `why` is shown to a player who rolls real dice."""


class Stream:
    """Random numbers fixed by a seed, a name and a count, so rewinding the count repeats them."""

    def __init__(self, seed: int, name: str, count: int = 0) -> None:
        self._key = f"{seed}/{name}/"
        self.count = count

    def roll(self, sides: int, why: str = "", /) -> int:
        self.count += 1
        digest = blake2b(f"{self._key}{self.count}".encode(), digest_size=8).digest()
        return int.from_bytes(digest) % sides + 1

    def branch(self, name: str) -> "Stream":
        """A stream of its own for the same seed. Drawing on it does not move this one."""
        return Stream(0, f"{self._key}{name}")

    def pick(self, options: Sequence[T]) -> T:
        return options[self.roll(len(options)) - 1]

    def weighted(self, weights: Mapping[T, int]) -> T:
        left = self.roll(sum(weights.values()))
        for option, weight in weights.items():
            left -= weight
            if left <= 0:
                return option
        raise AssertionError("the weights add up to the roll's maximum")

    def shuffled(self, options: Sequence[T]) -> list[T]:
        left = list(options)
        return [left.pop(self.roll(len(left)) - 1) for _ in options]


class RealDice:
    """Faces that the player entered, then any that `ask` gets from them, then `fallback`'s."""

    def __init__(
        self,
        faces: Sequence[str],
        fallback: Dice,
        ask: Callable[[int, str], int | None] | None = None,
    ) -> None:
        self.spare = list(faces)
        self.rolled = 0
        self.fallback = fallback
        self._ask = ask

    def roll(self, sides: int, why: str = "", /) -> int:
        self.rolled += 1
        if self.spare:
            return read_face(self.spare.pop(0), sides, why)
        asked = self._ask(sides, why) if self._ask else None
        return asked or self.fallback.roll(sides, why)


def split_faces(text: str) -> list[str]:
    """The faces in "3, 5 00", still as text: what 0 means depends on the die."""
    faces = text.replace(",", " ").split()
    for face in faces:
        if not (face.isascii() and face.isdigit() and len(face) <= 7):
            raise Refusal(f"'{face[:20]}' is not a face of a die. Give numbers, such as 3 5 6.")
    return faces


def read_face(face: str, sides: int, why: str = "") -> int:
    """What a real die shows: a d10's 0 is 10, and a d100's 00 is 100."""
    number = int(face)
    if number == 0 and sides in (10, 100):
        return sides
    if not 1 <= number <= sides:
        raise BadFace(f"A d{sides} has no {face}" + (f" ({why})." if why else "."))
    return number
