"""An action: it works or it costs damage, and the player may meet the damage with FD."""

from oracle.rulesets import fiction, stunts
from oracle.rulesets.fighting_dice import ending, harm, holding, rulings
from oracle.rulesets.fighting_dice.events.fights import Acted, Covered
from oracle.rulesets.fighting_dice.rulebook import Rulebook
from oracle.rulesets.fighting_dice.rulings import HeroRuling
from oracle.rulesets.fighting_dice.state import (
    Blow,
    Feat,
    Hero,
    HeroTurn,
    counts,
    opponent,
)


def act(book: Rulebook, turn: HeroTurn, hero: Hero, ruling: HeroRuling) -> bool | None:
    """Whether it worked, or None if it was hopeless and harmless."""
    foe = opponent(turn.world, ruling.target)
    text = fiction.words_tried(turn)
    worked = _attempt(book, turn, hero, ruling, foe)
    if not worked:
        _pay(book, turn, hero, ruling, foe)
        if hero.blow and foe and text and not ruling.ends:
            stunts.setback(turn, text, hero.name)
    elif ruling.effect == "fight":
        harm.fell(turn, hero.name, "action", foe, 1)
    elif ruling.terms:
        ending.on_terms(turn, ruling.terms, text)
    elif ruling.ends:
        ending.end(turn, "ended")
    elif foe and ruling.opens:
        _mark(turn, hero, ruling, text)
    if ruling.effect == "fight":
        # An opening serves one attack.
        stunts.end_marks(turn, lambda mark: mark.role != "setback")
    ending.after_action(book, turn)
    return None if ruling.prospect == "fails" and not (foe or ruling.danger) else worked


def _mark(turn: HeroTurn, hero: Hero, ruling: HeroRuling, text: str) -> None:
    if ruling.opens == "position":
        stunts.position(turn, text, hero.name)
    else:
        friend = next((ally for ally in turn.world.up if ally.name in text[1:]), hero)
        stunts.opening(turn, text, [friend.name], counts(turn.world))


def _attempt(book: Rulebook, turn: HeroTurn, hero: Hero, ruling: HeroRuling, foe: str) -> bool:
    face = needs = None
    worked = ruling.prospect == "works"
    if ruling.prospect == "risky":
        needs = rulings.needs(book, turn.world, hero, foe)
        face = turn.dice.roll(6, f"{hero.name}'s risky action, {needs}+")
        worked = face >= needs
    text = turn.world.last_tries.get(hero.name, ("",))[0]
    feat = Feat(hero.name, text, ruling.effect, ruling.prospect, ruling.target, worked)
    turn.emit(Acted(feat, foe, face, needs, ruling.weapon, ruling.equipped, ruling.ends))
    return worked


def _pay(book: Rulebook, turn: HeroTurn, hero: Hero, ruling: HeroRuling, foe: str) -> None:
    if ruling.effect == "other" and holding.covers(turn.world, hero):
        turn.emit(Covered(hero.name))
    elif foe or ruling.danger:
        blow = Blow(0, foe, ruling.weapon, ruled=True)
        harm.suffer(book, turn, hero, blow, equipped=ruling.equipped)
