"""The page itself, in a real browser."""

import re
from pathlib import Path

from playwright.sync_api import expect

from tests.web.table import Session

CLIMB = "I climb the crumbling wall"
MARKUP = "<img src=x onerror=alert(1)><b id=mine>"


def box(page):
    return page.get_by_role("textbox", name="Your line")


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def card(page):
    return page.get_by_role("region", name="Ruling")


def moving(page, do):
    with page.expect_response(re.compile(r"/(line|answer)\?")) as reply:
        do()
    view = reply.value.json()
    expect(page.locator(".play")).to_have_attribute("data-stamp", view["stamp"])
    return view


def say(page, line):
    box(page).fill(line)
    return moving(page, lambda: box(page).press("Enter"))


def touch(page, locator):
    """Press a button, and take the first answer to whatever is then asked."""
    view = moving(page, locator.click)
    while view["prompt"]:
        view = moving(page, page.locator(".prompt .primary").click)
    assert not view["error"]
    return view


def first_move(page):
    return page.get_by_role("group", name="What next").get_by_role("button").first


def unfolded(page, label):
    """The button of a move, with the tray that holds it opened if need be."""
    moves = page.get_by_role("group", name="What next")
    wanted = moves.locator("[data-line]").filter(has_text=label).first
    for fold in moves.locator(".fold").all():
        if not wanted.count() and fold.get_attribute("aria-expanded") == "false":
            fold.click()
            expect(fold).to_have_attribute("aria-expanded", "true")
    return wanted


def test_a_newcomer_fights_a_fight_to_its_end(page, web):
    page.goto(web.address)
    page.get_by_text("Straight into a fight").click()
    button(page, "Begin").click()
    fight = page.get_by_role("region", name="The fight")
    expect(fight).to_contain_text(re.compile(r"%.*to win"))
    expect(fight.get_by_role("meter").first).to_be_visible()
    for _ in range(30):
        if not touch(page, button(page, "Fight the round"))["table"]["state"]["fight"]:
            break
    expect(fight).to_have_count(0)
    expect(page.get_by_role("log").locator(".die").first).to_be_attached()
    touch(page, button(page, "Undo"))
    expect(fight).to_be_visible()


def win_the_bell(page, web):
    bell = Path(__file__).parent.parent / "adventures" / "drowned-bell.toml"
    assert web.upload(bell.name, bell.read_bytes()).status_code == 200
    [uploaded] = (a for a in web.get("choices").json()["adventures"] if "Bell" in a["title"])
    page.goto(web.begin(kind="adventure", adventure=uploaded["id"], party="veterans").address)

    def choose(label):
        return touch(page, unfolded(page, label))["table"]["state"]

    for label in ("Go to the Mill", "Take the crowbar", "Examine the ledger", "Go to the Green"):
        choose(label)
    choose("Go to the Chapel")
    state = choose("Go to the Crypt")
    while state["fight"]:
        state = choose("Fight the round")
    for label in ("Search", "Accuse Osric", "Go to the Crypt", "Raise the bell"):
        state = choose(label)
    assert state["story"]["adventure"]["won"]


def test_an_adventure_is_played_by_touch_to_its_ending(page, web):
    win_the_bell(page, web)
    expect(page.get_by_role("log")).to_contain_text("The river slinks back to its bed")


def test_fighting_dice_is_played_by_touch_with_its_soaks(page, web):
    session = web.begin(rules="fighting-dice", party="errant")
    session.play("/fight 9 wolves (HD 2, damage d4+3)")
    page.goto(session.address)
    for _ in range(9):
        if touch(page, first_move(page))["table"]["waiting"]:
            break
    expect(page.locator(".waiting")).to_contain_text("Roll how many FD?")
    touch(page, page.get_by_role("button", name="1 Fighting Die (FD):"))
    assert session.typed()[-1] == "/soak 1"


def test_a_changed_ruling_outlives_a_reload_and_two_tabs_roll_it_once(page, web):
    page.goto((session := web.begin()).address)
    say(page, CLIMB)
    moving(page, lambda: card(page).get_by_label("difficulty").select_option("hard"))
    chance = card(page).locator(".chance").inner_text()
    box(page).fill("half a thou")
    page.reload()
    expect(card(page).get_by_label("difficulty")).to_have_value("hard")
    expect(card(page).locator(".chance")).to_have_text(chance, use_inner_text=True)
    expect(box(page)).to_have_value("half a thou")

    second = page.context.new_page()
    second.goto(session.address)
    before = len(session.typed())
    button(second, "Roll").dblclick(delay=80)
    expect(card(page)).to_have_count(0)
    expect(page.get_by_role("log")).to_contain_text("(Hard)")
    moving(page, lambda: button(page, "Undo").dblclick(delay=80))
    assert len(session.typed()) == before


