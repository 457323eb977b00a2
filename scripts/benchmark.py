"""Print the speed table of docs/measurements.md. Every figure compares two times from this one run.

python scripts/benchmark.py [--keep DIR] [--cpu] [--web | --no-web]
"""

import argparse
import compileall
import os
import shutil
import subprocess
import sys
import tempfile
import time
from collections import defaultdict
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from itertools import chain, product
from operator import add
from pathlib import Path
from random import Random
from statistics import mean, median, quantiles

import campaign
import kills
import measure_web

from oracle.engine.dice import Stream
from oracle.engine.story_events import DaysPassed
from oracle.game import open_game
from oracle.game.setup import Setup
from oracle.store.adventures import shipped
from oracle.story.campaign import fronts
from oracle.world import reach

ROOT = Path(__file__).resolve().parent.parent
PARTY = ROOT / "tests" / "scenarios" / "playtest-party.toml"
ORACLE = Path(sys.executable).with_name("oracle")
LENGTHS = {"short": 200, "long": 20_000}
HEADING = "| what | at most | measured |\n|---|---|---|"
RUNS = 15
BURSTS, BURST = 40, 20
COMMON = 10
"""A kind of line that came up less often than this has no median worth comparing."""
RUN_ON = (
    "I look around and search the room for anything useful and then I wonder aloud whether the "
    "cook or the porter could have crept down the back stair with a candle while everyone was at "
    "prayers and I rummage behind the curtains under the benches and inside the cold hearth for "
    "a letter or a key or a footprint and ask whoever is nearest about the supper the bell the "
    "weather on the pass the missing silver and the stranger who came on a lame mule last night "
)
WRECKS, WRECKING_LINES = ("smash", "set fire to", "search"), 70
MCP_LINES = ("I search the old well", "Is the gate guarded?", "/recall ferry", "/status")


def open_campaign(folder, name):
    return open_game(name, sessions=folder, party=PARTY, seed=1)


def make_session(folder, name):
    with open_campaign(folder, name) as game:
        campaign.play(game, LENGTHS[name])


def made_sessions(folder):
    """In another process, since a child's peak memory counts its parent's."""
    folder.mkdir(parents=True, exist_ok=True)
    for name, lines in LENGTHS.items():
        if not (done := folder / f"{name}.done").exists():
            print(f"Playing {lines:,} lines...", file=sys.stderr)
            for unfinished in folder.glob(f"{name}.*"):
                unfinished.unlink()
            with ProcessPoolExecutor(1) as pool:
                pool.submit(make_session, folder, name).result()
            done.touch()
    return folder


def run(command, typed, cpu):
    """Seconds, and megabytes at the peak."""
    began = time.perf_counter()
    quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.PIPE}
    with subprocess.Popen(command, stdin=subprocess.PIPE, **quiet) as child:
        child.stdin.write(typed.encode())
        child.stdin.close()
        errors = child.stderr.read().decode()
        _, status, used = os.wait4(child.pid, 0)
    if status:
        sys.exit(f"{command} failed: {errors}")
    seconds = used.ru_utime + used.ru_stime if cpu else time.perf_counter() - began
    return seconds, used.ru_maxrss * (1 if sys.platform == "darwin" else 1024) / 1e6


def commands(folder, cpu):
    """Each command's median time and highest peak. They take turns, so load falls on all alike."""
    measured = defaultdict(list)
    play = [ORACLE, "play", "--sessions", folder]
    measured["uncached"].append(run([*play, "long"], "/status\n", cpu))
    measured["unindexed"].append(run([*play, "long"], "/recall ferry\n", cpu))
    for number in range(RUNS):
        adventure = ["--seed", str(number), "--adventure", "cold-supper"]
        for name, command, typed in (
            ("yardstick", [sys.executable, "-c", "import openai"], ""),
            ("command", [*play, f"bare-{number}", "--seed", str(number)], "/status\n"),
            ("start", [*play, f"new-{number}", "--seed", str(number)], "I force the door open\n"),
            ("odds", [ORACLE, "odds", "--party", PARTY, "--foes", "20 norkers"], ""),
            ("resume", [*play, "long"], "/status\n"),
            ("recall", [*play, "long"], "/recall ferry\n"),
            ("run-on", [*play, f"run-on-{number}", *adventure], f"{(RUN_ON * 5)[:2000]}\n"),
        ):
            measured[name].append(run(command, typed, cpu))
    seconds = {name: median(s for s, _ in runs) for name, runs in measured.items()}
    return seconds, {name: max(peak for _, peak in runs) for name, runs in measured.items()}


