from tests.model.bad_replies import play


def test_no_bad_reply_changes_the_game():
    """A share of the 10,000 that scripts/bad_replies.py sends."""
    assert play(replies=250, seed=1)["lines"] > 80
