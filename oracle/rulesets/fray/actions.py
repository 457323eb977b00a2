"""Rolling a special action, and what each effect does."""

from collections.abc import Callable, Mapping

from oracle.engine import notation
from oracle.engine.errors import Refusal
from oracle.engine.events import ConditionLost
from oracle.engine.names import plural
from oracle.engine.world import fight_of
from oracle.rulesets import fiction, mercy, stunts
from oracle.rulesets.fray import blows, ending, frays, marks, rulings
from oracle.rulesets.fray.events import (
    Acted,
    FoesLeft,
    FoesMoved,
    Healed,
    Moved,
    RoundEnded,
    Shifted,
)
from oracle.rulesets.fray.rulebook import Rulebook
from oracle.rulesets.fray.rulings import ALL, FREE, PARTY, FrayRuling
from oracle.rulesets.fray.skill import SkillRoll
from oracle.rulesets.fray.state import CLEAR, Fight, Fighter, FrayTurn, State, loyal

_AT_FOES = ("damage", "spread", "rout")
_REPEATED = (*_AT_FOES, "edge", "heal", "position", "recover")


def skill_roll(actor: Fighter, ruling: FrayRuling) -> SkillRoll | None:
    if ruling.difficulty == "automatic" or ruling.difficulty == "impossible":
        return None
    circumstances = (ruling.hampered, ruling.advantage, ruling.disadvantage)
    return SkillRoll(actor, ruling.difficulty, ruling.skill, *circumstances)


def act(book: Rulebook, turn: FrayTurn, actor: Fighter, ruling: FrayRuling) -> bool | None:
    """Whether it worked, or None if it was impossible."""
    possible, in_fight = ruling.difficulty != "impossible", bool(turn.world.fight)
    roll = skill_roll(actor, ruling)
    success = roll.roll(book, turn) if roll else possible
    spent = in_fight and possible and ruling.effect not in FREE
    turn.emit(Acted(actor.name, ruling.effect, ruling.difficulty, ruling.target, success, spent))
    if spent:
        marks.leave(turn, actor.name, ruling, success, fiction.words_tried(turn))
    if success and (effect := _EFFECTS.get(ruling.effect)):
        effect(book, turn, actor, ruling)
    elif spent and not success:
        shift(turn, actor, -1)
    ending.take_stock(book, turn)
    return success if possible else None


def repeatable(book: Rulebook, world: State, actor: Fighter, last: FrayRuling) -> FrayRuling | None:
    """A character's last ruling if it is worth repeating now, aimed anew if its foes are gone."""
    fight = fight_of(world)
    if last.effect not in _REPEATED or not skill_roll(actor, last):
        return None
    if last.effect in _AT_FOES and last.target and not fight.stands(last.target):
        last = last.model_copy(update={"target": list(fight.standing())[-1]})
    try:
        ruling = rulings.check(book, world, actor, last)
    except Refusal:
        return None
    # A try that can gain nothing would only risk a level.
    if ruling.effect == "heal":
        patient = world.named(str(ruling.target))
        return ruling if patient.force < patient.max_force else None
    return None if ruling.effect == "position" and fight.stances[actor.name].position else ruling


def habits(book: Rulebook, world: State) -> dict[str, FrayRuling]:
    """The last rulings that are worth repeating each round, by character."""
    # Judged on a fresh round, since who has just acted will be free again in the next.
    fresh = world.fork()
    RoundEnded(0).apply(fresh)
    last = {who: FrayRuling.model_validate(tried[1]) for who, tried in world.last_tries.items()}
    return {who: r for who, r in last.items() if repeatable(book, fresh, fresh.named(who), r)}


def repeat_actions(book: Rulebook, turn: FrayTurn, kept: Mapping[str, FrayRuling]) -> None:
    for character in loyal(turn.world) if kept else ():
        last = turn.world.fight and kept.get(character.name)
        if last and (ruling := repeatable(book, turn.world, character, last)):
            act(book, turn, character, ruling)


def shift(turn: FrayTurn, character: Fighter, by: int) -> None:
    levels = fight_of(turn.world).stances[character.name].levels
    turn.emit(Shifted(character.name, by, levels + by))


