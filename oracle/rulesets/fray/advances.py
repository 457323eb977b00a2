"""Step 7: the foes' Tactical Advance. The GM picks it from those that are legal."""

from collections.abc import Iterator, Mapping
from typing import Literal

from oracle.engine.dice import Stream
from oracle.engine.errors import Refusal
from oracle.engine.names import find, listed
from oracle.engine.question import NONE, Field, Proposal, Question
from oracle.engine.reading import Reader
from oracle.engine.ruling import Prose
from oracle.engine.world import fight_of
from oracle.rulesets.fray import frays, opening
from oracle.rulesets.fray.events import Advanced, FoesMoved, Moved
from oracle.rulesets.fray.rulebook import Rulebook
from oracle.rulesets.fray.state import CLEAR, Fighter, FrayTurn, State, exact, loyal
from oracle.world import tactics

Name = Literal["dislodge", "isolate", "pull_in", "cut_off", "reinforce", "story"]
Move = tuple[Name, str | None, str | None]
"""An advance, the character that it is against, and the kind that isolates them."""

_MEANINGS = {
    "dislodge": "a character is driven from their position",
    "isolate": "foes of one kind corner a character, away from the others",
    "pull_in": "a character who is clear is dragged into the melee",
    "cut_off": "the foes block the way out",
    "reinforce": "the next wave of foes arrives",
    "story": "the foes change the scene in their favour, harming nobody",
}


class Advance(Proposal):
    advance: Name
    who: str | None = None
    foe: str | None = None
    how: Prose = ""


def advance(book: Rulebook, turn: FrayTurn, odds: Mapping[int, int]) -> None:
    """`odds` are each fray's, as they were at step 1."""
    moves = list(_legal(book, turn.world, odds))
    fight = fight_of(turn.world)
    # Foes who stand over a beaten party have nothing left to gain.
    if not moves or (fight.frays and not loyal(turn.world)):
        return
    chosen = turn.ask(_question(book, moves))
    wave = fight.reserve[0] if chosen.advance == "reinforce" else ()
    turn.emit(Advanced(chosen.advance, chosen.who, chosen.foe, chosen.how))
    if chosen.advance == "cut_off" and not chosen.how:
        tactics.block_the_way(turn)
    elif chosen.advance == "story" and not chosen.how:
        tactics.press(turn)
    opening.bring(book, turn, wave)
    if chosen.advance == "pull_in" and chosen.who:
        turn.emit(Moved(chosen.who, frays.largest(turn.world)))
    if chosen.advance == "isolate" and chosen.who and chosen.foe:
        character = turn.world.named(chosen.who)
        fray, count = fight.stances[chosen.who].fray, _needed(turn.world, character, chosen.foe)
        taken = FoesMoved(chosen.foe, count, fray, frays.next_fray(turn.world))
        frays.split_off(turn, character, [taken])


def _legal(book: Rulebook, world: State, odds: Mapping[int, int]) -> Iterator[Move]:
    fight, full = fight_of(world), book.house.advances == "full"
    if full and fight.reserve:
        yield "reinforce", None, None
    if not fight.frays:
        return
    yield "story", None, None
    if not full:
        return
    if not fight.cut_off:
        yield "cut_off", None, None
    crews = frays.crews(world)
    for character in loyal(world):
        stance = fight.stances[character.name]
        if stance.position:
            yield "dislodge", character.name, None
        if stance.fray == CLEAR and crews:
            yield "pull_in", character.name, None
        if len(crews.get(stance.fray, ())) > 1 and odds.get(stance.fray, 0) >= 0:
            foes = fight.frays.get(stance.fray, {})
            for kind, pack in foes.items():
                others = len(frays.opponents(world, stance.fray)) > 1
                if others or _needed(world, character, kind) < len(pack):
                    yield "isolate", character.name, kind


def _needed(world: State, character: Fighter, kind: str) -> int:
    """The fewest of a kind, unhurt first, whose FORCE reaches the character's; or all of them."""
    fight = fight_of(world)
    pack, force = fight.frays[fight.stances[character.name].fray][kind], 0.0
    for count, foe in enumerate(reversed(pack), 1):
        if (force := exact(force + foe)) >= character.force:
            return count
    return len(pack)


def _question(book: Rulebook, moves: list[Move]) -> Question[Advance]:
    names = list(dict.fromkeys(name for name, _, _ in moves))
    victims = list(dict.fromkeys(who for _, who, _ in moves if who))
    kinds = list(dict.fromkeys(kind for _, _, kind in moves if kind))

    def check(proposal: Advance) -> Advance:
        fitting = [move for move in moves if move[0] == proposal.advance]
        if not fitting:
            raise Refusal(f"'{proposal.advance}' is not legal now. Choose {listed(names, 'or')}.")
        # A name is needed only where there is a choice, and ignored where it means nothing.
        for place, typed, known in ((1, proposal.who, victims), (2, proposal.foe, kinds)):
            choices = list(dict.fromkeys(str(move[place]) for move in fitting if move[place]))
            if len(choices) > 1 or (choices and typed):
                meant = find(typed or "", known)
                fitting = [move for move in fitting if move[place] == meant]
            if not fitting:
                raise Refusal(f"'{proposal.advance}' must name {listed(choices, 'or')}.")
        return proposal.model_copy(update={"who": fitting[0][1], "foe": fitting[0][2]})

    def guess(read: Reader, picks: Stream) -> Iterator[Advance]:
        weights: dict[Name, int] = {n: w for n, w in book.advance_weights.items() if n in names}
        name = names[0]
        if name != "reinforce" and any(weights.values()):
            name = picks.weighted(weights)
        _, who, kind = picks.pick([move for move in moves if move[0] == name])
        yield Advance(advance=name, who=who, foe=kind)

    fields = (
        Field("advance", "How the foes press on", {n: _MEANINGS[n] for n in names}, lean=True),
        Field("who", "The character that it is against", dict.fromkeys([NONE, *victims], "")),
        Field("foe", "For isolate, the kind that does it", dict.fromkeys([NONE, *kinds], "")),
        Field("how", "How it happens, in one sentence in which nobody is hurt"),
    )
    named = [" ".join(filter(None, move)) for move in moves if move[1]]
    rules = (f"With a who or a foe, only these are legal: {'; '.join(named)}.",) if named else ()
    return Question("fray/advance", Advance, fields, check, guess, rules=rules)
