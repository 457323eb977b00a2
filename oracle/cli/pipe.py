"""Play from a pipe: every question gets its default."""

from oracle.cli import output
from oracle.engine.errors import OracleError
from oracle.game.game import Game, Reply
from oracle.play.screen import PARAGRAPH, OutputKind, Screen, as_text


class PipeScreen(Screen):
    def __init__(self) -> None:
        self._in_prose = False

    def show(self, kind: OutputKind, text: str) -> None:
        if kind == "prose":
            output.write(" " * (self._in_prose and not text.startswith(PARAGRAPH)) + text)
        else:
            self.end_paragraph()
            output.say(as_text(kind, text))
        self._in_prose = kind == "prose"

    def end_paragraph(self) -> None:
        if self._in_prose:
            output.say()
        self._in_prose = False


def play_text(game: Game, screen: PipeScreen) -> None:
    screen.end_paragraph()
    for line in output.input_lines():
        done = game.run(line)
        screen.end_paragraph()
        if done.error:
            output.complain(done.error)
        if game.context.over:
            return


def play_json(game: Game, opening: str) -> None:
    """Exactly one object for each line, so what comes before the first rides along with it."""
    extra = {"opening": opening} if opening else {}
    for line in output.input_lines():
        try:
            reply = game.play(line)
        except OracleError as error:
            output.say_json(Reply(False, str(error), str(error), [], game.state).as_json())
            raise
        output.say_json(reply.as_json() | extra)
        extra = {}
        if game.context.over:
            return