def line_costs(folder, clock):
    """The times of each kind of line in each session, and of the state that the API adds to each.

    Each burst is undone, to keep the length.
    """
    games = {name: open_campaign(folder, name) for name in LENGTHS}
    costs = {name: defaultdict(list) for name in LENGTHS}
    states = {name: [] for name in LENGTHS}
    for name, game in games.items():

        def timed(line, game=game, costs=costs[name], states=states[name]):
            began = clock()
            done, played = game.run(line), clock()
            if (reply := game.reply(done)).ok:
                costs[_kind(line)].append(played - began)
                states.append(clock() - played)
            return reply

        game.play = timed
    for seed in range(BURSTS):
        for game in games.values():
            length = len(game.session.history.turns)
            lines = campaign.replies(game, seed)
            while len(game.session.history.turns) < length + BURST:
                next(lines)
            while len(game.session.history.turns) > length:
                game.play("/undo")
    for game in games.values():
        game.close()
    return costs["short"], costs["long"], [median(times) for times in states.values()]


def wrecking_costs(folder, clock):
    """The times of lines in each shipped adventure, many of which destroy what it relies on."""
    times = []
    for adventure in shipped():
        rng = Random(1)
        with open_game(f"wreck-{adventure}", sessions=folder, adventure=adventure, seed=1) as game:
            for _ in range(WRECKING_LINES):
                story = game.world.story
                lines = [f"I {verb} the {t.name}" for t in reach.around(story) for verb in WRECKS]
                lines += [f"I kill {person.name}" for person in reach.company(story)]
                walks = [f"I go to {story.entities[way.to].name}" for way in story.spot.ways]
                line = rng.choice(rng.choice((lines, lines, walks)) or ["I look around"])
                began = clock()
                game.play("/round" if game.world.fight else line)
                times.append(clock() - began)
    return times[1:]  # The first waits for the reader to load.


def _kind(line):
    if line.startswith("/"):
        return f"`{line.split()[0]}`"
    return {">": "prose", '"': "speech"}.get(line[0], "a question" if "?" in line else "an action")


def line_medians(short, long):
    """Pairs for the short session and the long: the player's whole mix of lines, and each kind."""
    kinds = [kind for kind in short if min(len(short[kind]), len(long[kind])) >= COMMON]
    played = [kind for kind in kinds if kind != "`/undo`"]
    mix = [sum(len(short[k]) * median(costs[k]) for k in played) for costs in (short, long)]
    count = sum(len(short[kind]) for kind in played)
    by_kind = {kind: (median(short[kind]), median(long[kind])) for kind in kinds}
    return [total / count for total in mix], by_kind


def slowing(what, few, many):
    """A row that compares seconds in the long session with those in the short."""
    return f"{what} ({1000 * many:.1f} ms and {1000 * few:.1f} ms)", 1.3, many / few, "times"


def round_cost(foes, clock):
    """The rules' own work on a first round, without the saving and telling that would hide it."""
    times = defaultdict(list)
    for seed in range(30):
        for count in foes:
            game = open_game(party=PARTY, seed=seed)
            if error := game.play(f"/fight {count} norkers").error:
                sys.exit(error)
            began = clock()
            game.context.commands["round"].run(game.context.new_turn(), "")
            times[count].append(clock() - began)
    return [median(times[count]) for count in foes]


def sizing_costs(clock):
    """The time to size each fight that five parties can ask for, or that the story can offer."""
    times = []
    for party in (PARTY, PARTY.with_name("pair-party.toml"), "lantern", "lone", "veterans"):
        game = open_game(party=party, seed=1)
        for danger, foe in product(
            ("easy", "fair", "deadly"), ("", "goblins", "trolls", "bandits")
        ):
            for shape in ("many", "few", "one", None):
                began = clock()
                if shape:
                    game.ruleset.muster(game.world, Stream(1, "sizing"), danger, shape, foe)
                else:
                    game.play(f"/fight {danger} {foe}")
                times.append(clock() - began)
            game.play("/undo")
    return times


def mcp_costs(folder, clock):
    """The time of a call in each session: the mean of each line's median. They take turns."""
    from oracle.mcp.table import Table

    tables = {name: Table(folder, Setup()) for name in LENGTHS}
    times = {name: defaultdict(list) for name in LENGTHS}
    for name, table in tables.items():
        table.open(name, None, None, "", "")
    for line, (name, table) in product(MCP_LINES * 10, tables.items()):
        began = clock()
        view = table.play(line)
        while view["paused"]:
            view = table.answer(None)
        times[name][line].append(clock() - began)
    return [mean(map(median, by_line.values())) for by_line in times.values()]


def model_cost(folder, clock):
    """The median time of a line that a model leads in the long session. It answers at once."""
    sys.path.append(str(ROOT))
    from tests.model.server import Server

    times = []
    with Server() as server, kills.begin(folder, "long", None, 1, server.url) as game:
        world = game.world
        server.default = partial(kills.scripted, world.story.party[world.lead().name])
        for number in range(40):
            began, asked = clock(), len(server.requests)
            game.run(f"I look along shelf {number} for the ferry's ledger")
            times.append(clock() - began)
            if len(server.requests) == asked:
                sys.exit("The model did not lead the line.")
    return median(times)


