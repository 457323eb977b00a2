"""Who is in the party: `/join` and `/leave`."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import permutations

from oracle.actions import people
from oracle.engine import words
from oracle.engine.errors import Refusal
from oracle.engine.events import Left
from oracle.engine.names import find, listed, match
from oracle.engine.ruleset import AnyRuleset
from oracle.engine.story_events import Seen
from oracle.engine.turn import AnyTurn, Player
from oracle.play.context import PlayContext
from oracle.play.recruiting import Sheet, enlist, recruit
from oracle.store.party import presets, read_newcomers, read_party
from oracle.store.text import is_file

_EARLIER = "of an earlier party"
_FATES = _LEFT, _STAY, _DIE = (
    "they are left behind, alive",
    "they stay in the party, and come round with a rest",
    "they die",
)


def build_party(ruleset: AnyRuleset, player: Player) -> list[Sheet]:
    sheets: list[Sheet] = []
    while not sheets or player.choose("Another character?", ["no", "yes"]):
        sheets.append(ruleset.builder.build(player, {}))
    return sheets


def ask_for_party(
    ruleset: AnyRuleset,
    player: Player,
    taken: Sequence[str] = (),
    new_names: Iterable[str] = (),
) -> Sequence[Sheet]:
    parties = {about: read_party(name, ruleset)[0] for name, about in presets(ruleset.name).items()}
    ready = {
        about: sheets
        for about, sheets in parties.items()
        if not any(sheet["name"] in taken for sheet in sheets)
    }
    if not ready:  # Every ready-made party has been through here, so the first lends its numbers.
        unused = (name for name in new_names if name not in taken)
        first = zip(next(iter(parties.values())), unused, strict=False)
        sheets = [sheet | {"name": name, "about": ""} for sheet, name in first]
        ready = {f"{listed(sheet['name'] for sheet in sheets)}, who are new to this": sheets}
    chosen = player.choose("Who goes in?", [*ready, "build my own", "from a file"])
    if chosen < len(ready):
        return list(ready.values())[chosen]
    if chosen == len(ready):
        return build_party(ruleset, player)
    return read_newcomers(player.write("The party file?"), ruleset)


def join(context: PlayContext, turn: AnyTurn, text: str) -> None:
    world, ruleset = turn.world, context.ruleset
    known = world.story.people.get(text) if world.up else None
    if known and known.present:
        recruit(ruleset, turn, known, "")
        return
    if text:
        sheets = _named(ruleset, turn.player, text)
    else:
        taken = [*(c.name for c in world.party), *world.story.people]
        sheets = ask_for_party(ruleset, turn.player, taken, _new_names(context))
    if not world.up:
        _make_way(turn, [sheet["name"] for sheet in sheets])
    enlist(ruleset, turn, sheets)


def _make_way(turn: AnyTurn, newcomers: Sequence[str]) -> None:
    """All have fallen. The world remembers them, and the player says what becomes of the living."""
    party = list(turn.world.party)
    living = [c.name for c in party if c.can_come_round and c.name not in newcomers]
    question = f"Down, but alive: {listed(living)}. What becomes of them?"
    choice = _FATES[turn.player.choose(question, _FATES)] if living else _DIE
    for name in (c.name for c in party if c.name not in living or choice != _STAY):
        key = _part_with(turn, name, _EARLIER)
        if name in living and choice == _LEFT:
            people.revise(turn, key, "is left behind, alive")
        elif name not in newcomers:
            people.revise(turn, key, states=("dead",))


def _part_with(turn: AnyTurn, name: str, about: str) -> str:
    """They stay where they are, with what they carry. Returns their id."""
    key: str = turn.world.story.party[name]
    turn.emit(Left(name))
    people.revise(turn, key, text=turn.world.story.entities[key].text or about)
    turn.emit(Seen((key,)))
    return key


def _new_names(context: PlayContext) -> Iterator[str]:
    names = context.tables()["names"]
    yield from names
    yield from map(" ".join, permutations(names, 2))


def _named(ruleset: AnyRuleset, player: Player, text: str) -> Sequence[Sheet]:
    """`FILE_OR_PRESET [WHO]`, or `NAME [flag=value ...]` for the builder."""
    source, *rest = [text] if is_file(text) else words.split(text)
    if (
        is_file(source)
        or find(source, presets(ruleset.name), prefix=False)
        or (source.rpartition(".")[2].isalnum() and "." in source)
    ):
        sheets = {sheet["name"]: sheet for sheet in read_newcomers(source, ruleset)}
        return [sheets[match(" ".join(rest), sheets, "character")]] if rest else [*sheets.values()]
    flags = list(ruleset.builder.flags)
    given = words.options([f"name={source}", *rest], flags, flags)
    return [ruleset.builder.build(player, {flag: [value] for flag, value in given.items()})]


def leave(context: PlayContext, turn: AnyTurn, text: str) -> None:
    character = turn.world.who(text)
    if turn.world.fight or context.ruleset.waiting(turn.world):
        raise Refusal("Nobody can leave the party during a fight.")
    if len(turn.world.party) == 1:
        raise Refusal(f"{character.name} is the whole party. /join someone else first.")
    key = _part_with(turn, character.name, "once of the party")
    attitude = turn.world.story.entities[key].attitude or "friendly"
    is_dead = character.down and not character.can_come_round
    people.revise(turn, key, attitude=attitude, states=("dead",) if is_dead else ())
