"""Starting a fight, rolling a deed, and how it all ends."""

from oracle.engine import words
from oracle.engine.events import FightEnded, Outcome
from oracle.engine.foes import parse_foes
from oracle.engine.names import counted, listed, roughly, the
from oracle.engine.turn import Turn
from oracle.engine.world import fight_of
from oracle.rulesets import fiction, mercy, stunts
from oracle.world import tactics
from oracle_pluck import state
from oracle_pluck.rulings import Call
from oracle_pluck.state import Book, Hero, Kind, State

DIE = 12
_FUMBLE = 2


def standing(world: State) -> dict[str, int]:
    """How many of each kind stand, the strongest last."""
    packs = world.fight.nerve if world.fight else {}
    counts = {name: sum(map(bool, pack)) for name, pack in packs.items() if any(pack)}
    return dict(sorted(counts.items(), key=lambda each: world.kinds[each[0]].nerve))


def start(book: Book, turn: Turn[State], text: str) -> None:
    known, came = book.foes | turn.world.kinds, []
    if not turn.world.fight:
        turn.emit(state.FightBegan())
    for group in parse_foes(text, known):
        name = group.kind_among(known) or group.new_name()
        kind = known.get(group.modelled_on(known) or name, Kind())
        if not group.modelled_on(known):
            given = words.options([s.replace(" ", "=") for s in group.stats], ("nerve", "bite"))
            kind = kind.model_copy(update={k: words.whole(v, k, 1) for k, v in given.items()})
        count = group.roll_count(turn)
        turn.emit(state.FoesCame(name, count, kind))
        came.append(roughly(name, count))
    foes = listed(came)
    turn.emit(state.Told("fight_begins", f"The party faces {foes}.", {"foe": foes}))


def needs(book: Book, world: State, call: Call) -> int:
    """The least face that succeeds."""
    if call.bar in ("automatic", "impossible"):
        return 1 if call.bar == "automatic" else DIE + 1
    has_opening = bool(world.fight and world.fight.opening)
    # A 1 always fails.
    return max(
        book.targets[call.bar] - book.knack * bool(call.knack) - book.opening * has_opening, 2
    )


def act(book: Book, turn: Turn[State], hero: Hero, call: Call) -> bool | None:
    world, deed = turn.world, fiction.words_tried(turn)
    slots = {"who": hero.name, "gear": "|".join(hero.gear)}
    if call.mark:
        count = standing(world)[call.mark]
        slots["foe"] = counted(call.mark, 1) if count > 1 else the(call.mark)
        slots["enemy"] = the(call.mark, count)

    def tell(kind: str, text: str, worked: bool, *harmed: tuple[str, ...]) -> None:
        turn.emit(state.Told(kind, text, slots, worked, deed, *harmed))

    if call.bar == "impossible":
        tell("impossible", f"{hero.name} cannot do it.", False)
        return None
    face = target = needs(book, world, call)
    if call.bar != "automatic":
        face = turn.dice.roll(DIE, f"{hero.name}'s pluck")
        turn.emit(state.Rolled(face, target))
    if face < target:
        tell("fails_in_fight" if call.mark else "fails", f"{hero.name} fails.", False)
        if call.mark:
            set_hearts(turn, hero, hero.hearts - world.kinds[call.mark].bite)
        if call.mark and face <= _FUMBLE and world.up:
            tactics.press(turn)
    elif call.move == "strike" and call.mark:
        pack = fight_of(world).nerve[call.mark]
        which = next(at for at, nerve in enumerate(pack) if nerve)
        left, foe = max(pack[which] - (2 if face == DIE else 1), 0), (call.mark,)
        turn.emit(state.Struck(call.mark, which, left))
        if left:
            tell("action_wound", f"{hero.name} hurts {slots['foe']}.", True, foe)
        else:
            kind = "action_stun" if world.arena.sparing else "action_slay"
            tell(kind, f"{hero.name} beats {slots['foe']}.", True, foe, foe)
            mercy.lose_leader(turn, call.mark, any(pack), deed)
    elif call.terms:
        tell("parley", f"{hero.name} is heard out.", True)
        mercy.agree(turn, call.terms, standing(world), deed)
        yielded = tuple(standing(world)) if call.terms == "surrender" else ()
        end(turn, "ended", mercy.TERMS[call.terms], yielded)
    else:
        tell("gains_ground" if call.mark else "succeeds", f"{hero.name} succeeds.", True)
        if call.move == "set up":
            turn.emit(state.Opened())
    if face >= target:
        stunts.end_marks(turn, lambda mark: mark.on == hero.name)
    if world.fight and not (standing(world) and world.up):
        end(turn, "victory" if world.up else "defeat")
    return face >= target


def set_hearts(turn: Turn[State], hero: Hero, hearts: int) -> None:
    if max(hearts, 0) != hero.hearts:
        turn.emit(state.HeartsSet(hero.name, hero.hearts, max(hearts, 0)))


def end(turn: Turn[State], outcome: Outcome, why: str = "", spared: tuple[str, ...] = ()) -> None:
    world = turn.world
    beaten = tuple(name for name, pack in fight_of(world).nerve.items() if not all(pack))
    if world.arena.sparing and outcome == "victory":
        beaten, spared = (), beaten
    turn.emit(FightEnded(outcome, beaten, why, spared))
    for hero in world.party:
        set_hearts(turn, hero, max(hero.hearts - (outcome == "flight"), 1))
