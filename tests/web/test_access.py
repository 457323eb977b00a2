"""Each screen under axe, on a phone, by keyboard alone, and with no network."""

import pytest
from playwright.sync_api import expect

from tests.support import ROOT
from tests.web.test_moves import fight
from tests.web.test_page import CLIMB, box, button, card, moving, say
from tests.web.test_uploads import SETTING

AXE = ROOT / "node_modules" / "axe-core" / "axe.min.js"
PHONE, DESK = {"width": 360, "height": 640}, {"width": 1280, "height": 800}

_CRAMPED = """() => {
  const root = document.querySelector("dialog") ?? document;
  const shown = (query) => [...root.querySelectorAll(query)].filter((e) => e.checkVisibility());
  const pen = document.createElement("canvas").getContext("2d");
  const isCut = (select) => {
    const { fontSize, fontFamily } = getComputedStyle(select);
    pen.font = `${fontSize} ${fontFamily}`;
    return pen.measureText(select.selectedOptions[0]?.text ?? "").width > select.clientWidth - 34;
  };
  return [
    ...shown("select").filter(isCut),
    ...shown("a, button").filter((each) => each.getBoundingClientRect().height < 32),
    ...shown("html, .dialog-body, .scroll, .foot").filter((e) => e.scrollWidth > e.clientWidth + 4),
  ].map((each) => each.outerHTML.slice(0, 120));
}"""


def screens(page, web):
    """Brings up each screen in turn, and yields its name."""

    def dialog(opener, sign):
        button(page, opener).click()
        expect(page.get_by_role("dialog")).to_contain_text(sign)
        yield opener
        button(page, "Close").click()

    web.upload("port.toml", SETTING.encode())
    web.post("delete", name=web.begin().name)
    mystery = web.begin(kind="adventure", adventure="cold-supper")
    for line in ("/go refectory", "/talk Pask about Sayle", "/go kitchen"):
        mystery.play(line)
    battle = fight(web, foes="a troll and 3 goblins")
    page.goto(web.address)
    page.get_by_text("The bin (1)").click()
    page.get_by_text("A world of your own").click()
    button(page, "Empty the bin").click()
    yield "first page"
    yield from dialog("Your own files", "port.toml")
    yield from dialog("Edit", "Dunna")
    yield from dialog("Change the GM", "Another server")

    page.goto(mystery.address)
    expect(box(page)).to_be_visible()
    yield "story"
    yield from dialog("Journal", "Download")
    say(page, CLIMB)
    button(page, "Reword the gain").click()
    yield "rewording"
    moving(page, button(page, "Never mind").click)
    if button(page, "Table").is_visible():
        button(page, "Table").click()
    for tab, sign in {"Map": "Kitchen", "People": "Pask", "Notes": "aim", "Oracle": "even"}.items():
        page.get_by_role("tab", name=tab).click()
        expect(page.get_by_role("tabpanel")).to_contain_text(sign)
        for summary in page.locator(".jobs:not([open]) summary").element_handles():
            summary.click()
        yield tab

    page.goto(battle.address)
    expect(box(page)).to_be_visible()
    yield "fight"
    yield from dialog("All moves", "Feint")
    page.get_by_role("switch").check()
    say(page, "Ilse: I call down the sun's fire on the troll")
    expect(card(page).locator(".chance")).to_be_in_viewport(ratio=1)
    expect(button(page, "Roll")).to_be_in_viewport(ratio=1)
    yield "ruling"
    moving(page, button(page, "Roll").click)
    yield "real die"


@pytest.mark.parametrize(("size", "theme"), [(PHONE, "light"), (DESK, "dark")], ids=str)
def test_no_screen_has_a_serious_fault_or_needs_the_network(page, serve, size, theme):
    if not AXE.is_file():
        pytest.skip("This needs axe-core, which .ci/run installs with npm.")
    web, asked, faults = serve(), [], {}
    page.set_viewport_size(size)
    page.emulate_media(color_scheme=theme, reduced_motion="reduce")
    page.on("request", lambda request: asked.append(request.url))
    for name in screens(page, web):
        if not page.evaluate("Boolean(window.axe)"):
            page.evaluate(AXE.read_text("utf-8"))
        found = page.evaluate("axe.run({preload: false})")["violations"]
        faults[name] = [
            (each["id"], each["nodes"][0]["html"][:120])
            for each in found
            if each["impact"] in ("serious", "critical")
        ]
        faults[name] += page.evaluate(_CRAMPED) if size is PHONE else []
    assert len(faults) > 10 and not {name: each for name, each in faults.items() if each}
    assert all(url.startswith(f"{web.origin}/") for url in asked)


def test_a_party_is_built_and_a_move_made_by_keyboard_alone(page, serve):
    keys = page.keyboard

    def reach(target):
        expect(target).to_be_enabled()
        for _ in range(60):
            if target.evaluate("each => each === document.activeElement"):
                return
            keys.press("Tab")
        pytest.fail(f"Tab never reaches {target}.")

    def press(target):
        reach(target)
        keys.press("Enter")

    page.goto(serve().address)
    reach(page.get_by_role("radio").first)
    keys.press("ArrowUp")
    expect(page.get_by_role("radio", name="Straight into a fight")).to_be_checked()
    press(button(page, "Build one"))
    reach(page.get_by_label("Name"))
    keys.type("Quill")
    reach(page.get_by_label("Tag 1"))
    keys.type("Archer +4\n")
    expect(page.get_by_label("Party", exact=True)).to_have_value("quill.toml")
    press(button(page, "Begin"))
    press(button(page, "All moves"))
    press(page.get_by_role("button", name="Feint"))
    expect(card(page)).to_be_visible()
    expect(button(page, "Roll")).to_be_focused()
    keys.press("Enter")
    expect(page.get_by_role("log")).to_contain_text("Quill I feint")
