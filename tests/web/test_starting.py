import threading
import time

import pytest
from playwright.sync_api import expect

from oracle.game import open_game
from tests.model.server import Error, Say, Server
from tests.support import PAIR, run
from tests.web.table import Session
from tests.web.test_page import button, moving


def settled(web):
    while (gm := web.get("gm").json())["working"]:
        time.sleep(0.05)
    return gm


def test_every_party_on_offer_can_begin_a_fight(web):
    for rules in web.get("choices").json()["rules"]:
        for party in rules["parties"]:
            view = web.begin(rules=rules["id"], party=party["id"], kind="fight").view
            assert view["table"]["state"]["fight"] and view["table"]["moves"]


def test_a_premise_a_name_and_a_house_rule_are_taken_up(web):
    [asked] = web.get("choices").json()["rules"][0]["parties"][0]["house"]
    choices = {"kind": "premise", "premise": "A drowned city.", "name": "Zoë's tale"}
    session = web.begin(**choices, house={asked["question"]: 1})
    assert "A drowned city." in session.get("export", text="markdown").text
    assert '"zero_force":"out"' in (web.folder / "Zoë's tale.jsonl").read_text("utf-8")
    again = web.begin(**choices)
    assert (again.name, again.view["title"]) == ("Zoë's tale-2", "Zoë's tale")


def test_an_upload_says_what_check_says_and_can_be_played(web):
    kept = web.upload("crew.toml", PAIR.read_text().encode("utf-16")).json()
    assert kept["lines"] == run("check", PAIR).stdout.splitlines()[: len(kept["lines"])]
    pair = [sheet["name"] for sheet in web.begin(party="crew.toml").view["table"]["sheets"]]
    joined = web.begin(party="lone").play("/join crew.toml")["table"]["sheets"]
    assert [sheet["name"] for sheet in joined] == ["Maren", *pair]

    broken = web.upload("crew.toml", b'[[character]]\nname = "Ada"\nlevel = 99\n').json()
    assert broken["error"].startswith("crew.toml, line 3")
    assert web.begin(party="crew.toml").view["table"]["sheets"][0]["name"] == pair[0]


def test_a_table_that_is_added_is_at_hand_at_once_and_an_open_ruling_stays(web):
    session = web.begin()
    card = session.play("I climb the crumbling wall")["prompt"]
    assert web.upload("omens.csv", b"d2,Omen\n1,A white crow\n2,A black crow\n").is_success
    assert session.add("omens.csv")["prompt"] == card
    [name] = [name for name in session.get("at_hand").json()["tables"] if "omen" in name.lower()]
    assert "crow" in str(session.play(f"/table {name}")["entries"][-1]["lines"])


def test_the_journal_is_paged_and_searched_and_the_view_stays_small(web):
    with open_game("long", sessions=web.folder) as game:
        for number in range(100):
            game.play(f"> Milestone {number}.")
    session = Session(web, "long")
    latest = session.view["entries"]
    earlier = session.get("earlier", start=latest[0]["index"]).json()
    assert [entry["index"] for entry in earlier + latest] == list(range(41, 101))
    first = session.get("journal", text="MILESTONE").json()
    second = session.get("journal", text="MILESTONE", start=first["next"]).json()
    assert len(first["entries"] + second["entries"]) == 100 and second["next"] is None


def test_each_download_is_what_export_writes(web):
    session = web.begin()
    for form in session.get("journal").json()["formats"]:
        flags = ["--format", form] if form != "markdown" else []
        exported = run("export", session.name, "--sessions", web.folder, *flags).stdout
        assert session.get("export", text=form).text == exported


def test_a_model_plays_only_once_it_has_answered(serve):
    with Server() as model:
        web = serve("tale", "--model", "scripted", "--base-url", model.url)
        session, usual = Session(web, "tale"), model.default
        web.post("choose_gm", provider="house")
        assert settled(web)["playing"] is None and not session.view["table"]["has_model"]

        model.default = Error(401)
        web.post("choose_gm", provider="configured")
        assert settled(web)["error"] and not session.view["table"]["has_model"]

        model.default = usual
        web.post("choose_gm", provider="configured")
        assert settled(web)["playing"] == "scripted" and session.view["table"]["has_model"]
        assert web.post("choose_gm", provider=model.url, model="x").status_code == 400


def test_the_first_page_names_a_gm_that_is_set_up_after_its_dialog_closed(page, serve):
    with Server() as model:
        web = serve("--model", "scripted", "--base-url", model.url)
        web.post("choose_gm", provider="house")
        settled(web)
        model.script(Say("Ready, and waiting.", pause=(3, go_on := threading.Event())))
        page.goto(web.address)
        button(page, "Change the GM").click()
        page.get_by_text("The model that oracle was started with.").click()
        button(page, "Use this GM").click()
        button(page, "Close").click()
        expect(page.get_by_role("status")).to_contain_text("until the new one is set up")
        go_on.set()
        expect(page.get_by_role("status")).to_have_text("Scripted")


@pytest.mark.parametrize(("answer", "begun"), [("No, not this one", False), ("Yes, play it", True)])
def test_a_clash_with_a_line_is_put_to_the_player_first(page, serve, answer, begun):
    page.goto(serve("--line", "harm to children").address)
    expect(page.locator(".tale").first).to_contain_text("Content notes: harm to children")
    button(page, "Begin").click()
    expect(page.get_by_role("region", name="Question")).to_contain_text("clashes with your line")
    page.reload()
    expect(page.get_by_role("log")).not_to_contain_text("Tibby")
    view = moving(page, button(page, answer).click)
    assert bool(view["table"]["state"]["story"]["adventure"]) == begun
