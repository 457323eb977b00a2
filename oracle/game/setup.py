"""Opening a game: a new session, a resumed one, or one that is kept nowhere."""

import secrets
from collections.abc import Sequence
from contextlib import ExitStack
from dataclasses import dataclass, field, replace
from datetime import date
from functools import partial
from pathlib import Path

from oracle import __version__
from oracle.engine.dice import Stream
from oracle.engine.errors import Refusal
from oracle.engine.lore import Opening, Setting
from oracle.engine.names import capital, match
from oracle.engine.ruleset import AnyRuleset
from oracle.engine.turn import AnyTurn
from oracle.game import story_files
from oracle.game.game import Game, Reply
from oracle.gm.house.gm import HouseGM
from oracle.gm.local.catalog import LOCAL
from oracle.gm.model.settings import ModelSettings
from oracle.gm.protocol import GM, NarrationPreferences
from oracle.interpret import content_notes, first_person
from oracle.play import (
    adventures,
    delving,
    lore,
    plans,
    recall,
    recruiting,
    roster,
    setting_out,
    situation,
)
from oracle.play.context import PlayContext
from oracle.play.prompts import Cancelled, Declined
from oracle.play.recruiting import Sheet
from oracle.play.screen import Screen
from oracle.store import checkpoints
from oracle.store.doubts import gathered
from oracle.store.folder import Files
from oracle.store.log import Reader, Writer
from oracle.store.party import guess_rules, is_ready_made, presets, read_party
from oracle.store.rulebook import read_rules
from oracle.store.session import Session
from oracle.store.settings import settings_in
from oracle.story import commands as story
from oracle.story.adventure.making.casting import KINDS
from oracle.story.campaign import pressing

_BEGINNINGS = ("straight into a fight", "at the door of a delve", "in a setting of my own")


@dataclass(frozen=True)
class Setup:
    """The player's choices, from flags, the config file or the API."""

    rules: str | None = None
    party: str | None = None
    foes: str | None = None
    house: Sequence[str] = ()
    content: Sequence[Path] = ()
    """Files that are chosen for this story, and go into it even if it has begun."""
    seed: int | None = None
    premise: str = ""
    adventure: str = ""
    """A file, a shipped one's id, or "new" and perhaps a kind."""
    setting: Setting = field(default_factory=Setting)
    """The people and lore that came with the premise."""
    library: Sequence[Path] = ()
    """Files that every new story takes. One that has begun can only roll on their tables."""
    without: Sequence[str] = ()
    """Files to take out of a story that has begun."""
    ask_dice: bool = False
    asks_later: bool = False
    """The client cannot ask the player anything until the session is open."""
    model: ModelSettings | None = None
    preferences: NarrationPreferences = field(default_factory=NarrationPreferences)


@dataclass
class Opened:
    game: Game
    warnings: list[str]
    opening: str = ""
    """What the player reads before their first line."""
    changes: Sequence[str] = ()
    """What taking files out did. It is part of `opening`."""
    first_line: str = ""
    """With `asks_later`: a line that begins the adventure, and may have a question to ask."""


def make_gm(setup: Setup) -> GM:
    house = HouseGM(setup.preferences)
    if not setup.model:
        return house
    from oracle.gm.model.gm import ModelGM

    return ModelGM(setup.model, house, setup.preferences)


def rules_of(setup: Setup) -> tuple[AnyRuleset, list[str]]:
    rules = setup.rules or (guess_rules(setup.party) if setup.party else None)
    return read_rules(rules, setup.house, setup.content, party=setup.party)


def unsaved(setup: Setup, gm: GM | None = None) -> Opened:
    """A game that stores nothing, with its fight begun if `setup` names foes."""
    return _new(setup, Screen(), None, gm)


