"""Each kind of server gets a request that it takes."""

import pytest

from oracle.gm.model.endpoint import resolve
from oracle.gm.model.settings import ModelSettings
from tests.model.server import Error, Raw, Say
from tests.model.table import TELLING, brief, question, ruling

PROSE = "Dust hangs in the air."


def refusing(refusal):
    """A server that answers well, unless `refusal` finds fault with the request's body."""

    def reply(request):
        return refusal(request.body) or (ruling() if "JSON" in request.text else PROSE)

    return reply


def format_of(body):
    return body.get("response_format", {}).get("type")


def reasoning_model(body):
    if "max_tokens" in body:
        return Error(400, "Unsupported parameter: 'max_tokens'. Use 'max_completion_tokens'.")
    if "temperature" in body:
        return Error(400, "Unsupported value: 'temperature' does not support 0.")
    return body["max_completion_tokens"] < 1000 and Say("", finish="length")


SERVERS = {
    "reasoning model": reasoning_model,
    "no schema": lambda b: format_of(b) == "json_schema" and Error(400, "json_schema: no"),
    "no JSON mode": lambda b: format_of(b) == "json_object" and Error(400, "response_format"),
    "no format": lambda b: format_of(b) and Error(500, "Failed to parse grammar"),
    "vague": lambda b: (format_of(b) or "stream_options" in b) and Error(422, "Bad request"),
    "no stream": lambda b: b.get("stream") and Error(400, "Streaming is not supported"),
    "no system": lambda b: b["messages"][0]["role"] == "system" and Error(500, "System role: no"),
}


@pytest.mark.parametrize("kind", SERVERS)
def test_a_refusal_is_worked_round_and_remembered(server, make_gm, tmp_path, kind):
    server.default = refusing(SERVERS[kind])
    for _ in range(2):
        server.requests.clear()
        gm = make_gm(cache=tmp_path)
        assert gm.propose(question(), brief()).by == "model"
        assert list(gm.narrate(TELLING, brief())) == [PROSE]
        assert gm.notices() == []
    # An error that names nothing may have been a passing one, so it is not remembered.
    assert len(server.requests) == 2 or kind == "vague"


def test_an_error_that_nothing_mends_teaches_nothing(server, make_gm, tmp_path):
    server.default = Error(400, "That model is retired.")
    gm = make_gm(cache=tmp_path)
    assert gm.propose(question(), brief()).by == "house"
    assert "That model is retired." in gm.notices()[0]
    assert (gm.model.memory.quirks, list(tmp_path.iterdir())) == (frozenset(), [])


@pytest.mark.parametrize("damage", [b"\0\0", b"7", b"[[1]]", b'["unheard of"]'])
def test_a_damaged_memory_is_ignored(server, make_gm, tmp_path, damage):
    server.script(Error(400, "temperature"))
    make_gm(cache=tmp_path).propose(question(), brief())
    [file] = tmp_path.iterdir()
    file.write_bytes(damage)
    assert make_gm(cache=tmp_path).model.memory.quirks == frozenset()


def test_the_retry_works_where_only_the_first_message_may_be_a_system_one(server, gm):
    server.script(ruling("rout", "easy"))
    server.default = refusing(
        lambda body: any(m["role"] == "system" for m in body["messages"][1:]) and Error(500)
    )
    assert gm.propose(question(), brief()).by == "model"


@pytest.mark.parametrize(
    ("provider", "cap"), [("ollama", "max_tokens"), ("openai", "max_completion_tokens")]
)
def test_one_cap_is_sent_and_it_is_the_one_that_the_server_heeds(server, make_gm, provider, cap):
    make_gm(provider=provider).propose(question(), brief())
    assert [name for name in server.requests[0].body if name.startswith("max_")] == [cap]


def test_openrouter_is_told_to_honour_the_schema_while_any_route_can(server, make_gm):
    unroutable = Error(404, "No endpoints found that can handle the requested parameters.")
    server.default = refusing(lambda body: "provider" in body and unroutable)
    assert make_gm(provider="openrouter").propose(question(), brief()).by == "model"
    assert server.requests[0].body["provider"] == {"require_parameters": True}


