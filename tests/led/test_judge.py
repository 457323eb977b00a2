"""False and leaking words do not reach the player by default."""

import pytest

from tests.led.table import add, roll

FALSE, SOUND = {"prose": "It swings wide."}, {"prose": "It holds fast."}


@pytest.fixture
def table(sit):
    return sit(judge=None)


@pytest.fixture
def hospice(sit):
    return sit(judge=None, adventure="cold-supper")


def story_of(table):
    return table.game.session.files.transcript.read_text(encoding="utf-8")


def test_plain_talk_with_no_secret_is_not_judged(table):
    table.play("I hum")
    assert not table.judged


def test_a_false_telling_of_a_roll_is_struck_and_retold(table):
    table.verdicts.append("outcome")
    reply = table.play("I force the hatch", roll(), FALSE, SOUND)
    assert "struck out" not in reply.text and reply.text.endswith("It holds fast.")
    assert "swings" not in reply.text + story_of(table) and "holds fast" in story_of(table)


def test_the_house_gm_tells_what_is_false_twice(table):
    table.verdicts.extend(["outcome", "record"])
    reply = table.play("I force the hatch", roll(), FALSE, FALSE)
    assert "swings" not in reply.text + story_of(table)
    assert table.game.session.history.turns[-1].prose


def test_a_leak_is_never_shown_and_takes_its_changes_with_it(hospice):
    hospice.verdicts.append("secret")
    leak = {"changes": [add("confession", text="By Sayle.")], "prose": "Sayle looks guilty."}
    reply = hospice.play("I watch them all", leak, SOUND)
    assert reply.text.endswith("It holds fast.") and "confession" not in hospice.story.entities
    assert "Sayle" not in reply.text and "By Sayle" in hospice.judged[0].text


def test_a_card_that_would_spoil_is_shown_without_its_words(hospice):
    hospice.verdicts.append("secret")
    reply = hospice.play("I think hard", roll(deed="see that Sayle did it"))
    assert "Ruling" in reply.text and "Sayle" not in reply.text + story_of(hospice) + str(
        reply.events
    )


def test_a_secret_about_someone_here_holds_every_passage(table):
    secret = {
        "op": "fact",
        "text": "Mara burned the mill.",
        "about": ["mara"],
        "known_by": ["mara"],
    }
    table.do(add("mara", "person"), secret)
    table.play("I hum")
    assert "Mara burned the mill." in table.judged[0].text


def test_what_the_judge_could_not_check_is_not_shown_while_there_is_a_secret(hospice):
    hospice.verdicts.append("perhaps")
    reply = hospice.play("I hum", FALSE)
    assert "swings" not in reply.text and "--judge none" in reply.text


def test_with_no_judge_the_checks_that_need_none_still_run(sit):
    table = sit(preferences={"lines": ("spiders",)})
    reply = table.play("I look up", {"prose": "Spiders hang there."}, SOUND)
    assert "Spiders" not in reply.text and not table.judged
