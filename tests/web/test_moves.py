"""Every move of the rules can be found with its chance, and what a win offers stays on offer."""

import re

import pytest
from playwright.sync_api import expect

from oracle.web.wording import in_words, without_commands
from tests.web.test_page import box, button, card, moving, say, touch, unfolded, win_the_bell

HEROES = b"""\
[[character]]
name = "Ash"
templates = 4
gear = ["sword"]
[[character]]
name = "Bo"
templates = 1
gear = ["spear"]
"""


def fight(web, rules="fray", foes="3 goblins"):
    web.upload("heroes.toml", HEROES)
    party = "lantern" if rules == "fray" else "heroes.toml"
    session = web.begin(rules=rules, party=party, kind="premise", premise="A moor.")
    view = session.play(f"/fight {foes}")
    while view["prompt"]:
        view = session.answer(view["prompt"]["default"])
    return session


def labels(view):
    return [move["label"] for move in view["table"]["moves"]]


@pytest.mark.parametrize(
    ("rules", "wanted"),
    [
        ("fray", "Strike|Feint|Help|position|Withdraw|Join|Duel|Rout|Heal|Fight on"),
        ("fighting-dice", "Attack|Feint|Hold the Line|Takedown|Duel|Try Me"),
    ],
)
def test_each_listed_move_can_be_played_and_its_card_has_the_listed_chance(web, rules, wanted):
    session = fight(web, rules)
    session.play("/set Tam force 1" if rules == "fray" else "/status")
    moves = session.get("moves").json()
    for words in (*wanted.split("|"), "truce", "surrender", "Spare", "Flee"):
        assert any(words in move["label"] for move in moves), words
    assert any(move["label"] == "Heal Tam" and not move["barred"] for move in moves) == (
        rules == "fray"
    )
    for move in (move for move in moves if move["who"] and not move["barred"]):
        view = session.play(move["line"])
        assert view["prompt"] and not view["error"], move
        if move["odds"]:
            assert f"{view['prompt']['chance']:.0%}" == move["odds"], move
        else:
            assert all("Mishap" in option for option in view["prompt"]["options"])
        session.answer(None)
    for move in (move for move in moves if not move["who"]):
        assert session.play(move["line"])["entries"][-1]["typed"] == move["line"]
        session.play("/undo")


@pytest.mark.parametrize("rules", ["fray", "fighting-dice"])
def test_the_chance_shown_for_fleeing_is_that_of_the_rolls(web, rules):
    session = fight(web, rules)
    [flee] = (move for move in session.get("moves").json() if move["label"] == "Flee")
    who, chance = re.search(r"(\w+) (\d+)%", flee["about"]).groups()
    sides = 20 if rules == "fray" else 6
    least = sides + 1 - round(int(chance) / 100 * sides)
    outcomes = []
    for face in (least, least - 1):
        session.play(f"/dice {face}")
        lines = session.play("/flee")["entries"][-1]["lines"]
        outcomes.append(next(text for mark, text in lines if mark == "d:"))
        session.play("/undo")
    assert [bool(re.search("Success|clean away", each)) for each in outcomes] == [True, False], (
        who,
        outcomes,
    )


def test_a_move_is_found_by_touch_and_enter_fights_one_round(page, web):
    page.goto((session := fight(web, foes="30 goblins")).address)
    expect(page.get_by_role("button", name="Flee")).to_contain_text("%")
    expect(unfolded(page, "Offer a truce")).to_contain_text("%")
    button(page, "All moves").click()
    expect(page.get_by_role("button", name="Rout the goblins").first).to_be_disabled()
    moving(page, page.get_by_role("button", name="Take a position").first.click)
    expect(card(page)).to_contain_text("I take the high ground")
    touch(page, button(page, "Roll"))
    moving(page, lambda: box(page).press("Enter"))
    assert session.typed()[-1] == "/round"
    expect(page.get_by_role("log")).not_to_contain_text(re.compile("/(try|round|fight)"))


def test_a_rest_is_offered_only_when_it_would_do_some_good(web):
    session = web.begin(rules="fighting-dice", party="errant", kind="premise", premise="A moor.")
    assert not any("Rest" in label for label in labels(session.view))
    assert {"Rest a while", "Rest for the night"} <= {*labels(session.play("/set Hale hp 1"))}
    session.play("/rest short")
    hurt_again = labels(session.play("/set Hale hp 1"))
    assert "Rest a while" not in hurt_again and "Rest for the night" in hurt_again

    session = web.begin(party="lone", kind="premise", premise="A moor.")
    assert "Rest a while" in labels(session.play("/set Maren force 1"))
    listed = {move["label"] for move in session.get("moves").json()}
    assert {"Rest in a haven", "Advance", "A Cold Supper"} <= listed


def test_after_a_win_the_advance_and_the_next_adventure_stay_until_used(page, web):
    win_the_bell(page, web)
    view = touch(page, unfolded(page, "An advance for"))
    left = [label for label in labels(view) if label.startswith("An advance")]
    assert len(left) == len(view["table"]["sheets"]) - 1 > 0
    say(page, "> A week goes by.")
    view = touch(page, unfolded(page, "A Cold Supper"))
    assert view["table"]["state"]["story"]["adventure"]["title"] == "A Cold Supper"
    assert {*left} <= {*labels(view)} and "A new job" not in labels(view)


def test_topics_hints_and_undone_lines_are_in_a_players_words(web):
    session = web.begin(kind="adventure", adventure="cold-supper")
    session.play("/go stable")
    asked = labels(session.play("/talk Joss"))
    assert {"Ask Joss about the saddles", "Ask Joss about last night"} <= {*asked}
    views = [session.play(line) for line in ("/hint", "/hint", "/undo")]
    said = [(aside["typed"], aside["lines"]) for aside in views[-1]["asides"]]
    assert "Try: " in str(said) and "/" not in str(said)
    assert (in_words("/go Mill"), in_words("/look")) == ("Go to Mill", "Look")
    assert without_commands("Undone: /accept 1") == "Undone."


def test_either_box_takes_a_real_dies_face_and_other_words_lose_nothing(page, web):
    page.goto((session := web.begin()).address)
    page.get_by_role("switch", name="Real dice").check()
    say(page, "/roll 4d6")
    for slip in ("7", "0", "hm"):
        view = say(page, slip)
        assert view["prompt"] and "1 to 6" in view["error"]
    say(page, "I rolled a 2")
    page.get_by_label("The face it shows").fill("3")
    moving(page, button(page, "Go on").click)
    assert not say(page, "5, 6")["prompt"]
    assert "[2 3 5 6]" in str(session.view["entries"][-1]["lines"])
