import json
import signal
import sys
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

from oracle.game import open_game
from tests.model.server import Hang, Say, Server
from tests.web.table import Session, scripted_gm

CLIMB = "I climb the crumbling wall"


def with_model(serve, model):
    return serve("--model", "scripted", "--base-url", model.url, "--judge", "none")


def test_a_move_that_is_sent_many_times_is_played_once(web):
    session = web.begin()
    move = {"stamp": session.view["stamp"], "line": "/roll d6"}
    with ThreadPoolExecutor(4) as pool:
        replies = list(pool.map(lambda _: web.post(f"{session.path}/line", **move), range(4)))
    assert sorted(reply.status_code for reply in replies) == [200, 409, 409, 409]
    assert session.typed().count("/roll d6") == 1


def test_a_changed_ruling_is_still_open_after_a_kill_and_is_rolled_once(serve):
    session = Session(web := serve("tale"), "tale")
    session.play("/dice 17")
    session.play(CLIMB)
    card = session.answer({"difficulty": "hard"})["prompt"]
    kept = (note := web.folder / ".tale.unfinished").read_bytes()
    web.kill()

    session = Session(web := serve(), "tale")
    assert session.view["prompt"] == card
    assert "d20 17" in str(session.answer("accept")["entries"][-1])
    web.kill()

    note.write_bytes(kept)  # As a kill just after the turn was saved would leave it.
    session = Session(serve(), "tale")
    assert session.view["prompt"] is None and session.typed().count(CLIMB) == 1


def test_a_wrong_answer_leaves_the_ruling_open_and_never_mind_drops_it(web):
    session = web.begin()
    card = session.play(CLIMB)["prompt"]
    view = session.answer({"difficulty": "trivial"})
    assert view["error"] and view["prompt"] == card
    view = session.answer(None)
    assert not (view["prompt"] or view["error"]) and CLIMB not in session.typed()


def test_quit_hands_the_session_to_a_terminal_and_it_comes_back(web):
    session = web.begin()
    assert session.play("/quit")["over"]
    with open_game(session.name, sessions=web.folder) as game:
        assert game.play("> Written elsewhere.").ok
        assert "open in another" in session.view["error"]
    assert session.typed()[-1] == "> Written elsewhere."


def test_a_long_session_can_be_read_before_it_is_open(web):
    with open_game("saga", sessions=web.folder, seed=1) as game:
        for number in range(150):
            assert game.play(f"> Day {number}. {'Rain again. ' * 300}").ok
        for line in (CLIMB, "/retell", "> Never happened.", "/undo", "/roll d6"):
            assert game.play(line).ok
        # The terminal still holds it, so this cannot have opened it.
        last = (session := Session(web, "saga")).get("last_page").json()
    assert [entry["typed"] for entry in last[-2:]] == [CLIMB, "/roll d6"]
    shown = session.view["entries"][-len(last) :]
    assert last == [entry | {"index": 2} for entry in shown]


def test_a_slow_model_blocks_no_other_session_and_can_be_stopped(serve):
    with Server(scripted_gm) as model, ThreadPoolExecutor(1) as pool:
        web = with_model(serve, model)
        open_game("slow", sessions=web.folder).close()
        open_game("other", sessions=web.folder).close()
        slow, other = Session(web, "slow"), Session(web, "other")
        model.script(hang := Hang())
        waiting = pool.submit(slow.play, f"@ {CLIMB}")
        assert hang.reached.wait(30)

        assert slow.view["busy"] and slow.get("journal").status_code == 200
        assert other.play("/roll d6")["entries"][-1]["typed"] == "/roll d6"
        web.post(f"{slow.path}/stop")
        view = waiting.result(30)
        assert view["prompt"]["kind"] == "card" and "house GM" in str(view["notices"])
        assert hang.hung_up.wait(30)
        assert "crumbling wall" in slow.answer("accept")["entries"][-1]["prose"]
        assert slow.play("I wait")["entries"][-1]["prose"] == "Dust hangs in the air."


def test_a_line_that_a_model_was_thinking_over_survives_a_kill(serve):
    with Server() as model, ThreadPoolExecutor(1) as pool:
        web = with_model(serve, model)
        open_game("tale", sessions=web.folder).close()
        model.script(hang := Hang())
        pool.submit(Session(web, "tale").play, f"@ {CLIMB}")
        assert hang.reached.wait(30)
        web.process.kill()
    assert Session(serve(), "tale").view["given_back"] == f"@ {CLIMB}"


def test_prose_reaches_the_page_before_the_model_has_finished(serve):
    first, rest, go_on = "Dust hangs in the air.", " Far off, a bell rings.", threading.Event()
    reply = json.dumps({"changes": [], "prose": first + rest})
    with Server(scripted_gm) as model, ThreadPoolExecutor(1) as pool:
        web = with_model(serve, model)
        open_game("tale", sessions=web.folder).close()
        session = Session(web, "tale")
        session.play(f"@ {CLIMB}")
        model.script(Say(reply, pause=(reply.index("bell"), go_on)))
        with web.http.stream("GET", f"/api/{session.path}/events?token={web.token}") as stream:
            done = pool.submit(session.answer, "accept")
            views = (json.loads(line[5:]) for line in stream.iter_lines() if line[:5] == "data:")
            partly = next(view for view in views if view["entries"][-1]["prose"])
            go_on.set()
        assert partly["busy"] and partly["entries"][-1]["prose"] == first
        assert done.result(30)["entries"][-1]["prose"] == first + rest


@pytest.mark.skipif(sys.platform == "win32", reason="needs signals")
def test_ctrl_c_stops_it_cleanly_with_a_page_watching(serve, capfd):
    web = serve("tale")
    with web.http.stream("GET", f"/api/session/tale/events?token={web.token}"):
        web.process.send_signal(signal.SIGINT)
        assert web.process.wait(30) == 0
    web.kill()
    assert not capfd.readouterr().err and not list(web.folder.glob(".*.lock"))