def test_a_stopped_server_loses_neither_the_ruling_nor_what_was_typed(page, serve):
    page.goto((web := serve("tale")).address)
    say(page, CLIMB)
    web.kill()
    box(page).fill("/roll d6")
    box(page).press("Enter")
    expect(page.get_by_role("alert")).to_contain_text("not answering")
    expect(box(page)).to_have_value("/roll d6")
    page.goto((web := serve("tale")).address)
    touch(page, button(page, "Roll"))
    assert Session(web, "tale").typed().count(CLIMB) == 1


def test_the_keyboard_has_history_completion_and_the_card(page, web):
    page.goto((session := web.begin()).address)
    expect(box(page)).to_be_focused()
    keys = page.keyboard
    keys.type("/inve")
    expect(page.get_by_role("option", name="/inventory")).to_be_visible()
    keys.press("Tab")
    moving(page, lambda: keys.press("Enter"))
    expect(page.get_by_role("log")).to_contain_text("war axe")
    keys.press("ArrowUp")
    expect(box(page)).to_have_value("/inventory")

    say(page, CLIMB)
    moving(page, lambda: keys.press("Escape"))
    expect(box(page)).to_have_value(CLIMB)
    moving(page, lambda: keys.press("Enter"))
    moving(page, lambda: keys.press("Enter"))
    assert session.typed()[-1] == CLIMB
    offered = session.view["table"]["moves"][0]["line"]
    view = moving(page, lambda: keys.press("Alt+1"))
    assert offered in (view["line"], session.typed()[-1])


def test_real_dice_are_asked_for(page, web):
    page.goto(web.begin().address)
    page.get_by_label("Real dice").check()
    page.get_by_role("tab", name="Oracle").click()
    moving(page, button(page, "d20").click)
    moving(page, button(page, "d20 17").click)
    expect(page.get_by_role("log").locator(".die").last).to_have_text("d20 17")


def test_text_is_never_markup_and_a_phone_never_scrolls_sideways(page, web):
    page.set_viewport_size({"width": 360, "height": 700})
    page.goto(web.begin().address)
    for line in (f"> {MARKUP}", f"/npc Mara: {MARKUP}", f"/take {MARKUP}", f"> {'w' * 300}"):
        say(page, line)
    expect(page.get_by_role("log")).to_contain_text(MARKUP)
    assert page.evaluate("(s => s.scrollWidth <= s.clientWidth)(document.querySelector('.scroll'))")
    button(page, "Table").click()
    expect(page.get_by_role("region", name="The party")).to_contain_text(MARKUP)

    button(page, "Files").click()
    table = {"name": "odd.txt", "mimeType": "text/plain", "buffer": f"{MARKUP}\nb\n".encode()}
    page.get_by_label("Choose files").set_input_files(table)
    expect(page.get_by_role("dialog")).to_contain_text("odd.txt: kept")
    button(page, "Close").click()

    button(page, "Journal").click()
    page.get_by_label("Search the journal").fill("mara onerror")
    expect(page.get_by_role("dialog")).to_contain_text("1 turn holds")
    with page.expect_download() as download:
        page.get_by_role("link", name="Transcript").click()
    assert download.value.suggested_filename.endswith(".md")
    assert page.locator("#mine, img").count() == 0
    assert page.evaluate("document.documentElement.scrollWidth") == 360


def test_a_browser_without_the_token_or_on_another_page_gets_nothing(page, web):
    session = web.begin()
    assert page.goto(f"{web.origin}/?session={session.name}").status == 403
    expect(box(page)).to_have_count(0)

    # Another local page, with no policy of its own, which has somehow learnt the token.
    elsewhere = f"http://localhost:{web.port}/elsewhere"
    page.route(elsewhere, lambda route: route.fulfill(content_type="text/html", body="<p>"))
    page.goto(elsewhere)
    url = f"{web.origin}/api/{session.path}/line?token={web.token}"
    move = {"stamp": session.view["stamp"], "line": "/roll d6"}
    page.evaluate(
        """([url, move]) =>
        fetch(url, {method: "POST", mode: "no-cors", body: JSON.stringify(move)})
        .catch(() => {})""",
        [url, move],
    )
    assert session.view["stamp"] == move["stamp"]
