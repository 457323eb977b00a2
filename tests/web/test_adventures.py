"""Adventures on the page: the map, the people, the clues and the ending, and nothing more."""

import json
import random

import pytest
from playwright.sync_api import expect

from oracle.store import adventures, loading, log
from oracle.world import plot
from tests.web.test_page import box, button, card, moving, say, touch, unfolded

SUPPER = {"kind": "adventure", "adventure": "cold-supper"}


def tab(page, name):
    page.get_by_role("tab", name=name).click()
    return page.get_by_role("tabpanel")


@pytest.mark.parametrize("rules", ["fray", "fighting-dice"])
def test_a_shipped_mystery_is_solved_from_the_start_page(page, web, rules):
    page.goto(web.address)
    page.get_by_label("Rules", exact=True).select_option(rules)
    page.get_by_role("radio", name="A Cold Supper").check()
    button(page, "Begin").click()
    chart, story = page.get_by_role("group", name="The map"), page.get_by_role("log")

    def go(place):
        touch(page, chart.get_by_role("button", name=place))
        expect(chart.locator("[aria-current]")).to_contain_text(place)

    def spots():
        return [place.get_attribute("style") for place in chart.get_by_role("button").all()]

    expect(chart).to_contain_text("Kitchen")
    expect(chart).not_to_contain_text("Wash-house")
    go("Refectory")
    expect(tab(page, "People").get_by_role("button", name="Talk with Pask")).to_be_visible()
    say(page, "I ask Pask about the dormitory, then go to the kitchen")
    expect(page.get_by_role("button", name="Talk with Pask")).to_have_count(0)
    expect(tab(page, "Notes")).to_contain_text("Who takes snow to bed?")
    expect(page.get_by_role("tabpanel")).to_contain_text("There is still time.")
    tab(page, "Map")
    go("Wash-house")
    touch(page, unfolded(page, "Search"))
    go("Stable")
    drawn = spots()
    page.reload()
    expect(chart).to_be_visible()
    assert spots() == drawn

    say(page, "/talk Joss about saddles")
    expect(button(page, "Accuse Lambert Sayle")).to_have_count(0)
    touch(page, unfolded(page, "Accuse Lambert Sayle"))
    expect(story.locator(".revealed").last).to_contain_text("robbed Dame Gerrow")
    go("Cairn")
    go("Bridge")
    touch(page, unfolded(page, "Leave Sayle"))
    ending = page.get_by_role("region", name="The ending")
    expect(ending).to_contain_text("A Cold Supper is won.")
    expect(ending).to_contain_text("clues found")
    say(page, "> Spring comes late.")
    expect(ending).to_have_count(1)
    expect(story.locator(".turn").last).to_have_text("Spring comes late.")


def test_a_card_shows_the_gain_and_a_line_can_be_reread(page, web):
    page.goto((session := web.begin(**SUPPER)).address)
    say(page, "/go refectory")
    say(page, "/go passage")
    say(page, "I force the door of the Stove Room")
    expect(card(page).locator(".stakes")).to_contain_text("If it worksThe way to the Stove Room")
    moving(page, button(page, "Never mind").click)
    expect(page.get_by_role("log")).not_to_contain_text("If it works")

    say(page, "I search the room")
    turns = len(session.typed())
    moving(page, button(page, "Reread").click)
    question = page.get_by_role("region", name="Question")
    moving(page, question.get_by_role("button", name="question").click)
    assert session.typed()[turns - 1 :] == ["? I search the room"]


def test_a_phone_opens_at_the_first_word_and_keeps_a_crowded_room_tidy(page, web):
    page.set_viewport_size({"width": 360, "height": 640})
    page.goto(web.begin(**SUPPER).address)
    expect(page.locator(".title")).to_be_in_viewport()
    moves = touch(page, unfolded(page, "Go to the Refectory"))["table"]["moves"]
    expect(page.get_by_role("heading", name="The Refectory")).to_be_in_viewport()
    shown = page.get_by_role("group", name="What next").get_by_role("button")
    assert shown.count() <= 7 < len(moves)
    for move in moves:
        expect(unfolded(page, move["label"])).to_be_visible()
    expect(box(page)).to_be_in_viewport()


@pytest.mark.parametrize(
    "choice", [*({"adventure": key} for key in adventures.shipped()), {"kind": "mystery"}], ids=str
)
def test_nothing_that_the_party_has_not_found_is_sent(web, choice):
    session, chance = web.begin(**{"kind": "adventure"} | choice), random.Random(1)
    sent = [view := session.view]
    for _ in range(15):
        lines = [m["line"] for m in view["table"]["moves"] if not m["line"].startswith("/accuse")]
        sent.append(view := session.play(chance.choice(lines)))
        while view["prompt"]:
            sent.append(view := session.answer(view["prompt"]["default"]))
        assert not view["error"]
    sent += [session.get("complete", text=f"/{c} ").json() for c in ("go", "talk", "accuse")]
    journal = session.get("journal").json()
    said = json.dumps([*sent, journal], ensure_ascii=False)
    said += "".join(session.get("export", text=form).text for form in journal["formats"])

    story = loading.load(log.Reader(web.folder / f"{session.name}.jsonl")).history.world.story
    quest, found = story.quest, plot.known_clues(story)
    adventure = quest.adventure
    hidden = [
        *(clue for key, clue in adventure.clue.items() if key not in found),
        *(each for key, each in adventure.revelation.items() if key not in quest.known),
        *(place for key, place in adventure.place.items() if key not in story.visited),
        *(role for role in adventure.person.values() if role.name not in story.people),
        *adventure.ending.values(),
    ]
    assert len(hidden) > 10 and adventure.opening[:30] in said
    assert not [entry.text for entry in hidden if entry.text and entry.text[-60:] in said]
    assert set(view["table"]["state"]["story"]["adventure"]) == {"title", "goal", "over", "won"}
