"""`oracle odds`."""

from oracle.cli import options as o
from oracle.cli import output
from oracle.engine.errors import Refusal
from oracle.game.setup import Setup, unsaved
from oracle.play import status


def odds(
    party: o.Party = None,
    foes: o.Foes = None,
    rules: o.Rules = None,
    house: o.House = None,
    content: o.Content = None,
    seed: o.Seed = None,
    plain: o.Plain = False,
    as_json: o.Json = False,
) -> None:
    """The chances of a party against some foes, without special actions."""
    if not foes:
        raise Refusal('Name the foes, such as --foes "2 trolls and 6 goblins".')
    opened = unsaved(Setup(rules, party, foes, house or (), o.content_paths(content), seed))
    output.warn(opened.warnings)
    game = opened.game
    forecast = game.ruleset.odds(game.world, game.session.seed)[0]
    if as_json:
        keys = ("win", "margin", "rounds", "down", "fights")
        faced = {"foes": game.ruleset.foes(game.world), "label": forecast.label}
        output.say_json({key: getattr(forecast, key) for key in keys} | faced)
    else:
        output.say(
            "\n".join((*status.situation(game.ruleset, game.world), *status.chart(forecast)))
        )
