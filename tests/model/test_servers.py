"""Each kind of server gets a request that it takes."""

import pytest

from tests.model.server import Error, Say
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