def test_a_context_smaller_than_was_said_is_found(server, make_gm):
    full = Error(400, "The request exceeds the available context size.")
    server.default = refusing(lambda body: len(str(body)) > 12_000 and full)
    story = brief(recent=("The rain goes on and the river is rising.",) * 2000)
    assert make_gm(context=32_000).propose(question(), story).by == "model"


def told_to_wait(status, seconds):
    return Raw('{"error": {"message": "Busy."}}', status=status, headers={"Retry-After": seconds})


def unseen_thinker(cut_short):
    """It spends 2,500 tokens on thought that it does not show."""
    return refusing(lambda body: body["max_tokens"] < 2500 and cut_short)


@pytest.mark.parametrize(
    "cut_short",
    [
        Say('{"eff', finish="length"),
        Error(400, "Could not finish the message because max_tokens was reached."),
    ],
)
def test_a_cap_that_unseen_thought_uses_up_is_raised(server, make_gm, cut_short):
    server.default = unseen_thinker(cut_short)
    gm = make_gm(context=16_000, reasoning_effort="low")
    assert [gm.propose(question(), brief()).by for _ in range(3)] == ["model"] * 3
    assert len(server.requests) == 4
    assert server.requests[-1].body["reasoning_effort"] == "low"


@pytest.mark.parametrize("status", [402, 429, 503])
def test_a_short_wait_is_waited(server, gm, status):
    server.script(told_to_wait(status, 0.05), ruling())
    assert (gm.propose(question(), brief()).by, gm.notices()) == ("model", [])


def test_no_request_is_sent_during_a_wait_longer_than_the_timeout(server, gm):
    server.default = told_to_wait(429, 500)
    assert {gm.propose(question(), brief()).by for _ in range(5)} == {"house"}
    assert len(server.requests) == 1
    assert "asked for no requests" in gm.notices()[-1]


@pytest.mark.parametrize("passing", [Error(400, "Try again."), Error(500, "The stream broke.")])
def test_a_passing_error_turns_nothing_off(server, make_gm, tmp_path, passing):
    server.default = refusing(lambda body: None)
    gm = make_gm(cache=tmp_path)
    for script in ([passing], []):
        server.requests.clear()
        server.script(*script)
        gm.propose(question(), brief())
        server.script(*script)
        list(gm.narrate(TELLING, brief()))
    assert [(bool(r.schema), "stream" in r.body) for r in server.requests] == [
        (True, False),
        (False, True),
    ]
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize(
    ("url", "context"),
    [("https://models.example.com/v1", 32_768), ("http://192.168.1.9:8080/v1", 4096)],
)
def test_the_default_context_suits_where_the_server_is(url, context):
    assert resolve(ModelSettings("m", url)).context == context


@pytest.mark.parametrize(
    ("reply", "named"),
    [
        (Say(None, extra={"refusal": "I cannot help."}), "I cannot help."),
        (Say("", finish="content_filter"), "content filter"),
    ],
)
def test_a_refusal_is_named_and_not_paid_for_twice(server, gm, reply, named):
    server.default = reply
    assert gm.propose(question(), brief()).by == "house"
    assert named in gm.notices()[0] and len(server.requests) == 1


@pytest.mark.parametrize(
    ("reply", "requests", "cause"),
    [(Say(""), 2, "overflows"), (Error(400, "API key not valid."), 1, "wants a key")],
)
def test_a_server_that_will_never_answer_is_set_aside_early(server, gm, reply, requests, cause):
    server.default = reply
    for _ in range(5):
        gm.propose(question(), brief())
    assert len(server.requests) == requests and cause in gm.notices()[0]


@pytest.mark.parametrize("provider", ["anthropic", "gemini"])
def test_a_hosted_preset_sends_its_own_key_to_its_own_address(monkeypatch, provider):
    monkeypatch.setenv(f"{provider.upper()}_API_KEY", "the-right-key")
    monkeypatch.setenv("OPENAI_API_KEY", "another-key")
    assert resolve(ModelSettings("m", provider=provider)).key == "the-right-key"
    assert resolve(ModelSettings("m", "http://127.0.0.1:9/v1", provider)).key == ""
