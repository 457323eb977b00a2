"""`/use`: the Hero's abilities that roll FD."""

from collections.abc import Callable, Iterator, Mapping

from oracle.engine import words
from oracle.engine.errors import Refusal
from oracle.engine.names import match
from oracle.engine.story_events import ThreadOpened
from oracle.engine.world import fight_of
from oracle.rulesets.fighting_dice import boasts, chances, ending, equipped, harm, holding, wager
from oracle.rulesets.fighting_dice.events.dice import DuelCalled
from oracle.rulesets.fighting_dice.events.fights import FoesFell, HoldChanged
from oracle.rulesets.fighting_dice.rolling import rolled
from oracle.rulesets.fighting_dice.rulebook import Ability, Rulebook
from oracle.rulesets.fighting_dice.state import Blow, Hero, HeroTurn, Hold, opponent, standing
from oracle.rulesets.fighting_dice.wager import Wager

USAGE = '/use WHO ABILITY N [absurd] [to=WHO] [target=FOES] [witnesses="FOES"] [about="TEXT"]'
Given = Mapping[str, str]


def use(book: Rulebook, turn: HeroTurn, text: str) -> None:
    hero, ability, rest = _who_and_what(book, turn, text)
    typed = words.split(rest)
    counted = bool(typed) and "=" not in typed[0] and typed[0].lower() != "absurd"
    given = words.options(typed[counted:], ("to", "target", "witnesses", "about"), ("absurd",))
    if ability != "try-me" and given.keys() & {"absurd", "witnesses"}:
        raise Refusal("Only try-me has witnesses, or can be absurd.")
    _check_ready(book, turn, hero, ability)
    if ability == "try-me" and not counted and boasts.is_absurd(turn, hero, given.get("about", "")):
        given["absurd"] = "yes"
    if counted:
        count = wager.read_count(book, hero, typed[0], 1)
    else:
        count = _ask_count(book, turn, hero, ability, "absurd" in given)
    bet = wager.read(book, turn, hero, count, given, ask=not counted)
    holding.count_action(turn, but=hero.name * (ability == "hold-the-line"))
    _ABILITIES[ability](book, turn, bet, given)
    ending.carry_on(book, turn)


def check_has(book: Rulebook, hero: Hero, ability: Ability) -> None:
    if ability not in book.abilities(hero.templates):
        raise Refusal(
            f"{hero.name} does not have {equipped.title(ability)}. /advance gains a template."
        )


def _who_and_what(book: Rulebook, turn: HeroTurn, text: str) -> tuple[Hero, Ability, str]:
    if not text.strip():
        raise Refusal(f"Name the Hero and the ability: {USAGE}")
    name, rest = words.who_and_rest(turn.world, text)
    first = next(iter(words.split(rest)), "")
    typed, rest = words.leading(rest, _ABILITIES) or (match(first, _ABILITIES, "ability"), "")
    ability = next(each for each in _ABILITIES if each == typed)
    check_has(book, hero := turn.world.named(name), ability)
    return hero, ability, rest


def _check_ready(book: Rulebook, turn: HeroTurn, hero: Hero, ability: Ability) -> None:
    wager.check_dice(book, hero)
    if ability in ("hold-the-line", "takedown"):
        fight_of(turn.world)
    if ability == "takedown" and not wager.within_reach(book, turn.world, hero):
        raise Refusal(f"{hero.name} is not equipped to take down any of these foes.")


def _ask_count(book: Rulebook, turn: HeroTurn, hero: Hero, ability: Ability, absurd: bool) -> int:
    options = list(_counts(book, turn, hero, ability, absurd))
    prompt = f"{equipped.title(ability)}{', an absurd claim' * absurd}. Roll how many FD?"
    return turn.player.choose(prompt, options) + 1 if options[1:] else 1


def _counts(
    book: Rulebook, turn: HeroTurn, hero: Hero, ability: Ability, low: bool
) -> Iterator[str]:
    crowd = sum(foes.standing for foes in standing(turn.world).values())
    for n in range(1, wager.check_dice(book, hero) + 1):
        if ability == "hold-the-line":
            holds_all = 1 - (1 - chances.at_least(crowd)) ** n
            gives = f"for {n} action{'s' * (n > 1)}, all held {chances.percent(holds_all)}"
        elif ability == "duel":
            gives = _duel_limit(book, n)
        else:
            gives = "the lowest face in HD" if low else f"about {3.5 * n:g} HD"
        yield f"{n} FD: {gives}, {chances.risks(chances.of_rolling(book, hero, n))}"


def _hold_the_line(book: Rulebook, turn: HeroTurn, bet: Wager, given: Given) -> None:
    with rolled(book, turn, bet, "Hold the Line") as faces:
        turn.emit(HoldChanged(bet.hero.name, Hold(max(faces), len(faces)), began=True))
    harm.fall(book, turn, bet.hero)


def _duel(book: Rulebook, turn: HeroTurn, bet: Wager, given: Given) -> None:
    name, matter, limit = bet.hero.name, given.get("about", ""), _duel_limit(book, bet.count)
    with rolled(book, turn, bet, "Duel"):
        turn.emit(DuelCalled(name, matter, limit))
        cause = f": {matter}" if matter else ""
        turn.emit(ThreadOpened(f"{name}'s trial by combat{cause} (up to {limit})"))
    harm.fall(book, turn, bet.hero)


def _duel_limit(book: Rulebook, dice: int) -> str:
    s = "s" * (dice > 1)
    return f"{dice * book.hero.duel_gp:,} gp, {dice} death{s} or {dice} other offence{s}"


def _try_me(book: Rulebook, turn: HeroTurn, bet: Wager, given: Given) -> None:
    witnesses = boasts.witnesses(book, turn, given.get("witnesses"))
    with rolled(book, turn, bet, "Try Me") as faces:
        claim, absurd = given.get("about", ""), "absurd" in given
        turn.emit(boasts.verdict(bet.hero, claim, absurd, faces, witnesses))
    harm.fall(book, turn, bet.hero)


def _takedown(book: Rulebook, turn: HeroTurn, bet: Wager, given: Given) -> None:
    world, hero = turn.world, bet.hero
    with rolled(book, turn, bet, "Takedown"):
        """Every roll of this Hero's takes foes down, and this one does nothing else."""
    harm.fall(book, turn, hero)
    if standing(world) and not hero.down:
        foe = opponent(world, _survivor(turn, bet) if "target" in given else None)
        able = equipped.unruled(book, world, hero, standing(world)[foe].nature)
        harm.suffer(book, turn, hero, Blow(0, foe), equipped=able)


def _survivor(turn: HeroTurn, bet: Wager) -> str | None:
    """The first foe that the player named and the roll did not reach."""
    fell = {e.kind: e.count for e in turn.latest if isinstance(e, FoesFell)}
    up = standing(turn.world)
    return next((kind for kind, n in bet.targets if kind in up and fell.get(kind, 0) < n), None)


_ABILITIES: dict[Ability, Callable[[Rulebook, HeroTurn, Wager, Given], None]] = {
    "hold-the-line": _hold_the_line,
    "duel": _duel,
    "try-me": _try_me,
    "takedown": _takedown,
}
