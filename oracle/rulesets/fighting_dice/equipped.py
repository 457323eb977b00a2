"""Who can fight what, as far as the rules settle it without a GM."""

from oracle.rulesets.fighting_dice.rulebook import Nature, Rulebook
from oracle.rulesets.fighting_dice.state import Hero, State, living


def by_rule(book: Rulebook, world: State, hero: Hero, nature: Nature) -> bool | None:
    """Whether `hero` is equipped against a foe of this nature. None leaves it to a ruling."""
    if power := book.hero.powers.get(nature):
        return any(ally.power == power for ally in living(world))
    return True if nature == "mundane" and hero.potential == "iron fist" else None


def unruled(book: Rulebook, world: State, hero: Hero, nature: Nature) -> bool:
    """With no ruling, as in flight, anything mundane can be fought and nothing uncanny."""
    settled = by_rule(book, world, hero, nature)
    return nature == "mundane" if settled is None else settled


def title(ability: str) -> str:
    """ "fight the tide" as "Fight the Tide"."""
    words = ability.replace("-", " ").split()
    return " ".join(word if word in ("the", "and") else word.capitalize() for word in words)
