"""One conversation that only grows, until it has to start afresh."""

import json

from tests.led import long_campaign
from tests.led.table import add, become, move


def messages(table):
    return table.server.requests[-1].body["messages"]


def test_what_the_player_changed_is_told_and_what_the_model_changed_is_not(table):
    table.do(add("lamp", text="Of green glass."))
    table.play("/npc Mara: a miller")
    table.play("/note private")
    table.play("I wait")
    [sent] = table.sent
    assert "mara [person" in sent and "green glass" not in sent and "private" not in sent


def test_an_undone_turn_leaves_the_conversation_and_the_rest_stays_cached(table):
    table.play("I hum")
    kept = messages(table)
    table.do(add("ghost", "person"), line="I scream")
    table.play("/undo")
    table.play("I wait")
    assert messages(table)[: len(kept)] == kept and "ghost" not in json.dumps(messages(table))


def test_a_resumed_game_starts_from_its_book_and_its_last_turns(sit):
    first = sit()
    first.do(
        add("barn", "place"), move("party", "barn"), become("barn", "burnt"), prose="Ash falls."
    )
    first.game.close()
    table = sit()
    table.play("I wait")
    assert "barn; burnt" in table.sent[0] and "GM: Ash falls." in table.sent[0]


def test_a_full_context_starts_afresh_from_a_summary_and_keeps_an_early_promise(sit):
    table = sit(context=16_000)
    vow = {"op": "promise", "id": "vow", "from": "party", "to": "mara", "text": "to find her ring"}
    table.do(add("mara", "person"), vow)
    for number in range(40):
        table.play(f"I walk on, mile {number}", *[{"prose": "The road winds on and on. " * 40}] * 2)
    sizes = [len(request.body["messages"]) for request in table.server.requests]
    assert 1 < sizes.count(2) < 8 and max(len(r.text) for r in table.server.requests) < 16_000 * 4
    assert "<summary>" in (book := messages(table)[1]["content"]) and "to find her ring" in book


def test_a_world_too_large_for_the_book_sends_what_is_named(sit):
    first = sit()
    for batch in range(8):
        first.do(
            *(
                add(f"p{batch}x{n}", "person", None, text="Of no great note. " * 9)
                for n in range(50)
            )
        )
        if not batch:
            first.do(add("zebedee", "person", None, text="A maker of stilts."))
            first.do(*(add(f"q{n}", "person", None, text="Dull. " * 20) for n in range(50)))
    first.game.close()
    table = sit(context=16_000)
    table.play("I wait")
    assert "stilts" not in table.sent[0]
    table.play("I think of Zebedee")
    assert "A maker of stilts." in table.sent[0]


def test_a_book_that_cannot_fit_plays_lean_and_says_why(sit):
    table = sit(context=4096, adventure="cold-supper")
    assert "4,096 tokens, so it plays in lean style" in table.opened.opening
    assert "lean style" in table.play("/model").text


def test_a_retelling_changes_the_words_and_nothing_else(table):
    table.do(add("dog", "person"), prose="A dog comes.")
    reply = table.play(
        "/retell in verse", {"changes": [add("cat", "person")], "prose": "Lo, a hound."}
    )
    assert reply.text == "Lo, a hound." and "cat" not in table.story.entities
    assert "in verse" in table.sent[0]


def test_a_long_campaign_stays_inside_its_context(tmp_path):
    """A share of `python -m scripts.long_campaign`."""
    assert max(long_campaign.run(tmp_path, 70)) > long_campaign.CONTEXT // 2
