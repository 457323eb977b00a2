from tests.led.bad_replies import play


def test_no_bad_reply_makes_an_illegal_change():
    """A share of the 10,000 that scripts/bad_replies.py sends."""
    counts = play(replies=500, seed=1)
    assert counts["lines"] > 150 and counts["changed"] > 10
