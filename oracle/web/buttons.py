"""The buttons above the box: what the rules, the GM and an adventure offer now."""

from collections.abc import Iterator
from typing import Any

from oracle.engine.names import capital
from oracle.game.advances import has_earned
from oracle.game.game import Game
from oracle.store import adventures
from oracle.story.adventure.making.casting import KINDS
from oracle.web import library, rule_moves
from oracle.web.folders import Folders
from oracle.web.wording import with_its_article

Button = dict[str, Any]
_OWN_BUTTONS = ("/advance ", "/adventure new")
"""Offers that lapse with the next line, and that the page keeps until they are used."""


def buttons(game: Game, folders: Folders, options: dict[str, str]) -> list[Button]:
    """`options` are an adventure's lines, each with its label. No line has two buttons."""
    found: dict[str, Button] = {}
    for button in _all(game, folders, options):
        found.setdefault(button["line"], button)
    return list(found.values())


def _button(label: str, line: str, fold: str = "") -> Button:
    return {"label": capital(label), "line": line, "fold": fold}


def _all(game: Game, folders: Folders, options: dict[str, str]) -> Iterator[Button]:
    ruleset, world = game.ruleset, game.world
    if waiting := ruleset.waiting(world):
        yield from (_button(offer.label, offer.command) for offer in waiting.choices.values())
        return
    by_the_rules = list(rule_moves.at_hand(ruleset, world)) if world.up else []
    if world.fight:
        yield from by_the_rules
    is_between_adventures = bool(world.story.quest and world.story.quest.over)
    offers = [
        _button(offer.label, f"/accept {number}")
        for number, offer in enumerate(game.context.offers, 1)
        if not (is_between_adventures and offer.command.startswith(_OWN_BUTTONS))
    ]
    yield from offers
    if not world.up:
        yield _button("bring in a new party", "/join")
    elif not world.fight:
        yield from _earned_advances(game)
        if is_between_adventures:
            yield from next_adventures(game, folders)
        for line, label in options.items():
            yield _button(with_its_article(label, world.story), line)
        if not (offers or options):
            yield _button("what happens next?", "/next")
        yield from by_the_rules


def _earned_advances(game: Game) -> Iterator[Button]:
    for character in game.world.up if game.world.story.quest else ():
        earned = has_earned(game.session.history.turns, character.name)
        if earned and game.ruleset.profile(character).can_advance:
            yield _button(f"an advance for {character.name}", f"/advance {character.name}")


def next_adventures(game: Game, folders: Folders) -> Iterator[Button]:
    last = game.world.story.quest and game.world.story.quest.adventure.title
    titles = {key: each.title for key, each in adventures.shipped().items()}
    titles |= library.adventure_titles(folders)
    titles |= {f"new {kind}": f"a new {kind}" for kind in KINDS}
    fold = "Another adventure" if last else "An adventure"
    for key, title in titles.items():
        if title != last:
            yield _button(title, f"/adventure {key}", fold)
