"""A made-up player, for the scripts and tests that need a long and varied session."""

from itertools import islice
from random import Random

_DEEDS = (
    "I climb the {thing} to look over {place}",
    "I search the {thing} for anything that {person} left",
    "I sneak past the {thing}",
    "I force open the {thing}",
    "I listen at the {thing}",
    "I try to persuade {person} to show us the way to {place}",
)
_PLANS = (
    "I pick up the {thing} key, then climb the wall",
    "I search the {thing}, then ask {person} about {place}",
    "I look around and force open the {thing}",
    "we walk to the {thing} yard and look around",
)
_QUESTIONS = (
    "Is the {thing} guarded?",
    "likely: Has {person} been to {place}?",
    "unlikely: Is anyone hiding behind the {thing}?",
    "What is under the {thing}?",
)
_TALK = (
    '"What do you know of {place}?" I ask {person}',
    '"We found the {thing}," I tell {person}',
)
_PROSE = (
    "> Rain drums on the {thing}, and nobody in {place} has slept well since {person} came home.",
    "> The road to {place} is longer than the map says. We pass the {thing} at dusk.",
)
_RECORDS = (
    "/npc {stranger}: keeps the {thing} at {place}",
    "/fact The {thing} at {place} belongs to {person}",
    "/fact {person} owes a debt in {place}",
    "/thread Find the {thing} of {place}",
    "/scene The {thing} at {place}",
    "/note ask about the {thing} next time",
    "/track coin +2d6",
)
_MOVES = ("/next", "/next", "/travel {place}", "/roll 2d6+1", "/undo", "/retell")
_FIGHTS = ("/fight 6 bandits {numbers}", "/fight 9 rats {numbers}", "/fight 3 thugs {numbers}")
_BLOWS = ("I throw the {thing} at them", "I shove the nearest one into the {thing}", "I attack")
_PEACE = {
    _DEEDS: 20,
    _PLANS: 6,
    _QUESTIONS: 16,
    _TALK: 14,
    _PROSE: 12,
    _RECORDS: 14,
    _MOVES: 9,
    _FIGHTS: 9,
}

_THINGS = ("gate", "well", "cart", "shrine", "ladder", "barrel", "mill", "chest", "ferry", "bell")
_KINDS = ("old", "red", "broken", "north", "painted", "sunken", "iron", "little")
_SOUNDS = ("bar", "cor", "del", "fen", "gal", "har", "jor", "kel", "mar", "nor", "ros", "vel")


def _name(rng, sounds):
    return "".join(rng.choices(_SOUNDS, k=sounds)).title()


def _form(game, rng):
    if game.ruleset.waiting(game.world):
        return f"/soak {rng.randrange(2)}"
    if not game.world.up:
        return "/join"
    if game.world.fight:
        rounds = ("/round",) * 6 if "round" in game.context.commands else ("I attack",) * 6
        return rng.choice((*rounds, *_BLOWS))
    return rng.choice(rng.choices(list(_PEACE), list(_PEACE.values()))[0])


def replies(game, seed=0):
    """Play for ever, and yield the reply to each line that is accepted."""
    rng, fought = Random(seed), False
    numbers = "(level 1)" if "round" in game.context.commands else "(HD 1, damage d4)"
    while True:
        form = "/rest haven" if fought and not game.world.fight else _form(game, rng)
        fought = bool(game.world.fight)
        story = game.world.story
        known = [person.name for person in story.living[-12:] if person.at in ("", story.here)]
        if form in _TALK and not known:
            form = _RECORDS[0]  # Speech needs a hearer, or it only draws a question.
        line = form.format(
            thing=f"{rng.choice(_KINDS)} {rng.choice(_THINGS)}",
            place=_name(rng, 2) + "wick",
            person=rng.choice(known or ["Mara"]),
            stranger=_name(rng, 3),
            numbers=numbers,
        )
        if (reply := game.play(line)).ok:
            yield reply


def play(game, lines, seed=0):
    for _ in islice(replies(game, seed), lines):
        pass