def open_session(
    setup: Setup, files: Files, screen: Screen, gm: GM | None = None, last: Game | None = None
) -> Opened:
    """`last` is a closed game that this goes straight on from, with no recap.

    If the log is as it left it, it is not read again.
    """
    with ExitStack() as held, gathered() as doubts:
        held.enter_context(files.locked())
        if last and last.session.reopen():
            opened = _go_on(setup, screen, gm or make_gm(setup), last)
        elif files.log.exists():
            opened = _resume(setup, files, screen, gm, recap=not last)
        elif files.transcript.exists() or files.transcript.is_symlink():
            raise Refusal(
                f"{files.transcript} exists, and has no log beside it, so it is not a session's. "
                "It was left alone. Choose another name."
            )
        else:
            opened = _new(setup, screen, files, gm)
        held.callback(opened.game.session.close)
        held.callback(opened.game.context.gm.close)
        opened.game.resources.push(held.pop_all())
    opened.warnings += [doubt for doubt in doubts if doubt not in opened.opening]
    if setup.model and setup.model.provider == LOCAL:
        _warm(opened.game.context)
    return opened


def _game(session: Session, gm: GM, setup: Setup, screen: Screen, content: Sequence[Path]) -> Game:
    context = PlayContext(session, gm, setup.preferences, screen, content, setup.ask_dice)
    if setup.model:
        from oracle.gm.model.gm import ModelGM
        from oracle.play.led.conversation import Conversation

        if isinstance(gm, ModelGM) and gm.style == "full":
            context.lead = Conversation(context, gm.voice, gm.fall_back_to_lean)
    return Game(context)


def _warm(context: PlayContext) -> None:
    from oracle.gm.model.gm import ModelGM

    if isinstance(context.gm, ModelGM):
        context.gm.warm(context.brief(context.world, "", Stream(0, "warm")))


def _new(setup: Setup, screen: Screen, files: Files | None, gm: GM | None = None) -> Opened:
    if setup.without:
        raise Refusal("--without takes a file out of a story that has begun, and this one is new.")
    gm, setup = gm or make_gm(setup), replace(setup, content=[*setup.content, *setup.library])
    ruleset, warnings = rules_of(setup)
    sheets, doubts = _party(setup, ruleset, screen)
    if screen.attended:
        party = [recruiting.character_of(ruleset, sheet)[0] for sheet in sheets]
        set_by_player = setup.house or (setup.rules and setup.rules != ruleset.name)
        chosen = {} if set_by_player else ruleset.builder.house_choices(screen, party)
        house = [f"{key}={value}" for key, value in chosen.items()]
        ruleset = read_rules(None, house, (), ruleset.data)[0]
    beginning, settings = -1, _settings(setup, warnings)
    scene = lore.opening_of(setup.premise, settings)
    if screen.attended and not (setup.premise or setup.foes or setup.adventure or scene):
        from oracle.store.adventures import shipped

        offered = {f"in an adventure: {a.title}. {a.blurb}": key for key, a in shipped().items()}
        beginning = screen.choose("Where does it begin?", [*_BEGINNINGS, *offered])
        if beginning >= len(_BEGINNINGS):
            setup = replace(setup, adventure=list(offered.values())[beginning - len(_BEGINNINGS)])
    _check_adventure(setup)
    if beginning == 2:
        setup = replace(setup, premise=screen.write("Describe it, in a line or two:"))
    sheets = _as_the_premise_has_it(sheets, setup.premise, ruleset)

    header = {
        "oracle": __version__,
        "title": files.name if files else "",
        "created": date.today().isoformat(),
        "seed": secrets.randbits(32) if setup.seed is None else setup.seed,
        "content": story_files.whole_paths(setup.content),
        "rules": ruleset.data,
    }
    session = Session(ruleset, header)
    game = _game(session, gm, setup, screen, setup.content)
    turn = game.context.new_turn()
    turn.player = screen
    recruiting.enlist(ruleset, turn, sheets)
    lore.adopt(turn, setup.premise, settings, casts=not game.context.lead)
    game.session.commit("", turn.events, (0, 0, 0), turn.world)
    _check_foes(game, setup)
    if files:
        game.session.create(files)
        game.session.settle()
    warnings = [*dict.fromkeys([*warnings, *doubts, *turn.notices])]
    if setup.asks_later and _may_clash(setup):
        return Opened(game, warnings, first_line=f"/adventure {setup.adventure}")
    begin = partial(_begin, game.context, setup, beginning, scene)
    opening = _checked(game.take_turn("(the opening)", begin))
    if game.context.is_led and game.world.story.questing and not game.world.fight:
        from oracle.play.led.telling import first_scene

        scene_told = game.take_turn("(the opening)", partial(first_scene, game.context))
        opening = f"{opening}\n{_checked(scene_told)}".strip()
    return Opened(game, warnings, opening)


