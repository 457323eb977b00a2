"""Which kind of foe a player means, and asking how strong a new one is."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any, Protocol, TypeVar

from oracle.engine.errors import Refusal
from oracle.engine.foes import Group
from oracle.engine.names import find, hint, singular
from oracle.engine.question import Field
from oracle.engine.turn import AnyTurn
from oracle.engine.world import AnyWorld, K, World

Kind_co = TypeVar("Kind_co", covariant=True)


class Book(Protocol[Kind_co]):
    @property
    def foes(self) -> Mapping[str, Kind_co]: ...


class Stature(Protocol):
    @property
    def like(self) -> Sequence[str]:
        """Words in the names of foes who are about this strong."""


def known(book: Book[Any], world: AnyWorld) -> list[str]:
    return list(dict.fromkeys([*book.foes, *world.kinds]))


def kind_of(book: Book[K], world: World[Any, Any, K], name: str) -> K:
    return world.kinds.get(name) or book.foes[name]


def meant(book: Book[K], world: World[Any, Any, K], group: Group) -> tuple[str, K | None]:
    """The kind's name, and the kind if it is known already."""
    if name := group.kind_among(known(book, world)):
        return name, kind_of(book, world, name)
    return find(group.name, world.story.people, prefix=False) or group.new_name(), None


def model_for(book: Book[K], world: World[Any, Any, K], group: Group) -> K | None:
    """The known kind in "Nessa (as bandit)"."""
    name = group.modelled_on(known(book, world))
    return kind_of(book, world, name) if name else None


def check_not_a_friend(world: AnyWorld, name: str) -> None:
    if any(name.casefold() == character.name.casefold() for character in world.party):
        raise Refusal(f"{name} is in the party. Give the foe another name.")


def name_in_use(name: str) -> Refusal:
    return Refusal(f"'{name}' is in this fight with other numbers. Give these another name.")


def stature_field(name: str, statures: Mapping[str, Stature]) -> Field:
    options = {word: f"like: {', '.join(it.like[:3])}" for word, it in statures.items()}
    return Field("stature", f"How dangerous one '{name}' is in a fight", options)


def statures_like(name: str, statures: Mapping[str, Stature]) -> Iterator[str]:
    """Those that the words of a name suggest, from its last word."""
    for word in reversed(name.lower().split()):
        yield from (stature for stature, it in statures.items() if word in it.like)


def new_foe_prompt(book: Book[Any], turn: AnyTurn, group: Group, example: str) -> str:
    """What to ask the player of an unknown kind. With nobody there, it must be given numbers."""
    close = hint(singular(group.name), known(book, turn.world))
    close = close if "Did you mean" in close else ""
    if not turn.player.attended:
        raise Refusal(
            f"There is no foe '{group.name}'.{close} "
            f"For a new one, give its numbers: {group.name} ({example})."
        )
    doubt = f"{close} If so, press Esc." if close else ""
    return f"'{group.new_name()}' is a new foe.{doubt} How strong is one?"
