"""Every move of the fray rules, for a client to list."""

from collections.abc import Iterator

from oracle.engine.moves import Move, flight, parleys
from oracle.engine.names import the
from oracle.engine.reading import Deed, Reader
from oracle.engine.world import fight_of
from oracle.rulesets.fray import rulings, views
from oracle.rulesets.fray.ending import ESCAPE, flight_difficulty, pursued
from oracle.rulesets.fray.rulebook import Rulebook
from oracle.rulesets.fray.rulings import Effect
from oracle.rulesets.fray.skill import SkillRoll
from oracle.rulesets.fray.state import Fighter, State, loyal

_KINDS_LISTED = 4


def moves(book: Rulebook, world: State, read: Reader) -> Iterator[Move]:
    if world.fight:
        yield from _party_moves(book, world, read)
    else:
        yield from _rests(book)
    for actor in loyal(world):
        deeds = _special_actions(world, actor) if world.fight else _healing(world, actor)
        for effect, label, words in deeds:
            barred = rulings.barred(world, actor, effect) or ""
            yield Move(label, who=actor.name, words=words, effect=effect, barred=barred)
        if world.fight:
            yield from parleys(world, actor.name)


def _party_moves(book: Rulebook, world: State, read: Reader) -> Iterator[Move]:
    odds = " ".join(views.fray_notes(book, world))
    about = f"Everyone in a fray rolls the Fray die. {odds}"
    yield Move("Fight the round", about, command="/round", at_hand=True)
    about = "Round after round, until it ends or one Failure could down someone."
    yield Move("Fight on", about, command="/auto", at_hand=True)
    chances = {c.name: _escape(book, world, c, read) for c in pursued(world)}
    yield flight("Everyone gets away", chances, "{:.0%}".format)


def _escape(book: Rulebook, world: State, runner: Fighter, read: Reader) -> float:
    tag = read(Deed(ESCAPE, runner.name, tuple(runner.skills), forced=True)).tag
    return SkillRoll(runner, flight_difficulty(book, world), tag).chance(book)


def _special_actions(world: State, actor: Fighter) -> Iterator[tuple[Effect, str, str]]:
    """Each with its effect, its label, and words that a player might use for it."""
    packs = list(fight_of(world).standing().items())[-_KINDS_LISTED:]
    for foe in (the(kind) for kind, _ in packs):
        yield "damage", f"Strike at {foe}", f"I attack {foe}"
    yield "spread", "Strike at them all", "I attack all the foes at once"
    yield "edge", "Feint", "I feint to distract them"
    allies = [each.name for each in loyal(world) if each is not actor]
    for ally in allies:
        yield "edge", f"Help {ally}", f"I cover {ally}"
    if allies:
        yield "edge", "Help everyone", "I help the whole party"
    yield "position", "Take a position", "I take the high ground"
    yield "withdraw", "Withdraw", "I get out of the melee"
    yield "engage", "Join the fray", "I join the melee"
    for foe in (the(kind) for kind, _ in packs):
        yield "duel", f"Duel {foe}", f"I challenge {foe} to a duel"
    for foes in (the(kind, len(pack)) for kind, pack in packs):
        yield "rout", f"Rout {foes}", f"I frighten {foes} away"
    yield from _healing(world, actor)
    if "burning" in actor.conditions:
        yield "recover", "Put out the flames", "I put out the flames on myself"


def _healing(world: State, actor: Fighter) -> Iterator[tuple[Effect, str, str]]:
    for patient in rulings.patients(world, actor):
        if patient.force < patient.max_force:
            name = patient.name
            yield "heal", f"Heal {name}", f"I heal {'myself' if patient is actor else name}"


def _rests(book: Rulebook) -> Iterator[Move]:
    odds = f"{book.rolls.encounter_on / 6:.0%} disturbed"
    short = "up to half" if book.house.short_rest == "to_half" else "by half"
    yield Move("Rest a while", f"FORCE comes back, {short}.", command="/rest short", odds=odds)
    yield Move("Rest for the night", "All FORCE comes back.", command="/rest night", odds=odds)
    about = "A week in safety. All FORCE comes back, and conditions end."
    yield Move("Rest in a haven", about, command="/rest haven")
