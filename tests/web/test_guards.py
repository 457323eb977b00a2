import os
import socket
import sys
from pathlib import Path

import httpx
import pytest

from oracle.engine import limits
from oracle.store import loading, log
from oracle.web import server
from tests.support import PAIR, run


@pytest.mark.parametrize("path", ["/", "/api/choices", "/api/session/any/view", "/nowhere"])
@pytest.mark.parametrize("query", [{}, {"token": ""}, {"token": "wrong"}, {"token": "é"}])
def test_nothing_but_the_pages_own_code_is_served_without_the_token(web, path, query):
    assert web.http.get(path, params=query).status_code == 403


def test_another_host_or_origin_is_refused_even_with_the_token(web):
    def status(**headers):
        return web.http.get(web.address, headers=headers).status_code

    assert status() == status(host=f"localhost:{web.port}") == status(origin=web.origin) == 200
    assert status(host=f"rebound.example:{web.port}") == 403
    assert status(origin="http://other.example") == status(origin="null") == 403
    assert status(origin=f"http://127.0.0.1:{web.port + 1}") == 403


def test_every_reply_has_a_strict_policy_and_no_cookie(web):
    for path in (web.address, "/page/main.js", "/"):
        headers = web.http.get(path).headers
        policy = headers["content-security-policy"]
        assert "default-src 'none'" in policy and "frame-ancestors 'none'" in policy
        assert "unsafe" not in policy and "set-cookie" not in headers
    assert web.http.get("/page/%2e%2e/guards.py").status_code == 404


def test_a_line_cannot_name_a_file_on_the_machine(web, tmp_path):
    (table := tmp_path / "diary.txt").write_text("private one\nprivate two\n")
    (web.folder / "uploads" / "tables").mkdir(parents=True, exist_ok=True)
    (web.folder / "uploads" / "near.txt").write_text("private three\nprivate four\n")
    session = web.begin()
    for line in (f"/table {table}", "/table ../near.txt", f"/join {PAIR}", f"/adventure {table}"):
        view = session.play(line)
        assert view["error"] and "private" not in str(view)
    assert len(view["table"]["sheets"]) == 3


def test_an_adventure_is_begun_from_an_upload_and_from_no_other_file(web):
    bell = Path(__file__).parent.parent / "adventures" / "drowned-bell.toml"
    session = web.begin(kind="premise", premise="A salt marsh.")
    for name in (bell, f'"{bell}"', os.path.relpath(bell), os.path.relpath(bell, web.folder)):
        view = session.play(f"/adventure {name}")
        assert view["error"] and not view["table"]["state"]["story"]["adventure"]
    usual = {"rules": "fray", "party": "lantern", "kind": "adventure"}
    assert web.post("begin", **usual, adventure=str(bell)).status_code == 400
    web.upload(bell.name, bell.read_bytes())
    view = session.play(f"/adventure {bell.name}")
    assert "Bell" in view["table"]["state"]["story"]["adventure"]["title"]


def test_a_beginning_cannot_name_a_file(web, tmp_path):
    usual = {"rules": "fray", "party": "lantern", "kind": "delve"}
    for change in ({"party": str(PAIR)}, {"rules": str(PAIR)}):
        assert web.post("begin", **usual | change).status_code == 400
    assert web.begin(name="../out").name == "out"
    assert web.upload("../out.txt", b"a\nb\n").status_code == 400
    assert not list(web.folder.parent.glob("out*"))


def test_the_page_is_told_no_path_key_or_secret(web):
    session = web.begin()
    session.play("/npc Marta: the miller")
    session.play("/secret Marta: she sank the bell")
    replies = [session.play("/save"), web.get("gm").json(), web.get("choices").json()]
    replies += [session.get("journal").json(), web.get("session/missing/view").json()]
    said = str(replies)
    assert f"saved to {session.name}.md" in said
    assert str(web.folder) not in said and "sk-never" not in said
    story = loading.load(log.Reader(web.folder / f"{session.name}.jsonl")).history.world.story
    assert story.secrets and not any(fact.text in said for fact in story.secrets)
    assert story.quest.adventure.revelation["soft-spot"].text not in said


def test_requests_have_limits_and_bad_ones_are_named(web):
    session = web.begin()
    path = f"{session.path}/line"
    assert web.post(path, stamp="", line="x" * 500_000).status_code == 413
    assert "at most" in session.play("x" * (limits.LINE_CHARS + 1))["error"]
    assert "stamp" in web.post(path, line=3).json()["error"]
    assert session.get("earlier", start="x").status_code == 400
    assert web.upload("big.txt", b"a\n" * (limits.FILE_BYTES // 2 + 1)).status_code == 413


def test_it_listens_on_loopback_alone_unless_asked():
    [only] = server.listen(0, [])
    with only:
        assert only.getsockname()[0] == "127.0.0.1"


@pytest.mark.skipif(sys.platform != "linux", reason="needs a second loopback address")
def test_lan_adds_an_address_and_a_code_and_still_needs_the_token(serve):
    code = "import oracle.web.server as s, oracle.cli.main as m\n"
    code += "s.home_addresses = lambda: ['127.0.0.2']\nm.main()"
    web = serve("--lan", command=[sys.executable, "-c", code])
    shown = ""
    while "On a phone" not in shown:
        shown += web.process.stdout.readline()
    address = shown.split()[-1]
    assert "█" in shown and address.startswith(f"http://127.0.0.2:{web.port}/?token=")
    assert httpx.get(address, trust_env=False).status_code == 200
    assert httpx.get(address.partition("?")[0], trust_env=False).status_code == 403


def test_bad_options_stop_it_before_any_address_is_printed():
    with socket.create_server(("127.0.0.1", 0)) as taken:
        done = run("web", "--no-open", "--port", taken.getsockname()[1])
    assert (done.returncode, done.stdout) == (2, "") and "another --port" in done.stderr
    done = run("web", "--no-open", "--port", 0, "--party", "nobody")
    assert (done.returncode, done.stdout) == (2, "") and "nobody" in done.stderr