def year_cost(clock):
    """The world's own moves for 365 days, one at a time, with no line read and nothing saved."""
    groups = ("Guild", "Syndicate", "Union", "Cult", "League", "Company")
    plans = (f"The Salt {group} plans to take the market." for group in groups)
    town = "Brack is a town with a market, a temple, a mill, a tavern, a bank and a jail."
    context = open_game(seed=1, premise=" ".join((town, *plans))).context
    turn, started = context.new_turn(), clock()
    for day in range(1, 366):
        turn.step_start = len(turn.events)
        turn.emit(DaysPassed(day + 1))
        fronts.follow(context, turn, day)
    return clock() - started


def rows(folder, options):
    """What, the target, the figure, its unit."""
    clock = time.process_time if options.cpu else time.perf_counter
    seconds, peaks = commands(folder, options.cpu)
    yardstick = seconds["yardstick"]
    print(f"One yardstick is {yardstick:.2f} s of {'CPU' if options.cpu else 'wall'} time.\n")
    print(HEADING)
    yield "`oracle play`: start, `/status`, exit", 0.5, seconds["command"] / yardstick, "yardsticks"
    start = "the same with a deed, which loads the reader"
    yield start, 0.5, seconds["start"] / yardstick, "yardsticks"
    odds = "`oracle odds` for four characters against 20 norkers"
    yield odds, 1, seconds["odds"] / yardstick, "yardsticks"
    sizings = sizing_costs(clock)
    slowest = f"sizing a fight, the slowest of {len(sizings)}"
    yield slowest, 0.25, max(sizings) / yardstick, "yardsticks"
    yield "resuming a session of 20,000 lines", 0.8, seconds["resume"] / yardstick, "yardsticks"
    yield "the same, peak memory", 120, peaks["resume"], "MB"
    yield (
        "the same with no cache",
        None,
        seconds["uncached"] / yardstick,
        "yardsticks",
    )
    yield "the same, peak memory", None, peaks["uncached"], "MB"
    yield "resuming it, and one `/recall`", None, seconds["recall"] / yardstick, "yardsticks"
    yield (
        "the same with no index in the cache",
        None,
        seconds["unindexed"] / yardstick,
        "yardsticks",
    )
    run_on = "a run-on line of 2,000 characters in an adventure, with start-up"
    yield run_on, 1.5, seconds["run-on"] / yardstick, "yardsticks"

    # These come before the bursts, which leave the logs ending in undone lines.
    if not options.no_web:
        yield from measure_web.rows(folder)

    short, long, states = line_costs(folder, clock)
    slow = quantiles(chain(*short.values()), n=100)[-1]
    yield "a house line, the slowest in a hundred", 0.05, slow / yardstick, "yardsticks"
    slow = quantiles(wrecking_costs(folder, clock), n=100)[-1]
    yield "the same in an adventure that is being wrecked", 0.05, slow / yardstick, "yardsticks"
    mix, kinds = line_medians(short, long)
    yield slowing("a line after 20,000 lines, over one after 200", *mix)
    worst = max(kinds, key=lambda kind: kinds[kind][1] / kinds[kind][0])
    yield slowing(f"the same, for the kind that slows most, {worst}", *kinds[worst])
    yield slowing("a line through the Python API, with its state", *map(add, mix, states))
    yield slowing("a line through MCP", *mcp_costs(folder, clock))
    led = "the program's share of a model's line after 20,000 lines"
    yield led, 0.05, model_cost(folder, clock) / yardstick, "yardsticks"

    few, more, most = round_cost((20, 200, 2000), clock)
    yield "a round against 200 foes, over one against 20", 10, more / few, "times"
    yield "a round against 2,000 foes, over one against 200", 10, most / more, "times"

    yield "a game year of six factions", 1, year_cost(clock) / yardstick, "yardsticks"


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--keep", type=Path, metavar="DIR", help="Keep the long session for reuse.")
    parser.add_argument("--cpu", action="store_true", help="CPU time, for a busy machine.")
    parser.add_argument("--web", action="store_true", help="Only the browser's rows.")
    parser.add_argument("--no-web", action="store_true", help="All but those.")
    options = parser.parse_args()

    # Some installers compile nothing, and each start would then be timed compiling its libraries.
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
    compileall.compile_dir(ROOT / "oracle", quiet=1)
    with tempfile.TemporaryDirectory() as temporary:
        folder = Path(temporary)
        os.environ.pop("ORACLE_MODEL", None)
        os.environ["ORACLE_CONFIG"] = str(folder / "none.toml")
        os.environ["XDG_CACHE_HOME"] = str(folder / "cache")
        shutil.copytree(made_sessions(options.keep or folder / "made"), folder / "sessions")
        shutil.rmtree(folder / "cache", ignore_errors=True)
        table = rows(folder / "sessions", options)
        if options.web:
            print(HEADING)
            table = measure_web.rows(folder / "sessions")
        for what, most, figure, unit in table:
            if isinstance(figure, str):
                found = f"not run: needs {figure}"
            else:
                places = 0 if unit in ("MB", "ms") else 2
                found = f"{figure:.{places}f} {unit}"
                if most and figure > most:
                    found += " (missed)"
            print(f"| {what} | {most or ''} | {found} |", flush=True)


if __name__ == "__main__":
    main()
