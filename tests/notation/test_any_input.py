from hypothesis import given, settings
from hypothesis import strategies as st

from oracle.engine.dice import Stream
from oracle.engine.errors import Refusal
from oracle.engine.notation import parse_all

PIECES = [
    *"dD%F!><=+-−*×x/() ,#0126²٣",
    "20",
    "66",
    "d6",
    "2d6",
    "kh",
    "r",
    "ro",
    "f",
    "-L",
    "dl",
    " adv",
    "-in-",
    "9" * 13,
]


@settings(derandomize=True, max_examples=600, deadline=None)
@given(st.lists(st.sampled_from(PIECES), max_size=8).map("".join) | st.text(max_size=20))
def test_any_text_is_rolled_within_its_bounds_or_refused(text):
    try:
        rolls = [(each, each.roll(Stream(1, "test"))) for each in parse_all(text)]
    except Refusal as refusal:
        assert str(refusal).endswith(".")
    else:
        assert all(each.low <= rolled.total <= each.high for each, rolled in rolls)
