"""Prose streams a checked sentence at a time, and the outcome is told once."""

import json
import threading

import pytest

from oracle.engine.telling import NarrationFact, Telling
from tests.model.server import Raw, Say
from tests.model.table import BY_HOUSE, TELLING, brief

STAB = "Ilse stabs the troll under the arm."
CHOP = "Dunna cuts down a goblin."


def told(gm, telling=TELLING, **changes):
    return list(gm.narrate(telling, brief(**changes)))


@pytest.mark.parametrize(
    "reply",
    [
        f"{STAB} {CHOP}",
        Say(f"{STAB}\n\n{CHOP}", piece=1),
        Say(f"<think>The troll dies. No, wait.</think>\n{STAB} {CHOP}", piece=3),
        Say(f"{STAB} {CHOP}", extra={"reasoning_content": "The troll dies."}),
        f"Here is the narration:\n{STAB} {CHOP} What do you do next?",
        f"<story>{STAB} {CHOP}</story>",
        f"{STAB} {STAB} \x1b[31m{CHOP}",
        Raw(json.dumps({"choices": [{"message": {"content": f"{STAB} {CHOP}"}}]})),
    ],
)
def test_true_prose_is_shown_and_nothing_else(server, gm, reply):
    server.script(reply)
    assert (told(gm), gm.notices()) == ([STAB, CHOP], [])


def test_a_sentence_is_shown_before_the_reply_ends(server, gm):
    go_on = threading.Event()
    server.script(Say(f"{STAB} {CHOP}", pause=(len(STAB) + 9, go_on)))
    sentences = gm.narrate(TELLING, brief())
    assert next(sentences) == STAB
    assert gm.model.tokens_out == 0
    go_on.set()
    assert list(sentences) == [CHOP]


def test_after_a_false_sentence_the_house_gm_tells_only_what_is_left(server, gm):
    server.script(f"{STAB} The troll drops dead. Its blood pools on the floor.")
    assert told(gm) == [STAB, BY_HOUSE[1]]
    assert "death" in gm.notices()[0]


def test_nothing_is_added_if_all_was_told_before_the_false_sentence(server, gm):
    server.script(f"{STAB} {CHOP} Ilse has 3 HP left.")
    assert told(gm) == [STAB, CHOP]


@pytest.mark.parametrize(
    "reply",
    [
        "a" * 900,
        "",
        "la " * 4000,
        Say("Ilse stabs the", finish="length"),
        Raw("<html>", "text/html"),
    ],
    ids=lambda reply: repr(reply)[:30],
)
def test_the_house_gm_tells_it_all_if_the_model_cannot(server, gm, reply):
    server.default = reply
    assert told(gm) == BY_HOUSE
    assert "house GM" in gm.notices()[0]


def test_a_reply_that_breaks_off_is_finished_by_the_house_gm(server, gm):
    chunk = json.dumps({"choices": [{"delta": {"content": f"{STAB} Dunna cu"}}]})
    server.script(
        Say(f"{STAB} Dunna cu", finish="length"),
        Raw(f"data: {chunk}\n\n", "text/event-stream", missing=50),
        Raw(f'data: {chunk}\n\ndata: {{"error": {{"code": 502}}}}\n\n', "text/event-stream"),
    )
    assert [told(gm) for _ in range(3)] == [[STAB, BY_HOUSE[1]]] * 3


def test_a_failure_that_the_model_skips_is_still_told(server, gm):
    sneak = Telling((NarrationFact("fails", "Ilse fails.", worked=False),), "I sneak in")
    server.script("Ilse keeps to the shadows.", "Ilse keeps to the shadows, but a dog barks.")
    assert told(gm, sneak) == ["Ilse keeps to the shadows.", "House: Ilse fails."]
    assert told(gm, sneak) == ["Ilse keeps to the shadows, but a dog barks."]


def test_speech_stops_short_of_a_secret_and_closes_its_quotation(server, gm):
    server.script('"You ask a lot. I poisoned the well myself," says Mara.')
    talk = Telling((NarrationFact("talk", "Mara is wary."),), '"What happened?"', "speak", "Mara")
    assert told(gm, talk, secrets=("Mara poisoned the well.",)) == ['"You ask a lot."']
    assert "poisoned the well" in server.requests[0].text
    assert "poison" not in gm.notices()[0]


def test_tokens_are_counted_from_the_chunk_that_has_no_choices(server, gm):
    told(gm)
    told(gm)
    assert "Requests: 2. Tokens: 200 in (0 cached, 200 uncached), 20 out." in gm.status()
    server.script(Say(STAB, usage=False))
    told(gm)
    assert "Tokens: about " in gm.status()


def test_a_story_in_quotation_marks_is_checked_as_a_story(server, gm):
    server.script('"You leap in. You kill the troll."')
    assert "kill" not in " ".join(gm.narrate(TELLING, brief()))
    server.script('"Ilse hits the troll. The troll falls dead."')
    assert list(gm.narrate(TELLING, brief())) == ["Ilse hits the troll.", BY_HOUSE[1]]
    server.script('"Ilse hits the troll. Dunna fells a goblin."')
    assert list(gm.narrate(TELLING, brief())) == ["Ilse hits the troll.", "Dunna fells a goblin."]


def test_a_reply_written_as_a_script_loses_its_label(server, gm):
    server.script("\"Marta: 'I'm fine. It is only a cut.'\"")
    talk = Telling((NarrationFact("talk", "Marta is wary."),), '"Are you hurt?"', "speak", "Marta")
    assert " ".join(told(gm, talk)) == '"I\'m fine. It is only a cut."'
