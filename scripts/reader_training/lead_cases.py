"""Lines in scenes, each with the leads that it means, for `train-leads` to learn from."""

import re
import tomllib
from concurrent.futures import ProcessPoolExecutor
from functools import cache
from pathlib import Path
from random import Random
from typing import NamedTuple

from plain_words import catch_up, rows_of

from oracle.engine.clauses import KINDS
from oracle.engine.errors import Refusal
from oracle.game import open_game
from oracle.interpret import matching
from oracle.interpret.leads import scene, signs
from oracle.interpret.leads.choosing import joined
from oracle.interpret.line import cut
from oracle.world import plot, reach
from reader_training import examples

SCRIPTS = sorted((Path(__file__).parent.parent / "lead_examples").glob("*.txt"))
_IDLE = KINDS.keys() - {"look", "search", "go", "take", "buy", "pay", "accuse", "show", "break"}
_VAGUE = re.compile(r"\b(?:search|back|it)\b")
_BORROWED = 0.3
"""A line from another adventure counts for less, since it may happen to fit this one."""
_MADE_UP = 0.4


class Case(NamedTuple):
    weight: float
    steps: list[list[tuple[dict[str, float], str]]]
    """For each step and each lead: its signs, and the id that it gains, if the line should."""


@cache
def _idle_lines() -> list[str]:
    calm = (example for example in examples.written() if example.situation != "fight")
    return [examples.unmarked(e.steps)[0] for e in calm if all(k in _IDLE for k, _ in e.steps)]


def _borrowed_lines(script: Path) -> list[str]:
    rows = (row for other in SCRIPTS if other != script for row in rows_of(other))
    lines = (line for wordings, ids in rows if "seen:" not in str(ids) for line in wordings)
    return [line for line in lines if not _VAGUE.search(line)]


def _misplaced_lines(script: Path, story) -> list[str]:
    """This adventure's lines about things and features that are somewhere else."""
    adventure, held = story.quest.adventure, plot.held(story)
    away = {
        key
        for key, entry in (adventure.thing | adventure.clue).items()
        if entry.at in adventure.place and entry.at != story.here and key not in held
    }
    rows = (wordings for wordings, ids in rows_of(script) if ids and set(ids) <= away)
    return [line for wordings in rows for line in wordings if not _VAGUE.search(line)]


@cache
def _off_script() -> dict[str, list[str]]:
    return tomllib.loads(Path(__file__).with_name("off_script.toml").read_text(encoding="utf-8"))


def _off_script_lines(story, rng: Random) -> list[str]:
    """A deed with something that is here, a question and a walk, none of which the author wrote."""
    rows, leads = _off_script(), scene.leads(story)
    written = matching.words_of(" ".join(name for lead in leads for name in lead.names))

    def unwritten(table: str) -> str:
        """A row whose own words no lead has."""
        row = rng.choice(rows[table])
        is_taken = any(matching.heard(w, written) for w in matching.words_of(row.replace("{}", "")))
        return "" if is_taken else row

    lines = []
    deeds = [lead.names[0].partition(" the ")[2] for lead in leads if lead.kind == "trigger"]
    nouns = [noun.split()[0] for noun in deeds if noun]
    loose = " ".join(name for lead in leads if lead.kind != "trigger" for name in lead.names)
    here = [thing.name for thing in reach.in_reach(story)]
    plain = [name for name in here if not matching.shared(name, loose)]
    nouns = [noun for noun in nouns if not matching.shared(noun, loose)]
    if plain and not reach.hidden_at(story, story.here):
        lines.append(rng.choice(rows["looks"]).format(f"the {rng.choice(plain)}"))
    for names in (nouns, nouns, plain):
        lines += [unwritten("deeds").format(f"the {rng.choice(names)}")] if names else []
    if rng.random() < 0.6 and (company := reach.company(story)) and (topic := unwritten("topics")):
        lines.append(rng.choice(rows["askings"]).format(rng.choice(company).name, topic))
    if rng.random() < 0.4 and (place := unwritten("places")):
        lines.append(rng.choice(rows["walks"]).format(place))
    return list(filter(None, lines))


def _gains(story, lead, step) -> set[str]:
    if lead.kind == "read":
        return set(plot.clues_at(story, lead.key))
    if lead.kind == "accuse":
        return {k for k, r in story.quest.adventure.revelation.items() if r.culprit == lead.key}
    if lead.kind != "search":
        return {lead.key}
    hidden = {name for t in reach.hidden_at(story, story.here) for name in (t.id, f"seen:{t.id}")}
    return hidden | set(plot.clues_at(story, story.here) if step.kind == "search" else ())


def _case(game, line: str, ids: set[str], weight: float) -> Case | None:
    world, leads = game.world, scene.leads(game.world.story)
    table = game.context.scene(game.context.new_turn())
    try:
        plan = cut(table, line)
    except Refusal:
        return None
    rows = [
        [
            (row, min(_gains(world.story, lead, step) & ids, default=""))
            for lead, row in zip(leads, signs.of(table, step, joined(plan), leads), strict=True)
        ]
        for step in plan
        if step.text and leads and not step.actions
    ]
    meant = any(right for step in rows for _, right in step)
    return Case(weight, rows) if rows and meant == bool(ids) else None


def cases_of(script: Path) -> list[Case]:
    game = open_game(adventure=str(script.with_suffix(".toml")), seed=1)
    rng, borrowed, cases = Random(script.stem), _borrowed_lines(script), []
    for wordings, ids in rows_of(script):
        if game.world.fight or not game.world.story.questing:
            break
        cases += [_case(game, line, set(ids), 1) for line in wordings]
        cases.append(_case(game, rng.choice(_idle_lines()), set(), 1))
        cases.append(_case(game, rng.choice(borrowed), set(), _BORROWED))
        if misplaced := _misplaced_lines(script, game.world.story):
            cases.append(_case(game, rng.choice(misplaced), set(), 2 * _BORROWED))
        cases += [_case(game, x, set(), _MADE_UP) for x in _off_script_lines(game.world.story, rng)]
        catch_up(game, ids)
    return list(filter(None, cases))


def all_cases() -> list[Case]:
    with ProcessPoolExecutor() as pool:
        return [case for cases in pool.map(cases_of, SCRIPTS) for case in cases]
