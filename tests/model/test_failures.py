"""Play never stops for a server."""

import _thread
import threading

import pytest

from oracle.gm.model.endpoint import resolve
from oracle.gm.model.settings import ModelSettings
from tests.model.server import Drip, Error, Hang, Server
from tests.model.table import BY_HOUSE, TELLING, brief, question


@pytest.mark.parametrize(
    ("reply", "words"),
    [
        (Error(401), "wants a key (401). Set ORACLE_API_KEY"),
        (Error(402), "out of credit (402)"),
        (Error(429, "Quota.", "insufficient_quota"), "out of credit (429)"),
        (Error(200, "Pay.", 402), "out of credit (402)"),
        (Error(404), "has no model 'scripted'"),
        (Error(429), "limiting the rate of requests (429)"),
        (Error(503, "Loading\x1b[2J"), 'error (503). It said: "Loading [2J"'),
    ],
)
def test_the_cause_is_named_once(server, gm, reply, words):
    server.default = reply
    notices = []
    for _ in range(3):
        assert gm.propose(question(), brief()).by == "house"
        assert list(gm.narrate(TELLING, brief())) == BY_HOUSE
        notices += gm.notices()
    assert words in notices[0]
    assert " ".join(notices).count(words) == 1


def test_a_failing_server_is_left_alone_until_the_player_asks(server, gm):
    server.script(*[Error(500)] * 4)
    assert {gm.propose(question(), brief()).by for _ in range(9)} == {"house"}
    assert len(server.requests) == 4
    assert "not answering" in gm.status()
    gm.wake()
    assert gm.propose(question(), brief()).by == "model"


def test_failures_that_are_not_in_a_row_do_not_add_up(server, gm):
    for _ in range(6):
        server.script(Error(500))
        assert [gm.propose(question(), brief()).by for _ in range(2)] == ["house", "model"]


@pytest.mark.parametrize("slow", [Hang, Drip])
def test_the_timeout_covers_the_whole_request(server, make_gm, slow):
    server.default = slow()
    gm = make_gm(timeout=0.2)
    assert gm.propose(question(), brief()).by == "house"
    assert list(gm.narrate(TELLING, brief())) == BY_HOUSE
    assert "timed out after 0.2 s" in gm.notices()[0]
    assert "not answering" in gm.status()


def test_the_default_timeout_is_not_the_clients_ten_minutes():
    assert resolve(ModelSettings("m")).timeout == 60


def test_a_server_that_has_stopped(make_gm):
    with Server() as stopped:
        gm = make_gm(base_url=stopped.url)
    assert gm.propose(question(), brief()).by == "house"
    assert "Is the server running?" in gm.notices()[0]


@pytest.mark.parametrize("step", ["propose", "narrate"])
def test_ctrl_c_hands_one_step_to_the_house_gm_and_hangs_up(server, gm, step):
    server.script(hang := Hang())
    threading.Thread(target=lambda: hang.reached.wait(20) and _thread.interrupt_main()).start()
    if step == "propose":
        assert gm.propose(question(), brief()).by == "house"
    else:
        assert list(gm.narrate(TELLING, brief())) == BY_HOUSE
    assert "Interrupted" in gm.notices()[0]
    assert hang.hung_up.wait(10)
    assert gm.propose(question(), brief()).by == "model"
