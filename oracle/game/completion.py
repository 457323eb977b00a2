"""Finishing a word: commands, and the names that are in play."""

from collections.abc import Iterator

from oracle.game.game import Game


def completions(game: Game, typed: str) -> tuple[str, list[str]]:
    """The word that `typed` ends on, and what may take its place."""
    word = typed.replace("=", " ").rpartition(" ")[2]
    options = dict.fromkeys(_options(game, typed))
    return word, [option for option in options if option.lower().startswith(word.lower())]


def _options(game: Game, typed: str) -> Iterator[str]:
    world = game.world
    name, space, _ = typed.partition(" ")
    if name.startswith("/") and not space:
        yield from (f"/{command}" for command in game.context.commands)
        return
    command = game.context.commands.get(name.removeprefix("/")) if name.startswith("/") else None
    if command and "FOES" in command.usage:
        yield from game.ruleset.bestiary(world)
    if name == "/table":
        yield from game.context.library.names()
        return
    for part in command.usage.split()[1:] if command else ():
        yield from (word for word in part.strip("[]").split("|") if word.islower())
    for character in world.party:
        yield character.name + ":" * (not space)
        yield from (*character.gear, *character.tags) if space else ()
    yield from game.ruleset.foes(world)
    yield from world.story.people