def _may_clash(setup: Setup) -> bool:
    """With a line or a veil. What a new adventure holds is not known until it is made."""
    from oracle.store.adventures import read_adventure

    lines, veils = setup.preferences.lines, setup.preferences.veils
    if not (setup.adventure and (lines or veils)):
        return False
    is_made = setup.adventure.split()[0] == "new"
    return is_made or bool(content_notes.clash(read_adventure(setup.adventure), lines, veils))


def _party(setup: Setup, ruleset: AnyRuleset, screen: Screen) -> tuple[Sequence[Sheet], list[str]]:
    if setup.party or not screen.attended:
        return read_party(setup.party or next(iter(presets(ruleset.name))), ruleset)
    return roster.ask_for_party(ruleset, screen), []


def _as_the_premise_has_it(
    sheets: Sequence[Sheet], premise: str, ruleset: AnyRuleset
) -> Sequence[Sheet]:
    """A ready-made hero is whoever the player says they are. A sheet of their own is left alone."""
    name, calling = first_person.who_i_am(premise)
    if not (name or calling) or not is_ready_made(hero := dict(sheets[0]), ruleset.name):
        return sheets
    if any(sheet["name"] in name.split() for sheet in sheets[1:]):
        return sheets
    if name and hero["name"] not in name.split():
        hero |= {"name": name, "pronouns": "they", "about": ""}
    return [hero | {"about": f"{capital(calling)}."} if calling else hero, *sheets[1:]]


def _check_adventure(setup: Setup) -> None:
    """A bad one is refused before any file is made."""
    if setup.adventure and setup.foes:
        raise Refusal("Begin with --adventure or with --foes, not both.")
    if setup.adventure and setup.adventure.split()[0] != "new":
        from oracle.store.adventures import read_adventure

        read_adventure(setup.adventure)
    elif kind := setup.adventure.strip()[3:].strip():
        match(kind, KINDS, "kind of adventure")


def _check_foes(game: Game, setup: Setup) -> None:
    """Bad `--foes` are refused before any file is made. On a terminal, new ones are asked about."""
    if (
        setup.foes
        and not game.context.screen.attended
        and not setup.foes.startswith(("easy", "fair", "deadly"))
    ):
        game.ruleset.run(game.context.new_turn(), "fight", setup.foes)


def _begin(
    context: PlayContext, setup: Setup, beginning: int, scene: Opening | None, turn: AnyTurn
) -> None:
    work = partial(_set_out, context, setup, beginning, scene, turn)
    if not context.is_led or setup.adventure or beginning == 1:
        return work()
    from oracle.play.led import line

    if setup.foes or scene or beginning == 0:
        context.describes = False
        return line.open_with(context, turn, work)
    return None if line.open_the_game(context, turn) else work()


def _set_out(
    context: PlayContext, setup: Setup, beginning: int, scene: Opening | None, turn: AnyTurn
) -> None:
    with plans.as_a_step(context, turn):
        if context.lead and not (scene or context.tells):
            lore.cast(turn)
        if setup.adventure:
            try:
                adventures.adventure(context, turn, setup.adventure)
            except (Declined, Cancelled) as refusal:
                turn.notices.append(str(refusal))  # The party is made, and can go elsewhere.
        elif setup.foes:
            context.ruleset.run(turn, "fight", setup.foes)
        elif scene:
            lore.open_on(turn, scene)
            turn.notices += pressing.lines(turn.world.story)
        elif beginning == 0:
            story.open_on_a_fight(context, turn)
        elif beginning == 1:
            delving.delve(context, turn, "")
        elif setup.premise or beginning == 2:
            setting_out.begin(context, turn)


