"""A conversation is sent as it is, its reply streams, and its start is cached."""

import json
import subprocess
import sys
import threading

import pytest

from oracle.gm.model.failures import CutOff, Declined, Failure, Overflow
from tests.model.server import Error, Raw, Say
from tests.model.shapes import reply_schema
from tests.model.table import TELLING, brief, question

ROLES = ("system", "user", "user", "assistant", "user")
STORY = [{"role": role, "content": f"Words {at}, in JSON."} for at, role in enumerate(ROLES)]
REPLY = '{"changes": [], "roll": null, "prose": "The rain [still] falls."}'
SCHEMA = reply_schema()
PROVIDERS = [None, "openai", "gemini", "openrouter", "anthropic", "ollama"]


@pytest.fixture
def make(server, make_gm):
    server.default = REPLY
    return lambda **settings: make_gm(**{"context": 60_000, **settings}).model


def marks(request):
    body = request.body
    contents = [*([b] for b in body.get("system", ())), *(m["content"] for m in body["messages"])]
    return [at for at, content in enumerate(contents) if "cache_control" in str(content)]


@pytest.mark.parametrize("provider", PROVIDERS)
def test_the_reply_comes_in_pieces_and_cached_tokens_are_counted(server, make_gm, provider):
    server.script(Say(REPLY, cached=80))
    gm = make_gm(provider=provider, context=60_000)
    pieces = list(gm.model.chat(STORY, SCHEMA, 500))
    assert "".join(pieces) == REPLY and len(pieces) > 5
    assert server.requests[0].schema and len(server.requests) == 1
    assert "Tokens: 100 in (80 cached, 20 uncached), 10 out." in gm.status()


@pytest.mark.parametrize(
    "counted",
    [
        {"usage": {"prompt_tokens": 90, "prompt_cache_hit_tokens": 64}},
        {"usage": {"prompt_tokens": 90}, "timings": {"cache_n": 64}},
    ],
)
def test_a_servers_own_count_of_cached_tokens_is_read(server, make, counted):
    server.script(Raw(json.dumps({"choices": [{"message": {"content": REPLY}}], **counted})))
    list((model := make()).chat(STORY))
    assert (model.tokens_in, model.tokens_cached) == (90, 64)


def test_text_arrives_before_the_reply_ends_and_another_request_may_run_meanwhile(server, make):
    server.script(Say(REPLY, pause=(14, go_on := threading.Event())), "Sound.")
    model = make()
    pieces = model.chat(STORY, SCHEMA)
    first = next(pieces)
    assert "".join(model.chat(STORY[:2], grows=False)) == "Sound."
    go_on.set()
    assert first + "".join(pieces) == REPLY


@pytest.mark.parametrize("provider", [None, "openai", "gemini", "ollama"])
def test_the_messages_are_sent_untouched(server, make, provider):
    list(make(provider=provider).chat(STORY, SCHEMA))
    assert server.requests[0].body["messages"] == STORY


@pytest.mark.parametrize("provider", ["openrouter", "anthropic"])
def test_what_will_be_sent_again_is_marked(server, make, provider):
    model = make(provider=provider)
    list(model.chat(STORY))
    list(model.chat(STORY, grows=False))
    assert [marks(request) for request in server.requests] == [[0, 1, 4], [0]]
    assert server.requests[0].text.strip() == "\n".join(each["content"] for each in STORY)


def test_gemini_at_openrouter_gets_no_mark_that_moves(server, make):
    list(make(provider="openrouter", model="google/gemini-flash").chat(STORY))
    assert marks(server.requests[0]) == [0, 1]


@pytest.mark.parametrize(
    "said",
    [f"<think>Perhaps {{}}.</think>\n{REPLY}", f"Let me see. Perhaps {{}}.</think>{REPLY}"],
)
def test_thoughts_are_left_out(server, make, said):
    server.script(said)
    assert "".join(make().chat(STORY, SCHEMA)).strip() == REPLY


def test_an_answer_that_is_filed_as_thought_is_given(server, make):
    server.script(Say("", extra={"reasoning_content": REPLY}))
    assert "".join(make().chat(STORY, SCHEMA)) == REPLY


