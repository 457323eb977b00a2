"""Tab completion: commands, and the names that are in play."""

from collections.abc import Iterator

from prompt_toolkit.completion import CompleteEvent, Completer, Completion
from prompt_toolkit.document import Document

from oracle.game.game import Game


class GameCompleter(Completer):
    def __init__(self, game: Game) -> None:
        self._game = game

    def get_completions(self, document: Document, event: CompleteEvent) -> Iterator[Completion]:
        typed = document.text_before_cursor
        word = typed.replace("=", " ").rpartition(" ")[2]
        for option in dict.fromkeys(self._options(typed)):
            if option.lower().startswith(word.lower()):
                yield Completion(option, -len(word))

    def _options(self, typed: str) -> Iterator[str]:
        game, world = self._game, self._game.world
        name, space, _ = typed.partition(" ")
        if name.startswith("/") and not space:
            yield from (f"/{command}" for command in game.context.commands)
            return
        command = (
            game.context.commands.get(name.removeprefix("/")) if name.startswith("/") else None
        )
        if command and "FOES" in command.usage:
            yield from game.ruleset.bestiary(world)
        if name == "/table":
            yield from game.context.library.names()
            return
        for part in command.usage.split()[1:] if command else ():
            yield from (word for word in part.strip("[]").split("|") if word.islower())
        for character in world.party:
            yield character.name + ":" * (not space)
            yield from (*character.gear, *game.ruleset.tags(character)) if space else ()
        yield from game.ruleset.foes(world)
        yield from world.story.people