def _checked(reply: Reply) -> str:
    if reply.error:
        raise Refusal(reply.error)
    return reply.text


def _settings(setup: Setup, warnings: list[str]) -> list[Setting]:
    settings, doubts = settings_in(setup.content)
    warnings += doubts
    return [setup.setting, *settings]


def _go_on(setup: Setup, screen: Screen, gm: GM, last: Game) -> Opened:
    game = _game(last.session, gm, setup, screen, _present(last.session.content, setup))
    game.context.memory = last.context.memory
    return Opened(game, list(filter(None, [last.session.settle()])), "")


def _present(content: Sequence[str], setup: Setup) -> list[Path]:
    """The story's files and the player's library, as far as they are still there."""
    paths = dict.fromkeys([*content, *story_files.whole_paths(setup.library)])
    return [path for path in map(Path, paths) if path.exists()]


def _resume(setup: Setup, files: Files, screen: Screen, gm: GM | None, recap: bool) -> Opened:
    """The log is written to only if it is torn, or if `setup` asks for a change."""
    gm, reader = gm or make_gm(setup), Reader(files.log)
    loaded = checkpoints.load(reader)
    removal = story_files.Removal(loaded, setup.without) if setup.without else None
    stored = removal or loaded
    ruleset, warnings = read_rules(setup.rules, setup.house, setup.content, stored.rules)
    content = story_files.with_more(stored.content, setup.content, warnings)
    settings = _settings(setup, warnings)
    ignored = [flag for flag in ("party", "foes", "adventure") if getattr(setup, flag)]
    warnings += [f"The session is resumed as it was, so --{flag} is not used." for flag in ignored]

    # Nothing is written until the whole log has been read and found sound.
    if aside := Writer(files.log).mend_tail(reader.tail):
        warnings.append(f"The log's last line was cut short. Its bytes are kept in {aside}.")
    session = Session(ruleset, loaded.header, loaded)
    session.resume(files, loaded, b"" if aside else reader.held)
    asked = setup.rules or setup.house or setup.content or removal
    if asked and (ruleset.data != loaded.rules or set(content) != set(loaded.content)):
        session.change_rules(content)
    session.content = content
    game = _game(session, gm, setup, screen, _present(content, setup))
    warnings += filter(None, [session.settle()])

    def welcome(turn: AnyTurn) -> None:
        if recap:
            game.context.show_all("notice", recall.recap(game.context))
            situation.show(game.context)
        if setup.premise or any(each != Setting() for each in settings):
            lore.adopt(turn, setup.premise, settings)

    removed = [game.take_turn(story_files.REMOVED, removal.drop_settings)] if removal else []
    replies = [*removed, game.take_turn(story_files.ADDED, welcome)]
    opening = "\n".join(filter(None, map(_checked, replies)))
    return Opened(game, warnings, opening, removal.report if removal else ())


def open_game(
    name: str | None = None,
    *,
    sessions: str | Path = "sessions",
    rules: str | None = None,
    party: str | Path | None = None,
    house: Sequence[str] = (),
    content: Sequence[str | Path] = (),
    without: Sequence[str | Path] = (),
    premise: str = "",
    adventure: str | Path = "",
    seed: int | None = None,
    model: str | None = None,
    base_url: str | None = None,
    provider: str | None = None,
) -> Game:
    """Start or resume the session `name`. With no name, the game is not saved.

    The other arguments mean what the flags of `oracle play` do. Raises Refusal for bad input.
    """
    setup = Setup(
        rules=rules,
        party=str(party) if party else None,
        house=house,
        content=[Path(path) for path in content],
        without=list(map(str, without)),
        seed=seed,
        premise=premise,
        adventure=str(adventure),
        model=ModelSettings(model or "", base_url, provider)
        if model or provider == LOCAL
        else None,
    )
    if name is None:
        game = unsaved(setup).game
        game.resources.callback(game.context.gm.close)
        return game
    return open_session(setup, Files.named(Path(sessions), name), Screen()).game
