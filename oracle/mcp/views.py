"""What the tools return. None of it is hidden from the party."""

from dataclasses import replace
from itertools import islice
from typing import Any

from oracle.engine.dice import Stream
from oracle.engine.telling import Telling
from oracle.game.game import Game
from oracle.game.setup import Opened
from oracle.gm.model.briefing import wishes
from oracle.gm.protocol import NarrationPreferences
from oracle.interpret.content_notes import notes_line
from oracle.play.prompts import Cancelled
from oracle.play.runner import Done
from oracle.store.adventures import shipped
from oracle.store.party import presets
from oracle.store.rulebook import installed

View = dict[str, Any]
_BACKGROUND_LINES = 60


def beginnings() -> View:
    return {
        "parties": {rules: presets(rules) for rules in installed()},
        "adventures": {
            key: f"{each.title}. {each.blurb} {notes_line(each)}" for key, each in shipped().items()
        },
    }


def known(game: Game) -> View:
    brief = game.context.brief(game.world, "", Stream(0, "state"))
    return {
        "session": game.session.header["title"],
        "rules": game.ruleset.name,
        "premise": brief.premise,
        "party": list(brief.party),
        "situation": list(brief.situation),
        "known": list(islice(brief.background(), _BACKGROUND_LINES)),
        "recently": list(brief.recent),
        "next": _next(game),
        "state": game.state,
    }


def opening(opened: Opened, told: Telling | None, preferences: NarrationPreferences) -> View:
    return known(opened.game) | {
        "text": opened.opening,
        "wishes": wishes(preferences),
        "length": preferences.length,
        **_to_tell(told),
    }


def result(game: Game, done: Done, told: Telling | None) -> View:
    # The assistant tells the facts in its own words, and would copy the house GM's.
    output = [shown for shown in done.output if not (told and shown.kind == "prose")]
    reply = game.reply(replace(done, output=output)).as_json()
    if done.error == str(Cancelled()):  # Backing out is what was asked for, and no failure.
        reply |= {"ok": True, "error": None}
    return {**reply, "paused": False, **_to_tell(told), "next": _next(game)}


def _to_tell(told: Telling | None) -> View:
    facts = [fact.text for fact in told.facts if fact.text] if told else []
    return {"facts": facts, "speaker": told.speaker or None if told else None}


def _next(game: Game) -> View:
    """Lines that answer what is open, with what each does."""
    if waiting := game.ruleset.waiting(game.world):
        return {offer.command: offer.label for offer in waiting.choices.values()}
    offers = {f"/accept {n}": offer.label for n, offer in enumerate(game.context.offers, 1)}
    if game.world.fight and (next_round := game.ruleset.on_enter(game.world)):
        offers[next_round[0]] = "fight the round"
    return offers
