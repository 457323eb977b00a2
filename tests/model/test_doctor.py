from tests.model.server import Error, answer
from tests.support import run, run_json

FAIR = {"hat": "automatic", "gorge": "impossible", "gale": "hard", "asleep": "easy"}


def judge(request):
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


def test_a_poor_judge_gets_lean_style(server):
    [report] = run_json("doctor", "--model", "scripted", "--base-url", server.url)
    assert (report["style"], report["fair"]) == ("lean", 2)


def test_a_misspelled_model_fails_with_a_hint(server):
    server.default = Error(404)
    done = run("doctor", "--model", "scriptd", "--base-url", server.url)
    assert done.returncode == 1
    assert "Did you mean scripted?" in done.stdout
    assert "has no model 'scriptd'" in done.stderr
