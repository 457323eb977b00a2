"""The benchmark's rows for `oracle web`, in Chromium. `benchmark.py --web` runs only these."""

import shutil
import subprocess
import sys
import time
from contextlib import contextmanager
from dataclasses import replace
from importlib.util import find_spec
from itertools import islice
from statistics import median, quantiles

import campaign

from oracle.game import open_game

LINES, OPENINGS = 100, 5
BROWSERS = ("chromium", "chromium-browser", "google-chrome")

UNTIL = """
const until = (isSo) => new Promise((resolve, reject) => {
  setTimeout(() => reject(new Error(`The page never came to ${isSo}`)), 60000);
  const look = () => isSo() && (observer.disconnect(), document.body.offsetHeight, resolve());
  const observer = new MutationObserver(look);
  observer.observe(document, { subtree: true, childList: true, attributes: true });
  look();
});
const find = (selector) => document.querySelector(selector);
"""
PLAY = (
    "async (line) => {"
    + UNTIL
    + """
  const box = find("textarea");
  let press = () => {
    box.value = line;
    box.dispatchEvent(new KeyboardEvent("keydown", { key: "Enter" }));
  };
  const waits = [];
  while (press) {
    await new Promise((resolve) => setTimeout(resolve, 100));
    const { stamp } = find(".play").dataset;
    const began = performance.now();
    press();
    await until(() => find(".play").dataset.stamp !== stamp);
    waits.push(performance.now() - began);
    press = find(".prompt:not(.pen)") && (() => find(".prompt:not(.pen) .primary").click());
  }
  return waits;
}"""
)
"""The milliseconds from each press to its reply, laid out. A ruling takes a second press."""
OPENED = (
    "async () => {"
    + UNTIL
    + """
  await until(() => find(".turn"));
  const story = performance.now();
  await until(() => find("textarea") && find(".sheet"));
  return [story, performance.now()];
}"""
)


@contextmanager
def served(folder):
    """The address of a new server, which has no session open."""
    command = [sys.executable, "-m", "oracle", "web", "--no-open", "--port", "0"]
    with subprocess.Popen([*command, "--sessions", folder], stdout=subprocess.PIPE) as server:
        try:
            yield server.stdout.readline().decode().strip()
        finally:
            server.terminate()


def through_the_api(folder):
    """The made-up player's lines, each with its milliseconds, and the events that they made."""
    timed = []
    with open_game("short", sessions=folder) as game:

        def play(line, play=game.play):
            began = time.perf_counter()
            reply = play(line)
            took = 1000 * (time.perf_counter() - began)
            if reply.events and reply.asked and reply.asked["kind"] == "reading":
                # The API leaves such a question open, where the page's button would answer it.
                return replace(play("/undo"), ok=False)
            timed.append((line, took))
            return reply

        game.play = play
        list(islice(campaign.replies(game, seed=1), LINES))
        return timed, [played.events for played in game.session.history.turns]


def line_delays(browser, folder):
    """How many milliseconds longer each line takes on the page, in a copy of the same session."""
    api, web = folder / "api", folder / "web"
    for copy in (api, web):
        copy.mkdir()
        for file in folder.glob("short.*"):
            shutil.copy(file, copy)
    timed, events = through_the_api(api)
    with served(web) as address, browser.new_page() as page:
        page.goto(f"{address}&session=short")
        page.evaluate(OPENED)
        delays = [sum(page.evaluate(PLAY, line)) - direct for line, direct in timed]
    with open_game("short", sessions=web) as game:
        if [played.events for played in game.session.history.turns] != events:
            sys.exit("The page and the API did not play the same game.")
    return delays


def opening_times(browser, folder):
    """For each session: until its story shows, until it can be played, and that on a reload."""
    times = {"short": [], "long": []}
    for _ in range(OPENINGS):
        for name, found in times.items():
            with served(folder) as address, browser.new_page() as page:
                page.goto(address)
                page.get_by_text("Carry on").wait_for()
                page.goto(f"{address}&session={name}", wait_until="commit")
                first = page.evaluate(OPENED)
                page.reload(wait_until="commit")
                found.append((*first, page.evaluate(OPENED)[1]))
    return [[median(each) for each in zip(*found, strict=True)] for found in times.values()]


def rows(folder):
    """What, the target, the figure, its unit. `folder` holds the sessions "short" and "long"."""
    line = "a house line on the page, less the same through the Python API"
    program = next(filter(None, map(shutil.which, BROWSERS)), None)
    if not (program and find_spec("playwright")):
        yield line, 50, "Chromium and Playwright", "ms"
        return
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=program)
        delays = line_delays(browser, folder)
        yield f"{line}, the median", 50, median(delays), "ms"
        yield "the same, the 90th percentile", 50, quantiles(delays, n=10)[-1], "ms"
        short, long = opening_times(browser, folder)
    whats = (
        "opening 20,000 lines on the page, over 200: until the story shows",
        "the same, until a line can be played",
        "the same, on a reload",
    )
    for what, few, many in zip(whats, short, long, strict=True):
        yield f"{what} ({many:.0f} ms and {few:.0f} ms)", 1.5, many / few, "times"