def _damage(book: Rulebook, turn: FrayTurn, actor: Fighter, ruling: FrayRuling) -> None:
    fight, kind = fight_of(turn.world), str(ruling.target)
    fray = fight.most_hurt(kind, actor.name)
    no_excess = min(actor.skills[str(ruling.skill)], fight.frays[fray][kind][0])
    blows.hit_pack(turn, fight, actor.name, fray, kind, no_excess, fiction.words_tried(turn))


def spread_order(fight: Fight, target: str | None) -> list[str]:
    """The target's kind, and then the others from the weakest."""
    return sorted(fight.standing(), key=lambda kind: kind != target)


def _spread(book: Rulebook, turn: FrayTurn, actor: Fighter, ruling: FrayRuling) -> None:
    fight = fight_of(turn.world)
    kinds = spread_order(fight, ruling.target)
    damage = rulings.spread_damage(actor.skills[str(ruling.skill)])
    blows.hit_anywhere(turn, actor.name, kinds, damage)
    if (text := fiction.words_tried(turn)) and fight.counts().get(kinds[0], 0) > 1:
        stunts.shake(turn, text, kinds[0])


def _edge(book: Rulebook, turn: FrayTurn, actor: Fighter, ruling: FrayRuling) -> None:
    for character in loyal(turn.world):
        if ruling.target in (PARTY, character.name):
            shift(turn, character, 1)


def _withdraw(book: Rulebook, turn: FrayTurn, actor: Fighter, ruling: FrayRuling) -> None:
    turn.emit(Moved(ruling.target or actor.name, CLEAR))


def _engage(book: Rulebook, turn: FrayTurn, actor: Fighter, ruling: FrayRuling) -> None:
    fight, target, fray = fight_of(turn.world), ruling.target or "", CLEAR
    if fight.stands(target):
        fray = fight.most_hurt(target)
    elif target in fight.stances:
        fray = fight.stances[target].fray
    if fray := fray or frays.largest(turn.world):
        turn.emit(Moved(actor.name, fray))
    else:
        frays.close_in(turn, [actor])


def _duel(book: Rulebook, turn: FrayTurn, actor: Fighter, ruling: FrayRuling) -> None:
    fight, to, target = fight_of(turn.world), frays.next_fray(turn.world), str(ruling.target)
    if fight.stands(target):
        taken = [FoesMoved(target, 1, fight.most_hurt(target, actor.name), to, most_hurt=True)]
    else:
        kind = next(kind for kind in fight.standing() if target == ALL + plural(kind))
        packs = {fray: foes[kind] for fray, foes in fight.frays.items() if kind in foes}
        taken = [FoesMoved(kind, len(pack), fray, to) for fray, pack in packs.items()]
    frays.split_off(turn, actor, taken)


def _heal(book: Rulebook, turn: FrayTurn, actor: Fighter, ruling: FrayRuling) -> None:
    heal(book, turn, turn.world.named(str(ruling.target)))


def heal(book: Rulebook, turn: FrayTurn, patient: Fighter) -> None:
    rolled = notation.parse(book.rolls.heal).roll(turn.dice, f"healing for {patient.name}")
    after = min(patient.force + max(rolled.total, 0), patient.max_force)
    turn.emit(Healed(patient.name, patient.force, after, rolled.faces))


def _recover(book: Rulebook, turn: FrayTurn, actor: Fighter, ruling: FrayRuling) -> None:
    turn.emit(ConditionLost(actor.name, "burning"))


def _rout(book: Rulebook, turn: FrayTurn, actor: Fighter, ruling: FrayRuling) -> None:
    kind = str(ruling.target)
    for fray, foes in list(fight_of(turn.world).frays.items()):
        if kind in foes:
            turn.emit(FoesLeft(fray, kind, len(foes[kind])))
    mercy.lose_leader(turn, kind, False, fled=True)


def _parley(book: Rulebook, turn: FrayTurn, actor: Fighter, ruling: FrayRuling) -> None:
    ending.on_terms(book, turn, ruling.terms or "bargain", fiction.words_tried(turn) or "terms")


# `position` is applied by its `Acted` event; `fray` and `story` change no number.
_EFFECTS: dict[str, Callable[[Rulebook, FrayTurn, Fighter, FrayRuling], None]] = {
    "damage": _damage,
    "spread": _spread,
    "edge": _edge,
    "withdraw": _withdraw,
    "engage": _engage,
    "duel": _duel,
    "heal": _heal,
    "recover": _recover,
    "rout": _rout,
    "parley": _parley,
}
