"""Tab completion on a terminal."""

from collections.abc import Iterator

from prompt_toolkit.completion import CompleteEvent, Completer, Completion
from prompt_toolkit.document import Document

from oracle.game.completion import completions
from oracle.game.game import Game


class GameCompleter(Completer):
    def __init__(self, game: Game) -> None:
        self._game = game

    def get_completions(self, document: Document, event: CompleteEvent) -> Iterator[Completion]:
        word, options = completions(self._game, document.text_before_cursor)
        yield from (Completion(option, -len(word)) for option in options)
