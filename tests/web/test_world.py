"""The world at hand, and the pen."""

from playwright.sync_api import expect

from tests.web.test_adventures import SUPPER, tab
from tests.web.test_page import button, moving, say


def begun(page, web, *lines, **choices):
    session = web.begin(**choices or {"kind": "premise", "premise": "A quiet valley."})
    for line in lines:
        view = session.play(line)
        assert not view["error"], view["error"]
    page.goto(session.address)
    return session


def test_a_name_in_the_story_opens_what_is_known_and_it_can_be_corrected(page, web):
    begun(page, web, "/go the mill", "/npc Mara Voss: a miller", "> Mara hums at the window.")
    page.get_by_role("log").get_by_role("link", name="Mara").last.click()
    known = page.get_by_role("dialog", name="Mara Voss")
    expect(known).to_contain_text("a miller")
    known.get_by_text("Correct this").click()
    known.get_by_label("States").fill("limping")
    known.get_by_label("Attitude").select_option("friendly")
    known.get_by_label("Description").fill('A spy; she says "miller".')
    moving(page, button(page, "Save").click)
    expect(known).to_have_count(0)
    expect(tab(page, "People")).to_contain_text("limping · friendly")
    expect(page.get_by_role("tabpanel")).to_contain_text('A spy; she says "miller".')


def test_things_show_their_states_and_a_promise_can_be_settled(page, web):
    premise = "/premise Mother Quill, a fence, holds my debt of 200 silver, due in ten days."
    begun(page, web, premise, "/take a lantern", "/correct lantern: states=lit")
    world = tab(page, "World")
    expect(world).to_contain_text("Lantern lit")
    world.get_by_role("link", name="200 silver").click()
    moving(page, button(page, "It is settled").click)
    expect(world).not_to_contain_text("200 silver")


def test_the_map_shows_a_split_party_and_a_changed_place(page, web):
    begun(
        page,
        web,
        "/go stable",
        "/correct stable: states=burnt",
        "Tam goes to the yard alone",
        **SUPPER,
    )
    chart = tab(page, "Map")
    expect(chart.get_by_role("button", name="Stable (Dunna, Ilse, burnt)")).to_be_visible()
    expect(chart.get_by_role("button", name="Yard (Tam)")).to_be_visible()


def test_clues_are_grouped_under_what_they_bear_on(page, web):
    session = begun(page, web, "/go chapel", "/search", "/look body", **SUPPER)
    clue = next(c for c in session.view["table"]["state"]["story"]["notebook"]["clues"] if c["on"])
    heading = tab(page, "Notes").get_by_role("listitem").filter(has_text=clue["on"][0])
    expect(heading.first).to_contain_text(clue["text"])


def test_the_pen_takes_the_players_words_or_is_left_open(page, web):
    begun(page, web, "/go the mill")
    asks = page.get_by_role("region", name="The GM asks")
    for question, words in (
        ("? Who rang the bell", "The sexton did."),
        ("? What is in the well", ""),
    ):
        say(page, question)
        if page.get_by_role("region", name="Ruling").count():
            moving(page, button(page, "Draw").click)
        asks.get_by_role("textbox").fill(words)
        moving(page, button(page, "Make it so" if words else "Leave it open").click)
        expect(asks).to_have_count(0)
    expect(page.get_by_role("log")).to_contain_text("The sexton did.")


def test_the_cast_of_a_premise_is_shown_to_be_corrected(page, web):
    begun(page, web, kind="premise", premise="Captain Hask takes bribes. Mother Quill is a fence.")
    cast = page.get_by_role("region", name="The cast")
    cast.get_by_role("link", name="Captain Hask").click()
    page.get_by_text("Correct this").click()
    expect(cast).to_contain_text("Mother Quill")
    moving(page, button(page, "Strike it out").click)
    expect(tab(page, "People")).not_to_contain_text("Hask")
