import json
import subprocess
import sys
from http.server import BaseHTTPRequestHandler, HTTPServer
from threading import Thread

import pytest

from oracle.engine.errors import Refusal
from oracle.game import evaluate
from oracle.game.evaluate import Score
from oracle.game.setup import Setup

PARTY = '[[character]]\nname = "Wren"\ngear = ["bow"]\nskills = { Lore = 3, Archer = 7 }\n'
SHOT = {"party": "solo", "foes": "a troll", "text": "I shoot the troll"}


@pytest.fixture
def write(tmp_path):
    (tmp_path / "parties").mkdir()
    (tmp_path / "parties" / "solo.toml").write_text(PARTY, encoding="utf-8")

    def write(*cases):
        lines = (case if isinstance(case, str) else json.dumps(case) for case in cases)
        (tmp_path / "cases.jsonl").write_text("\n".join(lines), encoding="utf-8")
        return tmp_path / "cases.jsonl"

    return write


def run(file):
    return list(evaluate.run(Setup(), evaluate.read_cases([file])))


def test_each_field_is_scored_over_the_cases_that_label_it(write):
    results = run(
        write(
            SHOT | {"effect": ["damage"], "skill": ["Archer"], "target": ["troll"]},
            SHOT | {"effect": ["damage"], "skill": [None, "Lore"]},
        )
    )
    assert evaluate.scores([result.marks for result in results]) == {
        "effect": Score(2, 2),
        "skill": Score(1, 2),
        "target": Score(1, 1),
        "whole": Score(1, 2),
    }
    # It always takes the first tag, which is right only in the second case.
    assert [marks["whole"] for marks in evaluate.baseline(results)] == [False, True]


def test_a_right_refusal_to_roll_settles_the_whole_ruling(write):
    leap = SHOT | {"text": "I jump to the moon", "effect": ["rout"], "skill": ["Lore"]}
    right, wrong = run(
        write(leap | {"difficulty": ["impossible"]}, leap | {"difficulty": ["hard"]})
    )
    assert all(right.marks.values())
    assert not any(wrong.marks.values())


def test_setup_lines_are_played_first_and_only_for_their_case(write):
    douse = SHOT | {"text": "I beat out the flames", "effect": ["recover"]}
    results = run(write(douse | {"setup": ["/set Wren +burning"]}, douse))
    assert [result.given["effect"] for result in results] == ["recover", "story"]


def test_a_limit_samples_the_whole_file(write):
    file = write(*[SHOT | {"effect": ["damage"]}] * 6)
    assert [case.number for case in evaluate.read_cases([file], 3)] == [1, 3, 5]


@pytest.mark.parametrize(
    ("case", "cause"),
    [
        ("{not json", "JSON"),
        ({"effect": ["story"]}, "text"),
        (SHOT, "right values"),
        (SHOT | {"effect": "damage"}, "effect"),
        (SHOT | {"colour": ["red"]}, "no 'colour'"),
        (SHOT | {"effect": ["damage"], "as": "Nobody"}, "Nobody"),
        (SHOT | {"effect": ["damage"], "setup": ["/nonsense"]}, "nonsense"),
    ],
)
def test_a_bad_case_is_refused_with_its_line(write, case, cause):
    with pytest.raises(Refusal, match=f"cases.jsonl, line 2: .*{cause}"):
        run(write("", case))


@pytest.mark.parametrize("rules", ["fray", "fighting-dice"])
def test_the_house_gm_keeps_its_score_on_the_tuning_cases(rules):
    setup = Setup(rules=rules)
    cases = evaluate.read_cases(evaluate.shipped_cases(setup, ["tuning"]))
    results = list(evaluate.run(setup, cases))
    assert sum(result.marks["whole"] for result in results) >= 0.85 * len(cases)
    assert not any(result.fell_back for result in results)


def oracle_eval(*arguments):
    start = "from oracle.cli.main import main; main()"
    command = [sys.executable, "-c", start, "eval", *map(str, arguments)]
    return subprocess.run(command, capture_output=True, encoding="utf-8", check=False)


def test_the_command_reports_scores_and_misses(write):
    file = write(SHOT | {"skill": ["Archer"]}, SHOT | {"skill": ["Lore", None]})
    report = json.loads(oracle_eval("--cases", file, "--misses", "--json").stdout)
    assert (report["gm"], report["cases"], report["fallbacks"]) == ("house", 2, 0)
    assert report["scores"]["whole"] == {"right": 1, "of": 2}
    assert [miss["line"] for miss in report["misses"]] == [2]
    assert "tag: Archer, not Lore or none" in oracle_eval("--cases", file, "--misses").stdout


def test_a_model_that_does_not_answer_is_counted_as_fallbacks(write):
    class Refuser(BaseHTTPRequestHandler):
        def do_POST(self):
            self.rfile.read(int(self.headers["Content-Length"]))
            self.send_error(402)

    file = write(SHOT | {"effect": ["damage"]})
    with HTTPServer(("127.0.0.1", 0), Refuser) as server:
        Thread(target=server.serve_forever, daemon=True).start()
        url = f"http://127.0.0.1:{server.server_port}/v1"
        done = oracle_eval("--cases", file, "--json", "--model", "any", "--base-url", url)
        server.shutdown()
    assert json.loads(done.stdout)["fallbacks"] == 1
    assert "house GM" in done.stderr
