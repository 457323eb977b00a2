"""A cue as the text that a GM is sent."""

from collections.abc import Iterable

from oracle.engine.turn import AnyTurn
from oracle.gm.model.full.book import Book, block, joined, sheets
from oracle.play.context import PlayContext
from oracle.play.lead import Cue
from oracle.play.led import menus


def message(
    context: PlayContext, book: Book, turn: AnyTurn, cue: Cue, remembered: Iterable[str] = ()
) -> str:
    """Only what `book` has not told yet, and then what is here now."""
    ruleset, world = context.ruleset, turn.world
    book.note(world.story, cue.written)
    return joined(
        block("party", book.anew(sheets(ruleset, world))),
        book.news(world.story, cue.line),
        block("rulings", book.anew(menus.rulings(context, world))),
        block("remembered", book.anew(remembered)),
        block("foes", book.anew(ruleset.view(world).situation if world.fight else ())),
        book.now(ruleset, world),
        block("dice", cue.dice),
        block("player", [cue.line]),
        block("result", cue.result),
        block("decide", cue.decide),
        cue.wish,
    )
