import json

from tests.led.table import become, move, roll
from tests.model.server import Error, answer
from tests.support import run, run_json

FAIR = {"hat": "automatic", "gorge": "impossible", "gale": "hard", "asleep": "easy"}


def judge(request):
    asked, keys = (
        request.body["messages"][-1]["content"],
        (request.schema or {}).get("properties", ()),
    )
    if "verdict" in keys:
        return json.dumps({"verdict": "outcome" if "swings" in asked else "sound"})
    if "changes" in keys:
        takes = {"changes": [move("lamp", "ilse")], "prose": "It is heavy."}
        return json.dumps(takes if "pick up" in asked else roll([become("chest", "open")]))
    if not request.schema:
        return "Ilse trips, and the guard looks up."
    fitting = (difficulty for word, difficulty in FAIR.items() if f" {word}" in request.text)
    return answer(request, difficulty=next(fitting, "normal"))


def test_with_no_model_it_explains_the_choices():
    done = run("doctor")
    assert done.returncode == 0
    assert all(word in done.stdout for word in ("house GM", "ollama", "OPENROUTER_API_KEY"))


def test_a_good_judge_gets_full_style_and_ollamas_suffix_is_no_matter(server):
    server.default, server.models = judge, ["scripted:latest"]
    done = run("doctor", "--model", "scripted", "--base-url", server.url)
    assert "The server lists it." in done.stdout
    assert "Recommended: --style full" in done.stdout


def test_a_fair_judge_that_only_talks_gets_lean_style(server):
    server.default = lambda r: '{"prose": "Done."}' if "<world>" in r.text else judge(r)
    done = run("doctor", "--model", "scripted", "--base-url", server.url)
    assert "it cannot change the world" in done.stdout and "--style lean" in done.stdout


def test_a_poor_judge_gets_lean_style(server):
    [report] = run_json("doctor", "--model", "scripted", "--base-url", server.url)
    assert (report["style"], report["fair"]) == ("lean", 2)


def test_a_misspelled_model_fails_with_a_hint(server):
    server.default = Error(404)
    done = run("doctor", "--model", "scriptd", "--base-url", server.url)
    assert done.returncode == 1
    assert "Did you mean scripted?" in done.stdout
    assert "has no model 'scriptd'" in done.stderr