@pytest.mark.parametrize("provider", [None, "anthropic"])
@pytest.mark.parametrize(
    ("reply", "kind", "words"),
    [
        (Say(REPLY[:30], finish="length"), CutOff, "cut off"),
        (Say(REPLY[:30], finish="refusal"), Declined, "content filter"),
        (Say(""), Failure, "empty"),
        (Error(401), Failure, "wants a key"),
        (Error(400, "Your credit balance is too low."), Failure, "out of credit"),
        (Raw("<html>", "text/html"), Failure, "other than a chat reply"),
        (Raw('{"type": "message", "content": 7}'), Failure, "other than a chat reply"),
        (
            Raw(
                'event: error\ndata: {"error": {"message": "Overloaded"}}\n\n', "text/event-stream"
            ),
            Failure,
            "Overloaded",
        ),
    ],
)
def test_each_failure_has_its_class(server, make, provider, reply, kind, words):
    server.default = reply
    with pytest.raises(kind, match=words):
        list(make(provider=provider).chat(STORY, SCHEMA))
    assert len(server.requests) == 1


def test_an_overflow_says_how_much_fits(server, make):
    long = [*STORY, {"role": "user", "content": "The rain falls on the river. " * 2000}]
    server.default = lambda r: Error(400, "prompt is too long") if len(r.text) > 9000 else REPLY
    model = make()
    assert model.spare(long, SCHEMA, 500) > 0
    with pytest.raises(Overflow):
        list(model.chat(long, SCHEMA, 500))
    assert model.spare(long, SCHEMA, 500) < 0 < model.spare(STORY, SCHEMA, 500)
    assert "".join(model.chat(STORY, SCHEMA, 500)) == REPLY


def test_turns_are_made_to_alternate_for_a_server_that_wants_that(server, make):
    server.script(Error(500, "Conversation roles must alternate user/assistant"))
    assert "".join(make().chat(STORY)) == REPLY
    sent = server.requests[-1].body["messages"]
    assert [message["role"] for message in sent] == ["user", "assistant", "user"]


@pytest.mark.parametrize(
    ("provider", "refusal"),
    [
        ("anthropic", "The compiled grammar is too large."),
        ("anthropic", "Schema is too complex for compilation."),
        ("gemini", "The specified schema produces a constraint that has too many states."),
    ],
)
def test_a_schema_that_is_too_large_is_given_up_alone(server, make, tmp_path, provider, refusal):
    server.script(Error(400, refusal))
    flat = {"type": "object", "properties": {"sound": {"type": "boolean"}}, "required": ["sound"]}
    for schema in (SCHEMA, SCHEMA, flat):
        assert "".join(make(provider=provider, cache=tmp_path).chat(STORY, schema)) == REPLY
    assert [bool(request.schema) for request in server.requests] == [True, False, False, True]


def test_anthropic_gets_its_own_api_and_only_the_key_for_that_address(server, make, monkeypatch):
    for name in ("API_KEY", "AUTH_TOKEN"):
        monkeypatch.setenv(f"ANTHROPIC_{name}", "not-for-this-address")
    monkeypatch.setenv("ANTHROPIC_CUSTOM_HEADERS", "X-Api-Key: not-for-this-address")
    monkeypatch.setenv("ORACLE_API_KEY", "the-right-key")
    model = make(provider="anthropic", reasoning_effort="max")
    list(model.chat([*STORY, {"role": "assistant", "content": ""}, STORY[0]], temperature=0.7))
    [request] = server.requests
    assert request.path == "/v1/messages" and "anthropic-version" in request.headers
    assert request.headers["authorization"] == "Bearer the-right-key"
    assert "not-for-this-address" not in str(request)
    assert set(request.body) == {
        *("model", "max_tokens", "system", "messages", "output_config", "stream")
    }
    assert [m["role"] for m in request.body["messages"]] == [*ROLES[1:], "user"]
    assert request.body["output_config"] == {"effort": "max"}
    assert model.listed() == ["scripted"] and server.gets[0].path == "/v1/models"


def test_anthropic_serves_the_small_styles_too(server, make_gm):
    server.script(Error(400, "This model does not support the effort parameter."))
    gm = make_gm(provider="anthropic", style="lean", reasoning_effort="none")
    gm.propose(question(), brief())
    assert list(gm.narrate(TELLING, brief())) == ["Dust hangs in the air."]
    assert gm.notices() == [] and "maxLength" not in str(server.requests[1].schema)


ASK = """
import sys
from oracle.gm.model.model import Model
from oracle.gm.model.settings import ModelSettings
model = Model(ModelSettings("scripted", *sys.argv[1:]), None)
list(model.chat([{"role": "user", "content": "Hello."}]))
print(*{"anthropic", "openai"} & set(sys.modules))
"""


@pytest.mark.parametrize("provider", ["anthropic", "openai"])
def test_only_the_client_in_use_is_imported(server, provider):
    command = [sys.executable, "-c", ASK, server.url, provider]
    assert subprocess.run(command, capture_output=True, text=True).stdout.split() == [provider]
