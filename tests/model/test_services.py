"""Each service's own way of saying filter, wait or overflow is understood."""

import json

import pytest

from tests.model.server import Error, Raw, Say
from tests.model.table import BY_HOUSE, TELLING, brief, question, ruling


def error(status, message, headers=None, **more):
    body = {"error": {"code": status, "message": message, **more}}
    return Raw(json.dumps(body), status=status, headers=headers or {})


def gemini_quota(delay):
    info = {"@type": "type.googleapis.com/google.rpc.RetryInfo", "retryDelay": delay}
    body = {"code": 429, "message": "You exceeded your current quota.", "details": [info]}
    return Raw(json.dumps([{"error": body}], indent=2), status=429)


def in_flight(seconds):
    return error(402, "Too much is in flight.", {"Retry-After": seconds})


FLAGGED = {"reasons": ["violence"], "flagged_input": "I smash the context window"}


@pytest.mark.parametrize(
    "reply",
    [
        Say("", finish="content_filter: PROHIBITED_CONTENT"),
        Say('{"eff', finish="content_filter: OTHER"),
        Say(None, finish="SAFETY"),
        Say(None, finish="RECITATION"),
        error(403, "This model requires moderation. Your input was flagged.", metadata=FLAGGED),
        error(403, "Forbidden", metadata=FLAGGED),
        error(400, "Bad", metadata={"error_type": "content_policy_violation"}),
        Error(400, "The response was filtered.", "content_filter"),
        Error(400, "Output blocked by content filtering policy"),
        Error(200, "Gemini blocked the request: PROHIBITED_CONTENT", 502),
    ],
)
def test_a_filter_is_named_and_the_next_line_is_asked(server, gm, reply):
    server.script(reply)
    assert gm.propose(question(), brief()).by == "house"
    assert "content filter" in gm.notices()[0] and len(server.requests) == 1
    assert gm.propose(question("I bow"), brief()).by == "model"


def test_moderation_is_named_once_and_never_sets_the_model_aside(server, gm):
    server.default = error(403, "Your input was flagged.", metadata=FLAGGED)
    notices = []
    for _ in range(5):
        assert list(gm.narrate(TELLING, brief())) == BY_HOUSE
        notices += gm.notices()
    assert " ".join(notices).count("content filter") == 1
    assert "not answering" not in gm.status()


def test_a_key_that_is_not_allowed_is_tried_once(server, gm):
    server.default = error(403, "Budget limit exceeded")
    assert {gm.propose(question(), brief()).by for _ in range(5)} == {"house"}
    assert len(server.requests) == 1 and "Budget limit" in gm.notices()[0]


@pytest.mark.parametrize(
    "busy",
    [
        gemini_quota("0.05s"),
        in_flight("0.05"),
        error(429, "Rate limit reached. Please try again in 50ms."),
    ],
)
def test_a_short_wait_is_waited_wherever_it_is_given(server, gm, busy):
    server.script(busy, ruling())
    assert (gm.propose(question(), brief()).by, gm.notices()) == ("model", [])


@pytest.mark.parametrize("busy", [gemini_quota("41s"), in_flight("41")])
def test_a_long_wait_stops_requests_but_not_the_model(server, gm, busy):
    server.default = busy
    assert {gm.propose(question(), brief()).by for _ in range(6)} == {"house"}
    told = " ".join(gm.notices())
    assert len(server.requests) == 1 and "asked for no requests" in told
    assert "credit" not in told and "not answering" not in gm.status()


@pytest.mark.parametrize("status", [429, 503])
def test_a_busy_service_that_names_no_wait_is_asked_again(server, make_gm, status):
    server.script(Error(status), ruling())
    assert make_gm(provider="gemini").propose(question(), brief()).by == "model"


@pytest.mark.parametrize(
    "full",
    [
        Error(400, "The input token count (9000) exceeds the maximum number of tokens allowed."),
        Error(400, "The input token count exceeds the maximum number of tokens allowed 8192."),
        Error(400, "input length and `max_tokens` exceed context limit: 9000 + 900 > 8192"),
        Error(400, "This model's maximum prompt length is 8192."),
        Error(413, "Request exceeds the maximum allowed number of bytes."),
        Error(429, "Request too large for gpt on tokens per min (TPM): Limit 8000."),
    ],
)
def test_an_overflow_makes_the_context_smaller(server, make_gm, full):
    server.default = lambda request: full if len(request.text) > 12_000 else ruling()
    gm = make_gm(context=32_000)
    story = brief(recent=("The rain goes on and the river is rising.",) * 2000)
    assert gm.propose(question(), story).by == "model"
    assert gm.model.context < 32_000 and server.requests[-1].schema


def test_every_effort_that_the_client_lists_is_passed_on(server, make_gm):
    from openai.types import ReasoningEffort

    efforts = ReasoningEffort.__args__[0].__args__
    for effort in efforts:
        make_gm(reasoning_effort=effort).propose(question(), brief())
    assert tuple(request.body["reasoning_effort"] for request in server.requests) == efforts
